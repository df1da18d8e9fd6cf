#pragma once

// A CPU's vector registers, as the vector types of g++ and clang. An operator on one is an instruction at any level of
// optimisation.

#include "alpaka/core/Integers.hpp"

namespace alpaka::detail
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
        = !ALPAKA_DEVICE_PASS && !std::is_void_v<LaneOf<T>> && N > 1 && (N & (N - 1)) == 0;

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
} // namespace alpaka::detail
