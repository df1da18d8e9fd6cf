#include <alpaka/alpaka.hpp>

struct Square
{
    ANNOTATION void operator()(auto const&, int i, auto x) const
    {
        x[i] = i * i;
    }
};

auto main() -> int
{
    using Tag = alpaka::TagGpuCudaRt;
    auto const queue = alpaka::makeQueue<Tag>();
    std::array<int, 3> squares{};
    auto onDevice = alpaka::makeBuf(queue, squares);
    alpaka::forEach<Tag>(queue, 3, Square{}, onDevice);
    alpaka::memcpy(queue, squares, onDevice);
    return squares == std::array{0, 1, 4} ? 0 : 1;
}
