#include "../../example/cavity/Analysis.hpp"
#include "Test.hpp"

namespace
{
    template<typename TTag>
    auto flowAfter(int steps, int n) -> cavity::Flow
    {
        cavity::Solver<TTag> solver(cavity::makeStep(n, 100));
        solver.advance(steps);
        return solver.flow();
    }
} // namespace

BACKEND_TEST("the cavity's flow agrees with that of the serial back-end")
{
    constexpr int n = 21;
    auto const flow = flowAfter<TestType>(301, n);
    CHECK(cavity::largestDifference(flow, flowAfter<alpaka::TagCpuSerial>(301, n)) < 1e-5);

    // The lid drags the top along, and the fluid returns through the middle.
    auto const line = cavity::centreLine(flow);
    CHECK(line[n].u > 0.7);
    CHECK(line[n / 2].u < -0.1);
}

BACKEND_TEST("the cavity's fused steps give the bits of single steps")
{
    constexpr int n = 40;
    constexpr int steps = 9;
    cavity::Solver<TestType> single(cavity::makeStep(n, 100));
    for(int step = 0; step != steps; ++step)
        single.advanceOnce();
    CHECK(cavity::largestDifference(flowAfter<TestType>(steps, n), single.flow()) == 0);
}

TEST_CASE("as much of the cavity's fluid crosses the centre line one way as the other")
{
    constexpr int n = 16;
    auto const line = cavity::centreLine(flowAfter<alpaka::TagCpuSerial>(4000, n));
    double net = 0;
    for(int row = 1; row <= n; ++row)
        net += line[row].u / n;
    CHECK(std::abs(net) < 1e-4);
}
