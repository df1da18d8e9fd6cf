#pragma once

// What happens around every call of the emulated runtime: counting, refusing, and failing on request.

#include "alpaka/core/Error.hpp"
#include "alpaka/target/Forks.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace alpaka::detail
{
    enum class EmuStatus
    {
        success,
        notReady,
        outOfMemory,
        //! Never returned: the emulator serves the destructors of all globals.
        shutDown,
        //! The call broke a rule of the runtime.
        misuse,
        injected
    };

    //! Thrown inside a call to end it with a status.
    struct EmuRefusal
    {
        EmuStatus status;
        std::string reason;
    };

    //! Ends the running call with the status `misuse` and the message `breach`, unless `rule` holds.
    template<typename... TParts>
    void require(bool rule, TParts... breach)
    {
        if(!rule)
            throw EmuRefusal{EmuStatus::misuse, message(breach...)};
    }

    class ALPAKA_PROCESS_WIDE EmuCalls
    {
    public:
        struct Thread
        {
            int device = 0;
            bool inCallback = false;
            //! Not a std::string, which would be destroyed before the destructors of global handles make their calls.
            char lastReason[256] = {};
        };

        static auto thisThread() -> Thread&
        {
            return detail::threadWide<Thread>();
        }

        static auto instance() -> EmuCalls&
        {
            return detail::processWide<EmuCalls>();
        }

        //! Runs `body`, which returns a status or nothing, as the call `name`.
        template<typename TBody>
        static auto run(char const* name, TBody body) -> EmuStatus
        try
        {
            instance().enter(name);
            if constexpr(std::is_void_v<decltype(body())>)
            {
                body();
                return EmuStatus::success;
            }
            else
                return body();
        }
        catch(EmuRefusal const& refusal)
        {
            return instance().refuse(name, refusal);
        }

        [[nodiscard]] auto count(std::string_view name) -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            auto const found = m_counts.find(name);
            return found == m_counts.end() ? 0 : found->second;
        }

        void inject(std::string name, std::size_t skipped, std::size_t failures)
        {
            std::lock_guard const lock(m_mutex);
            m_failing = {std::move(name), skipped, failures};
        }

        static constexpr char const* misuses = "(misuse)";

    private:
        void enter(char const* name)
        {
            require(!thisThread().inCallback, "called inside a stream callback");
            std::lock_guard const lock(m_mutex);
            ++counterOf(name);
            if(m_failing.failures == 0 || !(m_failing.name.empty() || m_failing.name == name))
                return;
            if(m_failing.skipped != 0)
                return static_cast<void>(--m_failing.skipped);
            --m_failing.failures;
            throw EmuRefusal{EmuStatus::injected, "injected failure"};
        }

        auto refuse(char const* name, EmuRefusal const& refusal) -> EmuStatus
        {
            auto& reason = thisThread().lastReason;
            std::snprintf(reason, sizeof reason, "%s: %s", name, refusal.reason.c_str());
            std::lock_guard const lock(m_mutex);
            counterOf(misuses) += refusal.status == EmuStatus::misuse ? 1 : 0;
            return refusal.status;
        }

        //! Without memory a call goes uncounted, since destructors make calls too.
        auto counterOf(std::string_view name) noexcept -> std::size_t&
        try
        {
            auto const found = m_counts.find(name);
            return found != m_counts.end() ? found->second : m_counts[std::string(name)];
        }
        catch(std::bad_alloc const&)
        {
            return m_uncounted;
        }

        struct Failing
        {
            std::string name;
            std::size_t skipped = 0;
            std::size_t failures = 0;
        };

        ForkSafeMutex m_mutex;
        std::map<std::string, std::size_t, std::less<>> m_counts;
        std::size_t m_uncounted = 0;
        Failing m_failing;
    };
} // namespace alpaka::detail

//! The body of a call, named after the function that it is in.
#define ALPAKA_EMU_CALL(...) return detail::EmuCalls::run(__func__, [&] { __VA_ARGS__; })

//! The controls of the emulated GPU, `TagGpuEmu`. They exist only where that back-end is enabled.
//!
//! The manual's page on debugging has the main limits of the emulator's checks. These mistakes escape them too:
//! - A write through a reference that was kept across a barrier, warp operation, atomic, fence or 512 other accesses.
//! - A write just after the same thread's `asAtomic` operation on that element, if that operation changed nothing.
//! - A race with an unrelated atomic or fence after the first access and another before the second, since the two may
//!   hand data over. If one of the accesses is itself atomic, that excuses it only once the launch has made a fence.
//! - A plain write against an atomic, if the write may release a lock. That is assumed if the writer has made a fence
//!   since its last barrier or, in global memory, if its block has made a fence and an atomic on that element.
//! - A plain write against an atomic in global memory, once a kernel on another queue has made atomics during this one.
//! - A race on an element of more than 64 bytes, and a read of a struct against a write to only some of its members.
//! - With `threadSlot` or `threadScratch`, a race between blocks or indices that take turns on the same slots.
//! - Two accesses with about 16 million other written elements or 5 million atomically updated ones between them, or
//!   fewer if those are scattered. The records are dropped when they reach 256 MiB.
//! - A broken promise of `fused`, if an access bypasses the library's accessors or a write changes nothing. In
//!   `forEachSimd`, an access counts for whichever index of its lanes is the nearest. These records too are dropped
//!   when they reach 256 MiB.
//! - A stray write of the byte `0xfb`, which fills the guards, or one into padding that a copy or `memset` has written.
//! - A host accessor in a packed struct, in a global variable, or among the elements of a buffer or of `asConstant`.
//! - An accessor whose type says device memory, if that memory is freed or another device's.
//!
//! Atomics are also seen through pointers into shared memory or into a buffer that the launch points to; the message
//! then has a byte offset in place of an index. In `forEach`, every atomic has the scope of the device. Guards are
//! compared after each kernel whose arguments point into the allocation, and otherwise at the next copy from it. The
//! thread is named only if it hit the byte just before the buffer, just after it or just after its first row.
namespace alpaka::emu
{
    //! Makes the emulated runtime's calls of one name fail while it lives, or all calls for an empty name. Only one may
    //! exist at a time. The names are those of the functions in `backend/emu/Api.hpp`, such as `malloc` and
    //! `streamSynchronize`, and `launch`, `attributes`, `allowShared` and `residentBlocks`.
    class FailingCalls
    {
    public:
        //! The first `skipped` such calls still succeed; then `failures` of them fail.
        explicit FailingCalls(std::string name = {}, std::size_t skipped = 0, std::size_t failures = ~std::size_t{0})
        {
            detail::EmuCalls::instance().inject(std::move(name), skipped, failures);
        }

        FailingCalls(FailingCalls const&) = delete;
        auto operator=(FailingCalls const&) -> FailingCalls& = delete;

        ~FailingCalls()
        {
            detail::EmuCalls::instance().inject({}, 0, 0);
        }
    };

    //! How often the program has made the emulated runtime's call of that name. `FailingCalls` lists the names.
    [[nodiscard]] inline auto callCount(std::string_view name) -> std::size_t
    {
        return detail::EmuCalls::instance().count(name);
    }

    //! How many calls have broken a rule of the runtime, including those whose status a destructor had to ignore.
    [[nodiscard]] inline auto misuseCount() -> std::size_t
    {
        return callCount(detail::EmuCalls::misuses);
    }
} // namespace alpaka::emu
