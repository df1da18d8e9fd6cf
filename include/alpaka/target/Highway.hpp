#pragma once

// Highway's vectorised quicksort. The CMake targets define ALPAKA_USE_HIGHWAY where they find that library.

#include "alpaka/target/Config.hpp"

#if defined(ALPAKA_USE_HIGHWAY) && !ALPAKA_DEVICE_COMPILER
#    include <hwy/contrib/sort/vqsort.h>

namespace alpaka::detail
{
    inline constexpr bool hasVectorSort = true;

    //! Sorts unsigned integers of 16 bits or more. An object serves one thread.
    struct VectorSort
    {
        template<typename TWord>
        void operator()(TWord* words, std::size_t count) const
        {
            sorter(words, count, hwy::SortAscending{});
        }

        hwy::Sorter sorter;
    };
} // namespace alpaka::detail
#else
namespace alpaka::detail
{
    inline constexpr bool hasVectorSort = false;

    struct VectorSort;
} // namespace alpaka::detail
#endif
