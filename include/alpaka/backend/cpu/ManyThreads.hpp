#pragma once

#include "alpaka/backend/cpu/CpuBackend.hpp"
#include "alpaka/runtime/block/FiberBlock.hpp"

namespace alpaka::detail
{
    //! Runs blocks of many threads, as fibers.
    struct ManyThreads
    {
        static constexpr std::size_t maxThreads = BlockFibers::maxThreads;
        using Block = FiberBlock<false>;

        template<typename TJob>
        static void runBlocks(Workload const& base, std::size_t worker, std::size_t first, std::size_t last)
        {
            auto const& work = static_cast<CpuWorkload<TJob> const&>(base);
            auto const threads = countOf(work.job.threads.toVec());
            BlockMemory memory(work.sharedBytes);
            Chunk<TJob> const chunk{work, memory, worker * threads};
            BlockFibers::run({&runThreads<TJob>, &chunk, first, last, static_cast<std::uint32_t>(threads), 1}, &base);
        }

    private:
        template<typename TJob>
        struct Chunk
        {
            CpuWorkload<TJob> const& work;
            BlockMemory& memory;
            std::size_t firstSlot;
        };

        template<typename TJob>
        [[gnu::flatten]] static void runThreads(void const* given, BlockFibers& fibers)
        {
            auto const& [work, memory, firstSlot] = *static_cast<Chunk<TJob> const*>(given);
            for(std::uint32_t thread = 0; fibers.claim(thread);)
            {
                auto place = work.job.origin();
                place.block = unflatten(fibers.block(), place.gridBlocks);
                place.thread = unflatten(thread, place.blockThreads);
                typename TJob::Acc const acc(place, Block{{&memory}, &fibers, thread});
                detail::runOnHost(work.job, acc, work.resources(firstSlot + thread, &memory));
            }
        }
    };
} // namespace alpaka::detail
