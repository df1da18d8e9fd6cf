#pragma once

#include "alpaka/ext/profile/Profile.hpp"
#include "alpaka/model/Profiler.hpp"
#include "alpaka/runtime/Task.hpp"
#include "alpaka/target/Forks.hpp"

#include <boost/core/demangle.hpp>

#include <chrono>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace alpaka::detail
{
    //! The Profiler that fills a Profile. It is never destroyed. A span or an allocation that it lacks the memory to
    //! record is left out.
    class ALPAKA_PROCESS_WIDE Collector final : public Profiler
    {
    public:
        //! Guards `profile`.
        ForkSafeMutex mutex;
        Profile profile;

        explicit Collector(bool keepsSpans) : m_keepsSpans(keepsSpans)
        {
        }

        [[nodiscard]] auto now() const -> std::int64_t override
        {
            return std::chrono::nanoseconds(std::chrono::steady_clock::now() - m_origin).count();
        }

        [[nodiscard]] auto rowOf(Activity const& activity) -> ProfileRow& override
        {
            std::lock_guard const lock(mutex);
            auto& known = m_rows[static_cast<std::size_t>(activity.kind)];
            if(auto const found = known.find(activity.name); found != known.end())
                return *found->second;
            auto const* const category = activity.kind == Activity::Kind::transfer ? "memory"
                : activity.kind == Activity::Kind::region                          ? "region"
                                                                                   : "kernel";
            profile.rows.push_back({category, nameOf(activity)});
            return *known.emplace(activity.name, &profile.rows.back()).first->second;
        }

        void noteTime(
            ProfileRow& row,
            std::size_t bytes,
            std::int64_t start,
            std::int64_t duration,
            void const* queue) noexcept override
        {
            std::lock_guard const lock(mutex);
            ++row.calls;
            row.bytes += bytes;
            row.time += duration;
            if(!m_keepsSpans)
                return;
            try
            {
                if(profile.spans.size() != Profile::mostSpans)
                    profile.spans.push_back({&row, trackOf(queue), bytes, start, duration});
                else
                    ++profile.droppedSpans;
            }
            catch(std::bad_alloc const&)
            {
                ++profile.droppedSpans;
            }
        }

        void time(std::unique_ptr<Task>& task, Activity const& activity) override
        {
            if(activity.kind == Activity::Kind::none)
                return;
            auto const run = [this, &row = rowOf(activity), bytes = activity.bytes, work = task.get()]
            {
                auto const start = now();
                work->run();
                noteTime(row, bytes, start, now() - start, nullptr);
            };
            auto* const timed = task.get();
            task = detail::makeTask(run, std::move(task));
            task->timed = timed;
        }

        void noteAllocation(void const* block, std::size_t bytes, char const* platform, int device) noexcept override
        try
        {
            std::lock_guard const lock(mutex);
            auto& memory
                = profile.memory[platform == nullptr ? "host" : platform + (" device " + std::to_string(device))];
            m_blocks[block] = {&memory, bytes};
            memory.current += bytes;
            memory.peak = larger(memory.peak, memory.current);
        }
        catch(std::bad_alloc const&) // NOLINT(bugprone-empty-catch)
        {
        }

        void noteRelease(void const* block) noexcept override
        {
            std::lock_guard const lock(mutex);
            if(auto const known = m_blocks.extract(block))
                known.mapped().memory->current -= known.mapped().bytes;
        }

    private:
        static auto nameOf(Activity const& activity) -> std::string
        {
            std::string name(activity.name);
            if(activity.kind == Activity::Kind::mangledType)
                return boost::core::demangle(name.c_str());
            if(activity.kind != Activity::Kind::typeSignature)
                return name;
            name.pop_back();
            return name.substr(name.find("= ") + 2);
        }

        //! The trace's track for a GPU queue, or for the calling thread if `queue` is null.
        auto trackOf(void const* queue) -> std::size_t
        {
            auto const findOrAdd = [&](auto& tracks, auto key, char const* name)
            {
                if(auto const found = tracks.find(key); found != tracks.end())
                    return found->second;
                profile.tracks.emplace_back(name);
                return tracks[key] = profile.tracks.size() - 1;
            };
            return queue != nullptr ? findOrAdd(m_queueTracks, queue, "GPU queue")
                                    : findOrAdd(m_threadTracks, std::this_thread::get_id(), "host thread");
        }

        struct Allocation
        {
            Profile::Memory* memory;
            std::size_t bytes;
        };

        bool m_keepsSpans;
        std::chrono::steady_clock::time_point m_origin = std::chrono::steady_clock::now();
        //! Rows by name, for each Activity::Kind. A map of maps or of pairs would crash hipcc 5.2.
        std::map<std::string, ProfileRow*, std::less<>> m_rows[static_cast<std::size_t>(Activity::Kind::region) + 1];
        std::unordered_map<void const*, std::size_t> m_queueTracks;
        std::unordered_map<std::thread::id, std::size_t> m_threadTracks;
        std::unordered_map<void const*, Allocation> m_blocks;
    };
} // namespace alpaka::detail
