#pragma once

// A user's `forEach` kernel with its arguments, as one argument of an algorithm's kernel, which asks it for values.

#include "alpaka/algo/Operands.hpp"

namespace alpaka::detail
{
    template<typename TAcc, typename TSpace, typename TKernel, typename TCaptured>
    struct Mapped
    {
        TSpace space;
        TKernel kernel;
        TCaptured captured;
        std::size_t count;
    };

    template<typename TTag, typename TQueue, typename TExtent, typename TKernel, typename... TArgs>
    auto mapIndices(TExtent const& extent, TKernel kernel, TArgs&&... args)
    {
        auto const space = detail::indexSpaceOf(extent);
        using Space = Bare<decltype(space)>;
        using Acc = ForEachAcc<AccFor<TagOf<TTag>, typename Space::Index>>;
        static_assert(requireQueueOf<Acc, TQueue>() && requireKernel<Acc, TKernel>());
        auto const count = space.count();
        auto captured = detail::captureAll(std::forward<TArgs>(args)...);
        return Mapped<Acc, Space, TKernel, decltype(captured)>{space, kernel, std::move(captured), count};
    }

    template<typename TJob, bool ScalarIndex>
    struct MappedJob
    {
        TJob job;
    };

    //! What the algorithm's kernel receives.
    template<typename TJob, bool ScalarIndex>
    struct MappedValues
    {
        using Job = TJob;
        using Index = typename TJob::Index;

        TJob const& job;
        ThreadResources const& resources;

        //! What the user's kernel returns for an index, as a `T`.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        [[nodiscard]] ALPAKA_FN_HOT auto at(Index const& index) const -> T
        {
            if constexpr(TJob::checked && !ALPAKA_DEVICE_PASS)
                return callNamingErrors<T>(index);
            else
                return call<T>(index);
        }

    private:
        using Acc = typename TJob::Acc;

        template<typename T>
        [[nodiscard]] ALPAKA_FN_HOT auto call(Index const& index) const -> T
        {
            if constexpr(ScalarIndex)
                return widen<T>(detail::callWithArgs<Acc>(job.kernel, resources, job.args, Acc{}, index[0]));
            else
                return widen<T>(detail::callWithArgs<Acc>(job.kernel, resources, job.args, Acc{}, index));
        }

        template<typename T>
        [[nodiscard]] auto callNamingErrors(Index const& index) const -> T
        try
        {
            return call<T>(index);
        }
        catch(IndexError const& error)
        {
            detail::failInKernel<typename TJob::Kernel>(error, "index ", index);
        }

        // Checked here, because only device code knows what a device-only lambda returns.
        template<typename T, typename TValue>
        ALPAKA_FN_HOT static auto widen(TValue const& value) -> T
        {
            static_assert(
                widens<TValue, T>(),
                "The type of init is the accumulator's, and would narrow the values: give init their type or a wider "
                "one, such as 0.0 for doubles.");
            return static_cast<T>(value);
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TJob, bool ScalarIndex>
    struct IsKernelArgumentTriviallyCopyable<detail::MappedJob<TJob, ScalarIndex>> : std::true_type
    {
    };

    template<typename TAcc, typename TSpace, typename TKernel, typename TCaptured>
    struct trait::KernelArg<detail::Mapped<TAcc, TSpace, TKernel, TCaptured>>
    {
        static constexpr unsigned needs = detail::needsOfAll<TCaptured>;

        template<typename TLaunch>
        static auto stage(TLaunch& launch, detail::Mapped<TAcc, TSpace, TKernel, TCaptured> const& mapped)
        {
            auto const args = detail::stageAll(launch, mapped.captured);
            using Setup = Launch<TAcc, TLaunch::checked, needs>;
            using Job
                = detail::IndexJob<Setup, TKernel, detail::Bare<decltype(args)>, TSpace::scalar, TSpace::fromZero>;
            return detail::MappedJob<Job, TSpace::scalar>{
                {mapped.space.first, mapped.space.extents, mapped.kernel, args}};
        }

        template<typename TJob, bool ScalarIndex>
        ALPAKA_FN_HOT static auto bind(
            ThreadResources const& resources,
            detail::MappedJob<TJob, ScalarIndex> const& staged) -> detail::MappedValues<TJob, ScalarIndex>
        {
            return {staged.job, resources};
        }
    };
} // namespace alpaka
