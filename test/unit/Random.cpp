#include "Test.hpp"

#include <fstream>
#include <random>

namespace rnd = alpaka::rand;

namespace
{
    using Stateless = rnd::PhiloxStateless4x32x10Vector;
    using Words = Stateless::Counter;

    constexpr auto join(std::uint32_t low, std::uint32_t high) -> std::uint64_t
    {
        return std::uint64_t{high} << 32U | low;
    }

    //! Always gives the same word, to reach the ends of a distribution.
    template<std::uint32_t Word>
    struct Stuck : std::mt19937
    {
        auto operator()() const -> result_type
        {
            return Word;
        }
    };

    struct Drawn
    {
        rnd::Philox4x32x10 engine;
        std::uint64_t words = 0;
        double uniform = 0;
        float normal = 0;
    };

    struct Draw
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int i, Drawn* drawn) const
        {
            Drawn& own = drawn[i];
            if(i % 2 == 0)
                own.engine = rnd::engine::createDefault(acc, 42, i, 3);
            own.words = rnd::distribution::createUniformUint<std::uint64_t>(acc)(own.engine);
            own.uniform = rnd::distribution::createUniformReal<double>(acc)(own.engine);
            own.normal = rnd::distribution::createNormalReal<float>(acc)(own.engine);
        }
    };

    //! Kolmogorov and Smirnov's test at the level of 0.1 %, for draws mapped to [0, 1] by their distribution function.
    void checkUniform(char const* what, std::function<double()> const& draw)
    {
        std::vector<double> values(20'000);
        std::generate(values.begin(), values.end(), draw);
        std::sort(values.begin(), values.end());
        auto const count = static_cast<double>(values.size());
        double gap = 0;
        for(std::size_t i = 0; i != values.size(); ++i)
            gap = std::max(gap, std::abs(values[i] - (i + 0.5) / count));
        INFO(what);
        CHECK(gap * std::sqrt(count) < 1.95);
    }
} // namespace

static_assert(
    std::is_trivially_copyable_v<rnd::Philox4x32x10> && std::is_trivially_copyable_v<rnd::Philox4x32x10Vector>);
static_assert(std::uniform_random_bit_generator<rnd::Philox4x32x10>);

TEST_CASE("Philox gives the published vectors")
{
    std::ifstream file(ALPAKA_TEST_DATA_DIR "/philox4x32_10.txt");
    int rows = 0;
    for(std::string line; std::getline(file, line);)
    {
        std::istringstream in(line);
        std::uint32_t w[10];
        for(auto& word : w)
            in >> std::hex >> word;
        if(!in)
            continue;
        ++rows;
        Words const expected{w[6], w[7], w[8], w[9]};
        CHECK(Stateless::generate({w[0], w[1], w[2], w[3]}, Stateless::Key{w[4], w[5]}) == expected);
        CHECK(rnd::Philox4x32x10Vector(join(w[4], w[5]), join(w[2], w[3]), join(w[0], w[1]))() == expected);
    }
    CHECK(rows == 2);
}

TEST_CASE("the Philox engines walk one stream, and an offset skips along it")
{
    rnd::Philox4x32x10 single(join(1, 2), join(3, 4));
    rnd::Philox4x32x10Vector vector(join(1, 2), join(3, 4));
    for(std::uint32_t block = 0; block != 5; ++block)
    {
        auto const words = vector();
        CHECK(words == Stateless::generate({block, 0, 3, 4}, {1, 2}));
        for(std::uint32_t i = 0; i != 4; ++i)
        {
            CHECK(single() == words[i]);
            CHECK(rnd::Philox4x32x10(join(1, 2), join(3, 4), 4 * block + i)() == words[i]);
        }
    }
    rnd::Philox4x32x10Vector last(0, 7, ~std::uint64_t{0});
    last();
    CHECK(last() == rnd::Philox4x32x10Vector(0, 8)());
}

TEMPLATE_TEST_CASE("distributions have their shape and never give the open bound", "", float, double)
{
    using T = TestType;
    rnd::Philox4x32x10 engine(2024);
    rnd::Philox4x32x10Vector vectors(2024, 1);
    rnd::UniformReal<rnd::Philox4x32x10Vector::ResultContainer<T>> const four(-1, 1);
    checkUniform("uniform", [&] { return rnd::UniformReal<T>{}(engine); });
    checkUniform("stretched", [&] { return (rnd::UniformReal<T>(3, 7)(engine) - 3) / 4; });
    checkUniform("largest of four", [&] { return std::pow((four(vectors).max() + 1) / 2, 4); });
    checkUniform("normal", [&] { return std::erfc(-rnd::NormalReal<T>{}(engine) / std::sqrt(2.0)) / 2; });
    checkUniform("shifted", [&] { return std::erfc((5 - rnd::NormalReal<T>(5, 3)(engine)) / std::sqrt(18.0)) / 2; });
    checkUniform("32 bits", [&] { return rnd::UniformUint<std::uint32_t>{}(engine) * 0x1p-32; });
    checkUniform("64 bits", [&] { return static_cast<double>(rnd::UniformUint<std::uint64_t>{}(engine)) * 0x1p-64; });

    Stuck<0> lowest;
    Stuck<0xFFFFFFFF> highest;
    constexpr T most = std::numeric_limits<T>::max();
    std::pair<T, T> const ranges[] = {{0, 1}, {1, 2}, {1000, 1001}, {-3, -1}, {-most, most}};
    for(auto const& [min, max] : ranges)
    {
        CHECK(rnd::UniformReal<T>(min, max)(lowest) == min);
        CHECK(rnd::UniformReal<T>(min, max)(highest) < max);
        CHECK(rnd::UniformReal<T>(min, max)(highest) > min / 2 + max / 2);
    }
    for(T const max : {T{-3}, T{0}, -T{0}, std::numeric_limits<T>::denorm_min(), T{1}, most})
    {
        T const below = std::nextafter(max, -most);
        CHECK(rnd::UniformReal<T>(below, max)(highest) == below);
        CHECK(rnd::UniformReal<T>(max, max)(highest) == max);
    }
    CHECK(std::isfinite(rnd::NormalReal<T>{}(lowest) + rnd::NormalReal<T>{}(highest)));
    CHECK_THROWS_AS(rnd::NormalReal<T>(0, -1), alpaka::Error);
    CHECK_THROWS_AS(rnd::UniformReal<T>(2, 1), alpaka::Error);
    CHECK_THROWS_AS(rnd::UniformReal<T>(0, std::numeric_limits<T>::infinity()), alpaka::Error);
}

BACKEND_TEST("engines give the host's streams, also when they are kept in a buffer")
{
    std::vector<Drawn> expected(6);
    for(std::size_t i = 0; i != expected.size(); ++i)
        expected[i].engine = {7, i};
    auto const queue = alpaka::makeQueue<TestType>();
    auto onDevice = alpaka::makeBuf(queue, expected);
    alpaka::forEach<TestType>(queue, 6, Draw{}, onDevice.data());
    auto drawn = expected;
    alpaka::memcpy(queue, drawn, onDevice);
    for(std::size_t i = 0; i != expected.size(); ++i)
    {
        auto engine = i % 2 == 0 ? rnd::Philox4x32x10(42, i, 3) : expected[i].engine;
        CHECK(drawn[i].words == rnd::UniformUint<std::uint64_t>{}(engine));
        CHECK(drawn[i].uniform == rnd::UniformReal<double>{}(engine));
        CHECK(std::abs(drawn[i].normal - rnd::NormalReal<float>{}(engine)) < 1e-4);
        CHECK(drawn[i].engine() == engine());
    }
}
