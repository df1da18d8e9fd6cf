#pragma once

// The same elements, reached in another way: read-only, through the read-only cache, or atomically.

#include "alpaka/mem/view/Origin.hpp"

namespace alpaka::detail
{
    ALPAKA_NO_HOST_ACC_WARNING
    template<Mode TMode, bool ReadOnly, typename T>
    ALPAKA_FN_HOT auto withMode(T&& source)
    {
        auto const from = detail::sourceOf<T>(source);
        using From = Bare<decltype(from)>;
        using TElem = std::conditional_t<ReadOnly, typename From::Element const, typename From::Element>;
        using To = BasicAccessorFor<
            TElem,
            typename From::Shape,
            typename From::Space,
            From::alignment,
            From::layout,
            TMode,
            From::checked,
            From::firstPitch>;
        return detail::derivedFrom(source, detail::retyped<To>(from));
    }

    ALPAKA_NO_HOST_ACC_WARNING
    template<Mode TMode, bool ReadOnly, HasOrigin T>
    ALPAKA_FN_HOT auto withMode(T&& source)
    {
        static_assert(requireNotTemporary<T>());
        return alpaka::withOrigin(detail::withMode<TMode, ReadOnly>(source.fromZero()), source.origin());
    }

    template<typename TAccessor, bool Checked, bool ReadOnly>
    ALPAKA_FN_HOT auto readOnly(AdaptedAccessor<TAccessor, Checked, ReadOnly> const& accessor)
        -> AdaptedAccessor<TAccessor, Checked, true>
    {
        return accessor;
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns the same elements, read-only. No copy, slice, cast or conversion of the result is writable. Like
    //! `slice`, it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto asConst(T&& source)
    {
        static_assert(detail::requireNotTemporary<T>());
        if constexpr(detail::HasOrigin<T>)
            return alpaka::withOrigin(alpaka::asConst(source.fromZero()), source.origin());
        else if constexpr(concepts::Accessor<T> && !concepts::View<T>)
            return detail::readOnly(alpaka::access<false>(source));
        else
        {
            constexpr auto mode
                = detail::modeOf<T>() == detail::Mode::atomic ? detail::Mode::plain : detail::modeOf<T>();
            return detail::withMode<mode, true>(std::forward<T>(source));
        }
    }

    //! Returns the same elements, read-only, with your promise that nothing writes them while a kernel runs. GPUs load
    //! them through the read-only cache. A launch throws if it is also given these elements as writable. Like `slice`,
    //! it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto asImmutable(T&& source)
    {
        return detail::withMode<detail::Mode::immutable, true>(std::forward<T>(source));
    }

    //! Returns the same memory with elements whose `+=`, `-=`, `min` and `max` are atomic: see AtomicElement. `source`
    //! must hold writable integers, floats or doubles. Like `slice`, it takes a view or an accessor.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOT auto asAtomic(T&& source)
    {
        static_assert(
            detail::AtomicValue<detail::ElementOf<decltype(detail::withoutOrigin(source))>>,
            "alpaka::asAtomic needs writable integers, floats or doubles.");
        return detail::withMode<detail::Mode::atomic, false>(std::forward<T>(source));
    }
} // namespace alpaka
