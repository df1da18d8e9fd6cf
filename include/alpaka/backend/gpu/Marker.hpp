#pragma once

#include "alpaka/backend/gpu/Device.hpp"

#include <chrono>

namespace alpaka::detail
{
    //! Owns a native event of the runtime.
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

        //! The event must not be pending: HIP leaves that undefined.
        void record(typename TApi::Stream stream)
        {
            detail::check<TApi>(TApi::eventRecord(m_event, stream), "record an event");
        }

        [[nodiscard]] auto isReached() const -> bool
        {
            exemptFromCaptures<TApi>();
            return detail::isDone<TApi>(TApi::eventQuery(m_event));
        }

        //! Polls until the event is reached. The exceptions of the work are left for its own queue to rethrow.
        void await() const
        {
            HeldWork::letAllRun();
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
