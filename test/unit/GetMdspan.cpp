#define ALPAKA_USE_MDSPAN 1

#include "MemoryChecks.hpp"

using alpaka::experimental::getMdSpan;
using alpaka::test::Ints;

namespace
{
    using Dim2 = alpaka::DimInt<2>;
    using Vec2 = alpaka::Vec<Dim2, int>;

    template<typename T>
    using Matrix = alpaka::experimental::MdSpan<T, int, Dim2>;

    template<typename T, typename TExtents, typename TLayout, typename TAccessor>
    auto widthOf(std::experimental::mdspan<T, TExtents, TLayout, TAccessor> const& span) -> int
    {
        return span.extent(1);
    }

    struct Transpose
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Matrix<int> out, Matrix<int const> in) const
        {
            auto const at = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
            out(at.x(), at.y()) = in(alpaka::toArray(at));
        }
    };

    struct CopyCorners
    {
        Matrix<int> out;
        int offset;

        ALPAKA_FN_ACC void operator()(auto const&, auto fixed, int factor, auto strided, int column) const
        {
            out(0, 0) = factor * fixed(1, 2) + offset;
            out(0, column) = factor * strided(1, 1) + offset;
        }
    };

    struct ReadSlices
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto report, auto cube, auto single, int last) const
        {
            namespace md = alpaka::experimental;
            auto const plane = md::submdspan(cube, 1, md::full_extent, md::full_extent);
            auto const column = md::submdspan(plane, md::full_extent, 2);
            report[0] = plane(2, 3);
            report[1] = column(1);
            report[2] = md::submdspan(column, 2)();
            report[3] = single();
            report[4] = last;
        }
    };
} // namespace

BACKEND_TEST("getMdSpan gives a kernel argument that honours pitches")
{
    auto queue = alpaka::makeQueue<TestType>();
    auto in = alpaka::test::countingBuf(queue, Vec2{3, 4});
    auto out = alpaka::allocBuf<int, int>(getDev(queue), Vec2{3, 2});
    auto const window = getMdSpan(createSubView(in, Vec2{2, 3}, Vec2{1, 1}));
    static_assert(std::is_same_v<decltype(getMdSpan(out)), Matrix<int>>);
    static_assert(std::is_same_v<decltype(getMdSpan(std::as_const(out))), Matrix<int const>>);
    alpaka::WorkDivMembers const workDiv{Vec2{2, widthOf(window)}, Vec2::ones(), Vec2::ones()};
    alpaka::exec<TestType>(queue, workDiv, Transpose{}, getMdSpan(out), window);
    CHECK(alpaka::test::valuesOf(queue, out) == Ints{5, 9, 6, 10, 7, 11});
}

BACKEND_TEST("what follows an mdspan, as an argument or a member, reaches the kernel")
{
    using namespace std::experimental;
    auto queue = alpaka::makeQueue<TestType>();
    auto in = alpaka::makeBuf(queue, alpaka::test::countingInts(6));
    auto out = alpaka::allocBuf<int, int>(getDev(queue), Vec2{1, 2});
    mdspan<int, extents<int, 2, 3>> const fixed(in.data());
    using Shape = dextents<std::size_t, 2>;
    mdspan<int, Shape, layout_stride> const strided(in.data(), {Shape(2, 2), std::array{1, 2}});
    alpaka::exec<TestType>(queue, alpaka::makeWorkDiv(1, 1, 1), CopyCorners{getMdSpan(out), 100}, fixed, 2, strided, 1);
    CHECK(alpaka::test::valuesOf(queue, out) == Ints{110, 106});
}

BACKEND_TEST("submdspan takes what getMdSpan gives, down to one element")
{
    auto queue = alpaka::makeQueue<TestType>();
    auto cube = alpaka::test::countingBuf(queue, alpaka::Vec{2, 3, 4});
    auto report = alpaka::allocBuf<int, int>(getDev(queue), 5);
    auto const single = alpaka::experimental::submdspan(alpaka::experimental::getMdSpanTransposed(cube), 3, 1, 0);
    alpaka::exec<TestType>(queue, alpaka::makeWorkDiv(1, 1, 1), ReadSlices{}, report, getMdSpan(cube), single, -1);
    CHECK(alpaka::test::valuesOf(queue, report) == Ints{23, 18, 22, 7, -1});
}

TEST_CASE("submdspan takes ranges and strides, and keeps the type where rows stay contiguous")
{
    namespace md = alpaka::experimental;
    auto matrix = alpaka::test::countingBuf(alpaka::makeQueue<alpaka::TagCpuSerial>(), Vec2{6, 10});
    Matrix<int> const window = md::submdspan(getMdSpan(matrix), std::tuple{2, 5}, std::tuple{1, 9});
    CHECK((window.extent(0) == 3 && window.extent(1) == 8 && window(1, 2) == 33));
    using Every = std::experimental::strided_slice<int, int, int>;
    auto const sparse = md::submdspan(window, Every{0, 3, 2}, Every{1, 7, 3});
    CHECK((sparse.extent(0) == 2 && sparse.extent(1) == 3 && sparse(1, 2) == 48));
    auto const turned = md::getMdSpanTransposed(matrix);
    CHECK((turned.extent(0) == 10 && turned(7, 2) == 27));

    md::mdspan<int, md::extents<int, 10, 6>, md::layout_left, md::default_accessor<int>> const left(matrix.data());
    md::mdspan<int, md::dextents<int, 2>, md::layout_right> const right(matrix.data(), 6, 10);
    md::mdspan<int, md::dextents<int, 2>, md::layout_stride> const strided(right);
    CHECK((left(7, 2) == 27 && strided(2, 7) == 27));
}

TEST_CASE("getMdSpan takes any pitch, also one beyond the index type")
{
    using Triple = std::array<int, 3>;
    std::vector<Triple> memory(4000);
    auto view = alpaka::createView(alpaka::DevCpu{}, memory.data(), alpaka::Vec<Dim2, short>{80, 5}, Vec2{512, 12});
    CHECK(alpaka::test::bytesBetween(memory.data(), &getMdSpan(view)(79, 2)) == 79 * 512 + 24);
    CHECK(&getMdSpan(alpaka::transpose(view))(2, 79) == &getMdSpan(view)(79, 2));
    CHECK(getMdSpan(view).mapping().required_span_size() == 79 * 512 + 4 * 12 + 1);
}
