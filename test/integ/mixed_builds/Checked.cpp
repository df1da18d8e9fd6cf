#include "Shared.hpp"

static_assert(ALPAKA_CHECKED == 1 && std::is_same_v<alpaka::EnabledAccTags, std::tuple<alpaka::TagCpuSerial>>);

auto checked::layout() -> Layout
{
    return layoutHere();
}

auto checked::device() -> alpaka::DevCpu
{
    return alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
}

void checked::addToFirstRow(alpaka::QueueCpuNonBlocking const& queue, Buffer buffer, int column)
{
    alpaka::forEach<alpaka::TagCpuSerial>(queue, 1, AddToColumn{}, buffer, column);
}

auto checked::startSlowWork(bool& done) -> alpaka::QueueCpuNonBlocking
{
    alpaka::QueueCpuNonBlocking queue(device());
    alpaka::enqueue(
        queue,
        [&done]
        {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            done = true;
        });
    return queue;
}
