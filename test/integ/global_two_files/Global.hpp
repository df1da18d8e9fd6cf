#pragma once

#include <alpaka/alpaka.hpp>

ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, int> counter;
ALPAKA_STATIC_ACC_MEM_CONSTANT alpaka::DevGlobal<TAcc, int const> step;

//! A program's own helper, which both files instantiate alike.
template<typename TQueue, typename TGlobal>
void assign(TQueue const& queue, TGlobal& global, int value)
{
    alpaka::memcpy(queue, global, std::vector{value});
}

template<int File>
struct Advance
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const&, int) const
    {
        *&counter<TAcc> += step<TAcc>.get();
    }
};

//! Sets both variables, has a kernel add one to the other, and reads the sum back.
template<typename TTag, int File>
auto sumOnDevice(int first, int second) -> int
{
    auto const queue = alpaka::makeQueue<TTag>();
    assign(queue, counter<TTag>, first);
    assign(queue, step<TTag>, second);
    alpaka::forEach<TTag>(queue, 1, Advance<File>{});
    std::vector<int> sum(1);
    alpaka::memcpy(queue, sum, counter<TTag>);
    return sum[0];
}

//! The same from the second source file, on the enabled back-end of that name.
auto sumInOtherFile(std::string const& tagName, int first, int second) -> int;

//! Has a kernel add `step` to `counter`, from a third file whose host code never names them.
void advanceInThirdFile(std::string const& tagName);
