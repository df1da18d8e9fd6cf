#pragma once

#include "alpaka/kernel/Accelerator.hpp"

//! Votes and exchanges within a warp, a group of a block's threads that a GPU runs together.
//! A warp's threads are its lanes. Every lane that has not returned from the kernel must reach the same vote or
//! shuffle, which waits for all of them. None of these functions compiles in forEach. Leave out their parameter `site`,
//! which is the caller's file and line for error messages.
namespace alpaka::warp
{
    using alpaka::detail::CallSite;

    //! Returns the number of lanes in a warp: 1 on CPUs, and 32 or 64 on GPUs and the emulator.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto getSize(TAcc const& acc) -> std::int32_t
    {
        return alpaka::detail::blockOf(acc).warpSize();
    }

    //! Returns `getSize` of the accelerator `TAcc` as a constant. It is 0 on HIP and the emulator, whose devices
    //! differ.
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getSizeCompileTime() -> std::uint32_t
    {
        return TAcc::AccBlock::fixedWarpSize;
    }

    //! Returns a constant that `getSize` never exceeds on the accelerator `TAcc`.
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto getSizeUpperLimit() -> std::uint32_t
    {
        // A ballot has a bit for each lane.
        return TAcc::AccBlock::fixedWarpSize != 0 ? TAcc::AccBlock::fixedWarpSize : 64;
    }

    //! Returns a mask, as ballot does, of the lanes that are making this call.
    //! Unlike the votes it may stand in a branch, where it gives only lanes that took the same arm. On CUDA it need not
    //! give all of those, and in a loop it may give lanes that are in another round.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto activemask(TAcc const& acc, CallSite site = CallSite())
    {
        return alpaka::detail::blockAt(acc, site).activeLanes();
    }

    //! Returns a mask with a bit set for each lane whose predicate is not 0.
    //! Lanes that are absent or have returned give 0. The mask has 32 bits, but 64 on HIP and on the emulator.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT auto ballot(TAcc const& acc, std::int32_t predicate, CallSite site = CallSite())
    {
        return alpaka::detail::blockAt(acc, site).ballot(predicate != 0);
    }

    //! Returns 1 if the predicate is true in all lanes that have not returned, and else 0.
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT auto all(TAcc const& acc, std::int32_t predicate, CallSite site = CallSite()) -> std::int32_t
    {
        return warp::ballot(acc, predicate == 0, site) == 0 ? 1 : 0;
    }

    //! Returns 1 if the predicate is true in any lane that has not returned, and else 0.
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT auto any(TAcc const& acc, std::int32_t predicate, CallSite site = CallSite()) -> std::int32_t
    {
        return warp::ballot(acc, predicate, site) != 0 ? 1 : 0;
    }
} // namespace alpaka::warp

namespace alpaka::detail
{
    enum class Shuffle
    {
        index,
        up,
        down,
        butterfly
    };

    //! The lane that `lane` reads from, in a warp cut into parts of `width` lanes.
    constexpr auto sourceLane(Shuffle kind, int lane, int n, int width) -> int
    {
        int const first = lane & ~(width - 1);
        switch(kind)
        {
        case Shuffle::index:
            return first + (n & (width - 1));
        case Shuffle::up:
            return n <= lane - first ? lane - n : lane;
        case Shuffle::down:
            return n < first + width - lane ? lane + n : lane;
        default:
            return (lane ^ n) < first + width ? lane ^ n : lane;
        }
    }

    //! Moves the bytes of any plain data. A `width` of 0 stands for the whole warp.
    ALPAKA_NO_HOST_ACC_WARNING
    template<Shuffle Kind, typename TAcc, typename T>
    ALPAKA_FN_HOT auto shuffle(TAcc const& acc, T value, std::integral auto n, CallSite site, int width = 0) -> T
    {
        auto const& block = detail::blockAt(acc, site);
        std::uint32_t words[(sizeof(T) + 3) / 4] = {};
        __builtin_memcpy(words, __builtin_addressof(value), sizeof(T));
        for(auto& word : words)
            word = block.template shuffle<Kind>(word, static_cast<int>(n), width == 0 ? block.warpSize() : width);
        __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
        return value;
    }
} // namespace alpaka::detail

namespace alpaka::warp
{
#define ALPAKA_SHUFFLE(name, kind, TOperand)                                                                          \
    template<concepts::Acc TAcc, typename T>                                                                          \
    ALPAKA_FN_HOT auto name(TAcc const& acc, T value, TOperand n, std::int32_t width = 0, CallSite site = CallSite()) \
        -> T                                                                                                          \
    {                                                                                                                 \
        static_assert(std::is_trivially_copyable_v<T>, "A shuffle takes a trivially copyable value.");                \
        return alpaka::detail::shuffle<alpaka::detail::Shuffle::kind>(acc, value, n, site, width);                    \
    }
    //! Returns the `value` of lane `n`.
    //! `value` is trivially copyable. `width` is a power of two that cuts the warp into parts, or 0 for the whole warp.
    //! `n` counts from the start of the caller's part, and wraps around within it. In all shuffles, the result is
    //! undefined if the lane that is read is absent or has returned.
    ALPAKA_SHUFFLE(shfl, index, std::int32_t)
    //! Returns the `value` of the lane `n` below the caller, or its own if that is outside its part. See shfl.
    ALPAKA_SHUFFLE(shfl_up, up, std::uint32_t)
    //! Returns the `value` of the lane `n` above the caller, or its own if that is outside its part. See shfl.
    ALPAKA_SHUFFLE(shfl_down, down, std::uint32_t)
    //! Returns the `value` of the lane `caller ^ n`, or the caller's own if that is in a later part. See shfl.
    ALPAKA_SHUFFLE(shfl_xor, butterfly, std::int32_t)
#undef ALPAKA_SHUFFLE
} // namespace alpaka::warp
