#pragma once

#include "alpaka/backend/Hooks.hpp"
#include "alpaka/runtime/Workload.hpp"

namespace alpaka::detail
{
    //! A CPU has few threads, and waking one is costly.
    template<>
    struct AlgorithmHooks<DevCpu>
    {
        static constexpr bool hasWideThreads = true;

        template<typename TQueue>
        static constexpr bool callerRuns = TQueue::isBlocking;

        template<typename TTag>
        static auto threadsFor(DevCpu const& dev, std::size_t count) -> std::size_t
        {
            return smaller(workersOf<TTag>(dev), core::divCeil(count, 8192U));
        }

        //! There is a part for every thread, since one index may be costly. With `isBalanced` the threads take parts
        //! dynamically, but the parts' bounds are fixed, so the result is still reproducible.
        template<typename TTag>
        static auto partsOfReduction(DevCpu const& dev, std::size_t count, bool isBalanced) -> Parts
        {
            auto const parts = workersOf<TTag>(dev) * (isBalanced ? chunksPerWorker : 1);
            // Whole rounds of a fold's lanes, where that leaves the parts about even.
            return {count, parts, count / 384 >= parts ? 32U : 1U};
        }

        template<typename TTag>
        static auto partsOfBins(DevCpu const& dev, std::size_t count, std::size_t cost) -> Parts
        {
            return {count, threadsFor<TTag>(dev, count * cost)};
        }

        //! One copy for each worker. The slot selects the copy, and a `forEach` gives its workers the lowest slots.
        template<typename TTag>
        static auto countOfBinCopies(DevCpu const& dev, std::size_t /*bytes*/) -> std::size_t
        {
            return workersOf<TTag>(dev);
        }

        static constexpr bool sharesBinCopies = false;

        template<typename TQueue>
        static auto borrow(TQueue const& queue, std::size_t bytes, std::size_t alignment) -> PoolLease
        {
            return queue.scratch(bytes, alignment);
        }

    private:
        template<typename TTag>
        static auto workersOf(DevCpu const& dev) -> std::size_t
        {
            return BackendOf<TTag>::limits(dev).multiProcessors;
        }
    };
} // namespace alpaka::detail
