#pragma once

// Platforms and devices. backend/Contract.hpp lists their members.

#include "alpaka/model/Extent.hpp"

#include <vector>

namespace alpaka
{
    class DevCpu;

    namespace concepts
    {
        template<typename T>
        concept Platform = requires(detail::Bare<T> const& platform) { platform.deviceCount(); };

        template<typename T>
        concept Device = requires(detail::Bare<T> const& dev) {
            typename detail::Bare<T>::Platform;
            dev.freeMemBytes();
        };
    } // namespace concepts

    namespace trait
    {
        //! Specialise with `Device operator()(T const&) const`, or a static `getDev`. Default for a view: the CPU.
        template<typename T, typename TSfinae = void>
        struct GetDev
        {
        };

        template<concepts::Device T>
        struct GetDev<T>
        {
            auto operator()(T const& dev) const -> T
            {
                return dev;
            }
        };
    } // namespace trait

    namespace detail
    {
        template<typename T>
        concept HasStaticGetDev = requires(T const& object) { trait::GetDev<T>::getDev(object); };

        template<typename T>
        concept NamesItsDevice
            = requires(Bare<T> const& object) { trait::GetDev<Bare<T>>{}(object); } || HasStaticGetDev<Bare<T>>;

        template<NamesItsDevice T>
        auto namedDevice(T const& object)
        {
            if constexpr(requires { trait::GetDev<T>{}(object); })
                return trait::GetDev<T>{}(object);
            else
                return trait::GetDev<T>::getDev(object);
        }

        template<typename T>
        struct DefaultDev
        {
            using type = DevCpu;
        };

        template<NamesItsDevice T>
        struct DefaultDev<T>
        {
            using type = decltype(detail::namedDevice(std::declval<T const&>()));
        };
    } // namespace detail

    namespace trait
    {
        //! `type` is the device type. Default: what `GetDev` gives.
        template<typename T, typename TSfinae = void>
        struct DevType : detail::DefaultDev<T>
        {
        };

        template<concepts::Platform T>
        struct DevType<T>
        {
            using type = typename T::Device;
        };
    } // namespace trait

    template<typename T>
    using Dev = typename trait::DevType<detail::Bare<T>>::type;

    template<typename T>
    using Platform = typename Dev<T>::Platform;

    template<typename T>
    inline constexpr bool isPlatform = concepts::Platform<T>;

    template<typename T>
    inline constexpr bool isDevice = concepts::Device<T>;

    template<typename T>
    [[nodiscard]] auto getDev([[maybe_unused]] T const& object) -> Dev<T>
    {
        if constexpr(detail::NamesItsDevice<T>)
            return detail::namedDevice(object);
        else
        {
            static_assert(
                std::is_same_v<Dev<T>, DevCpu>,
                "alpaka::getDev takes a queue, event, buffer or view. To get a device, call getDevByIdx.");
            return {};
        }
    }

    template<concepts::Platform TPlatform>
    [[nodiscard]] auto getDevCount(TPlatform const& platform) -> std::size_t
    {
        return platform.deviceCount();
    }

    template<concepts::Platform TPlatform>
    [[nodiscard]] auto getDevByIdx(TPlatform const& platform, std::size_t index) -> Dev<TPlatform>
    {
        return platform.device(index);
    }

    template<concepts::Platform TPlatform>
    [[nodiscard]] auto getDevs(TPlatform const& platform) -> std::vector<Dev<TPlatform>>
    {
        std::vector<Dev<TPlatform>> devices;
        for(std::size_t index = 0, count = platform.deviceCount(); index < count; ++index)
            devices.push_back(platform.device(index));
        return devices;
    }

    template<concepts::Device TDev>
    [[nodiscard]] auto getName(TDev const& dev) -> std::string
    {
        return dev.name();
    }

    template<concepts::Device TDev>
    [[nodiscard]] auto getMemBytes(TDev const& dev) -> std::size_t
    {
        return dev.memBytes();
    }

    template<concepts::Device TDev>
    [[nodiscard]] auto getFreeMemBytes(TDev const& dev) -> std::size_t
    {
        return dev.freeMemBytes();
    }

    template<concepts::Device TDev>
    [[nodiscard]] auto getPreferredWarpSize(TDev const& dev) -> std::size_t
    {
        return dev.warpSize();
    }

    template<concepts::Device TDev>
    [[nodiscard]] auto getWarpSizes(TDev const& dev) -> std::vector<std::size_t>
    {
        return {dev.warpSize()};
    }

    //! Returns a GPU to its initial state, which invalidates its queues, events and buffers.
    template<concepts::Device TDev>
    void reset(TDev const& dev)
    {
        dev.reset();
    }

    //! The vendor runtime's ordinal, stream or event.
    template<typename T>
    [[nodiscard]] auto getNativeHandle(T const& object) -> decltype(object.getNativeHandle())
    {
        return object.getNativeHandle();
    }
} // namespace alpaka
