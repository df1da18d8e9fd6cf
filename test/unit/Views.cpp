// Other ways to see host memory, and what their types claim. ViewChains.cpp combines them on every device.

#include "MemoryChecks.hpp"

#include <sys/mman.h>

#include <span>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    template<typename TExtent>
    auto counting(TExtent const& extent)
    {
        auto buffer = allocBuf<int>(host, extent);
        std::iota(buffer.begin(), buffer.end(), 0);
        return buffer;
    }

    template<typename T>
    constexpr bool hasContiguousRows = trait::MemoryLayout<std::remove_cvref_t<T>>::value != LayoutKind::strided;

    template<typename T>
    constexpr bool isReadOnly
        = std::is_const_v<Elem<T>> && std::is_same_v<decltype(getPtrNative(std::declval<T&>())), Elem<T>*>
        && !std::is_assignable_v<decltype(*access(std::declval<T&>()).begin()), Elem<T>>;

    struct alignas(8) Pair
    {
        double values[2];
    };
} // namespace

TEST_CASE("host buffers are indexed and iterated directly")
{
    auto matrix = allocBuf<float>(host, Vec{4, 5});
    CHECK(getPitchesInBytes(matrix) == Vec{20, 4});
    CHECK(&matrix[Vec{2, 3}] == getPtrNative(matrix) + 13);
    CHECK(&matrix(2, 3U) == getPtrNative(matrix) + 13);
    STATIC_REQUIRE(std::is_same_v<decltype(std::as_const(matrix)(2, 3)), float const&>);
    CHECK(&matrix.at(Vec{3, 4}) == matrix.data() + 19);
    CHECK_THROWS_AS(matrix.at(Vec{0, 5}), std::out_of_range);
    CHECK_THROWS_AS(matrix.at(Vec{-1, 0}), std::out_of_range);

    auto line = allocBuf<int>(host, 3);
    std::span<int> const span = line;
    std::iota(span.begin(), span.end(), 4);
    CHECK(line[2] == 6);
    CHECK(Ints(line.cbegin(), line.cend()) == Ints{4, 5, 6});

    auto const& constant = line;
    STATIC_REQUIRE(std::is_same_v<decltype(constant[0]), int const&>);
    STATIC_REQUIRE(std::is_same_v<decltype(*constant.begin()), int const&>);
    auto writableAgain = constant;
    writableAgain[0] = 9;
    CHECK(line[0] == 9);

    auto single = allocBuf<Pair>(host, Vec<DimInt<0>, int>{});
    single->values[1] = 3;
    CHECK((*single).values[1] == 3);
}

TEST_CASE("createView wraps a pointer or a container")
{
    auto values = countingInts(12);
    auto view = createView(host, values.data(), Vec{3, 4});
    STATIC_REQUIRE(std::is_same_v<decltype(view), ViewPlainPtr<DevCpu, int, DimInt<2>, int>>);
    CHECK(view[Vec{2, 1}] == 9);
    view = ViewPlainPtr<DevCpu, int, DimInt<2>, int>(values.data() + 1, host, Vec{2, 2}, Vec{24, 4});
    CHECK(visited(view) == Ints{1, 2, 7, 8});
    CHECK(createView(host, values).size() == 12);
    CHECK(visited(createView(host, values, Vec{2, 2})) == Ints{0, 1, 2, 3});
    CHECK(visited(createView(host, values, Vec{2, 2}, Vec{40, 4})) == Ints{0, 1, 10, 11});

    CHECK_REFUSED("(2, 3)*52 bytes*48", createView(host, values, Vec{2, 3}, Vec{40, 4}));
    CHECK_REFUSED("(5, 1)*bytes*48", createView(host, values, Vec{5L, 1L}, Vec{1L << 62, 4L}));
    CHECK_REFUSED("(4, 4)*12", createView(host, values, Vec{4, 4}));
    CHECK_REFUSED("(3, -4)", createView(host, values.data(), Vec{3, -4}));
    CHECK_REFUSED("(4, 1)*bytes", createView(host, values.data(), Vec{3, 4}, Vec{4, 1}));
    CHECK_REFUSED("(8, 4)*16", createView(host, values.data(), Vec{3, 4}, Vec{8, 4}));

    auto const cubeWith = [&](auto const& pitches) { return createView(host, values.data(), Vec{2, 3, 2}, pitches); };
    CHECK(cubeWith(Vec{24, 8, 4})[Vec{1, 2, 0}] == 10);
    CHECK(cubeWith(Vec{8, 16, 4})[Vec{1, 1, 0}] == 6);
    CHECK_REFUSED("(20, 8, 4)*pitch 0*24", cubeWith(Vec{20, 8, 4}));
    CHECK_REFUSED("(8, 8, 4)", cubeWith(Vec{8, 8, 4}));
    CHECK_REFUSED("(0, 8, 4)", cubeWith(Vec{0, 8, 4}));
}

