#pragma once

// Host memory that is no buffer's, such as a std::vector's, is on loan while queued work may write it. A call that
// reads such memory at once, because it may die on return, first waits for those loans to end.

#include "alpaka/core/ThreadRole.hpp"
#include "alpaka/model/Addresses.hpp"
#include "alpaka/target/Forks.hpp"

#include <atomic>
#include <vector>

namespace alpaka::detail
{
    struct ALPAKA_PROCESS_WIDE Loans
    {
        ForkSafeMutex mutex;
        AddressSet ranges;
        //! How many loans have ended.
        std::atomic<unsigned> ended{0};
        //! A forked child does none of its parent's work, so each fork begins a generation without loans.
        unsigned generation = 0;
        ForkWatch watch{
            this,
            [](void* self, ForkWatch::Moment moment)
            {
                if(auto& loans = *static_cast<Loans*>(self); moment == ForkWatch::Moment::inChild)
                {
                    loans.ranges = {};
                    ++loans.generation;
                }
            }};
    };

    //! The memory that one piece of queued work may write. That work keeps it alive.
    class Loan
    {
    public:
        Loan() = default;
        Loan(Loan const&) = delete;
        auto operator=(Loan const&) -> Loan& = delete;

        ~Loan()
        {
            if(std::lock_guard const lock(m_loans.mutex); m_generation == m_loans.generation)
                for(auto const range : m_ranges)
                    m_loans.ranges.remove(range);
            ++m_loans.ended;
            m_loans.ended.notify_all();
        }

        void add(AddressRange range)
        {
            if(m_ranges.size() == m_ranges.capacity())
                m_ranges.reserve(2 * m_ranges.size() + 4);
            std::lock_guard const lock(m_loans.mutex);
            m_loans.ranges.add(range);
            m_ranges.push_back(range);
        }

    private:
        Loans& m_loans = detail::processWide<Loans>();
        unsigned m_generation = m_loans.generation;
        std::vector<AddressRange> m_ranges;
    };

    //! Returns once no queued work may write within `range`. A queue's own thread does not wait: that work may be
    //! the caller, or lie behind it.
    inline void awaitLoans(AddressRange range)
    {
        if(range.first == range.last || detail::onLibraryThread())
            return;
        for(auto& loans = detail::processWide<Loans>();;)
        {
            auto const ended = loans.ended.load();
            if(std::lock_guard const lock(loans.mutex); !loans.ranges.overlaps(range))
                return;
            loans.ended.wait(ended);
        }
    }
} // namespace alpaka::detail
