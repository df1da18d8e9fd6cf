// Numbers of another type beside packs, as the bounds of loops, and in folds: as for plain numbers, or refused.

#include "Launching.hpp"
#include "MemoryChecks.hpp"

#include <alpaka/algorithm.hpp>
#include <alpaka/collective.hpp>
#include <alpaka/simd.hpp>

namespace conversions
{
    using alpaka::Pack;
    using alpaka::Vec;
    using alpaka::test::Ints;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"

    //! The line of the first expression whose lanes differ from the plain numbers' result, in type or value, or 0.
    template<typename T, std::size_t N, typename TNumber>
    ALPAKA_FN_ACC auto firstUnlikeNumbers(Pack<T, N> const& pack, TNumber n) -> int
    {
#define SAME(...)                                                                                      \
    {                                                                                                  \
        auto const of = [&](auto x) { return __VA_ARGS__; };                                           \
        auto const lanes = of(pack);                                                                   \
        static_assert(std::is_same_v<std::remove_cvref_t<decltype(lanes[0])>, decltype(of(pack[0]))>); \
        for(std::size_t lane = 0; lane != N; ++lane)                                                   \
            if(lanes[lane] != of(pack[lane]))                                                          \
                return __LINE__;                                                                       \
    }
        SAME(x < n)
        SAME(n <= x)
        SAME(x == n)
        SAME(decltype(x){1} + decltype(x)(2) * decltype(x){})
        if constexpr(std::is_integral_v<T>)
        {
            constexpr alpaka::math::MathStdLib context;
            SAME((x + x) / 2 + x)
            SAME(x / n - n % (x | 1))
            SAME(-x ^ (~x & n))
            SAME((x >> std::uint64_t{9}) + (std::uint64_t{1} << (x & 63)))
            SAME(alpaka::select(x > 9, x, n))
            SAME(alpaka::math::min(context, x, n))
            SAME(x /= n)
            SAME(x -= n)
            SAME(x %= n)
            SAME(x = x + 1)
        }
#undef SAME
        return 0;
    }

#pragma GCC diagnostic pop

