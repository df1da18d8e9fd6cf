#pragma once

// What a launch hands to its back-end. Jobs are trivially copyable and hold only what the kernel's threads read.

#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/launch/KernelArg.hpp"

namespace alpaka
{
    //! Specialise it as true for a kernel that is safe to copy byte by byte, though the compiler cannot tell.
    template<typename T, typename TSfinae = void>
    struct IsKernelTriviallyCopyable
        : std::bool_constant<std::is_trivially_copyable_v<T> || ALPAKA_IS_EXTENDED_LAMBDA(T)>
    {
    };

    //! Whether `T` may be a kernel, as IsKernelTriviallyCopyable says.
    template<typename T>
    inline constexpr bool isKernelTriviallyCopyable = IsKernelTriviallyCopyable<T>::value;
} // namespace alpaka

namespace alpaka::detail
{
    template<typename TAcc, typename TKernel>
    consteval auto requireKernel() -> bool
    {
        static_assert(
            isKernelTriviallyCopyable<TKernel>,
            "A kernel must be trivially copyable: pass buffers and containers as arguments instead of capturing them.");
        static_assert(
            !(ALPAKA_IS_DEVICE_ONLY_LAMBDA(TKernel) && BackendOf<TAcc>::threadsTakeTurns),
            "Under nvcc an ALPAKA_LAMBDA runs only on CUDA: write a functor for the other back-ends.");
        return true;
    }

    template<typename TAcc, typename TQueue>
    consteval auto requireQueueOf() -> bool
    {
        static_assert(
            concepts::Queue<TQueue> && std::is_same_v<Dev<TAcc>, Dev<TQueue>>,
            "The queue is not one of this back-end's device: make it with alpaka::makeQueue<Tag>().");
        return std::is_same_v<Dev<TAcc>, Dev<TQueue>>;
    }

    //! Whether a kernel reaches only one place of each accessor for an index, so that its loop needs few tests for
    //! overlap.
    template<typename TKernel>
    inline constexpr bool isElementWise = false;

    //! Whether a kernel only applies its member `function` to the elements at its index.
    template<typename TKernel>
    inline constexpr bool isTransform = false;

    //! One run of `kernel` for each thread of a grid.
    template<typename TLaunch, typename TKernel, typename TArgs>
    struct GridJob
    {
        using Acc = typename TLaunch::Acc;
        using Kernel = TKernel;
        using Index = Vec<Dim<Acc>, Idx<Acc>>;
        static constexpr unsigned needs = TLaunch::needs;
        static constexpr bool checked = TLaunch::checked;
        static constexpr bool isBalanced = false;

        //! The place of the first thread, with static sizes as constants.
        [[nodiscard]] ALPAKA_FN_HOT auto origin() const -> Place<Dim<Acc>, Idx<Acc>>
        {
            return {blocks.toVec(), threads.toVec(), elems.toVec(), {}, {}};
        }

        ALPAKA_FN_AROUND_USER void run(Acc const& acc, ThreadResources const& resources) const
        {
            detail::callWithArgs<Acc>(kernel, resources, args, acc);
        }

        typename Acc::GridBlocks blocks;
        typename Acc::BlockThreads threads;
        typename Acc::ThreadElems elems;
        TKernel kernel;
        TArgs args;
    };

    //! One run of `kernel` for each index of an IndexSpace: from `first` on, within `extents`.
    template<typename TLaunch, typename TKernel, typename TArgs, typename TSpace>
    struct IndexJob : TSpace
    {
        using Acc = typename TLaunch::Acc;
        using Kernel = TKernel;
        using Index = Vec<Dim<Acc>, Idx<Acc>>;
        static constexpr unsigned needs = TLaunch::needs;
        static constexpr bool checked = TLaunch::checked;

        ALPAKA_FN_HOT void run(Index const& index, ThreadResources const& resources) const
        {
            if constexpr(TSpace::scalar)
                detail::callWithArgs<Acc>(kernel, resources, args, Acc{}, index[0]);
            else
                detail::callWithArgs<Acc>(kernel, resources, args, Acc{}, index);
        }

        TKernel kernel;
        TArgs args;
    };

    //! The job of a checked launch of a `named` kernel. It carries the label, cut to fit, so that a GPU can print it.
    template<typename TJob>
    struct LabelledJob : TJob
    {
        alignas(8) char label[128];
    };

    template<typename TJob>
    inline constexpr bool isLabelled = false;

    template<typename TJob>
    inline constexpr bool isLabelled<LabelledJob<TJob>> = true;

    template<typename TJob>
    auto withLabel(TJob const& job, std::string_view label) -> LabelledJob<TJob>
    {
        LabelledJob<TJob> result{job, {}};
        label.copy(result.label, sizeof result.label - 1);
        return result;
    }

    template<typename TJob>
    auto kernelNameOf([[maybe_unused]] TJob const& job) -> std::string
    {
        if constexpr(isLabelled<TJob>)
            return job.label;
        else
            return typeName<typename TJob::Kernel>();
    }

    //! Rethrows an error of checked mode with the kernel's name and where it was.
    template<typename TJob, typename... TParts>
    [[noreturn, gnu::cold]] void failInKernel(TJob const& job, IndexError const& error, TParts... where)
    {
        throw Error(message(error.what(), ", in the kernel ", detail::kernelNameOf(job), ", at ", where...));
    }

    //! Runs a job's kernel on the host for one thread or index.
    template<typename TJob, typename TAt>
    ALPAKA_AROUND_USER inline void runOnHost(TJob const& job, TAt const& at, ThreadResources const& resources)
    {
        if constexpr(!TJob::checked)
            job.run(at, resources);
        else
            try
            {
                job.run(at, resources);
            }
            catch(IndexError const& error)
            {
                if constexpr(isVec<TAt>)
                {
                    auto index = at;
                    if constexpr(TJob::lanes != 0)
                        index.back() = job.startOf(at.back());
                    detail::failInKernel(job, error, "index ", index);
                }
                else
                    detail::failInKernel(job, error, "block ", at.m_place.block, ", thread ", at.m_place.thread);
            }
    }
} // namespace alpaka::detail
