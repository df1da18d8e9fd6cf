#pragma once

#include "alpaka/backend/host/BlockMemory.hpp"

namespace alpaka::detail
{
    //! What all blocks that run on one host thread have in common. In `forEach` there is none, and `memory` is null.
    struct HostBlock
    {
        BlockMemory* memory = nullptr;

        [[nodiscard]] auto exists() const -> bool
        {
            return memory != nullptr;
        }

        //! For kernels that hide the accelerator of `forEach` behind a reference to its base.
        void requireExists() const
        {
            if(!exists())
                fail("forEach has no blocks, so no barriers, warps or shared memory: launch with exec");
        }

        template<typename TStorage, std::size_t Id>
        [[nodiscard]] auto sharedVar() const -> void*
        {
            requireExists();
            return memory->variable<TStorage, Id>();
        }

        [[nodiscard]] auto dynShared() const -> void*
        {
            requireExists();
            return memory->dynamicArea();
        }

        [[nodiscard]] auto worksAlone() const -> bool&
        {
            requireExists();
            return memory->worksAlone;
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
