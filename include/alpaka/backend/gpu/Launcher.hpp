#pragma once

#include "alpaka/backend/gpu/ConstantSlots.hpp"
#include "alpaka/backend/gpu/ProfilerRange.hpp"
#include "alpaka/backend/gpu/Programs.hpp"
#include "alpaka/backend/gpu/Queue.hpp"
#include "alpaka/launch/Scratch.hpp"

namespace alpaka::detail
{
    //! The half of a runtime table that needs a device compiler: `launch`, `attributes`, `allowShared` and
    //! `residentBlocks` of an Entry, and `constantPool`.
    template<typename TApi, typename TSfinae = void>
    struct KernelCalls
    {
        static_assert(
            alwaysFalse<TApi>,
            "A host compiler cannot build GPU kernels, nor alpaka::fill of device memory: compile this file with nvcc "
            "or hipcc, for instance through alpaka_add_executable.");
    };

    template<typename TApi, typename TEntry>
    auto entryAttributes(DevGpu<TApi> const& dev) -> KernelFunctionAttributes const&
    {
        struct Known
        {
            std::mutex mutex;
            std::atomic<bool> ready{false};
            KernelFunctionAttributes attributes;
        };

        static auto* const byDevice = new std::vector<Known>(PlatformGpu<TApi>::allFacts().size());
        auto& known = (*byDevice)[static_cast<std::size_t>(dev.getNativeHandle())];
        if(known.ready.load(std::memory_order_acquire))
            return known.attributes;
        std::lock_guard const lock(known.mutex);
        if(!known.ready)
        {
            dev.makeCurrent();
            check<TApi>(
                KernelCalls<TApi>::template attributes<TEntry>(known.attributes),
                "load a kernel; is it compiled for this GPU?");
            known.attributes.maxDynamicSharedSizeBytes
                = static_cast<int>(dev.facts().limits.sharedBytes - known.attributes.sharedSizeBytes);
            known.ready.store(true, std::memory_order_release);
        }
        return known.attributes;
    }

    //! Queues one job: its constant data, its scratch, and one or more grids.
    template<typename TQueue, typename TLaunch>
    class Launcher
    {
        using Api = typename Dev<TQueue>::Api;
        using Calls = KernelCalls<Api>;
        static constexpr bool hasSlots = (TLaunch::needs & need::slots) != 0;
        static constexpr bool hasConstants = (TLaunch::needs & need::constants) != 0;

    public:
        Launcher(TQueue const& queue, TLaunch const& launch) : m_queue(queue), m_launch(launch)
        {
        }

        //! Runs `grids(start)`, which calls `start(program, shape)` for each grid. With slots there is one grid, along
        //! axis 0, and it is cut down to the blocks that are resident at once.
        template<typename TGrids, typename TCaptured>
        void submit(TGrids const& grids, TCaptured&& captured)
        {
            auto const issue = [&](typename Api::Stream)
            {
                if constexpr(hasConstants)
                    issueWithConstants(grids);
                else
                    issueGrids<void>(grids);
            };
            m_queue.submit(issue, std::forward<TCaptured>(captured));
        }

    private:
        template<typename TGrids>
        void issueWithConstants(TGrids const& grids)
        {
            auto const bytes = m_launch.constants.bytes;
            if constexpr(Calls::hasConstantPool)
            {
                auto& slots = ConstantSlots<Api>::template of<ThisFile>(m_launch.device);
                void* pool = nullptr;
                check<Api>(Calls::template constantPool<ThisFile>(&pool), "find its constant memory");
                if(auto* const slot = slots.take(bytes, m_queue.getNativeHandle()))
                {
                    try
                    {
                        m_memory.poolOffset = slot->offset;
                        upload(static_cast<std::byte*>(pool) + slot->offset);
                        issueGrids<ThisFile>(grids);
                    }
                    catch(...)
                    {
                        slots.giveBack(*slot, m_launch.device);
                        throw;
                    }
                    return slots.giveBack(*slot, m_launch.device);
                }
            }
            m_constants = m_queue.allocate(bytes, maxConstantAlignment);
            m_memory.constants = static_cast<std::byte*>(m_constants.get());
            upload(static_cast<std::byte*>(m_constants.get()));
            issueGrids<void>(grids);
        }

        void upload(std::byte* area) const
        {
            for(auto [offset, plan] : m_launch.uploads)
            {
                plan.target = area + offset;
                issueCopy(m_launch.device, m_queue.getNativeHandle(), plan, CopyKind::byAddress);
            }
        }

        template<typename TFile, typename TGrids>
        void issueGrids(TGrids const& grids)
        {
            grids([&]<typename TProgram>(TProgram const& program, LaunchShape const& shape)
                  { start<Entry<TProgram, TFile>>(program, shape); });
        }

        template<typename TEntry>
        void start(typename TEntry::Program const& program, LaunchShape shape)
        {
            static_assert(
                sizeof(TEntry) <= Calls::maxParameterBytes,
                "The kernel and its arguments are too large for a GPU launch: pass tables with alpaka::asConstant or "
                "in a buffer.");
            auto const& facts = m_launch.device.facts();
            shape.sharedBytes = m_launch.shared.bytes;
            if(shape.sharedBytes != 0)
                if(auto const& kernel = entryAttributes<Api, TEntry>(m_launch.device);
                   kernel.sharedSizeBytes + shape.sharedBytes > facts.defaultSharedBytes)
                    check<Api>(
                        Calls::template allowShared<TEntry>(kernel.maxDynamicSharedSizeBytes),
                        "enlarge shared memory");
            if constexpr(hasSlots)
                keepResident<TEntry>(shape, facts);
            TEntry entry{program, {}};
            if constexpr(hasSlots || hasConstants)
                entry.memory = m_memory;
            auto const launch = [&] { return Calls::launch(entry, shape, m_queue.getNativeHandle()); };
            check<Api>(inProfilerRange<typename TEntry::Program::Job::Kernel>(launch), "launch a kernel");
        }

        template<typename TEntry>
        void keepResident(LaunchShape& shape, DeviceFacts const& facts)
        {
            int perMultiProcessor = 0;
            check<Api>(Calls::template residentBlocks<TEntry>(&perMultiProcessor, shape), "tell a kernel's occupancy");
            if(perMultiProcessor == 0)
                fail(
                    "no block of ",
                    shape.threads[0],
                    " threads and ",
                    shape.sharedBytes,
                    " shared bytes fits the device");
            auto const resident = lesser(
                facts.limits.multiProcessors * static_cast<std::size_t>(perMultiProcessor),
                facts.residentThreads / shape.threads[0]);
            shape.blocks[0] = lesser(shape.blocks[0], static_cast<std::uint32_t>(resident));
            m_memory.slotCount = std::size_t{shape.blocks[0]} * shape.threads[0];
            auto const& wanted = m_launch.scratch;
            m_scratch = takeScratch(m_queue, wanted.bytes, wanted.bytes, wanted.alignment, m_memory.slotCount);
            m_memory.scratch = static_cast<std::byte*>(m_scratch.get());
        }

        TQueue const& m_queue;
        TLaunch const& m_launch;
        LaunchMemory m_memory;
        // Both are freed in queue order, so they only have to last until the grids are in the stream.
        std::shared_ptr<void> m_constants;
        std::shared_ptr<void> m_scratch;
    };
} // namespace alpaka::detail
