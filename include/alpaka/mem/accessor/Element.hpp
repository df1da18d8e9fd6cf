#pragma once

// What indexing an accessor gives: a reference, a value read through the read-only cache, or an atomic proxy.

#include "alpaka/core/Atomic.hpp"
#include "alpaka/model/Memory.hpp"

namespace alpaka::detail
{
    //! Gives `++` and `--` to a `TSelf` with `+=` and `-=`, and refuses to assign a number to it.
    template<typename TSelf>
    struct CountingElement
    {
        ALPAKA_FN_HOT void operator++() const
        {
            static_cast<TSelf const&>(*this) += 1;
        }

        ALPAKA_FN_HOT void operator++(int) const
        {
            ++*this;
        }

        ALPAKA_FN_HOT void operator--() const
        {
            static_cast<TSelf const&>(*this) -= 1;
        }

        ALPAKA_FN_HOT void operator--(int) const
        {
            --*this;
        }

        template<typename TValue>
            requires(!std::is_base_of_v<CountingElement, TValue>)
        ALPAKA_FN_HOT void operator=(TValue const& /*value*/) const
        {
            static_assert(
                alwaysFalse<TValue>,
                "An element of asAtomic, or a bin of forEachScatter, cannot be assigned: write += or -=, or assign "
                "through the plain view.");
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! An element of `asAtomic(view)`. It has `+=`, `-=`, `++`, `--`, `min` and `max`, and converts to its value, but
    //! cannot be assigned. The four operators return nothing. Every operation is atomic across the device, and orders
    //! no other access.
    template<typename T>
    class AtomicElement : public detail::CountingElement<AtomicElement<T>>
    {
        static_assert(detail::AtomicValue<T>, "alpaka::asAtomic needs writable integers, floats or doubles.");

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

        //! Keeps the smaller of the element and `value`, and returns the old element.
        ALPAKA_FN_HOT auto min(T value) const -> T
        {
            return detail::atomicUpdate<AtomicMin>(m_target, value);
        }

        //! Keeps the larger of the element and `value`, and returns the old element.
        ALPAKA_FN_HOT auto max(T value) const -> T
        {
            return detail::atomicUpdate<AtomicMax>(m_target, value);
        }

        ALPAKA_FN_HOT operator T() const
        {
            return detail::ThisTarget::atomicRead(m_target);
        }

        AtomicElement(AtomicElement const&) = default;
        //! `a[i] = a[j]` would only rebind a temporary.
        auto operator=(AtomicElement const&) -> AtomicElement& = delete;
        using detail::CountingElement<AtomicElement>::operator=;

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
        if constexpr(inDeviceMemory<TSpace>)
            return ThisTarget::readImmutable(source);
        else
            return *source;
    }

    //! What atomic access gives in a memory space. A space may have a faster or a more limited element.
    template<typename TSpace, typename T>
    struct AtomicElementIn : std::type_identity<AtomicElement<T>>
    {
    };

    template<Mode TMode, typename TSpace, typename T>
    ALPAKA_FN_HOT auto elementAt(T* address) -> decltype(auto)
    {
        // Larger elements stay references: a copy would read members that the kernel never uses.
        constexpr bool cheapToCopy = sizeof(T) <= 64 && std::is_trivially_copyable_v<T> && !std::is_array_v<T>;
        if constexpr(TMode == Mode::atomic)
            return typename AtomicElementIn<TSpace, T>::type(address);
        else if constexpr(TMode == Mode::immutable && cheapToCopy)
            return detail::readImmutable<TSpace, std::remove_const_t<T>>(address);
        else
            return *address;
    }
} // namespace alpaka::detail
