#pragma once

// The kernels of reductions. The order of operations follows from the extents and the number of parts alone.

#include "alpaka/algo/Mapped.hpp"
#include "alpaka/launch/Parts.hpp"

namespace alpaka::detail
{
    //! The fold of `source[first]` to `source[last - 1]`, in order. There must be one.
    template<typename T, typename TSource, typename TCombine>
    ALPAKA_FN_HOT auto foldInOrder(TSource const& source, std::size_t first, std::size_t last, TCombine const& combine)
        -> T
    {
        auto const at = [&](std::size_t i) { return static_cast<T>(source[i]); };
        T total = at(first++);
        // Compilers regroup only integers, and each addition to `total` waits for the one before.
        if constexpr(std::is_floating_point_v<T>)
            for(; last - first >= 4; first += 4)
                total
                    = combine(total, combine(combine(at(first), at(first + 1)), combine(at(first + 2), at(first + 3))));
        for(; first != last; ++first)
            total = combine(total, at(first));
        return total;
    }

    //! `totals[count + i]` becomes the fold of `initial` and the first `count` totals.
    struct FoldTotals
    {
        template<typename TAcc, typename T, typename TInitial, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t i,
            T* totals,
            std::size_t count,
            TInitial const& initial,
            TCombine const& combine) const
        {
            totals[count + i] = count == 0 ? initial.value
                                           : combine(initial.value, detail::foldInOrder<T>(totals, 0, count, combine));
        }
    };

    template<>
    inline constexpr char const* passOf<FoldTotals> = "reduce";

    //! Neighbouring threads take neighbouring positions, so that their loads coalesce.
    struct FoldInterleaved
    {
        template<typename TAcc, typename T, typename TValues, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t thread,
            Parts const& parts,
            T* totals,
            TValues const& values,
            TCombine const& combine) const
        {
            auto const at = [&](std::size_t position)
            {
                // A 64-bit division costs a GPU several times as much.
                auto const steps = parts.total <= maxOf<std::uint32_t>
                    ? unflatten(static_cast<std::uint32_t>(position), values.job.extents)
                    : unflatten(position, values.job.extents);
                return values.template at<T>(values.job.indexAt(steps));
            };
            T total = at(thread);
            for(auto position = thread + parts.count; position < parts.total; position += parts.count)
                total = combine(total, at(position));
            totals[thread] = total;
        }
    };
} // namespace alpaka::detail
