#pragma once

// What queues and devices tell the profiler. It exists only in a program that includes profile.hpp and switches it on.

#include "alpaka/model/Services.hpp"

#include <cstdint>
#include <memory>
#include <string_view>

namespace alpaka::detail
{
    //! The profiler's name for a piece of queued work. `name` is valid only while the work is being queued.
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

    struct Task;
    struct ProfileRow;

    //! Times are nanoseconds of `now()`.
    class ALPAKA_PROCESS_WIDE Profiler
    {
    public:
        [[nodiscard]] virtual auto now() const -> std::int64_t = 0;
        //! The row of the report that sums up this activity. It lasts as long as the process.
        [[nodiscard]] virtual auto rowOf(Activity const& activity) -> ProfileRow& = 0;
        //! Adds one run to `row`. `queue` identifies a GPU's queue, or is null if the calling thread did the work.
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

    //! Null unless the program is being profiled.
    ALPAKA_FN_OUTLINED auto activeProfiler() noexcept -> Profiler*
    {
        return detail::services().profiler.load(std::memory_order_acquire);
    }
} // namespace alpaka::detail
