// What all the emulator's checks cost: the cavity's time step against the same kernel in a plain scalar loop.

#include "Harness.hpp"
#include "cavity/Solver.hpp"

namespace
{
    using Tag = alpaka::TagGpuEmu;

    //! A call for each cell, so that no compiler vectorises the loop.
    template<typename TPlanes>
    [[gnu::noinline, gnu::flatten]] void updateCell(
        cavity::Step const& step,
        cavity::Vec2 at,
        TPlanes const& from,
        TPlanes const& to)
    {
        step(0, alpaka::Lanes<cavity::Vec2, 1>{at}, from, to);
    }

    void compareSteps(benchmark::Compare const& compare)
    {
        auto const step = cavity::makeStep(128, 100);
        auto const queue = alpaka::makeQueue<Tag>();
        auto start = alpaka::allocBuf<float>(alpaka::DevCpu{}, alpaka::Vec{cavity::directions, step.grid.size()});
        int count = 0;
        for(float& population : alpaka::access(start))
            population = 1e-4F * static_cast<float>(++count % 13);
        auto result = alpaka::allocBuf<float>(alpaka::DevCpu{}, start);
        auto const from = alpaka::makeBuf(queue, start);
        auto to = alpaka::makeBuf(queue, start);
        std::ranges::copy(alpaka::access(start), result.data());

        compare(
            {.library =
                 [&]
             {
                 // The emulator keeps records only of writes that change an element.
                 alpaka::memcpy(queue, to, from);
                 cavity::enqueueStep<Tag>(queue, step, from, to);
                 alpaka::memcpy(queue, result, to);
             },
             .handWritten =
                 [&]
             {
                 auto before = step.grid.planesOf(start), after = step.grid.planesOf(result);
                 auto const [first, last] = step.grid.cells();
                 for(int y = first.y(); y < last.y(); ++y)
                     for(int x = first.x(); x < last.x(); ++x)
                         updateCell(step, {y, x}, alpaka::access(before), alpaka::access(after));
             },
             .agree = benchmark::sameOutput(result.data(), alpaka::access(result).size(), 1e-7)});
    }

    benchmark::Case const emulated{"cavity on the emulator", 200, compareSteps};
} // namespace
