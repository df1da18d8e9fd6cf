#include <alpaka/ext/profile/Region.hpp>

#include <cstdio>

auto nvtxRangePushA(char const* name) -> int
{
    return std::printf("%s(", name);
}

auto nvtxRangePop() -> int
{
    return std::printf(")");
}

auto main() -> int
{
    alpaka::ProfileRegion const outer("outer");
    alpaka::ProfileRegion const inner(std::string_view("inner part", 5));
}
