#pragma once

#include "alpaka/backend/gpu/Device.hpp"

#include <chrono>

namespace alpaka::detail
{
    //! One of the runtime's events.
    template<typename TApi>
    class Marker
    {
    public:
        explicit Marker(DevGpu<TApi> const& dev, bool busyWait = true) : m_device(dev.getNativeHandle())
        {
            dev.makeCurrent();
            detail::check<TApi>(TApi::eventCreate(&m_event, busyWait), "create an event");
        }

        struct Timed
        {
        };

        Marker(DevGpu<TApi> const& dev, Timed /*kind*/) : m_device(dev.getNativeHandle())
        {
            dev.makeCurrent();
            detail::check<TApi>(TApi::eventCreateTimed(&m_event), "create an event");
        }

        Marker(Marker const&) = delete;
        auto operator=(Marker const&) -> Marker& = delete;

        ~Marker()
        {
            detail::selectOnLibraryThread<TApi>(m_device);
            detail::ignore<TApi>(TApi::eventDestroy(m_event));
        }

        //! Not while it is pending: HIP leaves that undefined.
        void record(typename TApi::Stream stream)
        {
            detail::check<TApi>(TApi::eventRecord(m_event, stream), "record an event");
        }

        [[nodiscard]] auto isReached() const -> bool
        {
            exemptFromCaptures<TApi>();
            return detail::isDone<TApi>(TApi::eventQuery(m_event));
        }

        //! Blocks until it is reached, and leaves the exceptions of the work to its own queue.
        void await() const
        {
            while(!isReached())
                std::this_thread::sleep_for(std::chrono::microseconds{50});
        }

        [[nodiscard]] auto native() const -> typename TApi::Event
        {
            return m_event;
        }

    private:
        int m_device;
        typename TApi::Event m_event{};
    };
} // namespace alpaka::detail
