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

        //! What a block notes while it runs. It is apart from BlockMemory, so that it dissolves into constants.
        struct BlockState
        {
            //! One bit for each shared variable that the block has asked for. Several may have the same.
            std::uint64_t declared = 0;
            bool isDivergent = false;
        };

        struct Block : HostBlock
        {
            static constexpr std::uint32_t fixedWarpSize = 1;

            BlockState* state = nullptr;
            //! Null, or an end for each dimension. A range from 0 to there has only the block's own index.
            std::size_t const* endsWithOneIndex = nullptr;

            //! A block's first use of a variable gives it a new identity, by which the compiler tells it from all other
            //! memory. Later uses copy that pointer.
            template<typename TStorage, std::size_t Id>
            [[nodiscard]] ALPAKA_FN_INLINE auto sharedVar() const -> void*
            {
                requireExists();
                constexpr auto bit = std::uint64_t{1} << Id % 64;
                void*& address = memory->addressOf<TStorage, Id>();
                if((state->declared & bit) == 0)
                {
                    state->declared |= bit;
                    address = detail::asNewObject(address);
                }
                return __builtin_assume_aligned(address, alignof(TStorage));
            }

            [[nodiscard]] auto isDivergent() const -> bool&
            {
                requireExists();
                return state->isDivergent;
            }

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
            auto const runLeading = [&](auto*... pointers)
            {
                if constexpr(MayTestBound<TJob> && boundedCopyIsRestricted<TJob> == (sizeof...(pointers) != 0))
                {
                    constexpr std::make_index_sequence<Dim<typename TJob::Acc>::value> dimensions;
                    auto const end = smaller(larger(first, detail::blocksWithinBounds(work.job, dimensions)), last);
                    auto const runBox = [&](auto const& box)
                    { runWithinBounds(work, box, dimensions, detail::indicesOf(work.job.args), pointers...); };
                    detail::forEachBox(blocks, std::exchange(first, end), end, runBox);
                }
            };
            auto const runOthers = [&](auto*... pointers)
            {
                if constexpr(sizeof...(pointers) != 0)
                    runLeading(pointers...);
                auto const runBox = [&](auto const& box) { runBlockBox(work, worker, box, pointers...); };
                detail::forEachBox(blocks, first, last, runBox);
            };
            runLeading();
            detail::withDisjointPointers(work.job, runOthers);
        }

    private:
        // `pointers` are as in `runIndexBox`.
        // g++ folds the kernel's bounds test only in its early passes, which see neither through a lambda's captures
        // nor into a kernel that is called through force-inlined wrappers. So this calls the kernel directly.
        template<typename TJob, std::size_t... Ds, std::size_t... Is, typename... TPointees>
        ALPAKA_FN_KERNEL_LOOP static void runWithinBounds(
            CpuWorkload<TJob> const& work,
            Box<Sizes<Dim<typename TJob::Acc>>> const box,
            std::index_sequence<Ds...> /*dimensions*/,
            std::index_sequence<Is...> arguments,
            TPointees* __restrict... pointers)
        {
            using Acc = typename TJob::Acc;
            using TIdx = Idx<Acc>;
            constexpr auto along = sizeof...(Ds) - 1;
            typename CpuWorkload<TJob>::template LocalJob<sizeof...(pointers) != 0> local{work.job};
            detail::rebaseAccessors(local.value.args, pointers...);
            TJob const& job = local.value;
            BlockMemory memory(work.sharedBytes);
            std::size_t const ends[] = {static_cast<std::size_t>(
                static_cast<TIdx>(detail::boundIn<Ds>(detail::entry<firstBoundAlong<TJob, Ds>>(job.args).state)))...};
            auto const first = castVec<TIdx>(box.first), last = castVec<TIdx>(box.last);
            auto const end = last[along];
            auto const ones = TJob::Index::ones();
            // g++ uses the promise only before the loop, and clang only inside it.
            if constexpr(optimizer == Optimizer::gcc)
                (detail::assumeWithinBounds<true, Ds>(job, last[Ds], arguments), ...);
            auto block = first;
            do
                for(auto x = first[along]; x < end; ++x)
                {
                    block[along] = x;
                    if constexpr(optimizer == Optimizer::clang)
                        (detail::assumeWithinBounds<false, Ds>(job, block[Ds], arguments), ...);
                    BlockState state;
                    Acc const acc({job.blocks.toVec(), ones, ones, block, {}}, Block{{&memory}, &state, ends});
                    // So that the message of callWithArgs comes first if the kernel does not take the arguments.
                    using Result = decltype(detail::callWithArgs<void>(job.kernel, {}, job.args, acc));
                    static_cast<Result>(
                        job.kernel(acc, detail::asConstRef(detail::bindArg({}, detail::entry<Is>(job.args)))...));
                }
            while(detail::toNextRow<along>(block, first, last));
        }

        //! `pointers` are as in `runIndexBox`.
        template<typename TJob, typename... TPointees>
        ALPAKA_FN_KERNEL_LOOP static void runBlockBox(
            CpuWorkload<TJob> const& work,
            std::size_t worker,
            Box<Sizes<Dim<typename TJob::Acc>>> const box,
            TPointees* __restrict... pointers)
        {
            using Acc = typename TJob::Acc;
            using TIdx = Idx<Acc>;
            typename CpuWorkload<TJob>::template LocalJob<sizeof...(pointers) != 0> local{work.job};
            detail::rebaseAccessors(local.value.args, pointers...);
            TJob const& job = local.value;
            BlockMemory memory(work.sharedBytes);
            auto const resources = work.resources(worker, &memory);
            auto place = job.origin();
            place.blockThreads = TJob::Index::ones();
            auto const runRow
                = [&](typename TJob::Index const& start, TIdx end) __attribute__((flatten)) ALPAKA_AROUND_USER
            {
                place.block = start;
                for(auto x = fastest(place.block); x < end; ++x)
                {
                    fastest(place.block) = x;
                    BlockState state;
                    detail::runOnHost(job, Acc(place, Block{{&memory}, &state}), resources);
                }
            };
            detail::forEachRow(castVec<TIdx>(box.first), castVec<TIdx>(box.last), runRow);
        }
    };
} // namespace alpaka::detail
