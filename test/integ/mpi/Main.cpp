#include "Diffusion.hpp"
#include "ForeignTypes.hpp"
#include "HaloModel.hpp"

#include <alpaka/ext/records/Transfers.hpp>

#include <numeric>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    //! What the library has handed to MPI.
    struct Posted
    {
        int sends = 0;
        void const* lastSource = nullptr;
        void const* lastTarget = nullptr;
    } posted;

    auto numbers(int count, int first) -> std::vector<int>
    {
        std::vector<int> values(count);
        std::iota(values.begin(), values.end(), first);
        return values;
    }

    template<typename TQueue, typename TExtent>
    auto numbered(TQueue const& queue, TExtent const& extent, int first)
    {
        auto buffer = allocBuf<int>(getDev(queue), extent);
        auto source = adoptBuf(numbers(getExtents(extent).prod(), first));
        alpaka::memcpy(queue, buffer, createView(DevCpu{}, source, extent));
        return buffer;
    }

    //! Empty if nothing is thrown.
    template<typename TError = Error>
    auto errorOf(std::function<void()> const& work) -> std::string
    try
    {
        work();
        return "";
    }
    catch(TError const& error)
    {
        return error.what();
    }

    void checkSays(std::string const& text, std::initializer_list<std::string> parts)
    {
        CAPTURE(text);
        for(auto const& part : parts)
            CHECK(text.find(part) != std::string::npos);
    }

    //! Longer than any message that MPI would buffer for its receiver.
    constexpr int many = 100'000;
} // namespace

// MPI's profiling interface lets a program stand between a library and MPI.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
auto MPI_Isend(void const* first, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request* request)
    -> int
{
    ++posted.sends;
    posted.lastSource = first;
    return PMPI_Isend(first, count, type, to, tag, comm, request);
}

