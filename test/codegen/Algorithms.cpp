// Collectives, records and the algorithms' own kernels, whose machine code check.sh reads.

#include "../../benchmark/gpu/BlockTwins.hpp"

#include <alpaka/records.hpp>

using Tag = alpaka::DefaultTag;
using Queue = alpaka::Queue<Tag, alpaka::NonBlocking>;
using Line = alpaka::Buf<Tag, float, alpaka::DimInt<1>, int>;
using Plane = alpaka::Buf<Tag, float, alpaka::DimInt<2>, int>;

template __global__ void rowProductByHand<128>(float*, float const*, std::ptrdiff_t, float const*, int);
template __global__ void bodiesByHand<bodiesPerTile>(float*, float const*, std::ptrdiff_t, int);

//! Launched with fewer threads than bodies, and not a power of two.
struct SeveralBodies : TiledBodies
{
};

struct Product
{
    ALPAKA_FN_HOST_ACC auto operator()(float a, float b) const -> float
    {
        return a * b;
    }
};

struct ReadsCell
{
    ALPAKA_FN_ACC auto operator()(auto const&, auto at, auto plane) const -> float
    {
        return plane[at];
    }
};

struct Deposits
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto bins, auto weights) const
    {
        bins[i & 63] += weights[i];
    }
};

void launchAll(Queue const& queue, Line a, Line const& b, Line const& c, Plane out, Plane const& in, int n)
{
    alpaka::forEachBlock<Tag>(queue, n, RowProduct{}, a, in, b);
    alpaka::forEachBlock<Tag>(queue, n, TiledBodies{}, out, in);
    alpaka::forEachBlock<Tag, 48>(queue, n, SeveralBodies{}, out, in);
    alpaka::transformReduceInto<Tag>(queue, a, 0.F, std::plus{}, Product{}, b, c);
    alpaka::forEachReduceInto<Tag>(queue, a, getExtents(in), 0.F, std::plus{}, ReadsCell{}, in);
    alpaka::forEachScatter<Tag>(queue, a, n, Deposits{}, b);
    alpaka::transform<Tag>(queue, a, Product{}, b, c);
    alpaka::fill(queue, a, 1.F);
    alpaka::memcpy(queue, out, alpaka::transpose(in));
}

struct Marker
{
    std::array<double, 3> x, v;
    int type;
};

template<>
struct alpaka::trait::RecordMembers<Marker> : Members<&Marker::x, &Marker::v, &Marker::type>
{
};

struct ReadsOneMember
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto out, auto markers) const
    {
        Marker const marker = markers[i];
        out[i] = static_cast<float>(marker.type);
    }
};

struct WritesRecord
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto markers) const
    {
        markers[i] = Marker{{1, 2, 3}, {4, 5, 6}, i};
    }
};

struct ChangesOneMember
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto markers) const
    {
        Marker marker = markers[i];
        marker.x[0] += 1;
        markers[i] = marker;
    }
};

void launchOnRecords(Queue const& queue, Line out, alpaka::Records<Tag, Marker, alpaka::layout::SoA> markers, int n)
{
    alpaka::forEach<Tag>(queue, n, ReadsOneMember{}, out, markers);
    alpaka::forEach<Tag>(queue, n, WritesRecord{}, markers);
    alpaka::forEach<Tag>(queue, n, ChangesOneMember{}, markers);
}
