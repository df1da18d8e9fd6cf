#pragma once

#include "alpaka/core/Number.hpp"
#include "alpaka/kernel/rand/Philox.hpp"
#include "alpaka/target/Register.hpp"

#include <cmath>
#include <numbers>

namespace alpaka::detail
{
    //! Random bits from a scalar or a vector engine.
    template<typename TEngine>
    class BitSource
    {
        static_assert(
            TEngine::min() == 0 && (TEngine::max() & 0xFFFFFFFFU) == 0xFFFFFFFFU,
            "A distribution needs an engine that gives at least 32 full bits, such as alpaka::rand::Philox4x32x10.");

    public:
        ALPAKA_FN_HOT explicit BitSource(TEngine& engine) : m_engine(engine)
        {
        }

        template<typename TUnsigned>
        ALPAKA_FN_HOT auto bits() -> TUnsigned
        {
            std::uint64_t result = word();
            if constexpr(sizeof(TUnsigned) > 4)
                result = result << 32U | word();
            return static_cast<TUnsigned>(result);
        }

        //! A uniform number in [0, 1). It takes no more bits than `T` holds, so that it never rounds up to 1.
        template<typename T>
        ALPAKA_FN_HOT auto fraction() -> T
        {
            if constexpr(std::is_same_v<T, float>)
                return static_cast<float>(bits<std::uint32_t>() >> 8U) * 0x1p-24F;
            else
                return static_cast<T>(bits<std::uint64_t>() >> 11U) * T(0x1p-53);
        }

    private:
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT auto word() -> std::uint32_t
        {
            if constexpr(isVec<decltype(m_engine())>)
                return m_queue.take(m_engine);
            else
                return static_cast<std::uint32_t>(m_engine());
        }

        TEngine& m_engine;
        WordQueue m_queue;
    };

    template<typename TResult>
    struct ComponentOf
    {
        using type = TResult;
    };

    template<typename TDim, typename T>
    struct ComponentOf<Vec<TDim, T>>
    {
        using type = T;
    };
} // namespace alpaka::detail

namespace alpaka::rand
{
    //! Draws numbers that are uniform on [`min`, `max`), by default on [0, 1).
    //! `TResult` is a floating-point type, or a Vec of one. A `float` takes one 32-bit word from the engine, and a
    //! `double` two. The constructor throws Error if a bound is not finite, or if `max` is below `min`.
    template<typename TResult>
    class UniformReal
    {
        using T = typename detail::ComponentOf<TResult>::type;
        static_assert(std::is_floating_point_v<T>, "UniformReal gives float, double or a ResultContainer of them.");

    public:
        using result_type = TResult; //!< What a call returns.

        constexpr UniformReal() = default;

        ALPAKA_FN_HOST_ACC constexpr UniformReal(T min, T max) : m_min(min), m_max(max)
        {
            if(!(min <= max && detail::isFinite(min) && detail::isFinite(max)))
                detail::fail("UniformReal needs finite bounds, the lower one first");
        }

        template<typename TEngine>
        ALPAKA_FN_HOT auto operator()(TEngine& engine) const -> TResult
        {
            detail::BitSource<TEngine> source(engine);
            TResult result;
            if constexpr(isVec<TResult>)
            {
                ALPAKA_UNROLL()
                for(std::size_t d = 0; d != TResult::size(); ++d)
                    result[d] = stretch(source.template fraction<T>());
            }
            else
                result = stretch(source.template fraction<T>());
            return result;
        }

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto stretch(T fraction) const -> T
        {
            if(m_min == 0 && m_max == 1)
                return fraction;
            // Add the width in two halves, because the whole could overflow. For such bounds, -ffast-math must not
            // merge the halves again.
            constexpr T large = std::numeric_limits<T>::max() / 4;
            bool const wide = m_min < -large || m_max > large;
            auto const apart = [wide](T x) { return wide ? detail::withoutReassociation(x) : x; };
            T const half = apart(fraction * apart(apart(m_max / 2) - apart(m_min / 2)));
            T const value = apart(m_min + half) + half;
            return detail::smaller(detail::larger(value, m_min), largest());
        }

        //! `nextafter(m_max, m_min)`, without a call that would keep a loop scalar.
        [[nodiscard]] ALPAKA_FN_HOT auto largest() const -> T
        {
            if constexpr(sizeof(T) > 8)
                return std::nextafter(m_max, m_min);
            else
            {
                using Bits = detail::UnsignedOfSize<sizeof(T)>;
                constexpr Bits sign = Bits{1} << (8 * sizeof(T) - 1);
                auto const bits = detail::bitCast<Bits>(m_max);
                return m_min < m_max ? detail::bitCast<T>(m_max > 0 ? bits - 1 : (bits | sign) + 1) : m_min;
            }
        }

        T m_min = 0;
        T m_max = 1;
    };

    //! Draws normally distributed numbers, by default with the mean 0 and the standard deviation 1.
    //! Each takes two uniform numbers, for Box and Muller's transform. The constructor throws Error if an argument is
    //! not finite, or if `sigma` is negative.
    template<std::floating_point T>
    struct NormalReal
    {
        using result_type = T; //!< What a call returns.

        constexpr NormalReal() = default;

        ALPAKA_FN_HOST_ACC constexpr NormalReal(T mean, T sigma) : m_mean(mean), m_sigma(sigma)
        {
            if(!(sigma >= 0 && detail::isFinite(mean) && detail::isFinite(sigma)))
                detail::fail("NormalReal needs a finite mean, and a finite deviation that is not negative");
        }

        template<typename TEngine>
        ALPAKA_FN_HOT auto operator()(TEngine& engine) const -> T
        {
            detail::BitSource<TEngine> source(engine);
            T const radius = std::sqrt(-2 * std::log(1 - source.template fraction<T>()));
            return m_mean + m_sigma * radius * std::cos(2 * std::numbers::pi_v<T> * source.template fraction<T>());
        }

    private:
        T m_mean = 0;
        T m_sigma = 1;
    };

    //! Draws integers, with the same probability for every value of `T`.
    template<std::unsigned_integral T>
    struct UniformUint
    {
        using result_type = T; //!< What a call returns.

        template<typename TEngine>
        ALPAKA_FN_HOT auto operator()(TEngine& engine) const -> T
        {
            return detail::BitSource<TEngine>(engine).template bits<T>();
        }
    };
} // namespace alpaka::rand
