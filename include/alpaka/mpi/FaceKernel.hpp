#pragma once

// The kernel that copies all faces of a field to or from their packed elements.

#include "alpaka/model/Extent.hpp"

namespace alpaka::mpi::detail
{
    //! A row of the table that the kernel searches.
    template<std::size_t Rank>
    struct FaceRow
    {
        //! Of its packed elements, after those of the faces before.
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
