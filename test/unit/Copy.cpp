#include "MemoryChecks.hpp"

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    template<typename TVec>
    auto indexAt(std::size_t position, TVec const& extents) -> TVec
    {
        return mapIdx<TVec::size()>(Vec{static_cast<int>(position)}, extents);
    }

    //! Copies and sets a window of a buffer full of sentinels, in the last `N` of five dimensions.
    template<std::size_t N, typename TQueue>
    void checkWindow(TQueue const& queue)
    {
        CAPTURE(N);
        auto const outer = subVecEnd<DimInt<N>>(Vec{4, 5, 6, 7, 9});
        auto const inner = subVecEnd<DimInt<N>>(Vec{2, 2, 3, 4, 5});
        auto const origin = subVecEnd<DimInt<N>>(Vec{2, 1, 2, 1, 3});
        auto const count = static_cast<std::size_t>(outer.prod());

        Ints copied(count, -1);
        Ints cleared = countingInts(count);
        for(std::size_t position = 0; position < count; ++position)
            if(auto const index = indexAt(position, outer); (index >= origin && index < origin + inner).all())
                copied[position] = std::exchange(cleared[position], 0x01010101);

        // Every side of every copy is a sub-view, so that each direction compiles once.
        auto const copy = [&](auto target, auto source) { memcpy(queue, target, source); };
        auto const allOf = [&](auto&& parent) { return createSubView(parent, outer); };
        auto const windowOf = [&](auto parent) { return createSubView(parent, inner, origin); };
        auto deviceBuffers = std::array{allocBuf<int>(getDev(queue), outer), allocBuf<int>(getDev(queue), outer)};
        auto const deviceSource = allOf(deviceBuffers[0]);
        auto const deviceTarget = allOf(deviceBuffers[1]);
        auto counting = countingInts(count);
        Ints result(count);
        auto const hostSource = allOf(createView(DevCpu{}, counting.data(), outer));
        auto const hostTarget = allOf(createView(DevCpu{}, result.data(), outer));
        copy(deviceSource, hostSource);

        auto const copyOverSentinels = [&](auto target, auto source)
        {
            std::fill(result.begin(), result.end(), -1);
            copy(deviceTarget, hostTarget);
            copy(windowOf(target), windowOf(source));
        };
        copyOverSentinels(hostTarget, deviceSource);
        CHECK(result == copied);
        copyOverSentinels(deviceTarget, deviceSource);
        copy(hostTarget, deviceTarget);
        CHECK(result == copied);
        copyOverSentinels(deviceTarget, hostSource);
        copy(hostTarget, deviceTarget);
        CHECK(result == copied);

        memset(queue, windowOf(deviceSource), 1);
        copy(hostTarget, deviceSource);
        CHECK(result == cleared);
    }
} // namespace

DEVICE_TEST("exactly the window changes, at ranks 1 to 5 and in every direction")
{
    Queue<TDev, Blocking> const queue(dev);
    checkWindow<1>(queue);
    checkWindow<2>(queue);
    checkWindow<3>(queue);
    checkWindow<4>(queue);
    checkWindow<5>(queue);
}

DEVICE_TEST("copies and fills cover the extent given, or else the source")
{
    Queue<TDev, Blocking> const queue(dev);
    auto target = countingBuf(queue, Vec{3, 3});
    int const source[2][2]{{-1, -2}, {-3, -4}};
    memcpy(queue, target, source);
    CHECK(valuesOf(queue, target) == Ints{-1, -2, 2, -3, -4, 5, 6, 7, 8});
    enqueue(queue, createTaskMemset(target, 0, Vec{3, 1}));
    enqueue(queue, createTaskMemcpy(target, source, Extents<short, 1, 1>{}));
    CHECK(valuesOf(queue, target) == Ints{-1, -2, 2, 0, -4, 5, 0, 7, 8});
    fill(queue, slice(target, Range{0, 3, 2}, 2), 9);
    CHECK(valuesOf(queue, target) == Ints{-1, -2, 9, 0, -4, 5, 0, 7, 9});

    auto single = allocBuf<int>(dev, Vec<DimInt<0>, int>{});
    memset(queue, single, 0xff);
    CHECK(valuesOf(queue, single) == Ints{-1});
    memcpy(queue, single, slice(target, 2, 1));
    CHECK(valuesOf(queue, single) == Ints{7});
}

