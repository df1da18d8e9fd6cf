#pragma once

// A fiber's stack and guard take two memory mappings, whose number Linux limits. So all threads share the BlockFibers.

#include "alpaka/runtime/ThreadKept.hpp"
#include "alpaka/target/Forks.hpp"

#include <pthread.h>

#include <atomic>
#include <cstdio>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    //! Hands out seats, each a BlockFibers with a quota of stacks, and makes callers wait while the process's budget of
    //! stacks is used up. The quota is taken before a block starts: a block that waited halfway might hold a lock that
    //! the running ones need.
    template<typename TFibers>
    class ALPAKA_PROCESS_WIDE FiberSeats
    {
    public:
        struct alignas(128) Seat
        {
            std::atomic<bool> isTaken{true};
            //! The launch and the thread that have taken the seat.
            std::atomic<void const*> launch{nullptr};
            std::atomic<pthread_t> thread{};
            //! Only the thread that has taken the seat touches `stacks` and `fibers`.
            std::size_t stacks = 0;
            std::unique_ptr<TFibers> fibers;
            ForkStamp process;

            auto tryToTake() -> bool
            {
                return !isTaken.load(std::memory_order_relaxed) && !isTaken.exchange(true, std::memory_order_acquire);
            }

            void release()
            {
                launch.store(nullptr, std::memory_order_relaxed);
                thread.store({}, std::memory_order_relaxed);
                isTaken.store(false, std::memory_order_release);
            }
        };

        struct ReleaseSeat
        {
            void operator()(Seat* seat) const
            {
                thisThread().last = seat;
                seat->release();
            }
        };

        //! Blocks until a seat with that many stacks is free, and prefers this thread's last one. `launch` is the same
        //! for all workers of one launch.
        static auto take(std::size_t stacks, void const* launch) -> std::unique_ptr<Seat, ReleaseSeat>
        {
            auto* seat = thisThread().last;
            bool const isFree = seat != nullptr && !seat->process.isInherited() && seat->tryToTake();
            if(!isFree || seat->stacks < stacks)
            {
                if(isFree)
                    seat->isTaken = false;
                seat = &instance().await(stacks, launch);
                ThreadKept<FreeStacksAtThreadExit>::get();
            }
            seat->launch.store(launch, std::memory_order_relaxed);
            seat->thread.store(pthread_self(), std::memory_order_relaxed);
            return std::unique_ptr<Seat, ReleaseSeat>(seat);
        }

    private:
        //! Trivially destructible, so that the destructors of other thread-local objects may still launch kernels.
        struct OfThread
        {
            Seat* last = nullptr;
        };

        static auto thisThread() -> OfThread&
        {
            return detail::threadWide<OfThread>();
        }

        struct FreeStacksAtThreadExit
        {
            ~FreeStacksAtThreadExit()
            {
                std::lock_guard const lock(mutex());
                if(auto* const seat = thisThread().last)
                    instance().freeStacksIfIdle(*seat);
            }
        };

        static constexpr unsigned pollMicroseconds = 2000;

        static auto instance() -> FiberSeats&
        {
            return detail::processWide<FiberSeats>();
        }

        static auto mutex() -> std::mutex&
        {
            return instance().m_mutex;
        }

        //! In a forked child, takes back the seats of the threads that it does not have. Their fibers, in mid-run, are
        //! leaked.
        void adopt(Seat& seat)
        {
            if(seat.isTaken && seat.thread != detail::forks().survivor)
            {
                static_cast<void>(seat.fibers.release()); // NOLINT(bugprone-unused-return-value)
                m_stacks -= std::exchange(seat.stacks, 0);
                seat.release();
            }
            seat.process = {};
        }

        auto await(std::size_t stacks, void const* launch) -> Seat&
        {
            for(;; ::usleep(pollMicroseconds))
            {
                std::lock_guard const lock(mutex());
                bool isNested = false;
                bool launchRuns = false;
                for(auto& seat : m_seats)
                {
                    if(seat.process.isInherited())
                        adopt(seat);
                    isNested = isNested || seat.thread == pthread_self();
                    launchRuns = launchRuns || seat.launch == launch;
                }
                // A quarter of the mappings is left to the program. A launch's first block may use half of that
                // reserve, since the running kernels may be waiting for it. A launch from inside a kernel never waits.
                auto const eighths = std::size_t{launchRuns ? 6U : 7U};
                if(auto* const seat = find(stacks, m_mappings / 8 * eighths / 2, isNested))
                {
                    seat->launch = launch;
                    return *seat;
                }
            }
        }

        void freeStacksIfIdle(Seat& seat)
        {
            if(!seat.tryToTake())
                return;
            seat.fibers.reset();
            m_stacks -= std::exchange(seat.stacks, 0);
            seat.isTaken = false;
        }

        //! An idle seat with `least` to `most` stacks, or null.
        auto takeIdle(std::size_t least, std::size_t most) -> Seat*
        {
            for(auto& seat : m_seats)
                if(seat.tryToTake())
                {
                    if(seat.stacks >= least && seat.stacks <= most)
                        return &seat;
                    seat.isTaken = false;
                }
            return nullptr;
        }

        //! Takes a seat for `stacks`, or returns null if the total would exceed `mostStacks`. The idle seats of other
        //! threads keep their stacks while there is room.
        auto find(std::size_t stacks, std::size_t mostStacks, bool isNested) -> Seat*
        {
            // If this thread's last seat is idle, it was too small or has only just been released.
            if(auto* const own = thisThread().last)
                freeStacksIfIdle(*own);
            auto const fits = [&] { return m_stacks == 0 || m_stacks + stacks <= mostStacks; };
            if(isNested || !fits())
                if(auto* const ready = takeIdle(stacks, 2 * stacks - 1))
                    return ready;
            for(auto& seat : m_seats)
                if(!fits())
                    freeStacksIfIdle(seat);
            if(!fits() && !isNested)
                return nullptr;
            auto* seat = takeIdle(0, 0);
            if(seat == nullptr)
                seat = &m_seats.emplace_back();
            seat->stacks = stacks;
            m_stacks += stacks;
            return seat;
        }

        std::size_t m_mappings = system::mostMappings();
        std::size_t m_stacks = 0;
        std::deque<Seat> m_seats;
        ForkSafeMutex m_mutex;
    };
} // namespace alpaka::detail
