#pragma once

// Reordering the elements of an array by way of a temporary one.

#include "alpaka/ext/algorithm/Operands.hpp"

#include <algorithm>

namespace alpaka::detail
{
    //! Raw storage with the size and alignment for any one of `Ts`.
    template<typename... Ts>
    struct alignas((std::max)({alignof(Ts)...})) StorageForAny
    {
        std::byte bytes[(std::max)({sizeof(Ts)...})];
    };

    struct GatherToTemporary
    {
        template<typename TAcc, typename T, typename TFrom, typename TOrder>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t i,
            std::size_t first,
            T* temporary,
            TFrom const& from,
            TOrder const& order) const
        {
            temporary[i] = from[order[first + i]];
        }
    };

    struct StoreFromTemporary
    {
        template<typename TAcc, typename T, typename TTo>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t i, std::size_t first, TTo const& to, T const* temporary)
            const
        {
            to[first + i] = temporary[i];
        }
    };

    template<>
    inline constexpr char const* operationNameOf<GatherToTemporary> = "reorder";

    template<>
    inline constexpr char const* operationNameOf<StoreFromTemporary> = "reorder";

    //! Makes element `i` the old element `order[i]`, for `count` values of `i` from `first` on. `temporary` has room
    //! for `count` elements.
    template<typename TTag, bool Checked, typename TQueue, typename TElements, typename TOrder>
    void gatherInPlace(
        TQueue const& queue,
        TElements const& elements,
        TOrder const& order,
        std::size_t first,
        std::size_t count,
        void* temporary)
    {
        using T = ValueIn<TElements>;
        static_assert(requirePlainValue<T>());
        alpaka::forEach<TTag, Checked>(
            queue,
            count,
            GatherToTemporary{},
            first,
            static_cast<T*>(temporary),
            elements,
            order);
        alpaka::forEach<TTag, false>(
            queue,
            count,
            StoreFromTemporary{},
            first,
            elements,
            static_cast<T const*>(temporary));
    }
} // namespace alpaka::detail
