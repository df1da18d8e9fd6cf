#pragma once

#include "alpaka/core/Config.hpp"

#include <boost/mp11/list.hpp>

#include <type_traits>

namespace alpaka::core
{
    //! `std::declval`, legal in device code.
    template<typename T>
    ALPAKA_FN_HOST_ACC auto declval() noexcept -> std::add_rvalue_reference_t<T>;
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
} // namespace alpaka::detail

namespace alpaka::meta
{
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
} // namespace alpaka::meta
