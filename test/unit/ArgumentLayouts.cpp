// Arguments whose types store little or nothing, each followed by one that a wrong layout would move.
// test/codegen/Layouts.cpp compares the sizes of many more.

#include "Launching.hpp"

#include <span>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    struct AddToEach
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto const& i, auto out, int value) const
        {
            out[i] += value;
        }
    };

    template<typename TAccessor>
    struct AddThroughMember
    {
        TAccessor out;
        int value;

        ALPAKA_FN_ACC void operator()(auto const&, auto const& i) const
        {
            out[i] += value;
        }
    };

    template<typename TShape, typename TAccessor>
    struct ShapeAndValue
    {
        TShape shape;
        TAccessor out;
    };

    struct ReportStaticArguments
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto report, auto shape, char a, auto table, int b, auto both, int c)
            const
        {
            report[0] = shape.extent(1) + a;
            report[1] = table[1] + b;
            both.out[0] = both.shape.extent(0) + c;
        }
    };

    struct CopyThroughSpan
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto report, std::span<int, 2> in, int offset) const
        {
            int* const shared = getDynSharedMem<int>(acc);
            shared[1] = in[1] + offset;
            report[0] = shared[1];
        }
    };

    template<typename TTag, typename TView>
    void checkAddsThrough(Queue<TTag, Blocking> const& queue, TView view)
    {
        alpaka::fill(queue, view, 1);
        forEach<TTag>(queue, getExtents(view), AddToEach{}, view, 20);
        forEach<TTag>(queue, getExtents(view), AddThroughMember<decltype(access(view))>{access(view), 300});
    }
} // namespace

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<CopyThroughSpan, TAcc>
{
    static auto getBlockSharedMemDynSizeBytes(auto const&, auto, auto, auto, std::span<int, 2> in, int) -> std::size_t
    {
        return in.size_bytes();
    }
};

BACKEND_TEST("what follows an accessor of static extents reaches the kernel")
{
    auto const queue = makeQueue<TestType>();
    std::array<int, 4> line{};
    auto fixed = makeBuf(queue, line);
    checkAddsThrough<TestType>(queue, fixed);
    alpaka::memcpy(queue, line, fixed);
    CHECK(line == std::array{321, 321, 321, 321});

    auto pitched = allocBuf<int>(getDev(queue), Extents<int, 2, 2>{});
    checkAddsThrough<TestType>(queue, transpose(pitched));
    alpaka::fill(queue, slice(pitched, 1, 0), 7);
    int plane[2][2] = {};
    alpaka::memcpy(queue, plane, pitched);
    CHECK(Ints{plane[0][0], plane[0][1], plane[1][0], plane[1][1]} == Ints{321, 321, 7, 321});
}

BACKEND_TEST("what follows static extents, constant data, a bundle or a static span reaches the kernel")
{
    Report report(deviceOf<TestType>(), 3);
    exec<TestType>(
        report.queue,
        makeWorkDiv(Extents<int, 1>{}, Extents<int, 1>{}, 1),
        ReportStaticArguments{},
        report.values,
        Extents<int, 2, 3>{},
        char{10},
        asConstant(std::array{4, 5}),
        20,
        bundle<ShapeAndValue>(Extents<int, 6>{}, slice(report.values, Range{2, 3})),
        30);
    CHECK(report.read() == Ints{13, 25, 36});

    std::span<int, 2> const firstTwo(report.values.data(), 2);
    exec<TestType>(report.queue, WorkDiv1(1, 1, 1), CopyThroughSpan{}, report.values, firstTwo, 100);
    CHECK(report.read() == Ints{125, 25, 36});
}
