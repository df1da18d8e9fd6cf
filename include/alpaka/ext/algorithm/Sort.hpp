#pragma once

// Numbers under `std::less` or `std::greater` take a radix sort; CUDA and HIP leave those to CUB or rocPRIM, unless the
// values lack a default constructor. A CPU leaves keys of 32 or 64 bits without values to Highway, if it has that. All
// else takes the library's merge sort on every back-end, because the vendors' merge sorts can lose items to a
// comparison that meets NaN.

#include "alpaka/ext/algorithm/Arrays.hpp"
#include "alpaka/ext/algorithm/Gather.hpp"
#include "alpaka/ext/algorithm/MergeSort.hpp"
#include "alpaka/ext/algorithm/RadixSort.hpp"
#include "alpaka/ext/algorithm/host/SortNumbers.hpp"

#include <boost/mp11/function.hpp>

#include <tuple>

namespace alpaka::detail
{
    //! Sorts `count` items stably, in place.
    template<typename TTag, typename TQueue, typename TKey, typename TValue, typename TLess>
    void sortArrays(TQueue const& queue, KeysAndValues<TKey, TValue> items, std::size_t count, TLess const& less)
    {
        static_assert(requirePlainValue<TKey>() && requirePlainValue<TValue>());
        Temporary<TKey> const keys(queue, count);
        Temporary<TValue> const values(queue, items.hasValues ? count : 0);
        auto spare = KeysAndValues<TKey, TValue>{keys.data(), values.data()};
        constexpr bool reversed = Descending<TLess, TKey>;
        if constexpr(!RadixSortable<TKey, TLess>)
            detail::mergeSort<TTag>(queue, items, spare, count, less);
        else if constexpr(
            hasVectorSort && HooksOf<TTag>::hasWideThreads && std::is_same_v<TValue, Nothing> && sizeof(TKey) > 2)
        {
            GuardedLess<RadixLess<reversed>> const order{{}, nullptr};
            detail::mergeSort<TTag>(queue, items, spare, count, order, SortNumbersOfPart<reversed>{});
        }
        else
        {
            if constexpr(vendorTakes<TTag, TValue>)
                spare = Vendor<TagOf<TTag>>::template sort<reversed>(queue, items, spare, count);
            else
                spare = detail::radixSort<TTag, reversed>(queue, items, spare, count);
            if(spare.keys != items.keys)
                detail::copyKeysAndValues(queue, items, spare, count);
        }
    }

    template<typename TTag, typename TQueue, typename TKeys, typename TValue, typename TLess>
    void sortKeys(TQueue const& queue, TKeys const& keys, TValue* values, TLess const& less)
    {
        using Key = ValueIn<TKeys>;
        auto const sortArray = [&](Key* array)
        { detail::sortArrays<TTag>(queue, KeysAndValues<Key, TValue>{array, values}, detail::lengthOf(keys), less); };
        detail::withArray<TTag, Contents::needed>(queue, keys, sortArray);
    }

    //! Throws if the views differ in extents or overlap. The keys alone may overlap another view, as a member of its
    //! elements: returns whether they do.
    template<bool FirstIsKeys, typename TFirst, typename... TOthers>
    auto checkColumns([[maybe_unused]] TFirst const& first, TOthers const&... others) -> bool
    {
        bool keysAreMember = false;
        if constexpr(sizeof...(TOthers) != 0)
        {
            auto const check = [&]<typename TOther>(TOther const& other)
            {
                detail::requireSameExtents("sortByKey", first, other);
                auto const overlap = detail::overlapOf(first.owned.accessor, other.owned.accessor);
                constexpr bool mayHoldKeys = FirstIsKeys
                    && (sizeof(ValueIn<TFirst>) < sizeof(ValueIn<TOther>)
                        || AccessorsIn<OperandAccessor<TOther>>::hasMembers);
                if(mayHoldKeys && overlap == Overlap::member)
                    keysAreMember = true;
                else if(overlap != Overlap::none)
                    fail("two of the views of a sortByKey of ", detail::lengthOf(first), " keys overlap");
            };
            (check(others), ...);
            detail::checkColumns<false>(others...);
        }
        return keysAreMember;
    }

