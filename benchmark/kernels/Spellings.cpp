// The kernels of Spellings.hpp, in each kind of work division.

#include "Launches.hpp"
#include "Spellings.hpp"

namespace
{
    using namespace kernels;
    using alpaka::Vec;
    using benchmark::Compare;
    using benchmark::HostQueue;
    using benchmark::numbers;
    using benchmark::OpenMp;

    //! `launch(queue, n, a, b)` adds three times `b` to `a`.
    void addLine(std::string const& name, auto launch)
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            int const n = 2 * benchmark::line.small;
            auto a = numbers<double>(n, 3);
            auto const b = numbers<double>(n, 5);
            auto const byHand = [to = a.data(), from = b.data()](long i) { to[i] += 3 * from[i]; };
            compare(
                {[&] { launch(queue, n, a, b); }, [&] { benchmark::forLine(0, n, byHand); }, benchmark::sameOutput(a)});
        };
        benchmark::add("spelling: " + name, 1.15, setUp);
    }

    //! `launch(queue, extent, u, v)` calls `addSlopes` for all of `u`.
    void addGrid(std::string const& name, auto launch)
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            Vec const extent{160, 400};
            auto u = numbers<double>(extent, 3);
            auto const v = numbers<double>(extent + 1, 5);
            auto const byHand = [to = u.data(), from = v.data(), height = long{extent[0]}, width = long{extent[1]}]
            {
#pragma omp parallel for schedule(static)
                for(long y = 0; y < height; ++y)
                {
                    double* __restrict const row = to + y * width;
                    double const* __restrict const near = from + y * (width + 1);
#pragma omp simd
                    for(long x = 0; x < width; ++x)
                        row[x] += 0.125 * (near[x + width + 1] + near[x + 1] - 2 * near[x]);
                }
            };
            compare({[&] { launch(queue, extent, u, v); }, byHand, benchmark::sameOutput(u)});
        };
        benchmark::add("spelling: " + name, 1.15, setUp);
    }

    //! Enough blocks of one thread for the extent.
    template<typename TIndex>
    auto covering(TIndex const& extent, TIndex const& elems)
    {
        return alpaka::WorkDivMembers((extent + elems - TIndex::ones()) / elems, TIndex::ones(), elems);
    }

    void addLines()
    {
        addLine(
            "range over pointers, one element",
            [](HostQueue const& queue, std::size_t n, auto& a, auto const& b)
            {
                auto const workDiv = covering(Vec{n}, Vec{std::size_t{1}});
                alpaka::exec<OpenMp>(queue, workDiv, RangeOverPointers{}, a.data(), b.data(), n);
            });
        addLine(
            "range over a size, one element",
            [](HostQueue const& queue, int n, auto& a, auto const& b)
            { alpaka::exec<OpenMp>(queue, covering(Vec{n}, Vec{1}), RangeOverSize{}, a, b); });
        addLine(
            "range over a size, 8 strides",
            [](HostQueue const& queue, int n, auto& a, auto const& b)
            { alpaka::exec<OpenMp>(queue, covering(Vec{n / 8}, Vec{1024}), RangeOverSize{}, a, b); });
    }

    void addGrids()
    {
        for(Vec const elems : {Vec{1, 1}, Vec{16, 80}})
        {
            std::string const suffix = elems[0] == 1 ? ", one element" : ", tiles";
            addGrid(
                "ND range over a Vec" + suffix,
                [=](HostQueue const& queue, auto extent, auto& u, auto const& v)
                { alpaka::exec<OpenMp>(queue, covering(extent, elems), GridOverVec{}, u, v, extent); });
            addGrid(
                "ND range over extents" + suffix,
                [=](HostQueue const& queue, auto extent, auto& u, auto const& v)
                { alpaka::exec<OpenMp>(queue, covering(extent, elems), GridOverExtents{}, u, v); });
        }
        addGrid(
            "getIdx below a Vec",
            [](HostQueue const& queue, auto extent, auto& u, auto const& v)
            { alpaka::exec<OpenMp>(queue, covering(extent, Vec{1, 1}), GuardedByVec{}, u, v, extent); });
        addGrid(
            "getIdx below two counts",
            [](HostQueue const& queue, auto extent, auto& u, auto const& v)
            {
                alpaka::exec<OpenMp>(queue, covering(extent, Vec{1, 1}), GuardedByCounts{}, u, v, extent[0], extent[1]);
            });
    }

    benchmark::Case const lines{addLines}, grids{addGrids};
} // namespace
