// Does the same work on each back-end, and prints how many there are. check.sh reads the profile.
// With an argument it also runs an algorithm, and fused steps.

#include <alpaka/algorithm.hpp>
#include <alpaka/alpaka.hpp>

#include <unistd.h>

void inRegion(void (*work)());

struct Increment
{
    ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto values) const
    {
        ++values[i];
    }
};

template<typename TTag>
void runOn(bool reduces)
{
    if(alpaka::getDevCount(alpaka::Platform<TTag>{}) == 0)
        std::_Exit(77);
    auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
    std::vector<int> host(1000);
    auto values = alpaka::allocBuf<int>(alpaka::getDev(queue), 1000);
    auto const launch
        = [&](char const* label) { alpaka::forEach<TTag>(queue, 1000, alpaka::named(label, Increment{}), values); };
    alpaka::fill(queue, values, 1);
    alpaka::forEach<TTag>(queue, 1000, Increment{}, values);
    launch("\"}],%s\\\n\x1b[2J \xC3\xA9 \xFF");
    auto const graph = alpaka::record(queue, [&] { launch("curl"), launch("curl"); });
    for(int run = 0; run != 3; ++run)
        alpaka::enqueue(queue, graph);
    alpaka::memcpy(queue, host, values);
    alpaka::wait(queue);
    if(host != std::vector(1000, 9) || (reduces && alpaka::reduce<TTag>(queue, values, 0) != 9000))
        std::_Exit(EXIT_FAILURE);
}

//! On a CPU, over more than any thread keeps in its cache.
template<typename TTag>
auto runFusedOn() -> bool
{
    if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto values = alpaka::makeBuf(queue, std::vector<int>(1 << 22));
        auto const launch
            = [&] { alpaka::forEach<TTag>(queue, 1 << 22, alpaka::named("member", Increment{}), values); };
        alpaka::fused(queue, 0, [&] { launch(), launch(); });
        return true;
    }
    else
        return false;
}

auto main(int argc, char** /*argv*/) -> int
{
    std::apply([&]<typename... TTags>(TTags...) { (runOn<TTags>(argc > 1), ...); }, alpaka::EnabledAccTags{});
    if(argc > 1 && runFusedOn<std::tuple_element_t<0, alpaka::EnabledAccTags>>())
        std::cout << "fused ";
    inRegion([] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    for(int round = 0; round != 2; ++round)
        std::ignore = alpaka::allocBuf<char>(alpaka::DevCpu{}, 1'000'000);
    std::cout << std::tuple_size_v<alpaka::EnabledAccTags> << '\n';
    return chdir("/");
}
