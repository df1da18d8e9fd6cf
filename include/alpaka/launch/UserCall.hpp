#pragma once

// The one way in which a kernel's thread calls a user's kernel, function or operator.

#include "alpaka/model/Acc.hpp"
#include "alpaka/target/NvccChecks.hpp"

namespace alpaka::detail
{
    //! Whether the kernels of an accelerator or tag run as the device compiler's code. `void` stands for none.
    template<typename TAccOrTag>
    concept RunsDeviceCode = !std::is_void_v<TAccOrTag> && requires { requires BackendOf<TAccOrTag>::runsDeviceCode; };

    //! Whether their kernels are the bodies of a CPU's loops.
    template<typename TAccOrTag>
    concept RunsInLoops = !std::is_void_v<TAccOrTag> && isSingleThreadAcc<TAccOrTag>;

    //! `function(args...)`, with all that it calls inlined. Kernels with real barriers would grow too large for that.
    ALPAKA_NO_HOST_ACC_WARNING
    template<RunsInLoops TAccOrTag, typename TFunction, typename... TArgs>
    [[gnu::flatten]] ALPAKA_FN_AROUND_USER auto callUser(TFunction const& function, TArgs&&... args) -> decltype(auto)
    {
        return function(std::forward<TArgs>(args)...);
    }

    //! `function(args...)`. For a GPU, it does not compile unless `function` is device code.
    template<typename TAccOrTag, typename TFunction, typename... TArgs>
    [[gnu::flatten]] ALPAKA_FN_HOT auto callUser(TFunction const& function, TArgs&&... args) -> decltype(auto)
    {
        static_assert(
            !(RunsDeviceCode<TAccOrTag> && std::is_pointer_v<TFunction>),
            "A GPU cannot call a function through its address on the host: pass a functor whose operator() is "
            "ALPAKA_FN_ACC, or an ALPAKA_LAMBDA.");
        if constexpr(miscompilesSilently && RunsDeviceCode<TAccOrTag>)
            return guard::callThatNeeds_ALPAKA_FN_ACC(function, std::forward<TArgs>(args)...);
        else
            return function(std::forward<TArgs>(args)...);
    }
} // namespace alpaka::detail
