// Chains of launches in `fused`, against one OpenMP loop for each step.

#include "Host.hpp"

namespace
{
    using alpaka::Box;
    using alpaka::Vec;
    using benchmark::Compare;
    using benchmark::OpenMp;

    //! `Count` arrays of one shape, with values from 0 to 1.
    template<typename T, std::size_t Count, typename TExtent>
    struct Fields
    {
        std::vector<decltype(benchmark::numbers<T>(TExtent{}, 0))> all;

        explicit Fields(TExtent const& extent)
        {
            while(all.size() != Count)
                all.push_back(benchmark::numbers<T>(extent, 3));
            reset();
        }

        void reset()
        {
            for(std::size_t field = 0; field != Count; ++field)
            {
                auto* const first = all[field].data();
                auto const count = all[field].size();
#pragma omp parallel for
                for(std::size_t i = 0; i < count; ++i)
                    first[i] = static_cast<T>((i + field) * (2 * field + 3) % 1021) / 1024;
            }
        }

        auto operator[](std::size_t field) -> auto&
        {
            return all[field];
        }

        //! Compares the first field, to which all others contribute.
        auto check() -> benchmark::Check
        {
            auto const read = [this] { return std::vector<T>(all[0].data(), all[0].data() + all[0].size()); };
            return benchmark::sameResult([this] { reset(); }, read, 100 * std::numeric_limits<T>::epsilon());
        }
    };

    [[gnu::noinline]] void heatByHand(std::ptrdiff_t n, double* __restrict to, double const* __restrict from)
    {
#pragma omp parallel for
        for(std::ptrdiff_t y = 1; y < n - 1; ++y)
#pragma omp simd
            for(auto i = y * n + 1; i < y * n + n - 1; ++i)
                to[i] = 0.2 * (from[i] + from[i - n] + from[i + n] + from[i - 1] + from[i + 1]);
    }

