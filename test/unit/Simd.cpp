// Lanes, packs in memory, masks and stateless random numbers. `script/check simd aarch64` runs this for the other
// instruction sets.

#include "Launching.hpp"

#include <alpaka/simd.hpp>

#include <numeric>

namespace
{
    using Place = alpaka::Vec<alpaka::DimInt<2>, int>;

    //! Adds to each cell 1 more than its column, as its lane knows it.
    struct MarkLanes
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto at, auto marks, Place origin) const
        {
            auto const cell = at - origin;
            store(marks, cell, load(marks, cell) + (at.indices() - origin.x()) + 1);
        }
    };

    //! Launches over `wrap(box)` within a larger array, and checks that exactly the box has been marked, once.
    template<typename TTag>
    void checkMarks(Place first, Place size, auto const& wrap)
    {
        CAPTURE(first, size);
        auto const queue = alpaka::makeQueue<TTag>();
        auto host = alpaka::allocBuf<int>(alpaka::DevCpu{}, size + Place{0, 2});
        std::ranges::fill(host, 0);
        auto marks = alpaka::makeBuf(queue, host);
        alpaka::forEachSimd<TTag, int>(
            queue,
            wrap(alpaka::Box{first, first + size}),
            MarkLanes{},
            marks,
            first - Place{0, 1});
        alpaka::memcpy(queue, host, marks);
        int wrong = 0;
        for(int y = 0; y != size.y(); ++y)
            for(int x = 0; x != size.x() + 2; ++x)
                wrong += host(y, x) != (x == 0 || x > size.x() ? 0 : x + 1);
        CHECK(wrong == 0);
    }

    //! `matrix` is 3 x `n`, `columns` is its transpose, and both count from 0 row by row.
    struct MoveLanes
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto i, auto out, auto matrix, auto columns) const
        {
            auto const last = static_cast<unsigned>(alpaka::getWidth(matrix)) - 1;
            store(out, 0, i + 1, load(matrix, 1, i));
            store(out, 1, i, load(alpaka::slice(columns, alpaka::whole, 2), i) * 2.F);
            store(out, 2, i, gather(alpaka::slice(matrix, 0, alpaka::whole), last - i.indices()));
            store(alpaka::slice(out, 3, alpaka::Range{0, 2 * int(last) + 2, 2}), i, 7);
        }
    };

    enum class Side : std::uint8_t
    {
        left,
        right
    };

    //! The line of the first check that fails, or 0. Each lane must give what the number in it gives.
    template<typename T, std::size_t N>
    [[gnu::noinline]] ALPAKA_FN_ACC auto firstWrongOperator(int seed) -> int
    {
        alpaka::Pack<T, N> a, b;
        alpaka::Pack<Side, N> sides;
        decltype(+T{}) total = 0;
        for(int lane = 0; lane != int{N}; ++lane)
        {
            a[lane] = static_cast<T>((seed + 37 * lane) % 23 - (std::is_signed_v<T> ? 11 : 0));
            b[lane] = static_cast<T>((seed + 5 * lane) % 7 + 1);
            sides[lane] = static_cast<Side>((seed + lane) % 3 % 2);
            total += a[lane];
        }
#define SAME(packs, ...)                                                       \
    {                                                                          \
        auto const result = packs;                                             \
        for(std::size_t lane = 0; lane != N; ++lane)                           \
            if([[maybe_unused]] T const x = a[lane], y = b[lane];              \
               result[lane] != static_cast<decltype(+result[0])>(__VA_ARGS__)) \
                return __LINE__;                                               \
    }
        SAME(-a * b + 3 - a / b, -x * y + 3 - x / y)
        SAME((a < b && a >= 2) || !(5 != b), (x < y && x >= 2) || y == 5)
        SAME((a <= b && seed % 2 == 0) || a > 9 || a == b, (x <= y && seed % 2 == 0) || x > 9 || x == y)
        decltype(a < b) some = true, none{false};
        some &= (a < b) == (a > 0);
        none |= ((a < 3) ^ (b > 2)) & ((a > 5) != true);
        SAME(some | none, (x < y) == (x > 0) || ((x < 3) != (y > 2) && x <= 5))
        auto const moved = select(a < b, alpaka::Vec{1, 2} - alpaka::Vec{a, b} * 3, alpaka::Vec{7, 8});
        SAME(moved[0] + moved[1], x < y ? static_cast<T>(3 - 3 * x - 3 * y) : 15)
        SAME(select(a < b, a, 1), x < y ? x : 1)
        SAME(select(sides == Side::left && a < b, 0.5, 2), sides[lane] == Side::left && x < y ? 0.5 : 2)
        SAME(alpaka::select(seed % 2 == 0, 4, b), seed % 2 == 0 ? 4 : y)
        SAME(alpaka::convert<float>(a), x)
        SAME(alpaka::convert<std::int64_t>(b), y)
        SAME(alpaka::convert<std::uint8_t>(b), y) // NOLINT(bugprone-signed-char-misuse)
        if constexpr(std::is_integral_v<T>)
        {
            SAME(((a % b) ^ (b << 2)) | (~a & (a >> b)), ((x % y) ^ (y << 2)) | (~x & (x >> y)))
            auto c = b;
            SAME((c <<= 3) %= 5, (y << 3) % 5)
        }
#undef SAME
        for(std::size_t lane = 0; lane != N; ++lane)
        {
            auto one = alpaka::Pack<T, N>::all(0);
            one[lane] = 1;
            if(!any(one == 1) || any(one == 2) || !all(one < 2) || all(one == 0))
                return __LINE__;
        }
        return sum(a) == total ? 0 : __LINE__;
    }

    struct UseOperators
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int seed, auto lines) const
        {
            constexpr auto width = ALPAKA_DEVICE_PASS ? 4 : alpaka::detail::registerBytes / 4;
            lines[seed] = firstWrongOperator<float, width>(seed) + firstWrongOperator<int, width>(seed)
                + firstWrongOperator<double, width>(seed) + firstWrongOperator<std::int8_t, 2>(seed)
                + firstWrongOperator<std::uint64_t, 3>(seed);
        }
    };

    constexpr std::uint64_t drawSeed = 0xFEDC'BA98'7654'3210;
    constexpr std::uint64_t drawStep = 0x1'0000'0007;
    constexpr int drawCount = 14;

    //! 5 and 3 uniforms, then 3 and 3 normals. Not inlined, so that all back-ends share one copy for each width.
    template<typename TIndex>
    [[gnu::noinline]] ALPAKA_FN_ACC auto drawsAt(TIndex index)
    {
        std::array<decltype(alpaka::rand::uniforms<double, 1>(0, index, 0)[0] + 0), drawCount> draws;
        std::size_t next = 0;
        auto const keep = [&](auto const& numbers)
        {
            for(auto const& number : numbers)
                draws[next++] = alpaka::convert<double>(number);
        };
        keep(alpaka::rand::uniforms<float, 5>(drawSeed, index, drawStep));
        keep(alpaka::rand::uniforms<double, 3>(drawSeed, index, drawStep));
        keep(alpaka::rand::normals<float, 3>(drawSeed, index, drawStep));
        keep(alpaka::rand::normals<double, 3>(drawSeed, index, drawStep));
        return draws;
    }

    struct DrawLanes
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto i, auto out, int first) const
        {
            auto const draws = drawsAt(i);
            for(int k = 0; k != drawCount; ++k)
                store(out, k, i - first, draws[k]);
        }
    };
} // namespace

