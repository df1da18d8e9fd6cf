// A module that launches a kernel, for Importer.cpp.

module;
#include <alpaka/algorithm.hpp>
export module squares;

export auto sumOfSquares(int count) -> int
{
    using Tag = alpaka::DefaultTag;
    auto const queue = alpaka::makeQueue<Tag>();
    auto squares = alpaka::allocBuf<int>(getDev(queue), count);
    alpaka::forEach<Tag>(queue, count, [](auto const& /*acc*/, int i, auto to) { to[i] = i * i; }, squares);
    return alpaka::reduce<Tag>(queue, squares, 0);
}
