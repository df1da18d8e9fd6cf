// Blocks take turns. Within a block, a thread runs until it has to wait, and a warp gets as far ahead of the others
// as it can, which exposes missing barriers.

#include "machine/Launch.hpp"
#include "machine/Rendezvous.hpp"
#include "machine/Settings.hpp"
#include "machine/Thread.hpp"

namespace ptxrun
{
    namespace
    {
        class Scheduler
        {
        public:
            Scheduler(Launch const& launch, std::span<Thread> threads)
                : m_launch(launch)
                , m_spaces(launch)
                , m_threads(threads)
            {
                for(unsigned index = 0; index != m_threads.size(); ++index)
                    m_threads[index].startLaunch(launch, m_spaces, index);
            }

            void runBlock(dim3 index)
            {
                m_spaces.startBlock();
                for(auto& thread : m_threads)
                    thread.startBlock(index);
                try
                {
                    while(runRound())
                        ;
                }
                catch(KernelFault const& failure)
                {
                    throw KernelFault(failure.status, failure.what() + describePlace(index));
                }
            }

            [[nodiscard]] auto executed() const -> std::uint64_t
            {
                return m_executed;
            }

        private:
            // Both limits let a thread that spins on another one's store make way for it.
            static constexpr unsigned instructionsPerTurn = 100'000;
            static constexpr unsigned turnsPerWarp = 64;

            //! Gives every warp a go. Returns false once all threads have finished.
            auto runRound() -> bool
            {
                auto const warps = (m_threads.size() + warpLanes - 1) / warpLanes;
                auto const executedBefore = m_executed;
                for(std::size_t turn = 0; turn != warps; ++turn)
                {
                    auto const rest = m_threads.subspan(inTurn(turn, warps) * warpLanes);
                    runWarp(rest.first(std::min<std::size_t>(warpLanes, rest.size())));
                }

                auto const alive = m_threads.size() - count(Thread::State::finished);
                if(alive == 0)
                    return false;
                auto const atBarrier = count(Thread::State::atBarrier);
                if(atBarrier == alive)
                    releaseBarrier(m_threads);
                else if(m_executed == executedBefore && count(Thread::State::ready) == 0)
                    fault(
                        cudaErrorLaunchTimeout,
                        "deadlock: %zu of %zu threads are at a barrier, the others in a warp operation",
                        atBarrier,
                        alive);
                return true;
            }

            void runWarp(std::span<Thread> warp)
            {
                for(unsigned turn = 0; turn != turnsPerWarp; ++turn)
                {
                    for(std::size_t lane = 0; lane != warp.size(); ++lane)
                        if(auto& thread = warp[inTurn(lane, warp.size())]; thread.state == Thread::State::ready)
                            runThread(thread);
                    if(!releaseWarpOperations(warp) && !releaseActiveMask(warp))
                        return;
                }
            }

            void runThread(Thread& thread)
            {
                thread.state = Thread::State::running;
                unsigned steps = 0;
                for(; steps != instructionsPerTurn && thread.state == Thread::State::running; ++steps)
                {
                    auto const& instruction = *thread.next++;
                    if(thread.read<bool>(instruction.guard))
                        instruction.execute(thread, instruction);
                }
                m_executed += steps;
                if(thread.state == Thread::State::running)
                    thread.state = Thread::State::ready;
            }

            [[nodiscard]] auto inTurn(std::size_t turn, std::size_t total) const -> std::size_t
            {
                return m_reverse ? total - 1 - turn : turn;
            }

            [[nodiscard]] auto count(Thread::State state) const -> std::size_t
            {
                return static_cast<std::size_t>(std::ranges::count(m_threads, state, &Thread::state));
            }

            //! Names the block and, unless the fault is the whole block's, the thread and its instruction.
            [[nodiscard]] auto describePlace(dim3 block) const -> std::string
            {
                auto place = formatted("; block (%u, %u, %u)", block.x, block.y, block.z);
                auto const culprit = std::ranges::find(m_threads, Thread::State::running, &Thread::state);
                if(culprit == m_threads.end())
                    return place;
                auto const& instruction = culprit->current();
                place += formatted(", thread %td, ", culprit - m_threads.begin());
                place += instruction.text;
                auto const& files = m_launch.module->sourceFiles;
                if(auto const file = files.find(instruction.file); file != files.end())
                    place += formatted(" at %s:%d", std::string(file->second).c_str(), instruction.line);
                return place;
            }

            Launch const& m_launch;
            AddressSpaces m_spaces;
            std::span<Thread> m_threads;
            std::uint64_t m_executed = 0;
            bool m_reverse = settings().reverse;
        };
    } // namespace

    auto runGrid(Launch const& launch) -> std::uint64_t
    {
        // Kept between launches, because allocating their registers takes longer than a small kernel runs.
        thread_local std::vector<Thread> threads;
        std::size_t const count = launch.blockSize.x * launch.blockSize.y * launch.blockSize.z;
        threads.resize(std::max(threads.size(), count));

        Scheduler scheduler(launch, std::span(threads).first(count));
        for(unsigned z = 0; z != launch.gridSize.z; ++z)
            for(unsigned y = 0; y != launch.gridSize.y; ++y)
                for(unsigned x = 0; x != launch.gridSize.x; ++x)
                    scheduler.runBlock({x, y, z});
        return scheduler.executed();
    }
} // namespace ptxrun
