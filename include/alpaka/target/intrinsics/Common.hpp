#pragma once

// What the headers of intrinsics build on.

#include "alpaka/target/Compiler.hpp"

#include <concepts>
#include <cstddef>

namespace alpaka
{
    struct AtomicAdd;
    struct AtomicAnd;
    struct AtomicDec;
    struct AtomicExch;
    struct AtomicInc;
    struct AtomicMax;
    struct AtomicMin;
    struct AtomicOr;
    struct AtomicSub;
    struct AtomicXor;
} // namespace alpaka

namespace alpaka::detail
{
    //! AtomicAdd on memory that is known to be the device's own, and so not mapped or managed host memory.
    struct AtomicAddInDeviceMemory
    {
    };

    template<typename T>
    using BitsOf = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

    template<typename T>
    ALPAKA_FN_HOT auto hasSameBits(T a, T b) -> bool
    {
        if constexpr(std::is_integral_v<T>)
            return a == b;
        else
            return detail::bitCast<BitsOf<T>>(a) == detail::bitCast<BitsOf<T>>(b);
    }

    //! A text that contains the name of `T`, for code that has no `typeid`.
    template<typename T>
    ALPAKA_FN_HOST_ACC char const* signatureWith() // NOLINT(modernize-use-trailing-return-type)
    {
        return __PRETTY_FUNCTION__;
    }

    //! The line that a device's thread prints when it fails: printed in pieces, the lines of many threads would mix. It
    //! needs neither the heap nor the C library, and drops what does not fit in `text`.
    struct FailureLine
    {
        char text[320] = {};
        unsigned length = 0;

        ALPAKA_FN_HOST_ACC void put(char letter)
        {
            if(length + 1 != sizeof text)
                text[length++] = letter;
        }

        //! Appends the `T` of a `signatureWith<T>()`, which ends in `T = ...]`.
        ALPAKA_FN_HOST_ACC void putType(char const* signature)
        {
            // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions)
            while(*signature != '\0' && *signature++ != '=')
                ;
            for(; signature[0] != '\0' && signature[1] != '\0'; ++signature)
                put(*signature);
        }
    };

    ALPAKA_FN_HOST_ACC inline void appendText(FailureLine& line, char const* piece)
    {
        while(*piece != '\0')
            line.put(*piece++);
    }
} // namespace alpaka::detail