auto MPI_Irecv(void* first, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Request* request) -> int
{
    posted.lastTarget = first;
    return PMPI_Irecv(first, count, type, from, tag, comm, request);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

DEVICE_TEST("any view arrives in any view of its shape, in index order")
{
    Queue<TDev, NonBlocking> const queue(dev);
    for(auto const way : waysToMpi<TDev>())
    {
        auto const comm = world(way);
        int const to = (comm.rank() + 1) % 4;
        int const from = (comm.rank() + 3) % 4;
        auto const passOn = [&](auto&& source, auto&& target)
        {
            mpi::exchange(comm, queue, source, to, target, from);
            auto expected = elementsOf(queue, source);
            for(int& value : expected)
                value += 1000 * (from - comm.rank());
            CHECK(elementsOf(queue, target) == expected);
        };
        auto const source = numbered(queue, Vec{6, 8}, 1000 * comm.rank());
        auto target = numbered(queue, Vec{8, 6}, -100);
        auto line = numbered(queue, 48, -100);
        auto host = numbers(48, -100);

        passOn(slice(source, Range{1, 6, 2}, Range{0, 8, 3}), createSubView(target, Vec{3, 3}, Vec{1, 2}));
        CHECK(
            elementsOf(queue, slice(target, 1, whole))
            == std::vector{-94, -93, 1000 * from + 8, 1000 * from + 11, 1000 * from + 14, -89});
        passOn(source, transpose(target));
        passOn(source, foreign::Columns<TDev>{dev, line.data(), 6, 8});
        passOn(slice(source, whole, 2), foreign::Samples{host.data(), 6});
        passOn(foreign::SharedSamples{std::make_shared<std::vector<int>>(numbers(48, 1000 * comm.rank()))}, line);
        passOn(slice(source, 2, 3), slice(target, 0, 0));
        passOn(slice(source, Range{2, 2}, Range{0, 6}), slice(target, Range{0, 0}, whole));

        auto managed = allocManagedBuf<int>(DevCpu{}, Platform<TDev>{}, Vec{6, 8});
        passOn(source, managed);

        auto ring = numbered(queue, many, comm.rank());
        mpi::exchange(comm, queue, ring, to, ring, from);
        CHECK(elementsOf(queue, ring) == numbers(many, from));
        mpi::exchange(comm, queue, ring, MPI_PROC_NULL, ring, MPI_PROC_NULL);
        CHECK(elementsOf(queue, ring) == numbers(many, from));
    }
}

DEVICE_TEST("requests follow the queue's earlier work, keep their order and keep their buffers")
{
    Queue<TDev, NonBlocking> const queue(dev);
    for(auto const way : waysToMpi<TDev>())
    {
        auto const comm = world(way);
        int const peer = comm.rank() ^ 1;
        std::vector targets{numbered(queue, many, 0), numbered(queue, many, 0), numbered(queue, many, 0)};
        enqueue(queue, &test::pause);
        alpaka::fill(queue, targets[0], -1);
        std::vector<mpi::Request> requests;
        requests.push_back(mpi::startReceive(comm, queue, targets[0], peer, 7));
        requests.push_back(mpi::startReceive(comm, queue, targets[1], peer));
        requests.push_back(mpi::startReceive(comm, queue, targets[2], peer));
        requests.push_back(mpi::startReceive(comm, queue, numbered(queue, many, 0), peer));
        CHECK_FALSE(isComplete(requests[0]));
        MPI_Barrier(MPI_COMM_WORLD);

        enqueue(queue, &test::pause);
        requests.push_back(mpi::startSend(comm, queue, numbered(queue, many, 1), peer));
        requests.push_back(mpi::startSend(comm, queue, numbers(many, 2), peer));
        // Both sides block here and in the reduction, with only their started receives to free them.
        mpi::send(comm, queue, numbered(queue, many, 3), peer);
        CHECK(mpi::allReduce(comm, 1) == 4);
        mpi::send(comm, queue, numbered(queue, many, 4), peer, 7);
        CHECK(eventually([&] { return isComplete(requests[0]); }));
        std::for_each(requests.rbegin(), requests.rend(), [](auto const& request) { wait(request); });
        CHECK(elementsOf(queue, targets[0]) == numbers(many, 4));
        CHECK(elementsOf(queue, targets[1]) == numbers(many, 1));
        CHECK(elementsOf(queue, targets[2]) == numbers(many, 2));
    }
}

TEST_CASE("every collective call advances a started receive", "[serial]")
{
    auto const comm = world();
    auto const queue = makeQueue<TagCpuSerial>();
    mpi::Cartesian const grid(comm, Vec{0});
    std::vector<int> field(10);
    std::function<void()> const calls[]
        = {[&] { mpi::Comm{MPI_COMM_WORLD}; },
           [&] { static_cast<void>(mpi::nodeOf(comm)); },
           [&] { mpi::Cartesian(comm, Vec{0}); },
           [&] { mpi::Halo(grid, queue, field, 1); },
           [&] { mpi::allReduce(comm, queue, field); }};
    for(auto const& call : calls)
    {
        auto values = numbers(many, comm.rank());
        bool const receives = comm.rank() % 2 == 0;
        auto request = receives ? mpi::startReceive(comm, queue, values, comm.rank() + 1) : mpi::Request{};
        if(!receives)
            mpi::send(comm, queue, values, comm.rank() - 1);
        call();
        wait(request);
        CHECK(values == numbers(many, comm.rank() | 1));
    }
}

DEVICE_TEST("a message of another shape throws, writes nothing and leaves both ranks able to go on")
{
    Queue<TDev, NonBlocking> const queue(dev);
    auto const comm = world();
    int const peer = comm.rank() ^ 1;
    auto const refuses = [&](auto const& source, auto target, std::initializer_list<std::string> parts)
    {
        auto const before = elementsOf(queue, target);
        checkSays(errorOf([&] { mpi::exchange(comm, queue, source, peer, target, peer); }), parts);
        CHECK(elementsOf(queue, target) == before);
    };
    refuses(numbered(queue, Vec{2, 3}, 0), numbered(queue, Vec{3, 2}, 9), {"sent (2, 3)", "has (3, 2)"});
    refuses(numbered(queue, Vec{1, 6}, 0), numbered(queue, 6, 9), {"sent (1, 6)", "has (6)"});
    refuses(numbered(queue, many, 0), numbered(queue, 10, 9), {"sent (100000)", "has (10)"});
    refuses(std::vector<long long>(6), numbered(queue, 6, 9), {"of 8 bytes", "of 4 bytes"});
    refuses(std::vector<float>(6), numbered(queue, 6, 9), {"floating-point", "signed"});

    auto values = numbers(3, comm.rank());
    // An exception withdraws the receive, which would otherwise wait, or take the next message.
    auto const abandon = [&]
    {
        auto const request = mpi::startReceive(comm, queue, values, peer);
        static_cast<void>(isComplete(request));
        mpi::send(comm, queue, values, 4);
    };
    checkSays(errorOf(abandon), {"no rank 4 among 4"});
    MPI_Barrier(MPI_COMM_WORLD);
    mpi::exchange(comm, queue, values, peer, values, peer);
    CHECK(values == numbers(3, peer));
}

DEVICE_TEST("a halo holds its neighbours' cells on 1 to 4 ranks in 1 to 3 dimensions")
{
    Queue<TDev, NonBlocking> const queue(dev);
    unsigned seed = 0;
    for(auto const way : waysToMpi<TDev>())
        for(int const count : {2, 3, 4})
        {
            auto const comm = groupOf(count, way);
            checkHalos<DimInt<1>>(comm, queue, ++seed);
            checkHalos<DimInt<2>>(comm, queue, ++seed);
            checkHalos<DimInt<3>>(comm, queue, ++seed);
        }
}

DEVICE_TEST("messages and halos are refused within a recording, and work after it")
{
    Queue<TDev, NonBlocking> const queue(dev);
    auto const comm = world();
    int const to = (comm.rank() + 1) % 4;
    int const from = (comm.rank() + 3) % 4;
    auto const source = numbered(queue, 6, 10 * comm.rank());
    auto target = numbered(queue, 6, -100);
    mpi::Halo halo(mpi::Cartesian(comm, Vec{4}), queue, target, 1);
    auto const refusal = [&](auto const& work) { return errorOf([&] { std::ignore = record(queue, work); }); };
    auto const passOn = [&] { mpi::exchange(comm, queue, source, to, target, from); };

    checkSays(refusal(passOn), {"a message", "graph"});
    checkSays(refusal([&] { halo.start(target); }), {"a halo exchange", "graph"});
    halo.start(target);
    checkSays(refusal([&] { halo.finish(); }), {"a halo exchange", "graph"});
    halo.finish();
    passOn();
    CHECK(elementsOf(queue, target) == numbers(6, 10 * from));
}

DEVICE_TEST("a halo that cannot work throws on all ranks")
{
    Queue<TDev, NonBlocking> const queue(dev);
    auto const comm = world();
    mpi::Cartesian const grid(comm, Vec{4, 1});
    bool const isLast = comm.rank() == 3;
    auto const refusal = [&](Vec<DimInt<2>, int> extent, int width)
    { return errorOf<mpi::SharedError>([&] { mpi::Halo(grid, queue, allocBuf<int>(dev, extent), width); }); };
    checkSays(refusal({6, isLast ? 7 : 6}, 1), {"rank 2 has (6, 6)", "rank 3 has (6, 7)"});
    checkSays(refusal({6, 6}, isLast ? 2 : 1), {"halo of (1, 1)", "halo of (2, 2)"});
    checkSays(refusal({isLast ? 5 : 6, 6}, 2), {"rank 3 has (5, 6)", "at least 6"});
    checkSays(refusal({6, 6}, -1), {"negative"});
    checkSays(errorOf<mpi::SharedError>([&] { mpi::Cartesian(comm, Vec{3, 0}); }), {"4 ranks", "(3, 0)"});
    checkSays(errorOf<mpi::SharedError>([&] { mpi::Cartesian(comm, Vec{4}, Vec{isLast}); }), {"same grid"});

    auto field = numbered(queue, Vec{6, 6}, 0);
    mpi::Halo halo(grid, queue, field, 1);
    checkSays(errorOf([&] { halo.start(numbered(queue, Vec{6, 5}, 0)); }), {"(6, 6)", "(6, 5)"});
    checkSays(errorOf([&] { halo.finish(); }), {"start first"});
    halo.start(numbered(queue, Vec{6, 6}, 0));
    checkSays(errorOf([&] { halo.start(field); }), {"finish it first"});
    Gate gate(queue);
    halo.finish();
    gate.open();
    wait(queue);
}

DEVICE_TEST("together shares an exception of any type")
{
    static_cast<void>(dev);
    auto const comm = world();
    auto const shared = [&](auto thrown)
    {
        auto const work = [&]
        {
            if(comm.rank() == 1)
                throw thrown; // NOLINT(misc-throw-by-value-catch-by-reference)
        };
        return errorOf<mpi::SharedError>([&] { mpi::together(comm, work); });
    };
    checkSays(shared("no mesh"), {"no mesh"});
    checkSays(shared(std::string("no file")), {"no file"});
    checkSays(shared(7), {"rank 1", "no std::exception"});
}

DEVICE_TEST("allReduce combines numbers and views, and refuses different shapes on all ranks")
{
    Queue<TDev, NonBlocking> const queue(dev);
    for(auto const way : waysToMpi<TDev>())
    {
        auto const comm = world(way);
        int const rank = comm.rank();
        CHECK(mpi::allReduce(comm, 0.5 * rank) == 3);
        CHECK(mpi::allReduce(comm, std::int8_t(1 - rank), MPI_MIN) == -2);
        CHECK(mpi::allReduce(comm, std::size_t{1} << (21U * rank), MPI_MAX) == std::size_t{1} << 63U);
        CHECK(mpi::allReduce(comm, rank == 2, MPI_LOR));
        CHECK(mpi::allReduce(comm, Complex<float>(1, 1), MPI_PROD) == Complex<float>(-4, 0));
        auto const reduceUnlike = [&](auto odd)
        { static_cast<void>(rank == 2 ? mpi::allReduce(comm, odd) > 0 : mpi::allReduce(comm, 1) > 0); };
        checkSays(errorOf<mpi::SharedError>([&] { reduceUnlike(1.F); }), {"one type", "rank 2 has (1) floating"});
        checkSays(errorOf<mpi::SharedError>([&] { reduceUnlike(std::int64_t{1}); }), {"4 bytes", "8 bytes"});

        auto table = numbered(queue, Vec{2, 3}, rank);
        mpi::allReduce(comm, queue, slice(table, whole, 1));
        mpi::allReduce(comm, queue, slice(table, 1, whole), MPI_MAX);
        std::vector const expected{rank, 10, rank + 2, 6, 22, 8};
        CHECK(elementsOf(queue, table) == expected);
        auto const uneven = [&] { mpi::allReduce(comm, queue, slice(table, 0, Range{0, rank == 1 ? 2 : 3})); };
        checkSays(errorOf<mpi::SharedError>(uneven), {"rank 0 has (3)", "rank 1 has (2)"});
        CHECK(elementsOf(queue, table) == expected);
    }
}

DEVICE_TEST("the manual's program spreads heat as a random walk does")
{
    static_cast<void>(dev);
    auto const comm = world();
    // Walks from different ranks do not meet, and two of 4 steps end together in C(8, 4)^2 of 4^8 cases.
    CHECK(manual::diffuse<typename TagOn<TDev>::type>(4) == comm.size() * 70.0 * 70 / 65536);
    CHECK(mpi::deviceIndex<TDev>(comm) == comm.rank() % getDevCount(Platform<TDev>{}));
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
TEST_CASE("MPI gets device memory only if it is GPU-aware, and a step neither allocates nor asks for shapes", "[emu]")
{
    using Kind = alpaka::detail::EmuMemory::Kind;
    auto const kindAt = [](void const* address)
    {
        return alpaka::detail::EmuMemory::instance()
            .find(address, 1)
            .value_or(alpaka::detail::EmuMemory::Allocation{0, Kind::symbol, 0, {}})
            .kind;
    };
    auto const queue = makeQueue<TagGpuEmu, NonBlocking>();
    for(auto const way : {mpi::GpuAware::ask, mpi::GpuAware::no, mpi::GpuAware::yes})
    {
        auto const comm = world(way);
        auto const checkMemory = [&]
        {
            CHECK(kindAt(posted.lastSource) == (way == mpi::GpuAware::yes ? Kind::device : Kind::pinned));
            CHECK(kindAt(posted.lastTarget) == kindAt(posted.lastSource));
        };
        auto field = numbered(queue, Vec{6, 6}, 0);
        mpi::exchange(comm, queue, slice(field, 0, whole), comm.rank() ^ 1, slice(field, 1, whole), comm.rank() ^ 1);
        checkMemory();
        CHECK((posted.lastSource == field.data()) == (way == mpi::GpuAware::yes));

        // Other processes cannot map a pool's memory, which is also what a bare pointer may lead to.
        auto pooled = allocAsyncBuf<int>(queue, 6);
        auto unknown = createView(getDev(queue), field.data(), 6);
        mpi::exchange(comm, queue, unknown, comm.rank() ^ 1, pooled, comm.rank() ^ 1);
        checkMemory();
        CHECK(posted.lastSource != unknown.data());
        CHECK(posted.lastTarget != pooled.data());
        CHECK(elementsOf(queue, pooled) == elementsOf(queue, unknown));

        mpi::Halo halo(mpi::Cartesian(comm, Vec{2, 2}, Vec{true, true}), queue, field, 1);
        auto const allocations = [] { return emu::callCount("malloc") + emu::callCount("hostMalloc"); };
        auto const before = allocations();
        posted.sends = 0;
        auto const launches = emu::callCount("launch");
        halo.exchange(field);
        CHECK(emu::callCount("launch") == launches + 2);
        checkMemory();
        CHECK(posted.sends == 8);
        CHECK(allocations() == before);
        wait(queue);
    }
}
#endif

TEST_CASE("a program's own communicator keeps its error handler and its grid", "[serial]")
{
    auto const comm = world();
    int const ranks[] = {1, 4}, periodic[] = {0, 1};
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Cart_create(MPI_COMM_WORLD, 2, ranks, periodic, 0, &own);
    mpi::Cartesian<DimInt<2>> const grid{mpi::Comm(own)};
    CHECK(grid.neighbour({0, -1}) == (comm.rank() + 3) % 4);
    CHECK(grid.neighbour({1, 0}) == MPI_PROC_NULL);
    checkSays(
        errorOf([&] { static_cast<void>(mpi::allReduce(grid.comm(), 1.F, MPI_BAND)); }),
        {"MPI cannot reduce: ", "nvalid"});
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_get_errhandler(own, &handler);
    CHECK(handler == MPI_ERRORS_ARE_FATAL);
    MPI_Errhandler_free(&handler);
    MPI_Comm_free(&own);

    checkSays(errorOf([] { mpi::Comm{MPI_COMM_NULL}; }), {"MPI_COMM_NULL"});
    checkSays(errorOf([&] { mpi::Cartesian<DimInt<2>>{comm}; }), {"0 Cartesian dimensions"});
}

TEST_CASE("a message may have more bytes than an int can count", "[serial]")
{
    auto const comm = world();
    QueueCpuBlocking const queue(DevCpu{});
    constexpr std::size_t bytes = (std::size_t{1} << 31U) + 3;
    if(comm.rank() > 1)
        return;
    // Pages of zeros that are only read take no memory.
    auto const free = [](char* block) { std::free(block); };
    auto buffer = adoptBuf(DevCpu{}, static_cast<char*>(std::calloc(bytes, 1)), bytes, free);
    for(auto const at : {std::size_t{0}, bytes / 2, bytes - 1})
        buffer[at] = static_cast<char>(comm.rank() == 0 ? 1 + at % 100 : 0);
    if(comm.rank() == 0)
        return mpi::send(comm, queue, buffer, 1);
    mpi::receive(comm, queue, buffer, 0);
    for(auto const at : {std::size_t{0}, bytes / 2, bytes - 1})
        CHECK(buffer[at] == static_cast<char>(1 + at % 100));
}

namespace
{
    struct Migrant
    {
        std::array<int, 2> cell;
        int id;
    };
} // namespace

template<>
struct alpaka::trait::RecordMembers<Migrant> : Members<&Migrant::cell, &Migrant::id>
{
};

DEVICE_TEST("records arrive in records of either layout, and in a view of their struct")
{
    Queue<TDev, NonBlocking> const queue(dev);
    for(auto const way : waysToMpi<TDev>())
    {
        auto const comm = world(way);
        int const to = (comm.rank() + 1) % 4, from = (comm.rank() + 3) % 4;
        std::vector<Migrant> const start{{{1, 2}, comm.rank()}, {{3, 4}, 5}, {{6, comm.rank()}, 7}};
        auto soa = allocRecords<Migrant, layout::SoA>(dev, 3);
        auto aos = allocRecords<Migrant, layout::AoS>(dev, 3);
        std::vector<Migrant> end(3);
        mpi::exchange(comm, queue, start, to, soa, from);
        mpi::exchange(comm, queue, soa, to, soa, from);
        mpi::exchange(comm, queue, soa, to, aos, from);
        mpi::exchange(comm, queue, aos, to, end, from);
        mpi::exchange(comm, queue, end, to, aos, from);
        CHECK(elementsOf(queue, member<&Migrant::id>(soa)) == std::vector{(comm.rank() + 2) % 4, 5, 7});
        CHECK(elementsOf(queue, member<&Migrant::cell>(aos)) == std::vector{1, 2, 3, 4, 6, from});
        end.pop_back();
        checkSays(errorOf([&] { mpi::exchange(comm, queue, end, to, soa, from); }), {"(2)", "(3)"});
    }
}
