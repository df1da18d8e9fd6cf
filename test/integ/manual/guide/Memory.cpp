// The code of docs/memory.md.

#include <alpaka/alpaka.hpp>

namespace
{
    using Tag = alpaka::DefaultTag;
    using alpaka::Range, alpaka::Vec, alpaka::whole;

    struct Difference
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto slope, auto height) const
        {
            slope[i] = height[i + 1] - height[i - 1];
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
        auto slope = alpaka::allocBuf<int>(alpaka::getDev(queue), 3);

        auto cells = alpaka::makeBuf(queue, {0, 1, 4, 9, 16});
        auto height = alpaka::withOrigin(cells, -1); // indexed from -1 to 3

        alpaka::forEach<Tag>(queue, 3, Difference{}, slope, height);
        return std::ranges::equal(alpaka::hostMirror(queue, slope), std::array{4, 8, 12});
    }
} // namespace

auto main() -> int
{
    return copiesAndSlices() && ghostCells() ? 0 : 1;
}
