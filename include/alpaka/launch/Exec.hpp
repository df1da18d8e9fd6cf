#pragma once

#include "alpaka/launch/LaunchTask.hpp"
#include "alpaka/launch/Limits.hpp"
#include "alpaka/launch/WorkDivs.hpp"

namespace alpaka
{
    namespace trait
    {
        //! Specialise it to give a kernel dynamic shared memory, which getDynSharedMem returns.
        //! `TAcc` is always the plain TagToAcc type.
        template<typename TKernel, typename TAcc, typename TSfinae = void>
        struct BlockSharedMemDynSizeBytes
        {
            //! Returns the bytes for each block. A launch calls it with `(kernel, blockThreads, threadElems, args...)`,
            //! in which a view is given as its accessor.
            template<typename... TIgnored>
            static constexpr auto getBlockSharedMemDynSizeBytes(TIgnored const&...) -> std::size_t
            {
                return 0;
            }
        };
    } // namespace trait

    namespace detail
    {
        template<typename TAcc, typename TWorkDiv>
        struct AccOfLaunch;

        template<typename TAcc, typename TBlocks, typename TThreads, typename TElems>
        struct AccOfLaunch<TAcc, WorkDivExtents<TBlocks, TThreads, TElems>>
        {
            static constexpr bool allDynamic
                = TBlocks::rank_dynamic() + TThreads::rank_dynamic() + TElems::rank_dynamic() == 3 * TBlocks::rank();
            using type = std::conditional_t<allDynamic, TAcc, StaticAcc<TAcc, TBlocks, TThreads, TElems>>;
        };

        template<typename TAcc, typename TWorkDiv>
        consteval auto requireWorkDivFor() -> bool
        {
            static_assert(
                Dim<TAcc>::value == Dim<TWorkDiv>::value && std::is_same_v<Idx<TAcc>, Idx<TWorkDiv>>,
                "The work division needs the accelerator's dimension and index type: or launch with exec<Tag>.");
            using Threads = ExtentsOf<Level<TWorkDiv, Block, unit::Threads>>;
            constexpr auto leastThreads = []
            {
                std::size_t count = 1;
                for(std::size_t d = 0; d != Threads::rank(); ++d)
                    count = saturatingProduct(
                        count,
                        Threads::static_extent(d) == dynamic ? 1 : Threads::static_extent(d));
                return count;
            }();
            static_assert(
                leastThreads <= BackendOf<TAcc>::maxBlockThreads,
                "This back-end cannot run that many threads in a block: use alpaka::tileWorkDiv, with a tile of at "
                "most 1024 elements, which suits every back-end.");
            return true;
        }

        //! A staged argument as the kernel's traits see it.
        template<typename TState>
        auto shownToTraits(TState const& state) -> TState const&
        {
            return state; // NOLINT(bugprone-return-const-ref-from-parameter)
        }

        template<typename TSpan>
        auto shownToTraits(HostSized<TSpan> const& state) -> TSpan const&
        {
            return state.value;
        }

        //! Calls a trait's `function(kernel, blockThreads, threadElems, args...)`.
        template<typename TFunction, typename TJob, std::size_t... Is, typename... TStaged>
        auto askKernelTrait(
            TFunction function,
            TJob const& job,
            IndexedList<std::index_sequence<Is...>, TStaged...> const& args)
        {
            return function(
                job.kernel,
                job.threads.toVec(),
                job.elems.toVec(),
                detail::shownToTraits(detail::entry<Is>(args).state)...);
        }

        //! The coverage of a LaunchTask that calls its kernel once for each thread of a work division.
        template<typename TAcc, typename TWorkDiv, typename TGivenAcc = typename AccOfLaunch<TAcc, TWorkDiv>::type>
        struct GridCoverage
        {
            using Acc = TGivenAcc;

            TWorkDiv workDiv;

            //! The device's limits, with the threads and the dynamic shared memory of a block reduced to what this
            //! kernel allows.
            template<typename TJob>
            static auto limits(Dev<TAcc> const& dev) -> Limits
            {
                auto result = BackendOf<TAcc>::limits(dev);
                auto const ofKernel = BackendOf<TAcc>::template attributes<TJob>(dev);
                result.blockThreadCount = static_cast<std::size_t>(ofKernel.maxThreadsPerBlock);
                result.sharedBytes = static_cast<std::size_t>(ofKernel.maxDynamicSharedSizeBytes);
                return result;
            }

