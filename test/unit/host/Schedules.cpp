// How the host's threads share launches, graphs, copies and fills.

#include "Gate.hpp"
#include "Launching.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>

#include <set>

namespace
{
    using namespace alpaka;
    using test::Ints;

    struct ReadPast
    {
        void operator()(auto const& /*acc*/, int i, auto values) const
        {
            values[i + 1] = 1;
        }
    };
} // namespace

TEST_CASE("a CPU visits one tile after the other", "[serial]")
{
    Ints order;
    auto const note = [&order](auto const& /*acc*/, auto index) { order.push_back(10 * index[0] + index[1]); };
    forEach<TagCpuSerial>(makeQueue<TagCpuSerial>(), tiled(Vec{2, 5}, Vec{0, 2}), note);
    CHECK(order == Ints{0, 1, 10, 11, 2, 3, 12, 13, 4, 14});
}

BACKEND_TEST("an error in a graph names the kernel's label, and ends that run")
{
    auto const queue = makeQueue<TestType>();
    test::Report report(getDev(queue), 8);
    auto const launch = [&](char const* label, int count)
    { forEach<TestType, true>(queue, count, named(label, ReadPast{}), report.values); };
    auto const graph = record(queue, [&] { launch("fine", 7), launch("too far", 8), launch("later", 7); });
    for(int run = 0; run != 2; ++run)
        test::checkRefused([&] { enqueue(queue, graph); }, {"in the kernel too far"});
}

TEST_CASE("large buffers of one size start in different cache sets", "[serial]")
{
    std::vector<BufCpu<char, DimInt<1>, int>> buffers;
    std::set<std::uintptr_t> sets;
    for(int count = 0; count != 20; ++count)
    {
        buffers.push_back(allocBuf<char>(DevCpu{}, 8 << 20));
        sets.insert(reinterpret_cast<std::uintptr_t>(buffers.back().data()) % 4096);
    }
    CHECK(sets.size() == buffers.size());
}

#if defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED)
namespace
{
    struct TwoThreads
    {
        int before = omp_get_max_threads();

        TwoThreads()
        {
            omp_set_num_threads(2);
        }

        TwoThreads(TwoThreads const&) = delete;
        auto operator=(TwoThreads const&) -> TwoThreads& = delete;

        ~TwoThreads()
        {
            omp_set_num_threads(before);
        }
    };

    auto pageFaults(int who) -> long
    {
        rusage usage{};
        getrusage(who, &usage);
        return usage.ru_minflt;
    }
} // namespace

TEST_CASE_METHOD(TwoThreads, "a free thread takes over the rest of a balanced launch", "[openmp]")
{
    std::atomic<int> done{0};
    bool othersFinished = false;
    auto const work = [&](auto const& /*acc*/, int i)
    {
        if(i == 0)
            othersFinished = test::eventually([&] { return done > 900; });
        ++done;
    };
    auto const queue = makeQueue<TagCpuOmp2Blocks>();
    auto const launch = [&] { forEach<TagCpuOmp2Blocks>(queue, balanced(1000), work); };
    launch();
    CHECK(othersFinished);
    auto const graph = record(queue, [&] { launch(), forEach<TagCpuOmp2Blocks>(queue, 2, [](auto const&, int) {}); });
    for(int run = 0; run != 2; ++run)
    {
        done = 0;
        enqueue(queue, graph);
        CHECK((othersFinished && done == 1000));
    }
}

TEST_CASE_METHOD(TwoThreads, "a graph has no barrier between concurrent steps", "[openmp]")
{
    std::atomic<bool> secondHasBegun{false};
    bool overlapped = false;
    auto const work = [&](auto const& /*acc*/, int i, int step)
    {
        if(step == 0 && i == 0)
            overlapped = test::eventually([&] { return secondHasBegun.load(); });
        secondHasBegun = secondHasBegun || step == 1;
    };
    auto const queue = makeQueue<TagCpuOmp2Blocks>();
    auto const launch = [&](int step) { forEach<TagCpuOmp2Blocks>(queue, 2, work, step); };
    enqueue(queue, record(queue, [&] { concurrently(queue, [&] { launch(0), launch(1); }); }));
    CHECK(overlapped);
}

TEST_CASE_METHOD(TwoThreads, "each thread first touches its share of a large fill or copy", "[openmp]")
{
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    auto const queue = makeQueue<TagCpuOmp2Blocks>();
    Vec const extents{2051, 4099};
    auto const checkShared = [&](auto const& write, int expected)
    {
        auto const all = pageFaults(RUSAGE_SELF);
        auto const mine = pageFaults(RUSAGE_THREAD);
        auto written = write();
        CHECK(4 * (pageFaults(RUSAGE_THREAD) - mine) < 3 * (pageFaults(RUSAGE_SELF) - all));
        auto const* const first = written.data();
        CHECK(std::count(first, first + extents.prod(), expected) == extents.prod());
        return written;
    };
    auto const onFresh = [&](auto const& write)
    {
        return [=]
        {
            auto buffer = allocBuf<int>(DevCpu{}, extents);
            write(buffer);
            return buffer;
        };
    };
    auto const sevens = checkShared(onFresh([&](auto& buffer) { fill(queue, buffer, 7); }), 7);
    auto const ones = checkShared(onFresh([&](auto& buffer) { alpaka::memset(queue, buffer, 255); }), -1);
    auto const copy = checkShared(onFresh([&](auto& buffer) { alpaka::memcpy(queue, buffer, sevens); }), 7);
    checkShared([&] { return makeBuf(queue, createView(DevCpu{}, ones.data(), extents)); }, -1);
    prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0);
}

TEST_CASE_METHOD(TwoThreads, "large copies and fills of windows leave the rest alone", "[openmp]")
{
    auto const queue = makeQueue<TagCpuOmp2Blocks>();
    constexpr int side = 701;
    Ints numbers(std::size_t{side} * side);
    std::iota(numbers.begin(), numbers.end(), 0);
    Ints result(numbers.size(), -1);
    auto const inner = [&](Ints& all) { return slice(reshape(all, Vec{side, side}), Range{1, side}, Range{1, side}); };
    auto const countWrong = [&](auto const& expected)
    {
        return std::ranges::count_if(
            numbers,
            [&](int at)
            {
                int const y = at / side;
                int const x = at % side;
                return result[static_cast<std::size_t>(at)] != (y == 0 || x == 0 ? -1 : expected(y, x));
            });
    };
    alpaka::memcpy(queue, inner(result), transpose(inner(numbers)));
    CHECK(countWrong([](int y, int x) { return x * side + y; }) == 0);
    fill(queue, inner(result), 5);
    CHECK(countWrong([](int, int) { return 5; }) == 0);
}
#endif
