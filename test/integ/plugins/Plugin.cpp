#include "Plugin.hpp"

struct Add
{
    template<typename TAcc, typename TValues>
    ALPAKA_FN_ACC void operator()(TAcc const&, int i, TValues values, int value) const
    {
        values[i] += value;
    }
};

struct Count
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const&, int i) const
    {
        counters<TAcc>.get()[i] += 1 + i;
    }
};

extern "C" __attribute__((visibility("default"))) void plugin(Plugin& calls)
{
    calls.makeQueue = [] { return alpaka::makeQueue<Tag, alpaka::NonBlocking>(); };
    calls.makeHostQueue = [] { return alpaka::QueueCpuNonBlocking(alpaka::DevCpu{}); };
    calls.makeBuffer = [](Queue const& queue, int value)
    {
        Buffer buffer = alpaka::allocBuf<int>(alpaka::getDev(queue), 1);
        alpaka::fill(queue, buffer, value);
        return buffer;
    };
    calls.add
        = [](Queue const& queue, Buffer& buffer, int value) { alpaka::forEach<Tag>(queue, 1, Add{}, buffer, value); };
    calls.enqueueFailure = [](Queue const& queue) { alpaka::enqueue(queue, [] { throw 7; }); };
    calls.wait = [](Queue const& queue) { alpaka::wait(queue); };
    calls.count = [] { alpaka::forEach<GlobalsTag>(alpaka::makeQueue<GlobalsTag>(), 2, Count{}); };
}