BACKEND_TEST("forEachSimd visits each index of a Box once, whatever its rows' length and start")
{
    constexpr int lowest = std::numeric_limits<int>::min(), highest = std::numeric_limits<int>::max();
    auto const plain = [](auto box) { return box; };
    for(int width = 0; width != 36; ++width)
        checkMarks<TestType>({-1, width % 7 - 3}, {1 + width % 3, width}, plain);
    checkMarks<TestType>({5, 2}, {0, 9}, plain);
    checkMarks<TestType>({0, lowest + 1}, {2, 19}, plain);
    checkMarks<TestType>({0, highest - 19}, {2, 19}, plain);
    checkMarks<TestType>({0, 3}, {1, 5003}, plain);
    for(int const tile : {0, 1, 20})
        checkMarks<TestType>(
            {1, 1},
            {7, 61},
            [=](auto box) { return alpaka::balanced(alpaka::tiled(box, Place{3, tile})); });
}

BACKEND_TEST("lanes load and store at any offset, alignment and stride, and gather")
{
    constexpr int n = 39;
    auto const queue = alpaka::makeQueue<TestType>();
    auto counting = alpaka::allocBuf<float>(alpaka::DevCpu{}, Place{3, n});
    std::iota(counting.begin(), counting.end(), 0.F);
    auto const matrix = alpaka::makeBuf(queue, counting);
    auto out = alpaka::allocBuf<double>(alpaka::getDev(queue), Place{4, 2 * n});
    alpaka::fill(queue, out, -1.0);
    alpaka::forEachSimd<TestType, float>(
        queue,
        unsigned{n},
        MoveLanes{},
        out,
        alpaka::asImmutable(matrix),
        alpaka::transpose(matrix));

    double result[4][2 * n];
    alpaka::memcpy(queue, result, out);
    for(int x = 0; x != 2 * n; ++x)
    {
        CAPTURE(x);
        CHECK(result[0][x] == (x >= 1 && x <= n ? n + x - 1 : -1));
        CHECK(result[1][x] == (x < n ? 2 * (2 * n + x) : -1));
        CHECK(result[2][x] == (x < n ? n - 1 - x : -1));
        CHECK(result[3][x] == (x % 2 == 0 ? 7 : -1));
    }
}

