#include <alpaka/alpaka.hpp>

ALPAKA_FN_ACC auto twice(int x) -> int
{
    return 2 * x;
}
