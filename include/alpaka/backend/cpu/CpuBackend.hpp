#pragma once

// A CPU back-end combines a scheduler, which spreads blocks over host threads, and a runner of a block's threads.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/cpu/AloneIfBrief.hpp"
#include "alpaka/backend/cpu/Disjoint.hpp"
#include "alpaka/backend/cpu/StreamingTransform.hpp"
#include "alpaka/backend/host/Queue.hpp"
#include "alpaka/launch/Constant.hpp"
#include "alpaka/launch/Exec.hpp"
#include "alpaka/launch/Parts.hpp"
#include "alpaka/launch/Scratch.hpp"
#include "alpaka/runtime/block/BlockMemory.hpp"
#include "alpaka/target/Compiler.hpp"

namespace alpaka::detail
{
    //! The scheduler that runs everything on the calling thread.
    struct InTurn
    {
        static constexpr bool blocksTakeTurns = true;

        static auto workers() -> std::size_t
        {
            return 1;
        }

        static void run(Workload const& work)
        {
            work.runChunk(work, 0, 0, work.count);
        }
    };

    //! Stands in for the copy of a job that is too large for one.
    template<typename TJob>
    struct JobInPlace
    {
        TJob const& value;
    };

    //! A job as a Workload, with the memory that its launch has set aside.
    template<typename TJob>
    struct CpuWorkload : Workload
    {
        //! Small jobs are copied to the worker's stack, where no store of the kernel can alias them.
        template<bool IsRebased = false>
        using LocalJob = std::conditional_t<IsRebased || sizeof(TJob) <= 1024, Undivided<TJob>, JobInPlace<TJob>>;

        TJob job;
        std::size_t sharedBytes = 0;
        std::size_t scratchStride = 0;
        std::byte* scratch = nullptr;
        std::byte* constants = nullptr;

        [[nodiscard]] auto resources(std::size_t slot, [[maybe_unused]] BlockMemory* memory) const -> ThreadResources
        {
            ThreadResources result;
            if constexpr((TJob::needs & need::shared) != 0)
                result.shared = memory->dynamicArea();
            if constexpr((TJob::needs & need::constants) != 0)
                result.constants = constants;
            if constexpr((TJob::needs & need::slots) != 0)
            {
                result.slot = slot;
                result.scratch = scratch + slot * scratchStride;
            }
            return result;
        }
    };

    //! How many indices form one item of the Workload. Short rows of a static length are handed out whole, so that
    //! their loop has a constant trip count. Otherwise an item is one index.
    template<typename TJob>
    inline constexpr std::size_t indicesPerItem
        = Dim<typename TJob::Acc>::value > 1 && TJob::staticWidth - 1 < 64 ? TJob::staticWidth : 1;

    template<typename TState>
    concept WritableLargeStructs
        = IsBasicAccessor<TState> && !std::is_const_v<Elem<TState>> && sizeof(Elem<TState>) > 32;

    template<typename... TStates>
    using AnyWritableLargeStructs = std::bool_constant<(WritableLargeStructs<TStates> || ...)>;

    //! Whether a kernel may write an array of large structs. Asked to vectorise that, clang scatters each member, which
    //! is slower than scalar code.
    template<typename TJob>
    inline constexpr bool writesLargeStructs
        = boost::mp11::mp_apply<AnyWritableLargeStructs, StatesOf<decltype(TJob::args)>>::value;

