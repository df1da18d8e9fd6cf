// Math on packs against <cmath>. `script/check simd aarch64` runs this for the other instruction sets.

#include "Test.hpp"

#include <alpaka/simd.hpp>

#include <bit>
#include <iomanip>
#include <random>

namespace
{
    constexpr alpaka::math::MathStdLib packContext;

    template<typename T>
    using MathArguments = std::vector<T>;

    //! How many values of `T` lie between the two. A NaN, an infinity or the sign of a zero must match.
    template<typename T>
    auto ulpsBetween(T actual, T expected) -> std::uint64_t
    {
        constexpr auto never = std::numeric_limits<std::uint64_t>::max();
        if(std::isnan(actual) || std::isnan(expected))
            return std::isnan(actual) && std::isnan(expected) ? 0 : never;
        if(std::signbit(actual) != std::signbit(expected) || std::isinf(actual) != std::isinf(expected))
            return never;
        using Bits = alpaka::detail::UnsignedOfSize<sizeof(T)>;
        auto const a = std::bit_cast<Bits>(actual), b = std::bit_cast<Bits>(expected);
        return std::max(a, b) - std::min(a, b);
    }

    //! Each pair of special values, then random ones of all magnitudes, and from the ranges where functions change.
    template<typename T>
    auto argumentPairs(std::size_t count) -> std::array<MathArguments<T>, 2>
    {
        using Limits = std::numeric_limits<T>;
        MathArguments<T> special{Limits::quiet_NaN()};
        for(T const x :
            {T(0),
             Limits::denorm_min(),
             Limits::min() / 2,
             Limits::min(),
             T(0.5),
             T(1),
             T(2),
             T(2.5),
             T(3),
             Limits::max(),
             Limits::infinity()})
            special.insert(special.end(), {x, -x});
        std::array<MathArguments<T>, 2> pairs;
        for(T const x : special)
            for(T const y : special)
                pairs[0].push_back(x), pairs[1].push_back(y);

        std::mt19937_64 engine(sizeof(T));
        constexpr std::array reaches{1e-3, 1.0, 4.0, 30.0, 160.0, 1100.0, 1e7};
        for(auto& numbers : pairs)
            while(numbers.size() < count)
            {
                auto const kind = engine() % (reaches.size() + 3);
                double const unit = std::uniform_real_distribution(-1.0, 1.0)(engine);
                if(kind < reaches.size())
                    numbers.push_back(static_cast<T>(unit * reaches[kind]));
                else if(kind == reaches.size())
                    numbers.push_back(
                        static_cast<T>(1 + std::ldexp(unit, -static_cast<int>(engine() % Limits::digits))));
                else if(T const x = std::bit_cast<T>(static_cast<alpaka::detail::UnsignedOfSize<sizeof(T)>>(engine()));
                        x == x)
                    numbers.push_back(x);
            }
        return pairs;
    }

    template<typename T>
    using OnArrays = void (*)(T* out, T const* x, T const* y);

    template<typename T, std::size_t N, typename TFunction>
    void onPackAt(T* out, T const* x, T const* y)
    {
        alpaka::Pack<T, N> a, b;
        std::copy_n(x, N, a.values);
        std::copy_n(y, N, b.values);
        auto const result = TFunction{}(a, b);
        for(std::size_t lane = 0; lane != N; ++lane)
            out[lane] = static_cast<T>(result[lane]);
    }

    template<typename T>
    struct PackFunction
    {
        static constexpr std::size_t width = alpaka::detail::registerBytes / sizeof(T);

        char const* name;
        std::uint64_t ulps;
        T (*expected)(T x, T y);
        OnArrays<T> whole;
        OnArrays<T> single;

        template<typename TFunction>
        static auto of(char const* name, std::uint64_t ulps, T (*expected)(T, T), TFunction /*function*/)
            -> PackFunction
        {
            return {name, ulps, expected, onPackAt<T, width, TFunction>, onPackAt<T, 1, TFunction>};
        }

        void check(MathArguments<T> const& x, MathArguments<T> const& y) const
        {
            std::uint64_t worst = 0;
            std::size_t worstAt = 0, laneDependent = 0;
            std::array<T, width> results;
            for(std::size_t i = 0; i != x.size(); ++i)
            {
                if(i % width == 0)
                    whole(results.data(), &x[i], &y[i]);
                T alone;
                single(&alone, &x[i], &y[i]);
                laneDependent += ulpsBetween(alone, results[i % width]) != 0;
                if(auto const error = ulpsBetween(results[i % width], expected(x[i], y[i])); error > worst)
                    worst = error, worstAt = i;
            }
            INFO(
                name << " of " << sizeof(T) << " bytes, worst at " << std::setprecision(17) << x[worstAt] << ", "
                     << y[worstAt]);
            CHECK(worst <= ulps);
            CHECK(laneDependent == 0);
        }
    };

