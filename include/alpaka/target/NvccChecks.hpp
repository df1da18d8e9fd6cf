#pragma once

// Guards against code that nvcc miscompiles without an error.

#include "alpaka/target/Intrinsics.hpp"

#include <utility>

// ALPAKA_FN_DEVICE makes a guard a device function in the pass that needs it. nvcc's host pass refuses any mention of
// one whose return type is deduced.
#if ALPAKA_NVCC_DEVICE_PASS
#    include <functional>
#    define ALPAKA_FN_DEVICE __device__
#else
#    define ALPAKA_FN_DEVICE
#endif

namespace alpaka::detail
{
    //! Whether this pass needs the guards.
    inline constexpr bool miscompilesSilently = ALPAKA_NVCC_DEVICE_PASS;

    //! nvcc (seen with 12.4 to 13.0) gives a class that ends in an empty `[[no_unique_address]]` member more room on
    //! the GPU than on the host, although `sizeof` says otherwise. Whatever follows such an object is then read at a
    //! wrong offset. The library's types avoid that form.
    //!
    //! This corrects the size of another `T`, since a union has the same size on the GPU as on the host. It does not
    //! correct offsets within `T`.
    template<typename T>
    union HostSized
    {
        T value;
    };

#if ALPAKA_NVCC_DEVICE_PASS
    ALPAKA_FN_FAILING void failOnLayout()
    {
        ThisTarget::Text text;
        detail::appendText(
            text,
            "alpaka: nvcc lays out the kernel, an argument or its elements differently on the GPU, because a class in "
            "it ends in an empty [[no_unique_address]] member: move that member to the front, and pass a span "
            "or mdspan as an argument of its own");
        ThisTarget::fail<void, false>(text);
    }
#endif

    //! Stops a GPU kernel, before it reads anything, if `T` has another size there than on the host. Otherwise it
    //! compiles to nothing.
    template<typename T>
    ALPAKA_FN_HOT void requireHostLayout()
    {
#if ALPAKA_NVCC_DEVICE_PASS
        if constexpr(std::is_class_v<T>)
        {
            // Unlike `sizeof`, the distance between two elements of an array tells the truth, unless the front end
            // can work it out from constants.
            auto const* first = reinterpret_cast<T const*>(alignof(T));
            if(reinterpret_cast<char const*>(first + 1) - reinterpret_cast<char const*>(first) != sizeof(T))
                detail::failOnLayout();
        }
#endif
    }
} // namespace alpaka::detail

namespace alpaka::detail::guard
{
    //! nvcc checks no call within a `constexpr` host function, such as the operator that `std::less` applies. So these
    //! overloads name that operator in device code that never runs, where nvcc rejects a host-only one.
    template<typename... TFunctionAndArgs>
    ALPAKA_FN_DEVICE ALPAKA_FN_INLINE void operatorThatNeeds_ALPAKA_FN_ACC(TFunctionAndArgs const&...)
    {
    }

#if ALPAKA_NVCC_DEVICE_PASS
#    define ALPAKA_NAME_OPERATOR(Function, op)                                                                    \
        template<typename TOperand, typename T>                                                                   \
            requires(std::is_void_v<TOperand> || std::is_same_v<TOperand, T>) && requires(T const& a) { a op a; } \
        ALPAKA_FN_DEVICE ALPAKA_FN_INLINE void operatorThatNeeds_ALPAKA_FN_ACC(                                   \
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
#endif

    //! If a host-device function calls a host function, nvcc at most warns, and drops the call. From this device
    //! function the call is an error, even in a system header.
    template<typename TFunction, typename... TArgs>
    ALPAKA_FN_DEVICE ALPAKA_FN_INLINE auto callThatNeeds_ALPAKA_FN_ACC(TFunction const& function, TArgs&&... args)
        -> decltype(auto)
    {
        guard::operatorThatNeeds_ALPAKA_FN_ACC(function, args...);
        return function(std::forward<TArgs>(args)...);
    }
} // namespace alpaka::detail::guard
