// The members that the primary template of Pack and its specialisation have in common.

static_assert(N > 0, "A Pack holds at least one value.");
using value_type = T;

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

//! Turns a mix of two widths into an error with a message. It is viable only once <alpaka/simd.hpp> is included.
template<std::size_t M, std::size_t = sizeof(detail::SameWidth<N, M>)>
ALPAKA_FN_HOT explicit(false) operator Pack<T, M>() const
{
    detail::SameWidth<N, M>::require();
    return {};
}

ALPAKA_FN_HOT friend constexpr auto operator-(Pack const& pack) -> Pack
{
    if constexpr(detail::computesInRegisters<T, N, detail::WrappingLane<T>>)
        if(!std::is_constant_evaluated())
            return detail::byRegister<T, detail::WrappingLane<T>>([](auto x) { return -x; }, pack);
    auto result = pack;
    for(auto& lane : result.values)
        lane = static_cast<T>(-lane);
    return result;
}

#define ALPAKA_PACK_OPERATOR(op, TLane)                                                               \
    ALPAKA_FN_HOT friend constexpr auto operator op(Pack const& a, Pack const& b)->Pack               \
    {                                                                                                 \
if constexpr(detail::computesInRegisters<T, N, TLane>)                                        \
    if(!std::is_constant_evaluated())                                                         \
        return detail::byRegister<T, TLane>([](auto x, auto y) { return x op y; }, a, b);     \
auto result = a;                                                                              \
for(std::size_t lane = 0; lane != N; ++lane)                                                  \
    result[lane] = static_cast<T>(result[lane] op b[lane]);                                   \
return result;                                                                                \
    }                                                                                                 \
    ALPAKA_FN_HOT friend constexpr auto operator op(Pack const& a, T const& b)->Pack                  \
    {                                                                                                 \
return a op all(b);                                                                           \
    }                                                                                                 \
    ALPAKA_FN_HOT friend constexpr auto operator op(T const& a, Pack const& b)->Pack                  \
    {                                                                                                 \
return all(a) op b;                                                                           \
    }                                                                                                 \
    ALPAKA_FN_HOT constexpr auto operator op##=(auto const& other)->Pack&                             \
    {                                                                                                 \
return *this = *this op other;                                                                \
    }
ALPAKA_PACK_OPERATOR(+, detail::WrappingLane<T>)
ALPAKA_PACK_OPERATOR(-, detail::WrappingLane<T>)
ALPAKA_PACK_OPERATOR(*, detail::WrappingLane<T>)
ALPAKA_PACK_OPERATOR(/, detail::PromotedLane<T>)
#undef ALPAKA_PACK_OPERATOR
