#pragma once

// What slices, reshapes, casts and modes share.

#include "alpaka/mem/Views.hpp"

namespace alpaka::detail
{
    //! Accessors, spans and mdspans can be in a kernel, so what derives from them is an accessor.
    template<typename T>
    concept DerivesAccessor = trait::HasShallowConst<Bare<T>>::value && !NamesItsDevice<T>;

    //! The memory of the argument of a slice, cast or the like.
    template<typename T>
    ALPAKA_FN_HOT auto sourceOf(std::remove_reference_t<T>& source)
    {
        if constexpr(requireNoOrigin<T>())
            if constexpr(requireView<T>() && requireLasting<T>())
                return detail::accessorAs<
                    BasicAccessorOf<decltype(source), IsBasicAccessor<T> && insistsOnChecks<T>()>>(source);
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

    //! The same memory as a `TTo`, for whose claims the caller vouches.
    template<typename TTo, typename TFrom>
    ALPAKA_FN_HOT auto retyped(TFrom const& from) -> TTo
    {
        return {Trusted{}, from.data(), from.extents(), from.pitches()};
    }

    //! Whether to check the arguments of a slice, cast or the like: always, except on a GPU outside checked mode.
    template<typename TAccessor>
    inline constexpr bool checksArguments = TAccessor::checked || !ALPAKA_DEVICE_PASS;

    //! Other extents, alignment or layout over memory of the same kind.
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
