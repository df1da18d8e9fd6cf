// The loops that are shaped for the optimiser give the same indices as plain ones.

#include "Test.hpp"

#include <random>

namespace
{
    using Serial = alpaka::TagCpuSerial;

    struct AddPosition
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto index, auto marks) const
        {
            marks[index] += 1 + alpaka::mapIdx<1>(index, alpaka::getExtents(marks))[0];
        }
    };

    struct WriteThenRead
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto i, auto written, auto read, int value) const
        {
            written[i] = value;
            written[i] = read[i] + 1;
        }
    };

    //! Adds a mark that tells the block, so both a second visit and a visit by the wrong block show.
    struct MarkRange
    {
        template<typename TIdx>
        ALPAKA_FN_ACC void operator()(auto const& acc, int* marks, TIdx first, TIdx end) const
        {
            auto const block = static_cast<int>(alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0]);
            for(auto const i : alpaka::uniformElements(acc, first, end))
                marks[i - first] += block + 1;
        }
    };

    //! Each test decides for some thread, so none may be folded beyond its own bound.
    struct MarkBelowBounds
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int* marks, auto count, auto sized) const
        {
            auto const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0];
            marks[i] += 8 * static_cast<int>(alpaka::getWorkDiv<alpaka::Thread, alpaka::Elems>(acc)[0]);
            if(i < count)
                marks[i] += 1;
            if(static_cast<std::size_t>(i) < sized.size())
                marks[i] += 2;
        }
    };

    template<typename TTag, typename TIdx>
    void checkBounds(std::initializer_list<TIdx> counts)
    {
        constexpr int blocks = 70;
        auto const queue = alpaka::makeQueue<TTag>();
        for(TIdx const count : counts)
            for(int const size : {0, 37, blocks, 100})
                for(int const elems : {1, 2})
                {
                    CAPTURE(count, size, elems);
                    auto marks = alpaka::makeBuf(queue, std::vector<int>(blocks));
                    auto const sized = alpaka::allocBuf<float>(getDev(queue), size);
                    alpaka::WorkDivMembers<alpaka::DimInt<1>, TIdx> const workDiv(blocks, 1, elems);
                    alpaka::exec<TTag>(queue, workDiv, MarkBelowBounds{}, marks.data(), count, sized);
                    std::vector<int> seen(blocks), expected;
                    alpaka::memcpy(queue, seen, marks);
                    for(int i = 0; i != blocks; ++i)
                        expected.push_back(8 * elems + (std::cmp_less(i, count) ? 1 : 0) + (i < size ? 2 : 0));
                    REQUIRE(seen == expected);
                }
    }

    //! Marks the cells of two ranges, of which only one can end at the likely bound, and those below that bound.
    struct MarkCells
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto marks, auto const... bounds) const
        {
            auto const bound = alpaka::Vec{bounds...};
            auto const block = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc);
            int const number = 1 + block.y() * 16 + block.x();
            for(auto const at : alpaka::uniformElementsND(acc, bound))
                alpaka::atomicAdd(acc, &marks[at], number);
            for(int const y : alpaka::uniformElementsAlongY(acc, 1, bound.y()))
                for(int const x : alpaka::uniformElementsAlongX(acc, bound.x() + 1))
                    alpaka::atomicAdd(acc, &marks(y, x), number << 8);
            if(block.y() < bound.y() && block.x() < bound.x())
                alpaka::atomicAdd(acc, &marks[block], 1 << 16);
        }
    };

    //! Takes its bound from an accessor.
    struct MarkCellsOf
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto sized, auto marks) const
        {
            MarkCells{}(acc, marks, alpaka::getExtents(sized));
        }
    };

    auto expectedMarks(auto bound, auto blocks, int elems, int edge)
    {
        std::vector<int> marks;
        auto const numberAt = [&](int y, int x) { return 1 + y / elems % blocks.y() * 16 + x / elems % blocks.x(); };
        for(int y = 0; y != edge; ++y)
            for(int x = 0; x != edge; ++x)
            {
                bool const isWithin = y < bound.y() && x < bound.x();
                marks.push_back(
                    (isWithin ? numberAt(y, x) : 0)
                    + (y != 0 && y < bound.y() && x <= bound.x() ? numberAt(y - 1, x) << 8 : 0)
                    + (isWithin && y < blocks.y() && x < blocks.x() ? 1 << 16 : 0));
            }
        return marks;
    }

    template<typename TIdx>
    void checkRuns(auto elems)
    {
        auto const queue = alpaka::makeQueue<Serial>();
        for(int const count : {0, 1, 15, 16, 17, 64, 77})
            for(int const blocks : {1, 2, 4, 5, 9})
                for(TIdx const first :
                    {std::numeric_limits<TIdx>::min(), TIdx(3), TIdx(std::numeric_limits<TIdx>::max() - count)})
                {
                    CAPTURE(count, blocks, first);
                    std::vector<int> marks(count + 16), expected(marks.size());
                    for(int i = 0; i != count; ++i)
                        expected[i] = i / 16 % blocks + 1;
                    auto const workDiv = alpaka::makeWorkDiv(TIdx(blocks), TIdx(1), elems);
                    alpaka::exec<Serial>(queue, workDiv, MarkRange{}, marks.data(), first, TIdx(first + count));
                    REQUIRE(marks == expected);
                }
    }
} // namespace

