#pragma once

#include <alpaka/alpaka.hpp>

//! The one kernel that both source files launch.
struct CountMatches
{
    ALPAKA_FN_ACC void operator()(auto const&, std::size_t i, auto matches, auto table, int expected) const
    {
        matches[0] += table[i] == expected ? 1 : 0;
    }
};

inline constexpr int launchesPerFile = 1000;
inline constexpr int tableSize = 8;

//! Launches the kernel with a new table each time, and returns how many entries it saw that were its own.
//! `TFile` gives each source file its own copy of this function.
template<typename TTag, typename TFile>
auto countOwnEntries(int firstValue) -> int
{
    auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
    std::array<int, 1> result{};
    auto matches = alpaka::makeBuf(queue, result);
    for(int value = firstValue; value != firstValue + launchesPerFile; ++value)
    {
        std::vector const table(tableSize, value);
        alpaka::forEach<TTag>(
            queue,
            table.size(),
            CountMatches{},
            alpaka::asAtomic(matches),
            alpaka::asConstant(table),
            value);
    }
    alpaka::memcpy(queue, result, matches);
    alpaka::wait(queue);
    return result[0];
}

//! The same from the second source file, on the enabled back-end of that name.
auto countInOtherFile(std::string const& tagName, int firstValue) -> int;
