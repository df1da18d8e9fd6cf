#pragma once

// The intrinsics that CUDA and HIP spell alike.

#include "alpaka/target/intrinsics/Common.hpp"

#include <cmath>
#include <cstdint>
#include <cstdio>

#if ALPAKA_DEVICE_COMPILER && ALPAKA_DEVICE_PASS
namespace alpaka::detail
{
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
    __device__ void printWithPlace(FailureLine& line)
    {
        if constexpr(NamesKernel)
            if(auto const kernel = runningKernel(); kernel.signature != nullptr
               && kernel.complement == ~reinterpret_cast<unsigned long long>(kernel.signature))
            {
                detail::appendText(line, ", in the kernel");
                line.putType(kernel.signature);
            }
        printf(
            "%s, at block (%u, %u, %u), thread (%u, %u, %u)\n",
            line.text,
            +blockIdx.z,
            +blockIdx.y,
            +blockIdx.x,
            +threadIdx.z,
            +threadIdx.y,
            +threadIdx.x);
    }

    //! The types as which the atomic functions take a `T` to compare it, and to add it.
    template<typename T>
    using Compared = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<BitsOf<T>>, BitsOf<T>>;

    template<typename T>
    using Summed = std::conditional_t<std::is_integral_v<T>, BitsOf<T>, T>;

// Defines the concept `nameTakes<T>`: whether the function `name` has an overload for `T`, which depends on the GPU and
// on the release. nvcc 12.4 crashes on such a test inside a function.
#    define ALPAKA_DETECT_OVERLOAD(name) \
        template<typename T>             \
        concept name##Takes = requires(T value) { ::name(&value, value); }
    ALPAKA_DETECT_OVERLOAD(atomicAdd);
    ALPAKA_DETECT_OVERLOAD(atomicExch);
    ALPAKA_DETECT_OVERLOAD(atomicMin);
    ALPAKA_DETECT_OVERLOAD(atomicMax);
    ALPAKA_DETECT_OVERLOAD(atomicInc);
    ALPAKA_DETECT_OVERLOAD(atomicDec);
    ALPAKA_DETECT_OVERLOAD(atomicAnd);
    ALPAKA_DETECT_OVERLOAD(atomicOr);
    ALPAKA_DETECT_OVERLOAD(atomicXor);
#    undef ALPAKA_DETECT_OVERLOAD

    struct CudaOrHip
    {
        static constexpr bool canThrow = false;
        static constexpr bool reachesHost = false;
        static constexpr bool hasComplexLibrary = false;
        static constexpr bool hasVectorRegisters = false;

        using Text = FailureLine;

        template<typename T>
        ALPAKA_FN_HOT static auto atomicRead(T const* source) -> T
        {
            return *static_cast<T const volatile*>(source);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto compareAndSwap(T* target, T compare, T value) -> T
        {
            using Bits = BitsOf<T>;
            if constexpr(sizeof(T) < 4)
                return swapWithinWord(target, compare, value);
            else
                return detail::bitCast<T>(::atomicCAS(
                    reinterpret_cast<Bits*>(target),
                    detail::bitCast<Bits>(compare),
                    detail::bitCast<Bits>(value)));
        }

        //! For an integer of 8 or 16 bits. It swaps the aligned word around it, and leaves the other bytes as they are.
        template<typename T>
        ALPAKA_FN_HOT static auto swapWithinWord(T* target, T compare, T value) -> T
        {
            auto const offset = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(target) % 4);
            auto* const word = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(target) - offset);
            auto const change = unsigned{static_cast<std::make_unsigned_t<T>>(compare ^ value)} << (8 * offset);
            for(unsigned old = atomicRead(word);;)
            {
                if(auto const own = static_cast<T>(old >> (8 * offset)); own != compare)
                    return own;
                auto const seen = ::atomicCAS(word, old, old ^ change);
                if(seen == old)
                    return compare;
                old = seen;
            }
        }

        template<typename TOp, typename T>
        ALPAKA_FN_HOT static auto atomicLoop(T* target, T value) -> T
        {
            for(T old = atomicRead(target);;)
            {
                T const updated = TOp::updated(old, value);
                if(detail::hasSameBits(updated, old))
                    return old;
                T const seen = compareAndSwap(target, old, updated);
                if(detail::hasSameBits(seen, old))
                    return old;
                old = seen;
            }
        }

#    define ALPAKA_ATOMIC(Name, Kind, As)                                                         \
        template<Kind T>                                                                          \
            requires(sizeof(T) >= 4 && atomic##Name##Takes<As<T>>)                                \
        ALPAKA_FN_HOT static auto atomic(Atomic##Name const&, T* target, T value) -> T            \
        {                                                                                         \
            return detail::bitCast<T>(                                                            \
                ::atomic##Name(reinterpret_cast<As<T>*>(target), detail::bitCast<As<T>>(value))); \
        }
        ALPAKA_ATOMIC(Add, typename, Summed)
        ALPAKA_ATOMIC(Exch, typename, BitsOf)
        ALPAKA_ATOMIC(Min, std::integral, Compared)
        ALPAKA_ATOMIC(Max, std::integral, Compared)
        ALPAKA_ATOMIC(Inc, std::unsigned_integral, BitsOf)
        ALPAKA_ATOMIC(Dec, std::unsigned_integral, BitsOf)
        ALPAKA_ATOMIC(And, std::integral, BitsOf)
        ALPAKA_ATOMIC(Or, std::integral, BitsOf)
        ALPAKA_ATOMIC(Xor, std::integral, BitsOf)
#    undef ALPAKA_ATOMIC
        static void atomic(...);

        ALPAKA_FN_HOT static auto threadRegister() -> unsigned
        {
            return threadIdx.x;
        }

        template<typename T>
        ALPAKA_FN_HOT static auto countBits(T bits) -> int
        {
            return static_cast<int>(sizeof(T) == 8 ? __popcll(bits) : __popc(static_cast<unsigned>(bits)));
        }

        template<typename T>
        ALPAKA_FN_HOT static auto lowestBit(T bits) -> int
        {
            return static_cast<int>(
                sizeof(T) == 8 ? __ffsll(static_cast<long long>(bits)) : __ffs(static_cast<int>(bits)));
        }

        template<typename T>
        ALPAKA_FN_HOT static auto sqrt(T x) -> T
        {
            return std::sqrt(x);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto rsqrt(T x) -> T
        {
            if constexpr(std::is_same_v<T, float>)
                return ::rsqrtf(x);
            else
                return ::rsqrt(static_cast<double>(x));
        }

        template<typename T>
        ALPAKA_FN_HOT static auto lgamma(T x) -> T
        {
            return std::lgamma(x);
        }

        //! This and `log1p` keep the sign of a zero, which ROCm 5.2's device library does not.
        template<typename T>
        ALPAKA_FN_HOT static auto expm1(T x) -> T
        {
            return x == 0 ? x : std::expm1(x);
        }

        template<typename T>
        ALPAKA_FN_HOT static auto log1p(T x) -> T
        {
            return x == 0 ? x : std::log1p(x);
        }

        template<typename T>
        ALPAKA_FN_HOT static void sincos(T angle, T& sine, T& cosine)
        {
            if constexpr(std::is_same_v<T, float>)
                ::sincosf(angle, &sine, &cosine);
            else
                ::sincos(angle, &sine, &cosine);
        }

        template<bool Greater, typename T>
        ALPAKA_FN_HOT static auto extreme(T a, T b) -> T
        {
            return Greater ? std::fmax(a, b) : std::fmin(a, b);
        }
    };
} // namespace alpaka::detail
#endif
