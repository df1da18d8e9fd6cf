#pragma once

// Owners of the runtime's events and streams.

#include "alpaka/backend/gpu/Device.hpp"

#include <chrono>
#include <thread>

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

        //! For a marker that may outlive the stream.
        void record(Stream<TApi>& stream)
        {
            record(stream.native());
            m_stream = stream.weak_from_this();
            m_mayOutliveStream = true;
        }

        //! That stream, or null once it has been finished and destroyed.
        [[nodiscard]] auto stream() const -> std::shared_ptr<Stream<TApi>>
        {
            return m_stream.lock();
        }

        //! Returns `call(native event)`, or success once the stream is gone: ROCm would read its freed memory.
        template<typename TCall>
        [[nodiscard]] auto ifStreamExists(TCall const& call) const -> typename TApi::Status
        {
            auto const alive = stream();
            return m_mayOutliveStream && !alive ? TApi::success : call(m_event);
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
            auto const alive = stream();
            return !(alive && alive->isCaptured()) && isReached();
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
        std::weak_ptr<Stream<TApi>> m_stream;
        bool m_mayOutliveStream = false;
    };

    //! The events by which KeptAlive follows a stream. It has none while the program captures that.
    template<typename TApi>
    struct StreamEvents
    {
        DevGpu<TApi> dev;
        typename TApi::Stream stream;

        [[nodiscard]] auto record() const -> std::unique_ptr<Marker<TApi>>
        {
            if(!canQuery())
                return nullptr;
            auto marker = std::make_unique<Marker<TApi>>(dev);
            marker->record(stream);
            // If a capture has begun meanwhile, the event may be part of it.
            return canQuery() ? std::move(marker) : nullptr;
        }

        //! On ROCm even a query of an earlier event would end a capture.
        [[nodiscard]] auto canQuery() const -> bool
        {
            detail::selectOnLibraryThread<TApi>(dev.getNativeHandle());
            return !detail::isBeingCaptured<TApi>(stream);
        }
    };

    //! Owns a short-lived native stream that belongs to no queue. Only the creating thread uses it.
    template<typename TApi>
    class OwnStream
    {
    public:
        explicit OwnStream(DevGpu<TApi> const& dev)
        {
            dev.makeCurrent();
            detail::check<TApi>(TApi::streamCreate(&m_native), "create a stream");
        }

        OwnStream(OwnStream const&) = delete;
        auto operator=(OwnStream const&) -> OwnStream& = delete;

        ~OwnStream()
        {
            detail::ignore<TApi>(TApi::streamDestroy(m_native));
        }

        [[nodiscard]] auto native() const -> typename TApi::Stream
        {
            return m_native;
        }

    private:
        typename TApi::Stream m_native{};
    };
} // namespace alpaka::detail
