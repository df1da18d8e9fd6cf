#include "Shared.hpp"

#include <cstdlib>

namespace
{
    void require(bool holds, char const* promise)
    {
        if(holds)
            return;
        std::printf("broken: %s\n", promise);
        std::exit(EXIT_FAILURE);
    }

    auto failsAtWait(alpaka::QueueCpuNonBlocking const& queue) -> bool
    {
        try
        {
            alpaka::wait(queue);
            return false;
        }
        catch(alpaka::Error const&)
        {
            return true;
        }
    }
} // namespace

auto main() -> int
{
    auto const dev = alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
    require(checked::layout() == layoutHere(), "the types have one layout");
    require(checked::device() == dev, "there is one CPU device");

    bool done = false;
    auto const queue = checked::startSlowWork(done);
    alpaka::wait(dev);
    require(done, "the device knows the other file's queues");

    // Host buffers are dense, so the column past the last is the start of the next row.
    auto buffer = alpaka::allocBuf<int>(dev, alpaka::Vec{2, 3});
    alpaka::memset(queue, buffer, 0);
    checked::addToFirstRow(queue, buffer, 2);
    require(!failsAtWait(queue) && buffer[{0, 2}] == 1, "the other file writes this file's buffer");
    checked::addToFirstRow(queue, buffer, 3);
    require(failsAtWait(queue) && buffer[{1, 0}] == 0, "the checked file checks");
    alpaka::forEach<alpaka::TagCpuSerial>(queue, 1, AddToColumn{}, buffer, 3);
    require(!failsAtWait(queue) && buffer[{1, 0}] == 1, "the unchecked file does not");
}
