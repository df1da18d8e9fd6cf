#pragma once

#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! The exceptions of a TaskLine's tasks that no wait has rethrown yet. A wait rethrows only the first exception up
    //! to its ticket, so between two Boundaries only the first is worth keeping. The TaskLine's mutex guards this.
    // The modifiers and their callers are templates, so that programs that never wait do not compile them.
    class Failures
    {
    public:
        struct Failure
        {
            std::uint64_t ticket;
            std::exception_ptr error;
            bool isWanted = false;
        };

        //! Exceptions to destroy outside the lock.
        using Dropped = std::vector<Failure>;

        //! The ticket of an event that may still be waited for. Boundaries form an intrusive list.
        struct Boundary
        {
            std::uint64_t ticket;
            Boundary* next = nullptr;
            Boundary** link = nullptr;
        };

        void insert(Boundary& boundary)
        {
            boundary.link = &m_boundaries;
            boundary.next = std::exchange(m_boundaries, &boundary);
            if(boundary.next != nullptr)
                boundary.next->link = &boundary.next;
        }

        static void erase(Boundary const& boundary)
        {
            *boundary.link = boundary.next;
            if(boundary.next != nullptr)
                boundary.next->link = boundary.link;
        }

        template<typename TDropped>
        void add(std::uint64_t ticket, std::exception_ptr error, TDropped& dropped)
        {
            if(m_failures.size() >= m_thinAt)
                thin(dropped);
            Failure const failure{ticket, std::move(error)};
            m_failures.push_back(failure);
        }

        //! Removes all exceptions up to `ticket`, and returns the first of them, or null.
        template<typename TDropped>
        [[nodiscard]] auto take(std::uint64_t ticket, TDropped& dropped) -> std::exception_ptr
        {
            if(m_failures.empty() || m_failures.front().ticket > ticket)
                return nullptr;
            dropped.swap(m_failures);
            for(auto const& failure : dropped)
                if(failure.ticket > ticket)
                    m_failures.push_back(failure);
            m_thinAt = 2 * m_failures.size() + few;
            return dropped.front().error;
        }

    private:
        static constexpr std::size_t few = 16;

        //! Keeps only the first exception, and the first after each Boundary.
        template<typename TDropped>
        void thin(TDropped& dropped)
        {
            m_failures.front().isWanted = true;
            for(auto const* boundary = m_boundaries; boundary != nullptr; boundary = boundary->next)
                if(auto const after = firstAfter(boundary->ticket); after != m_failures.size())
                    m_failures[after].isWanted = true;
            dropped.swap(m_failures);
            for(auto& failure : dropped)
                if(std::exchange(failure.isWanted, false))
                    m_failures.push_back(failure);
            m_thinAt = 2 * m_failures.size() + few;
        }

        [[nodiscard]] auto firstAfter(std::uint64_t ticket) const -> std::size_t
        {
            std::size_t first = 0;
            for(auto end = m_failures.size(); first != end;)
                if(auto const middle = first + (end - first) / 2; m_failures[middle].ticket > ticket)
                    end = middle;
                else
                    first = middle + 1;
            return first;
        }

        std::vector<Failure> m_failures;
        std::size_t m_thinAt = few;
        Boundary* m_boundaries = nullptr;
    };
} // namespace alpaka::detail