    ALPAKA_BEGIN_OPTIONAL_VECTORIZATION
    //! Runs the kernel for each index in `box`. `pointers` is empty, or has the data pointer of each accessor if the
    //! accessors are disjoint.
    template<typename TJob, typename... TPointees>
    ALPAKA_FN_INDEX_LOOP void runIndexBox(
        CpuWorkload<TJob> const& work,
        std::size_t worker,
        Box<Sizes<Dim<typename TJob::Acc>>> box,
        TPointees* __restrict... pointers)
    {
        typename CpuWorkload<TJob>::template LocalJob<sizeof...(pointers) != 0> local{work.job};
        detail::rebaseAccessors(local.value.args, pointers...);
        TJob const& job = local.value;
        if constexpr(indicesPerItem<TJob> != 1)
        {
            box.first.back() = 0;
            box.last.back() = indicesPerItem<TJob>;
        }
        auto const resources = work.resources(worker, nullptr);
        // Given restricted pointers, clang would carry `a[x + 1]` over to the next iteration, and then fail to
        // vectorise. Adding a zero that it cannot see prevents that, since the index might then wrap.
        using TIdx = Idx<typename TJob::Acc>;
        constexpr bool hidesIndex = sizeof...(pointers) != 0 && (std::is_same_v<TIdx, int> || sizeof(TIdx) == 8);
        auto const zero = static_cast<TIdx>(hidesIndex ? detail::lateZero() : 0);
        auto const visitRow = [&](auto const& start, auto end) __attribute__((always_inline))
        {
            auto index = start;
            auto const visit = [&](auto x) __attribute__((always_inline))
            {
                fastest(index) = static_cast<TIdx>(x + zero);
                detail::runOnHost(job, index, resources);
            };
            if constexpr(TJob::lanes != 0 && !TJob::checked)
                job.runRow(start, end, resources);
            // No vectorisation pragma: the compiler's lanes would share one slot, and explicit SIMD needs none.
            else if constexpr((TJob::needs & need::slots) != 0 || TJob::lanes != 0 || writesLargeStructs<TJob>)
                for(auto x = fastest(index); x < end; ++x)
                    visit(x);
            else if constexpr(optimizer == Optimizer::gcc)
            {
                // In moving the test of a `for` to its end, g++ would take those of `assumeLastIsValid` along.
                if(auto x = fastest(index); x < end)
                    do
                        visit(x);
                    while(++x < end);
            }
            else if constexpr(Dim<typename TJob::Acc>::value > 1 && indicesPerItem<TJob> == 1)
            { // NOLINT(bugprone-branch-clone): the pragmas differ.
                ALPAKA_INDEPENDENT_ROW
                for(auto x = fastest(index); x < end; ++x)
                    visit(x);
            }
            else
            {
                ALPAKA_INDEPENDENT_LOOP
                for(auto x = fastest(index); x < end; ++x)
                    visit(x);
            }
        };
        auto const visitRows = [&](auto first, auto const& last) __attribute__((flatten)) ALPAKA_AROUND_USER
        {
            // In this copy of the loops, the compiler knows that `x - 1` does not wrap.
            if constexpr(gathersWhatMayWrap && sizeof...(pointers) != 0 && std::is_same_v<TIdx, unsigned>)
                if(fastest(first) != 0)
                    return detail::forEachRow(first, last, visitRow);
            detail::forEachRow(first, last, visitRow);
        };
        visitRows(job.indexAt(box.first), job.indexAt(box.last));
    }

    ALPAKA_END_OPTIONAL_VECTORIZATION

    template<typename TJob>
    void runIndices(Workload const& base, std::size_t worker, std::size_t first, std::size_t last)
    {
        auto const& work = static_cast<CpuWorkload<TJob> const&>(base);
        auto const runBoxes = [&](auto*... pointers)
        {
            auto const runBox = [&](auto const& box) { detail::runIndexBox(work, worker, box, pointers...); };
            detail::forEachBoxOf(work.job, first * indicesPerItem<TJob>, last * indicesPerItem<TJob>, runBox);
        };
        detail::withDisjointPointers(work.job, runBoxes);
    }

    //! A job of `forEach` or its kin, unless it has asked for threads to take its chunks as they become free.
    template<typename TJob>
    concept FusableJob = requires { TJob::isTiled; } && !TJob::isBalanced;

    template<typename TState>
    concept PlainArray = IsBasicAccessor<TState> && holdsNoAddress<std::remove_cv_t<Elem<TState>>>;

    template<typename... TStates>
    using AllPlainArrays = std::bool_constant<(PlainArray<TStates> && ...)>;

    //! The work that a launch submits to its queue.
    template<typename TScheduler, typename TJob>
    struct ScheduledJob : CpuWorkload<TJob>
    {
        TScheduler configured;

        void operator()() const
        {
            configured.run(*this);
        }

        void describe([[maybe_unused]] StepReader& reader)
        {
            if constexpr(FusableJob<TJob>)
            {
                auto& given = this->job;
                auto items = given.extents;
                if constexpr(indicesPerItem<TJob> != 1)
                    items.back() = 1;
                reader.readIndices(
                    StepReader::Kind::launch,
                    given.first,
                    items,
                    larger(TJob::lanes, indicesPerItem<TJob>));
                reader.readArrays(given.args);
                if constexpr(TJob::isTiled)
                    reader.tile = given.tile.begin();
                if constexpr(isTransform<typename TJob::Kernel>)
                    reader.isElementWise = boost::mp11::mp_apply<AllPlainArrays, StatesOf<decltype(TJob::args)>>::value
                        && !detail::mayHoldAddress(given.kernel.function);
            }
        }
    };

    template<typename TScheduler, typename TRunner>
    struct CpuBackend : StreamsLargeTransforms
    {
        using Device = DevCpu;
        static constexpr std::size_t maxBlockThreads = TRunner::maxThreads;
        static constexpr bool threadsTakeTurns = true;
        static constexpr bool blocksTakeTurns = TScheduler::blocksTakeTurns;

        static auto limits(DevCpu const& /*dev*/) -> Limits
        {
            Limits result;
            result.multiProcessors = TScheduler::workers();
            result.blockThreads[0] = result.blockThreads[1] = result.blockThreads[2] = maxBlockThreads;
            result.blockThreadCount = maxBlockThreads;
            result.sharedBytes = cpuSharedBytes;
            return result;
        }

