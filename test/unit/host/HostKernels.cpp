// What only kernels on the host can do: be generic lambdas on every back-end, throw, and ask OpenMP.

#include "Launching.hpp"

#include <span>

#if defined(_OPENMP)
#    include <omp.h>
#endif

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    //! Throws in one thread, while the threads before it wait at a barrier with something to destroy.
    struct ThrowInThread
    {
        template<typename TAcc>
        void operator()(TAcc const& acc, int thrower, long* finished) const
        {
            auto const owned = std::make_unique<int>(getIdx<Grid, Threads>(acc)[0]);
            if(*owned == thrower)
                throw std::domain_error("from the kernel");
            syncBlockThreads(acc);
            atomicAdd(acc, finished, 1);
        }
    };

    //! Each thread meets the others while it handles an exception of its own.
    struct SyncInHandler
    {
        void operator()(auto const& acc, auto report) const
        {
            int const thread = getIdx<Block, Threads>(acc)[0];
            report[thread] = std::current_exception() ? -100 : 0;
            try
            {
                try
                {
                    throw std::domain_error(std::to_string(thread));
                }
                catch(...)
                {
                    syncBlockThreads(acc);
                    throw;
                }
            }
            catch(std::exception const& error)
            {
                report[thread] += std::stoi(error.what());
            }
        }
    };

    struct WriteRow
    {
        template<typename TAcc, typename TGrid>
        void operator()(TAcc const& acc, TGrid grid) const
        {
            grid(1, getIdx<Grid, Threads>(acc)[0]) = 1;
        }
    };

    struct DeclareTooMuch
    {
        template<typename TAcc>
        void operator()(TAcc const& acc) const
        {
            declareSharedVar<char[40000], 0>(acc)[0] = 1;
            declareSharedVar<char[300000], 1>(acc)[0] = 1;
        }
    };
} // namespace

BACKEND_TEST("a generic lambda is a kernel, and captures by value")
{
    int factor = 3;
    auto const kernel = ALPAKA_LAMBDA(auto const&, auto i, auto out)
    {
        static_assert(std::is_same_v<decltype(i), std::size_t>);
        out[i] = factor * static_cast<int>(i);
    };
    factor = 0;
    CHECK(reportOfForEach<TestType>(3, std::size_t{3}, kernel) == Ints{factor, 3, 6});
}

BACKEND_TEST("an exception in a kernel reaches the caller once, and the queue goes on")
{
    auto const queue = makeQueue<TestType, NonBlocking>();
    auto finished = allocManagedBuf<long, int>(DevCpu{}, Platform<TestType>{}, 1);
    int const threads = threadsOf<TestType>(4);
    auto const launch = [&](int thrower)
    {
        finished[0] = 0;
        exec<TestType>(queue, WorkDiv1(64 / threads, threads, 1), ThrowInThread{}, thrower, finished.data());
        wait(queue);
    };
    CHECK_THROWS_WITH(launch(42), "from the kernel");
    CHECK(finished[0] < 64);
    CHECK_NOTHROW(wait(queue));
    launch(-1);
    CHECK(finished[0] == 64);
}

BACKEND_TEST("the threads of a block keep their exceptions apart")
{
    int const threads = threadsOf<TestType>(4);
    Ints expected{0, 1, 2, 3};
    expected.resize(static_cast<std::size_t>(threads));
    CHECK(reportOfExec<TestType>(threads, WorkDiv1(1, threads, 1), SyncInHandler{}) == expected);
}

BACKEND_TEST("checked mode names the index, extents, kernel, block and thread")
{
    auto const queue = makeQueue<TestType>();
    auto grid = allocBuf<int, int>(getDev(queue), Vec{2, 7});
    int const threads = threadsOf<TestType>(4);
    auto const place = threads == 1 ? "block (7), thread (0)" : "block (1), thread (3)";
    checkRefused(
        [&] { exec<TestType, true>(queue, WorkDiv1(8 / threads, threads, 1), WriteRow{}, grid); },
        {"index (1, 7)", "extents (2, 7)", "WriteRow", place});
    CHECK_NOTHROW(exec<TestType, true>(queue, WorkDiv1(7, 1, 1), WriteRow{}, grid));
}

