// Each optional trait of a View, specialised for a type that the library does not know.

#include "MemoryChecks.hpp"

using namespace alpaka;
using namespace alpaka::test;

namespace outside
{
    using Shape = Vec<DimInt<2>, int>;
    using Base = BufCpu<int, DimInt<2>, int>;

    //! A View with pitches of its own. `TClaim` selects one more trait.
    template<typename TClaim>
    struct Grid
    {
        int* first;
        Shape shape;
        Shape pitches;
        std::weak_ptr<void const> owner = {};
    };

    struct NoClaim;
    struct Rows;
    struct Dense;
    struct Atomic;
    struct Immutable;
    struct Aligned;
    struct ThreeWide;
    struct ShortIndex;
    struct Shallow;
    struct Owned;

    template<typename TSpace>
    struct In;

    struct HugePages;
    struct Pinned;
    struct Undeclared;

    //! It owns its elements, and is column-major.
    struct Matrix
    {
        std::vector<int> values;
        Shape shape;
    };

    //! Buffers without their last column, without their first, and transposed.
    struct Narrow : Base
    {
    };

    struct Shifted : Base
    {
    };

    struct Turned : Base
    {
    };

    struct Renamed : Base
    {
    };

    struct Logged
    {
        int value;

        ~Logged() // NOLINT(modernize-use-equals-default): it must not be trivial.
        {
        }
    };

    struct LoggedKernel
    {
        Logged logged;

        void operator()(auto const& /*acc*/, int i, auto out) const
        {
            out[i] = logged.value;
        }
    };
} // namespace outside

template<>
struct alpaka::IsKernelArgumentTriviallyCopyable<outside::Logged> : std::true_type
{
};

template<>
struct alpaka::IsKernelTriviallyCopyable<outside::LoggedKernel> : std::true_type
{
};

namespace alpaka::trait
{
// `operator()` gives `result`, in terms of `view`.
#define OUTSIDE_GETTER(Trait, Type, result) \
    struct Trait<Type>                      \
    {                                       \
        auto operator()(auto& view) const   \
        {                                   \
            return result;                  \
        }                                   \
    }
    // clang-format off
    template<typename T> struct ElemType<outside::Grid<T>> : std::type_identity<int> {};
    template<typename T> OUTSIDE_GETTER(GetExtents, outside::Grid<T>, view.shape);
    template<typename T> OUTSIDE_GETTER(GetPtrNative, outside::Grid<T>, view.first);
    template<typename T> OUTSIDE_GETTER(GetPitchesInBytes, outside::Grid<T>, view.pitches);
    template<> OUTSIDE_GETTER(GetOwner, outside::Grid<outside::Owned>, view.owner);
    template<> struct MemoryLayout<outside::Grid<outside::Rows>> { static constexpr auto value = LayoutKind::rows; };
    template<> struct MemoryLayout<outside::Grid<outside::Dense>> { static constexpr auto value = LayoutKind::dense; };
    template<> struct AccessMode<outside::Grid<outside::Atomic>> { static constexpr auto value = AccessKind::atomic; };
    template<>
    struct AccessMode<outside::Grid<outside::Immutable>> { static constexpr auto value = AccessKind::immutable; };
    template<> struct Alignment<outside::Grid<outside::Aligned>> : std::integral_constant<std::size_t, 32> {};
    template<> struct StaticExtents<outside::Grid<outside::ThreeWide>> { using type = Extents<int, dynamic, 3>; };
    template<> struct IdxType<outside::Grid<outside::ShortIndex>> : std::type_identity<short> {};
    template<> struct DimType<outside::NoClaim> : std::type_identity<DimInt<5>> {};
    template<> struct HasShallowConst<outside::Grid<outside::Shallow>> : std::true_type {};
    template<typename TSpace> struct MemorySpace<outside::Grid<outside::In<TSpace>>> : std::type_identity<TSpace> {};
    template<typename THome> struct IsReachable<outside::Pinned, THome> : std::true_type {};

    template<> struct ElemType<outside::Matrix> : std::type_identity<int> {};
    template<> OUTSIDE_GETTER(GetExtents, outside::Matrix, view.shape);
    template<> OUTSIDE_GETTER(GetPtrNative, outside::Matrix, view.values.data());
    template<> OUTSIDE_GETTER(GetPitchesInBytes, outside::Matrix, outside::Shape(4, 4 * view.shape[0]));
    template<> struct IsContainer<outside::Matrix> : std::true_type {};

