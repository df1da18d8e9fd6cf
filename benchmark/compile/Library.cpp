// A vector add, whose compile time script/bench compares with that of Plain.cpp.

#include <alpaka/alpaka.hpp>

auto main(int count, char** /*arguments*/) -> int
{
    using Tag = alpaka::TagCpuOmp2Blocks;
    auto queue = alpaka::makeQueue<Tag>();
    std::vector<float> host(1000 * static_cast<std::size_t>(count), 1.f);
    auto a = alpaka::makeBuf(queue, host);
    auto b = alpaka::makeBuf(queue, host);
    auto c = alpaka::allocBuf<float>(alpaka::getDev(queue), host.size());
    auto const add = ALPAKA_LAMBDA(auto const&, auto i, auto x, auto y, auto sum)
    {
        sum[i] = x[i] + y[i];
    };
    alpaka::forEach<Tag>(queue, host.size(), add, a, b, c);
    alpaka::memcpy(queue, host, c);
    std::cout << host.back() << '\n';
}
