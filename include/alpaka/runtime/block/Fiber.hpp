#pragma once

// Stacks and switches, on Boost.Context's lowest layer: its `fiber` class has no place for AddressSanitizer's hooks.

#include "alpaka/core/Integers.hpp"
#include "alpaka/model/HostDevice.hpp"
#include "alpaka/target/ProcessWide.hpp"

#include <boost/context/detail/fcontext.hpp>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>

#if ALPAKA_ADDRESS_SANITIZER
#    include <sanitizer/asan_interface.h>
#endif

namespace alpaka
{
    namespace detail
    {
        struct FiberStackSize
        {
            std::atomic<std::size_t> bytes{256 * std::size_t{1024}};
        };
    } // namespace detail

    //! The size that `setFiberStackBytes` has set, which is 256 KiB at first.
    [[nodiscard]] inline auto getFiberStackBytes() -> std::size_t
    {
        return detail::processWide<detail::FiberStackSize>().bytes;
    }

    //! Sets the stack size of a block's threads on `threads`, `omp-threads` and the emulator, for later launches. It
    //! exists only with one of these back-ends. Throws `Error` unless `bytes` is from 16 KiB to 1 GiB.
    //!
    //! Only the part that a kernel touches takes memory, and stacks are kept for later launches. An overflow by a frame
    //! of up to 512 KiB, the most that CUDA allows, hits a guard and ends in `SIGSEGV`.
    //!
    //! Stacks take up to three quarters of Linux's `vm.max_map_count`, and a launch's first block may take another
    //! eighth. Further blocks wait their turn. By default 23 blocks of 1024 threads run at once, or 95 of 256; raise
    //! that setting to run more.
    inline void setFiberStackBytes(std::size_t bytes)
    {
        constexpr std::size_t least = 16 * std::size_t{1024};
        constexpr std::size_t most = std::size_t{1} << 30U;
        if(bytes < least || bytes > most)
            detail::fail("a fiber's stack takes ", least, " to ", most, " bytes, not ", bytes);
        detail::processWide<detail::FiberStackSize>().bytes = bytes;
    }
} // namespace alpaka

namespace alpaka::detail
{
    //! A suspendable execution context: a fiber with its own stack or, if default-constructed, the host thread.
    class Context
    {
    public:
        using Transfer = boost::context::detail::transfer_t;

        Context() = default;

        //! `entry` must call `arrive` first, and never return.
        Context(std::size_t stackBytes, std::size_t number, void (*entry)(Transfer))
        {
            // Stacks that all ended on a page boundary would fight for the same cache sets.
            auto const stagger = number % 31 * 128;
            auto const page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
            m_bytes = detail::roundUp(stackBytes + 4096, page);
            m_mapping = map(m_bytes);
            if(m_mapping == nullptr && detail::tryToMakeRoom())
                m_mapping = map(m_bytes);
            if(m_mapping == nullptr)
                fail("cannot allocate fiber stack ", number, " of ", stackBytes, " bytes: see setFiberStackBytes");
            m_bottom = m_mapping + guardBytes;
            auto* const top = m_mapping + guardBytes + m_bytes;
            m_suspended = boost::context::detail::make_fcontext(top - stagger, m_bytes - stagger, entry);
        }

        Context(Context const&) = delete;
        auto operator=(Context const&) -> Context& = delete;

        ~Context()
        {
            if(m_mapping == nullptr)
                return;
#if ALPAKA_ADDRESS_SANITIZER
            __asan_unpoison_memory_region(m_bottom, m_bytes);
#endif
            ::munmap(m_mapping, guardBytes + m_bytes);
        }

        //! Suspends this context, the running one, until another switches back to it.
        ALPAKA_FN_INLINE void switchTo(Context& next)
        {
#if ALPAKA_ADDRESS_SANITIZER
            __sanitizer_start_switch_fiber(&m_fakeStack, next.m_bottom, next.m_bytes);
#endif
            arrive(boost::context::detail::jump_fcontext(next.m_suspended, this), m_fakeStack);
        }

        //! Prefetches the top of this suspended stack: the stacks of a large block do not all fit in the L1 cache.
        ALPAKA_FN_INLINE void prefetch() const
        {
            for(std::size_t line = 0; line != 3; ++line)
                __builtin_prefetch(static_cast<char const*>(m_suspended) + 64 * line);
        }

        //! Completes a switch: saves where the previous context will resume, and returns that context.
        ALPAKA_FN_INLINE static auto arrive(Transfer from, [[maybe_unused]] void* fakeStack = nullptr) -> Context&
        {
            auto& left = *static_cast<Context*>(from.data);
            left.m_suspended = from.fctx;
#if ALPAKA_ADDRESS_SANITIZER
            __sanitizer_finish_switch_fiber(fakeStack, &left.m_bottom, &left.m_bytes);
#endif
            return left;
        }

    private:
        //! Exceeds the largest stack frame that CUDA allows, 512 KiB, so that no frame steps over the guard. It takes
        //! only address space.
        static constexpr std::size_t guardBytes = 576 * std::size_t{1024};

        //! Maps a guard with a stack above it. Returns null on failure.
        static auto map(std::size_t stackBytes) -> char*
        {
            constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | system::stackMapping;
            void* const mapping = ::mmap(nullptr, guardBytes + stackBytes, PROT_NONE, flags, -1, 0);
            if(mapping == MAP_FAILED)
                return nullptr;
            auto* const first = static_cast<char*>(mapping);
            if(::mprotect(first + guardBytes, stackBytes, PROT_READ | PROT_WRITE) == 0)
                return first;
            ::munmap(mapping, guardBytes + stackBytes);
            return nullptr;
        }

        boost::context::detail::fcontext_t m_suspended = nullptr;
        char* m_mapping = nullptr;
        void const* m_bottom = nullptr;
        std::size_t m_bytes = 0;
        void* m_fakeStack = nullptr;
    };
} // namespace alpaka::detail
