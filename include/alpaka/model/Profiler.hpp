#pragma once

// What queues and devices tell the profiler. It exists only in a program that includes profile.hpp and switches it on.

#include "alpaka/core/ProcessWide.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>

namespace alpaka::detail
{
    //! What a piece of queued work is called. The name is valid only while the work is being queued.
    struct Activity
    {
        enum class Kind
        {
            //! The library's own bookkeeping, which is not timed.
            none,
            label,
            //! From `typeid`.
            mangledType,
            //! From `signatureWith`.
            typeSignature,
            transfer,
            region
        };

        Kind kind = Kind::none;
        std::string_view name{};
        std::size_t bytes = 0;
    };

    struct CpuQueueState;
    struct OfferedWork;
    struct Task;
    struct ProfileRow;

    //! Times are nanoseconds of `now()`.
    class ALPAKA_PROCESS_WIDE Profiler
    {
    public:
        [[nodiscard]] virtual auto now() const -> std::int64_t = 0;
        //! It lasts as long as the process.
        [[nodiscard]] virtual auto rowOf(Activity const& activity) -> ProfileRow& = 0;
        //! `queue` names a GPU's queue. If it is null, the calling thread has done the work.
        virtual void noteTime(
            ProfileRow& row,
            std::size_t bytes,
            std::int64_t start,
            std::int64_t duration,
            void const* queue) noexcept
            = 0;
        //! Replaces a host task by one that notes the time of each run.
        virtual void time(std::unique_ptr<Task>& task, Activity const& activity) = 0;
        //! `platform` is null for the host.
        virtual void noteAllocation(void const* block, std::size_t bytes, char const* platform, int device) noexcept
            = 0;
        virtual void noteRelease(void const* block) noexcept = 0;

    protected:
        ~Profiler() = default;
    };

    //! The parts of the library that a program may or may not have set up.
    struct Services
    {
        //! Frees the memory that the library keeps for reuse. Null until it keeps some.
        std::atomic<void (*)()> makeRoom{nullptr};
        std::atomic<Profiler*> profiler{nullptr};
        //! Whether a recorder or the profiler has taken a blocking host queue's work. Null until one may.
        std::atomic<bool (*)(CpuQueueState&, OfferedWork const&)> takeWork{nullptr};
    };

    inline auto services() -> Services&
    {
        return detail::processWideConstinit<Services>();
    }

    //! Null unless the program is being profiled.
    ALPAKA_FN_OUTLINED auto activeProfiler() noexcept -> Profiler*
    {
        return detail::services().profiler.load(std::memory_order_acquire);
    }
} // namespace alpaka::detail
