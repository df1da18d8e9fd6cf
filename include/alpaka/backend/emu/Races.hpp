#pragma once

#include "alpaka/backend/emu/Accesses.hpp"
#include "alpaka/backend/emu/Causality.hpp"
#include "alpaka/backend/emu/Guards.hpp"

namespace alpaka::detail
{
    //! Tells a running kernel whether the atomics of a kernel on another stream may have changed its elements.
    class ALPAKA_PROCESS_WIDE ForeignAtomics
    {
    public:
        ForeignAtomics() = default;
        ForeignAtomics(ForeignAtomics const&) = delete;
        auto operator=(ForeignAtomics const&) -> ForeignAtomics& = delete;

        ~ForeignAtomics()
        {
            if(m_hasOwn)
                ++kernels().finished;
        }

        //! Before each atomic of this kernel that may be on global memory.
        void noteOwn()
        {
            if(!std::exchange(m_hasOwn, true))
                ++kernels().started;
        }

        //! Whether another kernel that makes atomics has run at any time during this one.
        [[nodiscard]] auto arePossible() const -> bool
        {
            return kernels().started - m_finishedBefore > (m_hasOwn ? 1U : 0U);
        }

    private:
        //! Counts the kernels that make atomics.
        struct Kernels
        {
            std::atomic<std::uint64_t> started{0};
            std::atomic<std::uint64_t> finished{0};
        };

        static auto kernels() -> Kernels&
        {
            return detail::processWide<Kernels>();
        }

        std::uint64_t m_finishedBefore = kernels().finished;
        bool m_hasOwn = false;
    };

    //! Finds races on the elements that the threads of one grid index or update atomically.
    //!
    //! It saves the bytes of each element that the running thread indexes. `flush` is called before another thread
    //! runs, so an element that differs by then was written by this thread, and the others count as read.
    class RaceFinder
    {
    public:
        RaceFinder(KernelFacts const& kernel, Causality& causality, EmuBuffers const& buffers)
            : m_kernel(kernel)
            , m_causality(causality)
            , m_buffers(buffers)
        {
        }

        void touch(IndexedElement const& element)
        {
            if(element.bytes <= Touched::maxBytes && !awaitsProxy(element.address))
                append(element);
        }

        //! Before an atomic operation.
        void atomic(void const* address, std::size_t bytes, bool blockScoped)
        {
            Target target{address, takeIndexed(address)};
            target.buffer = target.element == nullptr ? bufferOf(address) : nullptr;
            target.shared = target.element == nullptr ? target.buffer == nullptr : target.element->shared;
            if(target.element == nullptr || !target.shared)
                m_foreignAtomics.noteOwn();
            flush();
            // The writes of a scalar are recorded at its first word, those of a struct at each that has changed.
            // A narrow member is not watched, since it shares its word with others.
            auto const recorded = target.element == nullptr ? bytes : target.element->hasMembers ? bytes / 4 * 4 : 1;
            for(std::size_t offset = 0; offset < recorded; offset += 4)
                update(target, addressOf(address) + offset, blockScoped && !target.shared);
            m_causality.atomic();
        }

        //! Called when an element of `asAtomic` is indexed, which gives a proxy. The proxy changes the element only
        //! later, and other elements may be indexed in between.
        void atomicByProxy(IndexedElement const& element)
        {
            append(element);
            atomic(element.address, element.bytes, false);
            m_proxy.assign(element);
        }

        //! Checks and records the running thread's accesses since the last call.
        void flush()
        {
            m_proxy.address = nullptr;
            for(std::size_t t = 0, count = std::exchange(m_count, 0); t != count; ++t)
                if(auto const& touched = m_pending[t]; touched.bytes == 0)
                    continue;
                else if(touched.hasChanged())
                    write(touched);
                else if(touched.shared)
                    read(touched);
            if(m_global.bytes() + m_atomics.bytes() > maxShadowBytes || m_causality.publications() > maxPublications)
            {
                m_global = {};
                m_shared = {};
                m_atomics = {};
                m_causality.forget();
            }
        }

    private:
        static constexpr std::size_t maxPending = 512;
        static constexpr std::size_t maxShadowBytes = std::size_t{256} << 20U;
        static constexpr std::size_t maxPublications = std::size_t{1} << 22U;
        static constexpr char const* writeApart
            = ": write it in a launch of its own, or put a barrier between within one block";

