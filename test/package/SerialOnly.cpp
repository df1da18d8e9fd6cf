#include <alpaka/alpaka.hpp>

#include <tuple>
#include <type_traits>

static_assert(std::is_same_v<alpaka::EnabledAccTags, std::tuple<alpaka::TagCpuSerial>>);

int main()
{
    return alpaka::getDevCount(alpaka::PlatformCpu{}) == 1 ? 0 : 1;
}
