#pragma once

// Helpers for types, loops and errors in kernels, under the names that existing programs use.

#include "alpaka/core/Vec.hpp"
#include "alpaka/target/TypeName.hpp"

#include <boost/mp11/list.hpp>

#include <type_traits>

namespace alpaka::core
{
    //! `std::declval`, legal in device code.
    template<typename T>
    ALPAKA_FN_HOST_ACC auto declval() noexcept -> std::add_rvalue_reference_t<T>;

    //! The readable name of `T`.
    template<typename T>
    inline std::string const demangled = alpaka::detail::typeName<T>();
} // namespace alpaka::core

namespace alpaka::detail
{
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename... Ts, typename TFunction, typename... TArgs>
    ALPAKA_FN_HOST_ACC void callForTypes(
        boost::mp11::mp_list<Ts...> /*types*/,
        [[maybe_unused]] TFunction& function,
        [[maybe_unused]] TArgs&... args)
    {
        (static_cast<void>(function.template operator()<Ts>(args...)), ...);
    }

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TText>
    ALPAKA_FN_FAILING void throwFromKernel(TText text)
    {
        ThisTarget::Text whole;
        detail::appendText(whole, ThisTarget::canThrow ? "" : "alpaka: ");
        detail::appendPart(whole, text);
        ThisTarget::fail<Error, false>(whole);
    }
} // namespace alpaka::detail

//! Ends a kernel. On a CPU, the launch or the next `wait` throws an `Error` with this text. A GPU prints it and traps,
//! which leaves the device unusable.
#define ALPAKA_THROW_ACC(text) ::alpaka::detail::throwFromKernel(text)

//! The helpers for types and loops that existing programs use.
namespace alpaka::meta
{
    //! False for every `T`, for a `static_assert` that fails only when its template is instantiated.
    template<typename T>
    struct DependentFalseType : std::false_type
    {
    };

    //! Calls `function.operator()<T>(args...)` for each type of the list, in order.
    template<typename TList, typename TFunction, typename... TArgs>
    ALPAKA_FN_HOST_ACC void forEachType(TFunction&& function, TArgs&&... args)
    {
        detail::callForTypes(boost::mp11::mp_rename<TList, boost::mp11::mp_list>{}, function, args...);
    }

    //! Calls `function(index)` for each index within `extents`, in row-major order.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TDim, typename TIdx, typename TFunction>
    ALPAKA_FN_HOST_ACC constexpr void ndLoopIncIdx(Vec<TDim, TIdx> const& extents, TFunction&& function)
    {
        Vec<TDim, TIdx> index;
        if constexpr(TDim::value == 0)
            function(index);
        else if(extents.min() > 0)
            for(; index[0] != extents[0]; alpaka::detail::stepIndex(index, extents))
                function(static_cast<Vec<TDim, TIdx> const&>(index));
    }

    //! `function(a, function(b, c))` for the values `a, b, c`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TFunction, typename TFirst, typename... TRest>
    ALPAKA_FN_HOST_ACC constexpr auto foldr(
        [[maybe_unused]] TFunction const& function,
        TFirst const& first,
        TRest const&... rest)
    {
        if constexpr(sizeof...(TRest) == 0)
            return first;
        else
            return function(first, meta::foldr(function, rest...));
    }
} // namespace alpaka::meta
