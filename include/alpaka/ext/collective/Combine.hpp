#pragma once

// Reductions and scans of one value from each of a block's first `count` threads, in thread order. They use the
// vendor's library where it applies, and else `scanBlock`.

#define ALPAKA_USES_COLLECTIVES
#include "alpaka/backend/Enabled.hpp"
#include "alpaka/backend/Hooks.hpp"
#include "alpaka/ext/collective/Operator.hpp"
#include "alpaka/ext/collective/Scans.hpp"

namespace alpaka::detail
{
    //! The vendors' libraries need a block's size at compile time, default-construct values, and keep them in unions.
    template<typename TAcc, typename T>
    concept VendorTakesBlock = VendorCollectives<TagOf<TAcc>>::warpLanes != 0 && staticThreads<TAcc> != dynamic
        && std::is_default_constructible_v<T> && std::is_trivially_copyable_v<T>;

    template<typename TAcc, typename T>
    concept VendorTakesWarps
        = VendorTakesBlock<TAcc, T> && staticThreads<TAcc> % VendorCollectives<TagOf<TAcc>>::warpLanes == 0;

    //! The block's size along the hardware's axis x, y or z (0 to 2). A block that is launched along x alone, as one of
    //! more than three dimensions is, gives its threads the same row-major numbers.
    template<typename TAcc>
    consteval auto threadsAlong(std::size_t axis) -> unsigned
    {
        constexpr auto rank = Dim<TAcc>::value;
        if(rank > 3)
            return axis == 0 ? static_cast<unsigned>(staticThreads<TAcc>) : 1;
        return axis < rank ? static_cast<unsigned>(TAcc::BlockThreads::static_extent(rank - 1 - axis)) : 1;
    }

    template<typename TAcc, typename T>
    using VendorBlock = typename VendorCollectives<TagOf<TAcc>>::template OfBlock<
        T,
        detail::threadsAlong<TAcc>(0),
        detail::threadsAlong<TAcc>(1),
        detail::threadsAlong<TAcc>(2)>;

    template<typename TAcc, typename T>
    using VendorWarp = typename VendorCollectives<TagOf<TAcc>>::template OfWarp<T>;

    //! Calls `compute()` in the thread `source`, and returns its result in all threads. It ends with a barrier.
    template<typename T, typename TAcc, typename TCompute>
    ALPAKA_FN_HOT auto resultOfThread(TAcc const& acc, unsigned source, TCompute const& compute, CallSite site) -> T
    {
        if constexpr(staticThreads<TAcc> == 1)
            return compute();
        else
        {
            T* const shared = detail::sharedStorage<T>(acc);
            if(detail::threadNumber(acc) == source)
                detail::copyToRaw<T>(shared, compute());
            detail::checkedBarrier(acc, site);
            T const result = *shared;
            detail::checkedBarrier(acc, site);
            return result;
        }
    }

    //! The fold, in the first thread; without a vendor's library, in all. Its shared memory is in use until the next
    //! barrier.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto reduceToFirst(TAcc const& acc, T const& value, TCombine combine, unsigned count, CallSite site)
        -> T
    {
        if constexpr(staticThreads<TAcc> == 1)
            return value;
        else if constexpr(VendorTakesBlock<TAcc, T>)
        {
            using Vendor = VendorBlock<TAcc, T>;
            return Vendor::reduce(detail::sharedStorage<typename Vendor::ReduceStorage>(acc), value, combine, count);
        }
        else
            return detail::scanBlock(acc, value, combine, count, site).total;
    }

    //! The fold, in all threads. It ends with a barrier.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto reduceInBlock(TAcc const& acc, T const& value, TCombine combine, unsigned count, CallSite site)
        -> T
    {
        T const total = detail::reduceToFirst(acc, value, combine, count, site);
        if constexpr(VendorTakesBlock<TAcc, T>)
            return detail::resultOfThread<T>(acc, 0, [&] { return total; }, site);
        else
        {
            detail::checkedBarrier(acc, site);
            return total;
        }
    }

    //! The inclusive scan over all threads of the block. Its shared memory is in use until the next barrier.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto inclusiveInBlock(TAcc const& acc, T const& value, TCombine combine, CallSite site) -> T
    {
        if constexpr(staticThreads<TAcc> == 1)
            return value;
        else if constexpr(VendorTakesBlock<TAcc, T>)
        {
            using Vendor = VendorBlock<TAcc, T>;
            return Vendor::scan(detail::sharedStorage<typename Vendor::ScanStorage>(acc), value, combine);
        }
        else
        {
            T const before = detail::scanBlock(acc, value, combine, detail::threadCount(acc), site).before;
            return detail::threadNumber(acc) == 0 ? value : combine(before, value);
        }
    }

    //! The fold of `init` and the earlier values. Its shared memory is in use until the next barrier.
    template<typename TAcc, typename T, typename TCombine>
    ALPAKA_FN_HOT auto exclusiveInBlock(
        TAcc const& acc,
        T const& value,
        T const& init,
        TCombine combine,
        unsigned count,
        CallSite site) -> T
    {
        if constexpr(staticThreads<TAcc> == 1)
            return init;
        else if constexpr(VendorTakesBlock<TAcc, T>)
        {
            using Vendor = VendorBlock<TAcc, T>;
            return Vendor::scan(detail::sharedStorage<typename Vendor::ScanStorage>(acc), value, combine, init);
        }
        else
        {
            T const before = detail::scanBlock(acc, value, combine, count, site).before;
            auto const thread = detail::threadNumber(acc);
            return thread == 0 || thread >= count ? init : combine(init, before);
        }
    }

    //! The type of an exclusive scan: the common type of two numbers, and otherwise that of `init`.
    template<typename TValue, typename TInit>
    using ScannedAs = typename std::conditional_t<
        BuiltInNumber<TValue> && BuiltInNumber<TInit>,
        std::common_type<TValue, TInit>,
        std::type_identity<TInit>>::type;

    //! The source of a broadcast as `unsigned`. Where threads run on the host, throws unless it is below `count`.
    template<typename TAcc, std::integral TSource>
    ALPAKA_FN_HOT auto checkedSource(
        TSource source,
        [[maybe_unused]] unsigned count,
        [[maybe_unused]] char const* group) -> unsigned
    {
        if constexpr(!RunsDeviceCode<TAcc>)
            if(!fits<unsigned>(source) || static_cast<unsigned>(source) >= count)
                fail("a broadcast cannot come from number ", source, " of the ", count, group);
        return static_cast<unsigned>(source);
    }
} // namespace alpaka::detail