        //! Two earlier accesses that are not ordered with each other, from different warps if possible. One would not
        //! do: a write by the thread or warp that made it would be ordered behind it, and its race with the other
        //! missed.
        using Witnesses = AccessStamp[2];

        struct SharedCell
        {
            AccessStamp write;
            Witnesses reads;
        };

        struct AtomicCell
        {
            Witnesses updates;
            AccessStamp blockScoped;
        };

        //! The memory that an access goes to. `element` is null only for an atomic on an address that was not indexed.
        struct Target
        {
            void const* address;
            Touched const* element;
            GuardedMemory const* buffer = nullptr;
            //! Whether it is shared memory. An address that is neither indexed nor in a buffer of the launch counts as
            //! that, since it may be a different variable in each block.
            bool shared = false;

            [[nodiscard]] auto name() const -> std::string
            {
                if(element != nullptr)
                    return element->name();
                if(buffer == nullptr)
                    return "an element behind a pointer";
                auto const offset = addressOf(address) - addressOf(buffer->first());
                return message("the element at byte ", offset, " of a buffer of ", buffer->bytes(), " bytes");
            }
        };

        static auto targetOf(Touched const& touched) -> Target
        {
            return {touched.address, &touched, nullptr, touched.shared};
        }

        void append(IndexedElement const& element)
        {
            if(m_count == maxPending)
                flush();
            m_pending[m_count++].assign(element);
        }

        //! Whether the latest `asAtomic` proxy has yet to change this element, which must not count as a plain write.
        [[nodiscard]] auto awaitsProxy(void const* address) const -> bool
        {
            return address == m_proxy.address
                && (!m_proxy.hasChangedAmidAtomics() || mayChangeElsewhere(m_proxy.shared));
        }

        [[nodiscard]] auto mayChangeElsewhere(bool shared) const -> bool
        {
            return !shared && m_foreignAtomics.arePossible();
        }

        //! The element that was indexed to get `address` for an atomic, or null. That indexing no longer counts as a
        //! read.
        auto takeIndexed(void const* address) -> Touched const*
        {
            Touched const* last = nullptr;
            for(auto t = m_count; t-- != 0;)
                if(auto& touched = m_pending[t]; touched.holds(address) && (last == nullptr || !touched.shared))
                {
                    last = last == nullptr ? &touched : last;
                    if(!touched.hasChangedAmidAtomics() || mayChangeElsewhere(touched.shared))
                        touched.bytes = 0;
                }
            return last;
        }

        [[nodiscard]] auto bufferOf(void const* address) const -> GuardedMemory const*
        {
            for(auto const& buffer : m_buffers)
                if(addressOf(address) - addressOf(buffer->first()) < buffer->bytes())
                    return buffer.get();
            return nullptr;
        }

        void write(Touched const& touched)
        {
            auto stamp = m_causality.stamp();
            if(!touched.hasMembers)
                return writeAt(touched, 0, stamp);
            // Whether every member has changed can only be guessed: each word must have, or each byte of a single one.
            stamp.whole = touched.bytes > 4 || touched.changedBytes(0) + 1 == 1U << touched.bytes;
            for(std::size_t offset = 0; offset < touched.bytes; offset += 4)
                stamp.whole = stamp.whole && touched.changedBytes(offset) != 0;
            for(std::size_t offset = 0; offset < touched.bytes; offset += 4)
                if(stamp.bytes = touched.changedBytes(offset) & 15U; stamp.bytes != 0)
                    writeAt(touched, offset, stamp);
        }

        void writeAt(Touched const& touched, std::size_t offset, AccessStamp const& stamp)
        {
            auto const address = addressOf(touched.address) + offset;
            auto& last = touched.shared ? m_shared[address].write : m_global[address];
            if((last.bytes & stamp.bytes) != 0)
                requireOrder(touched, last, "written", "written");
            last = stamp;
            if(touched.shared && stamp.whole)
                for(auto const& earlier : m_shared[address].reads)
                    requireOrder(touched, earlier, "read", "written");
            auto const* const atomics = m_atomics.find(address);
            if(atomics == nullptr || stamp.fenced || mayChangeElsewhere(touched.shared))
                return;
            for(auto const& earlier : atomics->updates)
                requireOrder(touched, earlier, "updated atomically", "written");
            // One thread may release a lock for its block, after another thread's fence and a barrier.
            if(!touched.shared && m_causality.blockHasFenced() && m_causality.isOfThisBlock(latestOf(atomics->updates)))
                last.fenced = 1;
        }

