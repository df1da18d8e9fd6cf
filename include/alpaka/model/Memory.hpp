#pragma once

// The spaces, layouts and access modes of memory, and the traits that describe that of every view and accessor.

#include "alpaka/model/Device.hpp"

namespace alpaka
{
    //! The places where memory can lie. A view's type names one, so that a wrong place is a compile error.
    namespace space
    {
        //! Memory of the CPU, pinned or not.
        struct Host
        {
        };

        //! A GPU's own memory.
        struct Global
        {
        };

        //! Memory that the host and a platform's devices all reach.
        struct Managed
        {
        };

        //! A launch's copy of a small read-only table.
        struct Constant
        {
        };

        //! Memory of one block.
        struct Shared
        {
        };
    } // namespace space

    namespace detail
    {
        //! What a type knows of its pitches. Each is a special case of the next.
        enum class Layout
        {
            dense, //!< They follow from the extents.
            rows, //!< The last is the element's size.
            strided
        };

        enum class Mode
        {
            plain,
            immutable, //!< As after `asImmutable`.
            atomic //!< As after `asAtomic`.
        };
    } // namespace detail

    // Not named `Layout` and `Mode`, since programs that use the whole namespace have their own.
    //! What a type promises about its pitches. With `dense` they follow from the extents, with `rows` the last one is
    //! the element's size, and with `strided` they may be anything.
    using LayoutKind = detail::Layout;
    //! How an accessor reaches its elements: `plain`, or `immutable` or `atomic` as after `asImmutable` and `asAtomic`.
    using AccessKind = detail::Mode;

    namespace trait
    {
        //! Its `type` is the element type of a View or an Accessor. A const one makes the elements read-only, and no
        //! slice, cast or conversion undoes that.
        template<typename T, typename TSfinae = void>
        struct ElemType
        {
        };
    } // namespace trait

    //! The element type of a view, an accessor or records. It is const if the elements are read-only.
    template<typename T>
    using Elem = typename trait::ElemType<detail::Bare<T>>::type;

    namespace detail
    {
        template<typename T>
        concept HasElements = requires { typename Elem<T>; };

        //! The device from which `T` takes a trait that it does not specialise.
        template<typename T>
        struct DeviceBehind
        {
            static_assert(
                !std::is_same_v<Dev<T>, T>,
                "Specialise alpaka::trait::MemorySpace and alpaka::trait::Alignment for this device type.");
            using type = Dev<T>;
        };

        template<typename T>
        struct DefaultAlignment;

        //! The memory that `TDev` allocates when asked for `TExtents`. It has the device's space and alignment. A
        //! back-end specialises `trait::StaticExtents` for it, to say which sizes its buffers have in their type.
        template<typename TDev, typename TExtents>
        struct Allocation
        {
        };
    } // namespace detail

    namespace trait
    {
        //! Tells where memory lies. The default is the device's space, so `space::Host` unless `GetDev` names a GPU.
        template<typename T, typename TSfinae = void>
        struct MemorySpace
        {
            //! One of `alpaka::space`, or any type for which `IsReachable` is specialised.
            using type = typename MemorySpace<typename detail::DeviceBehind<T>::type>::type;
        };

        //! Its `value` is the number of bytes that the first element is known to be aligned to. The default is the
        //! element's `alignof`, and for a type without elements its device's alignment.
        template<typename T, typename TSfinae = void>
        struct Alignment : detail::DefaultAlignment<T>
        {
        };

        template<typename TDev, typename TExtents>
        struct DevType<detail::Allocation<TDev, TExtents>> : std::type_identity<TDev>
        {
        };

        template<typename TDev, typename TExtents>
        struct DimType<detail::Allocation<TDev, TExtents>> : DimType<TExtents>
        {
        };

        template<typename TDev, typename TExtents>
        struct IdxType<detail::Allocation<TDev, TExtents>> : IdxType<TExtents>
        {
        };

        //! Its `value` tells whether processors whose own memory is `THome` can reach memory in `TSpace`. `THome` is
        //! `space::Host` for CPUs, and `space::Global` for GPUs and the emulator. By default they reach their own
        //! memory, `Managed`, `Constant` and `Shared`. Copies treat a space of yours as host, device or managed memory,
        //! according to who reaches it.
        template<typename TSpace, typename THome, typename TSfinae = void>
        struct IsReachable : std::is_same<TSpace, THome>
        {
        };

        template<typename THome>
        struct IsReachable<space::Managed, THome> : std::true_type
        {
        };

        template<typename THome>
        struct IsReachable<space::Constant, THome> : std::true_type
        {
        };

        template<typename THome>
        struct IsReachable<space::Shared, THome> : std::true_type
        {
        };
    } // namespace trait

    //! The `space` in which the memory of a view, accessor, tag or device lies.
    template<typename T>
    using MemorySpace = typename trait::MemorySpace<detail::Bare<T>>::type;

    //! The bytes to which the type proves its first element to be aligned; for a tag or a device, every allocation. A
    //! slice claims only what holds for every value of its cuts. So a row of a host buffer of floats with
    //! `Extents<int, dynamic, 4>` claims 16 bytes, and a `Range` of a 1-D buffer only the element's alignment.
    template<typename T>
    inline constexpr std::size_t alignmentOf = trait::Alignment<detail::Bare<T>>::value;

    namespace detail
    {
        template<typename T>
        struct DefaultAlignment : std::integral_constant<std::size_t, alignmentOf<typename DeviceBehind<T>::type>>
        {
        };

        template<HasElements T>
        struct DefaultAlignment<T> : std::integral_constant<std::size_t, alignof(Elem<T>)>
        {
        };
    } // namespace detail

    //! Returns the bytes to which every allocation on the device is aligned. That is at least 64.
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
    inline constexpr bool accessibleFrom = trait::IsReachable<TSpace, MemorySpace<TTag>>::value;

    namespace detail
    {
        template<typename TSpace>
        consteval auto chooseTransferSpace()
        {
            constexpr bool byHost = trait::IsReachable<TSpace, space::Host>::value;
            constexpr bool byGpu = trait::IsReachable<TSpace, space::Global>::value;
            if constexpr(std::is_same_v<TSpace, space::Constant> || std::is_same_v<TSpace, space::Shared>)
                return std::type_identity<TSpace>{};
            else if constexpr(byHost)
                return std::conditional<byGpu, space::Managed, space::Host>{};
            else
                return std::conditional<byGpu, space::Global, TSpace>{};
        }

        template<typename TSpace>
        struct TransferSpaceFor : decltype(detail::chooseTransferSpace<TSpace>())
        {
        };

        //! The space of `T` as copies see it: a user-defined space counts as Host, Global or Managed, according to
        //! which processors can reach it.
        template<typename T>
        using TransferSpace = typename TransferSpaceFor<MemorySpace<T>>::type;

        template<typename TSpace>
        consteval auto requireDeclared() -> bool
        {
            constexpr bool declared
                = trait::IsReachable<TSpace, space::Host>::value || trait::IsReachable<TSpace, space::Global>::value;
            static_assert(
                declared,
                "Nothing is known to reach this memory space. Specialise alpaka::trait::IsReachable<Space, "
                "alpaka::space::Host> as true for CPUs, and <Space, alpaka::space::Global> for GPUs.");
            return declared;
        }
    } // namespace detail
} // namespace alpaka
