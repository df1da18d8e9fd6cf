#pragma once

#include "alpaka/core/Unread.hpp"

#include <cstdint>
#include <cstring>
#include <list>
#include <new>
#include <set>
#include <utility>

namespace alpaka::detail
{
    struct Failure
    {
        std::uint64_t ticket = 0;
        std::exception_ptr error{};
        //! Whether it has been printed, or will be rethrown.
        bool isReported = false;
    };

    //! Prints those that are not reported yet, with one line for neighbours that say the same.
    [[gnu::cold]] inline void report(std::list<Failure>& failures) noexcept
    {
        char const* text = nullptr;
        std::size_t count = 0;
        for(auto& failure : failures)
        {
            if(std::exchange(failure.isReported, true))
                continue;
            char const* const next = detail::textOf(failure.error);
            if(count != 0 && std::strcmp(text, next) != 0)
                detail::printUnread(text, std::exchange(count, 0));
            text = next;
            ++count;
        }
        if(count != 0)
            detail::printUnread(text, count);
    }

    //! The exceptions of a TaskLine's tasks that no wait has rethrown yet. A wait rethrows only the first exception up
    //! to its ticket, so between two boundaries only the first is worth keeping. The TaskLine's mutex guards this.
    class Failures
    {
    public:
        //! Prints and destroys exceptions. Declare it before the lock, since their destructors may use the queue.
        struct Dropped
        {
            Dropped() = default;
            Dropped(Dropped const&) = delete;
            auto operator=(Dropped const&) -> Dropped& = delete;

            ~Dropped()
            {
                if(!failures.empty())
                    detail::report(failures);
            }

            std::list<Failure> failures;
        };

        //! The tickets of the events that may still be waited for.
        std::multiset<std::uint64_t> boundaries;

        //! After this, the first exception is kept even if there is no memory.
        void reserve()
        {
            if(m_spare.empty())
                m_spare.emplace_back();
        }

        void add(std::uint64_t ticket, std::exception_ptr const& error, Dropped& dropped) noexcept
        {
            if(m_kept.failures.size() >= m_thinAt)
                thin(dropped);
            try
            {
                reserve();
            }
            catch(std::bad_alloc const&)
            {
                return detail::printUnread(detail::textOf(error));
            }
            m_spare.front() = {ticket, error};
            m_kept.failures.splice(m_kept.failures.end(), m_spare);
        }

        //! Removes all exceptions up to `ticket`, and returns the first of them, or null.
        [[nodiscard]] auto take(std::uint64_t ticket, Dropped& dropped) noexcept -> std::exception_ptr
        {
            auto& kept = m_kept.failures;
            if(kept.empty() || kept.front().ticket > ticket)
                return nullptr;
            auto first = std::exchange(kept.front().error, nullptr);
            kept.front().isReported = true;
            if(m_spare.empty())
                m_spare.splice(m_spare.end(), kept, kept.begin());
            while(!kept.empty() && kept.front().ticket <= ticket)
                dropped.failures.splice(dropped.failures.end(), kept, kept.begin());
            m_thinAt = 2 * kept.size() + few;
            return first;
        }

        //! A wait can still rethrow them afterwards.
        void print() noexcept
        {
            detail::report(m_kept.failures);
        }

        //! In a forked child, whose parent prints them.
        void leaveToParent() noexcept
        {
            for(auto& failure : m_kept.failures)
                failure.isReported = true;
        }

    private:
        static constexpr std::size_t few = 16;

        //! Keeps only the first exception, and the first after each boundary.
        void thin(Dropped& dropped) noexcept
        {
            auto& kept = m_kept.failures;
            for(auto wanted = kept.begin(), next = std::next(wanted); next != kept.end(); next = std::next(wanted))
                if(auto const boundary = boundaries.lower_bound(wanted->ticket);
                   boundary != boundaries.end() && *boundary < next->ticket)
                    wanted = next;
                else
                    dropped.failures.splice(dropped.failures.end(), kept, next);
            m_thinAt = 2 * kept.size() + few;
        }

        Dropped m_kept;
        std::list<Failure> m_spare;
        std::size_t m_thinAt = few;
    };
} // namespace alpaka::detail