TEMPLATE_TEST_CASE("runs of static and of run-time length give the same indices", "", short, int, unsigned, std::size_t)
{
    checkRuns<TestType>(alpaka::Extents<TestType, 16>{});
    checkRuns<TestType>(TestType(16));
}

TEMPLATE_TEST_CASE(
    "a range gives the same indices in the form for each compiler",
    "",
    short,
    int,
    unsigned,
    std::size_t)
{
    auto const listed = [](auto runs)
    {
        std::vector<typename decltype(runs)::value_type> indices;
        for(auto const i : runs)
            indices.push_back(i);
        return indices;
    };
    using Limits = std::numeric_limits<TestType>;
    for(TestType const first : {Limits::min(), TestType(3), TestType(Limits::max() - 9)})
        for(int const count : {0, 1, 4, 8, 9})
            for(std::size_t const stride : {4U, 8U, 9U, 12U})
                for(std::size_t offset = 0; offset + 4 <= stride; offset += 4)
                {
                    CAPTURE(first, count, stride, offset);
                    auto const end = static_cast<TestType>(first + count);
                    std::vector<TestType> expected;
                    for(int i = 0; i != count; ++i)
                        if(i % stride - offset < 4)
                            expected.push_back(static_cast<TestType>(first + i));
                    using namespace alpaka::detail;
                    REQUIRE(listed(IndexRuns<TestType>(first, end, offset, 4, stride)) == expected);
                    using enum RunLoop;
                    REQUIRE(listed(IndexRuns<TestType, split>(first, end, offset, 4, stride)) == expected);
                    REQUIRE(listed(IndexRuns<TestType, counted>(first, end, offset, 4, stride)) == expected);
                    IndexRuns<TestType> const runs(first, end, offset, 4, stride);
                    REQUIRE(listed(CountedRuns<IndexRuns<TestType>>(runs)) == expected);
                    REQUIRE(listed(CountedRuns<IndexRuns<TestType>, 4>(runs)) == expected);
                    for(std::size_t skipped = 0; skipped != expected.size(); ++skipped)
                    {
                        CountedRuns counting(runs);
                        for(std::size_t step = 0; step != skipped; ++step)
                            ++counting;
                        REQUIRE(*counting == expected[skipped]);
                        REQUIRE(*counting == expected[skipped]);
                    }
                    IndexRunsND const grid{alpaka::Vec{IndexRuns<TestType>(2, 7, 0, 2, 4), runs}};
                    REQUIRE(listed(CountedRuns(grid)) == listed(grid));
                }
}

TEST_CASE("any stretch of a grid is cut into boxes that hold exactly its positions, in order")
{
    using Sizes = alpaka::Vec<alpaka::DimInt<4>, std::size_t>;
    std::mt19937 random(7);
    for(int trial = 0; trial != 2000; ++trial)
    {
        Sizes extents;
        for(auto& extent : extents)
            extent = 1 + random() % 4;
        auto const first = random() % extents.prod();
        auto const last = first + 1 + random() % (extents.prod() - first);
        CAPTURE(extents, first, last);
        std::vector<std::size_t> visited, expected(last - first);
        std::iota(expected.begin(), expected.end(), first);
        auto const visitRow = [&](Sizes index, std::size_t end)
        {
            for(; index.x() != end; ++index.x())
                visited.push_back(alpaka::mapIdx<1>(index, extents)[0]);
        };
        alpaka::detail::forEachBox(
            extents,
            first,
            last,
            [&](auto const& box) { alpaka::detail::forEachRow(box.first, box.last, visitRow); });
        REQUIRE(visited == expected);
    }
}