        //! Only reads of shared memory are checked.
        void read(Touched const& touched)
        {
            auto& [written, reads] = m_shared[addressOf(touched.address)];
            if(written.whole)
                requireOrder(touched, written, "written", "read");
            addWitness(reads, m_causality.stamp(), true);
        }

        //! Checks and records an atomic update of the word at `address`.
        void update(Target const& target, std::uintptr_t address, bool blockScoped)
        {
            if(auto* const written = lastWrite(address, target.shared))
            {
                // No race: that write released a lock which this atomic takes, or was really another kernel's atomic.
                if(written->fenced || mayChangeElsewhere(target.shared))
                    *written = {};
                else if(!m_causality.isOrdered(*written, target.shared, true))
                    report(target, *written, "written", "updated atomically", writeApart);
            }
            auto const stamp = m_causality.atomicStamp();
            auto& cell = m_atomics[address];
            auto const* const now = blockScoped ? "updated with hierarchy::Threads" : "updated atomically";
            if(!target.shared)
                requireOneBlock(target, cell.blockScoped, "updated with hierarchy::Threads", now);
            if(blockScoped)
            {
                for(auto const& earlier : cell.updates)
                    requireOneBlock(target, earlier, "updated atomically", now);
                cell.blockScoped = stamp;
            }
            addWitness(cell.updates, stamp, target.shared);
        }

        auto lastWrite(std::uintptr_t address, bool shared) -> AccessStamp*
        {
            if(!shared)
                return m_global.find(address);
            auto* const cell = m_shared.find(address);
            return cell == nullptr ? nullptr : &cell->write;
        }

        void addWitness(Witnesses& witnesses, AccessStamp const& stamp, bool shared) const
        {
            if(m_causality.isOrdered(witnesses[0], shared))
                witnesses[0] = stamp;
            else if(m_causality.inOneWarp(witnesses[0], witnesses[1]) || m_causality.isOrdered(witnesses[1], shared))
                witnesses[1] = stamp;
        }

        static auto latestOf(Witnesses const& witnesses) -> AccessStamp const&
        {
            return witnesses[witnesses[0].time > witnesses[1].time ? 0 : 1];
        }

        void requireOrder(Touched const& touched, AccessStamp const& earlier, char const* before, char const* now) const
        {
            if(!m_causality.isOrdered(earlier, touched.shared))
                report(
                    targetOf(touched),
                    earlier,
                    before,
                    now,
                    earlier.atomic ? writeApart : " with no atomic or barrier between");
        }

        //! For two atomics, of which at least one has the scope of a block.
        void requireOneBlock(Target const& target, AccessStamp const& earlier, char const* before, char const* now)
            const
        {
            if(!m_causality.isOfThisBlock(earlier) && !m_causality.isOrdered(earlier, false))
                report(target, earlier, before, now, ": between blocks, both atomics need hierarchy::Blocks or Grids");
        }

        [[noreturn]] ALPAKA_FN_OUTLINED void report(
            Target const& target,
            AccessStamp const& earlier,
            char const* before,
            char const* now,
            char const* globalAdvice) const
        {
            fail(
                target.shared ? "a race on shared memory: " : "a race on global memory: ",
                target.name(),
                " is ",
                before,
                " at ",
                m_kernel.describe(earlier.invocation),
                " and ",
                now,
                " at ",
                m_kernel.describe(m_causality.invocationOf(m_causality.thread())),
                target.shared ? " with no syncBlockThreads between" : globalAdvice,
                ", in the kernel ",
                m_kernel.name);
        }

        KernelFacts const& m_kernel;
        Causality& m_causality;
        EmuBuffers const& m_buffers;
        ForeignAtomics m_foreignAtomics;
        Touched m_pending[maxPending];
        std::size_t m_count = 0;
        Touched m_proxy{};
        Shadow<AccessStamp> m_global;
        Shadow<SharedCell> m_shared;
        Shadow<AtomicCell> m_atomics;
    };
} // namespace alpaka::detail
