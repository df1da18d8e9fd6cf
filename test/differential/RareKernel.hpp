#pragma once

// A form that the generator writes once in thousands of kernels. Before version 14, g++ drops its stores unless it has
// the options of the CMake targets.

#include "LayoutRunner.hpp"

namespace differential
{
    struct NestedByValue
    {
        using Idx = int;
        int taps;

        auto filter(auto at, auto out, auto in) const
        {
            auto const sumOf = [&](int count)
            {
                decltype(valueOf(in, at)) sum{};
                for(int j = 0; j < count; ++j)
                    sum += valueOf(in, at + j);
                assign(out, at, sum + valueOf(out, at));
            };
            sumOf(taps);
            return valueOf(out, at);
        }

        auto forward(auto at, auto const& out, auto const& in) const
        {
            return filter(at, out, in);
        }

        void operator()(auto const& acc, NESTED_OWN out, auto in) const
        {
            if(auto at = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; at < 33)
                forward(at, out.inner.inner, in);
        }

        static auto run(Queue const& queue, Idx count, int two) -> double
        {
            std::vector<float> out(capacity), in(capacity);
            alpaka::exec<Tag>(
                queue,
                WorkDiv<Idx>(count, 1, 1),
                NestedByValue{two},
                nested(two, long{two}, nested(long{two}, long{two}, asOwn<Idx>(setSmall(out.data())))),
                asAccessor<Idx>(setSmall(in.data())));
            return checksum(out);
        }
    };

    inline Print<NestedByValue> const nestedByValue("NestedByValue");
} // namespace differential
