// The CPU's own ways to sort, select and transpose, which work on whole registers.

#include "Test.hpp"

#include <alpaka/algorithm.hpp>

#include <cstring>
#include <random>

#if defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED)
namespace hosted
{
    using Tag = alpaka::TagCpuOmp2Blocks;

    //! Calls `check(count)` with few and many items, on one to five threads.
    inline void forCountsAndThreads(std::function<void(std::size_t)> const& check)
    {
        int const usual = omp_get_max_threads();
        for(int const threads : {1, 2, 3, 5})
        {
            omp_set_num_threads(threads);
            for(std::size_t const count : {2U, 3U, 17U, 64U, 129U, 1000U, 41'003U})
            {
                CAPTURE(threads, count);
                check(count);
            }
        }
        omp_set_num_threads(usual);
    }
} // namespace hosted

TEMPLATE_TEST_CASE("a sort of numbers gives the bits of a stable one", "[openmp]", float, double, int, std::uint64_t)
{
    using Limits = std::numeric_limits<TestType>;
    auto const queue = alpaka::makeQueue<hosted::Tag>();
    std::mt19937_64 random(1);
    TestType const special[] = {0, static_cast<TestType>(-TestType{}), Limits::lowest(), Limits::denorm_min()};
    auto const check = [&](std::size_t count, auto less)
    {
        std::vector<TestType> keys(count);
        for(auto& key : keys)
        {
            auto const bits = random(); // Some are NaN.
            std::memcpy(&key, &bits, sizeof key);
            key = random() % 4 == 0 ? special[random() % 4] : key;
        }
        auto expected = keys;
        std::vector<char> values(count);
        alpaka::sortByKey<hosted::Tag>(queue, expected, values, less);
        alpaka::sort<hosted::Tag>(queue, keys, less);
        REQUIRE(std::ranges::equal(std::as_bytes(std::span(keys)), std::as_bytes(std::span(expected))));
    };
    hosted::forCountsAndThreads([&](std::size_t count) { check(count, std::less{}), check(count, std::greater{}); });
}

TEST_CASE("a sort by comparison is stable on any number of threads", "[openmp]")
{
    using Item = std::array<unsigned, 2>;
    auto const queue = alpaka::makeQueue<hosted::Tag>();
    std::mt19937 random(1);
    auto const byFirst = [](Item const& a, Item const& b) { return a[0] < b[0]; };
    auto const check = [&](std::size_t count)
    {
        // Random, rising and falling.
        for(unsigned const slope : {0U, 1U, ~0U})
        {
            std::vector<Item> items(count);
            for(unsigned i = 0; i != count; ++i)
                items[i] = {slope * i + static_cast<unsigned>(random() % 20), i};
            auto expected = items;
            std::ranges::stable_sort(expected, byFirst);
            alpaka::sort<hosted::Tag>(queue, items, byFirst);
            REQUIRE((items == expected));
        }
    };
    hosted::forCountsAndThreads(check);
}

TEMPLATE_TEST_CASE("a selection writes its indices and nothing else", "[openmp]", std::uint16_t, int, std::size_t)
{
    auto const queue = alpaka::makeQueue<hosted::Tag>();
    std::mt19937 random(1);
    auto const check = [&](std::size_t count)
    {
        for(unsigned const percent : {0U, 3U, 50U, 100U})
        {
            std::vector<int> flags(count);
            std::vector<TestType> found(count + 20, 7), expected;
            for(std::size_t i = 0; i != count; ++i)
                if(random() % 100 < percent)
                {
                    flags[i] = -2;
                    expected.push_back(static_cast<TestType>(i));
                }
            auto const isSet = [](auto const& /*acc*/, std::size_t i, auto all) { return all[i]; };
            REQUIRE(alpaka::selectIndices<hosted::Tag>(queue, found, count, isSet, flags) == expected.size());
            expected.resize(found.size(), 7);
            REQUIRE((found == expected));
        }
    };
    hosted::forCountsAndThreads(check);
}

TEMPLATE_TEST_CASE(
    "a transposing copy is right around its tiles",
    "[openmp]",
    std::uint8_t,
    std::uint16_t,
    float,
    double)
{
    auto const queue = alpaka::makeQueue<hosted::Tag>();
    for(int const height : {2, 16, 67, 128, 512})
        for(int const width : {3, 32, 80, 131})
        {
            CAPTURE(height, width);
            std::vector<TestType> from(static_cast<std::size_t>(height) * width), to = from, expected = from;
            for(int y = 0; y != height; ++y)
                for(int x = 0; x != width; ++x)
                    expected[y * width + x] = from[x * height + y] = static_cast<TestType>(y * 131 + x);
            auto const source = alpaka::reshape(from, alpaka::Vec{width, height});
            alpaka::memcpy(queue, alpaka::reshape(to, alpaka::Vec{height, width}), alpaka::transpose(source));
            REQUIRE((to == expected));
        }
}
#endif
