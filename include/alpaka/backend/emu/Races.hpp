#pragma once

#include "alpaka/backend/emu/Causality.hpp"
#include "alpaka/backend/emu/KernelFacts.hpp"
#include "alpaka/backend/emu/Shadow.hpp"

#include <cstring>

namespace alpaka::detail
{
    //! Finds races between the elements that the threads of one grid index.
    //!
    //! It keeps the bytes of each element that the running thread indexes. `settle` is called before another thread
    //! runs, so an element that differs by then was written by this one, and the others count as read.
    class RaceFinder
    {
    public:
        RaceFinder(KernelFacts const& kernel, Causality& causality) : m_kernel(kernel), m_causality(causality)
        {
        }

        void touch(IndexedElement const& element)
        {
            if(element.bytes > maxElementBytes || element.address == m_atomicProxy)
                return;
            if(m_count == maxPending)
                settle();
            auto& touched = m_pending[m_count++];
            touched.address = static_cast<unsigned char const*>(element.address);
            touched.bytes = element.bytes;
            touched.shared = element.shared;
            touched.hasMembers = element.hasMembers;
            touched.rank = element.rank;
            for(std::size_t d = 0; d != element.rank && d != maxRank; ++d)
            {
                touched.index[d] = element.index[d];
                touched.extents[d] = element.extents[d];
            }
            // Other streams may be updating an element whose address is taken for an atomic.
            snapshot(touched.before, touched.address, touched.bytes);
        }

        //! Before an atomic operation. That of a proxy follows only once its operand is computed.
        void atomic(void const* target, bool byProxy)
        {
            auto const address = addressOf(target);
            bool checked = false;
            for(auto t = m_count; t-- != 0;)
                if(auto& touched = m_pending[t]; address - addressOf(touched.address) < touched.bytes)
                {
                    if(touched.shared && std::exchange(checked, true))
                        break;
                    if(touched.shared && !touched.hasMembers)
                        updateShared(touched);
                    touched.bytes = 0;
                }
            settle();
            if(m_global.has(address))
                m_global[address] = {};
            m_causality.atomic();
            m_atomicProxy = byProxy ? target : nullptr;
        }

        void settle()
        {
            m_atomicProxy = nullptr;
            for(std::size_t t = 0, count = std::exchange(m_count, 0); t != count; ++t)
                if(auto const& touched = m_pending[t]; touched.bytes == 0)
                    continue;
                else if(std::memcmp(touched.before, touched.address, touched.bytes) != 0)
                    write(touched);
                else if(touched.shared)
                    use(touched, m_causality.stamp());
            if(m_global.bytes() > maxShadowBytes || m_causality.publications() > maxPublications)
            {
                m_global = {};
                m_shared = {};
                m_causality.forget();
            }
        }

    private:
        static constexpr std::size_t maxElementBytes = 64;
        static constexpr std::size_t maxRank = 4;
        static constexpr std::size_t maxPending = 512;
        static constexpr std::size_t maxShadowBytes = std::size_t{256} << 20U;
        static constexpr std::size_t maxPublications = std::size_t{1} << 22U;

        struct Touched
        {
            unsigned char const* address;
            //! 0 once it is known to have been indexed for an atomic.
            std::size_t bytes;
            bool shared;
            bool hasMembers;
            std::size_t rank;
            std::ptrdiff_t index[maxRank];
            std::ptrdiff_t extents[maxRank];
            unsigned char before[maxElementBytes];
        };

        struct SharedCell
        {
            Stamp write;
            //! Two that are not ordered, from different warps if there are such: no writer is ordered after both
            //! by being one of them.
            Stamp uses[2];
        };

        static void snapshot(unsigned char* copy, unsigned char const* element, std::size_t bytes)
        {
            for(std::size_t b = 0; b != bytes; ++b)
                copy[b] = __atomic_load_n(element + b, __ATOMIC_RELAXED);
        }

