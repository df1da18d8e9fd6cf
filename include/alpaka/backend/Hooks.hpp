#pragma once

// What a back-end may specialise for the opt-in modules. Enabled.hpp says which of its headers each module brings in.
// Each template has a default that works on any back-end. Reductions and scatters use blocks wherever `WorksInBlocks`
// holds, with or without a vendor's library.

#include "alpaka/launch/Parts.hpp"
#include "alpaka/mem/accessor/OwnedAccessor.hpp"
#include "alpaka/model/Acc.hpp"
#include "alpaka/runtime/MemoryPool.hpp"

#include <boost/mp11/algorithm.hpp>

namespace alpaka::detail
{
    //! How the algorithms split their work on a kind of device. Each pass is a `forEach` with one index for each part
    //! of its input. These defaults are right on any device, and suit one with many light threads.
    template<typename TDev>
    struct AlgorithmHooks
    {
        //! Whether a thread has vector registers and a cache, and so does best on consecutive positions. Otherwise a
        //! thread of a reduction takes every nth position, so that loads coalesce.
        static constexpr bool hasWideThreads = false;

        //! Whether the calling thread runs the work of a `TQueue` itself. That work can then use the caller's stack,
        //! and its results can be read without a copy or a wait.
        template<typename TQueue>
        static constexpr bool callerRuns = false;

        //! How many threads should share `count` positions of cheap work.
        template<typename TTag>
        static auto threadsFor(TDev const& /*dev*/, std::size_t count) -> std::size_t
        {
            return core::divCeil(count, 32U);
        }

        template<typename TTag>
        static auto partsOfReduction(TDev const& dev, std::size_t count, bool /*isBalanced*/) -> Parts
        {
            return {count, BackendOf<TTag>::slotCount(dev)};
        }

        //! The parts in which a scatter zeroes or sums `count` bins, each of which touches `cost` elements.
        template<typename TTag>
        static auto partsOfBins(TDev const& /*dev*/, std::size_t count, std::size_t /*cost*/) -> Parts
        {
            return {count, count};
        }

        //! How many copies of its bins, of `bytes` each, a scatter adds to. A power of two: enough that the lanes of a
        //! warp do not contend, but no more than stay in the cache.
        template<typename TTag>
        static auto countOfBinCopies(TDev const& /*dev*/, std::size_t bytes) -> std::size_t
        {
            std::size_t count = 64;
            while(count > 1 && bytes > (std::size_t{2} << 20) / count)
                count /= 2;
            return count;
        }

        //! Whether several threads add to one copy of the bins, and so must do it atomically.
        static constexpr bool sharesBinCopies = true;

        //! The memory behind a Temporary.
        template<typename TQueue>
        static auto borrow(TQueue const& queue, std::size_t bytes, std::size_t alignment) -> PoolLease
        {
            // Unlike an allocation, the queue's scratch is reused by later calls and by a graph's later steps.
            if constexpr(LendsScratch<TQueue>)
                return queue.scratch(bytes, alignment);
            else
                return PoolLease::outsidePool(queue.allocate(bytes, alignment));
        }
    };

    template<typename T>
    using HooksOf = AlgorithmHooks<Dev<T>>;

    template<typename TTag>
    auto threadsFor(Dev<TTag> const& dev, std::size_t count) -> std::size_t
    {
        return HooksOf<TTag>::template threadsFor<TTag>(dev, count);
    }

    //! An array of keys, and one of the values that move with them unless `TValue` is `Nothing`.
    template<typename TKey, typename TValue>
    struct KeysAndValues
    {
        static constexpr bool hasValues = !std::is_same_v<TValue, Nothing>;

        TKey* keys;
        TValue* values;

        ALPAKA_FN_HOT void assign(std::size_t to, KeysAndValues const& source, std::size_t from) const
        {
            keys[to] = source.keys[from];
            if constexpr(hasValues)
                values[to] = source.values[from];
        }
    };

    //! An unsigned number whose order is that of the keys.
    template<bool Reversed, typename TKey>
    ALPAKA_FN_HOT auto radixWordOf(TKey key)
    {
        using Words = boost::mp11::mp_list<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>;
        using Word = boost::mp11::mp_at_c<Words, sizeof(TKey) == 8 ? 3 : sizeof(TKey) / 2>;
        constexpr auto sign = static_cast<Word>(Word{1} << (8 * sizeof(Word) - 1));
        auto word = detail::bitCast<Word>(key);
        // Negating the magnitude makes -0 and +0 equal, as stability needs.
        if constexpr(std::is_floating_point_v<TKey>)
            word = static_cast<Word>((word & sign) != 0 ? 0 - word : word | sign);
        else if constexpr(std::is_signed_v<TKey>)
            word ^= sign;
        return static_cast<Word>(Reversed ? ~word : word);
    }

    //! A tag with a library of its own for whole arrays specialises this, as gpu/Algorithms.hpp does, with:
    //! - `canScan`, which tells whether it gets a scan of that length right.
    //! - `scan`, which is exclusive if it is given an initial value.
    //! - `select`, which writes the indices of the flags that are set.
    //! - `sort`, a stable sort of numbers, which returns whichever of its two KeysAndValues holds the result. It takes
    //!   no comparison, since the vendors' merges lose items if that contradicts itself.
    //!
    //! `scan` and `select` call `prepare()` once their temporary memory is allocated; it queues the work that writes
    //! their input.
    template<typename TTag>
    struct Vendor
    {
        static constexpr bool exists = false;
    };

    //! Whether the tag has a library that can work on `T`. Those default-construct values, and keep a tile of them in
    //! shared memory.
    template<typename TTag, typename T>
    inline constexpr bool vendorTakes
        = Vendor<TagOf<TTag>>::exists && std::is_default_constructible_v<T> && sizeof(T) <= 256;

    //! A tag with a library for blocks and warps specialises this, in device code, with `warpLanes` and the classes
    //! `OfBlock<T, X, Y, Z>` and `OfWarp<T>`. Each has `reduce`, and a `scan` that is exclusive if it is given an
    //! initial value. Those of a block take the address of a shared `ReduceStorage` or `ScanStorage`, and only its
    //! first thread gets the result of `reduce`.
    template<typename TTag>
    struct VendorCollectives
    {
        static constexpr unsigned warpLanes = 0;
    };

    //! Specialised for a kind of device if MPI can be asked whether it reads and writes that device's memory.
    template<typename TDev>
    struct MpiSupport
    {
        static auto ask() -> bool
        {
            return false;
        }
    };
} // namespace alpaka::detail
