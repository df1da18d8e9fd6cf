// Views whose indices do not start at zero, and mirrors on the host.

#include "Launching.hpp"
#include "MemoryChecks.hpp"

#include <alpaka/simd.hpp>

namespace
{
    using namespace alpaka;

    struct SumOfCorners
    {
        ALPAKA_FN_ACC void operator()(auto const&, Vec<DimInt<2>, int> at, auto out, auto in) const
        {
            auto const same = withOrigin(in.fromZero(), Vec{0, 10});
            out[at] = in(at[0] - 1, at[1] - 2) + same[at + Vec{2, 14}];
        }
    };

    struct SumOfCornersInPacks
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto at, auto out, auto in) const
        {
            store(out, at, load(in, at - Vec{1, 2}) + load(in, at + Vec{1, 2}));
        }
    };

    struct CodeOfIndex
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto at, auto out) const
        {
            out[at] = 100 * at[0] + at[1];
        }
    };
} // namespace

BACKEND_TEST("kernels index a view from its origin, and copies ignore that")
{
    auto const queue = makeQueue<TestType>();
    auto memory = allocBuf<int>(getDev(queue), Vec{5, 25});
    auto field = withOrigin(memory, {-1, -2});
    forEach<TestType>(queue, field, CodeOfIndex{}, field);
    auto const values = test::valuesOf(queue, field);
    CHECK((values.front() == -102 && values.back() == 322));

    auto sums = allocBuf<int>(getDev(queue), Vec{3, 21});
    for(bool const inPacks : {false, true})
    {
        alpaka::fill(queue, withOrigin(sums, Vec{7, 7}), 0);
        if(inPacks)
            forEachSimd<TestType, int>(queue, sums, SumOfCornersInPacks{}, sums, asImmutable(field));
        else
            forEach<TestType>(queue, sums, SumOfCorners{}, sums, asConst(field));
        auto const result = hostMirror(queue, sums);
        for(int cell = 0; cell != 3 * 21; ++cell)
            REQUIRE(result(cell / 21, cell % 21) == 2 * (100 * (cell / 21) + cell % 21));
    }

    auto const mirror = hostMirror(queue, field);
    CHECK((mirror(-1, -2) == -102 && mirror[Vec{3, 22}] == 322 && mirror.at(Vec{0, 0}) == 0));
    CHECK_THROWS_AS(mirror.at(Vec{-2, 0}), std::out_of_range);
    test::checkRefused([&] { static_cast<void>(withOrigin(memory, Vec{0L, 1L << 40})); }, {"must fit an int"});
    test::checkRefused([&] { static_cast<void>(withOrigin(memory, {0, 0x7FFFFFF0})); }, {"(5, 25)"});
}

DEVICE_TEST("a host mirror waits, and is read-only")
{
    Queue<TDev, NonBlocking> const queue(dev);
    auto buffer = allocBuf<int>(dev, 9);
    alpaka::fill(queue, buffer, 7);
    auto const mirror = hostMirror(queue, slice(buffer, Range{1, 9, 2}));
    buffer = allocBuf<int>(dev, 0);
    CHECK(test::visited(mirror) == test::Ints(4, 7));
    CHECK(hostMirror(queue, buffer).size() == 0);
    STATIC_REQUIRE(std::is_const_v<Elem<decltype(mirror)>>);
}

#if defined(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED) && !defined(__CUDACC__) && !defined(__HIP__)
TEST_CASE("checked mode knows a view's origin")
{
    using Tag = TagCpuSerial;
    auto const queue = makeQueue<Tag>();
    test::Ints line(6);
    auto const set = [](auto const&, int i, auto values) { values[i] = i; };
    forEach<Tag, true>(queue, Box{-2, 4}, set, withOrigin(line, -2));
    CHECK(line == test::Ints{-2, -1, 0, 1, 2, 3});
    for(int const outside : {-3, 4})
        test::checkRefused(
            [&] { forEach<Tag, true>(queue, Box{outside, outside + 1}, set, withOrigin(line, -2)); },
            {"(" + std::to_string(outside) + ") is outside the extents (6) from (-2)"});
}
#endif
