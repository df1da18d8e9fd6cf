#pragma once

// What the algorithms ask of a kind of device. They are `forEach` launches over the parts of their input.

#include "alpaka/algo/Fold.hpp"
#include "alpaka/backend/host/MemoryPool.hpp"

namespace alpaka::detail
{
    //! These defaults are right on any device, and suit one with many light threads.
    template<typename TDev>
    struct AlgorithmHooks
    {
        //! The kernel that folds one part of a reduction.
        using FoldParts = FoldInterleaved;

        //! Whether the caller does such a queue's work, and so can share its stack with it and read results at once.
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

        //! For `count` positions of a scatter's bins that each touch `cost` elements.
        template<typename TTag>
        static auto partsOfBins(TDev const& /*dev*/, std::size_t count, std::size_t /*cost*/) -> Parts
        {
            return {count, count};
        }

        //! A power of two: enough that the lanes of a warp do not compete, but no more than stay in the cache.
        template<typename TTag>
        static auto countOfBinCopies(TDev const& /*dev*/, std::size_t bytes) -> std::size_t
        {
            std::size_t count = 64;
            while(count > 1 && bytes > (std::size_t{2} << 20) / count)
                count /= 2;
            return count;
        }

        //! Whether threads share the copies, and so add atomically.
        static constexpr bool sharesBinCopies = true;

        template<typename TQueue>
        static auto borrow(TQueue const& queue, std::size_t bytes, std::size_t alignment) -> PoolLease
        {
            // Later calls, and a graph's later steps, use the queue's scratch again.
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
