#include "MemoryChecks.hpp"

#include <forward_list>
#include <iterator>
#include <sstream>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    struct alignas(512) OverAligned
    {
        int value;
    };

    struct AddTo
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto target, auto source) const
        {
            target[i] += source[i];
        }
    };

    //! `viewOf` turns a buffer of four ints into a view of them.
    template<typename TViewOf>
    void checkKeptAlive(TViewOf viewOf)
    {
        Ints result(4);
        int values[]{1, 2, 3, 4};
        QueueCpuNonBlocking const queue(host);
        {
            Gate const gate(queue);
            auto buffer = adoptBuf(host, values, 4, [](int* first) { std::fill_n(first, 4, 0); });
            memcpy(queue, result, viewOf(buffer));
        }
        wait(queue);
        CHECK(result == Ints{1, 2, 3, 4});
        CHECK(values[0] == 0);
    }

    //! The host, with a record of its allocations.
    struct WatchedDev : DevCpu
    {
        std::vector<std::weak_ptr<void>>* allocations = nullptr;

        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t elemAlignment) const -> std::shared_ptr<void>
        {
            auto memory = DevCpu::allocate(bytes, elemAlignment);
            allocations->push_back(memory);
            return memory;
        }
    };
} // namespace

template<>
struct alpaka::trait::MemorySpace<WatchedDev> : MemorySpace<DevCpu>
{
};

template<>
struct alpaka::trait::Alignment<WatchedDev> : Alignment<DevCpu>
{
};

namespace
{
    //! Each part is aligned, all lie within `bytes`, and writing one leaves the others alone.
    template<typename TQueue, typename... TParts>
    void checkParts(TQueue const& queue, std::size_t bytes, TParts... parts)
    {
        auto const* const start = std::get<0>(std::tie(parts...)).data();
        auto const checkPlace = [&](auto const& part)
        {
            using Part = decltype(part);
            STATIC_REQUIRE(alignmentOf<Part> >= alignmentOf<Dev<TQueue>>);
            CHECK(isAligned(part.data(), std::max(getAlignment(getDev(queue)), alignof(Elem<Part>))));
            CHECK(static_cast<std::size_t>(bytesBetween(start, part.data() + part.size())) <= bytes);
        };
        (checkPlace(parts), ...);

        std::uint8_t mark = 0;
        (memset(queue, parts, ++mark), ...);
        mark = 0;
        auto const checkMark = [&](auto const& part)
        {
            auto const values = valuesOf(queue, viewCast<std::uint8_t>(part));
            CHECK(values == std::vector(values.size(), ++mark));
        };
        (checkMark(parts), ...);
    }
} // namespace

DEVICE_TEST("allocBuf gives aligned memory of the shape asked for, or says why not")
{
    auto const matrix = allocBuf<float, int>(dev, Vec{4U, 5U});
    STATIC_REQUIRE(std::is_same_v<decltype(matrix), Buf<TDev, float, DimInt<2>, int> const>);
    STATIC_REQUIRE(alignmentOf<decltype(matrix)> >= 64 && alignmentOf<TDev> >= 64);
    STATIC_REQUIRE(trait::MemoryLayout<Buf<TDev, float, DimInt<2>, int>>::value != LayoutKind::strided);
    CHECK(getDev(matrix) == dev);
    CHECK(getExtents(matrix) == Vec{4, 5});
    CHECK(getAlignment(dev) >= alignmentOf<decltype(matrix)>);
    CHECK(isAligned(matrix.data(), getAlignment(dev)));
    CHECK(isAligned(allocBuf<OverAligned>(dev, 3).data(), alignof(OverAligned)));

    auto const pitches = getPitchesInBytes(allocBuf<std::array<int, 3>>(dev, Vec{2, 4, 5}));
    CHECK(pitches[2] == 12);
    CHECK((std::is_same_v<TDev, DevCpu> ? pitches[1] == 60 : pitches[1] >= 60 && pitches[1] % 12 == 0));
    CHECK(pitches[0] == 4 * pitches[1]);

    auto fixed = allocBuf<float>(dev, Extents<int, 8, dynamic>{3});
    using Fixed = AccessorOf<decltype(fixed)>;
    STATIC_REQUIRE(staticExtent<decltype(fixed), 0> == 8 && staticExtent<Fixed, 0> == 8);
    Buf<TDev, float, DimInt<2>, int> const forgotten = fixed;
    CHECK(getExtents(forgotten) == Vec{8, 3});

    constexpr auto huge = std::size_t{1} << 40U;
    CHECK_REFUSED("(2, -3)", allocBuf<float>(dev, Vec{2, -3}));
    CHECK_REFUSED("70000*65535", allocBuf<float, std::uint16_t>(dev, 70000));
    CHECK_REFUSED("(1099511627776, 1099511627776)*size_t", allocBuf<float>(dev, Vec{huge, huge}));
    CHECK_REFUSED("size_t", allocBuf<OverAligned>(dev, huge << 20U));
    CHECK_REFUSED("9223372036854775808 bytes", allocBuf<char>(dev, huge << 23U));
}

