#pragma once

// Moving the elements of an array into a given order, by way of temporary room.

#include "alpaka/algo/Operands.hpp"

#include <algorithm>

namespace alpaka::detail
{
    //! An array of these has room for as many elements of any of the types.
    template<typename... Ts>
    struct alignas((std::max)({alignof(Ts)...})) RoomForAny
    {
        std::byte bytes[(std::max)({sizeof(Ts)...})];
    };

    struct GatherToRoom
    {
        template<typename TAcc, typename T, typename TFrom, typename TOrder>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t i,
            std::size_t first,
            T* room,
            TFrom const& from,
            TOrder const& order) const
        {
            room[i] = from[order[first + i]];
        }
    };

    struct StoreFromRoom
    {
        template<typename TAcc, typename T, typename TTo>
        ALPAKA_FN_HOT void operator()(TAcc const&, std::size_t i, std::size_t first, TTo const& to, T const* room) const
        {
            to[first + i] = room[i];
        }
    };

    template<>
    inline constexpr char const* passOf<GatherToRoom> = "reorder";

    template<>
    inline constexpr char const* passOf<StoreFromRoom> = "reorder";

    //! Makes element `i` the old element `order[i]`, for `count` values of `i` from `first` on. `room` holds as many.
    template<typename TTag, bool Checked, typename TQueue, typename TElements, typename TOrder>
    void gatherInPlace(
        TQueue const& queue,
        TElements const& elements,
        TOrder const& order,
        std::size_t first,
        std::size_t count,
        void* room)
    {
        using T = ValueIn<TElements>;
        static_assert(requirePlainValue<T>());
        alpaka::forEach<TTag, Checked>(queue, count, GatherToRoom{}, first, static_cast<T*>(room), elements, order);
        alpaka::forEach<TTag, false>(queue, count, StoreFromRoom{}, first, elements, static_cast<T const*>(room));
    }
} // namespace alpaka::detail
