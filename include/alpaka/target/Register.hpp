#pragma once

// A CPU's vector registers, as the vector types of g++ and clang. An operator on one is an instruction at any level of
// optimisation.

#include "alpaka/target/Intrinsics.hpp"
#include "alpaka/target/Linkage.hpp"

#include <cstdint>

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
#if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
    inline constexpr std::size_t registerBytes = 64;
#elif defined(__AVX2__)
    inline constexpr std::size_t registerBytes = 32;
#else
    inline constexpr std::size_t registerBytes = 16;
#endif

    template<std::size_t Bytes>
    using SignedOfSize = std::conditional_t<
        (Bytes < 4),
        std::conditional_t<Bytes == 1, std::int8_t, std::int16_t>,
        std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>;

    template<std::size_t Bytes>
    using UnsignedOfSize = std::make_unsigned_t<SignedOfSize<Bytes>>;

    //! The type of a vector lane that holds a `T`, or void if none can.
    template<typename T>
    struct LaneType
    {
        using type = std::conditional_t<std::is_same_v<T, float> || std::is_same_v<T, double>, T, void>;
    };

    template<std::integral T>
        requires(!std::is_same_v<T, bool> && sizeof(T) <= 8)
    struct LaneType<T>
    {
        using type = std::conditional_t<std::is_signed_v<T>, SignedOfSize<sizeof(T)>, UnsignedOfSize<sizeof(T)>>;
    };

    template<typename T>
        requires std::is_enum_v<T>
    struct LaneType<T> : LaneType<std::underlying_type_t<T>>
    {
    };

    template<typename T>
    using LaneOf = typename LaneType<T>::type;

    //! Whether `N` values of `T` fill whole registers, or a half, a quarter... of one. Other packs are computed lane by
    //! lane.
    template<typename T, std::size_t N>
    inline constexpr bool fitsRegisters
        = ThisTarget::hasVectorRegisters && !std::is_void_v<LaneOf<T>> && N > 1 && (N & (N - 1)) == 0;

    //! How many of `N` values of `T` share a register.
    template<typename T, std::size_t N>
    inline constexpr std::size_t lanesPerRegister = N * sizeof(T) < registerBytes ? N : registerBytes / sizeof(T);

    template<typename TLane, std::size_t Count>
    struct RegisterType
    {
        // NOLINTBEGIN(modernize-use-using): g++ ignores these attributes on a dependent alias.
        typedef TLane type __attribute__((vector_size(Count * sizeof(TLane))));
        typedef TLane InMemory __attribute__((vector_size(Count * sizeof(TLane)), aligned(alignof(TLane)), may_alias));
        // NOLINTEND(modernize-use-using)
    };

    template<typename TLane, std::size_t Count>
    using Register = typename RegisterType<TLane, Count>::type;

    //! `first` needs only the alignment of one value.
    template<typename TLane, std::size_t Count>
    ALPAKA_FN_HOT auto readRegister(void const* first) -> Register<TLane, Count>
    {
        return *static_cast<typename RegisterType<TLane, Count>::InMemory const*>(first);
    }

    template<typename TLane, std::size_t Count>
    ALPAKA_FN_HOT void writeRegister(void* first, Register<TLane, Count> lanes)
    {
        *static_cast<typename RegisterType<TLane, Count>::InMemory*>(first) = lanes;
    }

// Spelled out, because nvcc drops the expansion of a parameter pack in the builtin below.
#define ALPAKA_LANES_2(first) first, first + 1
#define ALPAKA_LANES_4(first) ALPAKA_LANES_2(first), ALPAKA_LANES_2(first + 2)
#define ALPAKA_LANES_8(first) ALPAKA_LANES_4(first), ALPAKA_LANES_4(first + 4)
#define ALPAKA_LANES_16(first) ALPAKA_LANES_8(first), ALPAKA_LANES_8(first + 8)
#define ALPAKA_LANES_32(first) ALPAKA_LANES_16(first), ALPAKA_LANES_16(first + 16)
#define ALPAKA_LANES_64(first) ALPAKA_LANES_32(first), ALPAKA_LANES_32(first + 32)

    //! `Count` lanes from `First` on, of those of `a` followed by those of `b`.
    template<int First, std::size_t Count, typename TRegister>
    ALPAKA_FN_HOT auto lanesFrom(TRegister a, TRegister b)
    {
#if !defined(__clang__) && __GNUC__ < 12
        TRegister const both[] = {a, b};
        using Lane = std::remove_cvref_t<decltype(a[0])>;
        return detail::readRegister<Lane, Count>(reinterpret_cast<Lane const*>(both) + First);
#else
        if constexpr(Count == 2)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_2(First));
        else if constexpr(Count == 4)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_4(First));
        else if constexpr(Count == 8)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_8(First));
        else if constexpr(Count == 16)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_16(First));
        else if constexpr(Count == 32)
            return __builtin_shufflevector(a, b, ALPAKA_LANES_32(First));
        else
            return __builtin_shufflevector(a, b, ALPAKA_LANES_64(First));
#endif
    }

#undef ALPAKA_LANES_64
#undef ALPAKA_LANES_32
#undef ALPAKA_LANES_16
#undef ALPAKA_LANES_8
#undef ALPAKA_LANES_4
#undef ALPAKA_LANES_2

    //! Whether registers of two floats are halves of wider ones, in which the processor computes all four lanes.
#if defined(__SSE2__) && !ALPAKA_DEVICE_PASS
    inline constexpr bool computesAbsentLanes = true;
#else
    inline constexpr bool computesAbsentLanes = false;
#endif

    //! Returns a number or a register. On such a processor, the compiler must then compute exactly its lanes: it can
    //! neither drop some, nor join them with others. What it would put in absent lanes may raise an exception.
    template<typename T>
    ALPAKA_FN_HOT auto sealed(T value) -> T
    {
#if defined(__SSE2__) && !ALPAKA_DEVICE_PASS
        if constexpr(std::is_integral_v<T>)
            asm("" : "+r"(value));
        else
            asm("" : "+x"(value));
#endif
        return value;
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
