#pragma once

// How programs find the context for a direct call of a math trait.

#include "alpaka/kernel/math/Functions.hpp"

namespace alpaka::math
{
    using MathUniformCudaHipBuiltIn = MathGpuBuiltIn;

#define ALPAKA_MATH_CONCEPT(Name, ...) \
    struct ConceptMath##Name           \
    {                                  \
    };
    ALPAKA_MATH_TABLE(ALPAKA_MATH_CONCEPT)
    ALPAKA_MATH_CONCEPT(SinCos, )
#undef ALPAKA_MATH_CONCEPT
} // namespace alpaka::math

namespace alpaka::concepts
{
    //! One context serves all math functions, so `TConcept` makes no difference.
    template<typename TConcept, typename TAccOrContext>
    using ImplementationBase = detail::MathContextOf<TAccOrContext>;
} // namespace alpaka::concepts

namespace alpaka::interface
{
    using concepts::ImplementationBase;
} // namespace alpaka::interface
