#pragma once

// The one way in which a kernel's thread calls a user's kernel, function or operator.

#include "alpaka/model/Acc.hpp"

#if ALPAKA_NVCC_DEVICE_PASS
#    include <functional>
#endif

namespace alpaka::detail
{
    //! Whether the kernels of an accelerator or tag run as the device compiler's code. `void` stands for none.
    template<typename TAccOrTag>
    concept RunsDeviceCode = !std::is_void_v<TAccOrTag> && requires { requires BackendOf<TAccOrTag>::runsDeviceCode; };

#if ALPAKA_NVCC_DEVICE_PASS
    //! nvcc checks no call within a `constexpr` host function, such as the operator that `std::less` applies. So these
    //! overloads name that operator in device code that never runs, where nvcc rejects a host-only one.
    template<typename... TFunctionAndArgs>
    __device__ ALPAKA_FN_INLINE void operatorThatNeeds_ALPAKA_FN_ACC(TFunctionAndArgs const&...)
    {
    }

#    define ALPAKA_NAME_OPERATOR(Function, op)                                                                    \
        template<typename TOperand, typename T>                                                                   \
            requires(std::is_void_v<TOperand> || std::is_same_v<TOperand, T>) && requires(T const& a) { a op a; } \
        __device__ ALPAKA_FN_INLINE void operatorThatNeeds_ALPAKA_FN_ACC(                                         \
            std::Function<TOperand> const& /*function*/,                                                          \
            T const& a,                                                                                           \
            T const& b)                                                                                           \
        {                                                                                                         \
            if(false)                                                                                             \
                static_cast<void>(a op b);                                                                        \
        }
    ALPAKA_NAME_OPERATOR(plus, +)
    ALPAKA_NAME_OPERATOR(minus, -)
    ALPAKA_NAME_OPERATOR(multiplies, *)
    ALPAKA_NAME_OPERATOR(divides, /)
    ALPAKA_NAME_OPERATOR(less, <)
    ALPAKA_NAME_OPERATOR(greater, >)
    ALPAKA_NAME_OPERATOR(equal_to, ==)
    ALPAKA_NAME_OPERATOR(bit_and, &)
    ALPAKA_NAME_OPERATOR(bit_or, |)
    ALPAKA_NAME_OPERATOR(bit_xor, ^)
    ALPAKA_NAME_OPERATOR(logical_and, &&)
    ALPAKA_NAME_OPERATOR(logical_or, ||)
#    undef ALPAKA_NAME_OPERATOR

    //! If a host-device function calls a host function, nvcc at most warns, and drops the call. From this device
    //! function the call is an error, even in a system header.
    template<typename TFunction, typename... TArgs>
    __device__ ALPAKA_FN_INLINE auto callThatNeeds_ALPAKA_FN_ACC(TFunction const& function, TArgs&&... args)
        -> decltype(auto)
    {
        detail::operatorThatNeeds_ALPAKA_FN_ACC(function, args...);
        return function(std::forward<TArgs>(args)...);
    }
#endif

    //! `function(args...)`. For a GPU, it does not compile unless `function` is device code.
    // Flattened here too: clang inlines only the calls that a flattened function makes itself, and a loop around a call
    // stays scalar.
    template<typename TAccOrTag, typename TFunction, typename... TArgs>
    [[gnu::flatten]] ALPAKA_FN_HOT auto callUser(TFunction const& function, TArgs&&... args) -> decltype(auto)
    {
        static_assert(
            !(RunsDeviceCode<TAccOrTag> && std::is_pointer_v<TFunction>),
            "A GPU cannot call a function through its address on the host: pass a functor whose operator() is "
            "ALPAKA_FN_ACC, or an ALPAKA_LAMBDA.");
#if ALPAKA_NVCC_DEVICE_PASS
        if constexpr(RunsDeviceCode<TAccOrTag>)
            return detail::callThatNeeds_ALPAKA_FN_ACC(function, std::forward<TArgs>(args)...);
        else
#endif
            return function(std::forward<TArgs>(args)...);
    }
} // namespace alpaka::detail
