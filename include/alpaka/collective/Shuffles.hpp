#pragma once

// Scans by shuffles, for blocks of any size.

#include "alpaka/collective/Threads.hpp"
#include "alpaka/kernel/Warp.hpp"

namespace alpaka::detail
{
    //! A thread's place in its warp. Only the first `lanes` of that have a value.
    struct InWarp
    {
        //! For a block whose first `count` threads have one.
        template<typename TAcc>
        ALPAKA_FN_HOT InWarp(TAcc const& acc, unsigned count)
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

    //! The fold of the values up to the thread's own.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto scanWarp(TAcc const& acc, InWarp const& at, T value, TCombine const& combine, CallSite site) -> T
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
    struct Scanned
    {
        //! The fold of the earlier threads' values. It means nothing in the first thread, and in one without a value.
        T before;
        T total;
    };

    //! How a device's blocks scan without a vendor's library.
    template<typename TDev>
    struct BlockScanner
    {
        static constexpr unsigned mostWarps = 32;

        //! Over the first `count` threads. Its shared memory is in use until the next barrier.
        template<typename TAcc, typename T, typename TCombine>
        ALPAKA_FN_HOT static auto scan(TAcc const& acc, T value, TCombine const& combine, unsigned count, CallSite site)
            -> Scanned<T>
        {
            InWarp const at(acc, count);
            auto const warps = (count + at.size - 1) / at.size;
            if constexpr(!RunsDeviceCode<TAcc>)
            {
                // So that the operator never sees what a missing thread has left unwritten.
                detail::meet(acc, site);
                if(warps > mostWarps)
                    fail("a collective takes blocks of at most ", mostWarps, " warps, not ", warps);
            }
            value = detail::scanWarp(acc, at, value, combine, site);
            T* const totals = detail::sharedRoom<T, mostWarps>(acc);
            if(at.lane + 1 == at.lanes)
                detail::copyTo(totals + at.number, value);
            T const inWarp = detail::shuffle<Shuffle::up>(acc, value, 1, site);
            alpaka::syncBlockThreads(acc, site);

            Scanned<T> result{inWarp, totals[0]};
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
