#pragma once

// The factories by which existing programs get a back-end's generator and distributions. All give the portable ones.

#include "alpaka/kernel/rand/Distributions.hpp"

namespace alpaka::rand
{
    // On the host, each of these stands in for the accelerator in the factories below.

    struct RandomDevice
    {
    };

    struct MersenneTwister
    {
    };

    struct TinyMersenneTwister
    {
    };
} // namespace alpaka::rand

namespace alpaka::rand::engine
{
    template<typename TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto createDefault(
        TAcc const& /*acc*/,
        std::uint64_t seed = 0,
        std::uint64_t subsequence = 0,
        std::uint64_t offset = 0) -> Philox4x32x10
    {
        return {seed, subsequence, offset};
    }
} // namespace alpaka::rand::engine

namespace alpaka::rand::distribution
{
#define ALPAKA_DISTRIBUTION_FACTORY(Name)                                       \
    template<typename T, typename TAcc>                                         \
    [[nodiscard]] ALPAKA_FN_HOT auto create##Name(TAcc const& /*acc*/)->Name<T> \
    {                                                                           \
        return {};                                                              \
    }
    ALPAKA_DISTRIBUTION_FACTORY(UniformReal)
    ALPAKA_DISTRIBUTION_FACTORY(NormalReal)
    ALPAKA_DISTRIBUTION_FACTORY(UniformUint)
#undef ALPAKA_DISTRIBUTION_FACTORY
} // namespace alpaka::rand::distribution
