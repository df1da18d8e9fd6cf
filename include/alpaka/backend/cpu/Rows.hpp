#pragma once

#include "alpaka/core/VecFunctions.hpp"

namespace alpaka::detail
{
    //! Walks the row-major positions from `first` to `last` one row at a time, so that the inner loop is a plain one.
    template<typename TDim>
    class Rows
    {
    public:
        Rows(Sizes<TDim> const& extents, std::size_t first, std::size_t last)
            : m_extents(extents)
            , m_start(unflatten(first, extents))
            , m_left(last - first)
        {
        }

        [[nodiscard]] auto done() const -> bool
        {
            return m_left == 0;
        }

        [[nodiscard]] auto start() const -> Sizes<TDim> const&
        {
            return m_start;
        }

        [[nodiscard]] auto length() const -> std::size_t
        {
            if constexpr(TDim::value < 2)
                return m_left;
            else
                return lesser(m_left, m_extents.back() - m_start.back());
        }

        void next()
        {
            m_left -= length();
            if constexpr(TDim::value >= 2)
            {
                m_start.back() = m_extents.back() - 1;
                stepIndex(m_start, m_extents);
            }
        }

    private:
        Sizes<TDim> m_extents;
        Sizes<TDim> m_start;
        std::size_t m_left;
    };

    //! The last component, which a 0-D index has as a dummy.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_INLINE auto fastest(Vec<TDim, TIdx>& index) -> TIdx&
    {
        return index[greater<std::size_t>(TDim::value, 1) - 1];
    }
} // namespace alpaka::detail
