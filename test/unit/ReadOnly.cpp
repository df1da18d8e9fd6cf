// Constant data and textures.

#include "Test.hpp"

#include <future>

namespace
{
    using alpaka::Address;
    using alpaka::Filter;
    using alpaka::Vec;

    struct CopyTable
    {
        template<typename TIndex, typename TTable>
        ALPAKA_FN_ACC void operator()(auto const&, TIndex index, auto out, TTable table) const
        {
            static_assert(std::is_same_v<alpaka::MemorySpace<TTable>, alpaka::space::Constant>);
            static_assert(std::is_const_v<alpaka::Elem<TTable>>);
            out[index] = table[index];
        }
    };

    struct SumTables
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto out, auto first, auto second) const
        {
            out[0] = 0;
            for(int const value : alpaka::slice(first, alpaka::Range{1, 3}))
                out[0] += value;
            out[1] = second[second.size() - 1];
        }
    };

    struct Sample
    {
        ALPAKA_FN_ACC void operator()(auto const&, std::size_t i, auto out, auto texture, auto positions) const
        {
            auto const at = positions[i];
            if constexpr(at.size() == 1)
                out[i] = texture.sample(at[0]);
            else if constexpr(at.size() == 2)
                out[i] = texture.sample(at[0], at[1]);
            else
                out[i] = texture.sample(at[0], at[1], at[2]);
        }
    };

    template<typename TQueue, typename TView>
    auto fetch(TQueue const& queue, TView const& view)
    {
        std::vector<std::remove_const_t<alpaka::Elem<TView>>> values(view.size());
        alpaka::memcpy(queue, alpaka::reshape(values, alpaka::getExtents(view)), view);
        alpaka::wait(queue);
        return values;
    }

    template<typename TTag, typename T, typename TDim>
    auto sampled(
        std::vector<T> const& texels,
        Vec<TDim, int> extents,
        alpaka::Filter filter,
        alpaka::Address address,
        std::vector<Vec<TDim, float>> const& positions) -> std::vector<T>
    {
        auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
        auto out = alpaka::allocBuf<T>(getDev(queue), positions.size());
        {
            auto texture = alpaka::allocTexture<T>(getDev(queue), extents, filter, address);
            alpaka::memcpy(queue, texture, alpaka::reshape(texels, extents));
            alpaka::forEach<TTag>(queue, positions.size(), Sample{}, out, texture, alpaka::makeBuf(queue, positions));
        }
        return fetch(queue, out);
    }

    //! GPUs round the weights to 1/256.
    auto near(std::vector<float> const& expected)
    {
        return Catch::Matchers::Approx(expected).margin(0.1);
    }
} // namespace

BACKEND_TEST("constant data keeps the shape of a window of host or device memory")
{
    auto const queue = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
    std::vector<int> numbers(std::size_t{3} * 4 * 5);
    std::iota(numbers.begin(), numbers.end(), 0);
    auto const onHost = alpaka::reshape(numbers, Vec{3, 4, 5});
    auto const onDevice = alpaka::makeBuf(queue, onHost);
    auto out = alpaka::allocBuf<int>(getDev(queue), Vec{2, 2, 2});
    auto const copyWindowOf = [&](auto const& source)
    {
        return alpaka::asConstant(
            alpaka::slice(source, alpaka::Range{1, 3}, alpaka::Range{0, 4, 2}, alpaka::Range{3, 5}));
    };
    std::vector const expected{23, 24, 33, 34, 43, 44, 53, 54};

    alpaka::forEach<TestType>(queue, Vec{2, 2, 2}, CopyTable{}, out, copyWindowOf(onHost));
    CHECK(fetch(queue, out) == expected);
    alpaka::memset(queue, out, 0);
    alpaka::forEach<TestType>(queue, Vec{2, 2, 2}, CopyTable{}, out, copyWindowOf(onDevice));
    CHECK(fetch(queue, out) == expected);
}

BACKEND_TEST("constant data is read from the host when the task is made, and is limited")
{
    auto const queue = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
    auto out = alpaka::allocBuf<int>(getDev(queue), 2);
    std::vector<int> small{1, 2, 3, 4};
    std::vector<int> rest(alpaka::constantMemBytes / sizeof(int) - small.size(), 7);
    auto const one = alpaka::makeWorkDiv(1, 1, 1);
    auto const first = alpaka::asConstant(small);
    small[1] = 20;
    auto const task = alpaka::createTaskKernel<TestType>(one, SumTables{}, out, first, alpaka::asConstant(rest));
    small[1] = 200;
    alpaka::enqueue(queue, task);
    CHECK(fetch(queue, out) == std::vector{23, 7});

    rest.push_back(8);
    CHECK_THROWS_WITH(
        alpaka::exec<TestType>(queue, one, SumTables{}, out, first, alpaka::asConstant(rest)),
        Catch::Matchers::Matches(".*16388 bytes of constant data.*16384.*"));
    CHECK(fetch(queue, out) == std::vector{23, 7});
}

