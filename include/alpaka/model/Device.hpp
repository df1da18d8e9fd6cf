#pragma once

// Platforms and devices. backend/Contract.hpp lists their members.

#include "alpaka/model/Extent.hpp"

#include <vector>

namespace alpaka
{
    class DevCpu;

    namespace concepts
    {
        //! The set of a back-end's devices.
        template<typename T>
        concept Platform = requires(detail::Bare<T> const& platform) { platform.deviceCount(); };

        //! The host or one GPU. Copies refer to the same device, and compare equal.
        template<typename T>
        concept Device = requires(detail::Bare<T> const& dev) {
            typename detail::Bare<T>::Platform;
            dev.freeMemBytes();
        };
    } // namespace concepts

    namespace trait
    {
        //! Tells on which device a `T` lies. Specialise it with `Device operator()(T const&) const`, or with a static
        //! `getDev`. A view without it is on the CPU.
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
        //! Its `type` is the type of a `T`'s device. By default that is what `GetDev` returns.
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

    //! The device type of a tag, accelerator, platform, queue, event or view.
    template<typename T>
    using Dev = typename trait::DevType<detail::Bare<T>>::type;

    //! The platform of anything that `Dev` takes. Write `Platform<Tag>{}` to get one.
    template<typename T>
    using Platform = typename Dev<T>::Platform;

    //! Whether `T` models `concepts::Platform`.
    template<typename T>
    inline constexpr bool isPlatform = concepts::Platform<T>;

    //! Whether `T` models `concepts::Device`.
    template<typename T>
    inline constexpr bool isDevice = concepts::Device<T>;

    //! The device of a queue, event, buffer or view.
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

    //! The number of devices. It is 1 for the CPU, and 0 for a GPU's platform without a driver.
    template<concepts::Platform TPlatform>
    [[nodiscard]] auto getDevCount(TPlatform const& platform) -> std::size_t
    {
        return platform.deviceCount();
    }

    //! The device with that number, counted from 0. Throws `Error` if there is no such device.
    template<concepts::Platform TPlatform>
    [[nodiscard]] auto getDevByIdx(TPlatform const& platform, std::size_t index) -> Dev<TPlatform>
    {
        return platform.device(index);
    }

    //! All devices of the platform, in the order of their numbers.
    template<concepts::Platform TPlatform>
    [[nodiscard]] auto getDevs(TPlatform const& platform) -> std::vector<Dev<TPlatform>>
    {
        std::vector<Dev<TPlatform>> devices;
        for(std::size_t index = 0, count = platform.deviceCount(); index < count; ++index)
            devices.push_back(platform.device(index));
        return devices;
    }

    //! The model name of the processor or GPU.
    template<concepts::Device TDev>
    [[nodiscard]] auto getName(TDev const& dev) -> std::string
    {
        return dev.name();
    }

    //! The size of the device's whole memory.
    template<concepts::Device TDev>
    [[nodiscard]] auto getMemBytes(TDev const& dev) -> std::size_t
    {
        return dev.memBytes();
    }

    //! The bytes of the device's memory that are unused at this moment.
    template<concepts::Device TDev>
    [[nodiscard]] auto getFreeMemBytes(TDev const& dev) -> std::size_t
    {
        return dev.freeMemBytes();
    }

    //! The number of lanes in a warp: 1 on a CPU, and 32 or 64 on a GPU.
    template<concepts::Device TDev>
    [[nodiscard]] auto getPreferredWarpSize(TDev const& dev) -> std::size_t
    {
        return dev.warpSize();
    }

    //! A vector whose only element is `getPreferredWarpSize(dev)`.
    template<concepts::Device TDev>
    [[nodiscard]] auto getWarpSizes(TDev const& dev) -> std::vector<std::size_t>
    {
        return {dev.warpSize()};
    }

    //! Returns a GPU to its initial state, which invalidates its queues, events and buffers. On the CPU it does
    //! nothing.
    template<concepts::Device TDev>
    void reset(TDev const& dev)
    {
        dev.reset();
    }

    //! The vendor runtime's number of a device, stream of a queue, or event. The CPU's number is 0, and its queues and
    //! events have no handle. `QueueGpu::getNativeHandle` has the rules for streams.
    template<typename T>
    [[nodiscard]] auto getNativeHandle(T const& object) -> decltype(object.getNativeHandle())
    {
        return object.getNativeHandle();
    }
} // namespace alpaka
