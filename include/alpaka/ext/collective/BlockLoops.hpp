#pragma once

// Loops that a block's threads share.

#include "alpaka/ext/collective/Combine.hpp"
#include "alpaka/ext/collective/FoldRange.hpp"
#include "alpaka/ext/collective/LoopRange.hpp"

namespace alpaka::detail
{
    //! Each thread folds its own positions first, so this needs an operator that commutes.
    template<typename TAcc, typename TRange, typename T, typename TCombine, typename TValueAt>
    ALPAKA_FN_HOT auto reduceInAnyOrder(
        TAcc const& acc,
        TRange const& range,
        T const& init,
        TCombine const& combine,
        TValueAt const& valueAt,
        CallSite site) -> T
    {
        // The first thread starts from `init`, and the others from their first value.
        T own = init;
        bool started = detail::threadNumber(acc) == 0;
        auto const add = [&](auto const& index) __attribute__((always_inline))
        {
            T const value = valueAt(index);
            own = started ? combine(own, value) : value;
            started = true;
        };
        range.forEachOwn(acc, add);
        auto const count = smaller<typename TRange::Count>(range.sizes().prod(), detail::threadCount(acc));
        return detail::reduceInBlock(acc, own, combine, larger(static_cast<unsigned>(count), 1U), site);
    }

    //! Where a block's threads run on the host, throws unless all have this range. Call it after a loop's last barrier:
    //! its own barriers then hide no race from the emulator.
    template<typename TAcc, typename TIndex>
    ALPAKA_FN_HOT void requireSameRange(
        [[maybe_unused]] TAcc const& acc,
        [[maybe_unused]] Box<TIndex> const& own,
        [[maybe_unused]] CallSite site)
    {
        if constexpr(!RunsDeviceCode<TAcc> && staticThreads<TAcc> != 1)
        {
            auto const [first, last] = detail::resultOfThread<Box<TIndex>>(acc, 0, [&] { return own; }, site);
            if(first != own.first || last != own.last)
                fail("the threads of a block give different extents to the loop at ", site.file, ":", site.line);
        }
    }

    //! Returns `function(args...)`. Not all threads make this call, so a collective within it is an error.
    template<typename TAcc, typename TFunction, typename... TArgs>
    ALPAKA_FN_AROUND_USER auto callAlone(TAcc const& acc, TFunction const& function, TArgs const&... args)
    {
        static_assert(
            requires { function(args...); },
            "The function of a block's loop is not mutable and takes one index, an integer or a Vec; `use` of "
            "forEachScan takes the prefix too. A reduction's returns its value.");
        // A block of one thread has one DivergentScope around its whole loop (forEachRowAlone): stores for each index
        // would keep the loop from being vectorised.
        if constexpr(staticThreads<TAcc> == 1)
            return detail::callUser<TAcc>(function, args...);
        else
        {
            DivergentScope const alone(acc);
            return detail::callUser<TAcc>(function, args...);
        }
    }

    //! The loop of a block of one thread: calls `visit(indexAt, first, last)` for each row that is not empty, where
    //! `indexAt(x)` is the index with that last component.
    template<typename TAcc, typename TRange, typename TVisit>
    [[gnu::flatten]] ALPAKA_FN_AROUND_USER void forEachRowAlone(
        TAcc const& acc,
        TRange const& range,
        TVisit const& visit)
    {
        DivergentScope const alone(acc);
        auto const visitRow = [&](auto const& start, auto end) ALPAKA_AROUND_USER
        {
            auto const indexAt = [start](auto x) __attribute__((always_inline))
            {
                auto index = start;
                index.back() = x;
                return TRange::userIndex(index);
            };
            if(start.back() < end)
                visit(indexAt, start.back(), end);
        };
        detail::forEachRow(range.first, range.last, visitRow);
    }
} // namespace alpaka::detail

namespace alpaka::block
{
    using alpaka::detail::CallSite;

    //! Shares the indices of an extent or a `Box` among the threads, and calls `function(index)` once for each.
    //!
    //! The index is an integer for an integer, a `Box` of integers or a 1-D `Extents`, and otherwise a `Vec`.
    //! `function` cannot be `mutable`. A negative extent, or a `Box` that runs backwards, is empty. The index of a
    //! `Box` has the common type of its corners. If that cannot hold them, as in `Box{-1, v.size()}`, a CPU throws and
    //! a GPU stops the kernel.
    template<concepts::Acc TAcc, typename TExtent, typename TFunction>
    ALPAKA_FN_AROUND_USER void forEach(
        TAcc const& acc,
        TExtent const extent,
        TFunction const& function,
        CallSite site = CallSite())
    {
        detail::requireWholeBlock(acc, site);
        auto const range = detail::loopRangeOf(extent);
        auto const visit = [&](auto const& index) ALPAKA_AROUND_USER { detail::callAlone(acc, function, index); };
        if constexpr(detail::staticThreads<TAcc> == 1)
        {
            auto const visitRow
                = [&](auto const& indexAt, auto first, auto last) __attribute__((flatten)) ALPAKA_AROUND_USER
            {
                // Or clang would unroll a static row, and vectorise across the rows. In any other, it would carry
                // `a[x + 1]` over to the next iteration, and then fail to vectorise.
                using TIdx = decltype(first);
                constexpr bool isStatic = detail::Bare<decltype(range)>::isStatic;
                auto const zero = static_cast<TIdx>(detail::lateZero());
                auto const end = static_cast<TIdx>(isStatic ? last + zero : last);
                ALPAKA_INLINED_LOOP
                for(auto x = first; x < end; ++x)
                    visit(indexAt(static_cast<TIdx>(!isStatic && sizeof x == 4 ? x + zero : x)));
            };
            detail::forEachRowAlone(acc, range, visitRow);
        }
        else
        {
            range.forEachOwn(acc, visit);
            detail::checkedBarrier(acc, site);
        }
        detail::requireSameRange(acc, range, site);
    }

