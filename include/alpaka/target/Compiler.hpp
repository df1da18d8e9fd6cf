#pragma once

// What compilers do differently: their built-ins, the habits of their optimisers, and hints that steer those.

#include "alpaka/target/Config.hpp"

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    inline constexpr std::size_t cacheLineBytes = 64;
    //! How far apart two CPU threads keep what they write often. A core that walks through its own lines also
    //! prefetches the next ones, up to the end of a page, and so would take them from its neighbour.
    inline constexpr std::size_t prefetchReachBytes = 4096;

    //! Whether this file's compiler can build kernels for a GPU. It is the same in all passes.
    inline constexpr bool buildsDeviceCode = ALPAKA_DEVICE_COMPILER != 0;

    //! The compiler that optimises this pass, for the few loops whose form has to suit it.
    enum class Optimizer
    {
        gcc,
        clang,
        gpu
    };

#if ALPAKA_DEVICE_PASS
    inline constexpr auto optimizer = Optimizer::gpu;
#elif defined(__clang__)
    inline constexpr auto optimizer = Optimizer::clang;
#else
    inline constexpr auto optimizer = Optimizer::gcc;
#endif

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
    inline constexpr bool isOptimized = true;
#else
    inline constexpr bool isOptimized = false;
#endif

    //! Returns `address`, as `malloc` would: the compiler takes the object there to be distinct from all others. From
    //! here on, every access to it must go through the result or a copy of that.
#if defined(__clang__)
    [[gnu::malloc]] ALPAKA_FN_OUTLINED auto asNewObject(void* address) noexcept -> void*
#else
    [[gnu::malloc, gnu::noipa]] inline auto asNewObject(void* address) noexcept -> void*
#endif
    {
        asm volatile("" : "+r"(address) : : "memory");
        return address;
    }

    //! Emits nothing, but stops a CPU's compiler from merging the branch that calls it with another.
    ALPAKA_FN_HOT void keepBranch()
    {
#if !ALPAKA_DEVICE_PASS
        asm volatile("" ::: "memory");
#endif
    }

    //! Emits nothing, but g++ merges neither the branch nor the round of a loop that calls it with another. Unlike
    //! with `keepBranch`, values from memory may stay in registers.
    ALPAKA_FN_HOT void keepPlace()
    {
#if !ALPAKA_DEVICE_PASS && !defined(__clang__)
        asm volatile("");
#endif
    }

    //! `keepPlace`, unless g++ knows the value once it has inlined.
    ALPAKA_FN_HOT constexpr void keepPlaceUnlessKnown([[maybe_unused]] unsigned value)
    {
#if !defined(__NVCC__) && !defined(__clang__)
        if(!std::is_constant_evaluated() && __builtin_constant_p(value) == 0)
            detail::keepPlace();
#endif
    }

    //! Emits nothing, but a CPU's compiler must then expect any pointer that it loads to be a copy of this one.
    ALPAKA_FN_HOT void letEscape([[maybe_unused]] void* pointer)
    {
#if !ALPAKA_DEVICE_PASS
        asm volatile("" : : "r"(pointer) : "memory");
#endif
    }

    //! Returns `condition`, with a hint to the compiler that it is true once in 100 times.
    ALPAKA_FN_HOT auto seldom(bool condition) -> bool
    {
#if defined(__NVCC__) || ALPAKA_DEVICE_PASS
        return condition;
#else
        return __builtin_expect_with_probability(condition, false, 0.99) != 0;
#endif
    }

    //! Whether IndexRuns may have a second loop for a single run of constant length. clang 19 leaves a range
    //! that has one scalar at -O2, and some at -O3.
#if defined(__clang__)
    inline constexpr bool splitsShortRuns = __clang_major__ < 19;
#else
    inline constexpr bool splitsShortRuns = false;
#endif

    //! Whether the compiler splits a loop over IndexRuns into one over the runs and one within a run. g++ 12 does if it
    //! may unswitch a loop of that size, and g++ 16 does not.
    inline constexpr bool nestsRuns = optimizer != Optimizer::gcc || __GNUC__ <= 12;

    //! Whether the compiler loads `a[x - 1]` with a gather if `x` is unsigned and may be 0. g++ 16 does.
    inline constexpr bool gathersWhatMayWrap = optimizer == Optimizer::gcc && __GNUC__ > 12;

    //! Returns 0, but clang folds it to a constant only after it has unrolled short loops, just before it vectorises.
    //! Added to a loop's length, it keeps that loop for the vectoriser.
    ALPAKA_FN_HOT auto lateZero() -> unsigned
    {
#if defined(__clang__) && !ALPAKA_DEVICE_PASS
        unsigned unknown = 0;
        asm("" : "+r"(unknown));
        return static_cast<unsigned>(__builtin_constant_p(unknown));
#else
        return 0;
#endif
    }

    //! Whether an ALPAKA_INDEPENDENT_LOOP stays scalar if it reads and writes one array through two pointers.
