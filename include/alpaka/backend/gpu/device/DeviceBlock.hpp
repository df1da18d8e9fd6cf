#pragma once

#include "alpaka/backend/gpu/SharedVotes.hpp"
#include "alpaka/kernel/Warp.hpp"

namespace alpaka::detail
{
    //! A block on real hardware. `TWarp` has the vendor's `hasCountingBarrier`, `fixedWarpSize`, `lanes`, `ballot`,
    //! `activeLanes`, `shuffle` and `syncWarp`.
    template<typename TWarp>
    struct DeviceBlock : TWarp
    {
        //! Not a `bool`: clang 19 stores that as one bit, loads it as a byte, and then cannot fold the tests of it.
        mutable int alone = 0;

#if ALPAKA_DEVICE_COMPILER
        __device__ static void sync()
        {
            __syncthreads();
        }

        __device__ static auto syncCount(bool vote) -> int
        {
            if constexpr(TWarp::hasCountingBarrier)
                return __syncthreads_count(vote ? 1 : 0);
            else
                return detail::countVotesInSharedMemory(DeviceBlock{}, vote);
        }

        template<typename TStorage, std::size_t Id>
        __device__ static auto sharedVar() -> void*
        {
            // In whole words, because an atomic on a byte swaps the word around it.
            __shared__ union
            {
                TStorage value;
                unsigned word;
            } storage;
            return __builtin_addressof(storage);
        }

        __device__ static auto dynShared() -> void*
        {
            extern __shared__ __attribute__((aligned(dynSharedAlignment))) unsigned char alpakaDynamicShared[];
            return alpakaDynamicShared;
        }

        template<bool BlockOnly>
        __device__ static void fence()
        {
            if constexpr(BlockOnly)
                __threadfence_block();
            else
                __threadfence();
        }

        __device__ auto isDivergent() const -> int&
        {
            return alone;
        }

        __device__ static void pause()
        {
        }

        __device__ static auto warpSize() -> int
        {
            return TWarp::lanes();
        }
#endif
    };
} // namespace alpaka::detail
