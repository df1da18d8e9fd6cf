#pragma once

// A scatter's copies of its bins, and the kernels that zero and sum them.

#include "alpaka/ext/algorithm/Operands.hpp"
#include "alpaka/launch/Parts.hpp"
#include "alpaka/launch/Scratch.hpp"

namespace alpaka::detail
{
    //! `count` copies of the bins, `stride` elements apart. As a kernel argument, it arrives as an accessor of the copy
    //! that the running thread adds to.
    template<typename T, typename TShape>
    struct BinCopies
    {
        T* first;
        std::size_t count;
        std::size_t stride;
        TShape shape;

        //! Copy `number` modulo `count`. Only for shared copies, whose count is a power of two.
        [[nodiscard]] ALPAKA_FN_HOT auto copy(std::size_t number) const -> T*
        {
            return first + (number & (count - 1)) * stride;
        }
    };

    //! The bin at a row-major position.
    template<typename TBins>
    ALPAKA_FN_HOT auto binAt(TBins const& bins, std::size_t position) -> decltype(auto)
    {
        if constexpr(requires { requires IsBasicAccessor<TBins> && TBins::layout == Layout::dense; })
            return *bins.iteratorAt(position);
        else
            return bins[unflatten(position, castVec<std::size_t>(alpaka::getExtents(bins)))];
    }

    struct ZeroBinCopies
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t part, Parts const& parts, T* elements) const
        {
            for(auto i = parts.first(part), last = parts.last(part); i != last; ++i)
                elements[i] = T{};
        }
    };

    template<>
    inline constexpr char const* operationNameOf<ZeroBinCopies> = "forEachScatter";

    template<typename T, typename TShape>
    struct SumBinCopies
    {
        BinCopies<T, TShape> copies;

        template<typename TAcc, typename TBins>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t part, Parts const& parts, TBins const& bins) const
        {
            for(auto i = parts.first(part), last = parts.last(part); i != last; ++i)
            {
                T sum{};
                for(std::size_t copy = 0; copy != copies.count; ++copy)
                    sum += copies.first[copy * copies.stride + i];
                detail::binAt(bins, i) += sum;
            }
        }
    };

    template<typename T, typename TShape>
    inline constexpr char const* operationNameOf<SumBinCopies<T, TShape>> = "forEachScatter";
} // namespace alpaka::detail