            //! Stages the arguments into a GridJob, and reserves the kernel's dynamic shared memory in `launch`.
            template<typename TSetup, typename TLaunch, typename TKernel, typename TCaptured>
            auto stage(TLaunch& launch, TKernel const& kernel, TCaptured const& captured) const
            {
                using Job = GridJob<TSetup, TKernel, decltype(detail::stageAll(launch, captured))>;
                auto const stageIn = [&](TLaunch& given) -> Job
                {
                    auto const& [blocks, threads, elems] = workDiv;
                    return {blocks, threads, elems, kernel, detail::stageAll(given, captured)};
                };
                // Shared views lie after the kernel's dynamic shared memory, whose size can depend on the staged
                // arguments. So a trial run of staging finds that size first.
                if constexpr((TSetup::needs & need::shared) != 0)
                {
                    TLaunch trial(launch.device);
                    launch.shared.take(dynSharedBytes(stageIn(trial)), 1);
                }
                auto job = stageIn(launch);
                if constexpr((TSetup::needs & need::shared) == 0)
                    launch.shared.bytes = dynSharedBytes(job);
                return job;
            }

            template<typename TJob, typename TLaunch>
            void check(TLaunch const& launch) const
            {
                detail::checkLimits(workDiv, launch.shared.bytes, limits<TJob>(launch.device));
            }

            template<typename TQueue, typename TJob, typename TLaunch, typename TCaptured>
            static void start(TQueue const& queue, TJob const& job, TLaunch& launch, TCaptured&& captured)
            {
                if(job.blocks.toVec().all() && job.threads.toVec().all() && job.elems.toVec().all())
                    BackendOf<TAcc>::launchGrid(queue, job, launch, std::forward<TCaptured>(captured));
            }

        private:
            template<typename TJob>
            static auto dynSharedBytes(TJob const& job) -> std::size_t
            {
                using Trait = trait::BlockSharedMemDynSizeBytes<typename TJob::Kernel, TAcc>;
                auto const ask = [](auto const&... all) { return Trait::getBlockSharedMemDynSizeBytes(all...); };
                auto const bytes = detail::askKernelTrait(ask, job, job.args);
                if(isNegative(bytes))
                    fail("the kernel asks for ", bytes, " bytes of dynamic shared memory");
                return static_cast<std::size_t>(bytes);
            }
        };
    } // namespace detail

    //! Returns the launch of exec as a task, which can be enqueued any number of times.
    //! The kernel and the arguments are copied by this call. The device's limits are checked when the task is enqueued.
    template<typename TAccOrTag, bool Checked = ALPAKA_CHECKED, typename TWorkDiv, typename TKernel, typename... TArgs>
    [[nodiscard]] auto createTaskKernel(TWorkDiv const& workDiv, TKernel const& kernel, TArgs&&... args)
    {
        static_assert(
            concepts::WorkDiv<TWorkDiv>,
            "This is not a work division: make one with alpaka::getValidWorkDiv or makeWorkDiv, or specialise "
            "alpaka::trait::GetWorkDiv.");
        using Acc = detail::AccFor<TAccOrTag, TWorkDiv>;
        static_assert(detail::requireWorkDivFor<Acc, TWorkDiv>());
        using Coverage = detail::GridCoverage<Acc, decltype(detail::toWorkDivExtents(workDiv))>;
        return detail::makeLaunch<Checked>(
            Coverage{detail::toWorkDivExtents(workDiv)},
            kernel,
            std::forward<TArgs>(args)...);
    }

    //! Queues a call of `kernel(acc, args...)` in each thread of a grid of blocks.
    //! `TAccOrTag` is a back-end's tag, or an accelerator with the work division's rank and index type. An empty work
    //! division does nothing.
    //!
    //! With run-time sizes, `acc` is exactly a TagToAcc. With static sizes, as in forEach, its type is derived from
    //! that one. It still binds to a const reference, but `std::is_same_v`, a specialisation of your own, or an
    //! overload that competes with a generic one misses it. Test it with accMatchesTags. The library's traits of a
    //! kernel get the plain type.
    //!
    //! It copies, waits and throws as forEach does. It also throws Error if the work division or the shared memory
    //! exceeds a limit of the device or the kernel; isValidWorkDiv tells that beforehand.
    template<
        typename TAccOrTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TWorkDiv,
        typename TKernel,
        typename... TArgs>
    void exec(TQueue&& queue, TWorkDiv const& workDiv, TKernel const& kernel, TArgs&&... args)
    {
        auto task = alpaka::createTaskKernel<TAccOrTag, Checked>(workDiv, kernel, std::forward<TArgs>(args)...);
        if constexpr(detail::checksKernelEarly)
        {
            using Task = decltype(task);
            using Result [[maybe_unused]] = decltype(detail::callWithArgs<typename Task::Acc>(
                task.labelled.kernel,
                {},
                detail::stageAll(std::declval<typename Task::Setup&>(), task.captured),
                std::declval<typename Task::Acc>()));
        }
        alpaka::enqueue(queue, std::move(task));
    }
} // namespace alpaka
