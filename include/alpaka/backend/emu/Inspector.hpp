#pragma once

// The checks of a running kernel, and the block through which its barriers, warp operations and atomics reach them.

#include "alpaka/backend/emu/Guards.hpp"
#include "alpaka/backend/emu/PromiseCheck.hpp"
#include "alpaka/backend/emu/Races.hpp"
#include "alpaka/kernel/Accelerator.hpp"
#include "alpaka/runtime/block/FiberBlock.hpp"

#include <bit>

namespace alpaka::detail
{
    //! Checks one grid for races, stray writes and divergent barriers while it runs on this host thread. It is called
    //! at every point where the fibers may switch.
    class ALPAKA_PROCESS_WIDE Inspector
    {
    public:
        Inspector(KernelFacts const& kernel, EmuBuffers const& buffers, std::uint32_t threads, std::uint32_t warpSize)
            : m_kernel(kernel)
            , m_buffers(buffers)
            , m_warpSize(warpSize)
            , m_sites(threads, CallSite())
            , m_warps(threads / warpSize + 1)
            , m_causality(threads, warpSize)
        {
            for(auto const& buffer : m_buffers)
                buffer->addTripwires(m_tripwires);
            current() = this;
            elementWatcher = &watch;
        }

        Inspector(Inspector const&) = delete;
        auto operator=(Inspector const&) -> Inspector& = delete;

        ~Inspector()
        {
            current() = nullptr;
            elementWatcher = readWatcher = nullptr;
            ++GuardedMemory::finishedKernels();
        }

        static auto current() -> Inspector*&
        {
            return detail::threadWide<Inspector*>();
        }

        //! Also checks the promise of `fused`, if the launch is under one.
        void watchPromise(PromisedLaunch const& launch)
        {
            m_promise = launch.check.get();
            if(m_promise == nullptr)
                return;
            m_promise->beginLaunch(*launch.step, launch.scratch);
            readWatcher = [](IndexedElement const& element) { current()->m_promise->touch(element, true); };
        }

        void startBlock()
        {
            m_causality.startBlock();
        }

        //! Called before `thread` runs the kernel for `invocation`: see KernelFacts.
        void enter(std::uint32_t thread, std::uint64_t invocation)
        {
            m_causality.start(thread, invocation);
            auto const block = invocation / m_sites.size();
            if(m_living++ != 0 && block != m_block)
                failHere("with threadSlot or threadScratch, no thread may return before its block's last barrier");
            m_block = block;
            m_warps[thread / m_warpSize].living |= laneBit(thread);
        }

        void leave(std::uint32_t thread)
        {
            endTurn();
            if(m_promise != nullptr)
                m_promise->endInvocation(m_causality.invocationOf(thread));
            --m_living;
            m_warps[thread / m_warpSize].living &= ~laneBit(thread);
        }

        void atomic(void const* target, std::size_t bytes, bool blockScoped)
        {
            m_races.atomic(target, bytes, blockScoped);
        }

        void fence()
        {
            m_races.flush();
            m_causality.fence();
        }

        void pause(BlockFibers& fibers, std::uint32_t thread)
        {
            endTurn();
            fibers.pause();
            m_causality.resume(thread);
        }

        //! Returns the number of true votes.
        auto barrier(BlockFibers& fibers, std::uint32_t thread, CallSite site, bool vote) -> int
        {
            endTurn();
            m_sites[thread] = site;
            if(fibers.isDivergent())
                failHere(
                    message("the barrier at ", site.file, ":", site.line, " is inside a block's loop or block::once"));
            // With threadSlot or threadScratch, a thread that has returned waits for the next block at a barrier of
            // the library. That one need not match the others.
            if((m_warps[thread / m_warpSize].living & laneBit(thread)) != 0)
            {
                if(m_firstAtBarrier == nobody)
                    m_firstAtBarrier = thread;
                else if(!isSame(site, m_sites[m_firstAtBarrier]))
                    failDiverged("only some of the block's living threads reach the barrier", m_firstAtBarrier);
            }
            auto const opened = m_openedBarriers;
            auto const votes = fibers.barrier(vote);
            if(opened == m_openedBarriers)
            {
                ++m_openedBarriers;
                m_firstAtBarrier = nobody;
                m_causality.openBarrier();
            }
            m_causality.resume(thread);
            return votes;
        }