#if defined(__clang__)
    inline constexpr bool staysScalarInPlace = true;
#else
    inline constexpr bool staysScalarInPlace = false;
#endif

    //! Lets a host compiler assume that a 32-bit index of the last dimension is not one particular value, which is out
    //! of bounds for any extents of the type `TExtent`. Without that, a loop over `a(y, x - 1)` stays scalar.
    template<typename TExtent, typename TIndex, typename... TRest>
    ALPAKA_FN_HOT void assumeLastIsValid([[maybe_unused]] TIndex index, TRest... rest)
    {
        if constexpr(sizeof...(TRest) != 0)
            detail::assumeLastIsValid<TExtent>(rest...);
#if !ALPAKA_DEVICE_PASS && defined(__clang__)
        // `index != INT_MIN`, written as a Gray code so that clang cannot simplify it away. clang then keeps `x - 1` an
        // int, although `x` came packed into one register with `y`.
        else if constexpr(std::is_same_v<TIndex, int>)
            __builtin_assume((static_cast<unsigned>(index) ^ (static_cast<unsigned>(index) >> 1U)) != 0xC0000000U);
#elif !ALPAKA_DEVICE_PASS && __GNUC__ <= 12
        // g++ then knows that `x - 1` does not wrap. Later ones keep this branch until after they have vectorised.
        else if constexpr(std::is_same_v<TIndex, unsigned> && sizeof(TExtent) <= sizeof(unsigned))
            if(index == ~0U)
                __builtin_unreachable();
#endif
    }

    //! Lets a GPU's compiler count on `condition`.
    ALPAKA_FN_HOT void assumeOnGpus([[maybe_unused]] bool condition)
    {
#if ALPAKA_DEVICE_PASS
        __builtin_assume(condition);
#endif
    }

    //! Returns `value`, forced into a general-purpose register. Otherwise clang computes all addresses of a gather in a
    //! vector register, and extracts them one by one.
    template<typename T>
    ALPAKA_FN_HOT auto inScalarRegister(T value) -> T
    {
#if defined(__clang__) && !ALPAKA_DEVICE_PASS
        asm("" : "+r"(value));
#endif
        return value;
    }

    //! Returns `x`, but -ffast-math cannot regroup the operations that compute it with those that use it.
    template<typename T>
    ALPAKA_FN_HOT auto withoutReassociation(T x) -> T
    {
#if ALPAKA_DEVICE_PASS && !defined(__FAST_MATH__)
        return x;
#else
        T const volatile stored = x;
        return stored;
#endif
    }

    //! A local variable from which a kernel copies structs of any layout. It still dissolves into registers.
    //!
    //! Before version 14, g++ can lose a pointer when it copies a struct out of a local variable. Its points-to
    //! analysis merges neighbouring integers into one field, and measures the copy from the start of that field instead
    //! of its own. So it misses the copy's last members, takes them to point to nothing, and deletes the stores through
    //! them. A struct that starts with a pointer is safe, since that begins a field. So is a union, which has only one.
    //! A kernel's own variables are out of the headers' reach, so the CMake targets also tell that analysis to ignore
    //! fields.
    template<typename T>
    union Undivided
    {
        T value;

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT ~Undivided()
        {
            value.~T();
        }
    };

    //! A kernel receives a temporary of this type as its value.
    template<typename T>
    ALPAKA_FN_HOT auto asConstRef(Undivided<T> const& whole) -> T const&
    {
        return whole.value;
    }

    //! Unlike `std::bit_cast`, it also takes plain data that is not trivially copyable, such as a `std::pair`.
    template<typename TTo, typename TFrom>
    ALPAKA_FN_HOT auto bitCast(TFrom const& from) -> TTo
    {
        static_assert(sizeof(TTo) == sizeof(TFrom));
        TTo to;
        __builtin_memcpy(static_cast<void*>(__builtin_addressof(to)), __builtin_addressof(from), sizeof to);
        return to;
    }

    //! Whether the compiler can tell a type's padding from its members. g++ can.
    inline constexpr bool knowsPadding = __has_builtin(__builtin_clear_padding);

    //! Zeroes the padding of a trivially copyable object, on a host whose compiler `knowsPadding`.
    template<typename T>
    ALPAKA_FN_INLINE void clearPadding([[maybe_unused]] T* object)
    {
#if __has_builtin(__builtin_clear_padding) && !ALPAKA_DEVICE_PASS
        if constexpr(std::is_trivially_copyable_v<T>)
            __builtin_clear_padding(object);
#endif
    }
} // namespace alpaka::detail
