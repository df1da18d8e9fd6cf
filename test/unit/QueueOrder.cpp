// Calls that read memory see what earlier work of the queue has written, and a graph refuses memory that has died.

#include "Gate.hpp"
#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <functional>
#include <numeric>

namespace alpaka::test::order
{
    struct CopyFirst
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int /*i*/, auto out, auto table) const
        {
            out[0] = table[0];
        }
    };

    //! The first element of `table`, as a launch on the queue gets it through `asConstant`.
    template<typename TTag, typename TQueue, typename TOut, typename TTable>
    void copyConstant(TQueue const& queue, TOut& out, TTable& table)
    {
        forEach<TTag>(queue, 1, CopyFirst{}, out, asConstant(table));
    }

    //! Each way in which queued work writes 7 to `host[0]`, which holds 9 and is followed by a 7.
    template<typename TTag, typename TQueue>
    auto writersOf(TQueue const& queue, Ints& host) -> std::vector<std::function<void()>>
    {
        auto const fillIt = [&] { alpaka::fill(queue, host, 7); };
        std::vector<std::function<void()>> writers{
            fillIt,
            [&, seven = makeBuf(queue, {7})] { alpaka::memcpy(queue, createSubView(host, 1U), seven); },
            [&] { enqueue(queue, [&] { host[0] = 7; }); },
            [&] { enqueue(queue, [&, seven = Ints{7}] { host[0] = seven[0]; }); },
            [&, graph = record(queue, fillIt)] { enqueue(queue, graph); }};
        if constexpr(std::is_same_v<Dev<TTag>, DevCpu>)
        {
            writers.push_back([&] { forEach<TTag>(queue, 1, CopyFirst{}, host, Ints{7}); });
            writers.push_back([&] { alpaka::sort<TTag>(queue, host); });
        }
        return writers;
    }
} // namespace alpaka::test::order

BACKEND_TEST("makeBuf and asConstant of a vector follow the work that writes it")
{
    using namespace alpaka;
    using namespace alpaka::test::order;
    auto const queue = makeQueue<TestType, NonBlocking>();
    auto out = makeBuf(queue, {0});
    test::Ints host(2);
    auto const read = [&](bool asTable)
    { asTable ? copyConstant<TestType>(queue, out, host) : alpaka::memcpy(queue, out, makeBuf(queue, host), 1U); };
    copyConstant<TestType>(queue, out, host);
    int way = 0;
    for(auto const& write : writersOf<TestType>(queue, host))
        for(bool const asTable : {false, true})
            for(bool const isRecorded : {false, true})
            {
                INFO("writer " << way++ / 4 << ", as a table " << asTable << ", recorded " << isRecorded);
                wait(queue);
                host[0] = 9, host[1] = 7;
                auto const steps = [&] { enqueue(queue, [] { test::pause(); }), write(), read(asTable); };
                isRecorded ? enqueue(queue, record(queue, steps)) : steps();
                CHECK(hostMirror(queue, out)[0] == 7);
            }
    auto const blocking = makeQueue<TestType>();
    auto const fillAndRead
        = [&] { alpaka::fill(blocking, host, 8), alpaka::memcpy(blocking, out, makeBuf(blocking, host), 1U); };
    enqueue(blocking, record(blocking, fillAndRead));
    CHECK(hostMirror(blocking, out)[0] == 8);
    for(int const value : {1, 2})
    {
        enqueue(queue, [] { test::pause(); });
        alpaka::fill(queue, host, value);
        auto const copy
            = value == 1 ? makeBuf(queue, host.begin(), host.end()) : makeBuf(queue, host.rbegin(), host.rend());
        CHECK(hostMirror(queue, copy)[0] == value);
    }
}

