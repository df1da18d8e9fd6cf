#pragma once

// Scans by shuffles, for blocks of any size.

#include "alpaka/ext/collective/Threads.hpp"
#include "alpaka/kernel/Warp.hpp"

namespace alpaka::detail
{
    //! A thread's warp (`number`) and its `lane` in it. Only the warp's first `lanes` lanes hold a value.
    struct WarpPosition
    {
        //! For a block whose first `count` threads hold a value.
        template<typename TAcc>
        ALPAKA_FN_HOT WarpPosition(TAcc const& acc, unsigned count)
            : size(static_cast<unsigned>(warp::getSize(acc)))
            , number(detail::threadNumber(acc) / size)
            , lane(detail::threadNumber(acc) % size)
            , lanes(smaller(size, count - smaller(count, number * size)))
        {
        }

        unsigned size;
        unsigned number;
        unsigned lane;
        unsigned lanes;
    };

    //! The inclusive scan within a warp.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto scanWarp(
        TAcc const& acc,
        WarpPosition const& at,
        T value,
        TCombine const& combine,
        CallSite site) -> T
    {
        for(unsigned distance = 1; distance < at.lanes; distance *= 2)
        {
            T const lower = detail::shuffle<Shuffle::up>(acc, value, distance, site);
            if(at.lane >= distance && at.lane < at.lanes)
                value = combine(lower, value);
        }
        return value;
    }

    template<typename T>
    struct ScanResult
    {
        //! The fold of the earlier threads' values. Unspecified in the first thread, and in one without a value.
        T before;
        T total;
    };

    //! How a device's blocks scan without a vendor's library.
    template<typename TDev>
    struct BlockScanner
    {
        static constexpr unsigned mostWarps = 32;

        //! Scans the values of the first `count` threads. Its shared memory is in use until the next barrier.
        template<typename TAcc, typename T, typename TCombine>
        ALPAKA_FN_HOT static auto scan(TAcc const& acc, T value, TCombine const& combine, unsigned count, CallSite site)
            -> ScanResult<T>
        {
            WarpPosition const at(acc, count);
            auto const warps = (count + at.size - 1) / at.size;
            if constexpr(!RunsDeviceCode<TAcc>)
            {
                // Throws if a thread is missing, before the operator can read the total that it would have written.
                detail::checkedBarrier(acc, site);
                if(warps > mostWarps)
                    fail("a collective takes blocks of at most ", mostWarps, " warps, not ", warps);
            }
            value = detail::scanWarp(acc, at, value, combine, site);
            T* const totals = detail::sharedStorage<T, mostWarps>(acc);
            if(at.lane + 1 == at.lanes)
                detail::copyToRaw(totals + at.number, value);
            T const inWarp = detail::shuffle<Shuffle::up>(acc, value, 1, site);
            alpaka::syncBlockThreads(acc, site);

            ScanResult<T> result{inWarp, totals[0]};
            for(unsigned warp = 1; warp != warps; ++warp)
            {
                if(warp == at.number && at.lane < at.lanes)
                    result.before = at.lane == 0 ? result.total : combine(result.total, inWarp);
                result.total = combine(result.total, totals[warp]);
            }
            return result;
        }
    };
} // namespace alpaka::detail