BACKEND_TEST("running out of shared memory is reported")
{
    checkRefused(
        [] { exec<TestType>(makeQueue<TestType>(), WorkDiv1(2, 1, 1), DeclareTooMuch{}); },
        {"340000", "shared memory"});
}

TEST_CASE("checked mode covers forEach, scratch and shared views")
{
    auto const queue = makeQueue<TagCpuSerial>();
    auto const write = [](auto const&, int i, auto out) { out[i] = 1; };
    checkRefused(
        [&] { forEach<TagCpuSerial, true>(queue, Box{-1, 2}, write, threadScratch<int>(2)); },
        {"index (-1)", "extents (2)", "at index (-1)"});
    checkRefused(
        [&] { exec<TagCpuSerial, true>(queue, WorkDiv1(1, 1, 1), write, 2, declareSharedView<int>(2)); },
        {"index (2)", "extents (2)"});
}

TEST_CASE("exec passes spans and C arrays as they are, and forEach as accessors")
{
    auto const queue = makeQueue<TagCpuSerial>();
    int first[2] = {};
    int second[2] = {};
    auto const asTheyAre = [](auto const&, std::span<int> span, int* pointer) { span[1] = pointer[1] = 5; };
    exec<TagCpuSerial>(queue, WorkDiv1(1, 1, 1), asTheyAre, std::span<int>(first), second);
    auto const asAccessors = [](auto const&, int i, auto a, auto b) { a(i) += b(i) + 1; };
    forEach<TagCpuSerial>(queue, 2, asAccessors, std::span<int>(first), second);
    CHECK(Ints(first, first + 2) == Ints{1, 11});
}

TEST_CASE("a kernel that hides forEach behind the accelerator's name is refused a barrier when it runs")
{
    auto const kernel = [](AccCpuSerial<Dim1, int> const& acc, int) { syncBlockThreads(acc); };
    checkRefused([&] { forEach<TagCpuSerial>(makeQueue<TagCpuSerial>(), 1, kernel); }, {"forEach", "exec"});
}

TEST_CASE("forEach takes 0 dimensions and static extents, and refuses extents that cannot be counted")
{
    auto const queue = makeQueue<TagCpuSerial>();
    int calls = 0;
    auto const count = [](auto const& acc, auto, int* total) { atomicAdd(acc, total, 1); };
    forEach<TagCpuSerial>(queue, Vec<DimInt<0>, int>{}, count, &calls);
    CHECK(calls == 1);
    forEach<TagCpuSerial>(queue, Extents<long, 2, dynamic>{5}, count, &calls);
    CHECK(calls == 11);
    checkRefused([&] { forEach<TagCpuSerial>(queue, Vec{1L << 40, 1L << 40}, count, &calls); }, {"1099511627776"});
    checkRefused([&] { forEach<TagCpuSerial>(queue, Vec{2L, -5L}, count, &calls); }, {"-5"});
    CHECK(calls == 11);
}

#if defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED)
TEST_CASE("the stack of fibers can be enlarged", "[threads]")
{
    constexpr std::size_t frameBytes = 1 << 20;
    auto const fillStack = [](auto const& acc, auto report)
    {
        char volatile frame[frameBytes];
        for(std::size_t at = frameBytes; at != 0; at -= 1024)
            frame[at - 1] = 1;
        syncBlockThreads(acc);
        report[0] += frame[1023];
    };
    auto const usual = getFiberStackBytes();
    CHECK(usual < frameBytes);
    setFiberStackBytes(2 * frameBytes);
    CHECK(reportOfExec<TagCpuThreads>(1, WorkDiv1(2, 3, 1), fillStack) == Ints{6});
    setFiberStackBytes(usual);
    checkRefused([] { setFiberStackBytes(100); }, {"100", "16384"});
    CHECK(getFiberStackBytes() == usual);
}
#endif

