#pragma once

#include "alpaka/backend/gpu/Algorithms.hpp"
#include "alpaka/backend/hip/Collectives.hpp"
#include "alpaka/model/PlainData.hpp"

#if defined(__HIP__)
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

    //! rocPRIM 5 aligns its shared memory to at most 8 bytes, so it gets a `T` that needs more as plain words.
    template<typename T>
    using KnownToRocPrim = std::conditional_t<(alignof(T) > 8), RawElement<sizeof(T), 8>, T>;

    template<typename T, typename TCombine>
    struct CombineAsWords
    {
        using Words = KnownToRocPrim<T>;

        TCombine combine;

        ALPAKA_FN_HOT auto operator()(Words const& left, Words const& right) const -> Words
        {
            return detail::bitCast<Words>(combine(detail::bitCast<T>(left), detail::bitCast<T>(right)));
        }
    };

    struct RocPrim
    {
        //! Near 2^32 elements rocPRIM splits a scan. An exclusive one then reads again what it has overwritten in
        //! place.
        static constexpr auto canScan(std::size_t count, bool isExclusiveInPlace) -> bool
        {
            return !isExclusiveInPlace || count <= maxOf<std::uint32_t> - (1U << 20U);
        }

        template<typename T, typename TCombine, typename... TInit>
        static auto scan(
            void* memory,
            std::size_t& bytes,
            hipStream_t stream,
            T* out,
            T const* in,
            std::size_t count,
            TCombine combine,
            TInit... init) -> hipError_t
        {
            using Known = KnownToRocPrim<T>;
            if constexpr(!std::is_same_v<Known, T>)
            {
                auto* const to = reinterpret_cast<Known*>(out);
                auto const* const from = reinterpret_cast<Known const*>(in);
                CombineAsWords<T, TCombine> const asWords{combine};
                return scan(memory, bytes, stream, to, from, count, asWords, detail::bitCast<Known>(init)...);
            }
            else if constexpr(sizeof...(TInit) == 0)
                return rocprim::inclusive_scan(memory, bytes, in, out, count, combine, stream);
            else
                return rocprim::exclusive_scan(memory, bytes, in, out, init..., count, combine, stream);
        }

        template<typename TIndex>
        static auto select(
            void* memory,
            std::size_t& bytes,
            hipStream_t stream,
            TIndex* out,
            std::size_t* selected,
            std::uint8_t const* flags,
            std::size_t count) -> hipError_t
        {
            rocprim::counting_iterator<int> const indices(0);
            return rocprim::select(memory, bytes, indices, flags, out, selected, count, stream);
        }

        template<bool Reversed, typename TKey, typename TValue>
        static auto sort(
            void* memory,
            std::size_t& bytes,
            hipStream_t stream,
            KeysAndValues<TKey, TValue> from,
            KeysAndValues<TKey, TValue> to,
            std::size_t n) -> hipError_t
        {
            if(!fits<unsigned>(n))
                fail("rocPRIM sorts at most ", maxOf<unsigned>, " keys, not ", n);
            constexpr bool hasValues = decltype(from)::hasValues;
            constexpr unsigned bits = 8 * sizeof(TKey);
            [[maybe_unused]] auto* const in = reinterpret_cast<KnownToRocPrim<TValue>*>(from.values);
            [[maybe_unused]] auto* const out = reinterpret_cast<KnownToRocPrim<TValue>*>(to.values);
            // Not every version's radix sort takes the two zeros of floating point as equal, which stability needs.
            if constexpr(hasValues && !std::integral<TKey>)
                return rocprim::merge_sort(memory, bytes, from.keys, to.keys, in, out, n, ByBits<Reversed>{}, stream);
            else if constexpr(hasValues && !Reversed)
                return rocprim::radix_sort_pairs(memory, bytes, from.keys, to.keys, in, out, n, 0, bits, stream);
            else if constexpr(hasValues)
                return rocprim::radix_sort_pairs_desc(memory, bytes, from.keys, to.keys, in, out, n, 0, bits, stream);
            else if constexpr(!Reversed)
                return rocprim::radix_sort_keys(memory, bytes, from.keys, to.keys, n, 0, bits, stream);
            else
                return rocprim::radix_sort_keys_desc(memory, bytes, from.keys, to.keys, n, 0, bits, stream);
        }
    };

    template<>
    struct Vendor<TagGpuHipRt> : VendorOver<RocPrim>
    {
    };
} // namespace alpaka::detail
#endif
