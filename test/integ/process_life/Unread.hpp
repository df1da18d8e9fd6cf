#pragma once

// Exceptions that reach no caller. Each case runs in a child, which ends as a program does.

#include "Launches.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <functional>
#include <optional>

namespace life
{
    //! What `work` and the `exit` after it write to standard error.
    inline auto errorOutputOf(std::function<void()> const& work) -> std::string
    {
        int ends[2];
        expect(pipe(ends) == 0, "a pipe");
        auto const child = fork();
        if(child == 0)
        {
            alarm(30);
            dup2(ends[1], STDERR_FILENO);
            work();
            std::exit(EXIT_SUCCESS); // NOLINT(concurrency-mt-unsafe)
        }
        close(ends[1]);
        std::string text;
        for(char letter = 0; read(ends[0], &letter, 1) == 1;)
            text += letter;
        close(ends[0]);
        int status = -1;
        expect(waitpid(child, &status, 0) == child && status == 0, "the child succeeds");
        return text;
    }

    inline void expectPrinted(std::string const& wanted, char const* what, std::function<void()> const& work)
    {
        expect(errorOutputOf(work) == "alpaka: an exception has reached no caller: " + wanted + "\n", what);
    }

    template<typename TTag>
    void printUnreadOn()
    {
        using Queue = alpaka::Queue<TTag, alpaka::NonBlocking>;
        auto const make = [] { return alpaka::makeQueue<TTag, alpaka::NonBlocking>(); };
        auto const throwIn = [](Queue const& queue, bool inKernel, char const* text)
        {
            if(inKernel)
                alpaka::forEach<TTag>(queue, 1, [text](auto const&, int) { throw alpaka::Error(text); });
            else
                alpaka::enqueue(queue, [text] { throw alpaka::Error(text); });
            while(!alpaka::empty(queue))
                std::this_thread::yield();
        };
        for(bool const inKernel : {false, true})
        {
            expectPrinted("lost", "a queue that dies prints", [&] { throwIn(make(), inKernel, "lost"); });
            auto const global = [&]
            {
                static std::optional<Queue> queue;
                throwIn(queue.emplace(make()), inKernel, "lost");
            };
            expectPrinted("lost", "a global queue prints once", global);
            auto const exitEarly = [&]
            {
                auto const queue = make();
                throwIn(queue, inKernel, "lost");
                std::exit(EXIT_SUCCESS); // NOLINT(concurrency-mt-unsafe)
            };
            expectPrinted("lost", "a queue that is alive at exit prints", exitEarly);
            auto const readOne = [&]
            {
                auto const queue = make();
                throwIn(queue, true, "read");
                throwIn(queue, inKernel, "dropped");
                expect(isRefused("read", [&] { alpaka::wait(queue); }), "a wait rethrows the first");
            };
            expectPrinted("dropped", "a wait prints what it does not rethrow", readOne);
        }
        auto const dropBuffer = [&]
        {
            auto const queue = make();
            auto memory = alpaka::allocBuf<int>(alpaka::getDev(queue), 1);
            auto const deleter = [](int*) { throw alpaka::Error("deleter"); };
            alpaka::memset(queue, alpaka::adoptBuf(alpaka::getDev(queue), memory.data(), 1, deleter), 0);
            alpaka::wait(queue);
        };
        expectPrinted("deleter", "what a deleter throws is printed", dropBuffer);
    }

    inline void printUnreadExceptions()
    {
        // The other CPU back-ends have the queues of serial.
#if defined(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED)
        printUnreadOn<alpaka::TagCpuSerial>();
#endif
#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
        printUnreadOn<alpaka::TagGpuEmu>();
#endif
    }
} // namespace life
