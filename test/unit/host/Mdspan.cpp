#include "MemoryChecks.hpp"

#include <cuda/std/mdspan>
#include <experimental/mdspan>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
// The same names from each implementation.
#define MDSPAN_LIBRARY(name, from, arrayFrom)                                                 \
    struct name                                                                               \
    {                                                                                         \
        template<std::size_t... Sizes>                                                        \
        using Shape = from::extents<int, Sizes...>;                                           \
        template<typename TLayout, typename TElem = int, typename TShape = Shape<dynamic, 3>> \
        using Span = from::mdspan<TElem, TShape, TLayout>;                                    \
        using Right = from::layout_right;                                                     \
        using Left = from::layout_left;                                                       \
        using Stride = from::layout_stride;                                                   \
        using Strides = arrayFrom::array<int, 2>;                                             \
    }
    MDSPAN_LIBRARY(Cccl, cuda::std, cuda::std);
    MDSPAN_LIBRARY(Kokkos, std::experimental, std);

    struct Negate
    {
        void operator()(auto const& /*acc*/, auto index, auto matrix) const
        {
            matrix[index] = -matrix[index];
        }
    };

    //! `span` is 2 x 3 and holds `expected`.
    template<typename TSpan>
    void checkAsView(TSpan const span, Ints const& expected)
    {
        STATIC_REQUIRE(concepts::View<TSpan> && !concepts::Buffer<TSpan> && std::is_same_v<Idx<TSpan>, int>);
        STATIC_REQUIRE(staticExtent<TSpan, 0> == dynamic && staticExtent<AccessorOf<TSpan>, 1> == 3);
        STATIC_REQUIRE(std::is_same_v<MemorySpace<TSpan>, space::Host>);
        QueueCpuBlocking const queue(DevCpu{});
        CHECK(getExtents(span) == Vec{2, 3});
        CHECK(&access(span)(1, 2) == &span(1, 2));
        CHECK(valuesOf(queue, span) == expected);
        CHECK(visited(slice(span, whole, 1)) == Ints{expected[1], expected[4]});

        forEach<TagCpuSerial>(queue, span.extents(), Negate{}, span);
        CHECK(span(1, 2) == -expected[5]);
        memcpy(queue, span, reshape(expected, Vec{2, 3}));
        CHECK(span(1, 0) == expected[3]);
    }
} // namespace

TEMPLATE_TEST_CASE("an mdspan of any layout is a View", "", Cccl, Kokkos)
{
    using RowMajor = typename TestType::template Span<typename TestType::Right>;
    using ColumnMajor = typename TestType::template Span<typename TestType::Left>;
    using Strided = typename TestType::template Span<typename TestType::Stride>;
    STATIC_REQUIRE(trait::MemoryLayout<RowMajor>::value != LayoutKind::strided);
    STATIC_REQUIRE(trait::MemoryLayout<ColumnMajor>::value == LayoutKind::strided);
    STATIC_REQUIRE(trait::MemoryLayout<Strided>::value == LayoutKind::strided);

    auto values = countingInts(16);
    typename RowMajor::extents_type const shape(2);
    checkAsView(RowMajor(values.data(), shape), {0, 1, 2, 3, 4, 5});
    checkAsView(ColumnMajor(values.data(), shape), {0, 2, 4, 1, 3, 5});
    checkAsView(Strided(values.data(), {shape, typename TestType::Strides{8, 2}}), {0, 2, 4, 8, 10, 12});
    CHECK(values == countingInts(16));
}

TEMPLATE_TEST_CASE("an mdspan may be read-only, or have no dimension", "", Cccl, Kokkos)
{
    int const value = 7;
    typename TestType::template Span<typename TestType::Right, int const, typename TestType::template Shape<>> const
        single(&value);
    STATIC_REQUIRE(std::is_same_v<decltype(access(single)()), int const&>);
    CHECK(&access(single)() == &value);
}

TEMPLATE_TEST_CASE("an extents object is an extent, and keeps its static sizes", "", Cccl, Kokkos)
{
    typename TestType::template Shape<4, dynamic> const shape(5);
    STATIC_REQUIRE(!concepts::View<decltype(shape)>);
    auto buffer = countingBuf(QueueCpuBlocking(DevCpu{}), shape);
    STATIC_REQUIRE(staticExtent<AccessorOf<decltype(buffer)>, 0> == 4 && staticExtent<decltype(buffer), 1> == dynamic);
    CHECK(getExtents(buffer) == Vec{4, 5});
    typename TestType::template Shape<1, 2> const oneTwo;
    CHECK(visited(createSubView(buffer, oneTwo, oneTwo)) == Ints{7, 8});
}

DEVICE_TEST("createView says that an mdspan is on a device")
{
    Queue<TDev, Blocking> const queue(dev);
    auto storage = countingBuf(queue, 6);
    auto view = createView(dev, Cccl::Span<Cccl::Left>(storage.data(), 2));
    STATIC_REQUIRE(std::is_same_v<MemorySpace<decltype(view)>, MemorySpace<TDev>>);
    STATIC_REQUIRE(staticExtent<decltype(view), 1> == 3);
    CHECK(getDev(view) == dev);
    CHECK(valuesOf(queue, view) == Ints{0, 2, 4, 1, 3, 5});
}
