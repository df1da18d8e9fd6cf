#pragma once

// Each fiber's stack and guard are two of the memory mappings that Linux limits, so the process shares its teams.

#include "alpaka/backend/host/Forks.hpp"
#include "alpaka/backend/host/ThreadKept.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace alpaka::detail
{
    //! Hands out teams, each with the right to a number of stacks, and makes callers wait while those are used up.
    //! The right is taken before a block starts: one that waited halfway might hold a lock that the running ones need.
    template<typename TTeam>
    class ALPAKA_PROCESS_WIDE FiberSeats
    {
    public:
        struct alignas(128) Seat
        {
            std::atomic<bool> isTaken{true};
            //! Who has taken it.
            std::atomic<void const*> launch{nullptr};
            std::atomic<std::thread::id> thread{};
            std::atomic<std::uint64_t> uses{0};
            //! Only the taker touches these.
            std::size_t stacks = 0;
            std::unique_ptr<TTeam> team;

            auto tryToTake() -> bool
            {
                return !isTaken.load(std::memory_order_relaxed) && !isTaken.exchange(true, std::memory_order_acquire);
            }

            void leave()
            {
                launch.store(nullptr, std::memory_order_relaxed);
                thread.store({}, std::memory_order_relaxed);
                uses.store(uses.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
                isTaken.store(false, std::memory_order_release);
            }
        };

        struct Leave
        {
            void operator()(Seat* seat) const
            {
                thisThread().last = seat;
                seat->leave();
            }
        };

        FiberSeats()
        {
            if(std::FILE* const file = std::fopen("/proc/sys/vm/max_map_count", "r"))
            {
                if(std::size_t count = 0; std::fscanf(file, "%zu", &count) == 1)
                    m_mappings = count;
                std::fclose(file);
            }
        }

        //! `launch` is the same for all workers of one launch. A thread gets its last seat again if that is free.
        static auto take(std::size_t stacks, void const* launch) -> std::unique_ptr<Seat, Leave>
        {
            auto* seat = thisThread().last;
            bool const isFree = seat != nullptr && seat->tryToTake();
            if(!isFree || seat->stacks < stacks)
            {
                if(isFree)
                    seat->isTaken = false;
                seat = &instance().await(stacks, launch);
                ThreadKept<Vacate>::get();
            }
            seat->launch.store(launch, std::memory_order_relaxed);
            seat->thread.store(std::this_thread::get_id(), std::memory_order_relaxed);
            return std::unique_ptr<Seat, Leave>(seat);
        }

    private:
        //! Without a destructor, so that those of other objects may still launch.
        struct OfThread
        {
            Seat* last = nullptr;
        };

        static auto thisThread() -> OfThread&
        {
            return detail::threadWide<OfThread>();
        }

        struct Vacate
        {
            ~Vacate()
            {
                std::lock_guard const lock(mutex());
                if(auto* const seat = thisThread().last)
                    instance().vacateIfIdle(*seat);
            }
        };

        static constexpr unsigned pollMicroseconds = 2000;
        static constexpr unsigned pollsOfAStall = 250;

        static auto instance() -> FiberSeats&
        {
            return detail::processWide<FiberSeats>();
        }

        static auto mutex() -> std::mutex&
        {
            return instance().m_mutex;
        }

        //! Frees the seats of the threads that a forked child does not have. Their teams are in mid-run, and stay.
        static void vacateInChild(void* owner, ForkWatch::Moment moment)
        {
            if(moment != ForkWatch::Moment::inChild)
                return;
            auto& self = *static_cast<FiberSeats*>(owner);
            for(auto& seat : self.m_seats)
                if(seat.isTaken && seat.thread != std::this_thread::get_id())
                {
                    static_cast<void>(seat.team.release()); // NOLINT(bugprone-unused-return-value)
                    self.m_stacks -= std::exchange(seat.stacks, 0);
                    seat.leave();
                }
        }

        auto await(std::size_t stacks, void const* launch) -> Seat&
        {
            std::uint64_t usesBefore = 0;
            for(unsigned stalled = 0;; ::usleep(pollMicroseconds))
            {
                std::lock_guard const lock(mutex());
                std::uint64_t uses = 0;
                bool isNested = false;
                bool launchRuns = false;
                for(auto const& seat : m_seats)
                {
                    uses += seat.uses;
                    isNested = isNested || seat.thread == std::this_thread::get_id();
                    launchRuns = launchRuns || seat.launch == launch;
                }
                stalled = uses == std::exchange(usesBefore, uses) ? stalled + 1 : 0;
                // A quarter of the mappings is left to the program. Half of that is lent to launches that the running
                // kernels may be waiting for, and one from inside a kernel never waits.
                auto const eighths = std::size_t{stalled >= pollsOfAStall && !launchRuns ? 7U : 6U};
                if(auto* const seat = find(stacks, m_mappings / 8 * eighths / 2, isNested))
                {
                    seat->launch = launch;
                    return *seat;
                }
            }
        }

        void vacateIfIdle(Seat& seat)
        {
            if(!seat.tryToTake())
                return;
            seat.team.reset();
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

        //! Null if that would make more than `mostStacks`. Other threads keep their seats while there is room.
        auto find(std::size_t stacks, std::size_t mostStacks, bool isNested) -> Seat*
        {
            // If its own seat is idle, it was too small or has only just been left.
            if(auto* const own = thisThread().last)
                vacateIfIdle(*own);
            auto const fits = [&] { return m_stacks == 0 || m_stacks + stacks <= mostStacks; };
            if(isNested || !fits())
                if(auto* const ready = takeIdle(stacks, 2 * stacks - 1))
                    return ready;
            for(auto& seat : m_seats)
                if(!fits())
                    vacateIfIdle(seat);
            if(!fits() && !isNested)
                return nullptr;
            auto* seat = takeIdle(0, 0);
            if(seat == nullptr)
                seat = &m_seats.emplace_back();
            seat->stacks = stacks;
            m_stacks += stacks;
            return seat;
        }

        std::size_t m_mappings = 65530;
        std::size_t m_stacks = 0;
        std::deque<Seat> m_seats;
        ForkSafeMutex m_mutex;
        ForkWatch m_forkWatch{this, &vacateInChild};
    };
} // namespace alpaka::detail