    struct MixTypes
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto lines) const
        {
            int const integers[] = {9, 256, -1, 70000};
            double const reals[] = {0.5, 0.1, 1e300, -1e-300};
            lines[i] = firstUnlikeNumbers(Pack<std::uint8_t, 4>{0, 9, 200, 255}, integers[i])
                + firstUnlikeNumbers(Pack<std::int16_t, 3>{-300, 9, 32767}, static_cast<unsigned>(integers[i]))
                + firstUnlikeNumbers(Pack<int, 2>{-7, 9}, integers[i] * (std::int64_t{1} << (11 * i)))
                + firstUnlikeNumbers(Pack<float, 4>{0, 0.1F, 0.5F, 3e38F}, reals[i]);
            using alpaka::math::constants::pi; // A host constant, to which GPU code cannot refer.
            Pack<double, 2> angles{pi};
            lines[i] += all((angles /= pi) * pi == pi) ? 0 : __LINE__;
        }
    };

    BACKEND_TEST("a number of another type beside a pack gives what it gives beside each lane")
    {
        CHECK(alpaka::test::reportOfForEach<TestType>(4, 4, MixTypes{}) == Ints{0, 0, 0, 0});
    }

    TEST_CASE("packs do not lose a number that their lanes cannot hold")
    {
        CHECK((Pack<float, 4>{1e30F} * 1e-50)[3] == static_cast<float>(1e30F * 1e-50));
        CHECK((1e50 / Pack<float, 4>{1e30F})[3] == static_cast<float>(1e50 / 1e30F));
        static_assert(std::is_same_v<decltype(2.5 * Pack<float, 4>{}), Pack<float, 4>>);

        auto const bytes = [](auto lanes) { return Pack<std::uint8_t, lanes.size()>{200}; };
        CHECK(sum(Pack<std::uint8_t, 4>{200}) == 800);
        CHECK(alpaka::sumOverLanes<4>(0, 11, bytes) == 2200);
        CHECK(alpaka::sumOverLanes<4>(0, 11, [&](auto lanes) { return Vec{bytes(lanes)}; })[0] == 2200);
        CHECK_REFUSED("256*castVec", Vec{Pack<std::uint8_t, 4>{200}} / 256);
        CHECK_REFUSED("257*castVec", Vec{std::uint8_t{200}} / 257);
    }

    TEST_CASE("an offset of a wider type widens the index of lanes")
    {
        constexpr std::int64_t far = std::int64_t{1} << 40;
        CHECK((far + alpaka::Lanes<int, 4>{-3}).indices()[1] == far - 2);
        CHECK((alpaka::Lanes<Vec<alpaka::DimInt<2>, short>, 4>{{1, 2}} - Vec{70000, 1}).first == Vec{-69999, 1});
    }

    //! Counts the indices of each kind of range, in a single thread.
    struct CountRanges
    {
        template<typename TFirst, typename TLast>
        ALPAKA_FN_ACC void operator()(auto const& acc, auto counts, int kind, TFirst first, TLast last) const
        {
            auto const count = [&](auto const& range)
            {
                for([[maybe_unused]] auto const index : range)
                    ++counts[0];
            };
            if(kind == 0)
                count(alpaka::uniformElements(acc, first, last));
            else if(kind == 1)
                count(alpaka::independentGroupElements(acc, first, last));
            else if(kind == 2)
                alpaka::block::forEach(acc, alpaka::Box{first, last}, [&](auto) { ++counts[0]; });
            else if(kind == 3)
                alpaka::forEachLanes<2>(first, last, [&](auto lanes) { counts[0] += int{lanes.size()}; });
            else if(kind == 4)
                count(alpaka::uniformElementsND(acc, Vec{last}));
            else if(kind == 5)
                count(alpaka::uniformGroups(acc, last));
            else
                count(alpaka::independentGroups(acc, last));
        }
    };

    template<typename TTag, typename TIdx>
    auto countOfRange(int kind, auto first, auto last) -> int
    {
        alpaka::WorkDivMembers<alpaka::DimInt<1>, TIdx> const one(1, 1, 1);
        return alpaka::test::reportOfExec<TTag>(1, one, CountRanges{}, kind, first, last)[0];
    }

    BACKEND_TEST("a loop with a negative end is empty, also if its index is unsigned")
    {
        for(int kind = 0; kind != 7; ++kind)
        {
            CAPTURE(kind);
            CHECK(countOfRange<TestType, unsigned>(kind, 0U, 5) == 5);
            CHECK(countOfRange<TestType, unsigned>(kind, 0U, -1) == 0);
        }
    }

    TEST_CASE("a loop whose bounds leave its index type is refused")
    {
        using Tag = alpaka::TagCpuSerial;
        for(int const kind : {0, 1})
            CHECK(countOfRange<Tag, int>(kind, -1, std::size_t{9}) == 10);
        for(int const kind : {2, 3})
            CHECK_REFUSED("from -1 to 9*ends at 0", countOfRange<Tag, int>(kind, -1, std::size_t{9}));
        for(int const kind : {0, 1, 4, 5, 6})
            CHECK_REFUSED("0 to 4294967299*2147483647", countOfRange<Tag, int>(kind, 0, (std::size_t{1} << 32U) + 3));
    }

    enum Large : std::uint64_t
    {
    };

    enum Small
    {
        one = 1
    };

    struct Metres
    {
        operator double() const;
    };

    using alpaka::Complex;
    using alpaka::detail::widens;
    using Vec1d = Vec<alpaka::DimInt<1>, double>;
    static_assert(!widens<Large, int>() && widens<Large, std::uint64_t>() && widens<Small, int>());
    static_assert(!widens<Metres, int>() && !widens<Metres, float>() && widens<Metres, double>());
    static_assert(!widens<Complex<double>, Complex<float>>() && widens<Complex<float>, Complex<double>>());
    static_assert(!widens<double, Complex<float>>() && widens<int, Complex<float>>());
    static_assert(!widens<Vec1d, int>() && !widens<Vec1d, Vec<alpaka::DimInt<1>, int>>() && widens<float, Vec1d>());
    using Vec3d = Vec<alpaka::DimInt<3>, double>;
    using Complexes = Vec<alpaka::DimInt<2>, Complex<float>>;
    static_assert(widens<Vec3d, Vec3d>() && widens<Complexes, Complexes>());
    static_assert(!widens<std::pair<int, double>, std::pair<int, int>>());
    static_assert(widens<std::pair<int, float>, std::pair<long, double>>());
#if !ALPAKA_DEVICE_COMPILER
    static_assert(!widens<long double, double>() && !widens<int, bool>() && widens<bool, int>());
    static_assert(!widens<__int128_t, std::int64_t>() && widens<std::uint64_t, __int128_t>());
#    if defined(__FLT16_MAX__) && defined(__x86_64__)
    static_assert(!widens<_Float16, int>() && !widens<float, _Float16>() && widens<_Float16, float>());
    static_assert(std::is_same_v<alpaka::detail::ScannedAs<_Float16, int>, _Float16>);
#    endif
#endif
} // namespace conversions
