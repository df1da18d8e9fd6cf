// The members that the primary template of Pack and its specialisation have in common.

static_assert(N > 0, "A Pack holds at least one value.");
using value_type = T;

//! As with a number, `Pack{}` is zero, and a plain declaration leaves the lanes uninitialised.
Pack() = default;

//! `value` in every lane. A template only so that `{{value}}` prefers the next one, about which clang does not warn.
template<typename = void>
ALPAKA_FN_HOT constexpr explicit(false) Pack(T const value) : Pack(all(value))
{
}

ALPAKA_FN_HOT constexpr explicit(false) Pack(T const (&value)[1]) : Pack(all(value[0]))
{
}

template<std::convertible_to<T>... TRest>
ALPAKA_FN_HOT constexpr explicit(false) Pack(T const first, T const second, TRest const... rest)
    : values{first, second, static_cast<T>(rest)...}
{
    static_assert(detail::requireValuePerLane<N, 2 + sizeof...(TRest)>());
}

template<std::size_t Count>
    requires(Count > 1)
ALPAKA_FN_HOT constexpr explicit(false) Pack(T const (&lanes)[Count])
    : Pack(detail::byLane<T, N>([&](std::size_t lane) { return lanes[lane]; }))
{
    static_assert(detail::requireValuePerLane<N, Count>());
}

//! Packs of integers convert as their numbers do. Another width is a compile error with a message.
template<typename TOther, std::size_t M>
    requires(std::is_same_v<TOther, T> ? M != N : std::is_integral_v<TOther> && std::is_integral_v<T>)
ALPAKA_FN_HOT constexpr explicit(false) Pack(Pack<TOther, M> const& other) : Pack(detail::asPack<T, N>(other))
{
}

[[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
{
    return N;
}

[[nodiscard]] ALPAKA_FN_HOT static constexpr auto all(T const& value) -> Pack
{
    return detail::byLane<T, N>([&](std::size_t) __attribute__((always_inline)) { return value; });
}

ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) -> T&
{
    return values[lane];
}

ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) const -> T const&
{
    return values[lane];
}