BACKEND_TEST("each lane of an operator, a mask or a conversion gives what its number gives")
{
    alpaka::test::checkAllAre(alpaka::test::reportOfForEach<TestType>(46, 46, UseOperators{}), 0);
}

BACKEND_TEST("random numbers for lanes are those for each index on the host")
{
    constexpr int first = -5, n = 31;
    auto const queue = alpaka::makeQueue<TestType>();
    auto out = alpaka::allocBuf<double>(alpaka::getDev(queue), Place{drawCount, n});
    alpaka::forEachSimd<TestType, double>(queue, alpaka::Box{first, first + n}, DrawLanes{}, out, first);
    double result[drawCount][n];
    alpaka::memcpy(queue, result, out);
    for(int i = 0; i != n; ++i)
    {
        auto const expected = drawsAt(first + i);
        for(int k = 0; k != drawCount; ++k)
        {
            CAPTURE(i, k);
            CHECK(std::abs(result[k][i] - expected[k]) <= (k < 8 ? 0 : k < 11 ? 4e-6 : 1e-14));
        }
    }
}

TEST_CASE("stateless uniforms are those of the engine at that subsequence and offset")
{
    using namespace alpaka::rand;
    constexpr std::uint64_t index = 0xAB'0000'0001;
    auto const floats = uniforms<float, 6>(drawSeed, index, drawStep);
    auto const doubles = uniforms<double, 2>(drawSeed, index, drawStep);
    Philox4x32x10 engine(drawSeed, index, 4 * drawStep), again = engine;
    Philox4x32x10 nextBlock(drawSeed, index, 4 * (drawStep + (std::uint64_t{1} << 48U)));
    for(int k = 0; k != 6; ++k)
        CHECK(floats[k] == UniformReal<float>{}(k < 4 ? engine : nextBlock));
    for(double const number : doubles)
        CHECK(number == UniformReal<double>{}(again));
    CHECK(uniforms<float, 6>(drawSeed, alpaka::Pack<std::uint64_t, 2>{{1, index}}, drawStep)[5][1] == floats[5]);
    CHECK(uniforms<float, 1>(drawSeed, index, drawStep + (std::uint64_t{1} << 48U))[0] != floats[4]);
    CHECK(uniforms<float, 1>(drawSeed, index, drawStep + (std::uint64_t{1} << 48U))[0] != floats[0]);
}

TEST_CASE("stateless normals have the moments of a normal distribution, and no correlation")
{
    constexpr int count = 20'000;
    double mean = 0, square = 0, fourth = 0, withPartner = 0, withNextStep = 0, withUniform = 0;
    for(int i = 0; i != count; ++i)
    {
        auto const [x, partner] = alpaka::rand::normals<double, 2>(1, i, 0);
        mean += x / count;
        square += partner * partner / count;
        fourth += x * x * x * x / count;
        withPartner += x * partner / count;
        withNextStep += x * alpaka::rand::normals<double, 1>(1, i, 1)[0] / count;
        withUniform += (x * x - 1) * (alpaka::rand::uniforms<double, 1>(1, i, 0)[0] - 0.5) / count;
    }
    double const fourSigma = 4 / std::sqrt(count);
    for(double const zero :
        {mean, (square - 1) / std::sqrt(2), (fourth - 3) / std::sqrt(96), withPartner, withNextStep, withUniform})
        CHECK(std::abs(zero) < fourSigma);
}

