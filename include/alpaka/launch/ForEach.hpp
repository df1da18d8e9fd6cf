#pragma once

#include "alpaka/launch/IndexSpace.hpp"
#include "alpaka/launch/LaunchTask.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! The coverage of a LaunchTask that calls its kernel once for each index.
    template<typename TTag, typename TSpace>
    struct IndexCoverage
    {
        using Acc = ForEachAcc<AccFor<TTag, typename TSpace::Index>>;
        using KernelIndex = std::conditional_t<TSpace::scalar, Idx<typename TSpace::Index>, typename TSpace::Index>;

        TSpace space;

        template<typename TSetup, typename TLaunch, typename TKernel, typename TCaptured>
        auto stage(TLaunch& launch, TKernel const& kernel, TCaptured const& captured) const
        {
            using Job = IndexJob<TSetup, TKernel, decltype(detail::stageAll(launch, captured)), TSpace>;
            return Job{space, kernel, detail::stageAll(launch, captured)};
        }

        template<typename TJob, typename TLaunch>
        void check(TLaunch const& /*launch*/) const
        {
            static_cast<void>(space.count());
        }

        template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
        static void start(TQueue const& queue, TJob const& job, TLaunch& launch, TCaptured&& captured)
        {
            if(job.extents.all())
                BackendOf<TTag>::launchIndices(queue, job, launch, std::forward<TCaptured>(captured));
        }
    };

    template<typename TTag, typename TExtent>
    auto indexCoverageOf(TExtent const& extent)
    {
        return IndexCoverage<TagOf<TTag>, decltype(detail::indexSpaceOf(extent))>{detail::indexSpaceOf(extent)};
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Queues a call of `kernel(acc, index, args...)` for each index of `extent`.
    //! The calls run in any order and at the same time: see "What indices may share" in docs/kernels.md. There are no
    //! blocks, so getIdx, barriers, warps and shared memory do not compile in the kernel.
    //!
    //! `extent` is an integer, a Vec, an Extents, a `std::extents`, a view, a Box, or the result of tiled or balanced.
    //! `index` is an integer for an integer or a Box of integers, and otherwise a Vec. No extent is too large for a
    //! GPU's grid, and an empty one does nothing. `Checked` makes the arguments' accessors check their bounds.
    //!
    //! The call copies the kernel and the arguments. On a blocking queue it returns when the work is done. Before
    //! anything runs, it throws Error for:
    //! - a negative size;
    //! - memory of another device, or a view whose buffer is gone;
    //! - elements that are passed both writable and through asImmutable;
    //! - more constant or scratch memory than can be had.
    template<
        typename TTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TExtent,
        typename TKernel,
        typename... TArgs>
    void forEach(TQueue const& queue, TExtent const& extent, TKernel const& kernel, TArgs&&... args)
    {
        auto task
            = detail::makeLaunch<Checked>(detail::indexCoverageOf<TTag>(extent), kernel, std::forward<TArgs>(args)...);
        if constexpr(detail::checksKernelEarly)
        {
            using Task = decltype(task);
            using Result [[maybe_unused]] = decltype(detail::callWithArgs<typename Task::Acc>(
                task.labelled.kernel,
                {},
                detail::stageAll(std::declval<typename Task::Setup&>(), task.captured),
                typename Task::Acc{},
                typename decltype(task.coverage)::KernelIndex{}));
        }
        std::move(task).enqueueOn(queue);
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET
