// fused, and the steps that graphs fuse by themselves.

#include "Gate.hpp"
#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

namespace
{
    using namespace alpaka;
    using test::checkRefused;
    using test::Ints;

    //! The result depends on the order of the steps, and on the neighbours at `distance`.
    struct MixNeighbours
    {
        int distance = 1;

        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto out, auto in) const
        {
            out[i] = (3 * in[i - distance] + 5 * in[i] + 7 * in[i + distance] + i) % 1009;
        }
    };

    template<typename TTag, typename TKind = Blocking>
    struct Rod
    {
        static constexpr int cells = 600;

        Queue<TTag, TKind> queue = makeQueue<TTag, TKind>();
        Buf<TTag, int, test::Dim1, int> now = allocBuf<int>(getDev(queue), cells);
        Buf<TTag, int, test::Dim1, int> next = allocBuf<int>(getDev(queue), cells);

        Rod()
        {
            fill(queue, now, 1);
            fill(queue, next, 2);
        }

        void advance(int steps, int distance = 1)
        {
            for(int step = 0; step != steps; ++step, std::swap(now, next))
                forEach<TTag>(
                    queue,
                    Box{distance, cells - distance},
                    MixNeighbours{distance},
                    next,
                    std::as_const(now));
        }

        [[nodiscard]] auto values() const -> Ints
        {
            Ints host(cells);
            alpaka::memcpy(queue, host, now);
            wait(queue);
            return host;
        }
    };

    template<typename TTag>
    auto rodAfter(int steps) -> Ints
    {
        Rod<TTag> rod;
        rod.advance(steps);
        return rod.values();
    }
} // namespace

BACKEND_TEST("fused steps give what they give in order: at once, in a graph, and nested")
{
    Rod<TestType, NonBlocking> rod;
    auto const twice = [&] { fused(rod.queue, 1, [&] { rod.advance(2); }); };
    fused(rod.queue, 1, [&] { rod.advance(5); });
    fused(rod.queue, 0, [] {});
    auto const graph = record(rod.queue, [&] { twice(), twice(); });
    enqueue(rod.queue, graph);
    fused(rod.queue, Vec{1}, [&] { rod.advance(2), twice(), enqueue(rod.queue, graph), rod.advance(2); });
    // These promise nothing about steps of one dimension.
    fused(rod.queue, Vec{0, 0}, [&] { rod.advance(2); });
    fused(rod.queue, anyReach, [&] { rod.advance(2); });
    Rod<TestType, NonBlocking> plain;
    plain.advance(23);
    CHECK(rod.values() == plain.values());
}

BACKEND_TEST("other steps run whole between fused ones")
{
    auto const run = [](auto const& around)
    {
        Rod<TestType> rod;
        Ints seen(rod.cells);
        int middle = 0;
        around(
            rod.queue,
            [&]
            {
                rod.advance(3);
                auto sums = allocAsyncBuf<int>(rod.queue, rod.cells);
                alpaka::memcpy(rod.queue, rod.next, makeBuf(rod.queue, Ints(rod.cells, 3)));
                inclusiveScan<TestType>(rod.queue, sums, rod.now);
                rod.advance(2);
                alpaka::memcpy(rod.queue, seen, sums);
                enqueue(rod.queue, [&] { middle = seen[300]; });
                // No promise is broken by one step alone.
                rod.advance(1, 200);
                alpaka::memcpy(rod.queue, rod.next, sums);
                rod.advance(2);
            });
        auto result = rod.values();
        result.push_back(middle);
        return result;
    };
    CHECK(
        run([](auto const& queue, std::function<void()> const& steps) { fused(queue, 1, steps); })
        == run([](auto const& /*queue*/, std::function<void()> const& steps) { steps(); }));
}

