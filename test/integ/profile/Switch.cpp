#include <alpaka/profile.hpp>

void inRegion(void (*work)())
{
    alpaka::ProfileRegion const region("halo");
    work();
}
