#pragma once

// Copies and fills of host memory, on the calling thread.

#include "alpaka/mem/CopyPlan.hpp"

#include <algorithm>
#include <cstring>

namespace alpaka::detail
{
    inline void copyRuns(CopyPlan const& plan)
    {
        plan.forEachBlock(0, [&](std::byte* to, std::byte const* from) { std::memcpy(to, from, plan.runBytes); });
    }

    //! Copies single elements along two axes, in tiles that pass through the cache once: the source is read along
    //! `across` and the target is written along `along`.
    template<std::size_t Bytes>
    void copyTransposed(std::byte* target, std::byte const* source, CopyPlan::Axis along, CopyPlan::Axis across)
    {
        constexpr std::size_t side = Bytes <= 8 ? 32 : 16;
        std::byte tile[side][side][Bytes];
        for(std::size_t y0 = 0; y0 < across.count; y0 += side)
            for(std::size_t x0 = 0; x0 < along.count; x0 += side)
            {
                auto const height = lesser(side, across.count - y0);
                auto const width = lesser(side, along.count - x0);
                auto const* const from = source + y0 * across.sourcePitch + x0 * along.sourcePitch;
                auto* const to = target + y0 * across.targetPitch + x0 * along.targetPitch;
                for(std::size_t x = 0; x < width; ++x)
                    for(std::size_t y = 0; y < height; ++y)
                        std::memcpy(tile[y][x], from + y * across.sourcePitch + x * along.sourcePitch, Bytes);
                for(std::size_t y = 0; y < height; ++y)
                    for(std::size_t x = 0; x < width; ++x)
                        std::memcpy(to + y * across.targetPitch + x * along.targetPitch, tile[y][x], Bytes);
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
            auto const copyPlane
                = [&](std::byte* to, std::byte const* from) { copyTransposed<Bytes>(to, from, along, plan.axes[1]); };
            return plan.forEachBlock(2, copyPlane);
        }
        auto const copyLine = [along](std::byte* to, std::byte const* from)
        {
            for(std::size_t i = 0; i < along.count; ++i)
                std::memcpy(to + i * along.targetPitch, from + i * along.sourcePitch, Bytes);
        };
        plan.forEachBlock(1, copyLine);
    }

    //! Both have the same extents, none of them 0.
    template<typename TTarget, typename TSource>
    void copyOnHost(TTarget const& target, TSource const& source)
    {
        constexpr auto elemBytes = sizeof(typename TTarget::Element);
        constexpr auto layout = greater(TTarget::layout, TSource::layout);
        if constexpr(layout == Layout::dense)
            std::memcpy(static_cast<void*>(target.data()), source.data(), target.size() * elemBytes);
        else
        {
            auto const plan = planCopy(target, source);
            if constexpr(layout == Layout::strided && elemBytes < 64)
                if(plan.runBytes == elemBytes && plan.rank != 0)
                    return copyElements<elemBytes>(plan);
            copyRuns(plan);
        }
    }

    //! `value` is an element, or a `std::byte` for every byte.
    template<typename TTarget, typename TValue>
    void fillOnHost(TTarget const& target, TValue const& value)
    {
        auto const plan = planCopy(target, target);
        auto const fillRun = [count = plan.runBytes / sizeof(TValue), value](std::byte* to, std::byte const*)
        { std::uninitialized_fill_n(reinterpret_cast<TValue*>(to), count, value); };
        plan.forEachBlock(0, fillRun);
    }
} // namespace alpaka::detail
