// Kernels whose loops a CPU's compiler must vectorise. check.sh finds each by the name of its type.

#include "../../../benchmark/BlockKernels.hpp"
#include "cavity/Solver.hpp"
#include "landau/Plasma.hpp"

#include <alpaka/records.hpp>

using Tag = alpaka::TagCpuSerial;
using Queue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;

template<typename T, std::size_t Rank = 1, typename TIdx = int>
using Array = alpaka::Buf<alpaka::DevCpu, T, alpaka::DimInt<Rank>, TIdx>;

struct Triad
{
    void operator()(auto const& /*acc*/, int i, auto a, auto b, auto c) const
    {
        a[i] = b[i] + 3 * c[i];
    }
};

struct TransformTriad
{
    auto operator()(float b, float c) const -> float
    {
        return b + 3 * c;
    }
};

struct UniformTriad
{
    void operator()(auto const& acc, auto a, auto b, auto c) const
    {
        for(auto const i : alpaka::uniformElements(acc, a.extents()[0]))
            a[i] = b[i] + 3 * c[i];
    }
};

struct GuardedTriad
{
    void operator()(auto const& acc, int n, auto a, auto b, auto c) const
    {
        if(auto const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; i < n)
            a[i] = b[i] + 3 * c[i];
    }
};

//! Its second count is no bound.
struct TriadWithStep
{
    void operator()(auto const& acc, std::size_t n, std::size_t step, auto a, auto b) const
    {
        if(auto const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; i < n)
            a[i] += static_cast<float>(step) * b[i];
    }
};

struct SixteenAtOnce : UniformTriad
{
};

struct HundredAtOnce : UniformTriad
{
};

void launchTriads(Queue const& queue, int n, Array<float>& a, Array<float> const& b, Array<float> const& c)
{
    using WorkDiv = alpaka::WorkDivMembers<alpaka::DimInt<1>, int>;
    alpaka::forEach<Tag>(queue, n, Triad{}, a, b, c);
    alpaka::transform<Tag>(queue, a, TransformTriad{}, b, c);
    alpaka::exec<Tag>(queue, WorkDiv(1, 1, n), UniformTriad{}, a, b, c);
    alpaka::exec<Tag>(queue, WorkDiv(n, 1, 1), GuardedTriad{}, n, a, b, c);
    auto const size = a.size();
    alpaka::exec<Tag>(
        queue,
        alpaka::WorkDivMembers<alpaka::DimInt<1>, std::size_t>(size, 1, 1),
        TriadWithStep{},
        size,
        size % 7,
        a,
        b);
    alpaka::exec<Tag>(queue, alpaka::tileWorkDiv<Tag>(n, alpaka::Extents<int, 16>{}), SixteenAtOnce{}, a, b, c);
    alpaka::exec<Tag>(queue, alpaka::tileWorkDiv<Tag>(n, alpaka::Extents<int, 100>{}), HundredAtOnce{}, a, b, c);
}

struct FivePoint
{
    void operator()(auto const& /*acc*/, auto index, auto out, auto in) const
    {
        auto const [y, x] = index;
        out(y, x) = in(y - 1, x) + in(y, x - 1) + in(y, x + 1) + in(y + 1, x) - 4 * in(y, x);
    }
};

struct UnsignedFivePoint : FivePoint
{
};

struct SevenPoint
{
    void operator()(auto const& /*acc*/, auto index, auto out, auto in) const
    {
        auto const [z, y, x] = index;
        out(z, y, x) = in(z - 1, y, x) + in(z, y - 1, x) + in(z, y, x - 1) + in(z, y, x + 1) + in(z, y + 1, x)
            + in(z + 1, y, x) - 6 * in(z, y, x);
    }
};

template<typename TKernel, std::size_t Rank, typename TIdx>
void launchStencil(Queue const& queue, Array<float, Rank, TIdx>& out, Array<float, Rank, TIdx> const& in)
{
    auto const ones = alpaka::Vec<alpaka::DimInt<Rank>, TIdx>::ones();
    alpaka::forEach<Tag>(queue, alpaka::Box{ones, alpaka::getExtents(out) - ones}, TKernel{}, out, in);
}

