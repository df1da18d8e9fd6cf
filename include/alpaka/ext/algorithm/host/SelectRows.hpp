#pragma once

// The loops of `selectIndices` on CPUs.

#include "alpaka/ext/algorithm/Votes.hpp"
#include "alpaka/ext/algorithm/host/FoldRows.hpp"
#include "alpaka/target/Compress.hpp"

namespace alpaka::detail
{
    //! Asks the predicate for one part, and counts its votes.
    struct VoteInPart
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename TValues>
        ALPAKA_FN_AROUND_USER void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            Vote* votes,
            std::size_t* counts,
            TValues const& predicate) const
        {
            using TIdx = Idx<typename TValues::Index>;
            std::size_t count = 0;
            for(auto first = parts.first(part), last = parts.last(part); first != last;)
            {
                // A narrow sum takes few vectors.
                std::uint16_t some = 0;
                auto const end = first + smaller<std::size_t>(last - first, 1U << 15U);
                ALPAKA_INLINED_LOOP
                for(auto i = static_cast<TIdx>(first); i < static_cast<TIdx>(end); ++i)
                {
                    auto const vote = detail::voteAt(predicate, i);
                    votes[i] = vote;
                    some = static_cast<std::uint16_t>(some + static_cast<std::uint16_t>(vote));
                }
                count += some;
                first = end;
            }
            counts[part] = count;
        }
    };

    //! The numbers of a byte's set bits, in rising order.
    template<typename TNumber>
    ALPAKA_FN_INLINE auto setBitsOf(std::size_t byte) -> std::array<TNumber, 8> const&
    {
        static constexpr auto table = []
        {
            std::array<std::array<TNumber, 8>, 256> all{};
            for(unsigned bits = 0; bits != 256; ++bits)
                for(TNumber bit = 0, count = 0; bit != 8; ++bit)
                    if((bits >> bit & 1U) != 0)
                        all[bits][count++] = bit;
            return all;
        }();
        return table[byte];
    }

    //! Writes those of eight indices that are selected, and returns their number.
    template<typename TLane>
    ALPAKA_FN_INLINE auto compressEight(void* to, Pack<TLane, 8> indices, Vote const* votes) -> std::size_t
    {
        std::uint64_t eight = 0;
        __builtin_memcpy(&eight, votes, sizeof eight);
        constexpr std::uint64_t toBits
            = std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
        indices += detail::bitCast<Pack<TLane, 8>>(detail::setBitsOf<TLane>(eight * toBits >> 56U));
        __builtin_memcpy(to, &indices, sizeof indices);
        return eight * 0x0101010101010101 >> 56U;
    }

    //! Writes the selected indices from `i` on to `out[at]` and on, and advances both, while a register fits before
    //! `end`. Each step writes a whole one, and the next overwrites what was not selected.
    template<typename T>
    ALPAKA_FN_INLINE void compressSelected(Vote const* votes, std::size_t& i, T* out, std::size_t& at, std::size_t end)
    {
        using Lane = UnsignedOfSize<sizeof(T)>;
        // As many votes remain to be read as indices to be written, at least.
        if constexpr(canCompress && sizeof(Lane) == 4)
            for(; end - at >= 16; i += 16)
                at += detail::compressSixteen(out + at, static_cast<std::uint32_t>(i), votes + i);
        for(auto starts = Pack<Lane, 8>::all(static_cast<Lane>(i)); end - at >= 8; i += 8, starts += Lane{8})
            at += detail::compressEight(out + at, starts, votes + i);
    }
} // namespace alpaka::detail
