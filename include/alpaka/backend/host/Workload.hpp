#pragma once

// Work that host threads share, without its kernel's type.

#include "alpaka/launch/Parts.hpp"

#include <atomic>

namespace alpaka::detail
{
    struct Workload;

    //! The threads of a CPU back-end.
    struct Team
    {
        std::size_t (*workers)();
        void (*run)(Workload const& work);
        //! Waits for the others within `run`. Null unless they all run at once.
        void (*barrier)();
    };

    //! How many chunks of `balanced` work there are for each thread.
    inline constexpr std::size_t chunksPerWorker = 64;

    //! What a scheduler runs: the items `0` to `count`, in chunks, each on a worker with a number below `workers`.
    struct Workload
    {
        void (*runChunk)(Workload const& self, std::size_t worker, std::size_t first, std::size_t last);
        std::size_t count;
        std::size_t workers;
        //! Null if only its own task can run it.
        Team const* team = nullptr;
        bool isBalanced = false;
        //! One thread's work that starts no threads itself, so that a graph may run it within any team.
        bool suitsAnyTeam = false;

        //! Runs part `part` of `parts` even ones.
        ALPAKA_FN_OUTLINED void runPart(std::size_t worker, std::size_t part, std::size_t parts) const
        {
            if(auto const all = Parts::forThreads(count, parts); part < all.count)
                runChunk(*this, worker, all.first(part), all.last(part));
        }

        //! Runs chunks until none is left. The workers share `taken`, which starts at 0.
        void runFreeChunks(std::size_t worker, std::atomic<std::size_t>& taken) const
        {
            auto const chunks = Parts::forThreads(count, workers * chunksPerWorker);
            for(auto chunk = taken++; chunk < chunks.count; chunk = taken++)
                runChunk(*this, worker, chunks.first(chunk), chunks.last(chunk));
        }
    };

    template<typename TScheduler>
    consteval auto makeTeam() -> Team
    {
        Team team{[]() -> std::size_t { return TScheduler::workers(); }, nullptr, nullptr};
        team.run = [](Workload const& work) { TScheduler{}.run(work); };
        if constexpr(requires { TScheduler::barrier(); })
            team.barrier = &TScheduler::barrier;
        return team;
    }

    template<typename TScheduler>
    inline constexpr Team teamOf = makeTeam<TScheduler>();

    //! Has the threads of any scheduler take chunks as they become free.
    template<typename TScheduler>
    struct Balancing
    {
        void run(Workload const& work) const
        {
            struct Takers : Workload
            {
                Workload const* shared;
                std::atomic<std::size_t>* taken;
            };

            auto const take = [](Workload const& self, std::size_t worker, std::size_t, std::size_t)
            {
                auto const& takers = static_cast<Takers const&>(self);
                takers.shared->runFreeChunks(worker, *takers.taken);
            };
            struct alignas(cacheLineBytes)
            {
                std::atomic<std::size_t> taken{0};
            } line;

            TScheduler{}.run(Takers{{take, smaller(work.workers, work.count), work.workers}, &work, &line.taken});
        }
    };
} // namespace alpaka::detail
