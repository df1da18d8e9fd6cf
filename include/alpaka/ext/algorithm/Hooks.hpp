#pragma once

// How the algorithms split their work on a kind of device. Each pass of an algorithm is a `forEach` with one index for
// each part of its input.

#include "alpaka/ext/algorithm/Fold.hpp"
#include "alpaka/runtime/MemoryPool.hpp"

namespace alpaka::detail
{
    //! These defaults are right on any device, and suit one with many light threads.
    template<typename TDev>
    struct AlgorithmHooks
    {
        //! The kernel that folds one part of a reduction.
        using FoldParts = FoldInterleaved;

        //! Whether the calling thread runs the work of a `TQueue` itself. That work can then use the caller's stack,
        //! and its results can be read without a copy or a wait.
        template<typename TQueue>
        static constexpr bool callerRuns = false;

        //! How many threads should share `count` positions of cheap work.
        template<typename TTag>
        static auto threadsFor(TDev const& /*dev*/, std::size_t count) -> std::size_t
        {
            return core::divCeil(count, 32U);
        }

        template<typename TTag>
        static auto partsOfReduction(TDev const& dev, std::size_t count, bool /*isBalanced*/) -> Parts
        {
            return {count, BackendOf<TTag>::slotCount(dev)};
        }

        //! The parts in which a scatter zeroes or sums `count` bins, each of which touches `cost` elements.
        template<typename TTag>
        static auto partsOfBins(TDev const& /*dev*/, std::size_t count, std::size_t /*cost*/) -> Parts
        {
            return {count, count};
        }

        //! How many copies of its bins, of `bytes` each, a scatter adds to. A power of two: enough that the lanes of a
        //! warp do not contend, but no more than stay in the cache.
        template<typename TTag>
        static auto countOfBinCopies(TDev const& /*dev*/, std::size_t bytes) -> std::size_t
        {
            std::size_t count = 64;
            while(count > 1 && bytes > (std::size_t{2} << 20) / count)
                count /= 2;
            return count;
        }

        //! Whether several threads add to one copy of the bins, and so must do it atomically.
        static constexpr bool sharesBinCopies = true;

        //! The memory behind a Temporary.
        template<typename TQueue>
        static auto borrow(TQueue const& queue, std::size_t bytes, std::size_t alignment) -> PoolLease
        {
            // Unlike an allocation, the queue's scratch is reused by later calls and by a graph's later steps.
            if constexpr(requires { queue.scratch(bytes, alignment); })
                return queue.scratch(bytes, alignment);
            else
                return PoolLease::outsidePool(queue.allocate(bytes, alignment));
        }
    };

    template<typename T>
    using HooksOf = AlgorithmHooks<Dev<T>>;

    template<typename TTag>
    auto threadsFor(Dev<TTag> const& dev, std::size_t count) -> std::size_t
    {
        return HooksOf<TTag>::template threadsFor<TTag>(dev, count);
    }
} // namespace alpaka::detail
