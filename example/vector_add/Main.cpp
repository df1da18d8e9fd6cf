#include <alpaka/alpaka.hpp>

int main()
{
    using Tag = alpaka::DefaultTag; // the fastest back-end compiled in
    auto queue = alpaka::makeQueue<Tag>();
    std::vector<float> host(1000, 1.f);
    auto x = alpaka::makeBuf(queue, host), y = alpaka::makeBuf(queue, host);
    alpaka::forEach<Tag>(
        queue,
        host.size(),
        ALPAKA_LAMBDA(auto const&, auto i, auto x, auto y) { y[i] += 2 * x[i]; },
        x,
        y);
    alpaka::memcpy(queue, host, y);

    auto const right = std::count(host.begin(), host.end(), 3.f);
    std::cout << Tag::get_name() << ": 1 + 2 * 1 = 3 in " << right << " of " << host.size() << " elements\n";
    return right == std::ssize(host) ? 0 : 1;
}
