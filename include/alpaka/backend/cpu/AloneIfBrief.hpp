#pragma once

// Waking the other threads takes longer than a small reduction, but the cost of a user's function is unknown. So it is
// measured. The work is cut into the same parts either way, and no result depends on who runs them.

#include "alpaka/runtime/Workload.hpp"

#include <chrono>

namespace alpaka::detail
{
    //! What one thread has learnt about the launches of one kernel.
    class Brevity
    {
    public:
        //! Runs all parts on the calling thread, or else calls `share`.
        ALPAKA_FN_OUTLINED void run(Workload const& work, std::size_t positions, void (*share)(Workload const&))
        {
            bool const isAlone = positions <= m_mostAlone;
            if(!isAlone && m_launchesToWait != 0)
            {
                --m_launchesToWait;
                return share(work);
            }
            auto const start = std::chrono::steady_clock::now();
            if(isAlone)
                for(std::size_t worker = 0; worker != work.workers; ++worker)
                    work.runPart(worker, worker, work.workers);
            else
                share(work);
            auto const time = larger(Time(std::chrono::steady_clock::now() - start), Time(1));
            if(isAlone)
            {
                m_mostAlone
                    = positions * static_cast<std::size_t>(brief.count()) / static_cast<std::size_t>(time.count());
                if(time > brief)
                    m_launchesToWait = static_cast<std::size_t>(time / lossPerLaunch);
            }
            else if(time < worthATry)
                m_mostAlone = positions;
        }

        //! No launch of more positions is brief.
        static constexpr std::size_t mostPositions = 16384;

    private:
        using Time = std::chrono::nanoseconds;

        static constexpr Time brief{1500};
        static constexpr Time worthATry{100'000};
        //! The average that a launch may lose to tries that fail.
        static constexpr Time lossPerLaunch{100};

        std::size_t m_mostAlone = 0;
        std::size_t m_launchesToWait = 0;
    };

    //! A job over a MaybeBriefSpace.
    template<typename TJob>
    concept MaybeBrief = requires(TJob const& job) { job.positions; };

    //! The scheduler of a `TWork` with such a job.
    template<typename TScheduler, typename TWork>
    struct AloneIfBrief
    {
        void run(TWork const& work) const
        {
            thread_local Brevity brevity;
            auto const share = [](Workload const& all) { TScheduler{}.run(all); };
            if(work.workers == 1 || work.count == 1 || work.job.positions > Brevity::mostPositions)
                share(work);
            else
                brevity.run(work, work.job.positions, share);
        }
    };
} // namespace alpaka::detail
