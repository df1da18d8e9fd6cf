#include <alpaka/alpaka.hpp>

#if !defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include <alpaka/backend/emu/Emu.hpp>
#endif

using namespace alpaka;

template<typename TIn, typename TOut>
struct Fields
{
    TIn in;
    TOut out;
};

struct Owning
{
    std::string text;
};

struct Unstaged : Owning
{
};

template<>
struct alpaka::trait::KernelArg<Unstaged>
{
};

void misuse()
{
    using Tag = TagCpuSerial;
    auto const queue = makeQueue<Tag>();
    WorkDivMembers const workDiv(1, 1, 1);
    std::vector<int> host(4);
    auto const any = [](auto const&...) {};
    exec<Tag>(queue, workDiv, any, host);

#if CASE == 1 // expect: pass buffers and containers as arguments
    forEach<Tag>(queue, 4, [host](auto const&, int) {});
#elif CASE == 2 // expect: must be trivially copyable or a View.*alpaka::bundle
    exec<Tag>(queue, workDiv, any, Owning{});
#elif CASE == 3 // expect: KernelArg needs a stage
    exec<Tag>(queue, workDiv, any, Unstaged{});
#elif CASE == 4 // expect: does not accept these arguments.*arrives as its accessor
    exec<Tag>(queue, workDiv, [](auto const&, int*) {}, host);
#elif CASE == 5 // expect: does not accept these arguments.*by value or const&
    exec<Tag>(queue, workDiv, [](auto const&, int&) {}, 1);
#elif CASE == 6 // expect: does not accept these arguments.*const operator
    forEach<Tag>(queue, 4, [](auto const&, int) mutable {});
#elif CASE == 7 // expect: dimension and index type: or launch with exec<Tag>
    exec<AccCpuSerial<DimInt<1>, long>>(queue, workDiv, any);
#elif CASE == 8 // expect: not a work division: make one with
    exec<Tag>(queue, 4, any);
#elif CASE == 9 // expect: use alpaka::tileWorkDiv
    exec<Tag>(queue, makeWorkDiv(1, Extents<int, 2>{}, 1), any);
#elif CASE == 10 // expect: forEach has no blocks.*alpaka::exec
    forEach<Tag>(queue, 4, [](auto const& acc, int) { syncBlockThreads(acc); });
#elif CASE == 11 // expect: forEach has no blocks.*alpaka::exec
    forEach<Tag>(queue, 4, [](auto const& acc, int) { warp::any(acc, 1); });
#elif CASE == 12 // expect: forEach has no blocks.*alpaka::exec
    forEach<Tag>(queue, 4, any, declareSharedView<int>(4));
#elif CASE == 13 // expect: needs static sizes: launch with tileWorkDiv
    exec<Tag>(
        queue,
        workDiv,
        [](auto const& acc) { declareSharedArray<int, 0, staticWorkDiv<Block, Elems, decltype(acc)>>(acc); });
#elif CASE == 14 // expect: is for 1-D launches: use uniformElementsAlong
    exec<Tag>(queue, WorkDivMembers(Vec{1, 1}, Vec{1, 1}, Vec{1, 1}), [](auto const& acc) { uniformElements(acc); });
#elif CASE == 15 // expect: Atomics take writable integers, floats or doubles
    exec<Tag>(queue, workDiv, [](auto const& acc, bool* count) { atomicAdd(acc, count, 1); }, nullptr);
#elif CASE == 16 // expect: atomicOr and atomicXor take integers
    exec<Tag>(queue, workDiv, [](auto const& acc, float* bits) { atomicOr(acc, bits, 1); }, nullptr);
#elif CASE == 17 // expect: one argument for each field.*AccessorOf
    exec<Tag>(queue, workDiv, any, bundle<Fields<int*, int>>(host, 1));
#elif CASE == 18 // expect: alpaka::enqueue takes a task.*specialise alpaka::trait::Enqueue
    enqueue(queue, [](int) {});
#elif CASE == 19 // expect: make it with alpaka::makeQueue
    forEach<Tag>(getDev(queue), 4, any);
#elif CASE == 20 // expect: make it with alpaka::makeQueue
    exec<Tag>(getDev(queue), workDiv, any);
#elif CASE == 21 // expect: not the tag of an enabled back-end.*Define its
    forEach<TagGpuHipRt>(queue, 4, any);
#elif CASE == 22 // expect: cannot read host memory: copy it to the device
    forEach<TagGpuEmu>(makeQueue<TagGpuEmu>(), 4, any, host);
#elif CASE == 23 // expect: cannot read host memory: copy it to the device
    exec<TagGpuEmu>(makeQueue<TagGpuEmu>(), workDiv, any, access(host));
#elif CASE == 24 // expect: cannot read device memory: copy it to a host buffer
    forEach<Tag>(queue, 4, any, makeBuf(makeQueue<TagGpuEmu>(), host));
#elif CASE == 25 // expect: make it with alpaka::makeQueue
    exec<TagGpuEmu>(queue, workDiv, any);
#elif CASE == 26 // expect: use alpaka::tileWorkDiv, with a tile of at most 1024
    exec<TagGpuEmu>(makeQueue<TagGpuEmu>(), tileWorkDiv<TagGpuEmu>(Vec{9, 9}, Extents<int, 64, 32>{}), any);
#elif CASE == 27 // expect: one type parameter for each argument
    exec<Tag>(queue, workDiv, any, bundle<Fields>(host));
#elif CASE == 28 // expect: The reach of alpaka::fused is an integer, or a Vec
    fused(queue, 1.5, [] {});
#endif
}
