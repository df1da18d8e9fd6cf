// A sum in two launches: each block folds its share in shared memory, then one block folds the blocks' results.

#include "Established.hpp"

using Dim = alpaka::DimInt<1>;
using Idx = std::uint32_t;
using Value = std::uint64_t;

constexpr Idx mostThreads = 64;

struct SumPerBlock
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, Value const* values, Value* sums, Idx count) const
    {
        auto& partial = alpaka::declareSharedVar<Value[mostThreads], __COUNTER__>(acc);
        Idx const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
        partial[thread] = 0;
        for(Idx const i : alpaka::uniformElements(acc, count))
            partial[thread] += values[i];
        for(Idx half = alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(acc)[0] / 2; half != 0; half /= 2)
        {
            alpaka::syncBlockThreads(acc);
            if(thread < half)
                partial[thread] += partial[thread + half];
        }
        if(thread == 0)
            sums[alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0]] = partial[0];
    }
};

template<typename TAcc>
auto sumIsRight(TAcc* /*acc*/, alpaka::Dev<TAcc> const& dev) -> bool
{
    constexpr Idx count = 100'003;
    constexpr Idx blocks = 7;
    auto const host = getDevByIdx(alpaka::PlatformCpu{}, 0);
    alpaka::Queue<TAcc, alpaka::NonBlocking> queue(dev);

    auto input = alpaka::allocMappedBufIfSupported<Value, Idx>(host, alpaka::Platform<TAcc>{}, count);
    std::iota(input.data(), input.data() + count, Value{1});
    auto values = alpaka::allocBuf<Value, Idx>(dev, count);
    auto sums = alpaka::allocAsyncBufIfSupported<Value, Idx>(queue, blocks);
    auto total = alpaka::allocBuf<Value, Idx>(dev, alpaka::Vec<alpaka::DimInt<0>, Idx>{});
    alpaka::memcpy(queue, values, input);

    using WorkDiv = alpaka::WorkDivMembers<Dim, Idx>;
    Idx const threads = std::min(mostThreads, alpaka::getAccDevProps<TAcc>(dev).m_blockThreadCountMax);
    alpaka::exec<TAcc>(queue, WorkDiv{blocks, threads, 4U}, SumPerBlock{}, values.data(), sums.data(), count);
    alpaka::enqueue(
        queue,
        alpaka::createTaskKernel<TAcc>(WorkDiv{1U, threads, 1U}, SumPerBlock{}, sums.data(), total.data(), blocks));

    auto result = alpaka::allocBuf<Value, Idx>(host, alpaka::Vec<alpaka::DimInt<0>, Idx>{});
    alpaka::memcpy(queue, result, total);
    alpaka::wait(queue);
    return *result == Value{count} * (count + 1) / 2;
}

auto main() -> int
{
    return established::checkOnEveryBackend<Dim, Idx>([](auto acc, auto dev) { return sumIsRight(acc, dev); });
}
