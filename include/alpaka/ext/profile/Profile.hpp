#pragma once

// What the profiler has measured. Times are nanoseconds since it started.

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace alpaka::detail
{
    //! The totals of all activities with one name.
    struct ProfileRow
    {
        //! "kernel", "memory" or "region".
        char const* category;
        std::string name;
        std::uint64_t calls = 0;
        std::uint64_t bytes = 0;
        std::int64_t time = 0;
    };

    struct Profile
    {
        //! One timed event of the trace.
        struct Span
        {
            ProfileRow const* row;
            std::size_t track;
            std::size_t bytes;
            std::int64_t start;
            std::int64_t duration;
        };

        struct Memory
        {
            std::size_t current = 0;
            std::size_t peak = 0;
        };

        //! About 100 MB of trace, which a browser still opens.
        static constexpr std::size_t mostSpans = 1'000'000;

        std::deque<ProfileRow> rows;
        //! By the device's name.
        std::map<std::string, Memory> memory;
        //! The names of the host threads and GPU queues that spans lie on.
        std::vector<std::string> tracks;
        std::deque<Span> spans;
        std::uint64_t droppedSpans = 0;
    };
} // namespace alpaka::detail
