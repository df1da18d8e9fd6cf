// Each collective and the votes, whose code for AMD GPUs check.sh reads.

#include <alpaka/alpaka.hpp>
#include <alpaka/collective.hpp>

using Tag = alpaka::DefaultTag;

struct OfBlock
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int i, float* x) const
    {
        namespace block = alpaka::block;
        float const sum = block::reduce(acc, x[i]) + block::inclusiveScan(acc, x[i]);
        float const before = block::broadcast(acc, block::exclusiveScan(acc, sum, 0.F), 3);
        block::once(acc, [&] { x[i] = before; });
        block::forEach(acc, i, [&](int j) { x[j] += before; });
        x[i] = block::forEachReduce(acc, i, 0.F, std::plus{}, [&](int j) { return x[j]; });
    }
};

struct OfWarp
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int i, float* x) const
    {
        namespace warp = alpaka::warp;
        float const sum = warp::reduce(acc, x[i]) + warp::inclusiveScan(acc, x[i]);
        warp::sync(acc);
        x[i] = warp::broadcast(acc, warp::exclusiveScan(acc, sum, 0.F), 3);
    }
};

struct VotesAgain
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int /*block*/, std::uint64_t* out) const
    {
        int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
        out[0] = alpaka::warp::ballot(acc, thread == 25);
        if(thread < 20)
            out[1] = alpaka::warp::ballot(acc, thread == 25);
    }
};

struct AsksInBothArms
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int /*block*/, std::uint64_t* out) const
    {
        int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
        // NOLINTNEXTLINE(bugprone-branch-clone)
        out[thread] = thread % 2 == 0 ? alpaka::warp::activemask(acc) : alpaka::warp::activemask(acc);
    }
};

void launchAll(alpaka::Queue<Tag, alpaka::NonBlocking> const& queue, int n, float* x, std::uint64_t* masks)
{
    alpaka::forEachBlock<Tag>(queue, n, OfBlock{}, x);
    alpaka::forEachBlock<Tag>(queue, n, OfWarp{}, x);
    alpaka::forEachBlock<Tag>(queue, n, VotesAgain{}, masks);
    alpaka::forEachBlock<Tag>(queue, n, AsksInBothArms{}, masks);
}
