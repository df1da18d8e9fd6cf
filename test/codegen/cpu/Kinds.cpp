// The benchmark's kernels, one of each kind, whose loops must vectorise as they are written.

#include "../../../benchmark/kernels/Grids.hpp"
#include "../../../benchmark/kernels/Lines.hpp"
#include "../../../benchmark/kernels/Tiles.hpp"

#include <alpaka/algorithm.hpp>

using Tag = alpaka::TagCpuSerial;
using Queue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;
using Vec2 = alpaka::Vec<alpaka::DimInt<2>, int>;
using Vec3 = alpaka::Vec<alpaka::DimInt<3>, int>;

template<typename T, std::size_t Rank = 1>
using Array = alpaka::Buf<alpaka::DevCpu, T, alpaka::DimInt<Rank>, int>;

struct HelperInBlock
{
    void operator()(auto const& acc, int y, auto u, auto v, auto w) const
    {
        alpaka::block::forEach(acc, getWidth(u) - 1, [&](int x) { kernels::relax(y, x, u, v, w); });
    }
};

struct NeighboursInBlock
{
    void operator()(auto const& acc, int y, auto a, auto b, auto c) const
    {
        auto const update = [&](int x)
        {
            a(y, x) -= 3 * (c(y + 1, x) - c(y, x));
            b(y, x) -= 3 * (c(y, x + 1) - c(y, x));
        };
        alpaka::block::forEach(acc, getWidth(a) - 1, update);
    }
};

struct LongBodyInRange
{
    void operator()(auto const& acc, auto face, auto u) const
    {
        for(int const i : alpaka::uniformElements(acc, 2, getWidth(u) - 2))
            kernels::Reconstruct{}(acc, i, face, u);
    }
};

struct LongBodyInGrid
{
    void operator()(auto const& acc, auto nextH, auto nextQ, auto h, auto q) const
    {
        for(auto const at : alpaka::uniformElementsND(acc, h.extents() - 2))
            kernels::Basin{}(acc, at + 1, nextH, nextQ, h, q);
    }
};

struct InGroups
{
    void operator()(auto const& acc, auto a, auto b) const
    {
        for(int const group : alpaka::uniformGroups(acc, getWidth(a)))
            for(auto const element : alpaka::uniformGroupElements(acc, group, getWidth(a)))
                a[element.global] += 3 * b[element.global];
    }
};

struct Draw
{
    void operator()(auto const& /*acc*/, int i, auto out) const
    {
        alpaka::rand::Philox4x32x10 engine(7, i);
        out[i] += alpaka::rand::UniformReal<float>{}(engine);
    }
};

void launchLines(Queue const& queue, int n, Array<double>& a, Array<double>& b, Array<float>& c, Array<double, 2>& v)
{
    alpaka::forEach<Tag>(queue, n, kernels::Reconstruct{}, a, b);
    alpaka::forEach<Tag>(queue, n, kernels::Pressure{}, a, b, b);
    alpaka::forEach<Tag>(queue, n, kernels::Jacobian{}, a, v);
    alpaka::forEach<Tag>(queue, n, kernels::BorisPush{}, v, v);
    alpaka::forEach<Tag>(queue, n, Draw{}, c);
    alpaka::exec<Tag>(queue, alpaka::WorkDivMembers(n, 1, n), LongBodyInRange{}, a, b);
    alpaka::exec<Tag>(queue, alpaka::WorkDivMembers(n, 1, n), InGroups{}, a, b);
}

void launchGrids(Queue const& queue, Vec2 n, Vec3 cube, Array<double, 2>& u, Array<float, 2>& h, Array<double, 3>& heat)
{
    alpaka::forEach<Tag>(queue, n, kernels::Curl{}, u, u, u);
    alpaka::forEach<Tag>(queue, cube, kernels::Heat{}, heat, heat);
    alpaka::forEachBlock<Tag>(queue, n[0], HelperInBlock{}, u, u, u);
    alpaka::forEachBlock<Tag>(queue, n[0], NeighboursInBlock{}, u, u, u);
    alpaka::forEachBlock<Tag>(queue, n, kernels::TiledProduct{}, h, h, h);
    alpaka::exec<Tag>(queue, alpaka::WorkDivMembers(n, Vec2{1, 1}, n), LongBodyInGrid{}, h, h, h, h);
}

struct Moments
{
    auto operator()(double x) const
    {
        return alpaka::Vec{x, x * x};
    }
};

struct Tally
{
    double sum;
    int count;

    auto operator()(Tally const& a, Tally const& b) const -> Tally
    {
        return {a.sum + b.sum, a.count + b.count};
    }
};

struct Tallied
{
    auto operator()(double x) const -> Tally
    {
        return {x * x, x > 1 ? 1 : 0};
    }
};

struct Squared
{
    auto operator()(double x) const -> double
    {
        return x * x;
    }
};

struct Placed
{
    auto operator()(auto const& /*acc*/, int i, auto x) const
    {
        return alpaka::Located{x[i] * x[i], i};
    }
};

auto launchReductions(Queue const& queue, int n, Array<double> const& x) -> double
{
    return alpaka::transformReduce<Tag>(queue, alpaka::Vec{0.0, 0.0}, std::plus{}, Moments{}, x).sum()
        + alpaka::transformReduce<Tag>(queue, Tally{}, Tally{}, Tallied{}, x).count
        + alpaka::transformReduce<Tag>(queue, 1.0, alpaka::Minimum{}, Squared{}, x)
        + alpaka::forEachReduce<Tag>(queue, n, alpaka::Located{1.0, 0}, alpaka::Minimum{}, Placed{}, x).index;
}