DEVICE_TEST("makeBuf copies any range, which may then change or die")
{
    Queue<TDev, NonBlocking> const queue(dev);
    // A real GPU cannot free or stage memory while a host task holds it up.
    Gate gate;
    if constexpr(std::is_same_v<TDev, DevCpu>)
        enqueue(queue, gate.task());
    Ints source{1, 2, 3};
    int matrix[2][3]{{1, 2, 3}, {4, 5, 6}};
    std::istringstream text("7 8 9");
    auto const ofVector = makeBuf(queue, source);
    auto const ofColumns = makeBuf(queue, transpose(matrix));
    auto const ofList = makeBuf(queue, std::forward_list{4, 5});
    auto const ofStream = makeBuf(queue, std::istream_iterator<int>(text), std::istream_iterator<int>());
    auto const ofBuffer = makeBuf(queue, makeBuf(queue, {6, 7}));
    auto const ofNothing = makeBuf(queue, Ints{});
    auto const ofBits = makeBuf(queue, std::vector{true, false, true});
    source.assign(3, 0);
    matrix[0][1] = 0;
    gate.open();

    CHECK(valuesOf(queue, ofVector) == Ints{1, 2, 3});
    CHECK(castVec<int>(getExtents(ofColumns)) == Vec{3, 2});
    CHECK(valuesOf(queue, ofColumns) == Ints{1, 4, 2, 5, 3, 6});
    CHECK(valuesOf(queue, ofList) == Ints{4, 5});
    CHECK(valuesOf(queue, ofStream) == Ints{7, 8, 9});
    CHECK(valuesOf(queue, ofBuffer) == Ints{6, 7});
    CHECK(ofNothing.size() == 0);
    CHECK(visited(valuesOf(queue, viewCast<char>(ofBits))) == Ints{1, 0, 1});
}

DEVICE_TEST("queue-ordered buffers may be dropped while their work is pending")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Ints results(20);
    for(int round = 0; round < 20; ++round)
    {
        auto buffer = allocAsyncBuf<int>(queue, Vec{3, 5});
        STATIC_REQUIRE(std::is_same_v<decltype(buffer), Buf<TDev, int, DimInt<2>, int>>);
        CHECK(isAligned(buffer.data(), getAlignment(dev)));
        fill(queue, buffer, round);
        memcpy(queue, slice(results, Range{round, round + 1}), slice(buffer, 2, Range{4, 5}));
    }
    wait(queue);
    CHECK(results == countingInts(20));
    CHECK(allocAsyncBuf<int>(queue, Vec{0, 5}).size() == 0);
}

BACKEND_TEST("the host and kernels both reach mapped and managed memory")
{
    auto const queue = makeQueue<TestType>();
    STATIC_REQUIRE(alignmentOf<TestType> == alignmentOf<Dev<TestType>>);
    auto pinned = allocMappedBuf<int, int>(host, Platform<TestType>{}, 3U);
    auto managed = allocManagedBuf<int>(host, Platform<TestType>{}, 3);
    STATIC_REQUIRE(std::is_same_v<decltype(pinned), BufCpu<int, DimInt<1>, int>>);
    STATIC_REQUIRE(std::is_same_v<MemorySpace<decltype(managed)>, space::Managed>);
    std::iota(pinned.begin(), pinned.end(), 1);
    std::iota(managed.begin(), managed.end(), 10);

    auto const seen = deviceView(getDev(queue), pinned);
    STATIC_REQUIRE(std::is_same_v<MemorySpace<decltype(seen)>, MemorySpace<TestType>>);
    CHECK(seen.data() == getPtrDev(pinned, getDev(queue)));
    prefetch(queue, managed);
    forEach<TestType>(queue, 3, AddTo{}, managed, seen);
    CHECK(visited(managed) == Ints{11, 13, 15});

    Ints pageable(3);
    if constexpr(std::is_same_v<TestType, TagGpuEmu>)
        CHECK_THROWS_AS(deviceView(getDev(queue), pageable), Error);
}

TEST_CASE("default and moved-from buffers are empty")
{
    BufCpu<int, DimInt<2>, int> buffer;
    CHECK(getExtents(buffer) == Vec{0, 0});
    CHECK(buffer.data() == nullptr);
    buffer = allocBuf<int>(host, Vec{2, 3});
    auto const moved = std::move(buffer);
    CHECK(moved.size() == 6);
    CHECK(buffer.size() == 0); // NOLINT(bugprone-use-after-move)

    BufCpu<int, DimInt<0>, int> single;
    CHECK_REFUSED("no memory", fill(QueueCpuBlocking(host), single, 1));
}

