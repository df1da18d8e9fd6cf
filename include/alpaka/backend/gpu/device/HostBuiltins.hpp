#pragma once

// Device code for the host's built-ins that the standard library calls, as in `std::copy`, `std::equal` and
// `std::countr_zero`. nvcc drops such a call without a word, and clang leaves some to a C library that no GPU has.
// The calls are resolved when code is generated, so the standard headers may come before or after this one.

#include "alpaka/target/Config.hpp"

#if ALPAKA_DEVICE_PASS
#    include "alpaka/backend/gpu/device/MemoryRoutines.hpp"
#endif

#if ALPAKA_NVCC_DEVICE_PASS
#    include <cstdio>
#    include <cwchar>
#    include <stdexcept>

// From its release 15, libstdc++ counts bits with built-ins that nvcc takes for 0 and that cannot be redefined.
#    if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 15
#        if _GLIBCXX_USE_BUILTIN_TRAIT(__builtin_clzg)
#            error "Give nvcc -D_GLIBCXX_DO_NOT_USE_BUILTIN_TRAITS: with this g++, <bit> is otherwise wrong in kernels."
#        endif
#    endif

#    pragma nv_diagnostic push
#    pragma nv_diag_suppress 20039, 20040 // That a host function becomes a device function too.

// If a kernel reaches it, the build fails for want of the function whose name says why.
#    define ALPAKA_REFUSE_BUILTIN(Result, name)                 \
        __device__ auto nvccHasNoDeviceCodeFor##name()->Result; \
        __device__ inline auto name(...) -> Result              \
        {                                                       \
            return nvccHasNoDeviceCodeFor##name();              \
        }

extern "C"
{
    __device__ inline auto __builtin_memmove(void* to, void const* from, std::size_t bytes) -> void*
    {
        return alpaka::detail::moveBytes(to, from, bytes);
    }

    __device__ inline auto __builtin_memcmp(void const* a, void const* b, std::size_t bytes) -> int
    {
        return alpaka::detail::compareElements<unsigned char>(a, b, bytes);
    }

    __device__ inline auto __builtin_memchr(void const* first, int wanted, std::size_t bytes) -> void*
    {
        return alpaka::detail::findElement(first, static_cast<unsigned char>(wanted), bytes);
    }

    __device__ inline auto __builtin_strlen(char const* text) -> std::size_t
    {
        return alpaka::detail::lengthOfString(text);
    }

    __device__ inline auto __builtin_constant_p(...) -> int
    {
        return 0;
    }

    __device__ inline auto __builtin_clzl(unsigned long bits) -> int
    {
        return __clzll(static_cast<long long>(bits));
    }

    __device__ inline auto __builtin_ctz(unsigned bits) -> int
    {
        return __ffs(static_cast<int>(bits)) - 1;
    }

    __device__ inline auto __builtin_ctzll(unsigned long long bits) -> int
    {
        return __ffsll(static_cast<long long>(bits)) - 1;
    }

    __device__ inline auto __builtin_ctzl(unsigned long bits) -> int
    {
        return __ffsll(static_cast<long long>(bits)) - 1;
    }

    __device__ inline auto __builtin_popcountl(unsigned long bits) -> int
    {
        return __popcll(bits);
    }

    __device__ inline auto __builtin_bswap16(std::uint16_t bytes) -> std::uint16_t
    {
        return static_cast<std::uint16_t>(bytes << 8U | bytes >> 8U);
    }

    __device__ inline auto __builtin_bswap32(std::uint32_t bytes) -> std::uint32_t
    {
        return __byte_perm(bytes, 0, 0x0123);
    }

    __device__ inline auto __builtin_bswap64(std::uint64_t bytes) -> std::uint64_t
    {
        return std::uint64_t{__byte_perm(static_cast<std::uint32_t>(bytes), 0, 0x0123)} << 32U
            | __byte_perm(static_cast<std::uint32_t>(bytes >> 32U), 0, 0x0123);
    }

    __device__ inline void __builtin_trap()
    {
        __trap();
        __builtin_unreachable();
    }

    // These take arguments of any type, which a definition cannot.
    ALPAKA_REFUSE_BUILTIN(bool, __builtin_add_overflow)
    ALPAKA_REFUSE_BUILTIN(bool, __builtin_sub_overflow)
    ALPAKA_REFUSE_BUILTIN(bool, __builtin_mul_overflow)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_isnormal)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_isinf_sign)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_isgreater)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_isgreaterequal)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_isless)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_islessequal)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_islessgreater)
    ALPAKA_REFUSE_BUILTIN(int, __builtin_isunordered)

    __device__ inline auto wcslen(wchar_t const* text) noexcept -> std::size_t
    {
        return alpaka::detail::lengthOfString(text);
    }

    __device__ inline auto wmemcmp(wchar_t const* a, wchar_t const* b, std::size_t count) noexcept -> int
    {
        return alpaka::detail::compareElements<wchar_t>(a, b, count);
    }