DEVICE_TEST("a mismatched copy names both sizes and writes nothing")
{
    Queue<TDev, Blocking> const queue(dev);
    auto small = countingBuf(queue, Vec{2, 3});
    auto large = allocBuf<int>(dev, Vec{2, 4});
    fill(queue, large, -1);
    CHECK_REFUSED("(2, 4)*(2, 3)", memcpy(queue, small, large));
    CHECK_REFUSED("(2, 4)*(2, 3)", memcpy(queue, large, small, Vec{2, 4}));
    CHECK_REFUSED("(1, -1)*(2, 3)", memcpy(queue, small, large, Vec{1, -1}));
    CHECK_REFUSED("(3, 3)*(2, 3)", memset(queue, small, 0, Vec{3, 3}));
    CHECK_REFUSED("(3, 3)*(2, 3)", fill(queue, small, 0, Vec{3, 3}));
    CHECK_REFUSED("(2, 2)*(0, 2)*(2, 3)", createSubView(small, Vec{2, 2}, Vec{0, 2}));
    CHECK_REFUSED("(1, 1)*(-1, 0)*(2, 3)", createSubView(small, Vec{1, 1}, Vec{-1, 0}));
    CHECK_REFUSED("overlap", memcpy(queue, small, small));
    CHECK_REFUSED("overlap", memcpy(queue, slice(small, whole, Range{0, 2}), slice(small, whole, Range{1, 3})));
    CHECK(valuesOf(queue, small) == countingInts(6));
    CHECK(valuesOf(queue, large) == Ints(8, -1));
}

DEVICE_TEST("disjoint parts of one buffer are copied, even if they interleave")
{
    Queue<TDev, Blocking> const queue(dev);
    auto matrix = countingBuf(queue, Vec{2, 4});
    memcpy(queue, slice(matrix, whole, Range{0, 2}), slice(matrix, whole, Range{2, 4}));
    CHECK(valuesOf(queue, matrix) == Ints{2, 3, 2, 3, 6, 7, 6, 7});
    memcpy(queue, slice(matrix, whole, Range{0, 4, 2}), slice(matrix, whole, Range{1, 4, 2}));
    CHECK(valuesOf(queue, matrix) == Ints{3, 3, 3, 3, 7, 7, 7, 7});
}

DEVICE_TEST("a row-major source fills a column-major target")
{
    // Sizes that are no multiple of any tile.
    Queue<TDev, Blocking> const queue(dev);
    auto const source = countingBuf(queue, Vec{37, 70});
    auto target = allocBuf<int>(dev, Vec{70, 37});
    memcpy(queue, transpose(target), source);
    Ints expected;
    for(int position = 0; position < 70 * 37; ++position)
        expected.push_back(position % 37 * 70 + position / 37);
    CHECK(valuesOf(queue, target) == expected);
}

DEVICE_TEST("a copy between host and device transposes, whichever side is column-major")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Vec const shape{2, 3, 5};
    Vec const reversed{5, 3, 2};
    auto counting = countingInts(30);
    Ints expected;
    for(int position = 0; position < 30; ++position)
        expected.push_back(position % 2 * 15 + position / 2 % 3 * 5 + position / 6);

    auto device = allocBuf<int>(dev, reversed);
    memcpy(queue, transpose(device), reshape(counting, shape));
    CHECK(valuesOf(queue, device) == expected);
    CHECK(valuesOf(queue, transpose(device)) == counting);

    memset(queue, device, 0);
    memcpy(queue, device, transpose(reshape(counting, shape)));
    CHECK(valuesOf(queue, device) == expected);
    Ints result(30);
    memcpy(queue, transpose(reshape(result, shape)), device);
    wait(queue);
    CHECK(result == counting);
}

DEVICE_TEST("a copy reads pageable memory only after the host tasks before it")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Queue<TDev, NonBlocking> const other(dev);
    Event<TDev> const written(dev);
    auto target = allocBuf<int>(dev, 1);
    Ints source{0};
    auto const increment = [&]
    {
        test::pause();
        ++source[0];
    };
    enqueue(queue, increment);
    memcpy(queue, target, source);
    CHECK(valuesOf(queue, target) == Ints{1});

    enqueue(other, increment);
    enqueue(other, written);
    wait(queue, written);
    memcpy(queue, target, source);
    CHECK(valuesOf(queue, target) == Ints{2});
}

DEVICE_TEST("a pitch need not be a whole number of elements")
{
    Queue<TDev, Blocking> const queue(dev);
    using Triple = std::array<int, 3>;
    auto storage = countingBuf(queue, 3 * 128);
    auto const rows = createView(dev, viewCast<Triple>(storage).data(), Vec{3, 2}, Vec{512, 12});
    CHECK(bytesBetween(storage.data(), slice(rows, 2, whole).data()) == 1024);
    CHECK(valuesOf(queue, rows)[3] == Triple{131, 132, 133});
}

DEVICE_TEST("byte counts do not have to fit the index type")
{
    Queue<TDev, Blocking> const queue(dev);
    std::vector<double> values(20000);
    std::iota(values.begin(), values.end(), 0.5);
    auto line = allocBuf<double, std::int16_t>(dev, values.size());
    memcpy(queue, line, values);
    CHECK(valuesOf(queue, line) == values);
}

DEVICE_TEST("any queue copies between two host views")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Ints const source{4, 5, 6};
    auto target = allocBuf<int>(DevCpu{}, 3);
    memcpy(queue, target, source);
    wait(queue);
    CHECK(Ints(target.begin(), target.end()) == source);
}
