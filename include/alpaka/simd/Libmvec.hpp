#pragma once

// The vector functions of glibc's libmvec on x86-64, which linking the math library brings in. Only those for the
// widest registers are used: the others may round differently, and a result must not depend on the width of its pack.

#include "alpaka/core/Register.hpp"
#include "alpaka/kernel/math/Functions.hpp"

namespace alpaka::detail
{
    template<typename T>
    using WholeRegister = Register<T, registerBytes / sizeof(T)>;

    //! Has `call(registers...)` if libmvec has the math function whose default implementation is `TFunction`.
    template<typename TFunction>
    struct Libmvec
    {
    };

#if defined(__x86_64__) && defined(__GLIBC__) && !ALPAKA_DEVICE_PASS
// The names are those of the x86-64 vector function ABI: the instruction set, the lanes, and a `v` for each argument.
#    if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#        define ALPAKA_OF_FLOATS "_ZGVeN16"
#        define ALPAKA_OF_DOUBLES "_ZGVeN8"
#    elif defined(__AVX2__)
#        define ALPAKA_OF_FLOATS "_ZGVdN8"
#        define ALPAKA_OF_DOUBLES "_ZGVdN4"
#    else
#        define ALPAKA_OF_FLOATS "_ZGVbN4"
#        define ALPAKA_OF_DOUBLES "_ZGVbN2"
#    endif
#    define ALPAKA_PARAMETERS_v(T) WholeRegister<T>
#    define ALPAKA_PARAMETERS_vv(T) WholeRegister<T>, WholeRegister<T>
#    define ALPAKA_CALL(T, prefix, arguments, name)                                                             \
        __attribute__((const)) static WholeRegister<T> call(ALPAKA_PARAMETERS_##arguments(T)) noexcept __asm__( \
            prefix #arguments "_" name);
#    define ALPAKA_FROM_LIBMVEC(Name, name, arguments)                 \
        template<>                                                     \
        struct ALPAKA_PROCESS_WIDE Libmvec<Default##Name>              \
        {                                                              \
            ALPAKA_CALL(float, ALPAKA_OF_FLOATS, arguments, #name "f") \
            ALPAKA_CALL(double, ALPAKA_OF_DOUBLES, arguments, #name)   \
        };

#    if __GLIBC_PREREQ(2, 22)
    ALPAKA_FROM_LIBMVEC(Cos, cos, v)
    ALPAKA_FROM_LIBMVEC(Exp, exp, v)
    ALPAKA_FROM_LIBMVEC(Log, log, v)
    ALPAKA_FROM_LIBMVEC(Pow, pow, vv)
    ALPAKA_FROM_LIBMVEC(Sin, sin, v)
#    endif
#    if __GLIBC_PREREQ(2, 35)
    ALPAKA_FROM_LIBMVEC(Acos, acos, v)
    ALPAKA_FROM_LIBMVEC(Acosh, acosh, v)
    ALPAKA_FROM_LIBMVEC(Asin, asin, v)
    ALPAKA_FROM_LIBMVEC(Asinh, asinh, v)
    ALPAKA_FROM_LIBMVEC(Atan, atan, v)
    ALPAKA_FROM_LIBMVEC(Atan2, atan2, vv)
    ALPAKA_FROM_LIBMVEC(Atanh, atanh, v)
    ALPAKA_FROM_LIBMVEC(Cbrt, cbrt, v)
    ALPAKA_FROM_LIBMVEC(Cosh, cosh, v)
    ALPAKA_FROM_LIBMVEC(Erf, erf, v)
    ALPAKA_FROM_LIBMVEC(Erfc, erfc, v)
    ALPAKA_FROM_LIBMVEC(Exp2, exp2, v)
    ALPAKA_FROM_LIBMVEC(Expm1, expm1, v)
    ALPAKA_FROM_LIBMVEC(Hypot, hypot, vv)
    ALPAKA_FROM_LIBMVEC(Log10, log10, v)
    ALPAKA_FROM_LIBMVEC(Log1p, log1p, v)
    ALPAKA_FROM_LIBMVEC(Log2, log2, v)
    ALPAKA_FROM_LIBMVEC(Sinh, sinh, v)
    ALPAKA_FROM_LIBMVEC(Tan, tan, v)
    ALPAKA_FROM_LIBMVEC(Tanh, tanh, v)
#    endif

#    undef ALPAKA_FROM_LIBMVEC
#    undef ALPAKA_CALL
#    undef ALPAKA_PARAMETERS_vv
#    undef ALPAKA_PARAMETERS_v
#    undef ALPAKA_OF_DOUBLES
#    undef ALPAKA_OF_FLOATS
#endif

    template<typename TFunction, typename... Ts>
    concept InLibmvec = (fitsRegisters<Ts, 2> && ...) && requires { Libmvec<TFunction>::call(WholeRegister<Ts>{}...); };
} // namespace alpaka::detail
