// The fold that block loops and the algorithms share, in each of its groupings.

#include "Test.hpp"

#include <alpaka/ext/collective/FoldRange.hpp>

#include <cmath>

TEMPLATE_TEST_CASE("a fold takes each value once and in order, however it groups them", "", signed char, int, unsigned)
{
    using alpaka::detail::foldRange;
    auto const plus = alpaka::detail::combinerFor<float, alpaka::DefaultTag>(std::plus{});
    auto const leftmost = [](float a, float /*b*/) { return a; };
    auto const rightmost = [](float /*a*/, float b) { return b; };
    TestType const last = std::numeric_limits<TestType>::max();
    for(int count = 1; count != 100; ++count)
    {
        CAPTURE(count);
        auto const first = static_cast<TestType>(last - static_cast<TestType>(count));
        auto const distance = [&](TestType x) { return static_cast<float>(last - x); };
        CHECK(foldRange<float>(first, last, distance, leftmost) == static_cast<float>(count));
        CHECK(foldRange<float>(first, last, distance, rightmost) == 1);
        auto const checkSums = [&]<std::size_t Lanes>(alpaka::DimInt<Lanes>)
        {
            auto next = first;
            auto const inTurn = [&](TestType x) { return x == next++ ? distance(x) : -1e9F; };
            CHECK(2 * foldRange<float, Lanes>(first, last, inTurn, plus) == static_cast<float>(count * (count + 1)));
            CHECK(std::signbit(foldRange<float, Lanes>(first, last, [](TestType) { return -0.F; }, plus)));
        };
        checkSums(alpaka::DimInt<1>{});
        checkSums(alpaka::DimInt<16>{});
        checkSums(alpaka::DimInt<32>{});
    }
}
