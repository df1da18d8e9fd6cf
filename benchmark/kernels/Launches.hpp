#pragma once

// Times one `forEach` kernel through each kind of launch, on a small and on a large problem.

#include "ByHand.hpp"
#include "Host.hpp"

#include <alpaka/collective.hpp>
#include <alpaka/simd.hpp>

namespace benchmark
{
    inline constexpr int indicesPerBlock = 1024;

    //! Gives each block a stretch of a line, or one row of a grid.
    template<typename TKernel, typename TIndex>
    struct InBlocks
    {
        TKernel kernel;
        alpaka::Box<TIndex> box;

        void operator()(auto const& acc, auto block, auto... args) const
        {
            if constexpr(std::integral<TIndex>)
            {
                int const first = box.first + block * indicesPerBlock;
                alpaka::Box const stretch{first, std::min(first + indicesPerBlock, box.last)};
                alpaka::block::forEach(acc, stretch, [&](int i) { kernel(acc, i, args...); });
            }
            else
                alpaka::block::forEach(
                    acc,
                    alpaka::Box{box.first.back(), box.last.back()},
                    [&](int x) { kernel(acc, alpaka::concatVec(block, alpaka::Vec{x}), args...); });
        }
    };

    template<typename TKernel, typename TIndex>
    struct InThreads
    {
        TKernel kernel;
        alpaka::Box<TIndex> box;

        void operator()(auto const& acc, auto... args) const
        {
            if constexpr(std::integral<TIndex>)
                for(int const i : alpaka::uniformElements(acc, box.first, box.last))
                    kernel(acc, i, args...);
            else
                for(auto const at : alpaka::uniformElementsND(acc, box.last - box.first))
                    kernel(acc, box.first + at, args...);
        }
    };

    using HostQueue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;

    constexpr auto byForEach = [](HostQueue const& queue, auto box, auto kernel, auto&... args)
    { alpaka::forEach<OpenMp>(queue, box, kernel, args...); };

    constexpr auto byForEachBlock
        = []<typename TIndex>(HostQueue const& queue, alpaka::Box<TIndex> box, auto kernel, auto&... args)
    {
        InBlocks<decltype(kernel), TIndex> const inBlocks{kernel, box};
        if constexpr(std::integral<TIndex>)
            alpaka::forEachBlock<OpenMp>(
                queue,
                alpaka::core::divCeil(box.last - box.first, indicesPerBlock),
                inBlocks,
                args...);
        else
        {
            using Rows = alpaka::DimInt<TIndex::size() - 1>;
            alpaka::Box const rows{alpaka::subVecBegin<Rows>(box.first), alpaka::subVecBegin<Rows>(box.last)};
            alpaka::forEachBlock<OpenMp>(queue, rows, inBlocks, args...);
        }
    };

    constexpr auto byExec
        = []<typename TIndex>(HostQueue const& queue, alpaka::Box<TIndex> box, auto kernel, auto&... args)
    {
        auto blocks = alpaka::getExtents(box.last - box.first);
        auto const ones = decltype(blocks)::ones();
        auto elems = ones;
        elems.back() = std::integral<TIndex> ? indicesPerBlock : blocks.back();
        blocks.back() = alpaka::core::divCeil(blocks.back(), elems.back());
        alpaka::WorkDivMembers const workDiv(blocks, ones, elems);
        alpaka::exec<OpenMp>(queue, workDiv, InThreads<decltype(kernel), TIndex>{kernel, box}, args...);
    };

    constexpr auto byForEachSimd = [](HostQueue const& queue, auto box, auto kernel, auto& out, auto&... args)
    {
        auto const twin = [kernel](auto const& acc, auto at, auto... all) { inLanes(kernel, acc, at, all...); };
        alpaka::forEachSimd<OpenMp, alpaka::Elem<decltype(out)>>(queue, box, twin, out, args...);
    };

    //! The edges of a problem's arrays: one for which they fit the second-level cache, and one for which they do not.
    struct Edges
    {
        int small;
        int large;
    };

    inline constexpr Edges line{1 << 15, 1 << 22}, rows{16400, 1'000'000}, square{200, 2000}, cube{40, 160};

    //! Compares the numbers in a buffer, which may be complex. Compilers differ in which products they fuse.
    template<typename TBuffer>
    auto sameNumbers(TBuffer& out) -> Check
    {
        using T = alpaka::Elem<TBuffer>;
        auto const count = alpaka::access(out).size();
        if constexpr(std::is_arithmetic_v<T>)
            return sameOutput(out.data(), count, std::is_same_v<T, double> ? 1e-9 : 1e-5);
        else
            return sameOutput(reinterpret_cast<typename T::value_type*>(out.data()), 2 * count);
    }

    //! Adds the cases of one kernel, which may have a twin `inLanes` for `forEachSimd`.
    //!
    //! `problem(edge, run)` makes the buffers, and calls `run(box, buffers...)` with the output first. The baseline is
    //! `byHand(edge, pointers...)`.
    template<bool HasTwin = true>
    void addKernel(std::string const& name, Edges edges, auto kernel, auto byHand, auto problem)
    {
        auto const addLaunch = [&](char const* launchName, auto launch)
        {
            for(int const edge : {edges.small, edges.large})
            {
                auto const setUp = [=](Compare const& compare)
                {
                    auto const queue = alpaka::makeQueue<OpenMp>();
                    auto const run = [&](auto box, auto out, auto... others)
                    {
                        compare(
                            {[&] { launch(queue, box, kernel, out, others...); },
                             [&] { byHand(edge, out.data(), others.data()...); },
                             sameNumbers(out)});
                    };
                    problem(edge, run);
                };
                add(name + ", " + launchName + (edge == edges.small ? ", small" : ", large"), 1.15, setUp);
            }
        };
        addLaunch("forEach", byForEach);
        addLaunch("forEachBlock", byForEachBlock);
        addLaunch("exec", byExec);
        if constexpr(HasTwin)
            addLaunch("forEachSimd", byForEachSimd);
    }

    //! A problem of one array for each type. All have `Rank` dimensions, and the box leaves out a rim.
    template<std::size_t Rank, typename... Ts>
    auto arraysOf(int rim = 0)
    {
        return [rim](int edge, auto const& run)
        {
            using Index = alpaka::Vec<alpaka::DimInt<Rank>, int>;
            auto nextSeed = [seed = std::size_t{1}]() mutable { return seed += 2; };
            std::tuple const buffers{numbers<Ts>(Index::all(edge), nextSeed())...};
            auto const runOn = [&](auto box) { std::apply([&](auto const&... all) { run(box, all...); }, buffers); };
            if constexpr(Rank == 1)
                runOn(alpaka::Box{rim, edge - rim});
            else
                runOn(alpaka::Box{Index::all(rim), Index::all(edge - rim)});
        };
    }
} // namespace benchmark