    template<> OUTSIDE_GETTER(GetExtents, outside::Narrow, view.extents() - outside::Shape(0, 1));
    template<> OUTSIDE_GETTER(GetExtents, outside::Shifted, view.extents() - outside::Shape(0, 1));
    template<> OUTSIDE_GETTER(GetPtrNative, outside::Shifted, view.data() + 1);
    template<> OUTSIDE_GETTER(GetExtents, outside::Turned, reverseVec(view.extents()));
    template<> OUTSIDE_GETTER(GetPitchesInBytes, outside::Turned, reverseVec(view.pitches()));
    // clang-format on
#undef OUTSIDE_GETTER

    template<>
    struct IsReachable<outside::HugePages, space::Host> : std::true_type
    {
    };
} // namespace alpaka::trait

namespace outside
{
    //! Six numbers from 0, as two rows of three unless stated otherwise.
    struct Numbers
    {
        alignas(32) std::array<int, 6> values{0, 1, 2, 3, 4, 5};

        template<typename TClaim>
        auto as(Shape shape = {2, 3}, Shape pitches = {12, 4}, int offset = 0) -> Grid<TClaim>
        {
            return {values.data() + offset, shape, pitches};
        }
    };

    //! Checks the elements in index order, by each way to them.
    template<typename TView>
    void checkEveryRoute(TView& view, Ints const& expected)
    {
        auto const queue = makeQueue<TagCpuSerial>();
        CHECK(visited(access(view)) == expected);
        CHECK(visited(createView(host, view)) == expected);
        CHECK(visited(createSubView(view, getExtents(view))) == expected);
        CHECK(visited(slice(view, whole, whole)) == expected);
        CHECK(visited(ViewConst<TView>(view)) == expected);
        CHECK(visited(makeBuf(queue, view)) == expected);
        if constexpr(concepts::Buffer<TView>)
            CHECK(visited(makeConstBuf(view)) == expected);

        auto const seen = allocBuf<int>(host, getExtents(view));
        auto const copy = [](auto const& /*acc*/, auto i, auto out, auto in) { out[i] = in[i]; };
        forEach<TagCpuSerial>(queue, getExtents(view), copy, Base(seen), view);
        CHECK(visited(seen) == expected);
    }
} // namespace outside

TEST_CASE("a container's own pitches hold on every route to its elements")
{
    outside::Matrix matrix{countingInts(6), {2, 3}};
    outside::checkEveryRoute(matrix, {0, 2, 4, 1, 3, 5});
}

TEST_CASE("a class derived from a buffer is what its own traits say")
{
    auto const buffer = countingBuf(makeQueue<TagCpuSerial>(), Vec{2, 3});
    outside::Narrow narrow{buffer};
    outside::Shifted shifted{buffer};
    outside::Turned turned{buffer};
    outside::checkEveryRoute(narrow, {0, 1, 3, 4});
    outside::checkEveryRoute(shifted, {1, 2, 4, 5});
    outside::checkEveryRoute(turned, {0, 3, 1, 4, 2, 5});
    STATIC_REQUIRE(alignmentOf<outside::Narrow> == 64 && alignmentOf<outside::Shifted> == alignof(int));
    STATIC_REQUIRE(std::is_same_v<AccessorOf<outside::Renamed>, AccessorOf<outside::Base>>);
}

TEST_CASE("claims about the layout reach the accessor, and false ones throw")
{
    outside::Numbers numbers;
    STATIC_REQUIRE(trait::MemoryLayout<AccessorOf<outside::Grid<outside::NoClaim>>>::value == LayoutKind::strided);
    STATIC_REQUIRE(trait::MemoryLayout<AccessorOf<outside::Grid<outside::Rows>>>::value == LayoutKind::rows);
    CHECK(visited(access(numbers.as<outside::Rows>({2, 2}))) == Ints{0, 1, 3, 4});
    CHECK_THROWS_AS(access(numbers.as<outside::Rows>({3, 2}, {4, 12})), Error);
    CHECK(visited(reshape(numbers.as<outside::Dense>(), 6)) == countingInts(6));
    CHECK_THROWS_AS(access(numbers.as<outside::Dense>({2, 2})), Error);
}

