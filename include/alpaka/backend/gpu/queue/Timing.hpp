#pragma once

// The profiler's times of GPU work, from a pair of events around it.

#include "alpaka/backend/gpu/queue/Marker.hpp"
#include "alpaka/model/Profiler.hpp"

#include <optional>

namespace alpaka::detail
{
    //! The profile's row that a piece of work is added to. Without a row the work is not timed.
    struct ProfileEntry
    {
        ProfileRow* row = nullptr;
        std::size_t bytes = 0;

        static auto of(Activity const& activity) -> ProfileEntry
        {
            auto* const profiler = activity.kind == Activity::Kind::none ? nullptr : detail::activeProfiler();
            return {profiler == nullptr ? nullptr : &profiler->rowOf(activity), activity.bytes};
        }
    };

    template<typename TApi>
    auto timedMarker(DevGpu<TApi> const& dev) -> std::shared_ptr<Marker<TApi>>
    {
        return std::make_shared<Marker<TApi>>(dev, typename Marker<TApi>::Timed{});
    }

    //! The elapsed nanoseconds, or nothing after an error of the device.
    template<typename TApi>
    auto timeBetween(Marker<TApi> const& from, Marker<TApi> const& to) noexcept -> std::optional<std::int64_t>
    {
        float milliseconds = 0;
        auto const status = TApi::eventElapsed(&milliseconds, from.native(), to.native());
        detail::ignore<TApi>(status);
        if(status != TApi::success)
            return std::nullopt;
        return static_cast<std::int64_t>(static_cast<double>(milliseconds) * 1e6);
    }

    //! Ties a device's clock to another.
    template<typename TApi>
    class DeviceClock
    {
    public:
        //! `now()` reads the other clock, in nanoseconds.
        DeviceClock(DevGpu<TApi> const& dev, auto const& now) : m_origin(detail::timedMarker(dev))
        {
            OwnStream<TApi> const stream(dev);
            m_origin->record(stream.native());
            detail::check<TApi>(TApi::eventSynchronize(m_origin->native()), "read the device's clock");
            m_originTime = now();
        }

        //! When a marker was reached. The runtimes tell an interval as a `float`, so the origin moves every second.
        auto timeOf(std::shared_ptr<Marker<TApi>> const& marker) noexcept -> std::optional<std::int64_t>
        {
            std::lock_guard const lock(m_mutex);
            auto const elapsed = detail::timeBetween(*m_origin, *marker);
            if(!elapsed)
                return std::nullopt;
            auto const time = m_originTime + *elapsed;
            if(*elapsed > 1'000'000'000)
            {
                m_origin = marker;
                m_originTime = time;
            }
            return time;
        }

    private:
        std::mutex m_mutex;
        std::shared_ptr<Marker<TApi>> m_origin;
        std::int64_t m_originTime = 0;
    };

    //! Times one piece of GPU work. Keep it alive until the work is done: the destructor reports to the profiler.
    template<typename TApi>
    class Timing
    {
    public:
        //! `track` names the queue.
        Timing(DevGpu<TApi> const& dev, std::shared_ptr<DeviceClock<TApi>> clock, ProfileEntry entry, void const* track)
            : m_clock(std::move(clock))
            , m_start(detail::timedMarker(dev))
            , m_end(dev, typename Marker<TApi>::Timed{})
            , m_entry(entry)
            , m_track(track)
        {
        }

        Timing(Timing const&) = delete;
        auto operator=(Timing const&) -> Timing& = delete;

        ~Timing()
        {
            if(!m_isComplete)
                return;
            auto const start = m_clock->timeOf(m_start);
            auto const duration = detail::timeBetween(*m_start, m_end);
            if(start && duration)
                detail::activeProfiler()->noteTime(*m_entry.row, m_entry.bytes, *start, *duration, m_track);
        }

        template<typename TIssue>
        void around(typename TApi::Stream stream, TIssue const& issue)
        {
            m_start->record(stream);
            issue(stream);
            m_end.record(stream);
            m_isComplete = true;
        }

    private:
        std::shared_ptr<DeviceClock<TApi>> m_clock;
        std::shared_ptr<Marker<TApi>> m_start;
        Marker<TApi> m_end;
        ProfileEntry m_entry;
        void const* m_track;
        bool m_isComplete = false;
    };
} // namespace alpaka::detail
