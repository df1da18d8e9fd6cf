// What kernels do with accessors.

#include "MemoryChecks.hpp"

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    template<typename TAccessor>
    ALPAKA_FN_ACC auto digitsOf(TAccessor const& accessor) -> int
    {
        int number = 0;
        for(int const digit : accessor)
            number = 10 * number + digit;
        return number;
    }

    //! `matrix` is 2 x 3 and `line` has 8 elements; both count from 0.
    struct Derive
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int /*i*/, auto results, auto matrix, auto line) const
        {
            results[0] = digitsOf(matrix);
            results[1] = digitsOf(transpose(matrix));
            results[2] = digitsOf(slice(asConst(matrix), 1, Range{0, 3, 2}));
            results[3] = digitsOf(slice(reshape(line, Extents<int, 4, 2>{}), whole, 1));
            results[4] = digitsOf(viewCast<unsigned>(asAligned<16>(slice(line, Range{4, 7}))));
            auto const [head, rest] = alignTo<16>(slice(asImmutable(line), Range{2, 7}));
            results[5] = digitsOf(head);
            results[6] = digitsOf(rest);
            results[7] = 10 * getExtents(matrix)[1] + getPtrNative(line)[7];
            slice(transpose(matrix), 2, whole)[1] = 9;
        }
    };

    struct Triad
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto target, auto aligned, auto strided) const
        {
            store(target, 4 * i, load<4>(aligned, 4 * i) + 100 * load<4>(strided, 4 * i));
        }
    };

    struct Scatter
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto table) const
        {
            table(0, i % 2) += 2;
            ++table(0, 0);
            table(0, 1)++;
            slice(table, 1, whole)[i % 2] -= 1;
            --table(1, 0);
            table(1, 1)--;
            table(2, 0).min(-i);
            table(2, 1).max(i);
        }
    };

    struct Assign
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto index, auto target, auto source) const
        {
            target[index] = source[index];
        }
    };

    struct Count
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto /*index*/, auto counter, auto /*memory*/) const
        {
            counter[0] += 1;
        }
    };

    template<typename TTag, typename TQueue, typename TExtent>
    void checkEmpty(TQueue const& queue, TExtent const& extent, auto... cuts)
    {
        auto counter = countingBuf(queue, 1);
        auto buffer = allocBuf<int>(getDev(queue), extent);
        fill(queue, buffer, 1);
        memset(queue, slice(buffer, cuts...), 1);
        memcpy(queue, buffer, allocBuf<int>(DevCpu{}, extent));
        forEach<TTag>(queue, extent, Count{}, counter, buffer);
        CHECK(access(buffer).begin() == access(buffer).end());
        CHECK(valuesOf(queue, counter) == Ints{0});
    }
} // namespace

BACKEND_TEST("kernels slice, reshape, transpose, cast and iterate accessors")
{
    auto const queue = makeQueue<TestType>();
    auto results = allocBuf<int>(getDev(queue), 8);
    auto matrix = countingBuf(queue, Vec{2, 3});
    forEach<TestType>(queue, 1, Derive{}, results, matrix, countingBuf(queue, 8));
    CHECK(valuesOf(queue, results) == Ints{12345, 31425, 35, 1357, 456, 23, 456, 37});
    CHECK(valuesOf(queue, matrix) == Ints{0, 1, 2, 3, 4, 9});
}

BACKEND_TEST("packs are loaded and stored at any alignment and stride")
{
    auto const queue = makeQueue<TestType>();
    auto const source = countingBuf(queue, 16);
    auto target = countingBuf(queue, 10);
    forEach<TestType>(
        queue,
        2,
        Triad{},
        slice(target, Range{1, 9}),
        asImmutable(source),
        slice(source, Range{0, 16, 2}));
    CHECK(valuesOf(queue, target) == Ints{0, 0, 201, 402, 603, 804, 1005, 1206, 1407, 9});
}

BACKEND_TEST("asAtomic loses no update")
{
    auto const queue = makeQueue<TestType>();
    auto table = countingBuf(queue, Vec{3, 2});
    forEach<TestType>(queue, 20'000, Scatter{}, asAtomic(table));
    CHECK(valuesOf(queue, table) == Ints{40'000, 40'001, -29'998, -29'997, -19'999, 19'999});
}

BACKEND_TEST("immutable elements cannot also be writable in one launch")
{
    auto const queue = makeQueue<TestType>();
    auto line = countingBuf(queue, 6);
    auto const assign = [&](auto target, auto source)
    { forEach<TestType>(queue, 3, Assign{}, slice(line, target), asImmutable(slice(line, source))); };
    CHECK_REFUSED("overlaps*immutable", assign(Range{2, 5, 1}, Range{0, 3, 1}));
    CHECK(valuesOf(queue, line) == countingInts(6));
    assign(Range{0, 6, 2}, Range{1, 6, 2});
    CHECK(valuesOf(queue, line) == Ints{1, 1, 3, 3, 5, 5});
}

BACKEND_TEST("empty memory is allocated, filled, copied, sliced and launched over")
{
    auto const queue = makeQueue<TestType>();
    checkEmpty<TestType>(queue, 0, Range{0, 0});
    checkEmpty<TestType>(queue, Vec{0, 5}, whole, Range{1, 4});
    checkEmpty<TestType>(queue, Vec{3, 0, 4}, Range{2, 3}, whole, whole);
}

TEST_CASE("packs compute lane by lane")
{
    Pack<int, 3> pack{{1, 2, 3}};
    pack[0] = 4;
    CHECK(visited((pack * pack - pack).values) == Ints{12, 2, 6});
    CHECK(visited((12 / -pack + 1).values) == Ints{-2, -5, -3});
    pack *= 2;
    pack += Pack<int, 3>::all(1);
    CHECK(visited(pack.values) == Ints{9, 5, 7});
}

TEST_CASE("packs run along rows, which checked mode holds them to")
{
    auto matrix = countingBuf(QueueCpuBlocking(DevCpu{}), Vec{2, 5});
    auto const checked = access<true>(matrix);
    CHECK(visited(load<4>(checked, Vec{1, 0}).values) == Ints{5, 6, 7, 8});
    CHECK_REFUSED("pack of 4*(0, 1)*(2, 5)", load<4>(checked, Vec{0, 1}));
    CHECK_REFUSED("pack of 2*(0, 4)*(2, 5)", store(checked, Vec{0, 4}, Pack<int, 2>{}));
    CHECK_REFUSED("(2, 0)*(2, 5)", load<2>(checked, Vec{2, 0}));
    CHECK_REFUSED("(0, -1)*(5, 2)", transpose(checked)(0, -1));
    CHECK(visited(matrix) == countingInts(10));
}