TEST_CASE("claims about alignment, static extents and the index type reach the accessor, and false ones throw")
{
    outside::Numbers numbers;
    STATIC_REQUIRE(alignmentOf<AccessorOf<outside::Grid<outside::Aligned>>> == 32);
    CHECK(access(numbers.as<outside::Aligned>())(1, 1) == 4);
    CHECK_THROWS_AS(access(numbers.as<outside::Aligned>({2, 2}, {12, 4}, 1)), Error);
    STATIC_REQUIRE(staticExtent<AccessorOf<outside::Grid<outside::ThreeWide>>, 1> == 3);
    CHECK(access(numbers.as<outside::ThreeWide>())(1, 2) == 5);
    CHECK_THROWS_AS(access(numbers.as<outside::ThreeWide>({2, 2})), Error);
    STATIC_REQUIRE(std::is_same_v<Idx<AccessorOf<outside::Grid<outside::ShortIndex>>>, short>);
    CHECK(access(numbers.as<outside::ShortIndex>())(1, 0) == 3);
    STATIC_REQUIRE(Dim<outside::NoClaim>::value == 5);
}

TEST_CASE("a View's access mode and its kind of const reach the accessor")
{
    outside::Numbers numbers;
    auto const sums = access(numbers.as<outside::Atomic>());
    STATIC_REQUIRE(std::is_same_v<decltype(sums(0, 0)), AtomicElement<int>>);
    sums(1, 0) += 10;
    CHECK(numbers.values[3] == 13);

    STATIC_REQUIRE(std::is_const_v<Elem<AccessorOf<outside::Grid<outside::Immutable>>>>);
    auto const copy = [](auto const& /*acc*/, auto i, auto out, auto in) { out[i] = in[i]; };
    auto const queue = makeQueue<TagCpuSerial>();
    auto const frozen = numbers.as<outside::Immutable>();
    CHECK_THROWS_AS(forEach<TagCpuSerial>(queue, Vec{2, 3}, copy, numbers.as<outside::NoClaim>(), frozen), Error);

    STATIC_REQUIRE(std::is_const_v<Elem<AccessorOf<outside::Grid<outside::NoClaim> const>>>);
    STATIC_REQUIRE(!std::is_const_v<Elem<AccessorOf<outside::Grid<outside::Shallow> const>>>);
}

TEST_CASE("queued work locks the owner that a View names")
{
    auto numbers = std::make_shared<outside::Numbers>();
    auto grid = numbers->as<outside::Owned>();
    grid.owner = numbers;
    {
        auto const task = createTaskMemset(slice(grid, 0, whole), 0, 3);
        numbers.reset();
        CHECK_FALSE(grid.owner.expired());
    }
    CHECK_THROWS_AS(alpaka::fill(makeQueue<TagCpuSerial>(), grid, 0), Error);
}

TEST_CASE("a program's memory space is reached only by those that it declares")
{
    STATIC_REQUIRE(accessibleFrom<TagCpuSerial, outside::HugePages> && !accessibleFrom<TagGpuEmu, outside::HugePages>);
    STATIC_REQUIRE(accessibleFrom<DevCpu, outside::Pinned> && accessibleFrom<TagGpuCudaRt, outside::Pinned>);
    STATIC_REQUIRE(!accessibleFrom<DevCpu, outside::Undeclared> && !accessibleFrom<TagGpuHipRt, outside::Undeclared>);
    outside::Numbers numbers;
    auto grid = numbers.as<outside::In<outside::HugePages>>();
    auto const twice = [](auto const& /*acc*/, auto i, auto values) { values[i] *= 2; };
    forEach<TagCpuSerial>(makeQueue<TagCpuSerial>(), Vec{2, 3}, twice, grid);
    CHECK(numbers.values[5] == 10);
}

BACKEND_TEST("copies take a program's memory space for what it is")
{
    auto const queue = makeQueue<TestType>();
    outside::Numbers numbers;
    auto grid = numbers.as<outside::In<outside::HugePages>>();
    auto buffer = makeBuf(queue, grid);
    alpaka::fill(queue, grid, 9);
    CHECK(numbers.values[5] == 9);
    alpaka::memcpy(queue, grid, buffer);
    CHECK(visited(numbers.values) == countingInts(6));
}

TEST_CASE("copies take an element with a destructor once it is declared plain")
{
    std::vector<outside::Logged> const from{{7}};
    std::vector<outside::Logged> to{{0}};
    alpaka::memcpy(makeQueue<TagCpuSerial>(), std::span(to), std::span(from));
    CHECK(to[0].value == 7);
}

TEST_CASE("a kernel with a destructor runs once it is declared plain")
{
    Ints out(2);
    forEach<TagCpuSerial>(makeQueue<TagCpuSerial>(), 2, outside::LoggedKernel{{7}}, out);
    CHECK(out == Ints{7, 7});
}
