#pragma once

// `ThisTarget` is the processor that this pass compiles for: the host, or a device. Each has one header in intrinsics/,
// which Config.hpp selects.

#include "alpaka/target/Config.hpp"

#if ALPAKA_DEVICE_PASS
#    include ALPAKA_DEVICE_INTRINSICS
#else
#    include "alpaka/target/intrinsics/Host.hpp"
#endif

namespace alpaka::detail
{
    //! All that the library asks of a target. `real` stands for any floating-point type, and `word` for that, or any
    //! integer. Atomics are relaxed.
    template<typename T>
    concept Intrinsics = requires(float real, int word, typename T::Text text) {
        // Whether kernels can throw and catch.
        typename std::bool_constant<T::canThrow>;
        // Whether kernels can use the host's variables and call its functions.
        typename std::bool_constant<T::reachesHost>;
        // Whether `cexp` and the other complex functions of C exist.
        typename std::bool_constant<T::hasComplexLibrary>;
        // Whether packs are computed in vector registers. If not, they are moved as aligned structs.
        typename std::bool_constant<T::hasVectorRegisters>;
        // The alignment, if any, that the widest loads and stores need.
        typename std::integral_constant<std::size_t, T::wideMoveAlignment>;

        // Throws the first type with this text if it `canThrow`. Else it prints the text with the thread's place, and
        // with the kernel's name if the flag is set, and stops the kernel. `Text` is `std::string` or FailureLine.
        T::template fail<int, false>(text);

        { T::atomicRead(&word) } -> std::same_as<int>;
        // Stores the last argument if the word has the bits of the second. Returns the old value.
        { T::compareAndSwap(&word, word, word) } -> std::same_as<int>;
        // Overloaded for the operations and types that have an instruction, where it returns the old value. For any
        // others it is only declared, and returns void: icpx 2025.3 crashes if a requirement fails among many
        // overloads.
        T::atomic(AtomicAddInDeviceMemory{}, &word, word);
        // Stores `updated(old, value)` of the operation by compare-and-swap. It compares bits, so it ends on NaN too.
        { T::template atomicLoop<AtomicMin>(&word, word) } -> std::same_as<int>;
        // Reads plain data in the device's memory that nothing writes while the kernel runs.
        { T::readImmutable(&word) } -> std::same_as<int>;
        // The thread's index along the fastest dimension of its block if a register holds that, or else 0.
        { T::threadRegister() } -> std::same_as<unsigned>;

        // Both take any unsigned integer. `lowestBit` counts from 1, and gives 0 for 0.
        { T::countBits(0U) } -> std::same_as<int>;
        { T::lowestBit(0U) } -> std::same_as<int>;

        // As in <cmath>, but they need not set `errno`, and write no other global.
        { T::sqrt(real) } -> std::same_as<float>;
        { T::rsqrt(real) } -> std::same_as<float>;
        { T::lgamma(real) } -> std::same_as<float>;
        { T::expm1(real) } -> std::same_as<float>;
        { T::log1p(real) } -> std::same_as<float>;
        T::sincos(real, real, real);
        // `fmax` for true, `fmin` for false.
        { T::template extreme<true>(real, real) } -> std::same_as<float>;
    };

    static_assert(Intrinsics<ThisTarget>);

    template<typename TOp, typename T>
    concept HasAtomicInstruction
        = std::is_same_v<T, decltype(ThisTarget::atomic(TOp{}, static_cast<T*>(nullptr), T{}))>;
} // namespace alpaka::detail
