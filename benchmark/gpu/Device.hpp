#pragma once

// What the cases on a GPU share.

#include "Harness.hpp"

#include <alpaka/alpaka.hpp>

namespace benchmark::gpu
{
    using Tag = alpaka::TagGpuCudaRt;
    using Queue = alpaka::Queue<Tag, alpaka::NonBlocking>;

    //! A device buffer of floats that count up to `period` again and again.
    template<typename TExtent>
    auto patterned(Queue const& queue, TExtent const& extent, int period)
    {
        auto host = alpaka::allocBuf<float>(alpaka::DevCpu{}, extent);
        std::ranges::generate(host, [period, next = 0]() mutable { return static_cast<float>(next++ % period); });
        return alpaka::makeBuf(queue, host);
    }

    template<typename TBuf>
    void compareOn(Queue const& queue, TBuf out, Compare const& compare, Run library, Run byHand, double tolerance = 0)
    {
        auto const read = [&]
        {
            std::vector<alpaka::Elem<TBuf>> values(out.size());
            alpaka::memcpy(queue, alpaka::reshape(values, out), out);
            alpaka::wait(queue);
            return values;
        };
        compare(
            {.library = std::move(library),
             .handWritten = std::move(byHand),
             .agree = sameResult([&] { alpaka::memset(queue, out, 0); }, read, tolerance),
             .finish = [&] { alpaka::wait(queue); }});
    }
} // namespace benchmark::gpu
