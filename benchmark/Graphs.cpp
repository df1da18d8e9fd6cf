// Many short launches as one graph.

#include "Host.hpp"

namespace
{
    using alpaka::Vec;
    using benchmark::OpenMp;

    constexpr int cells = 16;
    constexpr int side = cells + 2;
    constexpr int volume = side * side * side;
    constexpr int strides[] = {side * side, side, 1};

    //! The two periodic ghost cells of one line along `Axis`.
    template<int Axis>
    [[gnu::always_inline]] inline void wrapLine(auto&& field, int u, int v)
    {
        int const line = u * strides[Axis == 0 ? 1 : 0] + v * strides[Axis == 2 ? 1 : 2];
        field[line] = field[line + cells * strides[Axis]];
        field[line + (cells + 1) * strides[Axis]] = field[line + strides[Axis]];
    }

    //! One cell of Yee's scheme. `Sign` is 1 for the electric field and -1 for the magnetic one.
    template<int Sign>
    [[gnu::always_inline]] inline void addCurl(int at, auto&& x, auto&& y, auto&& z, auto&& a, auto&& b, auto&& c)
    {
        x[at] += 0.25F * (c[at] - c[at - Sign * side] - b[at] + b[at - Sign * side * side]);
        y[at] += 0.25F * (a[at] - a[at - Sign * side * side] - c[at] + c[at - Sign]);
        z[at] += 0.25F * (b[at] - b[at - Sign] - a[at] + a[at - Sign * side]);
    }

    template<int Axis>
    void wrapByHand(float* __restrict field)
    {
#pragma omp for schedule(static) nowait
        for(int u = 1; u <= cells; ++u)
#pragma omp simd
            for(int v = 1; v <= cells; ++v)
                wrapLine<Axis>(field, u, v);
    }

    template<int Sign>
    void halfStepByHand(float* const* to, float* const* from)
    {
        for(int component = 0; component != 3; ++component)
        {
            wrapByHand<0>(from[component]);
            wrapByHand<1>(from[component]);
            wrapByHand<2>(from[component]);
        }
#pragma omp barrier
        auto *const x = to[0], *const y = to[1], *const z = to[2];
        auto const *const a = from[0], *const b = from[1], *const c = from[2];
#pragma omp for schedule(static) nowait
        for(int k = 1; k <= cells; ++k)
            for(int j = 1; j <= cells; ++j)
#pragma omp simd
                for(int i = 1; i <= cells; ++i)
                    addCurl<Sign>((k * side + j) * side + i, x, y, z, a, b, c);
    }

    [[gnu::noinline]] void stepByHand(float* const* electric, float* const* magnetic)
    {
#pragma omp parallel
        {
            halfStepByHand<1>(electric, magnetic);
#pragma omp barrier
            halfStepByHand<-1>(magnetic, electric);
        }
    }

    template<int Axis>
    void wrap(auto const& queue, auto& field)
    {
        auto const kernel = [](auto const&, auto line, auto cellsOf) { wrapLine<Axis>(cellsOf, line[0], line[1]); };
        alpaka::forEach<OpenMp>(queue, alpaka::Box{Vec{1, 1}, Vec{cells + 1, cells + 1}}, kernel, field);
    }

    template<int Sign>
    void halfStep(auto const& queue, auto* to, auto* from)
    {
        alpaka::concurrently(
            queue,
            [&]
            {
                for(int component = 0; component != 3; ++component)
                {
                    wrap<0>(queue, from[component]);
                    wrap<1>(queue, from[component]);
                    wrap<2>(queue, from[component]);
                }
            });
        auto const curl = [](auto const&, auto cell, auto... fields)
        { addCurl<Sign>((cell[0] * side + cell[1]) * side + cell[2], fields...); };
        alpaka::Box const inner{Vec{1, 1, 1}, Vec{cells + 1, cells + 1, cells + 1}};
        alpaka::forEach<OpenMp>(queue, inner, curl, to[0], to[1], to[2], from[0], from[1], from[2]);
    }

    void finiteDifferences(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto all = benchmark::numbers<float>(Vec{6, volume}, 3);
        std::vector<decltype(alpaka::slice(all, 0, alpaka::whole))> fields;
        std::vector<float*> pointers;
        for(int field = 0; field != 6; ++field)
            pointers.push_back(fields.emplace_back(alpaka::slice(all, field, alpaka::whole)).data());
        auto const graph = alpaka::record(
            queue,
            [&]
            {
                halfStep<1>(queue, fields.data(), fields.data() + 3);
                halfStep<-1>(queue, fields.data() + 3, fields.data());
            });
        compare(
            {[&] { alpaka::enqueue(queue, graph); },
             [&] { stepByHand(pointers.data(), pointers.data() + 3); },
             benchmark::sameOutput(all)});
    }

    void dependentLaunches(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto values = benchmark::numbers<float>(512, 3);
        auto const launches = [&]
        {
            for(int step = 0; step != 20; ++step)
                alpaka::forEach<OpenMp>(queue, 512, [](auto const&, int i, auto a) { a[i] = 0.5F * a[i] + 1; }, values);
        };
        auto const graph = alpaka::record(queue, launches);
        compare({[&] { alpaka::enqueue(queue, graph); }, launches, benchmark::sameOutput(values)});
    }

    benchmark::Case const fdtd{"graph of an FDTD step, 16^3", 1.3, finiteDifferences};
    benchmark::Case const dependent{"graph of 20 launches, against unrecorded", 0.6, dependentLaunches};
} // namespace
