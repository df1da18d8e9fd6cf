#pragma once

// The kernel that copies all faces of a field to or from their packed elements.

#include "alpaka/model/Extent.hpp"

namespace alpaka::mpi::detail
{
    //! One face, as a row of the table in which the kernel looks up a packed element.
    template<std::size_t Rank>
    struct FaceRow
    {
        //! The index past the face's last packed element. Its first follows the previous face's last.
        std::size_t end;
        alpaka::detail::Sizes<DimInt<Rank>> offset;
        alpaka::detail::Sizes<DimInt<Rank>> extents;
    };

    struct CopyFaceElement
    {
        bool packing;

        template<typename TAcc, typename TRow, typename TField, typename TRaw>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t i, TRow const* face, TField const& field, TRaw* packed)
            const
        {
            std::size_t first = 0;
            for(; i >= face->end; ++face)
                first = face->end;
            auto& element = field[face->offset + alpaka::detail::unflattenQuickly(i - first, face->extents)];
            if(packing)
                packed[i] = element;
            else
                element = packed[i];
        }
    };
} // namespace alpaka::mpi::detail