TEST_CASE("a transposing copy handles whole and partial tiles, with or without gaps between elements")
{
    constexpr int height = 131;
    constexpr int width = 70;
    auto const queue = alpaka::makeQueue<Serial>();
    for(int const step : {1, 2})
    {
        auto source = alpaka::allocBuf<int>(alpaka::DevCpu{}, alpaka::Vec{width, height * step});
        auto target = alpaka::allocBuf<int>(alpaka::DevCpu{}, alpaka::Vec{height, width * step});
        std::iota(source.data(), source.data() + height * width * step, 1);
        alpaka::fill(queue, target, 0);
        auto const stepped = [&](auto& buffer)
        { return alpaka::slice(buffer, alpaka::whole, alpaka::Range{0, alpaka::getWidth(buffer), step}); };
        alpaka::memcpy(queue, stepped(target), alpaka::transpose(stepped(source)));
        std::vector<int> expected(height * width * step);
        for(int y = 0; y != height; ++y)
            for(int x = 0; x != width; ++x)
                expected[(y * width + x) * step] = (x * height + y) * step + 1;
        CHECK(std::vector(target.data(), target.data() + expected.size()) == expected);
    }
}

TEST_CASE("a forEach kernel sees its own writes through another argument over the same memory")
{
    auto const queue = alpaka::makeQueue<Serial>();
    alpaka::Vec const extent{5, 67};
    auto first = alpaka::allocBuf<int>(alpaka::DevCpu{}, extent);
    auto second = alpaka::allocBuf<int>(alpaka::DevCpu{}, extent);
    WriteThenRead const kernel;
    alpaka::fill(queue, second, 100);
    alpaka::forEach<Serial>(queue, extent, kernel, first, second, 7);
    CHECK(std::ranges::count(first, 101) == extent.prod());
    alpaka::forEach<Serial>(queue, extent, kernel, first, first, 7);
    CHECK(std::ranges::count(first, 8) == extent.prod());
}

BACKEND_TEST("forEach visits short rows of a static length once each")
{
    auto const queue = alpaka::makeQueue<TestType>();
    alpaka::Extents<int, alpaka::dynamic, 5, 3> const extents(7);
    auto marks = alpaka::allocBuf<int>(getDev(queue), extents);
    alpaka::memset(queue, marks, 0);
    alpaka::forEach<TestType>(queue, extents, AddPosition{}, marks);
    int seen[7][5][3] = {};
    alpaka::memcpy(queue, seen, marks);
    int expected = 0;
    for(int const mark : alpaka::access(seen))
        REQUIRE(mark == ++expected);
}

BACKEND_TEST("a kernel's tests of its index hold on both sides of every count and size among its arguments")
{
    checkBounds<TestType, int>({-5, 0, 1, 41, 70, 71});
    if constexpr(std::is_same_v<TestType, Serial>)
        checkBounds<TestType, std::size_t>({0, 41, 70, alpaka::dynamic});
}

BACKEND_TEST("ranges and tests of an index hold in grids that are smaller or larger than a bound among the arguments")
{
    using alpaka::Vec;
    constexpr int edge = 12;
    auto const queue = alpaka::makeQueue<TestType>();
    auto marks = alpaka::allocBuf<int>(getDev(queue), Vec{edge, edge});
    for(Vec const bound : {Vec{5, 9}, Vec{0, 9}, Vec{5, 0}, Vec{-2, 9}})
        for(Vec const blocks : {Vec{5, 9}, Vec{2, 9}, Vec{7, 9}, Vec{5, 4}, Vec{5, 11}})
            for(int const elems : {1, 2})
            {
                CAPTURE(bound, blocks, elems);
                auto const expected = expectedMarks(bound, blocks, elems, edge);
                auto const marksAfter = [&](auto kernel, auto const&... args)
                {
                    alpaka::memset(queue, marks, 0);
                    alpaka::WorkDivMembers const workDiv(blocks, Vec{1, 1}, Vec{elems, elems});
                    alpaka::exec<TestType>(queue, workDiv, kernel, args...);
                    std::vector<int> seen(expected.size());
                    alpaka::memcpy(queue, alpaka::reshape(seen, Vec{edge, edge}), marks);
                    return seen;
                };
                auto const written = alpaka::access(marks);
                REQUIRE(marksAfter(MarkCells{}, written, bound) == expected);
                REQUIRE(marksAfter(MarkCells{}, written, bound.y(), bound.x()) == expected);
                if(bound.y() > 0 && bound.x() > 0)
                    REQUIRE(
                        marksAfter(MarkCellsOf{}, alpaka::allocBuf<int>(getDev(queue), bound), written) == expected);
            }
}