TEST_CASE("forEachLanes takes whole lanes first, then fewer, in rising order")
{
    auto const widths = []<std::size_t N>(std::integral_constant<std::size_t, N>, auto first, auto last)
    {
        std::vector<int> found;
        long next = first;
        auto const note = [&](auto lanes)
        {
            found.push_back(lanes.first == next ? int{lanes.size()} : -1);
            next += lanes.size();
        };
        alpaka::forEachLanes<N>(first, last, note);
        return found;
    };
    using alpaka::test::Ints;
    CHECK(widths(alpaka::DimInt<8>{}, -3, 20) == Ints{8, 8, 4, 2, 1});
    CHECK(widths(alpaka::DimInt<6>{}, 0, 11L) == Ints{6, 4, 1});
    CHECK(widths(alpaka::DimInt<1>{}, 0, 2) == Ints{1, 1});
    CHECK(widths(alpaka::DimInt<8>{}, 5, 4).empty());
    CHECK(widths(alpaka::DimInt<8>{}, 0U, -1).empty());
    CHECK(widths(alpaka::DimInt<32768>{}, std::int16_t{-32768}, std::int16_t{2}) == Ints{32768, 2});
}

TEST_CASE("a Pack is trivial, holds its values alone, and works in constant expressions")
{
    using alpaka::Pack;
    static_assert(sizeof(Pack<float, 8>) == 32 && alignof(Pack<float, 8>) == 4 && std::is_trivial_v<Pack<float, 8>>);
    static_assert((-Pack<int, 2>{{1, 2}} * Pack<int, 2>{3, 4} + Pack<int, 2>::all(1))[1] == -7);
    static_assert(std::is_same_v<decltype(Pack{{1.F, 2.F}}), Pack<float, 2>>);
    static_assert(alpaka::simdWidth<alpaka::DefaultTag, std::array<char, 100>> == 1);
    Pack<int, 2> pair{{1, 2}};
    auto const copied = pair;
    pair.values[1] = 3;
    CHECK(alpaka::test::Ints{copied[1], pair[1]} == alpaka::test::Ints{2, 3});
    Pack<alpaka::Complex<float>, 2> numbers;
    numbers[1] = {0, 2};
    CHECK((numbers * numbers)[1] == alpaka::Complex<float>{-4, 0});
    CHECK(std::signbit(Pack<double, 2>::all(-0.0)[1]));
    CHECK((Pack<std::int8_t, 4>::all(-128) / std::int8_t{-1})[3] == 128);
}

namespace
{
    //! Index `n` gets the sum of the first `n` values, and their count.
    struct SumsOfPrefixes
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&, int n, auto sums, auto values) const
        {
            auto const valueAndOne = [&](auto k)
            {
                auto const value = gather(values, n - k.indices());
                return alpaka::Vec{value, value / value};
            };
            sums[n] = alpaka::sumOverLanes<alpaka::simdWidth<TAcc, double>>(1, n + 1, valueAndOne);
        }
    };
} // namespace

BACKEND_TEST("a sum over lanes takes each index once")
{
    auto const queue = alpaka::makeQueue<TestType>();
    std::vector<double> counting(40);
    std::iota(counting.begin(), counting.end(), 1.0);
    auto sums = alpaka::allocBuf<alpaka::Vec<alpaka::DimInt<2>, double>>(alpaka::getDev(queue), 40);
    alpaka::forEach<TestType>(queue, 40, SumsOfPrefixes{}, sums, alpaka::makeBuf(queue, counting));
    auto const result = alpaka::hostMirror(queue, sums);
    for(int n = 0; n != 40; ++n)
        CHECK(result[n] == alpaka::Vec{n * (n + 1) / 2.0, n + 0.0});
}