    template<typename T>
    auto packFunctions() -> std::vector<PackFunction<T>>
    {
#define ROW(name, ulps, expected, ...)                                      \
    PackFunction<T>::of(                                                    \
        #name,                                                              \
        ulps,                                                               \
        [](T x, [[maybe_unused]] T y) { return static_cast<T>(expected); }, \
        [](auto x, [[maybe_unused]] auto y) { return alpaka::math::name(packContext, __VA_ARGS__); }),
#define ONE(name, ulps) ROW(name, ulps, std::name(x), x)
#define TWO(name, ulps) ROW(name, ulps, std::name(x, y), x, y)
        // clang-format off
        return {
            ONE(acos, 4) ONE(acosh, 4) ONE(asin, 4) ONE(asinh, 4) ONE(atan, 4) TWO(atan2, 4) ONE(atanh, 4) ONE(cbrt, 4)
            ONE(cos, 4) ONE(cosh, 4) ONE(erf, 4) ONE(erfc, 4) ONE(exp, 4) ONE(exp2, 4) ONE(expm1, 4) TWO(hypot, 4)
            ONE(log, 4) ONE(log10, 4) ONE(log1p, 4) ONE(log2, 4) TWO(pow, 4) ONE(sin, 4) ONE(sinh, 4) ONE(tan, 4)
            ONE(tanh, 4)
            ONE(abs, 0) ONE(ceil, 0) TWO(copysign, 0) ONE(floor, 0) TWO(fmod, 0) ONE(isfinite, 0) ONE(isinf, 0)
            ONE(isnan, 0) ONE(lgamma, 0) TWO(remainder, 0) ONE(round, 0) ONE(sqrt, 0) ONE(tgamma, 0) ONE(trunc, 0)
            ROW(fma, 0, std::fma(x, y, x), x, y, x)
            ROW(rsqrt, 0, 1 / std::sqrt(x), x)
            ROW(min, 0, alpaka::math::min(packContext, x, y), x, y)
            ROW(max, 0, alpaka::math::max(packContext, x, y), x, y)};
        // clang-format on
#undef TWO
#undef ONE
#undef ROW
    }
} // namespace

TEMPLATE_TEST_CASE("math on packs is within its ulps of <cmath>, whatever the lane and the width", "", float, double)
{
    auto const [x, y] = argumentPairs<TestType>(1 << 14);
    for(auto const& function : packFunctions<TestType>())
        function.check(x, y);
}

TEST_CASE("math takes packs of any width, numbers beside them, and integers")
{
    namespace math = alpaka::math;
    using alpaka::Pack;
    Pack<float, 3> const odd{{0.5F, 2, 30}};
    Pack<double, 32> wide{};
    std::iota(wide.values, wide.values + 32, 1);
    Pack<int, 4> const integers{{-3, 0, 4, 9}};

    static_assert(std::is_same_v<decltype(math::pow(packContext, odd, 2.5)), Pack<float, 3>>);
    static_assert(std::is_same_v<decltype(math::sqrt(packContext, integers)), Pack<double, 4>>);
    static_assert(std::is_same_v<decltype(math::min(packContext, integers, 1)), Pack<int, 4>>);
    static_assert(std::is_same_v<decltype(math::isnan(packContext, odd)), alpaka::Mask<float, 3>>);
    for(int lane = 0; lane != 3; ++lane)
        CHECK(math::pow(packContext, 2, odd)[lane] == math::pow(packContext, 2, Pack<float, 1>{{odd[lane]}})[0]);
    for(int lane = 0; lane != 32; ++lane)
        CHECK(math::log(packContext, wide)[lane] == math::log(packContext, Pack<double, 2>::all(wide[lane]))[1]);
    CHECK(
        all(math::sqrt(packContext, math::abs(packContext, integers) * math::abs(packContext, integers))
            == Pack<double, 4>{{3, 0, 4, 9}}));
    CHECK(all(math::max(packContext, integers, 0.5) == Pack<double, 4>{{0.5, 0.5, 4, 9}}));
    CHECK(all(math::lround(packContext, odd) == Pack<long, 3>{{1, 2, 30}}));

    Pack<float, 3> sine, cosine;
    math::sincos(packContext, odd, sine, cosine);
    for(int lane = 0; lane != 3; ++lane)
    {
        CHECK(ulpsBetween(sine[lane], std::sin(odd[lane])) <= 4);
        CHECK(ulpsBetween(cosine[lane], std::cos(odd[lane])) <= 4);
    }
}
