#pragma once

#include "alpaka/backend/cpu/CpuBackend.hpp"
#include "alpaka/backend/cpu/HostBlock.hpp"
#include "alpaka/kernel/Warp.hpp"

namespace alpaka::detail
{
    //! Runs blocks of one thread, as a plain loop.
    struct OneThread
    {
        static constexpr std::size_t maxThreads = 1;

        struct Block : HostBlock
        {
            void sync() const
            {
                requireExists();
            }

            [[nodiscard]] auto syncCount(bool vote) const -> int
            {
                return static_cast<int>(ballot(vote));
            }

            template<bool BlockOnly>
            static void fence()
            {
                orderMemory<BlockOnly>();
            }

            static void pause()
            {
            }

            static auto warpSize() -> int
            {
                return 1;
            }

            [[nodiscard]] auto activeLanes() const -> std::uint32_t
            {
                return ballot(true);
            }

            [[nodiscard]] auto ballot(bool vote) const -> std::uint32_t
            {
                requireExists();
                return vote ? 1 : 0;
            }

            template<Shuffle>
            static auto shuffle(std::uint32_t word, int /*n*/, int /*width*/) -> std::uint32_t
            {
                return word;
            }
        };

        template<typename TJob>
        static void runBlocks(Workload const& base, std::size_t worker, std::size_t first, std::size_t last)
        {
            auto const& work = static_cast<CpuWorkload<TJob> const&>(base);
            auto const blocks = castVec<std::size_t>(work.job.blocks.toVec());
            forEachBox(blocks, first, last, [&](auto const& box) { runBlockBox(work, worker, box); });
        }

    private:
        template<typename TJob>
        [[gnu::noinline, gnu::flatten]] ALPAKA_FN_VECTORIZED static void runBlockBox(
            CpuWorkload<TJob> const& work,
            std::size_t worker,
            IndexBox<Dim<typename TJob::Acc>> const box)
        {
            using Acc = typename TJob::Acc;
            using TIdx = Idx<Acc>;
            typename CpuWorkload<TJob>::LocalJob job = work.job;
            BlockMemory memory(work.sharedBytes);
            auto const resources = work.resources(worker, &memory);
            auto place = job.origin();
            place.blockThreads = TJob::Index::ones();
            auto const runRow = [&](typename TJob::Index const& start, TIdx end) __attribute__((always_inline))
            {
                place.block = start;
                for(auto x = fastest(place.block); x < end; ++x)
                {
                    fastest(place.block) = x;
                    runOnHost(job, Acc(place, Block{{&memory}}), resources);
                }
            };
            forEachRow(castVec<TIdx>(box.first), box.extents, runRow);
        }
    };
} // namespace alpaka::detail
