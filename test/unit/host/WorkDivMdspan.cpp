#include "Launching.hpp"

#include <experimental/mdspan>

using namespace alpaka;

TEST_CASE("std::extents give static sizes to work divisions")
{
    using Tile = std::experimental::extents<int, 4, dynamic>;
    auto const kernel = [](auto const& acc, auto report)
    {
        static_assert(staticWorkDiv<alpaka::Thread, Elems, decltype(acc), 0> == 4);
        static_assert(staticWorkDiv<alpaka::Thread, Elems, decltype(acc), 1> == dynamic);
        report[0] += getWorkDiv<alpaka::Thread, Elems>(acc).prod();
    };
    auto const workDiv = makeWorkDiv(Vec{2, 3}, std::experimental::extents<int, 1, 1>{}, Tile{5});
    CHECK(test::reportOfExec<TagCpuSerial>(1, workDiv, kernel) == test::Ints{120});
    CHECK(
        test::reportOfExec<TagCpuSerial>(1, tileWorkDiv<TagCpuSerial>(Vec{5, 11}, Tile{5}), kernel) == test::Ints{120});
}
