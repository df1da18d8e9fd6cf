#pragma once

// Callables and values without their types, so that what handles them is compiled once and not for each kernel.

#include "alpaka/mem/accessor/OwnedAccessor.hpp"

namespace alpaka::detail
{
    //! Refers to a callable, which must outlive it.
    template<typename TResult, typename... TParameters>
    class CallRef
    {
    public:
        template<typename TFunction>
        CallRef(TFunction const& function)
            : m_function(&function)
            , m_call(
                  [](void const* given, TParameters... arguments) -> TResult
                  { return (*static_cast<TFunction const*>(given))(arguments...); })
        {
        }

        auto operator()(TParameters... arguments) const -> TResult
        {
            return m_call(m_function, arguments...);
        }

    private:
        void const* m_function;
        TResult (*m_call)(void const*, TParameters...);
    };

    //! Like `make_shared`, but with one type of control block for all.
    template<typename T>
    auto ownedCopyOf(T&& value) -> Owner
    {
        void (*const destroy)(void const*) = [](void const* copy) { delete static_cast<Bare<T> const*>(copy); };
        return {static_cast<void const*>(new Bare<T>(std::forward<T>(value))), destroy};
    }
} // namespace alpaka::detail
