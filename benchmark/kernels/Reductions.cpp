// Reductions of several numbers at once, against loops over registers; and algorithms on few numbers, against one
// thread's loop.

#include "Launches.hpp"

#include <alpaka/algorithm.hpp>

#include <bit>
#include <numeric>
#include <span>

namespace
{
    using alpaka::Vec;
    using benchmark::Compare;
    using benchmark::HostQueue;
    using benchmark::OpenMp;

    using Results = std::array<double, 3>;

    //! Numbers above 0 in no order, with few ties.
    template<typename T>
    auto scrambled(int n)
    {
        auto buffer = benchmark::numbers<T>(n, 3);
        for(int i = 0; i != n; ++i)
            buffer[i] = static_cast<T>(1 + ((i + 77U) * 2654435761U >> 12U)) / 1024;
        return buffer;
    }

    //! `ofPart(x, first, last)` reduces a thread's share, and `merge(all, part)` joins the shares.
    template<typename T>
    void addReduction(std::string const& name, auto library, Results identity, auto ofPart, auto merge)
    {
        for(int const n : {1 << 17, 1 << 23})
        {
            auto const setUp = [=](Compare const& compare)
            {
                auto const queue = alpaka::makeQueue<OpenMp>();
                auto const x = scrambled<T>(n);
                Results results{};
                std::vector<Results> parts(omp_get_max_threads(), identity);
                auto const byHand = [&]
                {
                    benchmark::inShares(
                        0,
                        n,
                        [&](long first, long last) { parts[omp_get_thread_num()] = ofPart(x.data(), first, last); });
                    results = std::accumulate(parts.begin(), parts.end(), identity, merge);
                };
                compare({[&] { results = library(queue, x); }, byHand, benchmark::sameOutput(results.data(), 3, 1e-9)});
            };
            benchmark::add(name + (n == 1 << 17 ? ", small" : ", large"), 1.2, setUp);
        }
    }

    constexpr auto addAll = [](Results a, Results b) { return Results{a[0] + b[0], a[1] + b[1], a[2] + b[2]}; };
    constexpr auto leastFirst = [](Results a, Results b) { return std::min(a, b); };
    constexpr double huge = 1e30;

    //! The baselines use whole registers, since compilers leave some of these `omp simd` reductions scalar or in
    //! memory.
    template<typename T>
    using Register = alpaka::detail::Register<T, alpaka::simdWidth<OpenMp, T>>;

    //! Calls `add(r, start, values)` for `Count` registers at a time, and returns the first position that is left.
    template<int Count, typename T>
    [[gnu::always_inline]] inline auto inRegisters(T const* x, long i, long last, auto const& add) -> long
    {
        constexpr long lanes = alpaka::simdWidth<OpenMp, T>;
        for(; last - i >= lanes * Count; i += lanes * Count)
#pragma GCC unroll 4
            for(int r = 0; r != Count; ++r)
                add(r, i, alpaka::detail::readRegister<T, lanes>(x + i + r * lanes));
        return i;
    }

    constexpr int doubles = alpaka::simdWidth<OpenMp, double>;

    [[gnu::noinline]] auto momentsByHand(double const* x, long first, long last) -> Results
    {
        Register<double> sums[4] = {}, squares[4] = {};
        auto const add = [&](int r, long, Register<double> values)
        {
            sums[r] += values;
            squares[r] += values * values;
        };
        Results total{};
        for(long i = inRegisters<4>(x, first, last, add); i < last; ++i)
            total = addAll(total, {x[i], x[i] * x[i]});
        auto const sum = sums[0] + sums[1] + sums[2] + sums[3],
                   square = squares[0] + squares[1] + squares[2] + squares[3];
        for(int lane = 0; lane != doubles; ++lane)
            total = addAll(total, {sum[lane], square[lane]});
        return total;
    }

    struct Statistics
    {
        double sum;
        double most;
        int large;
    };

    constexpr auto joinStatistics
        = [](Results a, Results b) { return Results{a[0] + b[0], std::max(a[1], b[1]), a[2] + b[2]}; };

    [[gnu::noinline]] auto statisticsByHand(double const* x, long first, long last) -> Results
    {
        Register<double> sums{}, most{};
        Register<long> large{};
        auto const add = [&](int, long, Register<double> values)
        {
            sums += values;
            most = most < values ? values : most;
            large -= values > 500;
        };
        Results total{};
        for(long i = inRegisters<1>(x, first, last, add); i < last; ++i)
            total = joinStatistics(total, {x[i], x[i], x[i] > 500 ? 1.0 : 0});
        for(int lane = 0; lane != doubles; ++lane)
            total = joinStatistics(total, {sums[lane], most[lane], 1.0 * large[lane]});
        return total;
    }

