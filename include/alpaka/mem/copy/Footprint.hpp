#pragma once

#include "alpaka/mem/accessor/BasicAccessor.hpp"

namespace alpaka::detail
{
    //! The bytes that a view covers: `first` plus any sum of `pitch * i` with `0 <= i <= last`, one for each term.
    class Footprint
    {
    public:
        template<typename TAccessor>
        explicit Footprint(TAccessor const& accessor)
            : m_first(detail::addressOf(accessor.data()))
            , m_empty(accessor.size() == 0)
        {
            static_assert(TAccessor::rank <= maxRank, "Copies and overlap checks take at most 16 dimensions: reshape.");
            add({1, sizeof(typename TAccessor::Element) - 1});
            for(std::size_t d = 0; d != TAccessor::rank; ++d)
                add({accessor.pitches()[d], static_cast<std::size_t>(accessor.extents()[d]) - 1});
        }

        //! The number of bytes from the first to the last, gaps included.
        [[nodiscard]] auto spanBytes() const -> std::size_t
        {
            return m_empty ? 0 : m_reach + 1;
        }

        //! Whether the two share a byte. For unrelated pitches the search may give up, and then returns false.
        [[nodiscard]] auto provablyOverlaps(Footprint const& other) const -> bool
        {
            if(m_empty || other.m_empty || m_first > other.m_first + other.m_reach || other.m_first > m_first + m_reach)
                return false;
            // With the other's indices counted down from its last byte, they overlap if the terms of both can sum to
            // the distance from this first byte to that last one.
            auto both = *this;
            for(std::size_t t = 0; t != other.m_count; ++t)
                both.add(other.m_terms[t]);
            std::size_t steps = 100'000;
            return both.canSumTo(other.m_first + other.m_reach - m_first, 0, both.m_reach, steps);
        }

    private:
        static constexpr std::size_t maxRank = 16;

        struct Term
        {
            std::size_t pitch;
            std::size_t last;
        };

        //! Keeps one term for each pitch, the largest first.
        ALPAKA_FN_OUTLINED void add(Term term)
        {
            if(m_empty || term.pitch == 0 || term.last == 0)
                return;
            // Absurd pitches must not wrap around to a small span.
            std::size_t added = 0;
            if(__builtin_mul_overflow(term.pitch, term.last, &added)
               || __builtin_add_overflow(m_reach, added, &m_reach))
                m_reach = ~std::size_t{0} - 1;
            for(std::size_t t = 0; t != m_count; ++t)
            {
                if(m_terms[t].pitch == term.pitch)
                {
                    m_terms[t].last += term.last;
                    return;
                }
                if(m_terms[t].pitch < term.pitch)
                    std::swap(m_terms[t], term);
            }
            m_terms[m_count++] = term;
        }

        //! Whether the terms from `t` on, whose largest sum is `reach`, can sum to `distance`. Each try uses up one of
        //! `steps`.
        [[gnu::cold]] ALPAKA_FN_OUTLINED auto canSumTo(
            std::size_t distance,
            std::size_t t,
            std::size_t reach,
            std::size_t& steps) const -> bool
        {
            if(t == m_count)
                return distance == 0;
            auto const [pitch, last] = m_terms[t];
            auto const rest = reach - pitch * last;
            auto const most = smaller(last, distance / pitch);
            for(auto i = distance > rest ? core::divCeil(distance - rest, pitch) : 0; i <= most && steps != 0; ++i)
                if(canSumTo(distance - i * pitch, t + 1, rest, --steps))
                    return true;
            return false;
        }

        std::uintptr_t m_first;
        bool m_empty;
        //! The offset of the last byte from the first.
        std::size_t m_reach = 0;
        std::size_t m_count = 0;
        //! Room for two views and their elements' bytes.
        Term m_terms[2 * maxRank + 1] = {};
    };

    template<typename TA, typename TB>
    auto provablyOverlap(TA const& a, TB const& b) -> bool
    {
        if constexpr(TA::layout == Layout::dense && TB::layout == Layout::dense)
            return larger(detail::addressOf(a.data()), detail::addressOf(b.data()))
                < smaller(detail::addressOf(a.data() + a.size()), detail::addressOf(b.data() + b.size()));
        else
            return Footprint(a).provablyOverlaps(Footprint(b));
    }
} // namespace alpaka::detail
