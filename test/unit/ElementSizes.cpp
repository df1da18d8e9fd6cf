// The algorithms and fills take elements of any size, also those that a vendor's library or a kernel's parameters
// cannot.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <numeric>

namespace element_sizes
{
    //! One of 16 bytes is aligned as `float4` is.
    template<std::size_t Bytes>
    struct alignas(Bytes == 16 ? 16 : 1) Blob
    {
        std::uint8_t bytes[Bytes];

        //! Ordered by `number`, which the last byte follows.
        static auto of(int number) -> Blob
        {
            Blob blob{};
            blob.bytes[0] = static_cast<std::uint8_t>(number);
            blob.bytes[Bytes - 1] = static_cast<std::uint8_t>(3 * number);
            return blob;
        }

        auto operator==(Blob const& other) const -> bool
        {
            return std::ranges::equal(bytes, other.bytes);
        }
    };

    struct AddEnds
    {
        template<std::size_t Bytes>
        ALPAKA_FN_HOST_ACC auto operator()(Blob<Bytes> left, Blob<Bytes> const& right) const -> Blob<Bytes>
        {
            for(auto const at : {std::size_t{0}, Bytes - 1})
                left.bytes[at] = static_cast<std::uint8_t>(left.bytes[at] + right.bytes[at]);
            return left;
        }
    };

    struct ByFirstByte
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC auto operator()(T const& left, T const& right) const -> bool
        {
            return left.bytes[0] < right.bytes[0];
        }
    };

    template<typename TQueue, typename TView, typename T>
    auto holds(TQueue const& queue, TView const& view, std::vector<T> const& expected) -> bool
    {
        return std::ranges::equal(alpaka::hostMirror(queue, view), expected);
    }

    template<typename TTag, std::size_t Bytes>
    void checkAlgorithms(int count)
    {
        using T = Blob<Bytes>;
        INFO(Bytes << " bytes");
        auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
        std::vector<T> values;
        std::vector<float> keys;
        for(int i = 0; i != count; ++i)
        {
            values.push_back(T::of(i * 37 % 101));
            keys.push_back(static_cast<float>(values.back().bytes[0]));
        }
        auto expected = values;
        auto const init = T::of(5);

        auto buffer = alpaka::makeBuf(queue, values);
        auto const sum = std::accumulate(values.begin(), values.end(), init, AddEnds{});
        CHECK((alpaka::reduce<TTag>(queue, buffer, init, AddEnds{}) == sum));

        alpaka::exclusiveScan<TTag>(queue, buffer, buffer, init, AddEnds{});
        std::exclusive_scan(values.begin(), values.end(), expected.begin(), init, AddEnds{});
        CHECK(holds(queue, buffer, expected));

        expected = values;
        std::ranges::sort(expected, ByFirstByte{});
        alpaka::memcpy(queue, buffer, values);
        alpaka::sort<TTag>(queue, buffer, ByFirstByte{});
        CHECK(holds(queue, buffer, expected));

        alpaka::memcpy(queue, buffer, values);
        alpaka::sortByKey<TTag>(queue, alpaka::makeBuf(queue, keys), buffer);
        CHECK(holds(queue, buffer, expected));
    }

    //! All CPU back-ends share this code.
    template<typename TTag>
    constexpr bool isTested
        = std::is_same_v<TTag, alpaka::DefaultTag> || !std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>;

    BACKEND_TEST(
        "algorithms take elements of an odd size, over-aligned ones, and larger ones than a kernel's parameters")
    {
        if constexpr(isTested<TestType>)
        {
            checkAlgorithms<TestType, 6>(3000);
            checkAlgorithms<TestType, 16>(600);
            checkAlgorithms<TestType, 4100>(40);
        }
        else
            SUCCEED("another CPU back-end stands for this one");
    }

    //! No vendor's library takes it.
    struct WithoutDefault
    {
        constexpr explicit WithoutDefault(int given) : value(given)
        {
        }

        constexpr auto operator+(WithoutDefault other) const -> WithoutDefault
        {
            return WithoutDefault(value + other.value);
        }

        int value;
    };

    BACKEND_TEST("a reduction needs no default constructor")
    {
        auto const queue = alpaka::makeQueue<TestType>();
        for(std::size_t const count : {1U, 33U, 1000U})
        {
            auto const twos = alpaka::makeBuf(queue, std::vector(count, 2));
            CHECK(alpaka::reduce<TestType>(queue, twos, WithoutDefault(7)).value == 7 + 2 * static_cast<int>(count));
        }
    }

    BACKEND_TEST("characters sort as numbers do")
    {
        auto const queue = alpaka::makeQueue<TestType>();
        auto letters = alpaka::makeBuf(queue, {u'\uFFFD', u'b', u'a'});
        alpaka::sort<TestType>(queue, letters);
        CHECK(holds(queue, letters, std::vector{u'a', u'b', u'\uFFFD'}));
    }

    BACKEND_TEST("a window is filled with a larger value than a kernel's parameters, also in a graph")
    {
        using T = Blob<33'000>;
        auto const queue = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
        auto cube = alpaka::allocBuf<T>(alpaka::getDev(queue), alpaka::Vec{4, 4, 7});
        auto window = alpaka::createSubView(cube, alpaka::Vec{3, 3, 5}, alpaka::Vec{1, 0, 1});
        auto const graph = alpaka::record(queue, [&] { alpaka::fill(queue, window, T::of(2)); });
        alpaka::fill(queue, cube, T::of(1));
        alpaka::enqueue(queue, graph);
        std::vector<T> expected;
        for(int i = 0; i != 4 * 4 * 7; ++i)
            expected.push_back(T::of(i / 28 >= 1 && i / 7 % 4 < 3 && i % 7 >= 1 && i % 7 < 6 ? 2 : 1));
        CHECK(holds(queue, cube, expected));
    }
} // namespace element_sizes