        //! A bit for each of the four bytes from `offset` on that has changed.
        static auto changedBytes(Touched const& touched, std::size_t offset) -> unsigned
        {
            unsigned changed = 0;
            for(auto b = offset; b != offset + 4 && b != touched.bytes; ++b)
                changed |= (touched.before[b] != touched.address[b] ? 1U : 0U) << (b - offset);
            return changed;
        }

        void write(Touched const& touched)
        {
            auto stamp = m_causality.stamp();
            if(!touched.hasMembers)
                return writeAt(touched, 0, stamp);
            // Whether every member has changed can only be guessed: each word must have, or each byte of a single one.
            stamp.whole = touched.bytes > 4 || changedBytes(touched, 0) + 1 == 1U << touched.bytes;
            for(std::size_t offset = 0; offset < touched.bytes; offset += 4)
                stamp.whole = stamp.whole && changedBytes(touched, offset) != 0;
            for(std::size_t offset = 0; offset < touched.bytes; offset += 4)
                if(stamp.bytes = changedBytes(touched, offset) & 15U; stamp.bytes != 0)
                    writeAt(touched, offset, stamp);
        }

        void writeAt(Touched const& touched, std::size_t offset, Stamp const& stamp)
        {
            auto const address = addressOf(touched.address) + offset;
            auto& last = touched.shared ? m_shared[address].write : m_global[address];
            if((last.bytes & stamp.bytes) != 0)
                requireOrder(touched, last, "written", "written");
            last = stamp;
            if(touched.shared && stamp.whole)
                for(auto const& used : m_shared[address].uses)
                    if(!(used.atomic && stamp.fenced))
                        requireOrder(touched, used, used.atomic ? "updated atomically" : "read", "written");
        }

        void updateShared(Touched const& touched)
        {
            auto stamp = m_causality.stamp();
            stamp.atomic = 1;
            use(touched, stamp);
            // A lock that was released by a plain write is taken again.
            if(auto& written = m_shared[addressOf(touched.address)].write; written.fenced)
                written = {};
        }

        //! A read or an atomic update of shared memory.
        void use(Touched const& touched, Stamp const& stamp)
        {
            auto& [written, uses] = m_shared[addressOf(touched.address)];
            if(written.whole && !(stamp.atomic && written.fenced))
                requireOrder(touched, written, "written", stamp.atomic ? "updated atomically" : "read");
            if(m_causality.isOrdered(uses[0], true))
                uses[0] = stamp;
            else if(m_causality.inOneWarp(uses[0], uses[1]) || m_causality.isOrdered(uses[1], true))
                uses[1] = stamp;
        }

        void requireOrder(Touched const& touched, Stamp const& earlier, char const* before, char const* now) const
        {
            if(!m_causality.isOrdered(earlier, touched.shared))
                report(touched, earlier, before, now);
        }

        [[noreturn]] ALPAKA_FN_OUTLINED void report(
            Touched const& touched,
            Stamp const& earlier,
            char const* before,
            char const* now) const
        {
            auto const shown = lesser(touched.rank, maxRank);
            fail(
                touched.shared ? "a race on shared memory: the element " : "a race on global memory: the element ",
                KernelFacts::text({touched.index, touched.index + shown}),
                " of the extents ",
                KernelFacts::text({touched.extents, touched.extents + shown}),
                shown == touched.rank ? " is " : " (in the first dimensions) is ",
                before,
                " at ",
                m_kernel.describe(earlier.runner),
                " and ",
                now,
                " at ",
                m_kernel.describe(m_causality.runnerOf(m_causality.thread())),
                touched.shared ? " with no syncBlockThreads between" : " with no atomic or barrier between",
                ", in the kernel ",
                m_kernel.name());
        }

        KernelFacts const& m_kernel;
        Causality& m_causality;
        Touched m_pending[maxPending];
        std::size_t m_count = 0;
        void const* m_atomicProxy = nullptr;
        Shadow<Stamp> m_global;
        Shadow<SharedCell> m_shared;
    };
} // namespace alpaka::detail
