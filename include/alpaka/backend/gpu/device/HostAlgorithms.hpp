#pragma once

// The standard algorithms that nvcc cannot compile for a GPU, and whose call it would drop with at most a warning. In
// its device pass, each has an overload that wins by its constraint. Only a kernel that reaches one notices the
// difference.
//
// Such a function is named `noGpuCanRun_std_...` here, and `nvccHasNoDeviceCodeFor...` in HostBuiltins.hpp, which
// refuses `std::isnormal`, `std::isgreater` and its kin, and `__builtin_mul_overflow`. It is ptxas that finds them
// unresolved, so a build for a virtual architecture alone fails only when the program runs.
//
// nvcc also refuses `std::ranges::copy` and its kin, but takes a copy: `constexpr auto copy = std::ranges::copy;`.
// Under nvcc, `at`, `substr` and `starts_with` work, and an index out of range stops the kernel. clang and hipcc refuse
// those three, and may refuse strings of `wchar_t` and `move`, `copy` and `assign` of `std::char_traits`. `std::sort`
// recurses, so ptxas warns that it cannot tell the kernel's stack size.

#include "alpaka/target/Config.hpp"

#if ALPAKA_NVCC_DEVICE_PASS
#    include <algorithm>
#    include <memory>
#    include <numeric>
#    include <utility>

// `host_name` is defined first, so it sees only the original. If a kernel reaches it, the build fails for want of the
// function whose name says why.
#    define ALPAKA_FOR_HOSTS(name)                                                  \
        namespace alpaka::detail                                                    \
        {                                                                           \
            extern "C" __device__ void noGpuCanRun_std_##name();                    \
            ALPAKA_NO_HOST_ACC_WARNING                                              \
            template<typename... TArgs>                                             \
            __host__ __device__ auto host_##name(TArgs&&... args) -> decltype(auto) \
            {                                                                       \
                noGpuCanRun_std_##name();                                           \
                return std::name(std::forward<TArgs>(args)...);                     \
            }                                                                       \
        }
#    define ALPAKA_UNPACK(...) __VA_ARGS__
// The deduced result keeps the overload's symbol apart from the original's.
#    define ALPAKA_OVERLOAD(name, types, parameters, arguments) \
        template<ALPAKA_UNPACK types>                           \
            requires true                                       \
        constexpr auto name parameters->decltype(auto)          \
        {                                                       \
            return ::alpaka::detail::host_##name arguments;     \
        }

ALPAKA_FOR_HOSTS(stable_sort)
ALPAKA_FOR_HOSTS(stable_partition)
ALPAKA_FOR_HOSTS(inplace_merge)
ALPAKA_FOR_HOSTS(shuffle)
ALPAKA_FOR_HOSTS(sample)
ALPAKA_FOR_HOSTS(uninitialized_copy)
ALPAKA_FOR_HOSTS(uninitialized_copy_n)
ALPAKA_FOR_HOSTS(uninitialized_move)
ALPAKA_FOR_HOSTS(uninitialized_move_n)
ALPAKA_FOR_HOSTS(uninitialized_fill)
ALPAKA_FOR_HOSTS(uninitialized_fill_n)
ALPAKA_FOR_HOSTS(uninitialized_default_construct)
ALPAKA_FOR_HOSTS(uninitialized_default_construct_n)
ALPAKA_FOR_HOSTS(uninitialized_value_construct)
ALPAKA_FOR_HOSTS(uninitialized_value_construct_n)

namespace std
{
    // clang-format off
    ALPAKA_OVERLOAD(stable_sort, (class TI), (TI a, TI b), (a, b))
    ALPAKA_OVERLOAD(stable_sort, (class TI, class TF), (TI a, TI b, TF f), (a, b, std::move(f)))
    ALPAKA_OVERLOAD(stable_partition, (class TI, class TF), (TI a, TI b, TF f), (a, b, std::move(f)))
    ALPAKA_OVERLOAD(inplace_merge, (class TI), (TI a, TI b, TI c), (a, b, c))
    ALPAKA_OVERLOAD(inplace_merge, (class TI, class TF), (TI a, TI b, TI c, TF f), (a, b, c, std::move(f)))
    ALPAKA_OVERLOAD(shuffle, (class TI, class TG), (TI a, TI b, TG&& g), (a, b, g))
    ALPAKA_OVERLOAD(sample, (class TI, class TO, class TN, class TG), (TI a, TI b, TO o, TN n, TG&& g), (a, b, o, n, g))
    ALPAKA_OVERLOAD(uninitialized_copy, (class TI, class TO), (TI a, TI b, TO o), (a, b, o))
    ALPAKA_OVERLOAD(uninitialized_copy_n, (class TI, class TN, class TO), (TI a, TN n, TO o), (a, n, o))
    ALPAKA_OVERLOAD(uninitialized_move, (class TI, class TO), (TI a, TI b, TO o), (a, b, o))
    ALPAKA_OVERLOAD(uninitialized_move_n, (class TI, class TN, class TO), (TI a, TN n, TO o), (a, n, o))
    ALPAKA_OVERLOAD(uninitialized_fill, (class TI, class T), (TI a, TI b, T const& x), (a, b, x))
    ALPAKA_OVERLOAD(uninitialized_fill_n, (class TI, class TN, class T), (TI a, TN n, T const& x), (a, n, x))
    ALPAKA_OVERLOAD(uninitialized_default_construct, (class TI), (TI a, TI b), (a, b))
    ALPAKA_OVERLOAD(uninitialized_default_construct_n, (class TI, class TN), (TI a, TN n), (a, n))
    ALPAKA_OVERLOAD(uninitialized_value_construct, (class TI), (TI a, TI b), (a, b))
    ALPAKA_OVERLOAD(uninitialized_value_construct_n, (class TI, class TN), (TI a, TN n), (a, n))
    // clang-format on

    //! The original multiplies with `__builtin_mul_overflow`.
    template<typename TA, typename TB>
        requires true
    constexpr auto lcm(TA a, TB b) noexcept
    {
        using Common = common_type_t<TA, TB>;
        if(a == 0 || b == 0)
            return Common{0};
        return static_cast<Common>(std::gcd(a, Common{0}) / std::gcd(a, b) * std::gcd(b, Common{0}));
    }
} // namespace std

#    undef ALPAKA_OVERLOAD
#    undef ALPAKA_UNPACK
#    undef ALPAKA_FOR_HOSTS
#endif
