#pragma once

#include "alpaka/backend/emu/Inspector.hpp"
#include "alpaka/runtime/block/FiberBlock.hpp"

namespace alpaka::detail
{
    //! A block of fibers with warps, which reports every barrier, warp operation, atomic and fence to the Inspector.
    struct EmuBlock : FiberBlock<true>
    {
        CallSite site{"", 0};

        void sync() const
        {
            static_cast<void>(syncCount(false));
        }

        [[nodiscard]] auto syncCount(bool vote) const -> int
        {
            return inspector().barrier(*team, thread, site, vote);
        }

        //! In `forEach` there are no blocks, and every atomic has the scope of the device.
        void beforeAtomic(void const volatile* target, std::size_t bytes, bool blockScoped) const
        {
            if(auto* const running = Inspector::current())
                running->atomic(const_cast<void const*>(target), bytes, blockScoped && exists());
        }

        template<bool BlockOnly>
        void fence() const
        {
            if(auto* const running = Inspector::current())
                running->fence();
            orderMemory<BlockOnly>();
            pause();
        }

        void pause() const
        {
            if(exists())
                inspector().pause(*team, thread);
        }

        [[nodiscard]] auto activeLanes() const -> Mask
        {
            return inspector().activeLanes(*team, thread, site);
        }

        [[nodiscard]] auto ballot(bool vote) const -> Mask
        {
            return inspector().inWarp(*team, thread, site, [&] { return FiberBlock::ballot(vote); });
        }

        template<Shuffle Kind>
        [[nodiscard]] auto shuffle(std::uint32_t word, int n, int width) const -> std::uint32_t
        {
            return inspector().inWarp(*team, thread, site, [&] { return FiberBlock::shuffle<Kind>(word, n, width); });
        }

    private:
        [[nodiscard]] auto inspector() const -> Inspector&
        {
            requireExists();
            return *Inspector::current();
        }
    };
} // namespace alpaka::detail
