// Kernels whose machine code check.sh reads. It finds each by the name of its functor or function.

#include "../../benchmark/gpu/Streams.hpp"

#include <alpaka/simd.hpp>

using Tag = alpaka::DefaultTag;
using Queue = alpaka::Queue<Tag, alpaka::NonBlocking>;
using Line = alpaka::Buf<Tag, float, alpaka::DimInt<1>, int>;
using Plane = alpaka::Buf<Tag, float, alpaka::DimInt<2>, int>;

template __global__ void streamByHand<2, true>(float*, float const*, float const*, float, int);

__global__ void handStencil(
    char* __restrict__ out,
    std::size_t outPitch,
    char const* __restrict__ in,
    std::size_t inPitch,
    int height,
    int width)
{
    int const x = 1 + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    int const y = 1 + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if(x >= width - 1 || y >= height - 1)
        return;
    auto const row = [&](int at) { return reinterpret_cast<float const*>(in + at * inPitch); };
    reinterpret_cast<float*>(out + y * outPitch)[x]
        = 0.25F * (row(y - 1)[x] + row(y + 1)[x] + row(y)[x - 1] + row(y)[x + 1]);
}

struct LibraryStencil
{
    ALPAKA_FN_ACC void operator()(auto const&, auto index, auto out, auto in) const
    {
        auto const [y, x] = index;
        out(y, x) = 0.25F * (in(y - 1, x) + in(y + 1, x) + in(y, x - 1) + in(y, x + 1));
    }
};

__global__ void handFloat4(
    float4* __restrict__ a,
    float4 const* __restrict__ b,
    float4 const* __restrict__ c,
    float s,
    int n)
{
    int const i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if(i >= n)
        return;
    float4 const p = b[i];
    float4 const q = c[i];
    a[i] = make_float4(p.x + s * q.x, p.y + s * q.y, p.z + s * q.z, p.w + s * q.w);
}

struct LibraryPacks
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto a, auto b, auto c, float s) const
    {
        alpaka::store(a, 4 * i, alpaka::load<4>(b, 4 * i) + s * alpaka::load<4>(c, 4 * i));
    }
};

struct LibraryLanes
{
    ALPAKA_FN_ACC void operator()(auto const&, auto i, auto a, auto b, auto c, float s) const
    {
        store(a, i, load(b, i) + s * load(c, i));
    }
};

//! Its alignment is known only at run time.
struct LibraryLaneRows
{
    ALPAKA_FN_ACC void operator()(auto const& acc, auto at, auto out, auto in) const
    {
        auto const x = load(in, at) + alpaka::rand::uniforms<float, 6>(1, at.indices(), 0)[5];
        store(out, at, select(x > 0, alpaka::math::exp(acc, x), x));
    }
};

//! Reads nothing but the table, so every load in its code is one of the table.
struct Polynomial
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto out, auto table) const
    {
        float sum = 0;
        for(float const coefficient : table)
            sum = sum * static_cast<float>(i) + coefficient;
        out[i] = sum;
    }
};

struct ReadsConstant : Polynomial
{
};

struct ReadsImmutable : Polynomial
{
};

struct ReadsShared
{
    ALPAKA_FN_ACC void operator()(auto const& acc, auto out, auto first, auto second) const
    {
        int const i = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
        first[i] = static_cast<float>(i);
        second(i, 1) = 2 * static_cast<float>(i);
        alpaka::syncBlockThreads(acc);
        out[i] = first[i ^ 1] + alpaka::slice(second, alpaka::whole, 1)[i ^ 2];
    }
};

struct UsesScratch
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto out, auto stack) const
    {
        for(int depth = 0; depth <= i % 8; ++depth)
            stack[depth] = out[depth];
        out[i] = stack[i % 4];
    }
};

struct BlockSum
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, auto out, auto in) const
    {
        auto const partial = alpaka::declareSharedArray<float, 0, 1024>(acc);
        int const threads = alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(acc)[0];
        int const elems = alpaka::getWorkDiv<alpaka::Thread, alpaka::Elems>(acc)[0];
        int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
        int const block = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0];
        float sum = 0;
        for(int e = 0; e < elems; ++e)
            sum += in[(block * elems + e) * threads + thread];
        partial[thread] = sum;
        for(int half = threads / 2; half > 0; half /= 2)
        {
            alpaka::syncBlockThreads(acc);
            if(thread < half)
                partial[thread] += partial[thread + half];
        }
        if(thread == 0)
            out[block] = partial[0];
    }
};

struct StaticSum : BlockSum
{
};

struct DynamicSum : BlockSum
{
};

struct SamplesTexture
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto out, auto texture) const
    {
        out[i] = texture.sample(0.5F, static_cast<float>(i));
    }
};

struct SamplesBytes : SamplesTexture
{
};

struct CountsVotes
{
    ALPAKA_FN_ACC void operator()(auto const& acc, auto out) const
    {
        auto const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
        out[thread] = static_cast<float>(alpaka::syncBlockThreadsPredicate<alpaka::BlockCount>(acc, out[thread] > 0));
    }
};

void launchAll(Queue const& queue, Line a, Line const& b, Line const& c, Plane out, Plane const& in, int n)
{
    using alpaka::asImmutable;
    alpaka::forEach<Tag>(queue, n, LibraryStream<2, true>{}, a, b, c, 2.F);
    alpaka::forEach<Tag>(queue, alpaka::Box{alpaka::Vec{1, 1}, alpaka::Vec{n, n}}, LibraryStencil{}, out, in);
    alpaka::forEach<Tag>(queue, n, LibraryPacks{}, a, asImmutable(b), asImmutable(c), 2.F);
    alpaka::forEachSimd<Tag, float>(queue, n, LibraryLanes{}, a, b, c, 2.F);
    alpaka::forEachSimd<Tag, float>(
        queue,
        alpaka::Box{alpaka::Vec{1, 1}, alpaka::Vec{n, n}},
        LibraryLaneRows{},
        out,
        in);
    alpaka::forEach<Tag>(queue, n, ReadsImmutable{}, a, asImmutable(b));
    alpaka::forEach<Tag>(queue, n, UsesScratch{}, a, alpaka::threadScratch<float>(8));
    alpaka::forEach<Tag>(queue, n, SamplesTexture{}, a, alpaka::allocTexture<float>(getDev(queue), alpaka::Vec{n, n}));
    alpaka::forEach<Tag>(
        queue,
        n,
        SamplesBytes{},
        a,
        alpaka::allocTexture<std::int8_t>(getDev(queue), alpaka::Vec{n, n}));
    auto const division = alpaka::makeWorkDiv(n, n, n);
    alpaka::exec<Tag>(
        queue,
        division,
        ReadsShared{},
        a,
        alpaka::declareSharedView<float>(n),
        alpaka::declareSharedView<float>(alpaka::Vec{n, 2}));
    alpaka::exec<Tag>(queue, division, CountsVotes{}, a);
    alpaka::exec<Tag>(queue, division, DynamicSum{}, a, b);
    alpaka::exec<Tag>(
        queue,
        alpaka::makeWorkDiv(n, alpaka::Extents<int, 256>{}, alpaka::Extents<int, 4>{}),
        StaticSum{},
        a,
        b);
#if !defined(WITHOUT_CONSTANTS)
    alpaka::forEach<Tag>(queue, n, ReadsConstant{}, a, alpaka::asConstant(b));
#endif
}
