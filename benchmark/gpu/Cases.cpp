// The library beside hand-written CUDA, on the same memory and the same stream.

#include "Device.hpp"
#include "Streams.hpp"

namespace
{
    using namespace benchmark::gpu;
    using alpaka::Vec;

    struct TriadByThread
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto a, auto b, auto c, float s) const
        {
            if(int const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; i < alpaka::getWidth(a))
                a[i] = c[i] + s * b[i];
        }
    };

    //! The pitches count elements.
    template<int Rank>
    __global__ void stencilByHand(
        float* __restrict__ out,
        float const* __restrict__ in,
        std::ptrdiff_t row,
        std::ptrdiff_t slice,
        int n)
    {
        int const x = 1 + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
        int const y = 1 + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
        if(x >= n - 1 || y >= n - 1)
            return;
        auto const at = (Rank == 3 ? (1 + blockIdx.z) * slice : 0) + y * row + x;
        float const inPlane = in[at - row] + in[at + row] + in[at - 1] + in[at + 1];
        out[at] = Rank == 3 ? inPlane + in[at - slice] + in[at + slice] : inPlane;
    }

    struct Stencil
    {
        ALPAKA_FN_ACC void operator()(auto const&, Vec<alpaka::DimInt<2>, int> index, auto out, auto in) const
        {
            auto const [y, x] = index;
            out(y, x) = in(y - 1, x) + in(y + 1, x) + in(y, x - 1) + in(y, x + 1);
        }

        ALPAKA_FN_ACC void operator()(auto const&, Vec<alpaka::DimInt<3>, int> index, auto out, auto in) const
        {
            auto const [z, y, x] = index;
            out(z, y, x) = in(z, y - 1, x) + in(z, y + 1, x) + in(z, y, x - 1) + in(z, y, x + 1) + in(z - 1, y, x)
                + in(z + 1, y, x);
        }
    };

    template<int Inputs, bool Scaled, bool ByThread = false>
    void addStream(std::string name, int n, double target)
    {
        auto const setUp = [n](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
            auto a = patterned(queue, n, 3);
            auto const b = patterned(queue, n, 5);
            auto const c = patterned(queue, n, 7);
            auto const library = [&]
            {
                if constexpr(ByThread)
                    alpaka::exec<Tag>(
                        queue,
                        alpaka::makeWorkDiv(alpaka::core::divCeil(n, 256), 256, 1),
                        TriadByThread{},
                        a,
                        b,
                        c,
                        2.F);
                else
                    alpaka::forEach<Tag>(queue, n, LibraryStream<Inputs, Scaled>{}, a, b, c, 2.F);
            };
            auto const byHand = [&, stream = getNativeHandle(queue)]
            {
                streamByHand<Inputs, Scaled>
                    <<<alpaka::core::divCeil(n, 256), 256, 0, stream>>>(a.data(), b.data(), c.data(), 2.F, n);
            };
            compareOn(queue, a, compare, library, byHand);
        };
        benchmark::add(std::move(name), target, setUp);
    }

    template<int Rank>
    void addStencil(int n)
    {
        using Index = Vec<alpaka::DimInt<Rank>, int>;
        auto const setUp = [n](benchmark::Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
            auto out = patterned(queue, Index::all(n), 3);
            auto const in = patterned(queue, Index::all(n), 11);
            auto const library = [&]
            {
                alpaka::forEach<Tag>(
                    queue,
                    alpaka::Box{Index::ones(), Index::all(n - 1)},
                    Stencil{},
                    out,
                    alpaka::asImmutable(in));
            };
            auto const pitches = alpaka::getByteStrides(in);
            auto const row = static_cast<std::ptrdiff_t>(pitches.y() / sizeof(float));
            auto const slice = static_cast<std::ptrdiff_t>(pitches[0] / sizeof(float));
            dim3 const blocks(
                alpaka::core::divCeil(n - 2, 128),
                alpaka::core::divCeil(n - 2, 2),
                Rank == 3 ? n - 2 : 1);
            auto const byHand = [&, stream = getNativeHandle(queue)]
            { stencilByHand<Rank><<<blocks, dim3(128, 2), 0, stream>>>(out.data(), in.data(), row, slice, n); };
            compareOn(queue, out, compare, library, byHand);
        };
        benchmark::add("stencil " + std::to_string(Rank) + "-D, " + std::to_string(n), 1.02, setUp);
    }

    void addCases()
    {
        constexpr int large = 1 << 26;
        addStream<1, false>("copy", large, 1.02);
        addStream<1, true>("scale", large, 1.02);
        addStream<2, false>("add", large, 1.02);
        addStream<2, true>("triad", large, 1.02);
        addStream<2, true>("triad, in cache", 1 << 21, 1.02);
        addStream<2, true, true>("triad by getIdx", large, 1.02);
        addStencil<2>(8192);
        addStencil<2>(8191);
        addStencil<3>(384);
        addStencil<3>(383);
        addStream<2, true>("launch by forEach", 32, 1.1);
        addStream<2, true, true>("launch by exec", 32, 1.1);
    }

    benchmark::Case const cases(addCases);
} // namespace
