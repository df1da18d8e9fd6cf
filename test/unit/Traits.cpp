// Extents, and how standard and foreign types join the concepts by traits alone.

#include "ForeignTypes.hpp"
#include "MemoryChecks.hpp"

#include <span>
#include <sstream>

using namespace alpaka;
using namespace alpaka::test;
using namespace foreign;

namespace
{
    struct Scale
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto target, auto source) const
        {
            for(auto const index : uniformElementsND(acc, getExtents(source)))
                target(index[0], index[1]) = 65537 * source[index];
        }
    };

    struct Accumulate
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto target, auto... sources) const
        {
            target[i] = (sources[i] + ...);
        }
    };

    template<typename T>
    constexpr bool givesConst = std::is_const_v<std::remove_pointer_t<decltype(getPtrNative(std::declval<T>()))>>;

    using HostBuf = BufCpu<int, DimInt<2>, int>;
    using Vec0 = Vec<DimInt<0>, int>;
    using Vec1 = Vec<DimInt<1>, int>;
    using Vec3 = Vec<DimInt<3>, int>;

    struct Image
    {
        short height;
        short width;
    };
} // namespace

template<>
struct alpaka::trait::GetExtents<Image>
{
    // Not const, as in existing programs.
    auto operator()(Image const& image)
    {
        return Vec{image.height, image.width};
    }
};

TEST_CASE("a Vec is a plain value made of exactly N components")
{
    STATIC_REQUIRE(std::is_same_v<DimInt<0>, std::integral_constant<std::size_t, 0>>);
    STATIC_REQUIRE(std::is_trivially_copyable_v<Vec3> && sizeof(Vec3) == 3 * sizeof(int));
    STATIC_REQUIRE(Vec3{} == Vec{0, 0, 0} && Vec3::zeros() == Vec3{});
    STATIC_REQUIRE(Vec3::ones() == Vec{1, 1, 1} && Vec3::all(7) == Vec{7, 7, 7});
    STATIC_REQUIRE(Vec3{1.5, 2UL, 'a'} == Vec{1, 2, 97});
    STATIC_REQUIRE(std::is_same_v<decltype(Vec{1U, 2L}), Vec<DimInt<2>, unsigned>>);
    STATIC_REQUIRE(std::is_same_v<decltype(Vec{Vec3{}}), Vec3>);
    STATIC_REQUIRE(std::is_convertible_v<std::size_t, Vec1> && !std::is_convertible_v<int, Vec3>);
    STATIC_REQUIRE(!std::is_constructible_v<Vec3, int, int> && !std::is_constructible_v<Vec3, int, int, int, int>);
    STATIC_REQUIRE(std::is_same_v<Vec3::value_type, int> && isVec<Vec3> && !isVec<int>);
}

TEST_CASE("Vecs compute and compare by component")
{
    constexpr Vec a{1, 5, 3};
    constexpr Vec b{4, 2, 3};
    STATIC_REQUIRE(a + b == Vec{5, 7, 6} && a - b == Vec{-3, 3, 0} && a * b == Vec{4, 10, 9});
    STATIC_REQUIRE(std::is_same_v<decltype(a == b), bool> && a != b);
    STATIC_REQUIRE((a < b) == Vec{true, false, false} && (a <= b) == Vec{true, false, true});
    STATIC_REQUIRE((a > b) == Vec{false, true, false} && (a >= b) == Vec{false, true, true});
    STATIC_REQUIRE((a <= b && a >= b) == Vec{false, false, true} && (a < b || a > b) == Vec{true, true, false});
    STATIC_REQUIRE(a.prod() == 15 && a.sum() == 9 && Vec0{}.prod() == 1 && Vec0{}.sum() == 0);
    STATIC_REQUIRE(b.min() == 2 && b.max() == 4 && b.minElem() == 1 && b.maxElem() == 0);
    STATIC_REQUIRE(a.all() && !(a < b).all() && (a < b).any() && !(a < b).none() && Vec3{}.none());
    STATIC_REQUIRE(Vec1{3} + 4 == 7);
}

TEST_CASE("x is the last component, and all are writable")
{
    Vec vec{0, 0, 0, 0, 0};
    vec.x() = 1;
    vec.y() = 2;
    vec.z() = 3;
    vec.w() = 4;
    vec.front() = 5;
    CHECK(visited(vec) == Ints{5, 4, 3, 2, 1});
    vec[1U] = 9;
    vec.back() = 8;
    CHECK(toArray(vec) == std::array{5, 9, 3, 2, 8});

    Vec pair{1, 2};
    auto& [row, column] = pair;
    row = column + 1;
    std::ostringstream text;
    text << pair << Vec0{};
    CHECK(text.str() == "(3, 2)()");
}

