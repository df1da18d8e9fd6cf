// The calls that docs/cheatsheet.md lists.

#include <alpaka/algorithm.hpp>

using namespace alpaka;
using Tag = DefaultTag;

struct Scale
{
    ALPAKA_FN_ACC void operator()(auto const& acc, auto at, auto out, auto in, float factor) const
    {
        out[at] = factor * math::sqrt(acc, in(at.y(), at.x()));
    }
};

struct Sum
{
    ALPAKA_FN_ACC void operator()(auto const& acc, auto total, auto in) const
    {
        for(int i : uniformElements(acc, in.size()))
            atomicAdd(acc, &total[0], in[i]);
    }
};

auto main() -> int
{
    auto queue = makeQueue<Tag>(); // or <Tag, NonBlocking>
    auto a = allocBuf<float>(getDev(queue), Vec{4, 8}); // 4 rows of 8
    auto b = allocBuf<float>(getDev(queue), getExtents(a));
    auto keys = makeBuf(queue, std::vector{3, 1, 2}), total = makeBuf(queue, {0});

    fill(queue, a, 4.F);
    memcpy(queue, b, a); // to b, from a
    auto row = slice(b, 0, whole); // a view; also Range{first, last}

    forEach<Tag>(queue, getExtents(a), Scale{}, b, a, 3.F); // each index
    forEach<Tag>(queue, Box{Vec{1, 1}, Vec{3, 7}}, Scale{}, b, a, 1.F); // the interior
    transform<Tag>(queue, a, std::plus{}, a, b); // a = a + b
    exec<Tag>(queue, tileWorkDiv<Tag>(3, 64), Sum{}, total, keys); // blocks of threads

    float sum = reduce<Tag>(queue, row, 0.F); // these two need <alpaka/algorithm.hpp>
    sort<Tag>(queue, keys);

    auto graph = record(queue, [&] { fill(queue, b, 0.F); });
    enqueue(queue, graph); // or an Event, or a host function
    wait(queue);
    auto onHost = hostMirror(queue, a);

    bool const right = sum == 48 && onHost(0, 0) == 10 && onHost(1, 1) == 6 && total[0] == 6 && keys[0] == 1;
    return right && b(0, 0) == 0 ? 0 : 1;
}
