#pragma once

// What indexing an accessor gives: a reference, a value read through the read-only cache, or an atomic proxy.

#include "alpaka/model/Layout.hpp"
#include "alpaka/model/Space.hpp"
#include "alpaka/target/Atomic.hpp"

namespace alpaka
{
    //! An element of `asAtomic(view)`. Every operation is atomic across the device, with no ordering.
    template<typename T>
    class AtomicElement
    {
        static_assert(detail::AtomicValue<T>, "alpaka::asAtomic needs writable integers or floats of 32 or 64 bits.");

    public:
        ALPAKA_FN_HOT explicit AtomicElement(T* target) : m_target(target)
        {
        }

        ALPAKA_FN_HOT void operator+=(T value) const
        {
            detail::atomicUpdate<AtomicAdd>(m_target, value);
        }

        ALPAKA_FN_HOT void operator-=(T value) const
        {
            detail::atomicUpdate<AtomicSub>(m_target, value);
        }

        //! Returns the old value.
        ALPAKA_FN_HOT auto min(T value) const -> T
        {
            return detail::atomicUpdate<AtomicMin>(m_target, value);
        }

        //! Returns the old value.
        ALPAKA_FN_HOT auto max(T value) const -> T
        {
            return detail::atomicUpdate<AtomicMax>(m_target, value);
        }

        ALPAKA_FN_HOT operator T() const
        {
            return detail::atomicRead(m_target);
        }

        AtomicElement(AtomicElement const&) = default;
        //! `a[i] = a[j]` would only rebind a temporary.
        auto operator=(AtomicElement const&) -> AtomicElement& = delete;

        template<typename TValue>
            requires std::is_arithmetic_v<TValue>
        ALPAKA_FN_HOT void operator=(TValue /*value*/) const
        {
            static_assert(
                detail::alwaysFalse<TValue>,
                "An element of asAtomic has only +=, -=, min and max: assign through the plain view.");
        }

    protected:
        T* m_target;
    };
} // namespace alpaka

namespace alpaka::detail
{
    template<typename TSpace>
    inline constexpr bool inDeviceMemory
        = std::is_same_v<TSpace, space::Global> || std::is_same_v<TSpace, space::Managed>;

    //! Reads memory that nothing writes while the kernel runs.
    template<typename TSpace, typename T>
    ALPAKA_FN_HOT auto readImmutable(T const* source) -> std::conditional_t<std::is_class_v<T>, T const, T>
    {
#if defined(__CUDA_ARCH__)
        if constexpr(inDeviceMemory<TSpace>)
        {
            // __ldg takes only built-in types and is never merged, so read the widest words that the alignment allows.
            constexpr auto align = alignof(T);
            using Narrow = std::conditional_t<align == 1, char, std::conditional_t<align == 2, short, int>>;
            using Word = std::conditional_t<(align > 8), int4, std::conditional_t<align == 8, long long, Narrow>>;

            struct Words
            {
                Word at[sizeof(T) / sizeof(Word)];
            } words;

            ALPAKA_UNROLL()
            for(std::size_t i = 0; i != sizeof(T) / sizeof(Word); ++i)
                words.at[i] = __ldg(reinterpret_cast<Word const*>(source) + i);
            return __builtin_bit_cast(T, words);
        }
        else
#endif
            return *source;
    }

    //! The memory space of the library's own GPU allocations, which are known not to be mapped or managed host memory.
    struct LibraryDeviceMemory
    {
    };

#if defined(__HIP_DEVICE_COMPILE__)
    //! Adds floats with AMD's instruction. That does not work on host memory, so `atomicAdd` uses a compare-and-swap
    //! loop.
    template<std::floating_point T>
    struct HipFloatAtomicElement : AtomicElement<T>
    {
        using AtomicElement<T>::AtomicElement;
        using AtomicElement<T>::operator=;

        ALPAKA_FN_HOT void operator+=(T value) const
        {
            ::unsafeAtomicAdd(this->m_target, value);
        }

        ALPAKA_FN_HOT void operator-=(T value) const
        {
            *this += -value;
        }
    };
#endif

    template<Mode TMode, typename TSpace, typename T>
    ALPAKA_FN_HOT auto elementAt(T* address) -> decltype(auto)
    {
        // Larger elements stay references: a copy would read members that the kernel never uses.
        constexpr bool cheapToCopy = sizeof(T) <= 64 && std::is_trivially_copyable_v<T> && !std::is_array_v<T>;
#if defined(__HIP_DEVICE_COMPILE__)
        if constexpr(TMode == Mode::atomic && std::is_same_v<TSpace, LibraryDeviceMemory> && std::floating_point<T>)
            return HipFloatAtomicElement<T>(address);
        else
#endif
            if constexpr(TMode == Mode::atomic)
            return AtomicElement<T>(address);
        else if constexpr(TMode == Mode::immutable && cheapToCopy)
            return detail::readImmutable<TSpace, std::remove_const_t<T>>(address);
        else
            return *address;
    }
} // namespace alpaka::detail
