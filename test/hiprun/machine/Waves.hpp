#pragma once

// The operations between the lanes of a wave. Each is a meeting, and takes its site first.

#include "machine/Execution.hpp"
#include "machine/Exports.hpp"

#include <bit>

namespace hiprun
{
    inline constexpr int noLane = -1;

    //! What `lane` has offered at the latest meeting, if it was there.
    inline auto offerOf(int lane, U32 otherwise) -> U32
    {
        bool const isActive = lane != noLane && (now.exec >> lane & 1) != 0;
        return isActive ? now.offers[static_cast<std::size_t>(lane)] : otherwise;
    }

    inline auto ownLane() -> int
    {
        return static_cast<int>(now.lane->inWave);
    }

    inline auto wrappedLane(U32 lane) -> int
    {
        return static_cast<int>(lane & (settings().waveSize - 1));
    }

    inline auto ballot(U32 site, U32 vote) -> U64
    {
        meet(site, vote);
        U64 votes = 0;
        for(U64 rest = now.exec; rest != 0; rest &= rest - 1)
            if(int const lane = std::countr_zero(rest); offerOf(lane, 0) != 0)
                votes |= U64{1} << lane;
        return votes;
    }

    inline auto readFirstLane(U32 site, U32 value) -> U32
    {
        meet(site, value);
        return offerOf(std::countr_zero(now.exec), garbage);
    }

    inline auto readLane(U32 site, U32 value, U32 lane) -> U32
    {
        meet(site, value);
        return offerOf(wrappedLane(lane), garbage);
    }

    inline auto permuteBackward(U32 site, U32 sourceByte, U32 value) -> U32
    {
        meet(site, value);
        return offerOf(wrappedLane(sourceByte / 4), 0);
    }

    //! Within each four lanes, two bits of `pattern` choose the source of each.
    inline auto quadSource(int pattern, int lane) -> int
    {
        return (lane & ~3) + (pattern >> 2 * (lane & 3) & 3);
    }

    //! The lane that a control of DPP, the data-parallel primitives, reads from. A row has 16 lanes.
    inline auto dppSource(int control, int lane) -> int
    {
        int const row = lane & ~15;
        int const column = lane & 15;
        int const kind = control & ~15;
        int const n = control & 15;
        bool const isGfx9 = settings().waveSize == 64;
        if(control < 0x100)
            return quadSource(control, lane);
        if(kind == 0x100 && n != 0) // row_shl
            return column + n < 16 ? lane + n : noLane;
        if(kind == 0x110 && n != 0) // row_shr
            return column >= n ? lane - n : noLane;
        if(kind == 0x120 && n != 0) // row_ror
            return row + ((column - n) & 15);
        if(control == 0x140) // row_mirror
            return lane ^ 15;
        if(control == 0x141) // row_half_mirror
            return lane ^ 7;
        if(kind == 0x150 && !isGfx9) // row_share
            return row + n;
        if(kind == 0x160 && !isGfx9) // row_xmask
            return lane ^ n;
        if(control == 0x130 && isGfx9) // wave_shl
            return lane < 63 ? lane + 1 : noLane;
        if(control == 0x138 && isGfx9) // wave_shr
            return lane > 0 ? lane - 1 : noLane;
        if(control == 0x142 && isGfx9) // row_bcast:15
            return row > 0 ? row - 1 : noLane;
        if(control == 0x143 && isGfx9) // row_bcast:31
            return lane >= 32 ? 31 : noLane;
        notImplemented(formatted("the DPP control %#x on this architecture", control) + whereAmI());
    }

    inline auto updateDpp(U32 site, U32 old, U32 value, int control, U32 rows, U32 banks, U32 zeroesOutside) -> U32
    {
        meet(site, value);
        int const lane = ownLane();
        if((rows >> lane / 16 & 1) == 0 || (banks >> lane % 16 / 4 & 1) == 0)
            return old;
        return offerOf(dppSource(control, lane), zeroesOutside != 0 ? 0 : old);
    }

    //! Below 0x8000 the pattern has three masks of five bits, for the lane's number: to and, to or, and to xor.
    inline auto swizzle(U32 site, U32 value, int pattern) -> U32
    {
        if(pattern >= 0x8100)
            notImplemented(formatted("the swizzle pattern %#x", pattern) + whereAmI());
        meet(site, value);
        int const lane = ownLane();
        if(pattern >= 0x8000)
            return offerOf(quadSource(pattern, lane), 0);
        return offerOf((lane & 32) + ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31), 0);
    }

    //! Reads from the neighbouring row. `low` and `high` have four bits for each column.
    inline auto permuteAcrossRows(U32 site, U32 old, U32 value, U32 low, U32 high, U32 readsInactive, U32 zeroesOutside)
        -> U32
    {
        meet(site, value);
        int const lane = ownLane();
        auto const column = static_cast<int>((U64{high} << 32 | low) >> 4 * (lane % 16) & 15);
        return offerOf(((lane & ~15) ^ 16) + column, readsInactive != 0 ? garbage : zeroesOutside != 0 ? 0 : old);
    }

    //! Adds to `base` the number of lower lanes in `mask`, whose first bit stands for the lane `First`.
    template<int First>
    auto countLowerLanes(U32 mask, U32 base) -> U32
    {
        return base + static_cast<U32>(std::popcount(U64{mask} << First & ((U64{1} << ownLane()) - 1)));
    }

    inline void exportWaves(Exports& exports)
    {
        exports.add("meet", [](U32 site) { meet(site); });
        exports.add("ballot", ballot);
        exports.addIntrinsic("s.barrier", [](U32 site) { meet(site, 0, true); });
        exports.addIntrinsic("wave.barrier", [](U32 site) { meet(site); });
        exports.addIntrinsic("readfirstlane", readFirstLane);
        exports.addIntrinsic("readlane", readLane);
        exports.addIntrinsic("ds.bpermute", permuteBackward);
        exports.addIntrinsic("ds.swizzle", swizzle);
        exports.addIntrinsic("update.dpp.i32", updateDpp);
        exports.addIntrinsic("permlanex16", permuteAcrossRows);
        exports.addIntrinsic("mbcnt.lo", countLowerLanes<0>);
        exports.addIntrinsic("mbcnt.hi", countLowerLanes<32>);
    }
} // namespace hiprun
