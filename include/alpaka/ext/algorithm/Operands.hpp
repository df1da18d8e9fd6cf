#pragma once

// The views, values and operators that algorithms take, and their checks.

#include "alpaka/ext/collective/Operator.hpp"
#include "alpaka/launch/Transform.hpp"

namespace alpaka::detail
{
    template<typename TElements>
    using ValueIn = std::remove_const_t<Elem<OperandAccessor<TElements>>>;

    //! A view as an operand: `elementsOf(view)`, after all checks that a launch would make on it, so that an algorithm
    //! cannot fail halfway through its launches.
    template<typename TTag, typename TQueue, typename TView>
    auto operandOf(TQueue const& queue, TView&& view)
    {
        static_assert(
            HasAccessor<TView>,
            "An algorithm takes Views here, with outputs first: wrap a pointer with alpaka::createView.");
        using Acc = ForEachAcc<AccFor<TagOf<TTag>, std::size_t>>;
        static_assert(requireQueueOf<Acc, TQueue>());
        auto elements = detail::elementsOf(std::forward<TView>(view));
        Launch<Acc, false, 0> trial(queue);
        trait::KernelArg<decltype(elements)>::stage(trial, elements);
        return elements;
    }

    //! `operandOf` for a view that is written.
    template<typename TTag, typename TQueue, typename TView>
    auto outputOf(TQueue const& queue, TView&& view)
    {
        auto elements = detail::operandOf<TTag>(queue, std::forward<TView>(view));
        static_assert(
            !std::is_const_v<Elem<OperandAccessor<decltype(elements)>>>,
            "The target is read-only: pass a non-const view whose elements are not const.");
        return elements;
    }

    template<typename TElements>
    auto lengthOf(TElements const& elements) -> std::size_t
    {
        static_assert(
            Dim<OperandAccessor<TElements>>::value == 1,
            "Scans, sorts and selectIndices take 1-D views: use alpaka::reshape or slice.");
        return elements.owned.accessor.size();
    }

    template<typename TFirst, typename TSecond>
    void requireSameExtents(char const* algorithm, TFirst const& first, TSecond const& second)
    {
        static_assert(
            Dim<OperandAccessor<TFirst>>::value == Dim<OperandAccessor<TSecond>>::value,
            "The views of an algorithm need the same number of dimensions: reshape or slice one of them.");
        auto const one = castVec<std::size_t>(alpaka::getExtents(first.owned.accessor));
        auto const other = castVec<std::size_t>(alpaka::getExtents(second.owned.accessor));
        if(one != other)
            fail(algorithm, " needs views of the same extents, but has ", one, " and ", other);
    }

    //! Checks a user's operator or comparison on the host, and wraps it for the algorithms' kernels.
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
    template<typename TTag, typename TResult, typename T, typename TOp>
    struct IsKernelArgumentTriviallyCopyable<detail::Binary<TTag, TResult, T, TOp>> : std::true_type
    {
    };
} // namespace alpaka
