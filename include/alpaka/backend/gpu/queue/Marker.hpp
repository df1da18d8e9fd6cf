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
        explicit Marker(DevGpu<TApi> const& dev, bool busyWait = true) : m_dev(dev)
        {
            dev.makeCurrent();
            detail::check<TApi>(TApi::eventCreate(&m_event, busyWait), "create an event");
        }

        struct Timed
        {
        };

        Marker(DevGpu<TApi> const& dev, Timed /*kind*/) : m_dev(dev)
        {
            dev.makeCurrent();
            detail::check<TApi>(TApi::eventCreateTimed(&m_event), "create an event");
        }

        Marker(Marker const&) = delete;
        auto operator=(Marker const&) -> Marker& = delete;

        ~Marker()
        {
            detail::selectOnLibraryThread<TApi>(m_dev.getNativeHandle());
            detail::ignore<TApi>(TApi::eventDestroy(m_event));
        }

        //! The event must not be pending: HIP leaves that undefined.
        void record(typename TApi::Stream stream)
        {
            detail::check<TApi>(TApi::eventRecord(m_event, stream), "record an event");
        }

        //! For a marker that may outlive the stream, which `owner` finishes and destroys.
        void record(typename TApi::Stream stream, std::weak_ptr<void const> owner)
        {
            record(stream);
            m_stream = stream;
            m_owner = std::move(owner);
            m_hasOwner = true;
        }

        //! Returns `call(native event)`, or success once the stream is gone: ROCm would read its freed memory.
        template<typename TCall>
        [[nodiscard]] auto ifStreamExists(TCall const& call) const -> typename TApi::Status
        {
            auto const alive = m_owner.lock();
            return m_hasOwner && !alive ? TApi::success : call(m_event);
        }

        [[nodiscard]] auto isReached() const -> bool
        {
            exemptFromCaptures<TApi>();
            m_dev.makeCurrent();
            return detail::isDone<TApi>(ifStreamExists(&TApi::eventQuery));
        }

        //! `isReached`, but false while the program captures the stream: on ROCm a query would end that capture.
        [[nodiscard]] auto isKnownReached() const -> bool
        {
            auto const alive = m_owner.lock();
            return !(alive && detail::isBeingCaptured<TApi>(m_stream)) && isReached();
        }

        [[nodiscard]] auto canRecordAgain() const -> bool
        {
            return TApi::canRecordPendingEvent || isKnownReached();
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
        DevGpu<TApi> m_dev;
        typename TApi::Event m_event{};
        typename TApi::Stream m_stream{};
        std::weak_ptr<void const> m_owner;
        bool m_hasOwner = false;
    };
} // namespace alpaka::detail
