#pragma once

// Names that existing programs use for arithmetic, math contexts and random numbers.

#include "alpaka/kernel/math/Functions.hpp"
#include "alpaka/kernel/rand/Distributions.hpp"

namespace alpaka::core
{
    //! `base` to the power of `n`, for `n >= 0` and a result that `T` can hold.
    template<std::integral T, std::integral TExponent>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto intPow(T base, TExponent n) -> T
    {
        T power = 1;
        for(; n > 0; n /= 2)
        {
            if(n % 2 != 0)
                power = static_cast<T>(power * base);
            if(n > 1) // A square after the last bit could overflow although the result does not.
                base = static_cast<T>(base * base);
        }
        return power;
    }

    //! The largest number whose `n`-th power is at most `value`, for `value >= 0` and `n >= 1`.
    template<std::integral T, std::integral TDegree>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto nthRootFloor(T value, TDegree n) -> T
    {
        if(value < 2)
            return value;
        T root = 1;
        for(T step = value; step != 0; step /= 2)
            while(step <= value - root)
            {
                // Dividing `n` times tests the power without overflowing.
                auto const candidate = static_cast<T>(root + step);
                auto left = value;
                for(TDegree divisions = 0; divisions < n && left != 0; ++divisions)
                    left = static_cast<T>(left / candidate);
                if(left == 0)
                    break;
                root = candidate;
            }
        return root;
    }
} // namespace alpaka::core

namespace alpaka::math
{
    //! `a == b`, without the warning of -Wfloat-equal.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TA, typename TB>
    [[nodiscard]] ALPAKA_FN_HOT constexpr auto floatEqualExactNoWarning(TA const& a, TB const& b) -> bool
    {
        if constexpr(std::is_arithmetic_v<TA> && std::is_arithmetic_v<TB>)
            return a <= b && a >= b;
        else if constexpr(requires { a.imag(), b.imag(); })
            return math::floatEqualExactNoWarning(a.real(), b.real())
                && math::floatEqualExactNoWarning(a.imag(), b.imag());
        else
            return a == b;
    }

    //! Another name of the GPUs' context, for programs that specialise or call a math trait.
    using MathUniformCudaHipBuiltIn = MathGpuBuiltIn;

#define ALPAKA_MATH_CONCEPT(Name, ...)                              \
    /** Names a math function to `concepts::ImplementationBase`. */ \
    struct ConceptMath##Name                                        \
    {                                                               \
    };
    ALPAKA_MATH_TABLE(ALPAKA_MATH_CONCEPT)
    ALPAKA_MATH_CONCEPT(SinCos, )
#undef ALPAKA_MATH_CONCEPT
} // namespace alpaka::math

namespace alpaka::concepts
{
    //! The context with which an accelerator calls the math traits. One context serves all functions, so `TConcept`
    //! makes no difference.
    template<typename TConcept, typename TAccOrContext>
    using ImplementationBase = detail::MathContextOf<TAccOrContext>;
} // namespace alpaka::concepts

//! Has `ImplementationBase` under the name that alpaka 2 gives it.
namespace alpaka::interface
{
    using concepts::ImplementationBase;
} // namespace alpaka::interface

// The factories by which programs get a back-end's generator and distributions. All give the portable ones.
namespace alpaka::rand
{
    //! Stands in for `acc` when the host calls `engine::createDefault`, which still gives a `Philox4x32x10`.
    struct RandomDevice
    {
    };

    //! Stands in for `acc` when the host calls `engine::createDefault`, which still gives a `Philox4x32x10`.
    struct MersenneTwister
    {
    };

    //! Stands in for `acc` when the host calls `engine::createDefault`, which still gives a `Philox4x32x10`.
    struct TinyMersenneTwister
    {
    };
} // namespace alpaka::rand

//! Makes random engines in the way that existing programs do.
namespace alpaka::rand::engine
{
    //! Returns a `Philox4x32x10` for every accelerator, so only the three numbers decide the stream.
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

//! Makes distributions in the way that existing programs do.
namespace alpaka::rand::distribution
{
#define ALPAKA_DISTRIBUTION_FACTORY(Name)                                       \
    template<typename T, typename TAcc>                                         \
    [[nodiscard]] ALPAKA_FN_HOT auto create##Name(TAcc const& /*acc*/)->Name<T> \
    {                                                                           \
        return {};                                                              \
    }
    //! Returns a `UniformReal<T>` from 0 to 1. A `float` takes one 32-bit word of the engine, and a `double` two.
    ALPAKA_DISTRIBUTION_FACTORY(UniformReal)
    //! Returns a `NormalReal<T>` of mean 0 and deviation 1. Each value takes two uniform numbers.
    ALPAKA_DISTRIBUTION_FACTORY(NormalReal)
    //! Returns a `UniformUint<T>`.
    ALPAKA_DISTRIBUTION_FACTORY(UniformUint)
#undef ALPAKA_DISTRIBUTION_FACTORY
} // namespace alpaka::rand::distribution
