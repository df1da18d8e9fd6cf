#pragma once

// Which accesses of a kernel's threads are ordered with each other.
//
// A barrier orders a block, and a warp operation a warp. Beyond those, one thread can hand data over to another: it
// *publishes* its earlier accesses with an atomic or a fence, and the other *acquires* them with a later one.

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace alpaka::detail
{
    //! One access to an element: by which invocation (see KernelFacts) and thread, and when. Time 0 stands for no
    //! access.
    struct AccessStamp
    {
        std::uint64_t invocation;
        std::uint64_t time : 46;
        std::uint64_t thread : 10;
        //! Which of the four bytes from this address on were written.
        std::uint64_t bytes : 4;
        //! The write changed every member of the element.
        std::uint64_t whole : 1;
        std::uint64_t atomic : 1;
        //! The thread had made a fence since its last barrier, so this write may be a lock's release and no race.
        std::uint64_t fenced : 1;
    };

    //! The happens-before relation of a grid: whether an earlier access is ordered before what the running thread does
    //! now, on any GPU and not only in this run. Blocks run in turn, so one clock is enough. In doubt it says yes: any
    //! two atomics count as a hand-over, even if they are on different addresses.
    class Causality
    {
    public:
        Causality(std::uint32_t threads, std::uint32_t warpSize)
            : m_threads(threads)
            , m_warpSize(warpSize)
            , m_acquiredByWarp(threads / warpSize + 1)
        {
        }

        void startBlock()
        {
            m_blockStart = m_barrier = ++m_now;
            m_acquiredByBlock = m_acquiredAtBarrier = 0;
            m_acquiredByWarp.assign(m_acquiredByWarp.size(), 0);
            m_blockHasStamps = false;
        }

        void start(std::uint32_t thread, std::uint64_t invocation)
        {
            m_threads[thread] = {.invocation = invocation};
            resume(thread);
        }

        void resume(std::uint32_t thread)
        {
            m_thread = thread;
            m_self = &m_threads[thread];
            ++m_now;
        }

        void openBarrier()
        {
            m_barrier = ++m_now;
            m_acquiredAtBarrier = m_acquiredByBlock;
        }

        //! All lanes have been through a warp operation that began at `time`.
        void meetWarp(std::uint64_t time)
        {
            m_self->metWarp = time;
            acquire(m_acquiredByWarp[m_thread / m_warpSize]);
        }

        void atomic()
        {
            publish();
            acquire(m_lastAtomic = ++m_now);
            ++m_now;
        }

        //! A fence alone orders nothing. It counts like an atomic because it may go with a volatile access to a flag,
        //! which the emulator cannot see.
        void fence()
        {
            publish();
            acquire(m_lastAtomic);
            m_lastFence = m_self->fenced = ++m_now;
        }

        [[nodiscard]] auto now() const -> std::uint64_t
        {
            return m_now;
        }

        [[nodiscard]] auto thread() const -> std::uint32_t
        {
            return m_thread;
        }

        [[nodiscard]] auto invocationOf(std::uint32_t thread) const -> std::uint64_t
        {
            return m_threads[thread].invocation;
        }

        [[nodiscard]] auto inOneWarp(AccessStamp const& a, AccessStamp const& b) const -> bool
        {
            return a.thread / m_warpSize == b.thread / m_warpSize;
        }

        //! The stamp of a plain access, which the thread's next atomic or fence publishes.
        [[nodiscard]] auto stamp() -> AccessStamp
        {
            m_self->hasStamps = m_blockHasStamps = true;
            return stampOf(false);
        }

        //! The stamp of an atomic access. Take it just before calling `atomic`.
        [[nodiscard]] auto atomicStamp() const -> AccessStamp
        {
            return stampOf(true);
        }

        [[nodiscard]] auto isOfThisBlock(AccessStamp const& stamp) const -> bool
        {
            return stamp.time >= m_blockStart;
        }

        [[nodiscard]] auto blockHasFenced() const -> bool
        {
            return m_lastFence > m_blockStart;
        }

        //! Whether `earlier` is ordered before an access now, which may be `atomic`.
        [[nodiscard]] auto isOrdered(AccessStamp const& earlier, bool shared, bool atomic = false) const -> bool
        {
            std::uint64_t const time = earlier.time;
            // A barrier orders its block's earlier accesses. An earlier block's shared memory was other memory.
            if(time == 0 || (time <= m_barrier && (shared || time >= m_blockStart)))
                return true;
            auto const warp = static_cast<std::uint32_t>(earlier.thread) / m_warpSize;
            // Compares threads, not invocations: one thread runs several invocations in turn, which reuse its slot and
            // scratch.
            if(time >= m_blockStart
               && (earlier.thread == m_thread || (warp == m_thread / m_warpSize && time <= m_self->metWarp)))
                return true;
            // Only a hand-over can order the two now, for which this thread must have acquired since.
            if(time >= m_self->acquired && time >= m_acquiredAtBarrier)
                return false;
            // Threads that add to one sum all make atomics, which would order each of them with a stray plain write
            // to it. So if one of the two accesses is atomic, a hand-over counts only once the launch has made a fence
            // and this block an atomic.
            if((atomic || earlier.atomic) && (m_lastFence == 0 || m_lastAtomic < m_blockStart))
                return false;
            if(earlier.atomic)
                return true;
            auto const block = earlier.invocation / m_threads.size();
            return isPublished(earlier.invocation, Group::thread, time) || isPublished(block, Group::block, time)
                || isPublished(block * maxWarps + warp, Group::warp, time);
        }

        //! Frees the record of what has been published. The caller must discard all stamps too.
        void forget()
        {
            m_published.clear();
        }

        [[nodiscard]] auto publications() const -> std::size_t
        {
            return m_published.size();
        }

    private:
        static constexpr std::uint64_t maxWarps = 32;

        enum class Group
        {
            thread,
            warp,
            block
        };

        struct Thread
        {
            std::uint64_t invocation = 0;
            //! The times of its latest warp operation, of the latest atomic that it has acquired, and of its own latest
            //! fence.
            std::uint64_t metWarp = 0;
            std::uint64_t acquired = 0;
            std::uint64_t fenced = 0;
            bool hasStamps = false;
        };

        [[nodiscard]] auto stampOf(bool atomic) const -> AccessStamp
        {
            constexpr auto timeMask = (std::uint64_t{1} << 46U) - 1;
            return {m_self->invocation, m_now & timeMask, m_thread & 1023U, 15, 1, atomic, m_self->fenced > m_barrier};
        }

        static auto keyOf(std::uint64_t number, Group group) -> std::uint64_t
        {
            return number * 3 + static_cast<std::uint64_t>(group);
        }

        [[nodiscard]] auto isPublished(std::uint64_t number, Group group, std::uint64_t time) const -> bool
        {
            auto const found = m_published.find(keyOf(number, group));
            return found != m_published.end() && time <= found->second;
        }

        //! Publishes all that is ordered before the running thread: its own accesses, its warp's up to their latest
        //! warp operation, and its block's up to the latest barrier.
        void publish()
        {
            if(!m_blockHasStamps)
                return;
            auto const block = m_self->invocation / m_threads.size();
            if(m_self->hasStamps)
                m_published[keyOf(m_self->invocation, Group::thread)] = m_now;
            if(m_self->metWarp > m_barrier)
                raise(m_published[keyOf(block * maxWarps + m_thread / m_warpSize, Group::warp)], m_self->metWarp);
            if(m_barrier != m_blockStart)
                m_published[keyOf(block, Group::block)] = m_barrier;
        }

        void acquire(std::uint64_t time)
        {
            raise(m_self->acquired, time);
            raise(m_acquiredByWarp[m_thread / m_warpSize], time);
            raise(m_acquiredByBlock, time);
        }

        static void raise(std::uint64_t& time, std::uint64_t least)
        {
            time = time < least ? least : time;
        }

        std::vector<Thread> m_threads;
        std::uint32_t m_warpSize;
        std::uint32_t m_thread = 0;
        Thread* m_self = nullptr;
        std::uint64_t m_now = 0;
        std::uint64_t m_blockStart = 0;
        std::uint64_t m_barrier = 0;
        std::uint64_t m_lastAtomic = 0;
        std::uint64_t m_lastFence = 0;
        std::uint64_t m_acquiredByBlock = 0;
        std::uint64_t m_acquiredAtBarrier = 0;
        std::vector<std::uint64_t> m_acquiredByWarp;
        bool m_blockHasStamps = false;
        //! For each invocation, warp and block, the time up to which its accesses have been published.
        std::unordered_map<std::uint64_t, std::uint64_t> m_published;
    };
} // namespace alpaka::detail
