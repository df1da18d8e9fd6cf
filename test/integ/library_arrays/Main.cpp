// Runs the check of the plugin that its argument names.

#include <dlfcn.h>

auto main(int count, char** arguments) -> int
{
    void* const plugin = count == 2 ? dlopen(arguments[1], RTLD_NOW) : nullptr;
    return plugin != nullptr && reinterpret_cast<bool (*)()>(dlsym(plugin, "seesOwnWrites"))() ? 0 : 1;
}
