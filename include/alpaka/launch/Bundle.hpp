#pragma once

#include "alpaka/launch/KernelArg.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TMaker, typename TCaptured>
        struct Bundle
        {
            TCaptured captured;
        };

        template<typename TStruct>
        struct MakeStruct
        {
            template<typename... TFields>
            ALPAKA_FN_HOT auto operator()(TFields const&... fields) const -> TStruct
            {
                static_assert(
                    requires { TStruct{fields...}; },
                    "alpaka::bundle needs one argument for each field of the struct, in order. Declare the field of a "
                    "View as alpaka::AccessorOf<View>.");
                return TStruct{fields...};
            }
        };

        template<template<typename...> typename TStruct>
        struct MakeStructOf
        {
            template<typename... TFields>
            ALPAKA_FN_HOT auto operator()(TFields const&... fields) const -> TStruct<TFields...>
            {
                return {fields...};
            }
        };
    } // namespace detail

    //! Groups several kernel arguments into one, which arrives as the aggregate `TStruct{...}`.
    //! Each field receives what its argument would become alone, so a buffer is kept alive and arrives as its accessor.
    template<typename TStruct, typename... TArgs>
    [[nodiscard]] auto bundle(TArgs&&... args)
    {
        auto captured = detail::captureAll(std::forward<TArgs>(args)...);
        return detail::Bundle<detail::MakeStruct<TStruct>, decltype(captured)>{std::move(captured)};
    }

    //! Does the same for a struct template with a type parameter for each argument, so the fields' types are deduced.
    template<template<typename...> typename TStruct, typename... TArgs>
    [[nodiscard]] auto bundle(TArgs&&... args)
    {
        static_assert(
            requires { typename TStruct<detail::Bare<TArgs>...>; },
            "alpaka::bundle takes a template with one type parameter for each argument, or a complete struct type.");
        auto captured = detail::captureAll(std::forward<TArgs>(args)...);
        return detail::Bundle<detail::MakeStructOf<TStruct>, decltype(captured)>{std::move(captured)};
    }

    template<typename TMaker, typename TCaptured>
    struct trait::KernelArg<detail::Bundle<TMaker, TCaptured>>
    {
        static constexpr unsigned needs = detail::needsOfAll<TCaptured>;

        template<typename TLaunch>
        static auto stage(TLaunch& launch, detail::Bundle<TMaker, TCaptured> const& bundled)
        {
            return detail::stageAll(launch, bundled.captured);
        }

        template<typename TStaged>
        ALPAKA_FN_HOT static auto bind(ThreadResources const& resources, TStaged const& staged)
        {
            return detail::callWithArgs<void>(TMaker{}, resources, staged);
        }
    };
} // namespace alpaka
