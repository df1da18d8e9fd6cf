#pragma once

#include "alpaka/backend/hip/Collectives.hpp"
#include "alpaka/ext/algorithm/Initial.hpp"
#include "alpaka/ext/algorithm/RadixSort.hpp"
#include "alpaka/ext/algorithm/vendor/Library.hpp"

#if defined(__HIP__) && defined(ALPAKA_ACC_GPU_HIP_ENABLED)
// clang-format off: rocPRIM 5 prints without including <iostream>, so that goes first.
#    include <iostream>
#    include <rocprim/rocprim.hpp>
// clang-format on

namespace alpaka::detail
{
    //! The order of a radix sort as a comparison. Unlike `<` it does not contradict itself on NaN.
    template<bool Reversed>
    struct ByBits
    {
        template<typename TKey>
        ALPAKA_FN_HOT auto operator()(TKey left, TKey right) const -> bool
        {
            return detail::radixWordOf<Reversed>(left) < detail::radixWordOf<Reversed>(right);
        }
    };

    //! rocPRIM 5 aligns its shared memory to at most 8 bytes, so it gets a `T` that needs more as these words.
    template<typename T>
    struct LooseWords
    {
        std::uint64_t words[sizeof(T) / 8];

        ALPAKA_FN_HOT static auto of(T const& value) -> LooseWords
        {
            LooseWords loose;
            __builtin_memcpy(loose.words, __builtin_addressof(value), sizeof(T));
            return loose;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto value() const -> T
        {
            T value;
            __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
            return value;
        }
    };

    template<typename TCombine>
    struct CombineLooseWords
    {
        TCombine combine;

        template<typename T>
        ALPAKA_FN_HOT auto operator()(LooseWords<T> const& left, LooseWords<T> const& right) const -> LooseWords<T>
        {
            return LooseWords<T>::of(combine(left.value(), right.value()));
        }
    };

    template<typename T>
    concept OverAligned = alignof(T) > 8;

    template<>
    struct Vendor<TagGpuHipRt>
    {
        static constexpr bool exists = true;

        //! Near 2^32 elements rocPRIM splits a scan. An exclusive one then reads again what it has overwritten in
        //! place.
        static constexpr auto canScan(std::size_t count, bool isExclusiveInPlace) -> bool
        {
            return !isExclusiveInPlace || count <= maxOf<std::uint32_t> - (1U << 20U);
        }

        template<typename TQueue, typename T, typename TInitial, typename TCombine, typename TPrepare>
        static void scan(
            TQueue const& queue,
            T* out,
            T const* in,
            std::size_t count,
            TInitial initial,
            TCombine combine,
            TPrepare const& prepare)
        {
            auto const call = [&](void* memory, std::size_t& bytes, hipStream_t stream)
            {
                if constexpr(std::is_same_v<TInitial, Nothing>)
                    return rocprim::inclusive_scan(memory, bytes, in, out, count, combine, stream);
                else
                    return rocprim::exclusive_scan(memory, bytes, in, out, initial.value(), count, combine, stream);
            };
            detail::callVendor(queue, "scan", call, prepare);
        }

        template<typename TQueue, OverAligned T, typename TInitial, typename TCombine, typename TPrepare>
        static void scan(
            TQueue const& queue,
            T* out,
            T const* in,
            std::size_t count,
            TInitial initial,
            TCombine combine,
            TPrepare const& prepare)
        {
            using Loose = LooseWords<T>;
            auto const scanFrom = [&](auto const& start)
            {
                auto const* const source = reinterpret_cast<Loose const*>(in);
                scan(
                    queue,
                    reinterpret_cast<Loose*>(out),
                    source,
                    count,
                    start,
                    CombineLooseWords<TCombine>{combine},
                    prepare);
            };
            if constexpr(std::is_same_v<TInitial, Nothing>)
                scanFrom(initial);
            else
                scanFrom(Initial<Loose>{Loose::of(initial.value())});
        }

        template<typename TQueue, typename TIndex, typename TPrepare>
        static void select(
            TQueue const& queue,
            TIndex* out,
            std::size_t* selected,
            std::uint8_t const* flags,
            int count,
            TPrepare const& prepare)
        {
            auto const call = [&](void* memory, std::size_t& bytes, hipStream_t stream)
            {
                return rocprim::select(
                    memory,
                    bytes,
                    rocprim::counting_iterator<int>(0),
                    flags,
                    out,
                    selected,
                    static_cast<std::size_t>(count),
                    stream);
            };
            detail::callVendor(queue, "selectIndices", call, prepare);
        }

        template<bool Reversed, typename TQueue, typename TKey, typename TValue>
        static auto sort(
            TQueue const& queue,
            KeysAndValues<TKey, TValue> from,
            KeysAndValues<TKey, TValue> to,
            std::size_t count) -> KeysAndValues<TKey, TValue>
        {
            if(!fits<unsigned>(count))
                fail("rocPRIM sorts at most ", maxOf<unsigned>, " keys, not ", count);
            auto const call = [&](void* memory, std::size_t& bytes, hipStream_t stream)
            {
                // Not every version's radix sort takes the two zeros of floating point as equal, which stability needs.
                constexpr bool hasValues = decltype(from)::hasValues;
                constexpr unsigned bits = 8 * sizeof(TKey);
                auto const [keys, values] = from;
                if constexpr(hasValues && !std::integral<TKey>)
                    return rocprim::merge_sort(
                        memory,
                        bytes,
                        keys,
                        to.keys,
                        values,
                        to.values,
                        count,
                        ByBits<Reversed>{},
                        stream);
                else if constexpr(hasValues && !Reversed)
                    return rocprim::radix_sort_pairs(
                        memory,
                        bytes,
                        keys,
                        to.keys,
                        values,
                        to.values,
                        count,
                        0,
                        bits,
                        stream);
                else if constexpr(hasValues)
                    return rocprim::radix_sort_pairs_desc(
                        memory,
                        bytes,
                        keys,
                        to.keys,
                        values,
                        to.values,
                        count,
                        0,
                        bits,
                        stream);
                else if constexpr(!Reversed)
                    return rocprim::radix_sort_keys(memory, bytes, keys, to.keys, count, 0, bits, stream);
                else
                    return rocprim::radix_sort_keys_desc(memory, bytes, keys, to.keys, count, 0, bits, stream);
            };
            detail::callVendor(queue, "sort", call, [] {});
            return to;
        }

        template<bool Reversed, typename TQueue, typename TKey, OverAligned TValue>
        static auto sort(
            TQueue const& queue,
            KeysAndValues<TKey, TValue> from,
            KeysAndValues<TKey, TValue> to,
            std::size_t count) -> KeysAndValues<TKey, TValue>
        {
            auto const loose = [](KeysAndValues<TKey, TValue> items) -> KeysAndValues<TKey, LooseWords<TValue>>
            { return {items.keys, reinterpret_cast<LooseWords<TValue>*>(items.values)}; };
            sort<Reversed>(queue, loose(from), loose(to), count);
            return to;
        }
    };
} // namespace alpaka::detail
#endif