        //! Returns the result of `operation`, once all living lanes have come to the same call.
        template<typename TOperation>
        auto inWarp(BlockFibers& fibers, std::uint32_t thread, CallSite site, TOperation operation)
        {
            gather(fibers, thread, site);
            auto const result = operation();
            m_causality.resume(thread);
            m_causality.meetWarp(m_warps[thread / m_warpSize].gathered);
            return result;
        }

        //! The lanes that wait at the same source line once no other lane can run.
        auto activeLanes(BlockFibers& fibers, std::uint32_t thread, CallSite site) -> std::uint64_t
        {
            auto const word = static_cast<std::uint32_t>(site.line) + 1;
            auto const& met = meet(fibers, thread, site, word);
            std::uint64_t lanes = 0;
            for(std::uint32_t lane = 0; lane != m_warpSize; ++lane)
                lanes |= std::uint64_t{met.words[lane] == word} << lane;
            return lanes & met.lanes;
        }

        //! Describes a write outside the buffers that the kernel was given, if there was one.
        auto takeDamage() -> std::string
        {
            std::string first;
            for(auto const& buffer : m_buffers)
                if(auto damage = buffer->takeDamage(); first.empty())
                    first = std::move(damage);
            return first;
        }

    private:
        static constexpr std::uint32_t nobody = BlockFibers::maxThreads;

        struct Warp
        {
            //! A bit for each lane that is inside the kernel.
            std::uint64_t living = 0;
            //! When the last lane came to the latest warp operation.
            std::uint64_t gathered = 0;
        };

        static void watch(IndexedElement const& element)
        {
            if(auto* const promise = current()->m_promise)
                promise->touch(element, false);
            auto& races = current()->m_races;
            if(element.atomic)
                races.atomicByProxy(element);
            else
                races.touch(element);
        }

        static auto isSame(CallSite a, CallSite b) -> bool
        {
            return a.line == b.line && (a.file == b.file || std::strcmp(a.file, b.file) == 0);
        }

        [[nodiscard]] auto laneBit(std::uint32_t thread) const -> std::uint64_t
        {
            return std::uint64_t{1} << thread % m_warpSize;
        }

        //! Checks the running thread's accesses so far, before another thread runs.
        void endTurn()
        {
            m_races.flush();
            for(auto const* const wire : m_tripwires)
                if(*wire != GuardedMemory::pattern)
                    if(auto const damage = takeDamage(); !damage.empty())
                        failHere(damage);
        }

        //! Exchanges `word` within the warp: 0 for a warp operation, anything else for `activeLanes`.
        auto meet(BlockFibers& fibers, std::uint32_t thread, CallSite site, std::uint32_t word)
            -> BlockFibers::Exchange const&
        {
            endTurn();
            m_sites[thread] = site;
            auto const& met = fibers.exchange(thread, word);
            m_causality.resume(thread);
            return met;
        }