auto* launchFivePoint = &launchStencil<FivePoint, 2, int>;
auto* launchUnsignedFivePoint = &launchStencil<UnsignedFivePoint, 2, unsigned>;
auto* launchSevenPoint = &launchStencil<SevenPoint, 3, std::size_t>;

struct Dot
{
    auto operator()(auto const& /*acc*/, int i, auto a, auto b) const -> float
    {
        return a[i] * b[i];
    }
};

struct UpdateAndNorm
{
    auto operator()(auto const& /*acc*/, int i, auto a, auto b) const -> float
    {
        a[i] += 3 * b[i];
        return a[i] * a[i];
    }
};

auto launchReductions(Queue const& queue, int n, Array<float>& a, Array<float> const& b) -> float
{
    return alpaka::forEachReduce<Tag>(queue, n, 0.F, std::plus{}, Dot{}, std::as_const(a), b)
        + alpaka::forEachReduce<Tag>(queue, n, 0.F, std::plus{}, UpdateAndNorm{}, a, b);
}

template<typename TE, typename TB>
struct Fields
{
    TE ex, ey, ez;
    TB bx, by, bz;
};

struct SixInBundle
{
    void operator()(auto const& /*acc*/, int i, auto const& fields) const
    {
        auto const& [ex, ey, ez, bx, by, bz] = fields;
        ex[i] += 3 * (bz[i + 1] - by[i]);
        ey[i] += 3 * (bx[i + 1] - bz[i]);
        ez[i] += 3 * (by[i + 1] - bx[i]);
    }
};

void launchBundle(Queue const& queue, int n, std::array<Array<float>, 3>& e, std::array<Array<float>, 3> const& b)
{
    using Both = Fields<alpaka::AccessorOf<Array<float>>, alpaka::AccessorOf<Array<float> const>>;
    alpaka::forEach<Tag>(queue, n, SixInBundle{}, alpaka::bundle<Both>(e[0], e[1], e[2], b[0], b[1], b[2]));
}

//! Streams and relaxes the populations of a D3Q19 lattice.
struct NineteenRows
{
    static constexpr int directions = 19;
    double rate;

    void operator()(auto const& /*acc*/, int cell, auto from, auto to) const
    {
        double f[directions];
        double density = 0;
#pragma GCC unroll 19
        for(int q = 0; q < directions; ++q)
        {
            f[q] = from(q, cell + q);
            density += f[q];
        }
#pragma GCC unroll 19
        for(int q = 0; q < directions; ++q)
            to(q, cell) = f[q] + rate * (density - f[q]);
    }
};

//! The same on arrays of one dimension, whose types look like those of a copy.
struct NineteenFlat : NineteenRows
{
    void operator()(auto const& acc, int cell, auto from, auto to, std::ptrdiff_t cells) const
    {
        auto const rowsOf = [cells](auto flat)
        {
            return [=](int q, int at) -> auto& { return flat[q * cells + at]; };
        };
        NineteenRows::operator()(acc, cell, rowsOf(from), rowsOf(to));
    }
};

void launchNineteenRows(Queue const& queue, int n, double rate, Array<double, 2> const& from, Array<double, 2>& to)
{
    alpaka::forEach<Tag>(queue, n, NineteenRows{rate}, from, to);
}

void launchNineteenFlat(Queue const& queue, int n, double rate, Array<double> const& from, Array<double>& to)
{
    alpaka::forEach<Tag>(queue, n, NineteenFlat{{rate}}, from, to, std::ptrdiff_t{n});
}

//! The same in place, with an array for each direction.
struct NineteenArrays
{
    void operator()(auto const& /*acc*/, int cell, double rate, auto... f) const
    {
        double const density = (f[cell] + ...);
        ((f[cell] += rate * (density - f[cell])), ...);
    }
};

void launchNineteenArrays(Queue const& queue, int n, double rate, std::array<Array<double>, 19>& f)
{
    std::apply([&](auto&... arrays) { alpaka::forEach<Tag>(queue, n, NineteenArrays{}, rate, arrays...); }, f);
}

auto* launchCavity = &cavity::enqueueStep<Tag, Queue, Array<float, 2>>;

struct Roots
{
    void operator()(auto const& acc, int i, auto a, auto b) const
    {
        a[i] = alpaka::math::sqrt(acc, a[i]);
        b[i] = alpaka::math::rsqrt(acc, b[i]);
    }
};

