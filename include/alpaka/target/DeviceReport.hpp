#pragma once

// The one line that a GPU thread prints when it fails. Printed in pieces, the lines of many threads would mix.

#include "alpaka/target/Config.hpp"

#include <cstdio>
#include <type_traits>

namespace alpaka::detail
{
    //! A printer for `printPart` that needs neither the heap nor the C library. It drops what does not fit in `text`.
    struct LinePrinter
    {
        char text[320] = {};
        unsigned length = 0;

        ALPAKA_FN_HOST_ACC void put(char letter)
        {
            if(length + 1 != sizeof text)
                text[length++] = letter;
        }

        ALPAKA_FN_HOST_ACC void operator()(char const* /*format*/, char const* piece)
        {
            while(*piece != '\0')
                put(*piece++);
        }

        ALPAKA_FN_HOST_ACC void operator()(char const* /*format*/, unsigned long long value)
        {
            auto unit = 1ULL;
            while(value / unit >= 10)
                unit *= 10;
            for(; unit != 0; unit /= 10)
                put(static_cast<char>('0' + value / unit % 10));
        }

        ALPAKA_FN_HOST_ACC void operator()(char const* format, long long value)
        {
            auto const bits = static_cast<unsigned long long>(value);
            if(value < 0)
                put('-');
            (*this)(format, value < 0 ? 0 - bits : bits);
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

    //! A text that contains the name of `T`, for code that has no `typeid`.
    template<typename T>
    ALPAKA_FN_HOST_ACC char const* signatureWith() // NOLINT(modernize-use-trailing-return-type)
    {
        return __PRETTY_FUNCTION__;
    }

#if ALPAKA_DEVICE_COMPILER
    //! The running kernel's name, for error messages. It is in shared memory, so that accessors need not carry it.
    struct RunningKernel
    {
        char const* signature;
        //! `~signature`. An unchecked launch leaves this struct uninitialised, and then the two do not match.
        unsigned long long complement;
    };

    __device__ inline auto runningKernel() -> RunningKernel&
    {
        __shared__ RunningKernel kernel;
        return kernel;
    }

    template<typename TGetSignature>
    __device__ void announce(TGetSignature const& getSignature)
    {
        if(threadIdx.x + threadIdx.y + threadIdx.z == 0)
        {
            char const* const signature = getSignature();
            runningKernel() = {signature, ~reinterpret_cast<unsigned long long>(signature)};
        }
        __syncthreads();
    }

    //! Sets `runningKernel()`. All threads of a checked launch first call this or `announceLabel`; both are barriers.
    template<typename TKernel>
    __device__ void announceKernel()
    {
        detail::announce([] { return signatureWith<TKernel>(); });
    }

    template<std::size_t Size>
    __device__ void announceLabel(char const (&label)[Size])
    {
        // Copied, since on AMD GPUs a kernel's parameters are private to each thread. `putType` expects "= label]".
        __shared__ char text[Size + 3];
        detail::announce(
            [&]
            {
                char* end = text;
                *end++ = '=';
                *end++ = ' ';
                for(std::size_t i = 0; label[i] != '\0'; ++i)
                    *end++ = label[i];
                *end++ = ']';
                *end = '\0';
                return text;
            });
    }

    //! Prints `line` with the block and the thread, and with `NamesKernel` the kernel's name if that is known.
    template<bool NamesKernel>
    __device__ void printWithPlace(LinePrinter& line)
    {
        if constexpr(NamesKernel)
            if(auto const kernel = runningKernel(); kernel.signature != nullptr
               && kernel.complement == ~reinterpret_cast<unsigned long long>(kernel.signature))
            {
                line("", ", in the kernel");
                line.putType(kernel.signature);
            }
        printf(
            "alpaka: %s, at block (%u, %u, %u), thread (%u, %u, %u)\n",
            line.text,
            +blockIdx.z,
            +blockIdx.y,
            +blockIdx.x,
            +threadIdx.z,
            +threadIdx.y,
            +threadIdx.x);
    }
#endif
} // namespace alpaka::detail