BACKEND_TEST("asConstant reads a buffer at its point of the queue or graph, wherever it lies")
{
    using namespace alpaka;
    auto const queue = makeQueue<TestType, NonBlocking>();
    auto out = makeBuf(queue, {0});
    auto const check = [&](auto table)
    {
        auto view = slice(table, whole);
        auto const step = [&](int value)
        {
            enqueue(queue, [] { test::pause(); });
            alpaka::fill(queue, table, value);
            test::order::copyConstant<TestType>(queue, out, view);
        };
        step(1);
        CHECK(hostMirror(queue, out)[0] == 1);
        enqueue(queue, record(queue, [&] { step(2); }));
        CHECK(hostMirror(queue, out)[0] == 2);
    };
    check(allocBuf<int>(getDev(queue), 1));
    check(allocBuf<int>(DevCpu{}, 1));
}

DEVICE_TEST("a mirror is a dense copy that outlives its source")
{
    using namespace alpaka;
    Queue<TDev, NonBlocking> const queue(dev);
    test::Ints values(16);
    std::iota(values.begin(), values.end(), 0);
    auto field = makeBuf(queue, reshape(values, Vec{4, 4}));
    auto const inner = slice(field, Range{1, 3}, Range{1, 3});
    auto const window = hostMirror(queue, inner), turned = hostMirror(queue, transpose(inner));
    auto const ofHost = hostMirror(queue, values);
    alpaka::fill(queue, field, 0);
    wait(queue);
    field = {};
    values = {};
    CHECK(test::Ints(window.data(), window.data() + 4) == test::Ints{5, 6, 9, 10});
    CHECK(test::Ints(turned.data(), turned.data() + 4) == test::Ints{5, 9, 6, 10});
    CHECK(ofHost[15] == 15);
}

TEST_CASE("the host cannot reach a freed buffer through a view")
{
    using namespace alpaka;
    auto buffer = allocBuf<int>(DevCpu{}, 4);
    auto view = slice(buffer, Range{1, 3});
    buffer = {};
    test::checkRefused([&] { view[0] = 1; }, {"freed"});
    test::checkRefused([&] { std::ignore = view.begin(); }, {"freed"});
    test::checkRefused([&] { std::ignore = access(view); }, {"freed"});
}

BACKEND_TEST("record refuses a step that uses a variable of the recorded function")
{
    using namespace alpaka;
    using test::Ints, test::order::CopyFirst;
    auto const queue = makeQueue<TestType>();
    auto out = makeBuf(queue, {0});
    auto const isRefused = [&](auto steps)
    { test::checkRefused([&] { std::ignore = record(queue, std::move(steps)); }, {"variable of the recorded"}); };
    // clang-format off
    isRefused([&] { Ints local{7}; alpaka::memcpy(queue, out, local); });
    isRefused([&] { Ints local{7}; alpaka::memcpy(queue, local, out); });
    isRefused([&] { Ints local{7, 8}; alpaka::memcpy(queue, out, slice(local, Range{0, 1})); });
    isRefused([&] { int local = 7; alpaka::memcpy(queue, out, std::span(&local, 1)); });
    isRefused([&] { int local = 7; enqueue(queue, [&] { CHECK(local == 7); }); });
    isRefused([&, captured = Ints{7}] { alpaka::memcpy(queue, out, captured); });
    isRefused([&] { Ints local{7}; enqueue(queue, record(queue, [&] { alpaka::memcpy(queue, out, local); })); });
    if constexpr(std::is_same_v<Dev<TestType>, DevCpu>)
    {
        isRefused([&] { Ints local{7}; forEach<TestType>(queue, 1, CopyFirst{}, out, local); });
        isRefused([&] { int local = 7; forEach<TestType>(queue, 1, CopyFirst{}, out, &local); });
        isRefused([&] { int local = 7; transform<TestType>(queue, out, [&](int x) { return x + local; }, out); });
        isRefused([&] { Ints local{8, 7}; alpaka::sort<TestType>(queue, local); });
    }
    // clang-format on

    auto const other = makeQueue<TestType>();
    auto const fine = [&]
    {
        Ints local{0};
        alpaka::fill(other, local, 7);
        alpaka::memcpy(queue, out, makeBuf(queue, local));
        alpaka::memcpy(queue, out, std::move(local));
    };
    enqueue(queue, record(queue, fine));
    CHECK(hostMirror(queue, out)[0] == 7);
}
