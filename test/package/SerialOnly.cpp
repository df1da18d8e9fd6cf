#include <alpaka/dev/DevCpu.hpp> // One of the headers that CMake generates.

#include <tuple>
#include <type_traits>

static_assert(std::is_same_v<alpaka::EnabledAccTags, std::tuple<alpaka::TagCpuSerial>>);

int main()
{
    return alpaka::getDevCount(alpaka::PlatformCpu{}) == 1 ? 0 : 1;
}
