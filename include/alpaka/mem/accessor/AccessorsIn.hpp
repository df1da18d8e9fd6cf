#pragma once

// Finds the BasicAccessors within a kernel argument, so that launches can test them for overlap.

#include "alpaka/mem/accessor/Access.hpp"

namespace alpaka::detail
{
    //! `visit(state, visitor)` calls `visitor(accessor)` for each BasicAccessor in `state`, in a fixed order. The
    //! visitor may assign to them unless `state` is const. `hasMembers` says that each holds one member of the
    //! elements, as in SoA records.
    template<typename TState>
    struct AccessorsIn
    {
        static constexpr std::size_t count = 0;
        static constexpr bool anyWritable = false;
        static constexpr bool hasMembers = false;

        ALPAKA_FN_INLINE static void visit(auto& /*state*/, auto const& /*visitor*/)
        {
        }
    };

    template<IsBasicAccessor TState>
    struct AccessorsIn<TState>
    {
        static constexpr std::size_t count = 1;
        static constexpr bool anyWritable = !std::is_const_v<Elem<TState>>;
        static constexpr bool hasMembers = false;

        ALPAKA_FN_INLINE static void visit(auto& accessor, auto const& visitor)
        {
            visitor(accessor);
        }
    };

    template<IsWrapper TWrapper>
        requires(AccessorsIn<typename TWrapper::WrappedAccessor>::count != 0)
    struct AccessorsIn<TWrapper> : AccessorsIn<typename TWrapper::WrappedAccessor>
    {
        template<typename TState>
        ALPAKA_FN_INLINE static void visit(TState& accessor, auto const& visitor)
        {
            auto inner = accessor.wrapped();
            AccessorsIn<decltype(inner)>::visit(inner, visitor);
            if constexpr(!std::is_const_v<TState>)
                accessor.m_wrapped = inner;
        }
    };
} // namespace alpaka::detail
