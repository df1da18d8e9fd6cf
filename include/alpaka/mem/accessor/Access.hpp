#pragma once

#include "alpaka/mem/accessor/BasicAccessor.hpp"
#include "alpaka/mem/accessor/Wrappers.hpp"

namespace alpaka::detail
{
    //! The element type of a View, const if `getPtrNative` gives a pointer to const.
    template<typename TView>
    using ElementOf = std::remove_pointer_t<decltype(alpaka::getPtrNative(std::declval<TView&>()))>;

    //! The size of a row in bytes, or SIZE_MAX if that overflows.
    template<typename TDim, typename TIdx>
    auto rowBytesOf(Vec<TDim, TIdx> const& extents, std::size_t elemBytes) -> std::size_t
    {
        return saturatingProduct(static_cast<std::size_t>(alpaka::getWidth(extents)), elemBytes);
    }

    //! Throws unless the pitches keep every element aligned and, with `contiguousRows`, the last is the element's size.
    template<typename TElem, typename TDim, typename TIdx>
    ALPAKA_FN_HOT void checkPitches(Vec<TDim, TIdx> const& extents, Sizes<TDim> const& pitches, bool contiguousRows)
    {
        for(std::size_t d = 0; d != TDim::value; ++d)
        {
            if(extents[d] <= 1)
                continue;
            if(pitches[d] % alignof(TElem) != 0)
                fail("the pitches ", pitches, " must be in bytes, and multiples of the alignment ", alignof(TElem));
            if(contiguousRows && d + 1 == TDim::value && pitches[d] != sizeof(TElem))
                fail("the last of the pitches ", pitches, " must be the element's size, ", sizeof(TElem), " bytes");
        }
    }

    template<typename TDim, typename TIdx>
    ALPAKA_FN_HOT void checkDense(Vec<TDim, TIdx> const& extents, Sizes<TDim> const& pitches, std::size_t elemBytes)
    {
        auto const dense = detail::densePitches(extents, elemBytes);
        for(std::size_t d = 0; d != TDim::value; ++d)
            if(extents[d] > 1 && pitches[d] != dense[d] && extents.all())
                detail::fail("trait::MemoryLayout says dense, but the pitches are ", pitches, ", not ", dense);
    }

    //! Whether the elements lie in index order without gaps.
    template<typename TAccessor>
    ALPAKA_FN_HOT auto isDense(TAccessor const& accessor) -> bool
    {
        auto const dense = densePitches(accessor.extents(), sizeof(typename TAccessor::Element));
        for(std::size_t d = 0; d != TAccessor::rank; ++d)
            if(accessor.extents()[d] != 1 && accessor.pitches()[d] != dense[d])
                return accessor.size() == 0;
        return true;
    }

    ALPAKA_FN_HOT void checkAlignment(void const* first, std::size_t alignment)
    {
        if(auto const rest = addressOf(first) % alignment; rest != 0)
            fail("the memory must be aligned to ", alignment, " bytes, but starts ", rest, " past such a boundary");
    }

    //! A View's memory as a `TAccessor`. Throws if its extents, pitches or address break a promise of that type or of
    //! the View's traits.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAccessor, typename TView>
    ALPAKA_FN_HOT auto accessorAs(TView& view) -> TAccessor
    {
        static_assert(requireNoOrigin<TView>());
        auto* const first = alpaka::getPtrNative(view);
        auto const extents = alpaka::getExtents(view);
        auto const pitches = alpaka::getByteStrides(view);
        using TIdx = typename TAccessor::Shape::index_type;
        if constexpr(!ClaimsHold<Bare<TView>> || !fits<TIdx>(maxOf<Idx<TView>>))
            static_cast<void>(detail::toExtents<TIdx>(view));
        if constexpr(!ClaimsHold<Bare<TView>> && HasOwnPitches<TView>)
        {
            detail::checkPitches<Elem<TView>>(extents, pitches, layoutOf<TView>() != Layout::strided);
            if constexpr(detail::layoutOf<TView>() == Layout::dense)
                detail::checkDense(extents, pitches, sizeof(Elem<TView>));
        }
        if constexpr(!IsBasicAccessor<TView> && TAccessor::alignment > alignof(Elem<TView>))
            detail::checkAlignment(first, TAccessor::alignment);
        return TAccessor(Trusted{}, first, extents, pitches);
    }

    //! The BasicAccessor that keeps all that a View's traits promise at compile time.
    template<typename TView, bool Checked = false>
    using BasicAccessorOf = BasicAccessorFor<
        ElementOf<TView>,
        ExtentsOf<TView>,
        MemorySpace<TView>,
        alignmentOf<TView>,
        layoutOf<TView>(),
        modeOf<TView>(),
        Checked,
        firstPitchOf<Bare<TView>>>;

    //! The BasicAccessor that suits any window of a View: it promises no alignment, static extent or dense layout.
    template<
        typename TView,
        typename TIdx = Idx<TView>,
        Mode TMode = modeOf<TView>(),
        typename TSpace = MemorySpace<TView>>
    using WindowOf = BasicAccessorFor<
        ElementOf<TView>,
        DynamicExtents<TIdx, Dim<TView>::value>,
        TSpace,
        1,
        layoutOf<TView>() == Layout::strided ? Layout::strided : Layout::rows,
        TMode>;

    //! Whether the accessor of `T` is checked whatever the caller asks: `T` is checked already, or its device always
    //! is.
    template<typename T>
    consteval auto forcesChecks() -> bool
    {
        if constexpr(IsBasicAccessor<T> || IsWrapper<T>)
            return Bare<T>::checked;
        else
            return Dev<T>::alwaysChecked;
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns the accessor of a View, an Accessor or records. A launch calls it for each of them among its arguments.
    //!
    //! The accessor is trivially copyable and keeps nothing alive. It has `(y, x)`, `[vec]`, `[i]` in 1-D, `size()`,
    //! `extents()`, `begin()` and `end()`. With `Checked`, and always for the emulator's memory, an index out of bounds
    //! throws. `access` throws if the traits of a type of yours make a false claim about its memory.
    ALPAKA_NO_HOST_ACC_WARNING
    template<bool Checked = ALPAKA_CHECKED, typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto access(T&& memory)
    {
        constexpr bool checked = Checked || detail::forcesChecks<T>();
        static_assert(detail::requireNotTemporary<T>());
        if constexpr(detail::HasOrigin<T>)
            return OriginAccessor(alpaka::access<checked>(memory.fromZero()), memory.origin());
        else if constexpr(detail::IsMultiArray<T>)
            return alpaka::access<checked>(trait::GetAccessor<detail::Bare<T>>{}(memory));
        else if constexpr(detail::IsAdapted<T>)
            return AdaptedAccessor<typename detail::Bare<T>::WrappedAccessor, checked, std::is_const_v<Elem<T>>>(
                memory);
        else if constexpr(concepts::Accessor<T> && !detail::IsBasicAccessor<T>)
        {
            static_assert(
                detail::modeOf<T>() == AccessKind::plain,
                "trait::AccessMode is for Views: an Accessor's trait::GetElement decides how its elements are "
                "reached.");
            return AdaptedAccessor<detail::Bare<T>, checked>(memory);
        }
        else if constexpr(detail::requireView<T>())
            return detail::accessorAs<detail::BasicAccessorOf<T, checked>>(memory);
    }

    //! The type that `access` returns for a `T`, and so what a kernel receives for it. For strided memory that is a
    //! BasicAccessor.
    template<typename T, bool Checked = ALPAKA_CHECKED>
    using AccessorOf = decltype(alpaka::access<Checked>(std::declval<T&>()));
} // namespace alpaka
