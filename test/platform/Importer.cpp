#include <typeinfo>

import squares;

auto main() -> int
{
    return sumOfSquares(4) == 14 ? 0 : 1;
}
