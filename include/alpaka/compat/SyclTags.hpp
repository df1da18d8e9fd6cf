#pragma once

// Programs compare their tag with these. No back-end stands behind them.

#include <string>

namespace alpaka
{
#define ALPAKA_SYCL_TAG(Name)                 \
    struct Name                               \
    {                                         \
        static auto get_name() -> std::string \
        {                                     \
            return #Name;                     \
        }                                     \
    }
    ALPAKA_SYCL_TAG(TagCpuSycl);
    ALPAKA_SYCL_TAG(TagGpuSyclIntel);
    ALPAKA_SYCL_TAG(TagFpgaSyclIntel);
    ALPAKA_SYCL_TAG(TagGenericSycl);
#undef ALPAKA_SYCL_TAG
} // namespace alpaka