TEST_CASE("free functions cut, join and convert Vecs")
{
    constexpr Vec a{1, 5, 3};
    STATIC_REQUIRE(castVec<long>(a) == Vec{1L, 5L, 3L} && reverseVec(a) == Vec{3, 5, 1});
    STATIC_REQUIRE(concatVec(a, Vec{7, 8}) == Vec{1, 5, 3, 7, 8} && concatVec(Vec0{}, a) == a);
    STATIC_REQUIRE(subVecBegin<DimInt<2>>(a) == Vec{1, 5} && subVecEnd<DimInt<2>>(a) == Vec{5, 3});
    STATIC_REQUIRE(elementwise_min(a, Vec{2, 2, 2}, Vec{9, 9, 0}) == Vec{1, 2, 0});
    STATIC_REQUIRE(elementwise_max(a, Vec{2, 2, 2}) == Vec{2, 5, 3});
    STATIC_REQUIRE(mapIdx<1>(Vec{1, 2, 3}, Vec{4, 5, 6}) == 45 && mapIdx<3>(Vec1{45}, Vec{4, 5, 6}) == Vec{1, 2, 3});
    STATIC_REQUIRE(core::divCeil(0, 4) == 0 && core::divCeil(8, 4) == 2 && core::divCeil(9, 4) == 3);
    STATIC_REQUIRE(core::divCeil(std::numeric_limits<int>::max(), 2) == 1 << 30);
}

