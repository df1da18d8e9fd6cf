// The headers amid other people's macros, with most templates instantiated on every enabled back-end.
// `script/check headers` compiles this under strict warnings, with -ffast-math and -fno-rtti. It is not run.

#include <complex.h>

// As Qt and <windows.h> define them.
#define signals public
#define slots
#define emit
#define foreach(variable, container) for(variable : container)
#define forever for(;;)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

#include <alpaka/algorithm.hpp>
#include <alpaka/alpaka.hpp>
#include <alpaka/collective.hpp>
#include <alpaka/compat/Examples.hpp>
#include <alpaka/mpi.hpp>
#include <alpaka/profile.hpp>
#include <alpaka/records.hpp>
#include <alpaka/simd.hpp>

#if !defined(I) || !defined(signals) || !defined(slots) || !defined(emit) || !defined(foreach) || !defined(forever)
#    error "The headers must leave the program's macros defined."
#endif
static_assert(min(1, 2) == 1 && max(1, 2) == 2);

struct Guest
{
    std::array<float, 2> x;
    short id;
};

template<>
struct alpaka::trait::RecordMembers<Guest> : Members<&Guest::x, &Guest::id>
{
};

void useRecords(alpaka::QueueCpuBlocking const& queue, std::vector<short> const& order)
{
    using Tag = alpaka::TagCpuSerial;
    auto guests = alpaka::allocRecords<Guest, alpaka::layout::SoA>(alpaka::DevCpu{}, 1);
    alpaka::append(queue, guests, guests[0]);
    alpaka::permute<Tag, true>(queue, guests, alpaka::withOrigin(order, -1));
    alpaka::removeIf<Tag>(queue, guests, [](Guest const& guest) { return guest.id == 0; });
    alpaka::resize(queue, guests, alpaka::hostMirror(queue, alpaka::withOrigin(order, -1))[0]);
}

namespace
{
    template<typename TTag, typename TQueue, typename TIdx>
    void useMemory(TQueue const& queue, TIdx size)
    {
        auto const dev = alpaka::getDev(queue);
        auto const extents = alpaka::Vec{size, size};
        auto matrix = alpaka::allocBuf<float>(dev, extents);
        auto host = alpaka::allocMappedBuf<float>(alpaka::DevCpu{}, alpaka::Platform<TTag>{}, extents);
        auto line = alpaka::allocAsyncBuf<float>(queue, size);
        alpaka::memset(queue, matrix, 0);
        alpaka::fill(queue, alpaka::slice(matrix, alpaka::whole, alpaka::Range{0, 4, 2}), 1.F);
        alpaka::memcpy(queue, host, alpaka::createSubView(matrix, extents));
        alpaka::memcpy(queue, alpaka::deviceView(dev, host), alpaka::reshape(line, extents));
        alpaka::memset(queue, alpaka::viewCast<std::uint8_t>(line), 0);
        host[extents.zeros()] = host.at(extents.ones());

        auto texture = alpaka::allocTexture<float>(dev, extents, alpaka::Filter::linear);
        alpaka::memcpy(queue, texture, host);
        alpaka::forEach<TTag>(
            queue,
            extents,
            [](auto const& acc, auto i, auto out, auto table, auto sampler, auto scratch, auto sums)
            {
                alpaka::rand::Philox4x32x10 engine(1);
                scratch[0] = alpaka::rand::UniformReal<float>(0, 1)(engine) + alpaka::rand::NormalReal<float>{}(engine);
                alpaka::Complex<float> const z(scratch[0], table[0]);
                auto const w = alpaka::math::tanh(acc, z * z / z) + alpaka::math::pow(acc, z, z);
                out[i] = (alpaka::math::max)(acc, alpaka::math::abs(acc, w), sampler.sample(0.5F, 0.5F));
                sums[0] += alpaka::load<2>(table, 0)[1];
            },
            matrix,
            alpaka::asConstant(std::array{1.F, 2.F}),
            texture,
            alpaka::threadScratch<float>(size),
            alpaka::asAtomic(line));

        auto const inLanes = [](auto const& acc, auto i, auto out)
        {
            auto const x = load(out, i + 1) + alpaka::rand::normals<float, 1>(1, i, 0)[0];
            auto const y = (alpaka::math::max)(acc, alpaka::math::floor(acc, x), gather(out, i.indices() % 2));
            store(out, i, select(x > 0 && any(!(y < 0)), y, sum(x)));
        };
        alpaka::forEachSimd<TTag, float>(queue, size, inLanes, line);

        auto const blocks = [](auto const& acc, auto out, auto tile)
        {
            auto& first = alpaka::declareSharedVar<int, 0>(acc);
            first = alpaka::warp::shfl(acc, 1, 0) + alpaka::popcount(acc, alpaka::warp::ballot(acc, 1));
            alpaka::syncBlockThreads(acc);
            for(auto const i : alpaka::uniformElements(acc, out.extents()[0]))
                alpaka::atomicAdd(acc, &out[i], tile[0]);
        };
        using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, TIdx>;
        auto const tile = alpaka::declareSharedView<float>(size);
        auto const workDiv = alpaka::getValidWorkDiv(alpaka::KernelCfg<Acc>{size, TIdx{1}}, dev, blocks, line, tile);
        alpaka::exec<Acc>(queue, workDiv, blocks, line, tile);

        alpaka::Event<TQueue> event(dev);
        alpaka::enqueue(queue, event);
        alpaka::wait(event);
    }