        template<typename TJob>
        static auto attributes(DevCpu const& /*dev*/) -> KernelFunctionAttributes
        {
            KernelFunctionAttributes result;
            result.maxDynamicSharedSizeBytes = static_cast<int>(cpuSharedBytes);
            result.maxThreadsPerBlock = static_cast<int>(maxBlockThreads);
            return result;
        }

        static auto slotCount(DevCpu const& /*dev*/) -> std::size_t
        {
            return TScheduler::workers() * maxBlockThreads;
        }

        template<typename TQueue>
        static void adopt(TQueue const& queue)
        {
            queue.m_spQueueImpl->scheduler = &anyScheduler<TScheduler>;
        }

        template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
        static void launchGrid(TQueue const& queue, TJob const& job, TLaunch& launch, TCaptured&& captured)
        {
            auto work = workloadOf(&TRunner::template runBlocks<TJob>, countOf(job.blocks.toVec()));
            work.isBalanced = TJob::isBalanced;
            SchedulerOf<TJob> scheduler;
            if constexpr(requires { scheduler.configureFor(job); })
            {
                scheduler.configureFor(job);
                work.scheduler = scheduler.isDefault() ? work.scheduler : nullptr;
            }
            submit(
                queue,
                ScheduledJob<SchedulerOf<TJob>, TJob>{{work, job, launch.shared.bytes}, scheduler},
                countOf(job.threads.toVec()),
                launch,
                std::forward<TCaptured>(captured));
        }

        template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
        static void launchIndices(TQueue const& queue, TJob const& job, TLaunch& launch, TCaptured&& captured)
        {
            auto work = workloadOf(&runIndices<TJob>, countOf(job.extents) / indicesPerItem<TJob>);
            work.isBalanced = TJob::isBalanced;
            submit(
                queue,
                ScheduledJob<SchedulerOf<TJob>, TJob>{{work, job}, {}},
                1,
                launch,
                std::forward<TCaptured>(captured));
        }

    private:
        template<typename TJob>
        using Sharing = std::conditional_t<TJob::isBalanced, Balancing<TScheduler>, TScheduler>;

        template<typename TJob>
        using SchedulerOf
            = std::conditional_t<MaybeBrief<TJob>, AloneIfBrief<Sharing<TJob>, CpuWorkload<TJob>>, Sharing<TJob>>;

        static auto workloadOf(decltype(Workload::runChunk) runChunk, std::size_t count) -> Workload
        {
            return {runChunk, count, TScheduler::workers(), &anyScheduler<TScheduler>};
        }

        template<typename TQueue, typename TWork, typename TLaunch, typename TCaptured>
        static void submit(
            TQueue const& queue,
            TWork work,
            [[maybe_unused]] std::size_t slotsPerWorker,
            TLaunch& launch,
            TCaptured&& captured)
        {
            [[maybe_unused]] OnlyIf<(TLaunch::needs & need::slots) != 0, PoolLease> scratch;
            if constexpr((TLaunch::needs & need::slots) != 0)
            {
                // The many fibers of a worker share its core, and need no page each.
                auto const alignment
                    = larger<std::size_t>(launch.scratch.alignment, slotsPerWorker == 1 ? prefetchReachBytes : 128);
                work.scratchStride = roundUp(launch.scratch.bytes, alignment);
                scratch = detail::takeScratch(
                    queue,
                    launch.scratch.bytes,
                    work.scratchStride,
                    alignment,
                    work.workers * slotsPerWorker);
                work.scratch = static_cast<std::byte*>(scratch.get());
            }
            if constexpr((TLaunch::needs & need::constants) == 0)
                queue.submit(std::move(work), std::forward<TCaptured>(captured), launch.activity);
            else
            {
                auto run = [work, uploads = std::move(launch.uploads)]() mutable
                {
                    alignas(maxConstantAlignment) std::byte constants[constantMemBytes];
                    for(auto [offset, plan] : uploads)
                    {
                        plan.target = constants + offset;
                        detail::copyRuns(plan);
                    }
                    work.constants = constants;
                    work();
                };
                queue.submit(std::move(run), std::forward<TCaptured>(captured), launch.activity);
            }
        }
    };
} // namespace alpaka::detail

//! Declares the accelerator `Acc##name` of `Tag##name`, from a scheduler and a runner.
#define ALPAKA_CPU_BACKEND(name, TScheduler, TRunner)                                                  \
    /** The accelerator of the CPU back-end whose tag has the same ending. `TagToAcc` gives it too. */ \
    template<typename TDim, typename TIdx>                                                             \
    class Acc##name : public detail::AccBase<Tag##name, TDim, TIdx, TRunner::Block>                    \
    {                                                                                                  \
    public:                                                                                            \
        using detail::AccBase<Tag##name, TDim, TIdx, TRunner::Block>::AccBase;                         \
    };                                                                                                 \
    template<>                                                                                         \
    struct trait::Backend<Tag##name> : detail::CpuBackend<TScheduler, TRunner>                         \
    {                                                                                                  \
        template<typename TDim, typename TIdx>                                                         \
        using Acc = Acc##name<TDim, TIdx>;                                                             \
    }
