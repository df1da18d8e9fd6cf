#pragma once

// The check of each access to memory, and the atomic intrinsics.

#include "machine/Execution.hpp"
#include "machine/Exports.hpp"

#include <utility>

namespace hiprun
{
    inline auto isPrivate(void const* address, std::size_t bytes) -> bool
    {
        return liesWithin(address, bytes, now.lane->stack, stackBytes);
    }

    //! Null unless the running kernel can reach all these bytes.
    inline auto reachableRegion(void const* address, std::size_t bytes) -> Region const*
    {
        auto& known = *now.regions;
        for(auto& region : known)
            if(region.holds(address, bytes))
                return &region;
        auto const region = memoryMap().find(address);
        if(!region || !region->holds(address, bytes) || !canReach(now.launch->device, *region))
            return nullptr;
        return &known.emplace_back(*region);
    }

    [[noreturn, gnu::cold, gnu::noinline]] inline void faultOnAccess(
        bool writes,
        void const* address,
        U64 bytes,
        U64 alignment)
    {
        auto const region = memoryMap().find(address);
        std::string problem = "outside the memory that the device can reach";
        if(reinterpret_cast<U64>(address) % alignment != 0)
            problem = "misaligned";
        else if(reachableRegion(address, bytes) != nullptr)
            problem = "in read-only memory";
        else if(region && !canReach(now.launch->device, *region))
            problem
                = formatted("in memory of device %d that is closed to device %d", region->device, now.launch->device);
        fault(formatted("a %s of %lu bytes at %p is %s", writes ? "write" : "read", bytes, address, problem.c_str()));
    }

    template<bool Writes>
    void checkAccess(void const* address, U64 bytes, U64 alignment)
    {
        if(bytes == 0)
            return;
        if((reinterpret_cast<U64>(address) & (alignment - 1)) == 0)
        {
            if(isPrivate(address, bytes))
                return;
            if(auto const* region = reachableRegion(address, bytes);
               region != nullptr && (!Writes || region->isWritable))
                return;
        }
        faultOnAccess(Writes, address, bytes, alignment);
    }

    //! One lane runs at a time, so this is atomic. Returns the old value.
    template<typename T>
    auto update(T* target, auto const& change) -> T
    {
        checkAccess<true>(target, sizeof(T), sizeof(T));
        return std::exchange(*target, change(*target));
    }

    template<typename T>
    auto addInHardware(T* target, T addend) -> T
    {
        if(auto const* region = reachableRegion(target, sizeof(T)); region != nullptr && region->isHostAccessible())
            fault("a hardware float atomic on pinned or managed memory, where it has no effect");
        return update(target, [=](T old) { return old + addend; });
    }

    inline auto incrementWrapping(U32* target, U32 limit) -> U32
    {
        return update(target, [=](U32 old) { return old >= limit ? 0 : old + 1; });
    }

    inline auto decrementWrapping(U32* target, U32 limit) -> U32
    {
        return update(target, [=](U32 old) { return old == 0 || old > limit ? limit : old - 1; });
    }

    inline auto isShared(void const* address) -> bool
    {
        auto const* const region = reachableRegion(address, 1);
        return region != nullptr && region->space == Space::shared;
    }

    inline void exportAccesses(Exports& exports)
    {
        exports.add("check.read", checkAccess<false>);
        exports.add("check.write", checkAccess<true>);
        exports.addIntrinsic("is.private", [](void const* address) { return isPrivate(address, 1); });
        exports.addIntrinsic("is.shared", isShared);
        exports.addIntrinsic("atomic.inc.i32", incrementWrapping);
        exports.addIntrinsic("atomic.dec.i32", decrementWrapping);
        exports.addIntrinsic("ds.fadd.f32", addInHardware<float>);
        exports.addIntrinsic("ds.fadd.f64", addInHardware<double>);
        for(std::string const space : {"flat", "global"})
        {
            exports.addIntrinsic(space + ".atomic.fadd.f32.f32", addInHardware<float>);
            exports.addIntrinsic(space + ".atomic.fadd.f64.f64", addInHardware<double>);
        }
    }
} // namespace hiprun
