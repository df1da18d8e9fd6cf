#pragma once

#include "alpaka/backend/cpu/Bounds.hpp"
#include "alpaka/backend/cpu/CpuBackend.hpp"
#include "alpaka/kernel/Warp.hpp"
#include "alpaka/runtime/block/HostBlock.hpp"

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
            if constexpr(MayTestBound<TJob>)
                if(work.job.elems.toVec()[0] == 1)
                    first = runLeading(work, first, last, detail::indicesOf(work.job.args));
            detail::forEachBox(blocks, first, last, [&](auto const& box) { runBlockBox(work, worker, box); });
        }

    private:
        //! Runs those of the blocks that lie within the kernel's likely bound, and returns the first of the others.
        template<typename TJob, std::size_t... Is>
        static auto runLeading(
            [[maybe_unused]] CpuWorkload<TJob> const& work,
            std::size_t first,
            [[maybe_unused]] std::size_t last,
            [[maybe_unused]] std::index_sequence<Is...> arguments) -> std::size_t
        {
            if constexpr((isLikelyBound<TJob, Is> || ...))
            {
                ((last
                  = smaller(last, detail::boundOf<isLikelyBound<TJob, Is>>(detail::entry<Is>(work.job.args).state))),
                 ...);
                if(first < last)
                {
                    runWithinBounds(work, first, last, arguments);
                    return last;
                }
            }
            return first;
        }

        // g++ folds the kernel's bounds test only in its early passes, which see neither through a lambda's captures
        // nor into a kernel that is called through force-inlined wrappers. So this calls the kernel directly.
        template<typename TJob, std::size_t... Is>
        [[gnu::noinline, gnu::flatten]] ALPAKA_FN_VECTORIZED static void runWithinBounds(
            CpuWorkload<TJob> const& work,
            std::size_t first,
            std::size_t last,
            std::index_sequence<Is...> /*arguments*/)
        {
            using Acc = typename TJob::Acc;
            using TIdx = Idx<Acc>;
            typename CpuWorkload<TJob>::LocalJob local{work.job};
            TJob const& job = local.value;
            BlockMemory memory(work.sharedBytes);
            auto const end = static_cast<TIdx>(last);
            // g++ uses the promise only before the loop, and clang only inside it.
            if constexpr(optimizer == Optimizer::gcc)
                (detail::assumeBelow<true, isLikelyBound<TJob, Is>>(end, detail::entry<Is>(job.args).state), ...);
            for(auto x = static_cast<TIdx>(first); x < end; ++x)
            {
                if constexpr(optimizer == Optimizer::clang)
                    (detail::assumeBelow<false, isLikelyBound<TJob, Is>>(x, detail::entry<Is>(job.args).state), ...);
                Acc const acc({job.blocks.toVec(), TIdx{1}, TIdx{1}, x, TIdx{0}}, Block{{&memory}});
                // Instantiates callWithArgs, so that its message comes first if the kernel does not take the arguments.
                using Result = decltype(detail::callWithArgs<void>(job.kernel, {}, job.args, acc));
                static_cast<Result>(
                    job.kernel(acc, detail::asConstRef(detail::bindArg({}, detail::entry<Is>(job.args)))...));
            }
        }

        template<typename TJob>
        [[gnu::noinline, gnu::flatten]] ALPAKA_FN_VECTORIZED static void runBlockBox(
            CpuWorkload<TJob> const& work,
            std::size_t worker,
            Box<Sizes<Dim<typename TJob::Acc>>> const box)
        {
            using Acc = typename TJob::Acc;
            using TIdx = Idx<Acc>;
            typename CpuWorkload<TJob>::LocalJob local{work.job};
            TJob const& job = local.value;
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
                    detail::runOnHost(job, Acc(place, Block{{&memory}}), resources);
                }
            };
            detail::forEachRow(castVec<TIdx>(box.first), castVec<TIdx>(box.last), runRow);
        }
    };
} // namespace alpaka::detail
