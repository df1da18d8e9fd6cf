#pragma once

// A user's `forEach` kernel and its arguments, bundled as one argument of an algorithm's kernel, which calls it for the
// value at each index. The bundle is a Mapped on the host, a MappedJob once staged, and a MappedValues in the kernel.

#include "alpaka/ext/algorithm/Operands.hpp"

namespace alpaka::detail
{
    //! `TTask` is the LaunchTask of the user's `forEach`, which has `count` indices.
    template<typename TTask, std::size_t GroupWidth = 1>
    struct Mapped
    {
        static constexpr std::size_t groupWidth = GroupWidth;
        using Space = decltype(TTask::coverage.space);

        TTask task;
        std::size_t count;
        //! How many aligned groups of `GroupWidth` positions the kernel can fold at once, when it is given a GroupAt.
        std::size_t groups = 0;

        //! The algorithm's own kernel, under the label of the user's.
        template<typename TKernel>
        [[nodiscard]] auto runBy(TKernel const& kernel) const
        {
            return task.labelled.on(kernel);
        }
    };

    template<typename TTag, bool Checked, typename TQueue, typename TExtent, typename TKernel, typename... TArgs>
    auto mapIndices(TExtent const& extent, TKernel const& kernel, TArgs&&... args)
    {
        auto const coverage = detail::indexCoverageOf<TTag>(extent);
        static_assert(requireQueueOf<typename decltype(coverage)::Acc, TQueue>());
        auto const count = coverage.space.count();
        auto task = detail::makeLaunch<Checked>(coverage, kernel, std::forward<TArgs>(args)...);
        if constexpr((decltype(task)::Setup::needs & need::shared) != 0)
            static_assert(requireBlocks<typename decltype(coverage)::Acc>());
        return Mapped<decltype(task)>{std::move(task), count};
    }

    template<typename TResult>
    consteval auto requireValue() -> bool
    {
        static_assert(
            !std::is_void_v<TResult>,
            "The kernel of a reduction must return the value of its index, and a predicate its answer. For a "
            "kernel that only writes, use alpaka::forEach.");
        return true;
    }

    template<typename TJob>
    struct MappedJob
    {
        TJob job;
    };

    //! Calls the user's kernel from within the algorithm's.
    template<typename TJob>
    struct MappedValues
    {
        using Job = TJob;
        using Index = typename TJob::Index;

        TJob const& job;
        ThreadResources const& resources;

        //! What the user's kernel returns for an index, as a `T`.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        [[nodiscard]] ALPAKA_FN_AROUND_USER auto at(Index const& index) const -> T
        {
            if constexpr(TJob::checked && ThisTarget::canThrow)
                return callNamingErrors<T>(index);
            else
                return call<T>(index);
        }

        //! The fold of the positions of a GroupAt.
        template<typename T, typename TGroup>
            requires requires(TGroup group) { group.combine; }
        [[nodiscard]] ALPAKA_FN_HOT auto at(TGroup const& group) const -> T
        {
            return detail::callWithArgs<Acc>(job.kernel, resources, job.args, Acc{}, group);
        }

        //! For a kernel that returns nothing.
        ALPAKA_FN_HOT void run(Index const& index) const
        {
            job.run(index, resources);
        }

    private:
        using Acc = typename TJob::Acc;

        template<typename T>
        [[nodiscard]] ALPAKA_FN_AROUND_USER auto call(Index const& index) const -> T
        {
            if constexpr(TJob::scalar)
                return valueOf<T>(index[0]);
            else
                return valueOf<T>(index);
        }

        template<typename T, typename TIndex>
        [[nodiscard]] ALPAKA_FN_AROUND_USER auto valueOf(TIndex const& index) const -> T
        {
            using Result = decltype(detail::callWithArgs<Acc>(job.kernel, resources, job.args, Acc{}, index));
            static_assert(requireValue<Result>());
            if constexpr(std::is_void_v<Result> || std::is_same_v<Result, RefusedCall>)
                return RefusedCall{}.operator T();
            else
                return detail::widen<T>(detail::callWithArgs<Acc>(job.kernel, resources, job.args, Acc{}, index));
        }

        template<typename T>
        [[nodiscard]] auto callNamingErrors(Index const& index) const -> T
        try
        {
            return call<T>(index);
        }
        catch(IndexError const& error)
        {
            detail::failInKernel(job, error, "index ", index);
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TJob>
    struct IsKernelArgumentTriviallyCopyable<detail::MappedJob<TJob>> : std::true_type
    {
    };

    template<typename TTask, std::size_t GroupWidth>
    struct trait::KernelArg<detail::Mapped<TTask, GroupWidth>>
    {
        static constexpr unsigned needs = TTask::Setup::needs;

        template<typename TLaunch>
        static auto stage(TLaunch& launch, detail::Mapped<TTask, GroupWidth> const& mapped)
        {
            return detail::MappedJob<decltype(mapped.task.stage(launch))>{mapped.task.stage(launch)};
        }

        template<typename TJob>
        ALPAKA_FN_HOT static auto bind(ThreadResources const& resources, detail::MappedJob<TJob> const& staged)
            -> detail::MappedValues<TJob>
        {
            return {staged.job, resources};
        }
    };
} // namespace alpaka