BACKEND_TEST("constant data of a device is read in queue order, while another queue holds all constant memory")
{
    auto const held = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
    auto const queue = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
    int const count = alpaka::constantMemBytes / sizeof(int);
    auto const make = [&] { return alpaka::allocBuf<int>(getDev(queue), count); };
    auto heldTable = make();
    auto heldOut = make();
    auto table = make();
    auto out = make();
    auto const launch = [](auto const& on, auto& from, auto& to, std::uint8_t byte)
    {
        // A CPU's buffer is host memory, which is read at the launch.
        if constexpr(std::is_same_v<alpaka::Dev<TestType>, alpaka::DevCpu>)
            std::ranges::fill(from, byte * 0x01010101);
        else
            alpaka::memset(on, from, byte);
        alpaka::forEach<TestType>(on, from.extents()[0], CopyTable{}, to, alpaka::asConstant(from));
        alpaka::memset(on, from, 0xff);
    };
    // Loading a kernel may wait for the whole device, so do it before the gate closes.
    launch(queue, table, out, 0);
    alpaka::wait(queue);

    std::promise<void> gate;
    alpaka::enqueue(held, [opened = gate.get_future().share()] { opened.wait_for(std::chrono::seconds{20}); });
    launch(held, heldTable, heldOut, 1);
    launch(queue, table, out, 2);
    CHECK(fetch(queue, out) == std::vector(count, 0x02020202));
    gate.set_value();
    CHECK(fetch(held, heldOut) == std::vector(count, 0x01010101));
}

BACKEND_TEST("textures follow their filter and their address mode")
{
    using Line = std::vector<Vec<alpaka::DimInt<1>, float>>;
    std::vector const texels{1.F, 2.F, 4.F, 8.F};
    Line const between{-1.5F, 0.25F, 1.75F, 3.75F, 5.5F};
    auto const at
        = [&](auto filter, auto address) { return sampled<TestType>(texels, Vec{4}, filter, address, between); };
    CHECK_THAT(at(Filter::nearest, Address::clamp), near({1, 1, 2, 8, 8}));
    CHECK_THAT(at(Filter::nearest, Address::wrap), near({4, 1, 2, 8, 2}));
    CHECK_THAT(at(Filter::nearest, Address::border), near({0, 1, 2, 8, 0}));
    CHECK_THAT(at(Filter::linear, Address::clamp), near({1, 1, 2.5, 8, 8}));
    CHECK_THAT(at(Filter::linear, Address::wrap), near({4, 2.75, 2.5, 6.25, 2}));
    CHECK_THAT(at(Filter::linear, Address::border), near({0, 0.75, 2.5, 6, 0}));

    std::vector const box{0.F, 1.F, 2.F, 3.F, 4.F, 5.F, 6.F, 7.F, 8.F, 9.F, 10.F, 11.F};
    CHECK_THAT(
        sampled<TestType>(box, Vec{2, 2, 3}, Filter::linear, Address::clamp, {{1.5F, 0.5F, 2.5F}, {1.F, 1.F, 1.F}}),
        near({8, 5}));
    std::vector const whole{1, 2, 3, 4, 5, 6};
    CHECK(
        sampled<TestType>(whole, Vec{2, 3}, Filter::nearest, Address::wrap, {{1.5F, 0.5F}, {2.5F, -0.5F}})
        == std::vector{4, 3});
}

BACKEND_TEST("a texture refuses what it cannot sample or hold")
{
    auto const queue = alpaka::makeQueue<TestType>();
    using Catch::Matchers::Matches;
    CHECK_THROWS_WITH(alpaka::allocTexture<float>(getDev(queue), 0), Matches(".*no texel.*"));
    CHECK_THROWS_WITH(
        alpaka::allocTexture<int>(getDev(queue), 4, alpaka::Filter::linear),
        Matches(".*floating-point.*"));
    auto texture = alpaka::allocTexture<float>(getDev(queue), 4);
    std::vector<float> const three(3);
    CHECK_THROWS_WITH(alpaka::memcpy(queue, texture, three), Matches(R"(.*\(4\).*\(3\).*)"));
}

TEST_CASE("computed sampling stays inside the texture at any coordinate")
{
    auto const infinity = std::numeric_limits<float>::infinity();
    for(float const position : {std::nanf(""), infinity, -infinity, 1e30F, -1e30F})
        for(auto const address : {Address::clamp, Address::wrap, Address::border})
        {
            auto const texel = alpaka::detail::texelAt(position, 3, address);
            CHECK((address == Address::border ? texel == -1 : texel >= 0 && texel < 3));
        }
}
