#pragma once

// The traits that describe the memory of every view and accessor.

#include "alpaka/model/HostDevice.hpp"

namespace alpaka
{
    namespace trait
    {
        //! `type` is the element type; const makes the elements read-only.
        template<typename T, typename TSfinae = void>
        struct ElemType
        {
        };
    } // namespace trait

    template<typename T>
    using Elem = typename trait::ElemType<detail::Bare<T>>::type;

    namespace detail
    {
        template<typename T>
        concept HasElements = requires { typename Elem<T>; };

        template<typename T>
        struct DefaultAlignment : std::integral_constant<std::size_t, Dev<T>::alignment>
        {
        };

        template<HasElements T>
        struct DefaultAlignment<T> : std::integral_constant<std::size_t, alignof(Elem<T>)>
        {
        };
    } // namespace detail

    namespace trait
    {
        //! `type` is one of `alpaka::space`. Default: that of the device, so `space::Host` unless `GetDev` names a GPU.
        template<typename T, typename TSfinae = void>
        struct MemorySpace
        {
            using type = typename Dev<T>::Space;
        };

        //! `value` is the number of bytes that the first element is known to be aligned to. Default: its `alignof`.
        template<typename T, typename TSfinae = void>
        struct Alignment : detail::DefaultAlignment<T>
        {
        };
    } // namespace trait

    template<typename T>
    using MemorySpace = typename trait::MemorySpace<detail::Bare<T>>::type;

    //! Of a view's first element; for a tag or a device, of every allocation.
    template<typename T>
    inline constexpr std::size_t alignmentOf = trait::Alignment<detail::Bare<T>>::value;

    //! Every allocation on `dev` starts at a multiple of this many bytes.
    template<typename TDev>
    [[nodiscard]] constexpr auto getAlignment(TDev const& /*dev*/) -> std::size_t
    {
        static_assert(
            concepts::Device<TDev>,
            "alpaka::getAlignment takes a device. For a view, use alignmentOf<View>.");
        return alignmentOf<TDev>;
    }

    //! Whether kernels of this tag or device can read memory in `TSpace`.
    template<typename TTag, typename TSpace>
    inline constexpr bool accessibleFrom = std::is_same_v<TSpace, MemorySpace<TTag>>
        || !(std::is_same_v<TSpace, space::Host> || std::is_same_v<TSpace, space::Global>);
} // namespace alpaka