TEST_CASE("integers, Vecs and types with the trait are extents")
{
    STATIC_REQUIRE(std::is_same_v<Dim<short>, DimInt<1>> && std::is_same_v<Idx<short const&>, short>);
    STATIC_REQUIRE(std::is_same_v<Dim<Vec3>, DimInt<3>> && std::is_same_v<Idx<Vec3>, int>);
    STATIC_REQUIRE(std::is_same_v<Dim<Image>, DimInt<2>> && std::is_same_v<Idx<Image>, short>);
    STATIC_REQUIRE(getExtents(7U) == Vec{7U} && getExtentProduct(Vec{2, 3, 4}) == 24);
    STATIC_REQUIRE(getWidth(Vec{2, 3, 4}) == 4 && getHeight(Vec{2, 3, 4}) == 3 && getDepth(Vec{2, 3, 4}) == 2);
    STATIC_REQUIRE(getWidth(Vec0{}) == 1 && getHeight(7) == 1 && getDepth(Vec{2, 3}) == 1);
    CHECK(getExtents(allocBuf<char, int>(DevCpu{}, Image{3, 4})) == Vec{3, 4});
    CHECK(getExtentProduct(Vec{50'000U, 50'000U}) == 2'500'000'000U);
    checkRefused([] { static_cast<void>(getExtentProduct(Vec{50'000, 50'000})); }, {"(50000, 50000)", "index type"});
}

TEST_CASE("Extents store only their run-time sizes")
{
    using Mixed = Extents<int, 8, dynamic, 2, dynamic>;
    STATIC_REQUIRE(dynamic == std::dynamic_extent);
    STATIC_REQUIRE(sizeof(Mixed) == 2 * sizeof(int) && std::is_empty_v<Extents<int, 8, 2>>);
    STATIC_REQUIRE(std::is_trivially_copyable_v<Mixed> && std::is_same_v<Idx<Mixed>, int> && Dim<Mixed>::value == 4);
    STATIC_REQUIRE(staticExtent<Mixed, 0> == 8 && staticExtent<Mixed, 1> == dynamic);
    STATIC_REQUIRE(staticExtent<Vec3, 0> == dynamic);
    STATIC_REQUIRE(getExtents(Mixed{5, 7}) == Vec{8, 5, 2, 7} && Mixed{8, 5, 2, 7} == Mixed{5, 7});
    STATIC_REQUIRE(getExtents(Extents<int>{}) == Vec0{});
}

TEST_CASE("Extents refuse sizes that they cannot hold")
{
    CHECK_REFUSED("-3", Extents<int, 8, dynamic>{-3});
    CHECK_REFUSED("40000*32767", Extents<short, dynamic>{40000});
    CHECK_REFUSED("(7, 5)*8", Extents<int, 8, dynamic>{7, 5});
}

TEST_CASE("each type models the concepts that it has the traits of")
{
    STATIC_REQUIRE(concepts::View<Samples const&> && !concepts::Buffer<Samples> && !concepts::Accessor<Samples>);
    STATIC_REQUIRE(concepts::Buffer<SharedSamples> && concepts::Buffer<HostBuf> && !concepts::Accessor<HostBuf>);
    STATIC_REQUIRE(concepts::Accessor<Halves<space::Host>> && !concepts::View<Halves<space::Host>>);
    STATIC_REQUIRE(concepts::Accessor<AccessorOf<HostBuf>> && concepts::Accessor<AccessorOf<Halves<space::Host>>>);
    STATIC_REQUIRE(concepts::WorkDiv<Tiles> && concepts::WorkDiv<WorkDivMembers<DimInt<2>, int>>);
    STATIC_REQUIRE(concepts::View<Ints> && !concepts::Buffer<Ints> && !concepts::View<std::vector<bool>>);
    STATIC_REQUIRE(!concepts::View<int*> && !concepts::Accessor<int*> && !concepts::WorkDiv<Vec<DimInt<3>, int>>);
}

TEST_CASE("ViewConst takes no temporary whose elements it cannot keep")
{
    STATIC_REQUIRE(std::is_constructible_v<ViewConst<HostBuf>, HostBuf>);
    STATIC_REQUIRE(std::is_constructible_v<ViewConst<SharedSamples>, SharedSamples&>);
    STATIC_REQUIRE(!std::is_constructible_v<ViewConst<SharedSamples>, SharedSamples>);
    STATIC_REQUIRE(!std::is_constructible_v<ViewConst<Ints>, Ints>);
    STATIC_REQUIRE(!std::is_constructible_v<ViewConst<Ints>, Ints const>);
}

TEST_CASE("optional traits have their defaults")
{
    int values[3]{};
    Samples const samples{values, 3};
    CHECK(getByteStrides(samples) == Vec{sizeof(int)});
    CHECK(getDev(samples) == DevCpu{});
    STATIC_REQUIRE(std::is_same_v<Idx<Samples>, unsigned> && Dim<Samples>::value == 1 && Dim<Tiles>::value == 2);
    STATIC_REQUIRE(std::is_same_v<MemorySpace<Samples>, space::Host>);
    STATIC_REQUIRE(alignmentOf<Samples> == alignof(int) && staticExtent<Samples, 0> == dynamic);
    STATIC_REQUIRE(trait::MemoryLayout<Samples>::value == LayoutKind::dense);
    STATIC_REQUIRE(trait::MemoryLayout<Columns<DevCpu>>::value == LayoutKind::strided);
    CHECK(getWorkDiv<Grid, Elems>(Tiles{{2, 3}, {4, 5}}) == Vec{8, 15});
}

TEST_CASE("a back-end reaches its own memory space and the common ones")
{
    STATIC_REQUIRE(accessibleFrom<TagCpuSerial, space::Host> && !accessibleFrom<TagCpuSerial, space::Global>);
    STATIC_REQUIRE(accessibleFrom<TagGpuCudaRt, space::Global> && !accessibleFrom<TagGpuCudaRt, space::Host>);
    STATIC_REQUIRE(accessibleFrom<TagCpuSerial, space::Managed> && accessibleFrom<TagGpuEmu, space::Managed>);
    STATIC_REQUIRE(accessibleFrom<TagGpuHipRt, space::Shared> && accessibleFrom<TagGpuHipRt, space::Constant>);
}

TEST_CASE("const reaches the elements of buffers and views, but not of accessors and spans")
{
    STATIC_REQUIRE(givesConst<HostBuf const&> && givesConst<Samples const&> && givesConst<Ints const&>);
    STATIC_REQUIRE(!givesConst<HostBuf&> && !givesConst<Samples> && givesConst<int const(&)[2][3]>);
    STATIC_REQUIRE(!givesConst<std::span<int> const&> && !givesConst<AccessorOf<HostBuf> const&>);
    STATIC_REQUIRE(givesConst<std::span<int const>> && givesConst<AccessorOf<HostBuf const>>);
}

TEST_CASE("standard containers and C arrays are Views")
{
    Ints vector{1, 2, 3};
    std::array array{4, 5};
    int cube[2][3][4]{};
    STATIC_REQUIRE(std::is_same_v<Idx<Ints>, std::size_t> && std::is_same_v<Elem<decltype(cube)>, int>);
    STATIC_REQUIRE(staticExtent<decltype(array), 0> == 2 && staticExtent<Ints, 0> == dynamic);
    STATIC_REQUIRE(staticExtent<decltype(cube), 1> == 3 && staticExtent<std::span<int, 5>, 0> == 5);
    STATIC_REQUIRE(sizeof(AccessorOf<decltype(cube)>) == sizeof(int*));
    CHECK(&access(vector)[2] == &vector[2]);
    CHECK(&access(array)(1) == &array[1]);
    CHECK(&access(std::span(vector).subspan(1))[0] == &vector[1]);
    CHECK(&access(cube)(1, 2, 1) == &cube[1][2][1]);
    CHECK(castVec<int>(getExtents(cube)) == Vec{2, 3, 4});
    CHECK(castVec<int>(getPitchesInBytes(cube)) == Vec{48, 16, 4});
}

TEST_CASE("a CPU kernel takes host Views of every kind")
{
    Ints vector{1, 2};
    int plain[2]{10, 20};
    int behindSamples[2]{100, 200};
    Ints sum(2);
    auto const queue = QueueCpuBlocking(DevCpu{});
    forEach<TagCpuSerial>(queue, 2, Accumulate{}, std::span(sum), vector, plain, Samples{behindSamples, 2});
    CHECK(sum == Ints{111, 222});
}

TEST_CASE("queued work keeps a foreign Buffer alive")
{
    Ints copied(2);
    Ints computed(2);
    std::weak_ptr<Ints> watched;
    QueueCpuNonBlocking const queue(DevCpu{});
    Gate gate(queue);
    {
        SharedSamples const shared{std::make_shared<Ints>(Ints{7, 8})};
        watched = shared.values;
        memcpy(queue, copied, shared);
        forEach<TagCpuSerial>(queue, 2, Accumulate{}, computed, shared);
    }
    CHECK_FALSE(watched.expired());
    gate.open();
    wait(queue);
    CHECK(copied == Ints{7, 8});
    CHECK(computed == Ints{7, 8});
    CHECK(watched.expired());
}

TEST_CASE("an Accessor with a proxy gets indexing, iterators, packs and checks")
{
    std::uint16_t low[4]{1, 2, 3, 4};
    std::uint16_t high[4]{};
    Halves<space::Host> const halves{low, high, {2, 2}};
    auto const accessor = access(halves);
    accessor(1, 0) = 65536 + 9;
    CHECK(high[2] == 1);
    store(accessor, Vec{0, 0}, load<2>(halves, Vec{0, 0}) * 10);
    CHECK(visited(asConst(halves)) == Ints{10, 20, 65545, 4});
    STATIC_REQUIRE(!std::is_assignable_v<decltype(asConst(halves)(0, 0)), int>);
    STATIC_REQUIRE(!std::is_assignable_v<decltype(access(asConst(halves))(0, 0)), int>);
    STATIC_REQUIRE(!std::is_constructible_v<Halves<space::Host>, decltype(asConst(halves))>);
    CHECK_REFUSED("(0, 2)*(2, 2)", access<true>(halves)(0, 2));
}

BACKEND_TEST("a foreign View, Accessor and WorkDiv meet in one kernel")
{
    auto const queue = makeQueue<TestType>();
    auto storage = countingBuf(queue, 6);
    Columns<Dev<decltype(queue)>> const matrix{getDev(queue), storage.data(), 2, 3};
    CHECK(valuesOf(queue, matrix) == Ints{0, 2, 4, 1, 3, 5});
    CHECK(valuesOf(queue, slice(matrix, 1, whole)) == Ints{1, 3, 5});

    auto low = allocBuf<std::uint16_t>(getDev(queue), 6);
    auto high = allocBuf<std::uint16_t>(getDev(queue), 6);
    Halves<MemorySpace<TestType>> const halves{low.data(), high.data(), {2, 3}};
    exec<TestType>(queue, Tiles{{2, 2}, {1, 2}}, Scale{}, halves, matrix);
    CHECK(visited(valuesOf(queue, low)) == Ints{0, 2, 4, 1, 3, 5});
    CHECK(visited(valuesOf(queue, high)) == Ints{0, 2, 4, 1, 3, 5});
}
