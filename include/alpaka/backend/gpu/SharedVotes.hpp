#pragma once

#include "alpaka/core/Atomic.hpp"
#include "alpaka/kernel/Block.hpp"

namespace alpaka::detail
{
    //! Keeps the counter apart from the kernel's own shared variables.
    struct VoteCounter
    {
        int votes;
    };

    //! A barrier that counts the true votes, for hardware without one. It has no leader thread, so any thread may
    //! already have returned from the kernel.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TBlock>
    ALPAKA_FN_HOT auto countVotesInSharedMemory(TBlock const& block, bool vote) -> int
    {
        int* const votes = &static_cast<VoteCounter*>(block.template sharedVar<VoteCounter, 0>())->votes;
        *votes = 0;
        block.sync();
        if(vote)
            atomicUpdate<AtomicAdd>(votes, 1);
        block.sync();
        int const count = *votes;
        // The next vote zeroes the counter again.
        block.sync();
        return count;
    }
} // namespace alpaka::detail
