#pragma once

// Collectives over one value from each lane of a warp.

#include "alpaka/ext/collective/Combine.hpp"
#include "alpaka/kernel/Bits.hpp"

namespace alpaka::warp
{
    //! Waits for the warp's other lanes, and makes their writes visible. It cannot stand inside a block's loop.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT void sync(TAcc const& acc, CallSite site = CallSite())
    {
        alpaka::detail::requireWholeBlock(acc, site);
        if constexpr(requires { acc.m_block.syncWarp(); })
            acc.m_block.syncWarp();
        else
            warp::ballot(acc, 1, site);
    }
} // namespace alpaka::warp

namespace alpaka::detail
{
    //! Returns `compute(the thread's WarpPosition)`, and synchronises the warp. Where threads run on the host, it
    //! throws unless all lanes make the call.
    template<typename TAcc, typename TCompute>
    ALPAKA_FN_HOT auto warpCollective(TAcc const& acc, CallSite site, TCompute const& compute)
    {
        detail::requireWholeBlock(acc, site);
        WarpPosition const at(acc, detail::threadCount(acc));
        if constexpr(!RunsDeviceCode<TAcc>)
            detail::requireAllCame(
                alpaka::popcount(acc, warp::ballot(acc, 1, site)),
                at.lanes,
                " lanes of a warp",
                site);
        auto const result = compute(at);
        warp::sync(acc, site);
        return result;
    }
} // namespace alpaka::detail

namespace alpaka::warp
{
    //! Returns to each lane the values of all lanes of its warp, combined in order by `op`.
    //!
    //! The rules of alpaka::block apply, for the lanes of one warp: all make the same call, and it ends with
    //! `warp::sync`. A warp has one lane on a CPU, and 32 or 64 on a GPU. The last warp of a block may have fewer.
    template<concepts::Acc TAcc, typename T, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto reduce(TAcc const& acc, T value, TOp op = {}, CallSite site = CallSite()) -> T
    {
        auto const combine = detail::combinerFor<T, TAcc>(op);
        auto const compute = [&]([[maybe_unused]] detail::WarpPosition const& at) -> T
        {
            if constexpr(detail::VendorTakesWarps<TAcc, T>)
                return detail::VendorWarp<TAcc, T>::reduce(value, combine);
            else
                return detail::shuffle<detail::Shuffle::index>(
                    acc,
                    detail::scanWarp(acc, at, value, combine, site),
                    at.lanes - 1,
                    site);
        };
        return detail::warpCollective(acc, site, compute);
    }

    //! Returns to each lane the values up to and including its own, combined as in `warp::reduce`.
    template<concepts::Acc TAcc, typename T, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto inclusiveScan(TAcc const& acc, T value, TOp op = {}, CallSite site = CallSite())
        -> T
    {
        auto const combine = detail::combinerFor<T, TAcc>(op);
        auto const compute = [&]([[maybe_unused]] detail::WarpPosition const& at) -> T
        {
            if constexpr(detail::VendorTakesWarps<TAcc, T>)
                return detail::VendorWarp<TAcc, T>::scan(value, combine);
            else
                return detail::scanWarp(acc, at, value, combine, site);
        };
        return detail::warpCollective(acc, site, compute);
    }

    //! Returns to each lane `init` and the values of the lanes before it, combined as in `warp::reduce`. The result has
    //! the common type if both are numbers, and otherwise the type of `init`.
    template<concepts::Acc TAcc, typename TValue, typename TInit, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto exclusiveScan(
        TAcc const& acc,
        TValue value,
        TInit init,
        TOp op = {},
        CallSite site = CallSite()) -> detail::ScannedAs<TValue, TInit>
    {
        using T = detail::ScannedAs<TValue, TInit>;
        auto const combine = detail::combinerFor<T, TAcc>(op);
        T const own = detail::widen<T>(value), start = static_cast<T>(init);
        auto const compute = [&]([[maybe_unused]] detail::WarpPosition const& at) -> T
        {
            if constexpr(detail::VendorTakesWarps<TAcc, T>)
                return detail::VendorWarp<TAcc, T>::scan(own, combine, start);
            else
            {
                T const inclusive = detail::scanWarp(acc, at, own, combine, site);
                T const before = detail::shuffle<detail::Shuffle::up>(acc, inclusive, 1, site);
                return at.lane == 0 ? start : combine(start, before);
            }
        };
        return detail::warpCollective(acc, site, compute);
    }

    //! Returns to each lane the `value` of the lane with the number `lane`, under the rules of `warp::reduce`. CPUs and
    //! the emulator throw if the warp has no such lane.
    template<concepts::Acc TAcc, typename T, std::integral TLane>
    [[nodiscard]] ALPAKA_FN_HOT auto broadcast(TAcc const& acc, T value, TLane lane, CallSite site = CallSite()) -> T
    {
        static_assert(detail::requirePlainValue<T>());
        auto const compute = [&](detail::WarpPosition const& at) -> T
        {
            auto const source = detail::checkedSource<TAcc>(lane, at.lanes, " lanes of a warp");
            return detail::shuffle<detail::Shuffle::index>(acc, value, source, site);
        };
        return detail::warpCollective(acc, site, compute);
    }
} // namespace alpaka::warp