    //! Runs a `block::forEach`, and returns to all threads `init` and each `function(index)`, combined by `op`.
    //!
    //! The result has the type of `init`, which must not narrow the values. They keep their row-major order, unless
    //! `op` is [known to commute](@ref alpaka::commutative), which is several times as fast. A floating-point result
    //! has the same bits on every run of one program with one size of block.
    template<concepts::Acc TAcc, typename TExtent, typename T, typename TOp, typename TFunction>
    ALPAKA_FN_AROUND_USER auto forEachReduce(
        TAcc const& acc,
        TExtent const extent,
        T init,
        TOp op,
        TFunction const& function,
        CallSite site = CallSite()) -> T
    {
        detail::requireWholeBlock(acc, site);
        auto const range = detail::loopRangeOf(extent);
        auto const combine = detail::combinerFor<T, TAcc>(op);
        auto const valueAt = [&](auto const& index) ALPAKA_AROUND_USER
        {
            static_assert(
                !std::is_void_v<decltype(detail::callAlone(acc, function, index))>,
                "The function of block::forEachReduce must return the index's value.");
            return detail::widen<T>(detail::callAlone(acc, function, index));
        };
        if constexpr(detail::staticThreads<TAcc> == 1)
        {
            // Few lanes, which leave short rows a short remainder.
            constexpr std::size_t lanes = !detail::commutes<TOp, T> ? 1 : sizeof(T) < 8 ? 16 : 8;
            auto const foldRow
                = [&](auto const& indexAt, auto first, auto last) __attribute__((flatten)) ALPAKA_AROUND_USER
            {
                auto const along = [&](auto x) ALPAKA_AROUND_USER { return valueAt(indexAt(x)); };
                init = combine(init, detail::foldRange<T, lanes>(first, last, along, combine));
            };
            detail::forEachRowAlone(acc, range, foldRow);
        }
        else if constexpr(detail::commutes<TOp, T>)
            init = detail::reduceInAnyOrder(acc, range, init, combine, valueAt, site);
        else
        {
            auto const thread = detail::threadNumber(acc);
            auto const foldRound = [&](auto start, unsigned count) __attribute__((always_inline))
            {
                T const own = thread < count ? valueAt(range.at(start + thread)) : init;
                init = combine(init, detail::reduceInBlock(acc, own, combine, count, site));
            };
            range.forEachRound(acc, foldRound, site);
        }
        detail::requireSameRange(acc, range, site);
        return init;
    }

    //! Calls `use(i, prefix)` for each `i` of a 1-D extent or `Box`, where `prefix` combines `init` and all earlier
    //! `value(j)`.
    //!
    //! `value(i)` is called once, before `use(i, prefix)`. All threads get the combination of `init` and all values.
    template<concepts::Acc TAcc, typename TExtent, typename T, typename TOp, typename TValue, typename TUse>
    ALPAKA_FN_AROUND_USER auto forEachScan(
        TAcc const& acc,
        TExtent const extent,
        T init,
        TOp op,
        TValue const& value,
        TUse const& use,
        CallSite site = CallSite()) -> T
    {
        detail::requireWholeBlock(acc, site);
        auto const range = detail::loopRangeOf(extent);
        static_assert(decltype(range.first)::size() == 1, "block::forEachScan is 1-D: number the indices.");
        auto const combine = detail::combinerFor<T, TAcc>(op);
        if constexpr(detail::staticThreads<TAcc> == 1)
        {
            auto const scanRow
                = [&](auto const& indexAt, auto first, auto last) __attribute__((flatten)) ALPAKA_AROUND_USER
            {
                for(auto x = first; x < last; ++x)
                {
                    auto const step = [&](T const& own) ALPAKA_AROUND_USER
                    {
                        detail::callAlone(acc, use, indexAt(x), init);
                        init = combine(init, own);
                    };
                    auto const own = detail::callAlone(acc, value, indexAt(x));
                    // `use` usually branches on the same condition, and branching here lets the compiler merge the two.
                    if constexpr(std::is_same_v<decltype(own), bool const>)
                        own ? step(detail::widen<T>(true)) : step(detail::widen<T>(false));
                    else
                        step(detail::widen<T>(own));
                }
            };
            detail::forEachRowAlone(acc, range, scanRow);
        }
        else
        {
            auto const thread = detail::threadNumber(acc);
            auto const scanRound = [&](auto start, unsigned count) __attribute__((always_inline))
            {
                auto const index = range.at(start + thread);
                T const own = thread < count ? detail::widen<T>(detail::callAlone(acc, value, index)) : init;
                T const prefix = detail::exclusiveInBlock(acc, own, init, combine, count, site);
                if(thread < count)
                    detail::callAlone(acc, use, index, prefix);
                init = detail::resultOfThread<T>(acc, count - 1, [&] { return combine(prefix, own); }, site);
            };
            range.forEachRound(acc, scanRound, site);
        }
        detail::requireSameRange(acc, range, site);
        return init;
    }
} // namespace alpaka::block
