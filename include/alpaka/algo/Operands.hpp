#pragma once

// The views, values and operators that algorithms take, and their checks.

#include "alpaka/launch/Transform.hpp"

#include <functional>

namespace alpaka::detail
{
    template<typename TElements>
    using ValueIn = std::remove_const_t<Elem<RegionIn<TElements>>>;

    //! `elementsOf`, with all that a launch would check: an algorithm must not fail halfway through its launches.
    template<typename TTag, typename TQueue, typename TView>
    auto operandOf(TQueue const& queue, TView&& view)
    {
        static_assert(
            concepts::View<TView> || concepts::Accessor<TView>,
            "An algorithm takes Views here, with outputs first: wrap a pointer with alpaka::createView.");
        using Acc = ForEachAcc<AccFor<TagOf<TTag>, std::size_t>>;
        static_assert(requireQueueOf<Acc, TQueue>());
        auto elements = detail::elementsOf(std::forward<TView>(view));
        Launch<Acc, false, 0> trial(alpaka::getDev(queue));
        MemoryArg<Bare<TView>>::stage(trial, elements.held);
        return elements;
    }

    template<typename TTag, typename TQueue, typename TView>
    auto outputOf(TQueue const& queue, TView&& view)
    {
        auto elements = detail::operandOf<TTag>(queue, std::forward<TView>(view));
        static_assert(
            !std::is_const_v<Elem<RegionIn<decltype(elements)>>>,
            "The target is read-only: pass a non-const view whose elements are not const.");
        return elements;
    }

    template<typename TElements>
    auto lengthOf(TElements const& elements) -> std::size_t
    {
        static_assert(
            Dim<RegionIn<TElements>>::value == 1,
            "Scans, sorts and selectIndices take 1-D views: use alpaka::reshape or slice.");
        return elements.held.region.size();
    }

    template<typename TFirst, typename TSecond>
    void requireSameExtents(char const* algorithm, TFirst const& first, TSecond const& second)
    {
        static_assert(
            Dim<RegionIn<TFirst>>::value == Dim<RegionIn<TSecond>>::value,
            "The views of an algorithm need the same number of dimensions: reshape or slice one of them.");
        auto const one = castVec<std::size_t>(alpaka::getExtents(first.held.region));
        auto const other = castVec<std::size_t>(alpaka::getExtents(second.held.region));
        if(one != other)
            fail(algorithm, " needs views of the same extents, but has ", one, " and ", other);
    }

    //! Weaker than trivially copyable, which `std::pair` is not.
    template<typename T>
    consteval auto requirePlainValue() -> bool
    {
        static_assert(
            std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
            "Algorithms keep values in raw memory: use plain data, which owns no resources.");
        return true;
    }

    //! Whether a `TTo` holds every `TFrom`, or is what arithmetic on the two would give anyway.
    template<typename TFrom, typename TTo>
    consteval auto widens() -> bool
    {
        using From = std::numeric_limits<TFrom>;
        using To = std::numeric_limits<TTo>;
        if constexpr(std::is_arithmetic_v<TFrom> && std::is_arithmetic_v<TTo>)
            return std::is_same_v<std::common_type_t<TFrom, TTo>, TTo>
                || (From::is_integer && From::digits <= To::digits && (To::is_signed || !From::is_signed));
        else
            return std::is_constructible_v<TTo, TFrom>;
    }

    //! The value that a reduction or an exclusive scan starts from.
    template<typename T>
    struct Initial
    {
        T value;
    };

    //! A user's operator on two `T`, with a result type that the host knows even for a device-only lambda.
    template<typename TTag, typename TResult, typename T, typename TOp>
    struct Binary
    {
        TOp op;

        ALPAKA_FN_HOT auto operator()(T const& left, T const& right) const -> TResult
        {
            return static_cast<TResult>(detail::callUser<TTag>(op, left, right));
        }
    };

    //! Whether temporary memory needs valid values before a pass writes it. If that pass throws, those queued after
    //! it still run, and must not hand raw memory to a user's operator.
    template<typename TQueue, typename TBinary>
    inline constexpr bool needsPriming = !TQueue::isBlocking;

    template<typename TQueue, typename TTag, typename T>
        requires std::is_arithmetic_v<T>
    inline constexpr bool needsPriming<TQueue, Binary<TTag, T, T, std::plus<>>> = false;

    template<typename TTag, typename TResult, typename T = TResult, typename TOp>
    auto binaryOf(TOp op)
    {
        static_assert(
            !isNamed<TOp>,
            "An operator or comparison cannot be named: name the kernel or function, or use a ProfileRegion.");
        static_assert(requirePlainValue<T>() && requireKernel<TTag, TOp>());
        return Binary<TagOf<TTag>, TResult, T, TOp>{op};
    }
} // namespace alpaka::detail

namespace alpaka
{
    template<typename T>
    struct IsKernelArgumentTriviallyCopyable<detail::Initial<T>> : std::true_type
    {
    };

    template<typename TTag, typename TResult, typename T, typename TOp>
    struct IsKernelArgumentTriviallyCopyable<detail::Binary<TTag, TResult, T, TOp>> : std::true_type
    {
    };
} // namespace alpaka
