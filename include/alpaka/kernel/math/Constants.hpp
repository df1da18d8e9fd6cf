#pragma once

#include <numbers>

namespace alpaka::math::constants
{
    // clang-format off
    using std::numbers::e,      std::numbers::e_v;
    using std::numbers::inv_pi, std::numbers::inv_pi_v;
    using std::numbers::ln10,   std::numbers::ln10_v;
    using std::numbers::ln2,    std::numbers::ln2_v;
    using std::numbers::log10e, std::numbers::log10e_v;
    using std::numbers::log2e,  std::numbers::log2e_v;
    using std::numbers::pi,     std::numbers::pi_v;
    using std::numbers::sqrt2,  std::numbers::sqrt2_v;
    // clang-format on
} // namespace alpaka::math::constants
