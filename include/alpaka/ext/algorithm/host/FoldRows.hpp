#pragma once

// The kernel of reductions on CPUs.

#include "alpaka/backend/cpu/Disjoint.hpp"
#include "alpaka/ext/algorithm/Fold.hpp"
#include "alpaka/launch/Rows.hpp"

#include <optional>

namespace alpaka::detail
{
    //! Exposes the accessors of the user's kernel to the aliasing test. A reduction's kernel may write to its
    //! arguments, and then gains from restricted pointers as any other does.
    template<typename TJob>
    struct AccessorsIn<MappedJob<TJob>> : AccessorsOfJob<TJob>
    {
        ALPAKA_FN_INLINE static void visit(auto& mapped, auto const& visitor)
        {
            AccessorsOfJob<TJob>::visit(mapped.job.args, visitor);
        }
    };

    ALPAKA_BEGIN_OPTIONAL_VECTORIZATION
    //! Folds one part, a range of consecutive positions, into `totals[part]`. Numbers are folded in independent lanes,
    //! which vectorises without fast-math, hides the operator's latency and needs no identity element.
    struct FoldRows
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename T, typename TValues, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            T* totals,
            TValues const& values,
            TCombine const& combine) const
        {
            totals[part] = foldRun<T>(values, parts.first(part), parts.last(part), combine);
        }

    private:
        //! Too many for g++ to unroll the loop before it vectorises it. As floats, they fill four AVX2 registers.
        static constexpr int laneCount = 32;

        template<typename T, typename TValues, typename TCombine>
        ALPAKA_FN_INLINE static auto foldRun(
            TValues const& values,
            std::size_t first,
            std::size_t last,
            TCombine combine) -> T
        {
            auto const& job = values.job;
            using TDim = Dim<typename TValues::Index>;
            if constexpr(TDim::value <= 1)
                return foldRow<T>(values, job.indexAt(Sizes<TDim>::all(first)), last - first, combine);
            else
            {
                std::optional<T> total;
                auto const foldBox = [&](IndexBox<TDim> const& box) __attribute__((always_inline))
                {
                    auto const addRow = [&](auto const& start, auto /*end*/) __attribute__((always_inline))
                    {
                        T const row = foldRow<T>(values, start, box.extents.back(), combine);
                        total.emplace(total ? combine(*total, row) : row);
                    };
                    detail::forEachRow(job.indexAt(box.first), box.extents, addRow);
                };
                detail::forEachBoxOf(job, first, last, foldBox);
                return *total; // NOLINT(bugprone-unchecked-optional-access): no part is empty.
            }
        }

        template<typename T, typename TValues, typename TIndex, typename TCombine>
        ALPAKA_FN_INLINE static auto foldRow(TValues const& values, TIndex start, std::size_t left, TCombine combine)
            -> T
        {
            using Job = typename TValues::Job;
            using TIdx = Idx<TIndex>;
            auto x = fastest(start);
            auto const ahead = [&](TIdx distance) __attribute__((always_inline))
            {
                auto index = start;
                fastest(index) = static_cast<TIdx>(x + distance);
                return values.template at<T>(index);
            };
            auto const advance = [&](TIdx distance)
            {
                x = static_cast<TIdx>(x + distance);
                left -= static_cast<std::size_t>(distance);
            };
            auto const foldRest = [&](T total) __attribute__((always_inline))
            {
                for(; left != 0; --left, ++x)
                    total = combine(total, ahead(0));
                return total;
            };
            // No lanes if the kernel uses per-thread slots, which they would share, or bounds checks, which keep the
            // loop scalar.
            if constexpr(std::is_arithmetic_v<T> && (Job::needs & need::slots) == 0 && !Job::checked)
                if(left >= laneCount)
                {
                    T lanes[laneCount];
                    ALPAKA_INDEPENDENT_LOOP
                    for(TIdx lane = 0; lane < laneCount; ++lane)
                        lanes[lane] = ahead(lane);
                    for(advance(laneCount); left >= laneCount; advance(laneCount))
                    {
                        ALPAKA_INDEPENDENT_LOOP
                        for(TIdx lane = 0; lane < laneCount; ++lane)
                            lanes[lane] = combine(lanes[lane], ahead(lane));
                    }
                    // Adjacent stores show clang how to pack the lanes in registers. From the fold alone it would
                    // choose badly.
                    T stored[laneCount];
                    for(int lane = 0; lane != laneCount; ++lane)
                        stored[lane] = lanes[lane];
                    detail::keepInMemory(stored);
                    return foldRest(detail::foldInOrder<T>(stored, 0, laneCount, combine));
                }
            T const head = ahead(0);
            advance(1);
            return foldRest(head);
        }
    };

    ALPAKA_END_OPTIONAL_VECTORIZATION
} // namespace alpaka::detail
