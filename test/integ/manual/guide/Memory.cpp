// The code of docs/memory.md.

#include <alpaka/alpaka.hpp>

namespace
{
    using Tag = alpaka::DefaultTag;
    using alpaka::Range, alpaka::Vec, alpaka::whole;

    struct Number
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto at, auto height) const
        {
            height[at] = 10 * at.y() + at.x();
        }
    };

    auto copiesAndSlices() -> bool
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto field = alpaka::allocBuf<float>(alpaka::getDev(queue), Vec{4, 6});
        alpaka::fill(queue, field, 0.F);

        std::vector<float> edge{1, 2, 3, 4, 5, 6};
        alpaka::memcpy(queue, alpaka::slice(field, 0, alpaka::whole), edge);

        auto const result = alpaka::hostMirror(queue, field);
        float const corner = result(0, 5); // 6

        auto column = alpaka::slice(field, whole, 2); // 1-D, with 4 elements
        auto inner = alpaka::slice(field, Range{1, 3}, Range{1, 5}); // 2 x 4
        auto evenRows = alpaka::slice(field, Range{0, 4, 2}, whole); // 2 x 6

        std::vector<float> flat(24);
        alpaka::memcpy(queue, alpaka::reshape(flat, Vec{4, 6}), field);

        bool const shapesFit = column.size() == 4 && inner.extents() == Vec{2, 4} && evenRows.extents() == Vec{2, 6};
        return shapesFit && corner == 6 && flat[5] == 6 && flat[6] == 0;
    }

    auto ghostCells() -> bool
    {
        auto queue = alpaka::makeQueue<Tag>();
        int const ny = 2, nx = 3;

        auto cells = alpaka::allocBuf<int>(alpaka::getDev(queue), Vec{ny + 2, nx + 2});
        auto height = alpaka::withOrigin(cells, Vec{-1, -1}); // y runs from -1 to ny
        alpaka::forEach<Tag>(queue, Vec{ny, nx}, Number{}, height);

        alpaka::memcpy(queue, slice(cells, 0, whole), slice(cells, ny, whole));
        alpaka::memcpy(queue, slice(cells, ny + 1, whole), slice(cells, 1, whole));
        alpaka::memcpy(queue, slice(cells, whole, 0), slice(cells, whole, nx));
        alpaka::memcpy(queue, slice(cells, whole, nx + 1), slice(cells, whole, 1));

        auto const result = alpaka::hostMirror(queue, cells);
        return result(0, 0) == 12 && result(0, 1) == 10 && result(1, 4) == 0 && result(3, 4) == 0 && result(2, 0) == 12;
    }
} // namespace

auto main() -> int
{
    return copiesAndSlices() && ghostCells() ? 0 : 1;
}
