#pragma once

// Arithmetic in single and double precision. The .approx instructions are as exact as the host's library.

#include "instruction/Form.hpp"
#include "instruction/Rounding.hpp"

#include <cmath>
#include <limits>

namespace ptxrun::floating
{
    template<typename T>
    auto add(T a, T b) -> T
    {
        return a + b;
    }

    template<typename T>
    auto subtract(T a, T b) -> T
    {
        return a - b;
    }

    template<typename T>
    auto multiply(T a, T b) -> T
    {
        return a * b;
    }

    template<typename T>
    auto multiplyAdd(T a, T b, T c) -> T
    {
        return std::fma(a, b, c);
    }

    template<typename T>
    auto divide(T a, T b) -> T
    {
        return a / b;
    }

    template<typename T>
    auto reciprocal(T a) -> T
    {
        return 1 / a;
    }

    template<typename T>
    auto squareRoot(T a) -> T
    {
        return std::sqrt(a);
    }

    template<typename T>
    auto reciprocalRoot(T a) -> T
    {
        return static_cast<T>(1 / std::sqrt(static_cast<long double>(a)));
    }

    //! With .approx.ftz.f64, the lower 32 bits of a result are zero.
    template<auto Function>
    auto upperHalfOf(double a) -> double
    {
        return fromWord<double>(toWord(Function(a)) & ~lowBits(32));
    }

    template<typename T>
    auto absolute(T a) -> T
    {
        return std::fabs(a);
    }

    template<typename T>
    auto negate(T a) -> T
    {
        return -a;
    }

    //! A number wins over a NaN, and -0 is less than +0.
    template<typename T, bool Maximum>
    auto extreme(T a, T b) -> T
    {
        if(std::isnan(a) || std::isnan(b))
            return std::isnan(a) ? b : a;
        bool const isLess = a == b ? std::signbit(a) : a < b;
        return isLess == Maximum ? b : a;
    }

    template<bool Maximum>
    auto extremeOrNan(float a, float b) -> float
    {
        return std::isunordered(a, b) ? std::numeric_limits<float>::quiet_NaN() : extreme<float, Maximum>(a, b);
    }

    //! On the bits, so that a NaN keeps its payload.
    template<unsigned Width>
    auto copySign(Word sign, Word magnitude) -> Word
    {
        return (sign & ~lowBits(Width - 1)) | (magnitude & lowBits(Width - 1));
    }

    template<typename T, int... Classes>
    auto isOfClass(T a) -> bool
    {
        return ((std::fpclassify(a) == Classes) || ...);
    }

    template<typename T, typename... TSources, std::size_t... Indices>
    auto callWithModifiers(
        T (*function)(TSources...),
        Thread const& thread,
        Instruction const& instruction,
        std::index_sequence<Indices...> /*indices*/) -> T
    {
        RoundingScope const scope(instruction.rounding);
        auto const source = [&](std::size_t index)
        { return RoundingScope::pinned(flushedIfAsked(instruction, thread.read<T>(instruction.operands[1 + index]))); };
        auto const result = RoundingScope::pinned(function(source(Indices)...));
        return flushedIfAsked(instruction, saturatedIfAsked(instruction, result));
    }

    template<auto Function>
    void computeWithModifiers(Thread& thread, Instruction const& instruction)
    {
        constexpr std::make_index_sequence<sourceCount(Function)> indices;
        thread.write(instruction.operands[0], callWithModifiers(Function, thread, instruction, indices));
    }

    //! Takes the type and .ftz, and picks the quick handler if no modifier has an effect.
    template<auto Single, auto Double>
    auto decodeExact(Statement& statement) -> Form
    {
        bool const isSingle = statement.takeType({"f32", "f64"}).bits == 32;
        takeFlush(statement);
        auto const& instruction = statement.instruction;
        auto form = isSingle ? formOf<Single> : formOf<Double>;
        if(instruction.flushesSubnormals || instruction.saturates || instruction.rounding != FE_TONEAREST)
            form.execute = isSingle ? computeWithModifiers<Single> : computeWithModifiers<Double>;
        return form;
    }

    template<auto Single, auto Double>
    auto decodeRounded(Statement& statement) -> Form
    {
        takeRounding(statement);
        statement.instruction.saturates = statement.take("sat");
        return decodeExact<Single, Double>(statement);
    }

    //! For the instructions that are either rounded or approximate.
    template<auto Single, auto Double>
    auto decodeRoundedOrApproximate(Statement& statement) -> Form
    {
        statement.require(takeRounding(statement) || statement.takeAny({"approx", "full"}));
        return decodeExact<Single, Double>(statement);
    }

    //! rcp and rsqrt.
    template<auto Single, auto Double>
    auto decodeReciprocal(Statement& statement) -> Form
    {
        auto const form = decodeRoundedOrApproximate<Single, Double>(statement);
        auto const& instruction = statement.instruction;
        bool const isCoarse = instruction.type.bits == 64 && instruction.flushesSubnormals;
        return isCoarse ? Form{computeWithModifiers<upperHalfOf<Double>>, 2} : form;
    }

    //! ex2, lg2, sin, cos and tanh, given as functions of the C library.
    template<float (*Function)(float)>
    auto decodeTranscendental(Statement& statement) -> Form
    {
        statement.takeType({"f32"});
        statement.require(statement.take("approx"));
        takeFlush(statement);
        return {computeWithModifiers<Function>, 2};
    }

    template<bool Maximum>
    auto decodeExtreme(Statement& statement) -> Form
    {
        if(!statement.take("NaN"))
            return decodeExact<extreme<float, Maximum>, extreme<double, Maximum>>(statement);
        statement.takeType({"f32"});
        takeFlush(statement);
        return {computeWithModifiers<extremeOrNan<Maximum>>, 3};
    }

    inline auto decodeCopySign(Statement& statement) -> Form
    {
        return statement.takeType({"f32", "f64"}).bits == 32 ? formOf<copySign<32>> : formOf<copySign<64>>;
    }

    //! PTX counts zero as normal.
    inline auto decodeTest(Statement& statement) -> Form
    {
        return forFloating(
            statement.takeType({"f32", "f64"}),
            [&]<typename T>(T)
            {
                return statement.choose<Form>(
                    {{"finite", formOf<isOfClass<T, FP_ZERO, FP_SUBNORMAL, FP_NORMAL>>},
                     {"infinite", formOf<isOfClass<T, FP_INFINITE>>},
                     {"number", formOf<isOfClass<T, FP_ZERO, FP_SUBNORMAL, FP_NORMAL, FP_INFINITE>>},
                     {"notanumber", formOf<isOfClass<T, FP_NAN>>},
                     {"normal", formOf<isOfClass<T, FP_ZERO, FP_NORMAL>>},
                     {"subnormal", formOf<isOfClass<T, FP_SUBNORMAL>>}});
            });
    }
} // namespace ptxrun::floating
