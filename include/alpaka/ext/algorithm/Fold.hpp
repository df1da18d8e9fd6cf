#pragma once

// The kernels of reductions. The order of operations follows from the extents and the number of parts alone.

#include "alpaka/ext/algorithm/Mapped.hpp"
#include "alpaka/ext/collective/FoldRange.hpp"
#include "alpaka/launch/Parts.hpp"

namespace alpaka::detail
{
    //! The fold of `source[first]` to `source[last - 1]`, in order. Requires `first < last`.
    template<typename T, typename TSource, typename TCombine>
    ALPAKA_FN_HOT auto foldInOrder(TSource const& source, std::size_t first, std::size_t last, TCombine const& combine)
        -> T
    {
        auto const at = [&](std::size_t i) __attribute__((always_inline)) { return static_cast<T>(source[i]); };
        return detail::foldRange<T>(first, last, at, combine);
    }

    //! `target` is a pointer, or an accessor of one element.
    template<typename TTarget, typename T>
    ALPAKA_FN_HOT void writeResult(TTarget const& target, T const& result)
    {
        if constexpr(std::is_pointer_v<TTarget>)
            *target = result;
        else
            target[Sizes<Dim<TTarget>>{}] = static_cast<Elem<TTarget>>(result);
    }

    //! Writes the fold of `initial` and `count` totals.
    struct FoldTotals
    {
        template<typename TAcc, typename TTarget, typename T, typename TInitial, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t /*only*/,
            TTarget const& target,
            T* totals,
            std::size_t count,
            TInitial const& initial,
            TCombine const& combine) const
        {
            if(count == 0)
                detail::writeResult(target, initial.value());
            else
                detail::writeResult(
                    target,
                    combine(initial.value(), detail::foldInOrder<T>(totals, 0, count, combine)));
        }
    };

    template<>
    inline constexpr char const* operationNameOf<FoldTotals> = "reduce";

    //! The row-major positions `first`, `first + stride` and so on within extents, without a division for each.
    template<typename TDim>
    class StridedSteps
    {
    public:
        ALPAKA_FN_HOT StridedSteps(Sizes<TDim> const& extents, std::size_t first, std::size_t stride)
            : m_extents(extents)
            , m_at(detail::unflattenQuickly(first, extents))
            , m_stride(detail::unflattenQuickly(stride, extents))
        {
        }

        ALPAKA_FN_HOT auto next() -> Sizes<TDim>
        {
            auto const current = m_at;
            m_at = m_at + m_stride;
            for(auto d = TDim::value; d > 1; --d)
                if(m_at[d - 1] >= m_extents[d - 1])
                {
                    m_at[d - 1] -= m_extents[d - 1];
                    ++m_at[d - 2];
                }
            return current;
        }

    private:
        Sizes<TDim> m_extents;
        Sizes<TDim> m_at;
        Sizes<TDim> m_stride;
    };

    //! The fold of the values at the positions `first`, `first + stride` and so on below `end`. Requires `first < end`.
    template<typename T, typename TValues, typename TCombine>
    ALPAKA_FN_HOT auto foldStrided(
        TValues const& values,
        TCombine const& combine,
        std::size_t first,
        std::size_t end,
        std::size_t stride) -> T
    {
        StridedSteps steps(values.job.extents, first, stride);
        auto const next = [&](std::size_t /*step*/) __attribute__((always_inline))
        { return values.template at<T>(values.job.indexAt(steps.next())); };
        return detail::foldRange<T>(std::size_t{0}, (end - 1 - first) / stride + 1, next, combine);
    }

    //! Folds every `parts.count`th position into `totals[thread]`, so that the loads of neighbouring threads coalesce.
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
            totals[thread] = detail::foldStrided<T>(values, combine, thread, parts.total, parts.count);
        }
    };
} // namespace alpaka::detail
