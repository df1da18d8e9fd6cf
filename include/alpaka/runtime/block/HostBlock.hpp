#pragma once

#include "alpaka/runtime/block/BlockMemory.hpp"

namespace alpaka::detail
{
    //! The base of the block objects of the CPU back-ends and the emulator. `forEach` has no blocks, and there `memory`
    //! is null.
    struct HostBlock
    {
        BlockMemory* memory = nullptr;

        [[nodiscard]] auto exists() const -> bool
        {
            return memory != nullptr;
        }

        //! The run-time check for kernels that take the accelerator of `forEach` as a reference to its base, and so
        //! escape the compile-time one.
        void requireExists() const
        {
            if(!exists())
                fail("forEach has no blocks, so no barriers, warps or shared memory: launch with exec");
        }

        template<typename TStorage, std::size_t Id>
        [[nodiscard]] auto sharedVar() const -> void*
        {
            requireExists();
            return __builtin_assume_aligned(memory->addressOf<TStorage, Id>(), alignof(TStorage));
        }

        [[nodiscard]] auto dynShared() const -> void*
        {
            requireExists();
            return memory->dynamicArea();
        }

        template<bool BlockOnly>
        static void orderMemory()
        {
            if constexpr(BlockOnly)
                __atomic_signal_fence(__ATOMIC_SEQ_CST);
            else
                __sync_synchronize();
        }
    };
} // namespace alpaka::detail
