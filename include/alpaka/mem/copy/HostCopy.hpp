#pragma once

// Copies and fills of host memory, on the calling thread.

#include "alpaka/mem/copy/CopyPlan.hpp"

#include <algorithm>
#include <cstring>

namespace alpaka::detail
{
    //! Copies `along.count` runs of `bytes`, which may be an integral constant.
    template<typename TBytes>
    void copyLine(std::byte* target, std::byte const* source, CopyPlan::Axis along, TBytes bytes)
    {
        for(std::size_t i = 0; i != along.count; ++i)
            std::memcpy(target + i * along.targetPitch, source + i * along.sourcePitch, bytes);
    }

    inline void copyRuns(CopyPlan const& plan)
    {
        auto const along = plan.rank == 0 ? CopyPlan::Axis{1, 0, 0} : plan.axes[0];
        plan.forEachBlock(1, [&](std::byte* to, std::byte const* from) { copyLine(to, from, along, plan.runBytes); });
    }

    //! Copies single elements along two axes, in tiles that pass through the cache once: the source is read along
    //! `across` and the target is written along `along`.
    template<std::size_t Bytes>
    void copyTransposed(std::byte* target, std::byte const* source, CopyPlan::Axis along, CopyPlan::Axis across)
    {
        constexpr std::size_t side = Bytes <= 4 ? 64 : Bytes <= 16 ? 32 : 16;
        constexpr std::size_t linesAhead = 8;
        // One line of padding spreads a column over the cache's sets.
        constexpr std::size_t tilePitch = side * Bytes + cacheLineBytes;
        constexpr std::integral_constant<std::size_t, Bytes> element;
        alignas(cacheLineBytes) std::byte tile[side * tilePitch];
        // The lines of a tile lie on different pages, and hardware prefetchers do not cross pages.
        auto const prefetch = [](std::byte const* line, std::size_t count, std::size_t pitch)
        {
            for(std::size_t i = 0; i < count; i += larger<std::size_t>(cacheLineBytes / Bytes, 1))
                __builtin_prefetch(line + i * pitch);
        };
        for(std::size_t y0 = 0; y0 < across.count; y0 += side)
            for(std::size_t x0 = 0; x0 < along.count; x0 += side)
            {
                auto const height = smaller(side, across.count - y0);
                auto const width = smaller(side, along.count - x0);
                for(std::size_t x = 0; x != width; ++x)
                {
                    auto const* const from = source + y0 * across.sourcePitch + (x0 + x) * along.sourcePitch;
                    if(x0 + x + linesAhead < along.count)
                        prefetch(from + linesAhead * along.sourcePitch, height, across.sourcePitch);
                    if(across.sourcePitch == Bytes && height == side)
                        std::memcpy(tile + x * tilePitch, from, side * Bytes);
                    else
                        detail::copyLine(tile + x * tilePitch, from, {height, Bytes, across.sourcePitch}, element);
                }
                for(std::size_t y = 0; y != height; ++y)
                {
                    auto* const to = target + (y0 + y) * across.targetPitch + x0 * along.targetPitch;
                    if(y + linesAhead < height)
                        prefetch(to + linesAhead * across.targetPitch, width, along.targetPitch);
                    if(along.targetPitch == Bytes)
                        detail::copyLine(to, tile + y * Bytes, {width, Bytes, tilePitch}, element);
                    else
                        detail::copyLine(to, tile + y * Bytes, {width, along.targetPitch, tilePitch}, element);
                }
            }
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
            { detail::copyTransposed<Bytes>(to, from, along, plan.axes[1]); };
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
