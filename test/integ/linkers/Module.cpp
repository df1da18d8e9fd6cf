// Both a program and its plugin. The program succeeds if the two have one process-wide counter.

#include <alpaka/target/ProcessWide.hpp>

#include <dlfcn.h>

struct Counter
{
    int value;
};

extern "C" __attribute__((visibility("default"))) auto count() -> int
{
    return ++alpaka::detail::processWide<Counter>().value;
}

auto main() -> int
{
    count();
    void* const plugin = dlopen("./plugin.so", RTLD_NOW);
    return plugin != nullptr && reinterpret_cast<int (*)()>(dlsym(plugin, "count"))() == 2 ? 0 : 1;
}