TEST_CASE("a view stays atomic when it is placed on a device")
{
    auto line = counting(4);
    using Placed = decltype(access(createView(host, asAtomic(line)))[0]);
    using Seen = decltype(access(deviceView(host, asAtomic(line)))[0]);
    STATIC_REQUIRE(std::is_same_v<Placed, AtomicElement<int>> && std::is_same_v<Seen, AtomicElement<int>>);
    access(deviceView(host, asAtomic(line)))[3] += 4;
    CHECK(line[3] == 7);
}

TEST_CASE("a sub-view has its parent's pitches and its own origin")
{
    auto matrix = counting(Vec{4, 5});
    auto window = createSubView(matrix, Vec{2, 3}, Vec{1, 2});
    STATIC_REQUIRE(std::is_same_v<decltype(window), ViewSubView<DevCpu, int, DimInt<2>, int>>);
    STATIC_REQUIRE(hasContiguousRows<decltype(window)>);
    CHECK(getOffsets(window) == Vec{1, 2});
    CHECK(getPitchesInBytes(window) == getPitchesInBytes(matrix));
    CHECK(visited(window) == Ints{7, 8, 9, 12, 13, 14});
    CHECK(visited(createSubView(window, Vec{1, 2}, Vec{1, 1})) == Ints{13, 14});
    CHECK(visited(createSubView(matrix, Extents<int, 1, 2>{}, Extents<int, 3, 1>{})) == Ints{16, 17});
    CHECK(visited(createSubView(transpose(matrix), Vec{1, 2})) == Ints{0, 5});

    using Narrow = ViewSubView<DevCpu, int, DimInt<1>, std::int16_t>;
    auto line = counting(40'000);
    CHECK_REFUSED("40000*32767", Narrow(line, 8, 39'999));
}

TEST_CASE("a slice takes an index, a range or the whole of each dimension")
{
    auto cube = counting(Vec{2, 3, 4});
    CHECK(*slice(cube, 1, 2, 3) == 23);
    CHECK(visited(slice(cube, 1, 2, whole)) == Ints{20, 21, 22, 23});
    CHECK(visited(slice(cube, whole, 1, 2)) == Ints{6, 18});
    CHECK(visited(slice(cube, Range{0, 2}, 1, whole)) == Ints{4, 5, 6, 7, 16, 17, 18, 19});
    CHECK(visited(slice(cube, 1, Range{1, 3}, Range{2U, 4L})) == Ints{18, 19, 22, 23});
    CHECK(visited(slice(cube, 0, Range{0, 3, 2}, Range{0, 4, 3})) == Ints{0, 3, 8, 11});
    CHECK(visited(slice(cube, 0, 0, Range{1, 4, std::numeric_limits<long>::max()})) == Ints{1});
    CHECK(getExtents(slice(cube, whole, Range{3, 3}, whole)) == Vec{2, 0, 4});

    STATIC_REQUIRE(hasContiguousRows<decltype(slice(cube, Range{0, 2, 2}, 1, Range{1, 3}))>);
    STATIC_REQUIRE(!hasContiguousRows<decltype(slice(cube, whole, whole, 1))>);
    STATIC_REQUIRE(!hasContiguousRows<decltype(slice(cube, 0, 0, Range{0, 4, 2}))>);

    Ints nothing;
    CHECK(slice(reshape(nothing, Vec{0, 5}), whole, 3).data() == nothing.data());
}

TEST_CASE("a slice out of range names the values")
{
    auto matrix = counting(Vec{3, 4});
    CHECK_REFUSED("index 3*dimension 0*(3, 4)", slice(matrix, 3, whole));
    CHECK_REFUSED("index -1*dimension 1*(3, 4)", slice(matrix, whole, -1));
    CHECK_REFUSED("(2, 5)*dimension 1*(3, 4)", slice(matrix, whole, Range{2, 5}));
    CHECK_REFUSED("(3, 2)*dimension 1", slice(matrix, whole, Range{3, 2}));
    CHECK_REFUSED("(-1, 2)*dimension 1", slice(matrix, whole, Range{-1, 2}));
    CHECK_REFUSED("step*0", slice(matrix, whole, Range{0, 4, 0}));
    CHECK_REFUSED("step*-1", slice(matrix, whole, Range{0, 4, -1}));
    CHECK_REFUSED("(2, 5)*(3, 4)", slice(access(matrix), whole, Range{2, 5}));
    CHECK_REFUSED("index 3*(3, 4)", slice(access<true>(matrix), 3, whole));
}

TEST_CASE("reshape needs the same number of elements, without gaps")
{
    auto matrix = counting(Vec{3, 4});
    CHECK(reshape(matrix, Vec{2, 3, 2})[Vec{1, 1, 1}] == 9);
    CHECK(visited(reshape(slice(matrix, Range{1, 2}, Range{1, 3}), 2)) == Ints{5, 6});
    CHECK_REFUSED("(3, 4)*(5, 2)", reshape(matrix, Vec{5, 2}));
    CHECK_REFUSED("(-3, -4)", reshape(matrix, Vec{-3, -4}));
    CHECK_REFUSED("(3, 2)*(16, 4)", reshape(slice(matrix, whole, Range{0, 2}), 6));
    CHECK_REFUSED("(4, 3)*(4, 16)", reshape(transpose(matrix), 12));
}

TEST_CASE("static extents follow slices, transposes, reshapes and casts")
{
    auto cube = counting(Extents<int, 2, dynamic, 4>{3});
    using Plane = decltype(slice(cube, Range{0, 1}, 1, whole));
    STATIC_REQUIRE(staticExtent<Plane, 0> == dynamic && staticExtent<Plane, 1> == 4);
    STATIC_REQUIRE(staticExtent<decltype(transpose(cube)), 0> == 4);
    STATIC_REQUIRE(staticExtent<decltype(reshape(cube, Extents<int, 6, 4>{})), 0> == 6);
    STATIC_REQUIRE(staticExtent<decltype(viewCast<char>(cube)), 2> == 16);
    STATIC_REQUIRE(sizeof(AccessorOf<decltype(cube)>) <= 2 * sizeof(int*));
    CHECK(getExtents(transpose(cube)) == Vec{4, 3, 2});
    CHECK(transpose(cube)[Vec{3, 1, 0}] == 7);
}

TEST_CASE("a cast keeps its address or is refused")
{
    auto bytes = allocBuf<std::byte>(host, 64);
    auto const pairs = viewCast<Pair>(slice(bytes, Range{8, 40}));
    CHECK(bytesBetween(bytes.data(), pairs.data()) == 8);
    CHECK(pairs.size() == 2);
    CHECK_REFUSED("8 bytes*4", viewCast<Pair>(slice(bytes, Range{4, 36})));
    CHECK_REFUSED("24 bytes*16 bytes", viewCast<Pair>(slice(bytes, Range{8, 32})));
    CHECK_REFUSED("(2)", viewCast<short>(slice(bytes, Range{0, 8, 2})));

    auto matrix = counting(Vec{2, 5});
    CHECK(getExtents(viewCast<short>(slice(matrix, whole, Range{1, 3}))) == Vec{2, 4});
    CHECK(visited(viewCast<unsigned>(slice(matrix, whole, 1))) == Ints{1, 6});
    CHECK_REFUSED("(20, 8)*8", viewCast<double>(slice(matrix, whole, Range{0, 4})));

    auto narrow = allocBuf<double, std::int16_t>(host, 20000);
    CHECK_REFUSED("160000", viewCast<char>(narrow));
}

TEST_CASE("no route leads from read-only back to writable")
{
    auto matrix = counting(Vec{2, 4});
    auto readOnly = asConst(matrix);
    auto const& constant = matrix;
    CHECK(constant.data() == readOnly.data());
    STATIC_REQUIRE(!isReadOnly<decltype(matrix)> && !isReadOnly<decltype(slice(transpose(matrix), 0, whole))>);
    STATIC_REQUIRE(isReadOnly<decltype(readOnly)> && isReadOnly<decltype(access(readOnly))>);
    STATIC_REQUIRE(isReadOnly<decltype(slice(readOnly, 0, whole))> && isReadOnly<decltype(slice(constant, 0, whole))>);
    STATIC_REQUIRE(isReadOnly<decltype(reshape(readOnly, 8))> && isReadOnly<decltype(transpose(readOnly))>);
    STATIC_REQUIRE(isReadOnly<decltype(viewCast<char>(readOnly))> && isReadOnly<decltype(asAligned<64>(readOnly))>);
    STATIC_REQUIRE(isReadOnly<decltype(alignTo<16>(reshape(readOnly, 8)).alignedRest)>);
    STATIC_REQUIRE(isReadOnly<decltype(createSubView(readOnly, Vec{1, 1}))>);
    STATIC_REQUIRE(
        isReadOnly<decltype(createView(host, readOnly))> && isReadOnly<decltype(deviceView(host, readOnly))>);
    STATIC_REQUIRE(isReadOnly<decltype(asImmutable(matrix))> && isReadOnly<decltype(asConst(asAtomic(matrix)))>);

    using Writable = AccessorOf<decltype(matrix)>;
    using Reading = AccessorOf<decltype(readOnly)>;
    STATIC_REQUIRE(std::is_convertible_v<Writable, Reading> && !std::is_constructible_v<Writable, Reading>);
    STATIC_REQUIRE(!std::is_constructible_v<Writable, decltype(constant)>);
    STATIC_REQUIRE(!std::is_constructible_v<Reading, decltype(matrix)>);
    using Window = ViewSubView<DevCpu, int, DimInt<2>, int>;
    STATIC_REQUIRE(!std::is_constructible_v<Window, decltype(readOnly)&, Vec<DimInt<2>, int>>);
    STATIC_REQUIRE(!std::is_constructible_v<Window, decltype(readOnly)&>);
    STATIC_REQUIRE(std::is_constructible_v<Window, decltype(matrix)&>);
    STATIC_REQUIRE(!std::is_constructible_v<std::span<int>, decltype(reshape(readOnly, 8))&>);
}

TEST_CASE("a type claims only the alignment that is still provable")
{
    auto line = counting(40);
    auto fiveColumns = counting(Vec{4, 5});
    auto fourColumns = counting(Extents<int, dynamic, 4>{4});
    STATIC_REQUIRE(alignmentOf<decltype(slice(line, Range{1, 9}))> == alignof(int));
    STATIC_REQUIRE(alignmentOf<decltype(slice(fiveColumns, 1, whole))> == alignof(int));
    STATIC_REQUIRE(alignmentOf<decltype(createSubView(line, 8, 1))> == alignof(int));
    STATIC_REQUIRE(alignmentOf<decltype(slice(fourColumns, 1, whole))> == 16);
    STATIC_REQUIRE(alignmentOf<decltype(slice(line, whole))> == 64 && alignmentOf<decltype(transpose(line))> == 64);
    STATIC_REQUIRE(alignmentOf<decltype(viewCast<char>(reshape(line, Vec{5, 8})))> == 64);
    STATIC_REQUIRE(alignmentOf<decltype(asAligned<4>(line))> == 64);

    auto const aligned = asAligned<32>(slice(line, Range{8, 16}));
    STATIC_REQUIRE(alignmentOf<decltype(aligned)> == 32);
    CHECK(aligned[0] == 8);
    CHECK_REFUSED("32 bytes*4", asAligned<32>(slice(line, Range{9, 16})));
}

TEST_CASE("alignTo splits a view before its first aligned element")
{
    auto line = counting(20);
    for(int first = 0; first <= 20; ++first)
    {
        auto const [head, rest] = alignTo<32>(slice(line, Range{first, 20}));
        STATIC_REQUIRE(alignmentOf<decltype(rest)> == 32);
        auto const split = std::min(core::divCeil(first, 8) * 8, 20);
        CHECK(visited(head) == visited(slice(line, Range{first, split})));
        CHECK(visited(rest) == visited(slice(line, Range{split, 20})));
        CHECK(isAligned(rest.data(), 32));
    }
}

TEST_CASE("iterators visit the elements in index order and skip padding")
{
    auto matrix = counting(Vec{3, 4});
    auto const window = access(slice(matrix, Range{1, 3}, Range{1, 4}));
    STATIC_REQUIRE(std::random_access_iterator<decltype(window.begin())>);
    CHECK(window.end() - window.begin() == 6);
    CHECK(window.begin()[4] == 10);
    CHECK(*--window.end() == 11);
    std::reverse(window.begin(), window.end());
    CHECK(visited(matrix) == Ints{0, 1, 2, 3, 4, 11, 10, 9, 8, 7, 6, 5});
    CHECK(visited(slice(matrix, whole, Range{2, 2})).empty());
    CHECK(visited(access<true>(slice(matrix, 0, 2))) == Ints{2});
}

TEST_CASE("an offset may exceed the index type")
{
    // Address space alone: only the page of the last cell is ever touched.
    constexpr std::size_t bytes = std::size_t{50'000} * 50'000;
    void* const memory
        = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    REQUIRE(memory != MAP_FAILED);
    auto square = adoptBuf(host, static_cast<char*>(memory), Vec{50'000, 50'000}, [](char* at) { munmap(at, bytes); });
    char const* const lastCell = square.data() + (bytes - 1);
    Vec const last{49'999, 49'999};
    CHECK(bytesBetween(lastCell, &access(square)[last]) == 0);
    CHECK(bytesBetween(lastCell, &square.at(last)) == 0);
    CHECK(bytesBetween(lastCell, &transpose(square)[last]) == 0);
    CHECK(bytesBetween(lastCell, slice(square, 49'999, 49'999).data()) == 0);
    CHECK(bytesBetween(lastCell, &*--transpose(square).end()) == 0);
    CHECK(square.size() == bytes);
    fill(QueueCpuBlocking(host), createSubView(square, Vec{1, 1}, last), 'x');
    CHECK(*lastCell == 'x');
}
