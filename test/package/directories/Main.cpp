#include <alpaka/alpaka.hpp>

auto main() -> int
{
    return alpaka::AccIsEnabled<alpaka::TagCpuSerial>::value && alpaka::AccIsEnabled<alpaka::TagGpuEmu>::value ? 0 : 1;
}
