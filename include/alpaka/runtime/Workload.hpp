#pragma once

// Work that host threads share, without its kernel's type.

#include "alpaka/launch/Parts.hpp"
#include "alpaka/runtime/fusion/StepReader.hpp"

#include <atomic>

namespace alpaka::detail
{
    struct Workload;

    //! A CPU back-end's scheduler, without its type.
    struct AnyScheduler
    {
        std::size_t (*workers)();
        void (*run)(Workload const& work);
        //! A barrier for the threads inside `run`. Null unless the scheduler runs them all at once.
        void (*barrier)();
        //! Beside `barrier`: how many threads are inside `run` if each has a core, so that they may spin. Otherwise 0.
        std::size_t (*spinningThreads)();
    };

    //! How many chunks of `balanced` work there are for each thread.
    inline constexpr std::size_t chunksPerWorker = 64;

    //! What a scheduler runs: the items `0` to `count`, in chunks, each on a worker with a number below `workers`.
    struct Workload
    {
        void (*runChunk)(Workload const& self, std::size_t worker, std::size_t first, std::size_t last);
        std::size_t count;
        std::size_t workers;
        //! The scheduler through which a graph may run this work. It is null with a custom OpenMP schedule.
        AnyScheduler const* scheduler = nullptr;
        bool isBalanced = false;
        //! Set for single-threaded work that starts no threads itself, so that a graph may run it in any scheduler's
        //! threads.
        bool suitsAnyScheduler = false;

        //! Work that can be fused hides this.
        static void describe(StepReader& /*reader*/)
        {
        }

        //! Splits the items evenly into `parts`, and runs the one numbered `part`.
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
    consteval auto eraseScheduler() -> AnyScheduler
    {
        AnyScheduler scheduler{[]() -> std::size_t { return TScheduler::workers(); }, nullptr, nullptr, nullptr};
        scheduler.run = [](Workload const& work) { TScheduler{}.run(work); };
        if constexpr(requires { TScheduler::barrier(); })
        {
            scheduler.barrier = &TScheduler::barrier;
            scheduler.spinningThreads = &TScheduler::spinningThreads;
        }
        return scheduler;
    }

    template<typename TScheduler>
    inline constexpr AnyScheduler anyScheduler = eraseScheduler<TScheduler>();

    //! Adds dynamic load balancing to a scheduler: each thread takes the next chunk when it becomes free.
    template<typename TScheduler>
    struct Balancing
    {
        void run(Workload const& work) const
        {
            struct BalancedWorkload : Workload
            {
                Workload const* shared;
                std::atomic<std::size_t>* taken;
            };

            auto const take = [](Workload const& self, std::size_t worker, std::size_t, std::size_t)
            {
                auto const& balancing = static_cast<BalancedWorkload const&>(self);
                balancing.shared->runFreeChunks(worker, *balancing.taken);
            };
            struct alignas(cacheLineBytes)
            {
                std::atomic<std::size_t> taken{0};
            } counter;

            TScheduler{}.run(
                BalancedWorkload{{take, smaller(work.workers, work.count), work.workers}, &work, &counter.taken});
        }
    };
} // namespace alpaka::detail
