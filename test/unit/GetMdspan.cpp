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

TEST_CASE("getMdSpan takes any pitch, also one beyond the index type")
{
    using Triple = std::array<int, 3>;
    std::vector<Triple> memory(4000);
    auto view = alpaka::createView(alpaka::DevCpu{}, memory.data(), alpaka::Vec<Dim2, short>{80, 5}, Vec2{512, 12});
    CHECK(alpaka::test::bytesBetween(memory.data(), &getMdSpan(view)(79, 2)) == 79 * 512 + 24);
    CHECK(&getMdSpan(alpaka::transpose(view))(2, 79) == &getMdSpan(view)(79, 2));
    CHECK(getMdSpan(view).mapping().required_span_size() == 79 * 512 + 4 * 12 + 1);
}
