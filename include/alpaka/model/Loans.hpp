#pragma once

// Host memory that is no buffer's, such as a std::vector's, is on loan while queued work may write it. A call that
// reads such memory at once, because it may die on return, first waits for those loans to end.

#include "alpaka/core/ThreadRole.hpp"
#include "alpaka/model/Addresses.hpp"
#include "alpaka/target/Forks.hpp"

#include <condition_variable>
#include <list>

namespace alpaka::detail
{
    struct ALPAKA_PROCESS_WIDE Loans
    {
        std::mutex mutex;
        std::condition_variable oneHasEnded;
        AddressSet ranges;

        //! A forked child does none of its parent's work, and so begins without loans.
        static auto ofProcess() -> Loans&
        {
            return *detail::processWide<PerProcess<Loans>>();
        }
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
            if(m_process.isInherited())
                return;
            std::lock_guard const lock(m_loans.mutex);
            for(auto const range : m_ranges)
                m_loans.ranges.remove(range);
            m_loans.oneHasEnded.notify_all();
        }

        void add(AddressRange range)
        {
            std::list added{range};
            std::lock_guard const lock(m_loans.mutex);
            m_loans.ranges.add(range);
            m_ranges.splice(m_ranges.end(), added);
        }

    private:
        Loans& m_loans = Loans::ofProcess();
        ForkStamp m_process;
        std::list<AddressRange> m_ranges;
    };

    //! Returns once no queued work may write within `range`. A queue's own thread does not wait: that work may be
    //! the caller, or lie behind it.
    inline void awaitLoans(AddressRange range)
    {
        if(range.first == range.last || detail::onLibraryThread())
            return;
        auto& loans = Loans::ofProcess();
        for(std::unique_lock lock(loans.mutex); loans.ranges.overlaps(range);)
            loans.oneHasEnded.wait(lock);
    }
} // namespace alpaka::detail
