#pragma once

#include "alpaka/kernel/math/Complex.hpp"
#include "alpaka/mem/accessor/Element.hpp"

namespace alpaka
{
    //! A complex bin of `forEachScatter`. Each of its two parts is updated atomically, which is all that a sum needs.
    template<typename T>
    class AtomicElement<Complex<T>>
    {
    public:
        ALPAKA_FN_HOT explicit AtomicElement(Complex<T>* target) : m_parts(reinterpret_cast<T*>(target))
        {
        }

        ALPAKA_FN_HOT void operator+=(Complex<T> const& value) const
        {
            detail::elementAt<AccessKind::atomic, detail::LibraryDeviceMemory>(m_parts) += value.real();
            detail::elementAt<AccessKind::atomic, detail::LibraryDeviceMemory>(m_parts + 1) += value.imag();
        }

        ALPAKA_FN_HOT void operator-=(Complex<T> const& value) const
        {
            *this += -value;
        }

    private:
        T* m_parts;
    };

    namespace detail
    {
        template<typename T>
        inline constexpr bool isBinValue = AtomicValue<T>;

        template<typename T>
        inline constexpr bool isBinValue<Complex<T>> = AtomicValue<T>;
    } // namespace detail
} // namespace alpaka
