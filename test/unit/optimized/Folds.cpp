// The fold that block loops and the algorithms share, in each of its groupings.

#include "Test.hpp"

#include <alpaka/ext/collective/FoldRange.hpp>

#include <cmath>
#include <random>

TEMPLATE_TEST_CASE("a fold takes each value once and in order, however it groups them", "", signed char, int, unsigned)
{
    using alpaka::detail::foldRange;
    auto const plus = alpaka::detail::combinerFor<float, alpaka::DefaultTag>(std::plus{});
    auto const leftmost = [](float a, float /*b*/) { return a; };
    auto const rightmost = [](float /*a*/, float b) { return b; };
    TestType const last = std::numeric_limits<TestType>::max();
    for(int count = 1; count != 100; ++count)
    {
        CAPTURE(count);
        auto const first = static_cast<TestType>(last - static_cast<TestType>(count));
        auto const distance = [&](TestType x) { return static_cast<float>(last - x); };
        CHECK(foldRange<float>(first, last, distance, leftmost) == static_cast<float>(count));
        CHECK(foldRange<float>(first, last, distance, rightmost) == 1);
        auto const checkSums = [&]<std::size_t Lanes>(alpaka::DimInt<Lanes>)
        {
            auto next = first;
            auto const inTurn = [&](TestType x) { return x == next++ ? distance(x) : -1e9F; };
            CHECK(2 * foldRange<float, Lanes>(first, last, inTurn, plus) == static_cast<float>(count * (count + 1)));
            CHECK(std::signbit(foldRange<float, Lanes>(first, last, [](TestType) { return -0.F; }, plus)));
        };
        checkSums(alpaka::DimInt<1>{});
        checkSums(alpaka::DimInt<16>{});
        checkSums(alpaka::DimInt<32>{});
    }
}

namespace folds
{
    struct Padded
    {
        double first;
        int second;

        auto operator==(Padded const&) const -> bool = default;
    };

    //! Its members do not lie where their sizes suggest.
    struct Misleading
    {
        char first;
        alignas(2) char second;
        unsigned low : 7;
        unsigned high : 9;

        auto operator==(Misleading const&) const -> bool = default;
    };

    //! It has no default constructor.
    struct Sealed
    {
        constexpr Sealed(double x, int y) : first(x), second(y)
        {
        }

        double first;
        int second;

        auto operator==(Sealed const&) const -> bool = default;
    };

    //! Its constructor would accept the probe for a struct's members, but not compile with it.
    struct Fixed
    {
        int raw;

        ALPAKA_FN_HOST_ACC constexpr Fixed(auto number) : raw(number * 256)
        {
        }
    };

    struct WithFixed
    {
        double first;
        Fixed second;
    };

    static_assert(alpaka::detail::Splittable<WithFixed>);

    using alpaka::detail::wordBytesAt;
    static_assert(wordBytesAt<Padded, 0>() == 8 && wordBytesAt<Padded, 8>() == 4 && wordBytesAt<Padded, 12>() == 4);
    static_assert(wordBytesAt<std::pair<int, double>, 0>() == 4 && wordBytesAt<std::pair<int, double>, 8>() == 8);
    static_assert(wordBytesAt<alpaka::Located<double, alpaka::Vec<alpaka::DimInt<2>, int>>, 8>() == 4);

    //! Compares a fold in lanes with one in order.
    template<typename TOp>
    void checkInLanes(auto const& valueAt, TOp op)
    {
        using T = decltype(valueAt(0));
        auto const combine = alpaka::detail::combinerFor<T, alpaka::DefaultTag>(op);
        auto expected = valueAt(0);
        for(int count = 1; count != 200; expected = op(expected, valueAt(count++)))
        {
            CAPTURE(count);
            REQUIRE(alpaka::detail::foldRange<T, 32>(0, count, valueAt, combine) == expected);
        }
    }
} // namespace folds

TEST_CASE("structs of any layout are folded in lanes")
{
    using namespace folds;
    auto const addBoth = []<typename T>(T a, T b) { return T{a.first + b.first, a.second + b.second}; };
    checkInLanes([](int i) { return Padded{0.5 * i, -i}; }, addBoth);
    checkInLanes([](int i) { return Sealed{0.5 * i, -i}; }, addBoth);
    checkInLanes([](int i) { return std::pair(i, 0.5 * i); }, addBoth);
    checkInLanes([](int i) { return alpaka::Vec{1.F, i, -i}; }, std::plus{});
    auto const misleading = [](int i)
    {
        auto const bits = static_cast<unsigned>(i) * 2654435761U;
        return Misleading{static_cast<char>(bits), static_cast<char>(bits >> 8U), bits >> 16U & 127U, bits >> 23U};
    };
    auto const flip = [](Misleading a, Misleading b)
    {
        a.first ^= b.first;
        a.second ^= b.second;
        a.low ^= b.low;
        a.high ^= b.high;
        return a;
    };
    checkInLanes(misleading, flip);
}

TEMPLATE_TEST_CASE(
    "in lanes too, a number wins against NaN and the lower index a tie",
    "",
    alpaka::Minimum,
    alpaka::Maximum)
{
    using Place = alpaka::Located<float, int>;
    auto const ofNumbers = alpaka::detail::combinerFor<float, alpaka::DefaultTag>(TestType{});
    auto const ofPlaces = alpaka::detail::combinerFor<Place, alpaka::DefaultTag>(TestType{});
    float const worst = std::is_same_v<TestType, alpaka::Minimum> ? INFINITY : -INFINITY;
    std::mt19937 random(1);
    for(int trial = 0; trial != 2000; ++trial)
    {
        CAPTURE(trial);
        std::vector<Place> places(1 + random() % 200);
        auto const leadingNans = random() % 100;
        for(std::size_t i = 0; i != places.size(); ++i)
        {
            float const number = trial % 4 == 0 ? worst : static_cast<float>(random() % 40);
            places[i] = {i < leadingNans || random() % 3 == 0 ? NAN : number, static_cast<int>(random())};
        }
        auto const rank = [&](Place const& place)
        {
            bool const isNan = std::isnan(place.value);
            return std::tuple(isNan, isNan ? 0 : worst > 0 ? place.value : -place.value, place.index);
        };
        auto const expected = rank(std::ranges::min(places, {}, rank));
        auto const count = places.size();
        auto const placeAt = [&](std::size_t i) { return places[i]; };
        auto const found = alpaka::detail::foldRange<Place, 32>(std::size_t{0}, count, placeAt, ofPlaces);
        REQUIRE(rank(found) == expected);
        auto const numberAt = [&](std::size_t i) { return places[i].value; };
        REQUIRE(
            rank({alpaka::detail::foldRange<float, 32>(std::size_t{0}, count, numberAt, ofNumbers), found.index})
            == expected);
    }
}
