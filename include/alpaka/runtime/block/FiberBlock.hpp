#pragma once

#include "alpaka/kernel/Warp.hpp"
#include "alpaka/runtime/block/BlockFibers.hpp"
#include "alpaka/runtime/block/HostBlock.hpp"

namespace alpaka::detail
{
    //! A block whose threads are run by a BlockFibers. Unless `HasWarps`, every thread is a warp of its own.
    template<bool HasWarps>
    struct FiberBlock : HostBlock
    {
        using Mask = std::conditional_t<HasWarps, std::uint64_t, std::uint32_t>;
        static constexpr std::uint32_t fixedWarpSize = HasWarps ? 0 : 1;

        BlockFibers* fibers = nullptr;
        std::uint32_t thread = 0;

        ALPAKA_FN_INLINE void sync() const
        {
            static_cast<void>(syncCount(false));
        }

        [[nodiscard]] ALPAKA_FN_INLINE auto syncCount(bool vote) const -> int
        {
            requireExists();
            return fibers->barrier(vote);
        }

        [[nodiscard]] auto isDivergent() const -> bool&
        {
            requireExists();
            return fibers->isDivergent();
        }

        template<bool BlockOnly>
        void fence() const
        {
            orderMemory<BlockOnly>();
            pause();
        }

        void pause() const
        {
            if(exists())
                fibers->pause();
        }

        [[nodiscard]] auto warpSize() const -> int
        {
            requireExists();
            return HasWarps ? static_cast<int>(fibers->warpSize()) : 1;
        }

        [[nodiscard]] auto activeLanes() const -> Mask
        {
            return ballot(true);
        }

        [[nodiscard]] auto ballot(bool vote) const -> Mask
        {
            requireExists();
            if constexpr(HasWarps)
                return fibers->exchange(thread, vote ? 1 : 0).nonZero;
            else
                return vote ? 1 : 0;
        }

        //! A lane keeps its own value if its source lane does not take part.
        template<Shuffle Kind>
        [[nodiscard]] auto shuffle(std::uint32_t word, [[maybe_unused]] int n, [[maybe_unused]] int width) const
            -> std::uint32_t
        {
            if constexpr(HasWarps)
            {
                auto const size = warpSize();
                if(width <= 0 || width > size || (width & (width - 1)) != 0)
                    fail("the width of a shuffle must be a power of two up to ", size, ", not ", width);
                auto const source = detail::sourceLane(Kind, static_cast<int>(thread) % size, n & (size - 1), width);
                auto const& met = fibers->exchange(thread, word);
                if((met.lanes >> source & 1U) != 0)
                    return met.words[source];
            }
            return word;
        }
    };
} // namespace alpaka::detail
