#pragma once

// The profiler's times of GPU work, from a pair of events around it.

#include "alpaka/backend/gpu/Marker.hpp"
#include "alpaka/backend/gpu/OwnStream.hpp"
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

    //! Ties a device's clock to the profiler's.
    template<typename TApi>
    struct ClockOrigin
    {
        explicit ClockOrigin(DevGpu<TApi> const& dev) : marker(dev, typename Marker<TApi>::Timed{})
        {
            OwnStream<TApi> const stream(dev);
            marker.record(stream.native());
            detail::check<TApi>(TApi::eventSynchronize(marker.native()), "read the device's clock");
            time = detail::activeProfiler()->now();
        }

        Marker<TApi> marker;
        std::int64_t time = 0;
    };

    //! Times one piece of GPU work. Keep it alive until the work is done: the destructor reports to the profiler.
    template<typename TApi>
    class Timing
    {
    public:
        //! `track` names the queue.
        Timing(
            DevGpu<TApi> const& dev,
            std::shared_ptr<ClockOrigin<TApi>> origin,
            ProfileEntry entry,
            void const* track)
            : m_origin(std::move(origin))
            , m_start(dev, typename Marker<TApi>::Timed{})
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
            auto const start = between(m_origin->marker, m_start);
            auto const duration = between(m_start, m_end);
            if(start && duration)
                detail::activeProfiler()
                    ->noteTime(*m_entry.row, m_entry.bytes, m_origin->time + *start, *duration, m_track);
        }

        template<typename TIssue>
        void around(typename TApi::Stream stream, TIssue const& issue)
        {
            m_start.record(stream);
            issue(stream);
            m_end.record(stream);
            m_isComplete = true;
        }

    private:
        //! The elapsed nanoseconds, or nothing after an error of the device.
        static auto between(Marker<TApi> const& from, Marker<TApi> const& to) noexcept -> std::optional<std::int64_t>
        {
            float milliseconds = 0;
            auto const status = TApi::eventElapsed(&milliseconds, from.native(), to.native());
            detail::ignore<TApi>(status);
            if(status != TApi::success)
                return std::nullopt;
            return static_cast<std::int64_t>(static_cast<double>(milliseconds) * 1e6);
        }

        std::shared_ptr<ClockOrigin<TApi>> m_origin;
        Marker<TApi> m_start;
        Marker<TApi> m_end;
        ProfileEntry m_entry;
        void const* m_track;
        bool m_isComplete = false;
    };
} // namespace alpaka::detail
