#pragma once

#include "alpaka/runtime/Timeline.hpp"

#include <list>

namespace alpaka::detail
{
    //! Tasks that run on their callers' threads, in the order of their arrival.
    class ALPAKA_PROCESS_WIDE Turns final : public Timeline
    {
    public:
        //! One caller's turn. It begins after all earlier ones, or at once inside one of them.
        class Turn
        {
        public:
            ALPAKA_FN_OUTLINED explicit Turn(Turns& turns)
            {
                auto& now = turns.progress();
                if(now.isRunningHere())
                    return;
                if(auto const before = now.issued++; now.released != before)
                    turns.waitFor(before);
                now.runningThread.store(pthread_self(), std::memory_order_relaxed);
                m_progress = &now;
            }

            Turn(Turn&& other) noexcept : m_progress(std::exchange(other.m_progress, nullptr)), m_stamp(other.m_stamp)
            {
            }

            auto operator=(Turn const&) -> Turn& = delete;

            ALPAKA_FN_OUTLINED ~Turn()
            {
                if(m_progress == nullptr || m_stamp.isInherited())
                    return;
                m_progress->runningThread.store({}, std::memory_order_relaxed);
                m_progress->releaseNext();
            }

            [[nodiscard]] auto isNested() const -> bool
            {
                return m_progress == nullptr;
            }

        private:
            Progress* m_progress = nullptr;
            ForkStamp m_stamp;
        };

        template<typename TWork>
        void runHere(TWork&& work)
        {
            Turn const turn(*this);
            if(m_isDelayed && !turn.isNested())
                awaitDelays();
            work();
        }

        //! Also lets go of the oldest waits if they are over, or those of an idle queue would pile up.
        void delayUntil(std::shared_ptr<Awaited const> const& awaited) override
        {
            Delays over;
            std::lock_guard const lock(progress().mutex);
            while(!m_delays.empty() && m_delays.front()->isOver())
                over.splice(over.end(), m_delays, m_delays.begin());
            m_delays.push_back(awaited);
            m_isDelayed = true;
        }

        //! Queues may be waiting for each other, and would then keep each other alive.
        void close() noexcept override
        {
            if(m_isDelayed)
                takeDelays();
        }

    private:
        using Delays = std::list<std::shared_ptr<Awaited const>>;

        ALPAKA_FN_OUTLINED auto takeDelays() -> Delays
        {
            std::lock_guard const lock(progress().mutex);
            m_isDelayed = false;
            return std::move(m_delays);
        }

        [[gnu::cold]] ALPAKA_FN_OUTLINED void awaitDelays()
        {
            for(auto const& awaited : takeDelays())
                awaited->await();
        }

        Delays m_delays;
        std::atomic<bool> m_isDelayed{false};
    };
} // namespace alpaka::detail