#if defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED)
namespace
{
    struct NoteThread
    {
        template<typename TAcc, typename TReport>
        void operator()(TAcc const& acc, TReport report, int /*chunkSize*/) const
        {
            omp_sched_t kind{};
            int chunkSize = 0;
            omp_get_schedule(&kind, &chunkSize);
            auto const block = getIdx<Grid, Blocks>(acc)[0];
            if(block == 8)
                throw std::domain_error("from block 8");
            report[1 + block] += 1 + omp_get_thread_num();
            if(block == 0)
                report[0] = static_cast<int>(kind & ~omp_sched_monotonic);
        }
    };

    struct WithMembers : NoteThread
    {
        omp::Schedule::Kind ompScheduleKind;
        int ompScheduleChunkSize;
    };

    struct WithTrait : NoteThread
    {
        [[maybe_unused]] static constexpr auto ompScheduleKind = omp::Schedule::Guided;
    };
} // namespace

template<typename TAcc>
struct alpaka::trait::OmpSchedule<WithTrait, TAcc>
{
    template<typename TVec, typename TReport>
    static auto getOmpSchedule(WithTrait const&, TVec const&, TVec const&, TReport const&, int chunkSize)
    {
        return omp::Schedule{omp::Schedule::Static, chunkSize};
    }
};

TEST_CASE("OpenMP blocks follow the trait's schedule, else that of the kernel's members", "[openmp]")
{
    using Schedule = omp::Schedule;
    auto const run = [](auto const& kernel, int blocks = 8)
    { return reportOfExec<TagCpuOmp2Blocks>(1 + blocks, WorkDiv1(blocks, 1, 1), kernel, 3); };
    int const usual = omp_get_max_threads();
    omp_set_num_threads(2);
    omp_set_schedule(omp_sched_static, 2);

    CHECK(run(WithMembers{{}, Schedule::NoSchedule, 0}) == Ints{omp_sched_static, 1, 1, 1, 1, 2, 2, 2, 2});
    CHECK(run(WithMembers{{}, Schedule::Static, 1}) == Ints{omp_sched_static, 1, 2, 1, 2, 1, 2, 1, 2});
    CHECK(run(WithTrait{}) == Ints{omp_sched_static, 1, 1, 1, 2, 2, 2, 1, 1});
    for(auto const kind : {Schedule::Dynamic, Schedule::Guided, Schedule::Auto})
    {
        auto const report = run(WithMembers{{}, kind, 2});
        CHECK(report[0] == static_cast<int>(kind));
        CHECK(std::count(report.begin(), report.end(), 0) == 0);
    }
    // The caller's own setting has survived the launches above.
    CHECK(run(WithMembers{{}, Schedule::Runtime, 0}) == Ints{omp_sched_static, 1, 1, 2, 2, 1, 1, 2, 2});
    CHECK_THROWS_AS(run(WithMembers{{}, Schedule::Dynamic, 1}, 9), std::domain_error);
    CHECK_THROWS_AS(run(WithMembers{{}, Schedule::NoSchedule, 0}, 9), std::domain_error);
    omp_set_num_threads(usual);
}
#endif

TEST_CASE("an immutable argument that is also writable is found among any number of arguments")
{
    auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
    std::vector<int> numbers(20);
    auto const one = [&](int i) { return alpaka::slice(alpaka::access(numbers), alpaka::Range{i, i + 1}); };
    auto const launch = [&]<int... Is>(int immutable, std::integer_sequence<int, Is...>)
    {
        auto const count = [](auto const&, int, auto first, auto...) { ++first[0]; };
        alpaka::forEach<alpaka::TagCpuSerial>(queue, 1, count, one(Is)..., alpaka::asImmutable(one(immutable)));
    };
    for(int const written : {0, 15, 16, 18})
        CHECK_THROWS_AS(launch(written, std::make_integer_sequence<int, 19>{}), alpaka::Error);
    launch(19, std::make_integer_sequence<int, 19>{});
    CHECK(numbers[0] == 1);
}
