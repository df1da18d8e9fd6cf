// A program that enables its back-ends by including them, and names no header of the source tree.

#include <alpaka/standalone/CpuOmp2Blocks.hpp>

static_assert(std::is_same_v<alpaka::EnabledAccTags, std::tuple<alpaka::TagCpuOmp2Blocks>>);

#include <alpaka/acc/AccCpuOmp2Blocks.hpp>
#include <alpaka/standalone/CpuTbbBlocks.hpp>
#include <alpaka/version.hpp>

namespace
{
    template<template<typename, typename> class TAcc>
    auto countBlocks() -> int
    {
        using Dim1 = alpaka::DimInt<1>;
        int blocks = 0;
        alpaka::exec<TAcc<Dim1, int>>(
            alpaka::QueueCpuBlocking(alpaka::DevCpu{}),
            alpaka::WorkDivMembers<Dim1, int>{5, 1, 1},
            [](auto const& acc, int* count) { alpaka::atomicAdd(acc, count, 1); },
            &blocks);
        return blocks;
    }
} // namespace

auto main() -> int
{
    return countBlocks<alpaka::AccCpuOmp2Blocks>() == 5 && countBlocks<alpaka::AccCpuTbbBlocks>() == 5 ? 0 : 1;
}
