#pragma once

// Scans of warps and blocks of any size, without a vendor's library.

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

    //! Scans the values of the first `count` threads, by shuffles. Its shared memory is in use until the next barrier.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto scanBlock(TAcc const& acc, T value, TCombine const& combine, unsigned count, CallSite site)
        -> ScanResult<T>
    {
        constexpr unsigned mostWarps = 32;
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

    struct ThreadVariable
    {
        void* address;
        std::size_t bytes;
    };

    //! The same by the first thread alone, through pointers to the others' local variables.
    template<HasSerialBlocks TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto scanBlock(TAcc const& acc, T value, TCombine const& combine, unsigned count, CallSite site)
        -> ScanResult<T>
    {
        ScanResult<T> own{value, value};
        auto* const all = detail::sharedStorage<ThreadVariable, BackendOf<TAcc>::maxBlockThreads>(acc);
        auto const threads = detail::threadCount(acc);
        bool const isFirst = detail::threadNumber(acc) == 0;
        for(unsigned thread = 0; isFirst && thread != threads; ++thread)
            all[thread] = {};
        detail::checkedBarrier(acc, site);
        all[detail::threadNumber(acc)] = {&own, sizeof own};
        detail::checkedBarrier(acc, site);
        if(isFirst)
        {
            // Another thread may have passed these barriers in a different collective, and left no such variable.
            int came = 0;
            for(unsigned thread = 0; thread != threads; ++thread)
                came += all[thread].bytes == sizeof own ? 1 : 0;
            detail::requireAllCame(came, threads, " threads of a block", site);

            auto const of = [&](unsigned thread) { return static_cast<ScanResult<T>*>(all[thread].address); };
            for(unsigned thread = 1; thread != count; ++thread)
            {
                of(thread)->before = value;
                value = combine(value, of(thread)->total);
            }
            for(unsigned thread = 0; thread != threads; ++thread)
                of(thread)->total = value;
        }
        alpaka::syncBlockThreads(acc, site);
        return own;
    }
} // namespace alpaka::detail
