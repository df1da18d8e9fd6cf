#pragma once

// Where new threads run, and whether they can be started. When OpenMP binds its threads, it binds the program's first
// thread too, and every new thread inherits that place.

#include "alpaka/target/Config.hpp"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>

namespace alpaka::detail
{
#if defined(__linux__)
    // Weak, so that files with and without OpenMP share this code. They are null in a program without it.
    __attribute__((weak, visibility("default"))) auto ompPlaceCount() noexcept -> int __asm__("omp_get_num_places");
    __attribute__((weak, visibility("default"))) auto ompPlaceSize(int place) noexcept
        -> int __asm__("omp_get_place_num_procs");
    __attribute__((weak, visibility("default"))) void ompPlaceCores(int place, int* cores) noexcept
        __asm__("omp_get_place_proc_ids");

    //! Asks the environment, because a question to LLVM's runtime would start it.
    inline auto ompMayBind() noexcept -> bool
    {
        if(&ompPlaceCount == nullptr || &ompPlaceSize == nullptr || &ompPlaceCores == nullptr)
            return false;
        for(char const* const name : {"OMP_PLACES", "OMP_PROC_BIND", "GOMP_CPU_AFFINITY", "KMP_AFFINITY"})
            if(std::getenv(name) != nullptr) // NOLINT(concurrency-mt-unsafe)
                return true;
        return false;
    }

    //! The cores of `thread` (0 is the caller) without OpenMP's binding: those of all places if it has exactly one
    //! place, and else its own. Places lie within what the process was given. Empty if OpenMP binds nothing.
    [[gnu::cold]] inline auto unboundCoresOf(pid_t thread) noexcept -> std::optional<cpu_set_t>
    {
        cpu_set_t own{};
        if(!detail::ompMayBind() || sched_getaffinity(thread, sizeof own, &own) != 0)
            return std::nullopt;
        cpu_set_t all{};
        bool isBound = false;
        for(int place = 0, count = detail::ompPlaceCount(); place != count; ++place)
        {
            int const size = detail::ompPlaceSize(place);
            if(size > CPU_SETSIZE)
                return own;
            int cores[CPU_SETSIZE];
            detail::ompPlaceCores(place, cores);
            cpu_set_t ofPlace{};
            for(int at = 0; at != size; ++at)
                CPU_SET(static_cast<std::size_t>(cores[at]), &ofPlace);
            isBound = isBound || CPU_EQUAL(&ofPlace, &own);
            CPU_OR(&all, &all, &ofPlace);
        }
        return isBound ? all : own;
    }

    //! Call it first on a new thread.
    inline void leaveInheritedPlace() noexcept
    {
        if(auto const cores = detail::unboundCoresOf(0))
            sched_setaffinity(0, sizeof *cores, &*cores);
    }

    //! Calls `function` while the program's first thread is not bound to its place.
    inline void withFirstThreadUnbound(void (*function)())
    {
        auto const first = getpid();
        auto const cores = detail::unboundCoresOf(first);
        cpu_set_t bound{};
        if(!cores || sched_getaffinity(first, sizeof bound, &bound) != 0)
            return function();
        sched_setaffinity(first, sizeof *cores, &*cores);
        function();
        sched_setaffinity(first, sizeof bound, &bound);
    }
#else
    // POSIX cannot bind a thread.
    inline void leaveInheritedPlace() noexcept
    {
    }

    inline void withFirstThreadUnbound(void (*function)())
    {
        function();
    }
#endif

    //! Decrements `*left`. Unless that makes it 0, starts a thread that does the same, and joins it.
    ALPAKA_FN_RARE auto startChainOfThreads(void* left) -> void*
    {
        auto& count = *static_cast<std::size_t*>(left);
        if(pthread_t next{}; --count != 0 && pthread_create(&next, nullptr, &startChainOfThreads, left) == 0)
            pthread_join(next, nullptr);
        return nullptr;
    }

    //! Whether `count` more threads can run at once. It starts them as a trial, because the runtimes of OpenMP and
    //! oneTBB end the process if they cannot start a thread.
    inline auto canStartThreads(std::size_t count) -> bool
    {
        // One extra for the calling thread, and one because a joined thread may still count against the limit.
        auto left = count + 2;
        detail::startChainOfThreads(&left);
        return left == 0;
    }
} // namespace alpaka::detail
