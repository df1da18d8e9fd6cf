#pragma once

// What the arrays of recorded steps tell: whether the steps can be fused without a promise, and how much they touch.

#include "alpaka/runtime/fusion/StepReader.hpp"

namespace alpaka::detail
{
    //! A lasting form of a GivenArray.
    struct ArrayUse
    {
        explicit ArrayUse(GivenArray const& given)
            : bytes{given.first, given.first + given.elemBytes}
            , elemBytes(given.elemBytes)
            , rank(given.rank)
            , isWritten(given.isWritable)
        {
            for(auto d = rank; d-- != 0;)
            {
                isDense = isDense && (given.extents[d] == 1 || given.pitches[d] == elements * elemBytes);
                elements *= given.extents[d];
                bytes.last += (given.extents[d] - 1) * given.pitches[d];
                if(d < mostFusedRank)
                    pitches[d] = static_cast<std::ptrdiff_t>(given.pitches[d]);
            }
            if(elements == 0)
                bytes = {};
        }

        [[nodiscard]] auto overlaps(ArrayUse const& other) const -> bool
        {
            return larger(bytes.first, other.bytes.first) < smaller(bytes.last, other.bytes.last);
        }

        //! For arrays with the same indices: whether each index has the same bytes in both.
        [[nodiscard]] auto coincidesWith(ArrayUse const& other) const -> bool
        {
            return bytes.first == other.bytes.first && elemBytes == other.elemBytes
                && ((isDense && other.isDense) || pitches == other.pitches);
        }

        //! A guess at the bytes of it that one index of `box` touches.
        [[nodiscard]] auto bytesPerIndex(IndexBox const& box) const -> double
        {
            // An array may have several elements for each index, or the box may be a small part of it.
            double const most = rank == box.rank && rank > 1 ? 1 : 32;
            return static_cast<double>(elemBytes) * smaller(static_cast<double>(elements) / box.volume(), most);
        }

        //! From the first to the last, gaps included.
        AddressRange bytes;
        std::size_t elemBytes;
        std::size_t elements = 1;
        std::size_t rank;
        Coordinates pitches{};
        bool isDense = true;
        bool isWritten;
    };
} // namespace alpaka::detail
