#pragma once

// For the programs that use only the established interface.

#include <alpaka/alpaka.hpp>
#include <alpaka/example/ExecuteForEachAccTag.hpp>

namespace established
{
    //! The exit status after `isRight(acc, dev)` on each enabled back-end that has a device, where `acc` is a null
    //! pointer to the accelerator. 77, which CTest reports as skipped, if none has.
    template<typename TDim, typename TIdx, typename TCheck>
    auto checkOnEveryBackend(TCheck isRight) -> int
    {
        bool ranAny = false;
        int const status = alpaka::executeForEachAccTag(
            [&](auto tag)
            {
                using Acc = alpaka::TagToAcc<decltype(tag), TDim, TIdx>;
                alpaka::Platform<Acc> const platform;
                if(getDevCount(platform) == 0)
                    return 0;
                ranAny = true;
                bool const right = isRight(static_cast<Acc*>(nullptr), getDevByIdx(platform, 0));
                std::cout << alpaka::getAccName<Acc>() << (right ? " is right\n" : " is WRONG\n");
                return right ? 0 : 1;
            });
        return ranAny ? status : 77;
    }
} // namespace established
