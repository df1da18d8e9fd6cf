#include <alpaka/alpaka.hpp>

ALPAKA_FN_ACC auto twice(int x) -> int;

struct Double
{
    ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto values) const
    {
        values[i] = twice(values[i]);
    }
};

auto main() -> int
{
    auto const queue = alpaka::makeQueue<alpaka::DefaultTag>();
    auto values = alpaka::makeBuf(queue, {21});
    alpaka::forEach<alpaka::DefaultTag>(queue, 1, Double{}, values);
    return alpaka::hostMirror(queue, values)[0] == 42 ? 0 : 1;
}