void launchRoots(Queue const& queue, int n, Array<double>& a, Array<float>& b)
{
    alpaka::forEach<Tag>(queue, n, Roots{}, a, b);
}

struct LaneStencil
{
    void operator()(auto const& /*acc*/, auto at, auto out, auto in) const
    {
        store(out, at, load(in, at - alpaka::Vec{1, 0}) + load(in, at - 1) + load(in, at + 1));
    }
};

void launchLaneStencil(
    Queue const& queue,
    alpaka::Box<cavity::Vec2> box,
    Array<float, 2>& out,
    Array<float, 2> const& in)
{
    alpaka::forEachSimd<Tag, float>(queue, box, LaneStencil{}, out, in);
}

void launchPush(Queue const& queue, int n, Array<double>& x, Array<double>& v, Array<double> const& field, double time)
{
    alpaka::forEach<Tag>(queue, n, landau::Push{}, x, v, alpaka::asImmutable(field), time, time);
}

ALPAKA_STATIC_ACC_MEM_CONSTANT alpaka::DevGlobal<TAcc, float> factor;

struct ScaleByGlobal
{
    template<typename TAcc>
    void operator()(TAcc const& /*acc*/, int i, auto a, auto b) const
    {
        a[i] = factor<TAcc>.get() * b[i];
    }
};

void launchWithGlobal(Queue const& queue, int n, Array<float>& a, Array<float> const& b)
{
    alpaka::forEach<Tag>(queue, n, ScaleByGlobal{}, a, b);
}

struct Body
{
    std::array<double, 3> x, v;
    int type;
};

template<>
struct alpaka::trait::RecordMembers<Body> : Members<&Body::x, &Body::v, &Body::type>
{
};

//! Assigns whole records, of which three numbers have changed.
struct MoveMembers
{
    void operator()(auto const& /*acc*/, int i, auto bodies, double time) const
    {
        Body body = bodies[i];
        for(std::size_t d = 0; d != 3; ++d)
            body.x[d] += time * body.v[d];
        bodies[i] = body;
    }
};

struct MoveStructs : MoveMembers
{
};

void launchMoves(
    Queue const& queue,
    int n,
    double time,
    alpaka::Records<Tag, Body, alpaka::layout::SoA>& members,
    Array<Body>& structs)
{
    alpaka::forEach<Tag>(queue, n, MoveMembers{}, members, time);
    alpaka::forEach<Tag>(queue, n, MoveStructs{}, structs, time);
}

struct ThreeAtOnce
{
    void operator()(auto const& /*acc*/, auto index, auto a, auto b) const
    {
        a[index] += 3 * b[index];
    }
};

void launchStaticRows(Queue const& queue, int n, Array<float, 2>& a, Array<float, 2> const& b)
{
    alpaka::forEach<Tag>(queue, alpaka::Extents<int, alpaka::dynamic, 3>(n), ThreeAtOnce{}, a, b);
}

struct UnsignedTriad
{
    void operator()(auto const& acc, unsigned n, float* a, float const* b) const
    {
        for(auto const i : alpaka::uniformElements(acc, n))
            a[i] += 3 * b[i];
    }
};

void launchUnsignedTriad(Queue const& queue, unsigned n, float* a, float const* b)
{
    alpaka::exec<Tag>(queue, alpaka::WorkDivMembers(1U, 1U, n), UnsignedTriad{}, n, a, b);
}

void launchBlocks(
    Queue const& queue,
    int n,
    Array<float>& y,
    Array<int>& counts,
    Array<float, 2>& out,
    Array<float, 2> const& a,
    Array<float> const& x)
{
    alpaka::forEachBlock<Tag>(queue, n, RowProduct{}, y, a, x);
    alpaka::forEachBlock<Tag>(queue, n, CompactRow{}, out, counts, a);
}

//! Shows that the check can tell: an atomic update keeps any loop scalar.
struct AtomicTriad
{
    void operator()(auto const& /*acc*/, int i, auto a, auto b) const
    {
        a[i] += b[i] + 3 * b[i + 1];
    }
};

void launchAtomic(Queue const& queue, int n, Array<float>& a, Array<float> const& b)
{
    alpaka::forEach<Tag>(queue, n, AtomicTriad{}, alpaka::asAtomic(a), b);
}
