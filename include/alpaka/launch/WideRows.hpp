#pragma once

// On a GPU, a thread that takes several neighbouring elements of each operand moves them with one instruction.

#include "alpaka/mem/accessor/Pack.hpp"
#include "alpaka/model/Acc.hpp"

namespace alpaka::detail
{
    //! Whether the back-end has `widestLoadBytes`: the most that a thread loads with one instruction, from an address
    //! that is aligned to that.
    template<typename TAccOrTag>
    concept HasWideLoads = requires { BackendOf<Bare<TAccOrTag>>::widestLoadBytes; };

    template<typename TAccessor>
    concept IsRowsOfNumbers = MovesWholePacks<TAccessor> && TAccessor::rank > 0 && TAccessor::mode != Mode::atomic
        && !std::is_void_v<LaneOf<std::remove_const_t<Elem<TAccessor>>>>;

    //! How many elements of each accessor a thread should take at once. A checked launch takes one.
    template<typename TTag, bool Checked, typename... TAccessors>
    consteval auto groupWidth() -> std::size_t
    {
        if constexpr(
            HasWideLoads<TTag> && !Checked && !Dev<TTag>::alwaysChecked && (IsRowsOfNumbers<TAccessors> && ...))
        {
            std::size_t width = BackendOf<TTag>::widestLoadBytes;
            ((width = smaller(width, BackendOf<TTag>::widestLoadBytes / sizeof(Elem<TAccessors>))), ...);
            return width;
        }
        else
            return 1;
    }

    //! Whether each row starts at a multiple of the size of `N` elements.
    template<std::size_t N, typename TAccessor>
    auto startsRowsAligned(TAccessor const& accessor) -> bool
    {
        auto bits = detail::addressOf(accessor.data());
        for(std::size_t d = 0; d + 1 < TAccessor::rank; ++d)
            bits |= accessor.pitches()[d];
        return bits % (N * sizeof(Elem<TAccessor>)) == 0;
    }

    //! The `N` elements from `first` on, whose address is a multiple of their size.
    template<std::size_t N, typename TAccessor, typename TIndex>
    ALPAKA_FN_HOT auto readGroup(TAccessor const& accessor, TIndex const& first)
    {
        return detail::readPack<N, N * sizeof(Elem<TAccessor>)>(accessor, castVec<std::ptrdiff_t>(first));
    }
} // namespace alpaka::detail