    template<typename TTag, typename TQueue, typename TIdx>
    void useAlgorithms(TQueue const& queue, TIdx size)
    {
        auto keys = alpaka::allocBuf<double>(alpaka::getDev(queue), size);
        auto values = alpaka::allocBuf<TIdx>(alpaka::getDev(queue), size);
        alpaka::transform<TTag>(queue, keys, [](double key) { return 2 * key; }, keys);
        alpaka::fill(queue, keys, alpaka::reduce<TTag>(queue, keys, 0.0));
        alpaka::exclusiveScan<TTag>(queue, values, values, TIdx{0});
        alpaka::sortByKey<TTag>(queue, keys, values);
        alpaka::sort<TTag>(queue, keys, [](double a, double b) { return b < a; });
        static_cast<void>(alpaka::selectIndices<TTag>(queue, values, size, [](auto const&, auto i) { return i > 1; }));
        alpaka::forEachScatter<TTag>(queue, keys, size, [](auto const&, auto, auto bins) { bins[0] += 1.0; });
    }

    template<typename TTag, typename TQueue, typename TIdx>
    void useCollectives(TQueue const& queue, TIdx size)
    {
        auto const kernel = [](auto const& acc, TIdx row, auto out)
        {
            namespace block = alpaka::block;
            auto own = block::perIndex<double, 8>(acc);
            block::forEach(acc, alpaka::Extents<int, 8>{}, [&](int i) { own[i] = i; });
            auto const valueAt = [&](TIdx i) { return own[i]; };
            double sum = block::forEachReduce(acc, row, 0.0, alpaka::Maximum{}, valueAt);
            sum += block::forEachScan(acc, row, 0.0, std::plus{}, valueAt, [&](TIdx i, double x) { own[i] = x; });
            sum += block::inclusiveScan(acc, alpaka::warp::exclusiveScan(acc, sum, 0, std::plus{}), std::plus{});
            block::once(acc, [&] { out[row] = sum; });
        };
        alpaka::forEachBlock<TTag>(queue, size, kernel, alpaka::allocBuf<double>(alpaka::getDev(queue), size));
    }

    template<typename TQueue, typename TIdx>
    void useMpi(TQueue const& queue, TIdx size)
    {
        alpaka::mpi::Comm const comm(MPI_COMM_WORLD);
        auto field = alpaka::allocBuf<double>(alpaka::getDev(queue), alpaka::Vec{size, size});
        alpaka::mpi::exchange(comm, queue, field, 0, field, 0);
        alpaka::mpi::allReduce(comm, queue, field);
        alpaka::mpi::Cartesian const grid(comm, alpaka::Vec{0, 0}, alpaka::Vec{true, true});
        alpaka::mpi::Halo halo(grid, queue, field, 1);
        halo.exchange(field);
    }

    template<typename TTag, typename TKind, typename TIdx>
    void useAll(TIdx size)
    {
        auto const queue = alpaka::makeQueue<TTag, TKind>();
        useMemory<TTag>(queue, size);
        useAlgorithms<TTag>(queue, size);
        useCollectives<TTag>(queue, size);
        useMpi(queue, size);
    }
} // namespace

auto main() -> int
{
    useAll<alpaka::TagCpuSerial, alpaka::Blocking>(std::size_t{8});
    return alpaka::executeForEachAccTag(
        []<typename TTag>(TTag)
        {
            useAll<TTag, alpaka::NonBlocking>(8);
            return 0;
        });
}