TEST_CASE("adopted memory is not copied, and is released once, by the last copy")
{
    alignas(64) int values[8]{};
    int releases = 0;
    auto const count = [&](int* first) { releases += first == values + 1 ? 1 : 100; };
    {
        auto adopted = adoptBuf(host, values + 1, Vec{2, 3}, count);
        STATIC_REQUIRE(concepts::Buffer<decltype(adopted)> && alignmentOf<decltype(adopted)> == alignof(int));
        auto copy = adopted;
        adopted = {};
        CHECK(&access(copy)(1, 0) == values + 4);
        CHECK(releases == 0);
    }
    CHECK(releases == 1);
    {
        BufCpu<int, DimInt<1>, int> underAligned(host, values + 1, count, 3);
        fill(QueueCpuBlocking(host), underAligned, 5);
        CHECK(visited(values) == Ints{0, 5, 5, 5, 0, 0, 0, 0});
        CHECK_REFUSED("64 bytes*4", access(underAligned));
    }
    CHECK(releases == 2);
    CHECK_REFUSED("-1", adoptBuf(host, values + 1, -1, count));
    CHECK(releases == 3);

    Ints vector{1, 2, 3};
    auto const* const first = vector.data();
    auto const ofVector = adoptBuf(std::move(vector));
    CHECK(ofVector.data() == first);
    CHECK(visited(ofVector) == Ints{1, 2, 3});
}

TEST_CASE("queued work keeps the buffer behind every kind of view alive")
{
    checkKeptAlive([](auto& buffer) { return buffer; });
    checkKeptAlive([](auto& buffer) { return slice(asConst(buffer), Range{0, 4}); });
    checkKeptAlive([](auto& buffer) { return viewCast<int>(reshape(buffer, 4)); });
    checkKeptAlive([](auto& buffer) { return createSubView(buffer, 4); });
    checkKeptAlive([](auto& buffer) { return createView(host, buffer, 4); });
    checkKeptAlive([](auto& buffer) { return deviceView(host, buffer); });
}

TEST_CASE("a view does not own, and is refused once its buffer is gone")
{
    auto buffer = allocBuf<int>(host, 4);
    auto view = slice(buffer, Range{1, 3});
    buffer = {};
    CHECK_REFUSED("freed", fill(QueueCpuBlocking(host), view, 0));
}

DEVICE_TEST("sizing and carving agree")
{
    Queue<TDev, NonBlocking> const queue(dev);
    auto const bytes = arenaBytes(dev, section<char>(3), section<double>(1), section<int>(0), section<OverAligned>(5));
    auto const [chars, doubles, ints, wides]
        = allocBufs(dev, section<char>(3), section<double>(1), section<int>(0), section<OverAligned>(5));
    checkParts(queue, bytes, chars, doubles, ints, wides);

    Arena exact(dev, bytes);
    auto const firstThree = [](auto& arena)
    {
        return std::tuple{arena.template alloc<char>(3), arena.template alloc<double>(1), arena.template alloc<int>(0)};
    };
    auto const [someChars, oneDouble, noInts] = firstThree(exact);
    checkParts(queue, bytes, someChars, oneDouble, noInts, exact.template alloc<OverAligned>(5));
    CHECK(exact.used() == bytes);

    Arena tooSmall(dev, bytes - 1);
    firstThree(tooSmall);
    auto const used = tooSmall.used();
    CHECK_REFUSED("full*2560 bytes*" + std::to_string(bytes - 1), tooSmall.template alloc<OverAligned>(5));
    CHECK(tooSmall.used() == used);
}

DEVICE_TEST("an arena starts again once its queue is done")
{
    Queue<TDev, NonBlocking> const queue(dev);
    Arena arena(dev, 64);
    Ints result(6);
    auto matrix = arena.template alloc<int>(Vec{2, 3});
    CHECK(getPitchesInBytes(matrix) == Vec{12, 4});
    fill(queue, matrix, 7);
    memcpy(queue, reshape(result, Vec{2, 3}), matrix);
    arena.reset(queue);
    CHECK(result == Ints(6, 7));
    CHECK(arena.template alloc<int>(16).data() == matrix.data());
}

DEVICE_TEST("the buffers of allocBufs are dense and keep static extents")
{
    auto const [matrix, fixed] = allocBufs(dev, section<float>(Vec{3, 5}), section<int>(Extents<int, 4>{}));
    STATIC_REQUIRE(concepts::Buffer<decltype(matrix)> && staticExtent<decltype(fixed), 0> == 4);
    CHECK(getPitchesInBytes(matrix) == Vec{20, 4});
}

TEST_CASE("allocBufs makes exactly one allocation, which the last buffer frees")
{
    std::vector<std::weak_ptr<void>> allocations;
    auto [first, second, third]
        = allocBufs(WatchedDev{{}, &allocations}, section<char>(3), section<OverAligned>(2), section<int>(Vec{4, 5}));
    REQUIRE(allocations.size() == 1);
    first = {};
    third = {};
    CHECK_FALSE(allocations[0].expired());
    second = {};
    CHECK(allocations[0].expired());
}

TEST_CASE("sections refuse sizes that cannot be counted")
{
    auto const half = section<char>(std::size_t{1} << 63U);
    CHECK_REFUSED("-1", section<int>(-1));
    CHECK_REFUSED("size_t", arenaBytes(DevCpu{}, half, half));
    CHECK_REFUSED("size_t", allocBufs(DevCpu{}, section<int>(std::size_t{1} << 62U)));
}
