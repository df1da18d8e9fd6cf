#pragma once

#include "alpaka/backend/Hooks.hpp"
#include "alpaka/backend/cuda/Traits.hpp"

#if defined(__CUDACC__)
// Included in the host pass too, which must register the device variables that these headers declare.
#    include <cub/block/block_reduce.cuh>
#    include <cub/block/block_scan.cuh>
#endif

#if defined(__CUDACC__) && ALPAKA_DEVICE_PASS
namespace alpaka::detail
{
    template<>
    struct VendorCollectives<TagGpuCudaRt>
    {
        static constexpr unsigned warpLanes = 32;

        template<typename T, unsigned X, unsigned Y, unsigned Z>
        struct OfBlock
        {
            using Reduce = cub::BlockReduce<T, X, cub::BLOCK_REDUCE_WARP_REDUCTIONS, Y, Z>;
            using Scan = cub::BlockScan<T, X, cub::BLOCK_SCAN_WARP_SCANS, Y, Z>;
            using ReduceStorage = typename Reduce::TempStorage;
            using ScanStorage = typename Scan::TempStorage;

            template<typename TCombine>
            __device__ ALPAKA_FN_INLINE static auto reduce(
                ReduceStorage* storage,
                T value,
                TCombine combine,
                unsigned count) -> T
            {
                return Reduce(*storage).Reduce(value, combine, static_cast<int>(count));
            }

            template<typename TCombine, typename... TInit>
            __device__ ALPAKA_FN_INLINE static auto scan(ScanStorage* storage, T value, TCombine combine, TInit... init)
                -> T
            {
                T result;
                if constexpr(sizeof...(TInit) == 0)
                    Scan(*storage).InclusiveScan(value, result, combine);
                else
                    Scan(*storage).ExclusiveScan(value, result, init..., combine);
                return result;
            }
        };

        //! For whole warps these work by shuffles, and their storage is empty.
        template<typename T>
        struct OfWarp
        {
            template<typename TCombine>
            __device__ ALPAKA_FN_INLINE static auto reduce(T value, TCombine combine) -> T
            {
                typename cub::WarpReduce<T>::TempStorage forReduce;
                typename cub::WarpScan<T>::TempStorage forScan;
                return cub::WarpScan<T>(forScan).Broadcast(cub::WarpReduce<T>(forReduce).Reduce(value, combine), 0);
            }

            template<typename TCombine, typename... TInit>
            __device__ ALPAKA_FN_INLINE static auto scan(T value, TCombine combine, TInit... init) -> T
            {
                T result;
                typename cub::WarpScan<T>::TempStorage storage;
                if constexpr(sizeof...(TInit) == 0)
                    cub::WarpScan<T>(storage).InclusiveScan(value, result, combine);
                else
                    cub::WarpScan<T>(storage).ExclusiveScan(value, result, init..., combine);
                return result;
            }
        };
    };
} // namespace alpaka::detail
#endif
