#pragma once

// How the operands of an element-wise operation overlap.

#include "alpaka/mem/accessor/AccessorsIn.hpp"
#include "alpaka/mem/copy/Footprint.hpp"

namespace alpaka::detail
{
    enum class Overlap
    {
        none,
        exact,
        //! The elements of one are members of the other's elements with the same index.
        member,
        partial
    };

    //! Whether `part` is 1-D and each `part[i]` lies within an element of `whole` whose first index is `i`.
    template<typename TPart, typename TWhole>
    auto liesWithin([[maybe_unused]] TPart const& part, [[maybe_unused]] TWhole const& whole) -> bool
    {
        if constexpr(TPart::rank != 1 || TWhole::rank == 0)
            return false;
        else
        {
            auto offset = detail::addressOf(part.data()) - detail::addressOf(whole.data());
            for(std::size_t d = 1; d != TWhole::rank; ++d)
            {
                auto const pitch = larger<std::size_t>(whole.pitches()[d], 1);
                offset -= pitch * smaller(offset / pitch, static_cast<std::size_t>(whole.extents()[d]) - 1);
            }
            return offset < sizeof(Elem<TWhole>) && offset + sizeof(Elem<TPart>) <= sizeof(Elem<TWhole>)
                && (part.size() == 1 || part.pitches()[0] == whole.pitches()[0]);
        }
    }

    template<typename TA, typename TB>
    auto overlapOfStrided(TA const& a, TB const& b) -> Overlap
    {
        if(!detail::provablyOverlap(a, b))
            return Overlap::none;
        if constexpr(TA::rank == TB::rank && sizeof(Elem<TA>) == sizeof(Elem<TB>))
        {
            bool same = detail::addressOf(a.data()) == detail::addressOf(b.data());
            for(std::size_t d = 0; d != TA::rank; ++d)
                same = same && (a.extents()[d] == 1 || a.pitches()[d] == b.pitches()[d]);
            return same ? Overlap::exact : Overlap::partial;
        }
        else
            return detail::liesWithin(a, b) || detail::liesWithin(b, a) ? Overlap::member : Overlap::partial;
    }

    //! How two accessors of the same extents overlap. An overlap that cannot be proved counts as none.
    template<typename TA, typename TB>
    auto overlapOf(TA const& a, TB const& b) -> Overlap
    {
        if constexpr(IsBasicAccessor<TA> && IsBasicAccessor<TB>)
            return detail::overlapOfStrided(a, b);
        else
        {
            auto worst = Overlap::none;
            auto const compareWithB = [&](auto const& one)
            {
                auto const compare
                    = [&](auto const& other) { worst = larger(worst, detail::overlapOfStrided(one, other)); };
                AccessorsIn<TB>::visit(b, compare);
            };
            AccessorsIn<TA>::visit(a, compareWithB);
            return worst == Overlap::exact && AccessorsIn<TA>::hasMembers != AccessorsIn<TB>::hasMembers
                ? Overlap::member
                : worst;
        }
    }
} // namespace alpaka::detail
