#pragma once

// The kernels of reductions. The order of operations follows from the extents and the number of parts alone.

#include "alpaka/algo/Mapped.hpp"
#include "alpaka/algo/Parts.hpp"
#include "alpaka/backend/cpu/Disjoint.hpp"
#include "alpaka/backend/cpu/Rows.hpp"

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

    //! For GPUs: neighbouring threads take neighbouring positions, so that their loads coalesce.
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

    //! A reduction's kernel may write to its arguments, and then gains from restricted pointers as any other does.
    template<typename TJob, bool ScalarIndex>
    struct AccessorsIn<MappedJob<TJob, ScalarIndex>> : AccessorsOfJob<TJob>
    {
        ALPAKA_FN_INLINE static void visit(auto& mapped, auto const& visitor)
        {
            AccessorsOfJob<TJob>::visit(mapped.job.args, visitor);
        }
    };

    ALPAKA_BEGIN_OPTIONAL_VECTORIZATION
    //! For CPUs: a part is a run of positions. Numbers are folded in independent lanes, which vectorises without
    //! fast-math, hides the operator's latency and needs no identity.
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
        //! More than g++ unrolls before it vectorises, and four AVX2 registers of floats.
        static constexpr int laneCount = 32;

        template<typename T, typename TValues, typename TCombine>
        ALPAKA_FN_INLINE static auto foldRun(
            TValues const& values,
            std::size_t position,
            std::size_t last,
            TCombine combine) -> T
        {
            auto const nextRow = [&]() __attribute__((always_inline))
            {
                auto extents = values.job.extents;
                auto steps = unflatten(position, extents);
                auto const length = lesser(last - position, greater<std::size_t>(fastest(extents) - fastest(steps), 1));
                position += length;
                return foldRow<T>(values, values.job.indexAt(steps), length, combine);
            };
            T total = nextRow();
            if constexpr(Dim<typename TValues::Index>::value > 1)
                // NOLINTNEXTLINE(bugprone-infinite-loop): the body advances `position`, which the check does not see.
                while(position != last)
                    total = combine(total, nextRow());
            return total;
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
            // Lanes would share one slot, and checks keep a loop scalar.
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
                    // Stores to neighbours show clang how to pack the lanes; from their fold it would guess badly.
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
