#pragma once

// The portable algorithms are `forEach` launches over the parts of their input.

#include "alpaka/launch/ForEach.hpp"

namespace alpaka::detail
{
    template<typename TTag>
    inline constexpr bool runsOnCpu = std::is_same_v<Dev<TTag>, DevCpu>;

    //! The positions below `total`, in `count` runs of `size`. None is empty; the last may be shorter.
    struct Parts
    {
        //! At most `wanted` parts, whose size is a multiple of `unit`.
        Parts(std::size_t positions, std::size_t wanted, std::size_t unit = 1)
            : total(positions)
            , size(roundUp(greater<std::size_t>(core::divCeil(positions, greater<std::size_t>(wanted, 1)), 1), unit))
            , count(core::divCeil(positions, size))
        {
        }

        [[nodiscard]] ALPAKA_FN_HOT auto first(std::size_t part) const -> std::size_t
        {
            return part * size;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto last(std::size_t part) const -> std::size_t
        {
            return first(part) + lesser(size, total - first(part));
        }

        std::size_t total;
        std::size_t size;
        std::size_t count;
    };

    //! The positions of cheap work that are worth waking a host thread for, and those that a GPU thread takes.
    inline constexpr std::size_t cpuGrain = 8192;
    inline constexpr std::size_t gpuGrain = 32;

    //! How many threads should share `count` positions of cheap work.
    template<typename TTag>
    auto threadsFor([[maybe_unused]] Dev<TTag> const& dev, std::size_t count) -> std::size_t
    {
        if constexpr(runsOnCpu<TTag>)
            return lesser(BackendOf<TTag>::limits(dev).multiProcessors, core::divCeil(count, cpuGrain));
        else
            return core::divCeil(count, gpuGrain);
    }
} // namespace alpaka::detail