    //! Writes the identity permutation.
    struct NumberPositions
    {
        template<typename TAcc>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t i, std::size_t* order) const
        {
            order[i] = i;
        }
    };

    template<>
    inline constexpr char const* operationNameOf<NumberPositions> = "sort";

    //! A column is one view of values. A single column of small values moves with the keys in every pass. Otherwise the
    //! keys are sorted with their positions, and each column is then gathered once.
    template<typename TTag, typename TQueue, typename TLess, typename TKeys, typename... TColumns>
    void moveColumns(
        TQueue const& queue,
        TLess const& less,
        [[maybe_unused]] bool keysAreMember,
        TKeys const& keys,
        TColumns const&... columns)
    {
        [[maybe_unused]] auto const count = detail::lengthOf(keys);
        auto const sortWith = [&](auto* values) { detail::sortKeys<TTag>(queue, keys, values, less); };
        if constexpr(sizeof...(TColumns) == 0)
            sortWith(static_cast<Nothing*>(nullptr));
        else if constexpr(sizeof...(TColumns) == 1 && ((sizeof(ValueIn<TColumns>) <= 16) && ...))
            detail::withArray<TTag, Contents::needed>(queue, columns..., sortWith);
        else
        {
            Temporary<std::size_t> const order(queue, count);
            // Allocated before the keys move, so that a lack of memory leaves keys and values matched.
            Temporary<StorageForAny<ValueIn<TColumns>...>> const temporary(queue, count);
            alpaka::forEach<TTag, false>(queue, count, NumberPositions{}, order.data());
            if(keysAreMember) // Sort a copy: the keys themselves move when their column is gathered.
            {
                using Key = ValueIn<TKeys>;
                Temporary<Key> const copy(queue, count);
                alpaka::forEach<TTag, false>(queue, count, ConvertElement{}, copy.data(), keys);
                detail::sortArrays<TTag>(
                    queue,
                    KeysAndValues<Key, std::size_t>{copy.data(), order.data()},
                    count,
                    less);
            }
            else
                sortWith(order.data());
            std::size_t const* const positions = order.data();
            (detail::gatherInPlace<TTag, false>(queue, columns, positions, 0, count, temporary.data()), ...);
        }
    }

    template<typename TTag, typename TQueue, typename TLess, typename TKeys, typename... TColumns>
    void sortColumns(TQueue const& queue, TLess const& less, TKeys const& keys, TColumns const&... columns)
    {
        bool const keysAreMember = detail::checkColumns<true>(keys, columns...);
        if(detail::lengthOf(keys) < 2)
            return;
        CompoundStep const step(queue);
        auto const sortBy
            = [&](auto const& order) { detail::moveColumns<TTag>(queue, order, keysAreMember, keys, columns...); };
        if constexpr(RadixSortable<ValueIn<TKeys>, TLess>)
            sortBy(less);
        else
            detail::withGuardedLess<TTag>(queue, detail::binaryOf<TTag, bool, ValueIn<TKeys>>(less), sortBy);
    }

    template<typename TTag, typename TQueue, typename TLess, typename TKeys, typename... TViews>
    void sortViews(TQueue const& queue, TLess const& less, TKeys const& keys, TViews&&... views)
    {
        static_assert(
            !((!std::is_lvalue_reference_v<TViews> && trait::IsContainer<Bare<TViews>>::value) || ...),
            "alpaka::sortByKey would sort a copy of this container: group containers with std::tie.");
        detail::sortColumns<TTag>(queue, less, keys, detail::outputOf<TTag>(queue, std::forward<TViews>(views))...);
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Queues a sort of the 1-D view `keys` in place, in the order of `less`.
    //!
    //! Numbers under `std::less` or `std::greater` are the fastest to sort. On HIP, it throws for 2^32 of those or
    //! more. It takes a temporary copy of the keys, and a second one if they are strided.
    //!
    //! If `less` is no strict weak order, as `<` is not on NaN, the order is unspecified, but no key is lost. The same
    //! holds if `less` throws, and the exception then comes at the end of the sort.
    template<typename TTag, typename TKeys, typename TLess = std::less<>>
    void sort(auto const& queue, TKeys&& keys, TLess less = {})
    {
        detail::sortColumns<TTag>(queue, less, detail::outputOf<TTag>(queue, std::forward<TKeys>(keys)));
    }

    //! Queues a stable `sort` of `keys`, and moves `values` so that each stays beside its key.
    //!
    //! `values` is a 1-D view, records, or a tuple of those such as `std::tie(x, y)`. The keys may be a `member` of the
    //! values. It throws if the views overlap in another way, or differ in length.
    //!
    //! Values take temporary copies as the keys do. With several views of values, or values above 16 bytes, it sorts a
    //! `size_t` for each key in their place, and then copies one view at a time.
    template<typename TTag, typename TKeys, typename TValues, typename TLess = std::less<>, typename TQueue>
    void sortByKey(TQueue const& queue, TKeys&& keys, TValues&& values, TLess less = {})
    {
        auto const sorted = detail::outputOf<TTag>(queue, std::forward<TKeys>(keys));
        if constexpr(boost::mp11::mp_similar<detail::Bare<TValues>, std::tuple<>>::value)
            std::apply(
                [&](auto&&... views)
                { detail::sortViews<TTag>(queue, less, sorted, std::forward<decltype(views)>(views)...); },
                std::forward<TValues>(values));
        else
            detail::sortViews<TTag>(queue, less, sorted, std::forward<TValues>(values));
    }
} // namespace alpaka
