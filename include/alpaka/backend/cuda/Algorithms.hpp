#pragma once

#include "alpaka/ext/algorithm/vendor/Library.hpp"

#if defined(__CUDACC__) && defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
#    include <cub/device/device_radix_sort.cuh>
#    include <cub/device/device_scan.cuh>
#    include <cub/device/device_select.cuh>
#    include <cub/version.cuh>
#    include <thrust/iterator/counting_iterator.h>

namespace alpaka::detail
{
    //! The plain number with the bits and the order of `T`. CUB does not sort `char16_t` and its kin.
    template<typename T>
    using KnownToCub = typename std::conditional_t<
        std::is_floating_point_v<T>,
        std::type_identity<T>,
        std::conditional_t<std::is_signed_v<T>, std::make_signed<T>, std::make_unsigned<T>>>::type;

    template<>
    struct Vendor<TagGpuCudaRt>
    {
        static constexpr bool exists = true;

        //! Before CUDA 12.8, the scans count in `int`.
        static constexpr auto canScan(std::size_t count, bool /*isExclusiveInPlace*/) -> bool
        {
            return CUB_VERSION >= 200700 || fits<int>(count);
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
            auto const call = [&](void* memory, std::size_t& bytes, cudaStream_t stream)
            {
                if constexpr(std::is_same_v<TInitial, Nothing>)
                    return cub::DeviceScan::InclusiveScan(memory, bytes, in, out, combine, count, stream);
                else
                    return cub::DeviceScan::ExclusiveScan(
                        memory,
                        bytes,
                        in,
                        out,
                        combine,
                        initial.value(),
                        count,
                        stream);
            };
            detail::callVendor(queue, "scan", call, prepare);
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
            auto const call = [&](void* memory, std::size_t& bytes, cudaStream_t stream)
            {
                return cub::DeviceSelect::Flagged(
                    memory,
                    bytes,
                    thrust::counting_iterator<int>(0),
                    flags,
                    out,
                    selected,
                    count,
                    stream);
            };
            detail::callVendor(queue, "selectIndices", call, prepare);
        }

        template<bool Reversed, typename TQueue, typename TArrays>
        static auto sort(TQueue const& queue, TArrays items, TArrays spare, std::size_t count) -> TArrays
        {
            using Key = std::remove_pointer_t<decltype(items.keys)>;
            using Known = KnownToCub<Key>;
            cub::DoubleBuffer keys(reinterpret_cast<Known*>(items.keys), reinterpret_cast<Known*>(spare.keys));
            cub::DoubleBuffer values(items.values, spare.values);
            auto const call = [&](void* memory, std::size_t& bytes, cudaStream_t stream)
            {
                using Radix = cub::DeviceRadixSort;
                constexpr int bits = 8 * sizeof *items.keys;
                if constexpr(TArrays::hasValues && !Reversed)
                    return Radix::SortPairs(memory, bytes, keys, values, count, 0, bits, stream);
                else if constexpr(TArrays::hasValues)
                    return Radix::SortPairsDescending(memory, bytes, keys, values, count, 0, bits, stream);
                else if constexpr(!Reversed)
                    return Radix::SortKeys(memory, bytes, keys, count, 0, bits, stream);
                else
                    return Radix::SortKeysDescending(memory, bytes, keys, count, 0, bits, stream);
            };
            detail::callVendor(queue, "sort", call, [] {});
            return {reinterpret_cast<Key*>(keys.Current()), values.Current()};
        }
    };
} // namespace alpaka::detail
#endif
