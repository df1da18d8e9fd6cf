// Runs the scenario that its argument names.

#include "Destructors.hpp"

#if !ALPAKA_DEVICE_COMPILER
#    include "Fork.hpp"
#    include "NoThreads.hpp"
#    include "OwnQueue.hpp"
#    include "Unread.hpp"
#    if defined(_OPENMP)
#        include "Binding.hpp"
#    endif
#endif

auto main(int count, char** arguments) -> int
{
    bool hasDevices = true;
    life::forEachTag([&]<typename TTag>(TTag) { hasDevices &= alpaka::getDevCount(alpaka::Platform<TTag>{}) != 0; });
    if(!hasDevices)
        return 77;
    std::string_view const scenario = count == 2 ? arguments[1] : "";
    if(scenario == "destructors")
        life::launchFromDestructors();
#if !ALPAKA_DEVICE_COMPILER
    else if(scenario == "own_queue")
        life::useOwnQueues();
    else if(scenario == "fork")
        life::forkWithEveryBackend();
    else if(scenario == "no_threads")
        life::launchWithoutThreads();
    else if(scenario == "unread")
        life::printUnreadExceptions();
#    if defined(_OPENMP)
    else if(scenario == "binding")
        return life::leaveTheBoundCore() ? EXIT_SUCCESS : 77;
#    endif
#endif
    else
        life::expect(false, "the name of a scenario");
}