#    if __USE_FORTIFY_LEVEL > 0
    // glibc has then defined these. They ask for the target's size, and call one of three functions.
    __device__ inline auto __builtin_object_size(void const* /*pointer*/, int /*kind*/) -> std::size_t
    {
        return ~std::size_t{0};
    }

    __device__ inline auto __builtin_dynamic_object_size(void const* /*pointer*/, int /*kind*/) -> std::size_t
    {
        return ~std::size_t{0};
    }

#        define ALPAKA_WIDE_ROUTINE(name, TSource, routine)                                                            \
            __device__ auto name(wchar_t*, TSource, std::size_t) noexcept -> wchar_t*;                                 \
            __device__ inline auto __##name##_alias(wchar_t* to, TSource from, std::size_t count) noexcept -> wchar_t* \
            {                                                                                                          \
                return alpaka::detail::routine(to, from, count);                                                       \
            }                                                                                                          \
            __device__ inline auto __##name##_chk(wchar_t* to, TSource from, std::size_t count, std::size_t) noexcept  \
                -> wchar_t*                                                                                            \
            {                                                                                                          \
                return alpaka::detail::routine(to, from, count);                                                       \
            }
#    else
#        define ALPAKA_WIDE_ROUTINE(name, TSource, routine)                                                \
            __device__ inline auto name(wchar_t* to, TSource from, std::size_t count) noexcept -> wchar_t* \
            {                                                                                              \
                return alpaka::detail::routine(to, from, count);                                           \
            }
#    endif
    ALPAKA_WIDE_ROUTINE(wmemmove, wchar_t const*, moveElements)
    ALPAKA_WIDE_ROUTINE(wmemcpy, wchar_t const*, moveElements)
    ALPAKA_WIDE_ROUTINE(wmemset, wchar_t, fillElements)
#    undef ALPAKA_WIDE_ROUTINE
}

#    if defined(__CORRECT_ISO_CPP_WCHAR_H_PROTO)
__device__ inline auto wmemchr(wchar_t const* first, wchar_t wanted, std::size_t count) noexcept -> wchar_t const*
{
    return alpaka::detail::findElement(first, wanted, count);
}
#    endif

#    if defined(__GLIBCXX__)
namespace std
{
    //! What `at` and `substr` call in place of a throw. Without it, their test of the index would be dropped.
    __device__ inline void __throw_out_of_range_fmt(char const* /*format*/, ...)
    {
        printf("alpaka: a kernel has passed the standard library an index that is out of range\n");
        __trap();
        __builtin_unreachable();
    }
} // namespace std
#    endif

#    undef ALPAKA_REFUSE_BUILTIN
#    pragma nv_diagnostic pop
#elif ALPAKA_DEVICE_PASS
// Only their symbols are the C library's, so a program may still declare device functions of those names.
namespace alpaka::detail
{
    __device__ inline auto deviceMemcmp(void const* a, void const* b, std::size_t bytes) -> int __asm__("memcmp");
    __device__ inline auto deviceMemchr(void const* first, int wanted, std::size_t bytes) -> void* __asm__("memchr");
    __device__ inline auto deviceStrlen(char const* text) -> std::size_t __asm__("strlen");

    __device__ inline auto deviceMemcmp(void const* a, void const* b, std::size_t bytes) -> int
    {
        return detail::compareElements<unsigned char>(a, b, bytes);
    }

    __device__ inline auto deviceMemchr(void const* first, int wanted, std::size_t bytes) -> void*
    {
        return detail::findElement(first, static_cast<unsigned char>(wanted), bytes);
    }

    __device__ inline auto deviceStrlen(char const* text) -> std::size_t
    {
        return detail::lengthOfString(text);
    }
} // namespace alpaka::detail
#endif
