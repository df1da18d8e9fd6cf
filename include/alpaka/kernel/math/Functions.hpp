#pragma once

// `math::name(acc, args...)` for each row of the table. Numbers behave as in <cmath>. For a type of your own,
// specialise `math::trait::Name<Context, Args...>` with `operator()(Context const&, args...)`, or declare `name` beside
// the type.

#include "alpaka/kernel/math/Scalar.hpp"
#include "alpaka/kernel/math/Table.hpp"
#include "alpaka/model/Acc.hpp"
#include "alpaka/target/InstructionSet.hpp"

namespace alpaka::math
{
    //! The context of CPU accelerators. Either context may be passed in place of an accelerator.
    struct MathStdLib
    {
    };

    //! The context of GPU accelerators.
    struct MathGpuBuiltIn
    {
    };
} // namespace alpaka::math

namespace alpaka::detail
{
    template<typename T>
    consteval auto isHostMath() -> bool
    {
        if constexpr(concepts::Acc<T>)
            return std::is_same_v<MemorySpace<AccToTag<T>>, space::Host>;
        else
        {
            static_assert(
                std::is_base_of_v<math::MathStdLib, T> || std::is_base_of_v<math::MathGpuBuiltIn, T>,
                "The first argument of a math function is the accelerator, or math::MathStdLib{} outside a kernel.");
            return std::is_base_of_v<math::MathStdLib, T>;
        }
    }

    template<typename T>
    using MathContextOf = std::conditional_t<isHostMath<Bare<T>>(), math::MathStdLib, math::MathGpuBuiltIn>;
} // namespace alpaka::detail

#define ALPAKA_MATH_LIST_1(ITEM) ITEM(TA, a)
#define ALPAKA_MATH_LIST_2(ITEM) ITEM(TA, a), ITEM(TB, b)
#define ALPAKA_MATH_LIST_3(ITEM) ITEM(TA, a), ITEM(TB, b), ITEM(TC, c)
#define ALPAKA_MATH_TYPENAME(T, value) typename T
#define ALPAKA_MATH_TYPE(T, value) T
#define ALPAKA_MATH_PARAMETER(T, value) T value
#define ALPAKA_MATH_VALUE(T, value) value

// GPU compilers lack some of <cmath>'s overloads for integers and mixed types, so those are converted here.
#define ALPAKA_MATH_CALL_FLOATING(home, name)                     \
    using std::name;                                              \
    if constexpr((Number<Ts> && ...))                             \
        return home::name(static_cast<Floating<Ts...>>(args)...); \
    else                                                          \
        return name(args...)
#define ALPAKA_MATH_CALL_std(name) ALPAKA_MATH_CALL_FLOATING(std, name)
#define ALPAKA_MATH_CALL_real(name) ALPAKA_MATH_CALL_FLOATING(scalar, name)
#define ALPAKA_MATH_CALL_scalar(name) \
    using scalar::name;               \
    return name(args...)

// Arguments are taken by value: GPU code cannot refer to a host constant such as `constants::pi`.
#define ALPAKA_MATH_FUNCTION(Name, name, arity, home)                                                              \
    namespace detail                                                                                               \
    {                                                                                                              \
        struct Default##Name                                                                                       \
        {                                                                                                          \
            ALPAKA_NO_HOST_ACC_WARNING                                                                             \
            template<typename TContext, typename... Ts>                                                            \
            ALPAKA_FN_HOT auto operator()(TContext const&, Ts const&... args) const                                \
            {                                                                                                      \
                ALPAKA_MATH_CALL_##home(name);                                                                     \
            }                                                                                                      \
        };                                                                                                         \
    }                                                                                                              \
    namespace math::trait                                                                                          \
    {                                                                                                              \
        template<typename TContext, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_TYPENAME), typename TSfinae = void>       \
        struct Name : detail::Default##Name                                                                        \
        {                                                                                                          \
        };                                                                                                         \
    }                                                                                                              \
    namespace math                                                                                                 \
    {                                                                                                              \
        ALPAKA_NO_HOST_ACC_WARNING                                                                                 \
        template<typename TAcc, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_TYPENAME), typename = detail::InstructionSet> \
        ALPAKA_FN_HOT auto name(TAcc const&, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_PARAMETER))                      \
        {                                                                                                          \
            using Context = detail::MathContextOf<TAcc>;                                                           \
            using Trait = trait::Name<Context, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_TYPE)>;                        \
            return Trait{}(Context{}, ALPAKA_MATH_LIST_##arity(ALPAKA_MATH_VALUE));                                \
        }                                                                                                          \
    }

namespace alpaka
{
    ALPAKA_MATH_TABLE(ALPAKA_MATH_FUNCTION)
} // namespace alpaka

#undef ALPAKA_MATH_FUNCTION
#undef ALPAKA_MATH_CALL_scalar
#undef ALPAKA_MATH_CALL_real
#undef ALPAKA_MATH_CALL_std
#undef ALPAKA_MATH_CALL_FLOATING
#undef ALPAKA_MATH_VALUE
#undef ALPAKA_MATH_PARAMETER
#undef ALPAKA_MATH_TYPE
#undef ALPAKA_MATH_TYPENAME
#undef ALPAKA_MATH_LIST_3
#undef ALPAKA_MATH_LIST_2
#undef ALPAKA_MATH_LIST_1

namespace alpaka::math
{
    namespace trait
    {
        template<typename TContext, typename T, typename TSfinae = void>
        struct SinCos
        {
            ALPAKA_NO_HOST_ACC_WARNING
            ALPAKA_FN_HOT void operator()(TContext const& /*context*/, T const& angle, T& sine, T& cosine) const
            {
                using detail::scalar::sincos;
                sincos(angle, sine, cosine);
            }
        };
    } // namespace trait

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc, typename T, typename = detail::InstructionSet>
    ALPAKA_FN_HOT void sincos(TAcc const& /*acc*/, std::type_identity_t<T> angle, T& sine, T& cosine)
    {
        using Context = detail::MathContextOf<TAcc>;
        trait::SinCos<Context, T>{}(Context{}, angle, sine, cosine);
    }
} // namespace alpaka::math
