#pragma once

// Operands as plain arrays, for sorts and the vendors' libraries.

#include "alpaka/ext/algorithm/Operands.hpp"
#include "alpaka/ext/algorithm/Temporary.hpp"

namespace alpaka::detail
{
    template<typename TQueue, typename T>
    void copyArray(TQueue const& queue, T* to, T const* from, std::size_t count)
    {
        auto const dev = alpaka::getDev(queue);
        alpaka::memcpy(
            queue,
            alpaka::createView(dev, reinterpret_cast<std::byte*>(to), count * sizeof(T)),
            alpaka::createView(dev, reinterpret_cast<std::byte const*>(from), count * sizeof(T)));
    }

    template<typename TQueue, typename TArrays>
    void copyKeysAndValues(TQueue const& queue, TArrays to, TArrays from, std::size_t count)
    {
        detail::copyArray(queue, to.keys, from.keys, count);
        if constexpr(TArrays::hasValues)
            detail::copyArray(queue, to.values, from.values, count);
    }

    //! Whether an operand is an array of `T` already.
    template<typename TElements, typename T = ValueIn<TElements>>
    concept DenseOf = std::is_same_v<ValueIn<TElements>, T> && IsBasicAccessor<OperandAccessor<TElements>>
        && OperandAccessor<TElements>::layout == Layout::dense;

    //! Calls `launch(pointer)` with the first element of a dense operand, and keeps the operand alive for the work that
    //! it has queued, even if it throws.
    template<typename TQueue, typename TElements, typename TLaunch>
    void withPointer(TQueue const& queue, TElements const& elements, TLaunch const& launch)
    {
        MemoryUse use(queue);
        detail::noteUse(use, elements.owned);
        auto owner = elements.owned.owner;
        auto const keep = [&] { queue.retain(detail::withLoan<TQueue>(std::move(owner), use)); };
        try
        {
            launch(elements.owned.accessor.data());
        }
        catch(...)
        {
            keep();
            throw;
        }
        keep();
    }

    struct ConvertElement
    {
        template<typename TAcc, typename TTo, typename TFrom>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t i, TTo const& to, TFrom const& from) const
        {
            if constexpr(std::is_pointer_v<TTo>)
                to[i] = static_cast<std::remove_pointer_t<TTo>>(from[i]);
            else
                to[i] = from[i];
        }
    };

    template<>
    inline constexpr char const* operationNameOf<ConvertElement> = "copy for a sort or scan";

    //! Whether `withArray` must copy the old elements into a temporary array.
    enum class Contents
    {
        needed,
        overwritten
    };

    //! Calls `launch(pointer)` with the elements of a 1-D output as an array: a temporary one, unless they are dense.
    template<typename TTag, Contents TContents, typename TQueue, typename TElements, typename TLaunch>
    void withArray(TQueue const& queue, TElements const& elements, TLaunch const& launch)
    {
        if constexpr(DenseOf<TElements>)
            detail::withPointer(queue, elements, launch);
        else
        {
            auto const count = detail::lengthOf(elements);
            Temporary<ValueIn<TElements>> const array(queue, count);
            if constexpr(TContents == Contents::needed)
                alpaka::forEach<TTag, false>(queue, count, ConvertElement{}, array.data(), elements);
            launch(array.data());
            alpaka::forEach<TTag, false>(queue, count, ConvertElement{}, elements, array.data());
        }
    }
} // namespace alpaka::detail
