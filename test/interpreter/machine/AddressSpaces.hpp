#pragma once

// Turns a kernel's addresses into the host's, and faults on those that the kernel has no right to.

#include "machine/Failure.hpp"
#include "machine/Launch.hpp"
#include "machine/Memory.hpp"

#include <array>
#include <span>
#include <vector>

namespace ptxrun
{
    struct Access
    {
        Word address = 0;
        Word bytes = 0; //!< A power of two, to which the address must be aligned.
        bool writes = false;
    };

    //! The memory of one launch, with the shared memory of the block that is running.
    class AddressSpaces
    {
    public:
        explicit AddressSpaces(Launch const& launch)
            : m_launch(launch)
            , m_parameters(launch.parameters)
            , m_shared(launch.module->sharedVariables.size())
        {
        }

        void startBlock()
        {
            for(auto const index : m_sharedInUse)
                std::ranges::fill(m_shared[index], junkByte);
        }

        //! `stack` is the local memory of the thread that executes `instruction`.
        auto reach(Instruction const& instruction, Access access, std::span<std::byte> stack) -> std::byte*
        {
            if(instruction.space == Space::shared)
                access.address = baseOf(Space::shared) | static_cast<std::uint32_t>(access.address);
            if((access.address & (access.bytes - 1)) != 0)
                reject(access, cudaErrorMisalignedAddress, "which is misaligned");
            auto const space = spaceOf(access.address);
            if(!mayReach(instruction.space, space))
                reject(access, cudaErrorInvalidAddressSpace, "which is in another address space");

            auto const offset = access.address - baseOf(space);
            if(space == Space::global)
                return reachGlobal(instruction, access);
            if(space == Space::shared)
                return reachShared(offset, access);
            if(space == Space::local && offset + access.bytes <= stack.size())
                return &stack[offset];
            if(space == Space::parameter && !access.writes && offset + access.bytes <= m_parameters.size())
                return &m_parameters[offset];
            reject(access, cudaErrorIllegalAddress, "outside its local memory and its read-only parameters");
        }

    private:
        //! The parameters of functions other than kernels are in local memory.
        static auto mayReach(Space named, Space actual) -> bool
        {
            return named == actual || named == Space::generic || (named == Space::parameter && actual == Space::local);
        }

        [[noreturn, gnu::cold]] static void reject(Access access, cudaError_t status, char const* reason)
        {
            char const* const verb = access.writes ? "writes" : "reads";
            fault(status, "%s %lu bytes at %#lx, %s", verb, access.bytes, access.address, reason);
        }

        //! An instruction tends to stay with one allocation, so each remembers its last.
        auto reachGlobal(Instruction const& instruction, Access access) -> std::byte*
        {
            auto& last = m_lastReached[addressOf(&instruction) / sizeof(Instruction) % m_lastReached.size()];
            if(last == nullptr || !last->contains(access.address, access.bytes))
                last = findAllocation(access);
            return last->storageAt(access.address);
        }

        [[gnu::noinline]] auto findAllocation(Access access) -> Allocation const*
        {
            for(auto const& known : m_reached)
                if(known->contains(access.address, access.bytes))
                    return known.get();
            auto const found = memory().find(access.address);
            if(found == nullptr || found->isDormant || !found->contains(access.address, access.bytes))
                reject(access, cudaErrorIllegalAddress, "outside every live allocation that a GPU can reach");
            if(found->isDeviceOnly() && found->device != m_launch.device)
                reject(access, cudaErrorIllegalAddress, "which is memory of another device");
            return m_reached.emplace_back(found).get();
        }

        auto reachShared(Word offset, Access access) -> std::byte*
        {
            auto const index = offset / SharedVariable::windowBytes;
            if(index >= m_shared.size())
                reject(access, cudaErrorIllegalAddress, "outside every shared variable");
            auto& storage = m_shared[index];
            if(storage.empty())
                createShared(index);
            auto const inside
                = offset % SharedVariable::windowBytes - m_launch.module->sharedVariables[index].alignment;
            if(inside >= storage.size() || access.bytes > storage.size() - inside)
                rejectShared(access, static_cast<std::int64_t>(inside), storage.size());
            return &storage[inside];
        }

        [[noreturn, gnu::cold]] static void rejectShared(Access access, std::int64_t inside, std::size_t bytes)
        {
            auto const reason = formatted("which is offset %ld of a shared variable of %zu bytes", inside, bytes);
            reject(access, cudaErrorIllegalAddress, reason.c_str());
        }

        [[gnu::noinline]] void createShared(std::size_t index)
        {
            bool const isDynamic = index == SharedVariable::dynamicIndex;
            auto const bytes = isDynamic ? m_launch.dynamicSharedBytes : m_launch.module->sharedVariables[index].bytes;
            m_shared[index].assign(bytes, junkByte);
            m_sharedInUse.push_back(index);
        }

        Launch const& m_launch;
        std::vector<std::byte> m_parameters;
        //! By window. A variable gets its storage when it is first reached.
        std::vector<std::vector<std::byte>> m_shared;
        std::vector<std::size_t> m_sharedInUse;
        std::vector<AllocationPtr> m_reached;
        std::array<Allocation const*, 1024> m_lastReached{};
    };
} // namespace ptxrun
