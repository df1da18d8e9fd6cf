#pragma once

// A barrier that makes no system call while all threads are running. GNU OpenMP's makes one every time.

#include "alpaka/target/Compiler.hpp"
#include "alpaka/target/SpinPause.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace alpaka::detail
{
    //! A dissemination barrier: in round `k`, each thread waits for the one whose number is lower by 2^k. No cache line
    //! has two writers.
    class SpinBarrier
    {
    public:
        //! How many rounds a thread has begun.
        struct alignas(2 * cacheLineBytes) Progress
        {
            std::atomic<std::uint64_t> rounds{0};
            std::atomic<bool> hasSleeper{false};
        };

        //! `progress` has an entry for each thread. They may be those of an earlier barrier.
        explicit SpinBarrier(Progress* progress) : m_progress(progress)
        {
        }

        //! Returns once all `threads` have called it. Each thread keeps its own count of `rounds`. They all start it at
        //! one value, which no Progress exceeds.
        void arriveAndWait(std::size_t thread, std::size_t threads, std::uint64_t& rounds)
        {
            auto& own = m_progress[thread];
            for(std::size_t distance = 1; distance < threads; distance *= 2)
            {
                publish<std::memory_order_release>(own, ++rounds);
                await(own, m_progress[thread >= distance ? thread - distance : thread + threads - distance], rounds);
            }
        }

        //! Each thread calls it after its last `arriveAndWait`.
        void leave(std::size_t thread, std::uint64_t rounds)
        {
            publish<std::memory_order_seq_cst>(m_progress[thread], rounds);
        }

    private:
        //! A few microseconds of polling, and then about a millisecond of offering the core to other threads.
        static constexpr int spins = 256;
        static constexpr int yields = 2048;

        //! The faster `release` may overlook a thread that is just falling asleep. So a thread publishes once more,
        //! with `seq_cst`, before it waits for long or leaves.
        template<std::memory_order Order>
        void publish(Progress& own, std::uint64_t rounds)
        {
            own.rounds.store(rounds, Order);
            if(own.hasSleeper)
                wakeSleepers(own);
        }

        void await(Progress& own, Progress& other, std::uint64_t rounds)
        {
            for(int tries = 0; other.rounds.load(std::memory_order_acquire) < rounds; ++tries)
                if(tries < spins)
                    detail::spinPause();
                else if(tries == spins)
                    publish<std::memory_order_seq_cst>(own, rounds);
                else if(tries < spins + yields)
                    std::this_thread::yield();
                else
                    sleep(other, rounds);
        }

        [[gnu::cold]] void sleep(Progress& other, std::uint64_t rounds)
        {
            std::unique_lock lock(m_mutex);
            // Both sides store before they load, so at least one of them sees the other.
            other.hasSleeper = true;
            if(other.rounds < rounds)
                m_progressMade.wait(lock);
        }

        [[gnu::cold]] void wakeSleepers(Progress& own)
        {
            std::lock_guard const lock(m_mutex);
            own.hasSleeper = false;
            m_progressMade.notify_all();
        }

        Progress* m_progress;
        std::mutex m_mutex;
        std::condition_variable m_progressMade;
    };
} // namespace alpaka::detail
