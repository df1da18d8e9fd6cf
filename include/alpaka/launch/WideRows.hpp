#pragma once

// On a GPU, a thread that takes several neighbouring elements of each operand moves them with one instruction.

#include "alpaka/mem/Pack.hpp"
#include "alpaka/model/Acc.hpp"

namespace alpaka::detail
{
    //! A back-end whose threads each make one load has `widestLoadBytes`. It needs the address aligned to that.
    template<typename TAccOrTag>
    concept HasWideLoads = requires { BackendOf<Bare<TAccOrTag>>::widestLoadBytes; };

    template<typename TRegion>
    concept IsRowsOfNumbers = MovesWholePacks<TRegion> && TRegion::rank > 0 && TRegion::mode != Mode::atomic
        && !std::is_void_v<LaneOf<std::remove_const_t<Elem<TRegion>>>>;

    //! How many elements of each region a thread should take at once. A checked launch takes one.
    template<typename TTag, bool Checked, typename... TRegions>
    consteval auto groupWidth() -> std::size_t
    {
        if constexpr(HasWideLoads<TTag> && !Checked && !Dev<TTag>::alwaysChecked && (IsRowsOfNumbers<TRegions> && ...))
        {
            std::size_t width = BackendOf<TTag>::widestLoadBytes;
            ((width = lesser(width, BackendOf<TTag>::widestLoadBytes / sizeof(Elem<TRegions>))), ...);
            return width;
        }
        else
            return 1;
    }

    //! Whether each row starts at a multiple of the size of `N` elements.
    template<std::size_t N, typename TRegion>
    auto startsRowsAligned(TRegion const& region) -> bool
    {
        auto bits = detail::addressOf(region.data());
        for(std::size_t d = 0; d + 1 < TRegion::rank; ++d)
            bits |= region.pitches()[d];
        return bits % (N * sizeof(Elem<TRegion>)) == 0;
    }

    //! The `N` elements from `first` on, whose address is a multiple of their size.
    template<std::size_t N, typename TAccessor, typename TIndex>
    ALPAKA_FN_HOT auto readGroup(TAccessor const& accessor, TIndex const& first)
    {
        return detail::readPack<N, N * sizeof(Elem<TAccessor>)>(accessor, castVec<std::ptrdiff_t>(first));
    }
} // namespace alpaka::detail
