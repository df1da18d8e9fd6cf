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
            BlockState* state = nullptr;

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
            if constexpr(MayTestBound<TJob>)
                if(work.job.elems.toVec()[0] == 1)
                    first = runLeading(work, first, last, detail::indicesOf(work.job.args));
            auto const runBoxes = [&](auto*... pointers)
            {
                auto const runBox = [&](auto const& box) { runBlockBox(work, worker, box, pointers...); };
                detail::forEachBox(blocks, first, last, runBox);
            };
            detail::withDisjointPointers(work.job, runBoxes);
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
        ALPAKA_FN_KERNEL_LOOP static void runWithinBounds(
            CpuWorkload<TJob> const& work,
            std::size_t first,
            std::size_t last,
            std::index_sequence<Is...> /*arguments*/)
        {
            using Acc = typename TJob::Acc;
            using TIdx = Idx<Acc>;
            typename CpuWorkload<TJob>::template LocalJob<> local{work.job};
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
                BlockState state;
                Acc const acc({job.blocks.toVec(), TIdx{1}, TIdx{1}, x, TIdx{0}}, Block{{&memory}, &state});
                // Instantiates callWithArgs, so that its message comes first if the kernel does not take the arguments.
                using Result = decltype(detail::callWithArgs<void>(job.kernel, {}, job.args, acc));
                static_cast<Result>(
                    job.kernel(acc, detail::asConstRef(detail::bindArg({}, detail::entry<Is>(job.args)))...));
            }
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
            (detail::letEscape(pointers), ...);
            typename CpuWorkload<TJob>::template LocalJob<sizeof...(pointers) != 0> local{work.job};
            if constexpr(sizeof...(pointers) != 0)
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
