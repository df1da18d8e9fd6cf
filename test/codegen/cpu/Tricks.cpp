// Code that is fast only because the library steers the optimiser. check.sh tests for the effect of each trick.

#include "../../../benchmark/kernels/Grids.hpp"
#include "../../../benchmark/kernels/Spellings.hpp"
#include "../../../benchmark/kernels/Tiles.hpp"

#include <alpaka/algorithm.hpp>

using Tag = alpaka::TagCpuSerial;
using Queue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;
using Vec2 = alpaka::Vec<alpaka::DimInt<2>, int>;

template<typename T, std::size_t Rank = 1>
using Array = alpaka::Buf<alpaka::DevCpu, T, alpaka::DimInt<Rank>, int>;

void launchSpellings(Queue const& queue, Vec2 n, Array<double>& a, Array<double, 2>& u)
{
    alpaka::exec<Tag>(queue, alpaka::WorkDivMembers(n[0], 1, 1), kernels::RangeOverSize{}, a, a);
    alpaka::WorkDivMembers const cells(n, Vec2{1, 1}, Vec2{1, 1});
    alpaka::exec<Tag>(queue, cells, kernels::GridOverExtents{}, u, u);
    alpaka::exec<Tag>(queue, cells, kernels::GuardedByCounts{}, u, u, n[0], n[1]);
}

struct DrawMany
{
    void operator()(auto const& /*acc*/, int i, auto out) const
    {
        alpaka::rand::Philox4x32x10 engine(7, i);
        float sum = 0;
        for(int k = 0; k < 256; ++k)
            sum += alpaka::rand::UniformReal<float>{}(engine);
        out[i] = sum;
    }
};

void launchKernels(Queue const& queue, Vec2 n, Array<float>& a, Array<double, 2>& u, Array<double, 4>& elements)
{
    alpaka::forEach<Tag>(queue, n[0], DrawMany{}, a);
    alpaka::forEach<Tag>(queue, n, kernels::Advect{}, u, u);
    alpaka::forEachBlock<Tag>(queue, n[0], kernels::SumFactorisation{}, elements, elements, u);
}

struct Item
{
    double key;
    std::array<double, 3> load;
};

struct ByKey
{
    auto operator()(Item const& a, Item const& b) const -> bool
    {
        return a.key < b.key;
    }
};

void launchAlgorithms(Queue const& queue, int n, Array<Item>& items, Array<int>& out, Array<float, 2>& a)
{
    alpaka::sort<Tag>(queue, items, ByKey{});
    alpaka::selectIndices<Tag>(queue, out, n, [](auto const& /*acc*/, int i) { return i % 3 == 0; });
    alpaka::memcpy(queue, a, alpaka::transpose(a));
}
