#pragma once

#include "alpaka/backend/Hooks.hpp"
#include "alpaka/backend/hip/Traits.hpp"

#if defined(__HIP__) && !__has_include(<rocprim/block/block_scan.hpp>)
#    error "Collectives and algorithms need rocPRIM for HIP: install it (Debian: librocprim-dev)."
#elif defined(__HIP__) && ALPAKA_DEVICE_PASS
#    include <rocprim/block/block_reduce.hpp>
#    include <rocprim/block/block_scan.hpp>

namespace alpaka::detail
{
    template<>
    struct VendorCollectives<TagGpuHipRt>
    {
#    if defined(__GFX9__) || defined(__GFX8__) || __AMDGCN_WAVEFRONT_SIZE == 64
        static constexpr unsigned warpLanes = 64;
#    else
        static constexpr unsigned warpLanes = 32;
#    endif

        template<typename T, unsigned X, unsigned Y, unsigned Z>
        struct OfBlock
        {
            using Reduce = rocprim::block_reduce<T, X, rocprim::block_reduce_algorithm::using_warp_reduce, Y, Z>;
            using Scan = rocprim::block_scan<T, X, rocprim::block_scan_algorithm::using_warp_scan, Y, Z>;

            //! rocPRIM 5 aligns its storage to at most 8 bytes.
            template<typename TStorage>
            struct alignas(larger(alignof(T), alignof(TStorage))) Aligned : TStorage
            {
            };

            using ReduceStorage = Aligned<typename Reduce::storage_type>;
            using ScanStorage = Aligned<typename Scan::storage_type>;

            template<typename TCombine>
            __device__ ALPAKA_FN_INLINE static auto reduce(
                ReduceStorage* storage,
                T value,
                TCombine combine,
                unsigned count) -> T
            {
                T result;
                if(count == X * Y * Z)
                    Reduce().reduce(value, result, *storage, combine);
                else
                    Reduce().reduce(value, result, count, *storage, combine);
                return result;
            }

            template<typename TCombine, typename... TInit>
            __device__ ALPAKA_FN_INLINE static auto scan(ScanStorage* storage, T value, TCombine combine, TInit... init)
                -> T
            {
                T result;
                if constexpr(sizeof...(TInit) == 0)
                    Scan().inclusive_scan(value, result, *storage, combine);
                else
                    Scan().exclusive_scan(value, result, init..., *storage, combine);
                return result;
            }
        };

        //! For whole warps these move values between lanes, and their storage is empty.
        template<typename T>
        struct OfWarp
        {
            using Reduce = rocprim::warp_reduce<T, warpLanes, true>;
            using Scan = rocprim::warp_scan<T, warpLanes>;

            template<typename TCombine>
            __device__ ALPAKA_FN_INLINE static auto reduce(T value, TCombine combine) -> T
            {
                T result;
                typename Reduce::storage_type storage;
                Reduce().reduce(value, result, storage, combine);
                return result;
            }

            template<typename TCombine, typename... TInit>
            __device__ ALPAKA_FN_INLINE static auto scan(T value, TCombine combine, TInit... init) -> T
            {
                T result;
                typename Scan::storage_type storage;
                if constexpr(sizeof...(TInit) == 0)
                    Scan().inclusive_scan(value, result, storage, combine);
                else
                    Scan().exclusive_scan(value, result, init..., storage, combine);
                return result;
            }
        };
    };
} // namespace alpaka::detail
#endif
