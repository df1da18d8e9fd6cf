#pragma once

#include "alpaka/core/Integers.hpp"
#include "alpaka/core/Unread.hpp"

#include <atomic>
#include <exception>
#include <mutex>

namespace alpaka::detail
{
    //! The exception that numbered steps would throw if they ran in order, though threads run parts of several at once.
    class EarliestFailure
    {
    public:
        //! Calls `part()`, unless that step or an earlier one has failed.
        void attempt(std::size_t step, auto const& part) noexcept
        {
            if(step >= m_step.load(std::memory_order_relaxed))
                return;
            try
            {
                part();
            }
            catch(...)
            {
                std::lock_guard const lock(m_mutex);
                if(step >= m_step)
                    return;
                m_step = step;
                m_error = std::current_exception();
            }
        }

        //! Call it once all threads have finished.
        void rethrow() const
        {
            detail::rethrowIfAny(m_error);
        }

    private:
        std::atomic<std::size_t> m_step{maxOf<std::size_t>};
        std::exception_ptr m_error;
        std::mutex m_mutex;
    };
} // namespace alpaka::detail
