#pragma once

// The kernels of reductions by blocks of many threads. Each block writes one total, and a single block then folds
// those.

#include "alpaka/ext/algorithm/Fold.hpp"
#include "alpaka/ext/algorithm/Temporary.hpp"
#include "alpaka/ext/collective/Combine.hpp"
#include "alpaka/ext/collective/ForEachBlock.hpp"

namespace alpaka::detail
{
    //! The threads in a block of the algorithms' own kernels.
    inline constexpr std::size_t algorithmThreads = 256;

    //! Whether the algorithms gain from blocks: those can have that many threads, which run at once and share
    //! variables.
    template<typename TTag>
    concept WorksInBlocks = !BackendOf<TTag>::threadsTakeTurns && BackendOf<TTag>::maxBlockThreads >= algorithmThreads
        && HasSharedVariables<TTag>;

    //! As many blocks as `count` positions fill, or as the device has threads for.
    template<typename TTag>
    auto mostAlgorithmBlocks(Dev<TTag> const& dev, std::size_t count) -> std::size_t
    {
        return core::divCeil(smaller(count, BackendOf<TTag>::slotCount(dev)), algorithmThreads);
    }

    //! `forEachBlock` for a kernel with a grid-stride loop and `sharedBytes` of shared views. It has at most `blocks`
    //! blocks, and no more than run at once, since a second round of them would be only partly filled. Returns their
    //! number.
    template<typename TTag, bool Checked, typename TKernel, typename... TArgs>
    auto forResidentBlocks(
        auto const& queue,
        std::size_t blocks,
        std::size_t sharedBytes,
        TKernel const& kernel,
        TArgs&&... args) -> std::size_t
    {
        auto const coverageOf
            = [](std::size_t count) { return detail::blockCoverageOf<TTag, algorithmThreads, Checked>(count); };
        auto task = detail::makeLaunch<Checked>(coverageOf(blocks), kernel, std::forward<TArgs>(args)...);
        using Job = decltype(task.stage(std::declval<typename decltype(task)::Setup&>()));
        if constexpr(TellsResidentBlocks<TTag, Job>)
            if(auto const dev = alpaka::getDev(queue); blocks > BackendOf<TTag>::limits(dev).multiProcessors)
            {
                // If none fits, the launch tells why.
                auto const resident = BackendOf<TTag>::template residentBlocks<Job>(dev, algorithmThreads, sharedBytes);
                blocks = smaller(blocks, larger<std::size_t>(resident, 1));
                task.coverage = coverageOf(blocks);
            }
        std::move(task).enqueueOn(queue);
        return blocks;
    }

    //! A reduction's input as `count` items: first `groups` groups of `Width` positions, each read by one wide load,
    //! then the remaining positions singly.
    template<std::size_t Width>
    struct FoldItems
    {
        std::size_t groups;
        std::size_t count;
    };

    //! Passed to a kernel in place of an index, to ask for the fold of the `Width` positions from `first` on.
    template<std::size_t Width, typename T, typename TCombine>
    struct GroupAt
    {
        std::size_t first;
        TCombine const& combine;
    };

    //! Writes `totals[block]`, by a grid-stride loop over the items. A thread with no item holds `filler`, which is not
    //! folded in.
    struct FoldInBlocks
    {
        template<typename TAcc, std::size_t Width, typename T, typename TValues, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const& acc,
            std::size_t block,
            FoldItems<Width> const& items,
            T* totals,
            Initial<T> const& filler,
            TValues const& values,
            TCombine const& combine) const
        {
            auto const stride = alpaka::getWorkDiv<Grid, Blocks>(acc)[0] * algorithmThreads;
            auto const item = block * algorithmThreads + detail::threadNumber(acc);
            T const own = item < items.count ? foldOwn<T>(values, combine, items, item, stride) : filler.value();
            auto const count = static_cast<unsigned>(smaller(items.count - block * algorithmThreads, algorithmThreads));
            T const total = detail::reduceToFirst(acc, own, combine, count, CallSite());
            if(detail::threadNumber(acc) == 0)
                totals[block] = total;
        }

    private:
        template<typename T, std::size_t Width, typename TValues, typename TCombine>
        ALPAKA_FN_HOT static auto foldOwn(
            TValues const& values,
            TCombine const& combine,
            FoldItems<Width> const& items,
            std::size_t item,
            std::size_t stride) -> T
        {
            if constexpr(Width == 1)
                return detail::foldStrided<T>(values, combine, item, items.count, stride);
            else
            {
                auto const inGroups = items.groups * (Width - 1);
                auto const foldSingles = [&]
                { return detail::foldStrided<T>(values, combine, item + inGroups, items.count + inGroups, stride); };
                auto const nextGroup = [&](std::size_t /*step*/) __attribute__((always_inline))
                {
                    item += stride;
                    return values.template at<T>(GroupAt<Width, T, TCombine>{(item - stride) * Width, combine});
                };
                if(item >= items.groups)
                    return foldSingles();
                T const total
                    = detail::foldRange<T>(std::size_t{0}, (items.groups - 1 - item) / stride + 1, nextGroup, combine);
                // Fewer than `Width` single positions follow the groups, so this thread has at most one.
                return item < items.count
                    ? combine(total, values.template at<T>(values.job.indexAt(Vec{item + inGroups})))
                    : total;
            }
        }
    };

    //! FoldTotals by one block. A vendor's device-wide reduction would compile three kernels for these few values.
    struct FoldTotalsInBlock
    {
        template<typename TAcc, typename TTarget, typename T, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const& acc,
            std::size_t /*block*/,
            TTarget const& target,
            T* totals,
            std::size_t count,
            Initial<T> const& initial,
            TCombine const& combine) const
        {
            std::size_t const thread = detail::threadNumber(acc), threads = detail::threadCount(acc);
            if(count == 0)
            {
                if(thread == 0)
                    detail::writeResult(target, initial.value());
                return;
            }
            // A thread without a total of its own is left out of the fold.
            T own = totals[smaller(thread, count - 1)];
            for(auto i = thread + threads; i < count; i += threads)
                own = combine(own, totals[i]);
            auto const filled = static_cast<unsigned>(smaller(count, threads));
            T const total = detail::reduceToFirst(acc, own, combine, filled, CallSite());
            if(thread == 0)
                detail::writeResult(target, combine(initial.value(), total));
        }
    };

    template<>
    inline constexpr char const* operationNameOf<FoldTotalsInBlock> = "reduce";
} // namespace alpaka::detail
