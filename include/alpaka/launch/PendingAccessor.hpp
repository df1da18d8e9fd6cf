#pragma once

// For arguments that live in memory which the launch provides: shared views, constant data and scratch.

#include "alpaka/launch/KernelArg.hpp"

namespace alpaka::detail
{
    //! A `TAccessor` whose address is not known until `bind`: its offset in the launch's memory, and its extents.
    template<typename TAccessor>
    struct PendingAccessor
    {
        std::size_t offset;
        typename TAccessor::Shape extents;
    };

    template<typename TAccessor>
    auto place(Reservations& area, typename TAccessor::Shape const& extents) -> PendingAccessor<TAccessor>
    {
        auto const bytes = saturatingProduct(countOf(extents.toVec()), sizeof(Elem<TAccessor>));
        return {area.take(bytes, TAccessor::alignment), extents};
    }

    template<typename TAccessor, typename TByte>
    ALPAKA_FN_HOT auto denseAt(TByte* area, PendingAccessor<TAccessor> const& pending) -> TAccessor
    {
        return {Trusted{}, reinterpret_cast<Elem<TAccessor>*>(area + pending.offset), pending.extents.toVec()};
    }
} // namespace alpaka::detail
