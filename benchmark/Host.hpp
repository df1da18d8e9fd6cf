#pragma once

// What the cases on the host's back-ends share.

#include "Harness.hpp"

#include <alpaka/alpaka.hpp>

namespace benchmark
{
    using OpenMp = alpaka::TagCpuOmp2Blocks;

    //! A host buffer of small whole numbers, so that a sum is the same with and without fused multiply-adds.
    template<typename T, typename TExtent>
    auto numbers(TExtent const& extent, std::size_t seed)
    {
        auto buffer = alpaka::allocBuf<T>(alpaka::DevCpu{}, extent);
        auto* const first = buffer.data();
        auto const count = alpaka::access(buffer).size();
#pragma omp parallel for
        for(std::size_t i = 0; i < count; ++i)
            first[i] = static_cast<T>((i + 1) * seed % 1021);
        return buffer;
    }

    template<alpaka::concepts::Buffer TBuffer>
    auto sameOutput(TBuffer& output) -> Check
    {
        return sameOutput(output.data(), alpaka::access(output).size());
    }
} // namespace benchmark