        //! Waits for the warp's other lanes, and fails unless all that have not returned are at the same `site`.
        void gather(BlockFibers& fibers, std::uint32_t thread, CallSite site)
        {
            auto const* met = &meet(fibers, thread, site, 0);
            // Lanes that are only in `activeLanes`, within a branch, may still arrive here.
            while(met->nonZero != 0)
                met = &meet(fibers, thread, site, 0);
            auto const living = m_warps[thread / m_warpSize].living;
            auto const absent = living & ~met->lanes;
            auto const firstLane = thread - thread % m_warpSize;
            auto const other = firstLane + static_cast<std::uint32_t>(std::countr_zero(absent != 0 ? absent : living));
            if(absent != 0 || !isSame(site, m_sites[other]))
                failDiverged("only some of the warp's living lanes reach the warp operation", other);
            // With threadSlot or threadScratch, a lane that has returned has not ended: it waits for the next block.
            // On a GPU the other lanes would wait for it for ever.
            auto const lanes = smaller<std::size_t>(m_warpSize, m_sites.size() - firstLane);
            if(m_kernel.hasSlots && static_cast<std::size_t>(std::popcount(living)) != lanes)
                failHere("with threadSlot or threadScratch, no thread may return before its warp's last operation");
            m_warps[thread / m_warpSize].gathered = m_causality.now();
        }

        [[noreturn]] ALPAKA_FN_OUTLINED void failDiverged(char const* problem, std::uint32_t other) const
        {
            auto const text = [&](std::uint32_t t) { return message(m_sites[t].file, ":", m_sites[t].line); };
            failHere(message(
                problem,
                " at ",
                text(m_causality.thread()),
                ": ",
                m_kernel.describe(m_causality.invocationOf(other)),
                " waits at ",
                text(other),
                " instead"));
        }

        [[noreturn]] ALPAKA_FN_OUTLINED void failHere(std::string const& problem) const
        {
            auto const invocation = m_causality.invocationOf(m_causality.thread());
            fail(problem, ", in the kernel ", m_kernel.name, ", at ", m_kernel.describe(invocation));
        }

        KernelFacts const& m_kernel;
        EmuBuffers const& m_buffers;
        std::vector<unsigned char const*> m_tripwires;
        std::uint32_t m_warpSize;
        //! Where each thread has last waited.
        std::vector<CallSite> m_sites;
        std::vector<Warp> m_warps;
        std::uint64_t m_block = 0;
        std::uint32_t m_living = 0;
        std::uint32_t m_firstAtBarrier = nobody;
        std::uint64_t m_openedBarriers = 0;
        PromiseCheck* m_promise = nullptr;
        Causality m_causality;
        RaceFinder m_races{m_kernel, m_causality, m_buffers};
    };

    //! A block of fibers with warps, which reports every barrier, warp operation, atomic and fence to the Inspector.
    struct EmuBlock : FiberBlock<true>
    {
        CallSite site{"", 0};

        void sync() const
        {
            static_cast<void>(syncCount(false));
        }

        [[nodiscard]] auto syncCount(bool vote) const -> int
        {
            return inspector().barrier(*fibers, thread, site, vote);
        }

        //! In `forEach` there are no blocks, and every atomic has the scope of the device.
        void beforeAtomic(void const volatile* target, std::size_t bytes, bool blockScoped) const
        {
            if(auto* const running = Inspector::current())
                running->atomic(const_cast<void const*>(target), bytes, blockScoped && exists());
        }

        template<bool BlockOnly>
        void fence() const
        {
            if(auto* const running = Inspector::current())
                running->fence();
            orderMemory<BlockOnly>();
            pause();
        }

        void pause() const
        {
            if(exists())
                inspector().pause(*fibers, thread);
        }

        [[nodiscard]] auto activeLanes() const -> Mask
        {
            return inspector().activeLanes(*fibers, thread, site);
        }

        [[nodiscard]] auto ballot(bool vote) const -> Mask
        {
            return inspector().inWarp(*fibers, thread, site, [&] { return FiberBlock::ballot(vote); });
        }

        template<Shuffle Kind>
        [[nodiscard]] auto shuffle(std::uint32_t word, int n, int width) const -> std::uint32_t
        {
            return inspector().inWarp(*fibers, thread, site, [&] { return FiberBlock::shuffle<Kind>(word, n, width); });
        }

    private:
        [[nodiscard]] auto inspector() const -> Inspector&
        {
            requireExists();
            return *Inspector::current();
        }
    };
} // namespace alpaka::detail
