#pragma once

// Votes and exchanges within a warp. Every lane that has not returned from the kernel must make the same call;
// the others vote 0. A CPU warp has one lane.

#include "alpaka/kernel/Accelerator.hpp"

namespace alpaka::warp
{
    using alpaka::detail::CallSite;

    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto getSize(TAcc const& acc) -> std::int32_t
    {
        return alpaka::detail::blockOf(acc).warpSize();
    }

    //! The lanes that are here now; this one may be called in a branch.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto activemask(TAcc const& acc, CallSite site = CallSite())
    {
        return alpaka::detail::blockAt(acc, site).activeLanes();
    }

    //! The lanes whose predicate is not 0: 32 bits, but 64 on HIP and on the emulator.
    ALPAKA_NO_HOST_ACC_WARNING
    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT auto ballot(TAcc const& acc, std::int32_t predicate, CallSite site = CallSite())
    {
        return alpaka::detail::blockAt(acc, site).ballot(predicate != 0);
    }

    template<concepts::Acc TAcc>
    ALPAKA_FN_HOT auto all(TAcc const& acc, std::int32_t predicate, CallSite site = CallSite()) -> std::int32_t
    {
        return warp::ballot(acc, predicate == 0, site) == 0 ? 1 : 0;
    }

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
// `width` is a power of two that cuts the warp into parts, or 0 for the whole warp. `shfl` wraps within the part. The
// others keep a lane's own value if its source is outside the part, but `shfl_xor` may read earlier parts. What comes
// from a lane that is absent or has returned is undefined.
#define ALPAKA_SHUFFLE(name, kind, TOperand)                                                                          \
    template<concepts::Acc TAcc, typename T>                                                                          \
    ALPAKA_FN_HOT auto name(TAcc const& acc, T value, TOperand n, std::int32_t width = 0, CallSite site = CallSite()) \
        -> T                                                                                                          \
    {                                                                                                                 \
        static_assert(std::is_trivially_copyable_v<T>, "A shuffle takes a trivially copyable value.");                \
        return alpaka::detail::shuffle<alpaka::detail::Shuffle::kind>(acc, value, n, site, width);                    \
    }
    ALPAKA_SHUFFLE(shfl, index, std::int32_t)
    ALPAKA_SHUFFLE(shfl_up, up, std::uint32_t)
    ALPAKA_SHUFFLE(shfl_down, down, std::uint32_t)
    ALPAKA_SHUFFLE(shfl_xor, butterfly, std::int32_t)
#undef ALPAKA_SHUFFLE
} // namespace alpaka::warp
