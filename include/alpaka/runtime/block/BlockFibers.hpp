#pragma once

#include "alpaka/runtime/block/Fiber.hpp"
#include "alpaka/runtime/block/FiberSeats.hpp"
#include "alpaka/target/ExceptionsInFlight.hpp"

#include <exception>
#include <memory>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! Runs blocks one after another on one host thread, with their threads as fibers.
    //!
    //! A fiber runs one kernel thread after another, and a new fiber starts only when a thread has to wait. So a kernel
    //! without barriers needs no switch. A barrier opens when no thread can run any more, so threads that have returned
    //! never hold it up.
    class BlockFibers
    {
    public:
        static constexpr std::uint32_t maxThreads = 1024;
        static constexpr std::uint32_t maxWarpSize = 64;

        struct Work
        {
            //! Runs the kernel for as long as `claim` gives threads.
            void (*runThreads)(void const* job, BlockFibers& fibers);
            void const* job;
            std::size_t firstBlock;
            std::size_t lastBlock;
            std::uint32_t threads;
            std::uint32_t warpSize;
        };

        //! The words that the lanes of a warp contribute to one warp operation, with masks of the lanes that took part
        //! and of those whose word is not 0.
        struct Exchange
        {
            std::uint64_t lanes = 0;
            std::uint64_t nonZero = 0;
            std::uint32_t words[maxWarpSize] = {};
        };

        //! Returns when all blocks are done, or rethrows the first exception once all fibers have unwound. All workers
        //! of one launch pass the same address as `launch`.
        static void run(Work const& work, void const* launch)
        {
            auto const seat = FiberSeats<BlockFibers>::take(work.threads, launch);
            auto& fibers = seat->fibers;
            if(!fibers || fibers->m_stackBytes != getFiberStackBytes())
                fibers = std::make_unique<BlockFibers>();
            if(auto const error = fibers->runAll(work))
                std::rethrow_exception(error);
        }

        //! Gives the calling fiber its next thread, if there is one to start.
        ALPAKA_FN_INLINE auto claim(std::uint32_t& thread) -> bool
        {
            if(m_nextThread == m_work.threads)
            {
                if(m_busyFibers != 1 || m_block + 1 == m_work.lastBlock || m_error)
                    return false;
                startBlock(m_block + 1);
            }
            thread = m_nextThread++;
            return true;
        }

        [[nodiscard]] auto block() const -> std::size_t
        {
            return m_block;
        }

        [[nodiscard]] auto warpSize() const -> std::uint32_t
        {
            return m_work.warpSize;
        }

        //! The running thread's flag: see `contract::Block`.
        [[nodiscard]] auto isDivergent() const -> bool&
        {
            return m_running->isDivergent;
        }

        //! Returns the number of true votes.
        ALPAKA_FN_INLINE auto barrier(bool vote) -> int
        {
            m_votes += vote ? 1 : 0;
            m_atBarrier.push(*m_running);
            suspend();
            return m_lastVotes;
        }

        //! Now and then lets the other threads run, in case the caller spins on something that one of them must write.
        ALPAKA_FN_INLINE void pause()
        {
            if(++m_pauses % 64 == 0)
                yield();
        }

        //! Contributes `word`, and waits for the warp's other lanes that have not returned. The result is valid until
        //! the caller waits again.
        auto exchange(std::uint32_t thread, std::uint32_t word) -> Exchange const&
        {
            auto& warp = m_warps[thread / m_work.warpSize];
            auto const lane = thread % m_work.warpSize;
            warp.pending.lanes |= std::uint64_t{1} << lane;
            warp.pending.nonZero |= std::uint64_t{word != 0} << lane;
            warp.pending.words[lane] = word;
            warp.waiting.push(*m_running);
            if(++warp.arrived == warp.living)
                release(warp);
            suspend();
            return warp.published;
        }

        //! With warps of several lanes, each thread calls this when it has returned from the kernel.
        void retire(std::uint32_t thread)
        {
            auto& warp = m_warps[thread / m_work.warpSize];
            if(--warp.living == warp.arrived && warp.arrived != 0)
                release(warp);
        }

    private:
        struct Fiber : Context
        {
            using Context::Context;
            BlockFibers* fibers = nullptr;
            Fiber* next = nullptr;
            bool isDivergent = false;
        };

        struct FiberQueue
        {
            Fiber* first = nullptr;
            Fiber* last = nullptr;

            void push(Fiber& fiber)
            {
                fiber.next = nullptr;
                (first == nullptr ? first : last->next) = &fiber;
                last = &fiber;
            }

            auto pop() -> Fiber&
            {
                return *std::exchange(first, first->next);
            }

            void takeAll(FiberQueue& other)
            {
                if(other.first == nullptr)
                    return;
                (first == nullptr ? first : last->next) = std::exchange(other.first, nullptr);
                last = other.last;
            }
        };

        struct Warp
        {
            Exchange pending;
            Exchange published;
            FiberQueue waiting;
            std::uint32_t arrived = 0;
            std::uint32_t living = 0;
        };

        //! Thrown to unwind the threads that were waiting when another one threw.
        struct Cancelled
        {
        };

        auto runAll(Work const& work) -> std::exception_ptr
        {
            m_work = work;
            m_warps.resize(work.warpSize == 1 ? 0 : core::divCeil(work.threads, work.warpSize));
            m_host.fibers = this;
            startBlock(work.firstBlock);
            m_running = &wakeIdle();
            m_exceptions = &detail::exceptionsOfThisThread();
            switchFrom(m_host);
            return std::exchange(m_error, nullptr);
        }

        void startBlock(std::size_t block)
        {
            m_block = block;
            m_nextThread = 0;
            auto left = m_work.threads;
            for(auto& warp : m_warps)
                left -= warp.living = smaller(left, m_work.warpSize);
        }

        //! Every fiber's entry function. Between launches a fiber is parked here, with nothing on its stack to destroy.
        static void serve(Context::Transfer from)
        {
            auto& fibers = *static_cast<Fiber&>(Context::arrive(from)).fibers;
            for(auto& self = *fibers.m_running;;)
            {
                try
                {
                    fibers.m_work.runThreads(fibers.m_work.job, fibers);
                }
                catch(...)
                {
                    fibers.cancel();
                }
                --fibers.m_busyFibers;
                self.next = std::exchange(fibers.m_idle, &self);
                fibers.m_running = fibers.m_busyFibers == 0 ? &fibers.m_host : &fibers.pickSlowly();
                self.switchTo(*fibers.m_running);
            }
        }

        void cancel()
        {
            if(!m_error)
                m_error = std::current_exception();
            m_nextThread = m_work.threads;
        }

        //! Runs other fibers until this one is resumed. The caller must have added it to a FiberQueue.
        ALPAKA_FN_INLINE void suspend()
        {
            auto& self = *m_running;
            m_running = m_ready.first != nullptr && m_nextThread == m_work.threads ? &m_ready.pop() : &pickSlowly();
            if(m_ready.first != nullptr)
                m_ready.first->prefetch();
            if(m_running != &self)
                switchFrom(self);
            if(m_error)
                unwind();
        }

        //! The next fiber sees none of the exceptions that this one is throwing or handling.
        ALPAKA_FN_INLINE void switchFrom(Fiber& self)
        {
            if(detail::seldom(m_exceptions->exist()))
                return switchWithExceptionsFrom(self);
            self.switchTo(*m_running);
        }

        ALPAKA_FN_OUTLINED void switchWithExceptionsFrom(Fiber& self)
        {
            auto const own = std::exchange(*m_exceptions, {});
            self.switchTo(*m_running);
            *m_exceptions = own;
        }

        [[noreturn]] ALPAKA_FN_OUTLINED static void unwind()
        {
            throw Cancelled{}; // NOLINT(hicpp-exception-baseclass)
        }

        ALPAKA_FN_OUTLINED void yield()
        {
            m_ready.push(*m_running);
            suspend();
        }

        //! The next fiber to run: one for a thread that has not started, or else a ready one. If none is ready, it
        //! completes the pending warp operations, or else opens the barrier.
        ALPAKA_FN_OUTLINED auto pickSlowly() -> Fiber&
        {
            if(m_nextThread != m_work.threads)
                try
                {
                    return wakeIdle();
                }
                catch(...)
                {
                    cancel();
                }
            // A warp operation goes ahead without the lanes that wait at the barrier instead.
            if(m_ready.first == nullptr)
                for(auto& warp : m_warps)
                    if(warp.arrived != 0)
                        release(warp);
            if(m_ready.first == nullptr)
            {
                m_lastVotes = std::exchange(m_votes, 0);
                m_ready.takeAll(m_atBarrier);
            }
            return m_ready.pop();
        }

        auto wakeIdle() -> Fiber&
        {
            if(m_idle == nullptr)
            {
                m_idle = m_fibers.emplace_back(std::make_unique<Fiber>(m_stackBytes, m_fibers.size(), &serve)).get();
                m_idle->fibers = this;
            }
            ++m_busyFibers;
            return *std::exchange(m_idle, m_idle->next);
        }

        void release(Warp& warp)
        {
            warp.published = warp.pending;
            warp.pending.lanes = warp.pending.nonZero = 0;
            warp.arrived = 0;
            m_ready.takeAll(warp.waiting);
        }

        Work m_work{};
        std::size_t m_block = 0;
        std::uint32_t m_nextThread = 0;
        std::uint32_t m_busyFibers = 0;
        std::uint32_t m_pauses = 0;
        int m_votes = 0;
        int m_lastVotes = 0;
        Fiber* m_running = nullptr;
        Fiber* m_idle = nullptr;
        FiberQueue m_ready;
        FiberQueue m_atBarrier;
        std::exception_ptr m_error;
        ExceptionsInFlight* m_exceptions = nullptr;
        std::vector<Warp> m_warps;
        std::size_t m_stackBytes = getFiberStackBytes();
        Fiber m_host;
        std::vector<std::unique_ptr<Fiber>> m_fibers;
    };
} // namespace alpaka::detail
