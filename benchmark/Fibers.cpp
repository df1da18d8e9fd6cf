// What a thread costs on the fiber back-ends, measured in bare Boost.Context switches between two hot stacks.

#include "Host.hpp"

#include <boost/context/fiber.hpp>

namespace
{
    constexpr int threadCount = 16384;

    //! Adds 1 to every element `rounds` times, with one switch after each addition.
    [[gnu::noinline]] void countWithSwitches(int* counts, int rounds)
    {
        // The caller takes the even elements and the fiber the odd ones.
        auto const takeTurns = [=](boost::context::fiber other, int first) __attribute__((always_inline))
        {
            for(int round = 0; round < rounds; ++round)
                for(int i = first; i < threadCount; i += 2)
                {
                    ++counts[i];
                    other = std::move(other).resume();
                }
            return other;
        };
        boost::context::fiber odd([&](boost::context::fiber&& caller) { return takeTurns(std::move(caller), 1); });
        takeTurns(std::move(odd), 0).resume();
    }

    template<bool WithBarriers>
    struct Count
    {
        void operator()(auto const& acc, auto counts, int rounds) const
        {
            auto const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0];
            if constexpr(WithBarriers)
                for(int round = 0; round < rounds; ++round)
                {
                    ++counts[i];
                    alpaka::syncBlockThreads(acc);
                }
            else
                ++counts[i];
        }
    };

    template<bool WithBarriers>
    void addCounting(std::string const& name, double target, int blockThreads)
    {
        benchmark::add(
            name + ", " + std::to_string(blockThreads) + " threads, in switches",
            target,
            [blockThreads](benchmark::Compare const& compare)
            {
                using Tag = alpaka::TagCpuThreads;
                constexpr int rounds = WithBarriers ? 32 : 1;
                auto const queue = alpaka::makeQueue<Tag>();
                auto counts = benchmark::numbers<int>(threadCount, 3);
                alpaka::WorkDivMembers<alpaka::DimInt<1>, int> const workDiv(
                    threadCount / blockThreads,
                    blockThreads,
                    1);
                compare(
                    {[&] { alpaka::exec<Tag>(queue, workDiv, Count<WithBarriers>{}, counts, rounds); },
                     [&] { countWithSwitches(counts.data(), rounds); },
                     benchmark::sameOutput(counts)});
            });
    }

    benchmark::Case const cases{[]
                                {
                                    for(auto const blockThreads : {32, 256, 1024})
                                        addCounting<true>("barrier", 2, blockThreads);
                                    addCounting<false>("no barrier", 1, 256);
                                }};
} // namespace