BACKEND_TEST("fused refuses a negative reach, waits and local variables, after the steps so far")
{
    Rod<TestType> rod;
    auto const dev = getDev(rod.queue);
    Event<TestType> const event(dev);
    auto const refused = [&](std::function<void()> const& call, std::string const& part)
    { checkRefused([&] { fused(rod.queue, 1, [&] { rod.advance(2), call(); }); }, {part}); };
    refused([&] { wait(rod.queue); }, "a wait for the queue cannot be part of fused steps");
    refused([&] { wait(dev); }, "cannot be part of fused steps");
    refused([&] { enqueue(rod.queue, event); }, "cannot be part of fused steps");
    refused([&] { std::ignore = hostMirror(rod.queue, rod.now); }, "cannot be part of fused steps");
    refused([&] { fused(rod.queue, Vec{1, -2}, [] {}); }, "the reach (1, -2) of fused is negative");
    refused(
        [&]
        {
            Ints local(rod.cells);
            alpaka::memcpy(rod.queue, local, rod.now);
        },
        "uses a variable of the function given to fused");
    CHECK(rod.values() == rodAfter<TestType>(12));
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
namespace
{
    //! `out[index + to] = in[index + from] + 1`.
    struct CopyShifted
    {
        Vec<DimInt<2>, int> from{};
        Vec<DimInt<2>, int> to{};

        void operator()(auto const& /*acc*/, auto index, auto out, auto in, auto scratch) const
        {
            scratch[0] = in[index + from] + index.sum();
            out[index + to] = scratch[0] + 1;
        }
    };
} // namespace

TEST_CASE("the emulator names the steps and indices that break the promise of fused", "[emu]")
{
    using Tag = TagGpuEmu;
    Rod<Tag> rod;
    checkRefused(
        [&] { fused(rod.queue, 1, [&] { rod.advance(2, 2); }); },
        {"promise of fused is broken", "of step 1 (", "of step 2 (", "MixNeighbours", "2 apart", "the reach is 1"});

    auto const& queue = rod.queue;
    auto const zeros = [&]
    {
        auto buffer = allocBuf<int>(getDev(queue), Vec{12, 12});
        fill(queue, buffer, 0);
        return buffer;
    };
    auto const twoSteps = [&](Vec<DimInt<2>, int> reach, CopyShifted first, int target, int source, CopyShifted second)
    {
        std::array arrays{zeros(), zeros(), zeros(), zeros()};
        auto const step = [&](char const* name, CopyShifted kernel, int out, int in)
        {
            Box const box{Vec{4, 4}, Vec{8, 8}};
            forEach<Tag>(
                queue,
                box,
                named(name, kernel),
                arrays[out],
                std::as_const(arrays[in]),
                threadScratch<int>(1));
        };
        fused(queue, reach, [&] { step("first", first, 1, 0), step("second", second, target, source); });
    };
    auto const broken = [&](CopyShifted first, int target, int source, CopyShifted second, std::string const& part)
    {
        checkRefused([&] { twoSteps(Vec{1, 2}, first, target, source, second); }, {part});
        twoSteps(Vec{3, 3}, first, target, source, second);
        twoSteps(Vec{anyReach, anyReach}, first, target, source, second);
    };
    broken({}, 2, 1, {.from = {0, 3}}, "of step 1 (first) and read at index (");
    broken({.from = {-2, 0}}, 0, 2, {}, "an element is read at index (");
    broken({.from = {1, 1}}, 1, 2, {.from = {1, 1}, .to = {2, 0}}, "2 apart along dimension 0 where the reach is 1");
    checkRefused(
        [&] { twoSteps(Vec{2, 2}, {}, 2, 1, {.from = {3, 3}}); },
        {"written at index (7, 7) of step 1 (first) and read at index (4, 4) of step 2 (second)"});
    // Two reads need no order.
    twoSteps(Vec{0, 0}, {}, 2, 0, {.from = {3, 3}});

    // A transform has the indices of its output, though it runs over one line.
    auto a = zeros();
    auto b = zeros();
    auto const afterTransform = [&](int reach)
    {
        transform<Tag>(queue, a, [](int value) { return value + 1; }, a);
        forEach<Tag>(queue, Vec{10, 12}, CopyShifted{.from = {reach, 0}}, b, std::as_const(a), threadScratch<int>(1));
    };
    auto const graph = record(queue, [&] { fused(queue, 1, [&] { afterTransform(1); }); });
    enqueue(queue, graph), enqueue(queue, graph);
    checkRefused([&] { fused(queue, 1, [&] { afterTransform(2); }); }, {"2 apart along dimension 0"});
}
#endif