    void heat2d(Compare const& compare, int n)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Fields<double, 2, decltype(Vec{n, n})> u(Vec{n, n});
        auto const diffuse = [](auto const&, auto cell, auto to, auto from)
        {
            auto const [y, x] = cell;
            to(y, x) = 0.2 * (from(y, x) + from(y - 1, x) + from(y + 1, x) + from(y, x - 1) + from(y, x + 1));
        };
        auto const steps = [&]
        {
            for(std::size_t step = 0; step != 16; ++step)
                alpaka::forEach<OpenMp>(
                    queue,
                    Box{Vec{1, 1}, Vec{n - 1, n - 1}},
                    diffuse,
                    u[1 - step % 2],
                    u[step % 2]);
        };
        auto const byHand = [&]
        {
            for(std::size_t step = 0; step != 16; ++step)
                heatByHand(n, u[1 - step % 2].data(), u[step % 2].data());
        };
        compare({[&] { alpaka::fused(queue, 1, steps); }, byHand, u.check()});
    }

    [[gnu::noinline]] void heat3dByHand(std::ptrdiff_t n, double* __restrict to, double const* __restrict from)
    {
#pragma omp parallel for
        for(std::ptrdiff_t z = 1; z < n - 1; ++z)
            for(auto row = z * n + 1; row < z * n + n - 1; ++row)
#pragma omp simd
                for(auto i = row * n + 1; i < row * n + n - 1; ++i)
                    to[i] = 0.25 * from[i]
                        + 0.125
                            * (from[i - n * n] + from[i + n * n] + from[i - n] + from[i + n] + from[i - 1]
                               + from[i + 1]);
    }

    void heat3d(Compare const& compare, int n)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Fields<double, 2, decltype(Vec{n, n, n})> u(Vec{n, n, n});
        auto const diffuse = [](auto const&, auto cell, auto to, auto a)
        {
            auto const [z, y, x] = cell;
            to[cell] = 0.25 * a[cell]
                + 0.125
                    * (a(z - 1, y, x) + a(z + 1, y, x) + a(z, y - 1, x) + a(z, y + 1, x) + a(z, y, x - 1)
                       + a(z, y, x + 1));
        };
        Box const interior{Vec{1, 1, 1}, Vec{n - 1, n - 1, n - 1}};
        auto const steps = [&]
        {
            for(std::size_t step = 0; step != 8; ++step)
                alpaka::forEach<OpenMp>(queue, interior, diffuse, u[1 - step % 2], u[step % 2]);
        };
        auto const byHand = [&]
        {
            for(std::size_t step = 0; step != 8; ++step)
                heat3dByHand(n, u[1 - step % 2].data(), u[step % 2].data());
        };
        compare({[&] { alpaka::fused(queue, 1, steps); }, byHand, u.check()});
    }

    [[gnu::noinline]] void wavesByHand(
        std::ptrdiff_t n,
        float* __restrict ez,
        float* __restrict hx,
        float* __restrict hy)
    {
#pragma omp parallel for
        for(std::ptrdiff_t y = 0; y < n - 1; ++y)
#pragma omp simd
            for(auto i = y * n; i < y * n + n - 1; ++i)
            {
                hx[i] -= 0.5F * (ez[i + n] - ez[i]);
                hy[i] += 0.5F * (ez[i + 1] - ez[i]);
            }
#pragma omp parallel for
        for(std::ptrdiff_t y = 1; y < n - 1; ++y)
#pragma omp simd
            for(auto i = y * n + 1; i < y * n + n - 1; ++i)
                ez[i] += 0.5F * (hy[i] - hy[i - 1] - hx[i] + hx[i - n]);
    }

    void fdtd2d(Compare const& compare, int n)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Fields<float, 3, decltype(Vec{n, n})> f(Vec{n, n});
        auto const magnetic = [](auto const&, auto cell, auto ez, auto hx, auto hy)
        {
            auto const [y, x] = cell;
            hx[cell] -= 0.5F * (ez(y + 1, x) - ez[cell]);
            hy[cell] += 0.5F * (ez(y, x + 1) - ez[cell]);
        };
        auto const electric = [](auto const&, auto cell, auto ez, auto hx, auto hy)
        {
            auto const [y, x] = cell;
            ez[cell] += 0.5F * (hy[cell] - hy(y, x - 1) - hx[cell] + hx(y - 1, x));
        };
        auto const steps = [&]
        {
            for(int step = 0; step != 8; ++step)
            {
                alpaka::forEach<OpenMp>(queue, Vec{n - 1, n - 1}, magnetic, f[0], f[1], f[2]);
                alpaka::forEach<OpenMp>(queue, Box{Vec{1, 1}, Vec{n - 1, n - 1}}, electric, f[0], f[1], f[2]);
            }
        };
        auto const byHand = [&]
        {
            for(int step = 0; step != 8; ++step)
                wavesByHand(n, f[0].data(), f[1].data(), f[2].data());
        };
        compare({[&] { alpaka::fused(queue, 1, steps); }, byHand, f.check()});
    }

    //! `Sign` is 1 for the electric field and -1 for the magnetic one.
    template<int Sign>
    [[gnu::noinline]] void curlByHand(std::ptrdiff_t n, float* const* to, float* const* from)
    {
        auto *const x = to[0], *const y = to[1], *const z = to[2];
        auto const *const a = from[0], *const b = from[1], *const c = from[2];
        auto const dy = Sign * n, dz = Sign * n * n;
#pragma omp parallel for
        for(std::ptrdiff_t plane = 1; plane < n - 1; ++plane)
            for(auto row = plane * n + 1; row < plane * n + n - 1; ++row)
#pragma omp simd
                for(auto i = row * n + 1; i < row * n + n - 1; ++i)
                {
                    x[i] += 0.25F * (c[i] - c[i - dy] - b[i] + b[i - dz]);
                    y[i] += 0.25F * (a[i] - a[i - dz] - c[i] + c[i - Sign]);
                    z[i] += 0.25F * (b[i] - b[i - Sign] - a[i] + a[i - dy]);
                }
    }

    template<int Sign>
    struct Curl
    {
        void operator()(auto const& /*acc*/, auto at, auto x, auto y, auto z, auto a, auto b, auto c) const
        {
            auto const [k, j, i] = at;
            x[at] += 0.25F * (c[at] - c(k, j - Sign, i) - b[at] + b(k - Sign, j, i));
            y[at] += 0.25F * (a[at] - a(k - Sign, j, i) - c[at] + c(k, j, i - Sign));
            z[at] += 0.25F * (b[at] - b(k, j, i - Sign) - a[at] + a(k, j - Sign, i));
        }
    };

    void fdtd3d(Compare const& compare, int n)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Fields<float, 6, decltype(Vec{n, n, n})> f(Vec{n, n, n});
        Box const interior{Vec{1, 1, 1}, Vec{n - 1, n - 1, n - 1}};
        auto const steps = [&]
        {
            for(int step = 0; step != 4; ++step)
            {
                alpaka::forEach<OpenMp>(queue, interior, Curl<-1>{}, f[3], f[4], f[5], f[0], f[1], f[2]);
                alpaka::forEach<OpenMp>(queue, interior, Curl<1>{}, f[0], f[1], f[2], f[3], f[4], f[5]);
            }
        };
        float* const first[] = {f[0].data(), f[1].data(), f[2].data(), f[3].data(), f[4].data(), f[5].data()};
        auto const byHand = [&]
        {
            for(int step = 0; step != 4; ++step)
                curlByHand<-1>(n, first + 3, first), curlByHand<1>(n, first, first + 3);
        };
        compare({[&] { alpaka::fused(queue, 1, steps); }, byHand, f.check()});
    }

    //! One classical Runge-Kutta step of the logistic equation, as eight calls of `set(out, function, inputs...)`.
    void rungeKutta(auto& f, auto const& set)
    {
        constexpr double h = 1e-3;
        auto const slope = [](double y) { return y * (1 - y); };
        auto const ahead = [](double time) { return [time](double y, double k) { return y + time * k; }; };
        auto const sum = [](double y, double k1, double k2, double k3, double k4)
        { return y + h / 6 * (k1 + 2 * (k2 + k3) + k4); };
        set(f[1], slope, f[0]);
        for(std::size_t stage = 1; stage != 4; ++stage)
        {
            set(f[5], ahead(stage == 3 ? h : h / 2), f[0], f[stage]);
            set(f[stage + 1], slope, f[5]);
        }
        set(f[0], sum, f[0], f[1], f[2], f[3], f[4]);
    }

    [[gnu::noinline]] void setByHand(int n, double* out, auto function, auto const*... ins)
    {
#pragma omp parallel for simd schedule(simd : static)
        for(int i = 0; i < n; ++i)
            out[i] = function(ins[i]...);
    }

    template<bool AsTransforms>
    void rungeKuttaStep(Compare const& compare, int n)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Fields<double, 6, int> f(n);
        auto const set = [&](auto& out, auto function, auto const&... ins)
        {
            auto const kernel = [function](auto const&, int i, auto to, auto... from) { to[i] = function(from[i]...); };
            if constexpr(AsTransforms)
                alpaka::transform<OpenMp>(queue, out, function, ins...);
            else
                alpaka::forEach<OpenMp>(queue, n, kernel, out, ins...);
        };
        auto const steps = [&] { rungeKutta(f, set); };
        auto const graph = alpaka::record(queue, steps);
        auto const byHand = [&]
        {
            rungeKutta(
                f,
                [&](auto& out, auto function, auto&... ins) { setByHand(n, out.data(), function, ins.data()...); });
        };
        compare(
            {[&] { AsTransforms ? alpaka::enqueue(queue, graph) : alpaka::fused(queue, 0, steps); },
             byHand,
             f.check()});
    }

    constexpr int rodCells = 512;

    //! Each step ends in OpenMP's own barrier.
    [[gnu::noinline]] void rodByHand(float* even, float* odd)
    {
#pragma omp parallel
        for(int step = 0; step != 100; ++step)
        {
            auto const* const from = step % 2 == 0 ? even : odd;
            auto* const to = step % 2 == 0 ? odd : even;
#pragma omp for simd schedule(static)
            for(int i = 1; i <= rodCells; ++i)
                to[i] = 0.25F * (from[i - 1] + from[i + 1]) + 0.5F * from[i];
        }
    }

    template<bool IsFused>
    void dependentLaunches(Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        Fields<float, 2, int> u(rodCells + 2);
        auto const diffuse = [](auto const&, int i, auto to, auto from)
        { to[i] = 0.25F * (from[i - 1] + from[i + 1]) + 0.5F * from[i]; };
        auto const steps = [&]
        {
            for(std::size_t step = 0; step != 100; ++step)
                alpaka::forEach<OpenMp>(queue, Box{1, rodCells + 1}, diffuse, u[1 - step % 2], u[step % 2]);
        };
        auto const graph = alpaka::record(queue, [&] { IsFused ? alpaka::fused(queue, 1, steps) : steps(); });
        compare({[&] { alpaka::enqueue(queue, graph); }, [&] { rodByHand(u[0].data(), u[1].data()); }, u.check()});
    }

    void addCases()
    {
        auto const add
            = [](std::string const& name, double target, void (*run)(Compare const&, int), int large, int small)
        {
            benchmark::add("fused " + name + ", memory", target, [=](auto const& compare) { run(compare, large); });
            benchmark::add("fused " + name + ", cache", 1.05, [=](auto const& compare) { run(compare, small); });
        };
        add("heat 2-D", 0.4, heat2d, 4100, 250);
        add("FDTD 2-D", 0.4, fdtd2d, 5800, 250);
        add("heat 3-D", 0.5, heat3d, 260, 42);
        add("FDTD 3-D", 0.5, fdtd3d, 324, 34);
        add("Runge-Kutta", 0.45, rungeKuttaStep<false>, 1 << 24, 1 << 14);
        add("transforms in a graph", 0.45, rungeKuttaStep<true>, 1 << 24, 1 << 14);
        benchmark::add("graph of 100 launches, against barriers", 0.5, dependentLaunches<false>);
        benchmark::add("fused graph of 100 launches, against barriers", 0.2, dependentLaunches<true>);
    }

    benchmark::Case const cases{addCases};
} // namespace
