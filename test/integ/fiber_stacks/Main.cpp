// integ_fiber_stacks workers | overflow KIB
// 256 workers run blocks of up to 1024 fibers; or a frame of that size, which only touches its far end, overflows a
// stack.

#include <alpaka/alpaka.hpp>

#include <alloca.h>
#include <omp.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>
#include <vector>

namespace
{
    using Tag = alpaka::TagCpuOmp2Threads;

    auto runsManyWorkers(int threads) -> bool
    {
        constexpr int workers = 256;
        omp_set_num_threads(workers);
        std::vector<int> counts(workers);
        auto const kernel = [](auto const& acc, auto out)
        {
            alpaka::syncBlockThreads(acc);
            ++out[alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)];
        };
        alpaka::exec<Tag>(alpaka::makeQueue<Tag>(), alpaka::makeWorkDiv(workers, threads, 1), kernel, counts);
        return counts == std::vector<int>(workers, threads);
    }

    [[gnu::noinline]] void touchFarEnd(std::size_t bytes)
    {
        *static_cast<char volatile*>(alloca(bytes)) = 1;
    }

    //! Exits with success if the overflow is caught, and else returns.
    void overflow(std::size_t frameBytes)
    {
        static char handlerStack[1 << 16];
        stack_t other{};
        other.ss_sp = handlerStack;
        other.ss_size = sizeof handlerStack;
        sigaltstack(&other, nullptr);
        struct sigaction action = {};
        action.sa_handler = [](int) { _exit(EXIT_SUCCESS); };
        action.sa_flags = SA_ONSTACK;
        sigaction(SIGSEGV, &action, nullptr);

        // Small stacks, so that other threads' lie where an unguarded frame would end.
        alpaka::setFiberStackBytes(64 * std::size_t{1024});
        auto const kernel = [frameBytes](auto const& acc)
        {
            alpaka::syncBlockThreads(acc);
            if(alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0] == 32)
                touchFarEnd(frameBytes);
        };
        alpaka::exec<Tag>(alpaka::makeQueue<Tag>(), alpaka::makeWorkDiv(1, 64, 1), kernel);
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    if(argc == 3)
        overflow(std::stoul(argv[2]) * 1024);
    return argc == 2 && runsManyWorkers(100) && runsManyWorkers(1024) && runsManyWorkers(32) ? EXIT_SUCCESS
                                                                                             : EXIT_FAILURE;
}
