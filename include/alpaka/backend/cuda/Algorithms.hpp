#pragma once

#include "alpaka/backend/cuda/Traits.hpp"
#include "alpaka/backend/gpu/Algorithms.hpp"

#if defined(__CUDACC__)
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

    struct Cub
    {
        //! Before CUDA 12.8, the scans count in `int`.
        static constexpr auto canScan(std::size_t count, bool /*isExclusiveInPlace*/) -> bool
        {
            return CUB_VERSION >= 200700 || fits<int>(count);
        }

        template<typename T, typename TCombine, typename... TInit>
        static auto scan(
            void* memory,
            std::size_t& bytes,
            cudaStream_t stream,
            T* out,
            T const* in,
            std::size_t count,
            TCombine combine,
            TInit... init) -> cudaError_t
        {
            if constexpr(sizeof...(TInit) == 0)
                return cub::DeviceScan::InclusiveScan(memory, bytes, in, out, combine, count, stream);
            else
                return cub::DeviceScan::ExclusiveScan(memory, bytes, in, out, combine, init..., count, stream);
        }

        template<typename TIndex>
        static auto select(
            void* memory,
            std::size_t& bytes,
            cudaStream_t stream,
            TIndex* out,
            std::size_t* selected,
            std::uint8_t const* flags,
            int count) -> cudaError_t
        {
            thrust::counting_iterator<int> const indices(0);
            return cub::DeviceSelect::Flagged(memory, bytes, indices, flags, out, selected, count, stream);
        }

        template<bool Reversed, typename TArrays>
        static auto sort(
            void* memory,
            std::size_t& bytes,
            cudaStream_t stream,
            TArrays from,
            TArrays& to,
            std::size_t count) -> cudaError_t
        {
            using Key = std::remove_pointer_t<decltype(from.keys)>;
            using Known = KnownToCub<Key>;
            using Radix = cub::DeviceRadixSort;
            constexpr int bits = 8 * sizeof(Key);
            cub::DoubleBuffer keys(reinterpret_cast<Known*>(from.keys), reinterpret_cast<Known*>(to.keys));
            cub::DoubleBuffer values(from.values, to.values);
            cudaError_t status{};
            if constexpr(TArrays::hasValues && !Reversed)
                status = Radix::SortPairs(memory, bytes, keys, values, count, 0, bits, stream);
            else if constexpr(TArrays::hasValues)
                status = Radix::SortPairsDescending(memory, bytes, keys, values, count, 0, bits, stream);
            else if constexpr(!Reversed)
                status = Radix::SortKeys(memory, bytes, keys, count, 0, bits, stream);
            else
                status = Radix::SortKeysDescending(memory, bytes, keys, count, 0, bits, stream);
            to = {reinterpret_cast<Key*>(keys.Current()), values.Current()};
            return status;
        }
    };

    template<>
    struct Vendor<TagGpuCudaRt> : VendorOver<Cub>
    {
    };
} // namespace alpaka::detail
#endif
