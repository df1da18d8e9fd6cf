// Loads the two plugins that its arguments name, and keeps using what they have made after it has closed them.

#include "Plugin.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

namespace
{
    void expect(bool holds, char const* what)
    {
        if(holds)
            return;
        std::fprintf(stderr, "expected: %s\n", what);
        std::_Exit(EXIT_FAILURE);
    }

    template<typename TUse>
    void withPlugin(char const* path, TUse const& use)
    {
        void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        expect(library != nullptr, "the plugin loads");
        Plugin calls{};
        reinterpret_cast<void (*)(Plugin&)>(dlsym(library, "plugin"))(calls);
        use(calls);
        expect(dlclose(library) == 0, "the plugin closes");
    }

    template<typename TDev>
    auto reportsFailure(TDev const& dev) -> bool
    try
    {
        alpaka::wait(dev);
        return false;
    }
    catch(int thrown) // NOLINT(misc-throw-by-value-catch-by-reference)
    {
        return thrown == 7;
    }

    //! A device global is there for the constructors of the program's own globals.
    struct FirstCounts
    {
        FirstCounts()
        {
            alpaka::memcpy(alpaka::makeQueue<GlobalsTag>(), counters<GlobalsTag>, std::vector<long>{100, 200});
        }
    } const firstCounts;
} // namespace

auto main(int count, char** arguments) -> int
{
    expect(count == 3, "the paths of two plugins");
    if(alpaka::getDevCount(alpaka::Platform<Tag>{}) == 0)
        return 77;
    std::vector<Queue> queues;
    std::vector<alpaka::QueueCpuNonBlocking> hostQueues;
    std::vector<Buffer> buffers;
    for(auto const* path : {arguments[1], arguments[2], arguments[1]})
        withPlugin(
            path,
            [&](Plugin const& calls)
            {
                hostQueues.push_back(calls.makeHostQueue());
                queues.push_back(calls.makeQueue());
                buffers.push_back(calls.makeBuffer(queues.front(), 10));
                calls.add(queues.front(), buffers.front(), 1);
                calls.count();
                // The plugin must know that this is inside the queue's own task.
                alpaka::enqueue(queues.back(), [wait = calls.wait, own = queues.back()] { wait(own); });
                alpaka::wait(queues.back());
            });
    withPlugin(arguments[2], [&](Plugin const& calls) { calls.enqueueFailure(queues.back()); });

    expect(reportsFailure(alpaka::getDev(queues.back())), "the device knows a plugin's queue");
    alpaka::enqueue(hostQueues[1], [] { throw 7; });
    expect(reportsFailure(alpaka::DevCpu{}), "the host knows a plugin's queue");

    std::vector<int> value(1);
    auto const mine = alpaka::makeQueue<Tag>();
    alpaka::memcpy(mine, value, buffers.front());
    expect(value[0] == 13, "all plugins work on one buffer");

    std::vector<long> counts(2);
    alpaka::memcpy(alpaka::makeQueue<GlobalsTag>(), counts, counters<GlobalsTag>);
    expect(counts == std::vector<long>{103, 206}, "all plugins count in one device global");
}
