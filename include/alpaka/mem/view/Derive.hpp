#pragma once

// Helpers of the functions that derive one view from another: slices, reshapes, casts and access modes.

#include "alpaka/mem/view/Views.hpp"

namespace alpaka::detail
{
    //! Whether a slice, cast or the like of `T` is an accessor and not a host view. That holds for accessors, spans and
    //! mdspans, since kernels can use them.
    template<typename T>
    concept DerivesAccessor = trait::HasShallowConst<Bare<T>>::value && !NamesItsDevice<T>;

    //! The BasicAccessor of the argument of a slice, cast or the like. `T` is as deduced by `T&&`.
    template<typename T>
    ALPAKA_FN_HOT auto sourceOf(std::remove_reference_t<T>& source)
    {
        if constexpr(requireNoOrigin<T>())
            if constexpr(requireView<T>() && requireNotTemporary<T>())
                return detail::accessorAs<BasicAccessorOf<decltype(source), IsBasicAccessor<T> && forcesChecks<T>()>>(
                    source);
    }

    //! The result of a slice, cast or the like: an accessor for an accessor, else a view that remembers its buffer.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TSource, typename TAccessor>
    ALPAKA_FN_HOT auto derivedFrom([[maybe_unused]] TSource const& source, TAccessor const& accessor)
    {
        if constexpr(DerivesAccessor<TSource>)
            return accessor;
        else
            return detail::viewWithin(source, accessor);
    }

    //! The same memory as a `TTo`. Unchecked: the caller guarantees all that this type promises.
    template<typename TTo, typename TFrom>
    ALPAKA_FN_HOT auto retyped(TFrom const& from) -> TTo
    {
        return {Trusted{}, from.data(), from.extents(), from.pitches()};
    }

    //! Whether to check the arguments of a slice, cast or the like: always, except on a GPU outside checked mode.
    template<typename TAccessor>
    inline constexpr bool checksArguments = TAccessor::checked || ThisTarget::canThrow;

    //! A BasicAccessor with the space, mode and checking of `TFrom`, but other extents, alignment, layout or elements.
    template<
        typename TFrom,
        typename TExtents,
        std::size_t Alignment,
        Layout TLayout,
        typename TElem = typename TFrom::Element,
        std::size_t FirstPitch = dynamic>
    using Reshaped = BasicAccessorFor<
        TElem,
        TExtents,
        typename TFrom::Space,
        Alignment,
        TLayout,
        TFrom::mode,
        TFrom::checked,
        FirstPitch>;
} // namespace alpaka::detail
