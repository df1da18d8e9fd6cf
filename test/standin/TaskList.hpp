#pragma once

// The order of work: a stream is a list of tasks, and a host thread that works through it. Everything here needs
// `runtimeMutex` to be held.

#include "standin/Call.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <thread>
#include <utility>
#include <vector>

namespace standin
{
    //! A kernel, a copy or a host function. A graph runs it more than once.
    using Work = std::function<void()>;

    struct TaskList;
    using TaskListPtr = std::shared_ptr<TaskList>;

    //! A position in a stream's list of tasks. A default-constructed one counts as reached.
    struct Position
    {
        TaskListPtr stream;
        std::uint64_t tasks = 0;

        [[nodiscard]] auto isReached() const -> bool;
    };

    struct Task
    {
        Work work;
        std::vector<Position> after;
    };

    struct TaskList
    {
        int device = 0;
        //! Whether it takes turns with the device's legacy stream.
        bool isBlocking = true;
        bool isLegacy = false;
        //! Before each task.
        std::chrono::microseconds lag{0};

        std::deque<Task> tasks;
        std::uint64_t submitted = 0;
        std::uint64_t finished = 0;
        bool hasWorker = false;
        std::condition_variable_any hasTasks;
    };

    struct Backlog
    {
        //! The streams with unfinished tasks.
        std::set<TaskListPtr> busy;
        std::condition_variable_any progress;
    };

    inline auto Position::isReached() const -> bool
    {
        return stream == nullptr || stream->finished >= tasks;
    }

    //! Releases `runtimeMutex` while it waits.
    inline void await(Position const& position)
    {
        lasting<Backlog>().progress.wait(runtimeMutex, [&] { return position.isReached(); });
    }

    //! Waits for the work that the device's streams have now.
    inline void awaitDevice(int device)
    {
        std::vector<Position> ends;
        for(auto const& stream : lasting<Backlog>().busy)
            if(stream->device == device)
                ends.push_back({stream, stream->submitted});
        for(auto const& end : ends)
            await(end);
    }

    //! The legacy stream waits for the blocking streams of its device, and they wait for it.
    inline void addLegacyDependencies(TaskList const& stream, std::vector<Position>& after)
    {
        for(auto const& other : lasting<Backlog>().busy)
            if(other->device == stream.device && other->isBlocking && stream.isBlocking
               && other->isLegacy != stream.isLegacy)
                after.push_back({other, other->submitted});
    }

    inline void runFirstTask(TaskListPtr const& stream)
    {
        auto task = std::move(stream->tasks.front());
        stream->tasks.pop_front();
        for(auto const& position : task.after)
            await(position);

        runtimeMutex.unlock();
        std::this_thread::sleep_for(stream->lag);
        if(task.work)
            task.work();
        task.work = nullptr;
        runtimeMutex.lock();

        if(++stream->finished == stream->submitted)
            lasting<Backlog>().busy.erase(stream);
        lasting<Backlog>().progress.notify_all();
    }

    //! The thread ends when the stream has been idle for a while, so nobody has to stop it.
    inline void workOn(TaskListPtr const& stream)
    {
        std::scoped_lock const lock(runtimeMutex);
        auto const patience = std::chrono::milliseconds(100);
        while(stream->hasTasks.wait_for(runtimeMutex, patience, [&] { return !stream->tasks.empty(); }))
            runFirstTask(stream);
        stream->hasWorker = false;
    }

    //! Returns the position behind the task.
    inline auto append(TaskListPtr const& stream, Task task) -> Position
    {
        stream->tasks.push_back(std::move(task));
        lasting<Backlog>().busy.insert(stream);
        if(std::exchange(stream->hasWorker, true))
            stream->hasTasks.notify_one();
        else
            std::thread(workOn, stream).detach();
        return {stream, ++stream->submitted};
    }
} // namespace standin