    //! Each lane keeps its own least value, and where that was.
    template<bool Locates, typename T>
    [[gnu::noinline]] auto leastByHand(T const* x, long first, long last) -> Results
    {
        using Index = std::conditional_t<sizeof(T) == 4, int, long>;
        constexpr int lanes = alpaka::simdWidth<OpenMp, T>;
        auto const none = Register<T>{} + T(huge);
        Register<T> least[4] = {none, none, none, none};
        Register<Index> starts[4] = {};
        auto const add = [&](int r, long start, Register<T> values)
        {
            starts[r] = values < least[r] ? static_cast<Index>(start) : starts[r];
            least[r] = values < least[r] ? values : least[r];
        };
        Results best{huge};
        auto const keep = [&](T value, long at)
        {
            if(value <= best[0])
                best = std::min(best, {value, Locates ? 1.0 * at : 0});
        };
        for(long i = inRegisters<4>(x, first, last, add); i < last; ++i)
            keep(x[i], i);
#pragma GCC unroll 4
        for(int r = 0; r != 4; ++r)
        {
            auto const values = std::bit_cast<std::array<T, lanes>>(least[r]);
            auto const places = std::bit_cast<std::array<Index, lanes>>(starts[r]);
            for(int lane = 0; lane != lanes; ++lane)
                keep(values[lane], places[lane] + r * lanes + lane);
        }
        return best;
    }

    template<typename T>
    void addExtremes(std::string const& type)
    {
        auto const least = [](HostQueue const& queue, auto const& x)
        { return Results{alpaka::reduce<OpenMp>(queue, x, T(huge), alpaka::Minimum{})}; };
        addReduction<T>("least " + type, least, {huge}, leastByHand<false, T>, leastFirst);

        auto const located = [](HostQueue const& queue, auto const& x)
        {
            auto const locate = [](auto const&, int i, auto values) { return alpaka::Located{values[i], i}; };
            auto const [value, index] = alpaka::forEachReduce<OpenMp>(
                queue,
                getWidth(x),
                alpaka::Located{T(huge), 0},
                alpaka::Minimum{},
                locate,
                x);
            return Results{value, 1.0 * index};
        };
        addReduction<T>("located least " + type, located, {huge}, leastByHand<true, T>, leastFirst);
    }

    void addReductions()
    {
        auto const moments = [](HostQueue const& queue, auto const& x)
        {
            auto const powers = [](double value) { return Vec{value, value * value}; };
            auto const [sum, squares] = alpaka::transformReduce<OpenMp>(queue, Vec{0.0, 0.0}, std::plus{}, powers, x);
            return Results{sum, squares};
        };
        addReduction<double>("two sums in a Vec", moments, {}, momentsByHand, addAll);

        auto const statistics = [](HostQueue const& queue, auto const& x)
        {
            auto const ofOne = [](double value) { return Statistics{value, value, value > 500 ? 1 : 0}; };
            auto const join = [](Statistics const& a, Statistics const& b)
            { return Statistics{a.sum + b.sum, std::max(a.most, b.most), a.large + b.large}; };
            auto const [sum, most, large] = alpaka::transformReduce<OpenMp>(queue, Statistics{}, join, ofOne, x);
            return Results{sum, most, 1.0 * large};
        };
        addReduction<double>("statistics in a struct", statistics, {}, statisticsByHand, joinStatistics);
        addExtremes<float>("float");
        addExtremes<double>("double");
    }

    constexpr int few = 1000;

    //! The target is the loop's time and 0.15 µs. Both runs write `out`.
    template<typename TIn, typename TOut>
    void addFew(std::string const& name, auto library, void (*loop)(TOut*, TIn const*, int))
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            auto const in = scrambled<TIn>(few);
            auto out = benchmark::numbers<TOut>(few + 1, 5);
            auto const byHand = [&] { loop(out.data(), in.data(), getWidth(in)); };
            compare(
                {.library = [&] { library(queue, out, in); },
                 .handWritten = byHand,
                 .agree = benchmark::sameOutput(out.data(), 100, 1e-9),
                 .allowance = 0.15e-6});
        };
        benchmark::add(name + " of 1000, within 0.15 us", 1, setUp);
    }

    [[gnu::noinline]] void sumInOneLoop(double* out, double const* in, int n)
    {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for(int i = 0; i < n; ++i)
            sum += in[i];
        *out = sum;
    }

    [[gnu::noinline]] void scanInOneLoop(int* out, int const* in, int n)
    {
        std::inclusive_scan(in, in + n, out);
    }

    [[gnu::noinline]] void selectInOneLoop(int* out, float const* in, int n)
    {
        for(int i = 0; i < n; ++i)
        {
            *out = i;
            out += in[i] > 500 ? 1 : 0;
        }
    }

    void addFewNumbers()
    {
        addFew(
            "reduce",
            [](HostQueue const& queue, auto& out, auto const& in) { out[0] = alpaka::reduce<OpenMp>(queue, in, 0.0); },
            sumInOneLoop);
        auto const byKernel = [](HostQueue const& queue, auto& out, auto const& in)
        {
            out[0] = alpaka::forEachReduce<OpenMp>(
                queue,
                few,
                0.0,
                std::plus{},
                [](auto const&, int i, auto x) { return x[i]; },
                in);
        };
        addFew("forEachReduce", byKernel, sumInOneLoop);
        auto const scan = [](HostQueue const& queue, auto& out, auto const& in)
        { alpaka::inclusiveScan<OpenMp>(queue, std::span(out.data(), few), in); };
        addFew("scan", scan, scanInOneLoop);
        auto const select = [](HostQueue const& queue, auto& out, auto const& in)
        { alpaka::selectIndices<OpenMp>(queue, out, few, [](auto const&, int i, auto x) { return x[i] > 500; }, in); };
        addFew("selectIndices", select, selectInOneLoop);
    }

    benchmark::Case const reductions{addReductions}, fewNumbers{addFewNumbers};
} // namespace
