#pragma once

#include "alpaka/backend/gpu/Marker.hpp"

#include <atomic>
#include <chrono>
#include <deque>

namespace alpaka::detail
{
    //! What a stream's pending work keeps alive, let go by a library thread or inside `wait`.
    //! An event after each launch would slow launches down, so that thread records one now and then for all so far.
    template<typename TApi>
    class KeptAlive
    {
    public:
        KeptAlive(DevGpu<TApi> const& dev, typename TApi::Stream stream) : m_dev(dev), m_stream(stream)
        {
        }

        //! Call it after the work is in the stream. If it returns true, have a library thread run `sweep`.
        [[nodiscard]] auto add(std::shared_ptr<void const> owner) -> bool
        {
            std::lock_guard const lock(m_mutex);
            m_owners.push_back(std::move(owner));
            ++m_added;
            return !std::exchange(m_sweeping, true);
        }

        //! Call it if no thread could be had for `sweep`. The next `add` asks again.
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

        //! Marks the end of the work so far. Call it before queueing something that may wait for long.
        void seal()
        {
            std::lock_guard const lock(m_mutex);
            if(m_owners.empty() || (!m_seals.empty() && m_seals.back().count == m_added)
               || detail::isBeingCaptured<TApi>(m_stream))
                return;
            auto marker = std::make_unique<Marker<TApi>>(m_dev);
            marker->record(m_stream);
            ++m_sealed;
            // If a capture has begun meanwhile, the event may be part of it, and a query would then end it.
            if(!detail::isBeingCaptured<TApi>(m_stream))
                m_seals.push_back({std::move(marker), m_added});
        }

        //! How many events `seal` has recorded.
        [[nodiscard]] auto sealed() const -> std::uint64_t
        {
            return m_sealed;
        }

        //! Lets go of the first `count` owners, whose work is done.
        void release(std::uint64_t count)
        {
            if(count == 0)
                return;
            std::lock_guard const releasing(m_releasing);
            for(std::unique_lock lock(m_mutex); m_added - m_owners.size() < count; lock.lock())
            {
                auto owner = std::move(m_owners.front());
                m_owners.pop_front();
                while(!m_seals.empty() && m_seals.front().count <= m_added - m_owners.size())
                    m_seals.pop_front();
                lock.unlock();
                owner.reset();
            }
        }

        //! Polls, ever more slowly, until nothing is kept.
        void sweep()
        {
            using std::chrono::microseconds;
            for(microseconds pause{500};; pause = smaller(2 * pause, microseconds{8000}))
            {
                {
                    std::unique_lock lock(m_mutex);
                    m_hurry.wait_for(lock, pause, [&] { return m_closed; });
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
            m_hurry.notify_all();
        }

    private:
        struct Seal
        {
            std::unique_ptr<Marker<TApi>> marker;
            std::uint64_t count;
        };

        //! A runtime that fails here fails again in the user's next call, which can report it.
        auto finishedCount() -> std::uint64_t
        try
        {
            detail::selectOnLibraryThread<TApi>(m_dev.getNativeHandle());
            seal();
            std::lock_guard const lock(m_mutex);
            std::uint64_t count = 0;
            for(auto at = m_seals.begin(); at != m_seals.end() && at->marker->isReached(); ++at)
                count = at->count;
            return count;
        }
        catch(std::exception const&)
        {
            return 0;
        }

        DevGpu<TApi> m_dev;
        typename TApi::Stream m_stream;
        //! OwnedAccessor while deleters run, so that `wait` returns only after them.
        std::recursive_mutex m_releasing;
        std::mutex m_mutex;
        std::condition_variable m_hurry;
        std::deque<std::shared_ptr<void const>> m_owners;
        std::deque<Seal> m_seals;
        std::uint64_t m_added = 0;
        std::atomic<std::uint64_t> m_sealed{0};
        bool m_sweeping = false;
        bool m_closed = false;
    };
} // namespace alpaka::detail
