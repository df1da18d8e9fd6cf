#include "Support.hpp"

#include <array>
#include <cmath>

using namespace test;

TEST_CASE("AMD's math library agrees with the host's", "[math]")
{
    using Results = std::array<double, 8>;
    constexpr std::size_t doubles = 5;
    auto const compute = [] __host__ __device__(int i) -> Results {
        double const huge = ::ldexp(1.37, i);
        double const x = i / 32.0 + 0.125;
        auto const y = static_cast<float>(x);
        return {::sin(huge), ::log(huge), ::exp(x), ::pow(x, 2.5), ::cbrt(huge), ::cosf(y), ::expf(y), ::atanf(y)};
    };
    auto* const out = managed<Results>(1000);
    inEachThread(1, 1000, [=] __device__(int i) { out[i] = compute(i); });
    for(int i = 0; i != 1000; ++i)
        for(std::size_t k = 0; k != Results{}.size(); ++k)
            REQUIRE(std::abs(out[i][k] / compute(i)[k] - 1) < (k < doubles ? 1e-15 : 5e-7));
}

TEST_CASE("a product is fused with the sum that takes it", "[math]")
{
    auto* const x = managed<float>(3);
    x[0] = x[1] = 1 + 0x1p-13F;
    x[2] = 1 + 0x1p-12F;
    inEachThread(
        1,
        1,
        [=] __device__(int)
        {
            x[0] = x[0] * x[0] - x[2];
            x[1] = x[2] - x[1] * x[1];
        });
    CHECK(x[0] == 0x1p-26F);
    CHECK(x[1] == -0x1p-26F);
}
