#pragma once

#include "alpaka/runtime/Task.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace alpaka::detail
{
    //! The owners that the pending work of another runtime's queue keeps alive. `wait` releases them, or else a library
    //! thread that runs `sweep`. An event after each launch would slow launches down, so the sweep records one now and
    //! then, as a checkpoint for all work so far.
    //!
    //! `TEvents` has `record()`, which gives a pointer to such an event or null if none can be had now, and
    //! `canQuery()`. An event has `isReached()`.
    template<typename TEvents>
    class KeptAlive
    {
    public:
        explicit KeptAlive(TEvents events) : m_events(events)
        {
        }

        //! Call it after the work is queued. If it returns true, have a library thread run `sweep`.
        [[nodiscard]] auto add(OwnerList owners, bool waitFollows) -> bool
        {
            std::lock_guard const lock(m_mutex);
            m_added += owners.size();
            m_owners.splice(m_owners.end(), owners);
            return !waitFollows && !std::exchange(m_sweeping, true);
        }

        //! Call it if no thread could be started for `sweep`. The next `add` then returns true again.
        void postponeSweep()
        {
            std::lock_guard const lock(m_mutex);
            m_sweeping = false;
        }

        [[nodiscard]] auto added() -> std::uint64_t
        {
            std::lock_guard const lock(m_mutex);
            return m_added;
        }

        [[nodiscard]] auto isEmpty() -> bool
        {
            std::lock_guard const lock(m_mutex);
            return m_owners.empty();
        }

        //! Records an event after the work so far. Call it before queueing something that may wait for long, so that
        //! the earlier owners are released meanwhile.
        void addCheckpoint()
        {
            std::lock_guard const lock(m_mutex);
            if(!m_owners.empty() && (m_checkpoints.empty() || m_checkpoints.back().count != m_added))
                if(auto event = m_events.record())
                {
                    ++m_checkpointCount;
                    m_checkpoints.push_back({std::move(event), m_added});
                }
        }

        //! How many events `addCheckpoint` has recorded.
        [[nodiscard]] auto checkpointCount() const -> std::uint64_t
        {
            return m_checkpointCount;
        }

        //! Releases the first `count` owners ever added. Their work must be done.
        void release(std::uint64_t count)
        {
            if(count == 0)
                return;
            std::lock_guard const releasing(m_releasing);
            for(std::unique_lock lock(m_mutex); m_added - m_owners.size() < count; lock.lock())
            {
                auto owner = std::move(m_owners.front());
                m_owners.pop_front();
                while(!m_checkpoints.empty() && m_checkpoints.front().count <= m_added - m_owners.size())
                    m_checkpoints.pop_front();
                lock.unlock();
                owner.reset();
            }
        }

        //! Releases the owners of finished work until none is left. It polls, at growing intervals.
        void sweep()
        {
            using std::chrono::microseconds;
            for(microseconds pause{500};; pause = smaller(2 * pause, microseconds{8000}))
            {
                {
                    std::unique_lock lock(m_mutex);
                    m_wakeUp.wait_for(lock, pause, [&] { return m_closed; });
                    m_sweeping = !m_owners.empty() && !m_closed;
                    if(!m_sweeping)
                        return;
                }
                // Not blocking, because the thread that is releasing may be waiting for this one to end.
                if(std::unique_lock const releasing(m_releasing, std::try_to_lock); releasing)
                    release(finishedCount());
            }
        }

        //! Ends the sweep; the caller releases the rest.
        void close()
        {
            std::lock_guard const lock(m_mutex);
            m_closed = true;
            m_wakeUp.notify_all();
        }

    private:
        //! An event that follows the work of the first `count` owners.
        struct Checkpoint
        {
            decltype(std::declval<TEvents>().record()) event;
            std::uint64_t count;
        };

        //! How many of the owners ever added belong to finished work. Returns 0 if the runtime fails: it will fail
        //! again in the user's next call, which can report it.
        auto finishedCount() -> std::uint64_t
        try
        {
            addCheckpoint();
            std::lock_guard const lock(m_mutex);
            if(!m_events.canQuery())
                return 0;
            std::uint64_t count = 0;
            for(auto at = m_checkpoints.begin(); at != m_checkpoints.end() && at->event->isReached(); ++at)
                count = at->count;
            return count;
        }
        catch(std::exception const&)
        {
            return 0;
        }

        TEvents m_events;
        //! Locked while deleters run, so that `wait` returns only after them.
        std::recursive_mutex m_releasing;
        std::mutex m_mutex;
        std::condition_variable m_wakeUp;
        OwnerList m_owners;
        std::list<Checkpoint> m_checkpoints;
        std::uint64_t m_added = 0;
        std::atomic<std::uint64_t> m_checkpointCount{0};
        bool m_sweeping = false;
        bool m_closed = false;
    };
} // namespace alpaka::detail
