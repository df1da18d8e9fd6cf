#pragma once

// Copies and fills of host memory, on the calling thread.

#include "alpaka/mem/copy/HostTranspose.hpp"

#include <algorithm>
#include <cstring>

namespace alpaka::detail
{
    inline void copyRuns(CopyPlan const& plan)
    {
        auto const along = plan.rank == 0 ? CopyPlan::Axis{1, 0, 0} : plan.axes[0];
        plan.forEachBlock(1, [&](std::byte* to, std::byte const* from) { copyLine(to, from, along, plan.runBytes); });
    }

    //! For a plan whose runs are single elements.
    template<std::size_t Bytes>
    void copyElements(CopyPlan plan)
    {
        auto const along = plan.axes[0];
        auto const bySource = [](auto const& a, auto const& b) { return a.sourcePitch < b.sourcePitch; };
        if(auto* const densest = std::min_element(plan.axes, plan.axes + plan.rank, bySource); densest != plan.axes)
        {
            std::swap(*densest, plan.axes[1]);
            auto const copyPlane = [&](std::byte* to, std::byte const* from)
            { Transposition<Bytes>{along, plan.axes[1]}.copy(to, from); };
            return plan.forEachBlock(2, copyPlane);
        }
        constexpr std::integral_constant<std::size_t, Bytes> element;
        plan.forEachBlock(1, [&](std::byte* to, std::byte const* from) { detail::copyLine(to, from, along, element); });
    }

    //! `target` and `source` must have the same extents, none of them 0.
    template<typename TTarget, typename TSource>
    void copyOnHost(TTarget const& target, TSource const& source)
    {
        constexpr auto elemBytes = sizeof(typename TTarget::Element);
        constexpr auto layout = larger(TTarget::layout, TSource::layout);
        if constexpr(layout == Layout::dense)
            std::memcpy(
                static_cast<void*>(target.data()),
                static_cast<void const*>(source.data()),
                target.size() * elemBytes);
        else
        {
            auto const plan = detail::planCopy(target, source);
            if constexpr(layout == Layout::strided && elemBytes < cacheLineBytes)
                if(plan.runBytes == elemBytes && plan.rank != 0)
                    return detail::copyElements<elemBytes>(plan);
            detail::copyRuns(plan);
        }
    }

    //! `value` is an element, or a `std::byte` for every byte.
    template<typename TTarget, typename TValue>
    void fillOnHost(TTarget const& target, TValue const& value)
    {
        auto const plan = detail::planCopy(target, target);
        auto const fillRun = [count = plan.runBytes / sizeof(TValue), value](std::byte* to, std::byte const*)
        { std::uninitialized_fill_n(reinterpret_cast<TValue*>(to), count, value); };
        plan.forEachBlock(0, fillRun);
    }
} // namespace alpaka::detail
