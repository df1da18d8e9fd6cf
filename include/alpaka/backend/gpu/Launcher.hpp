#pragma once

#include "alpaka/backend/gpu/ConstantSlots.hpp"
#include "alpaka/backend/gpu/ProfilerRange.hpp"
#include "alpaka/backend/gpu/Programs.hpp"
#include "alpaka/backend/gpu/queue/Queue.hpp"
#include "alpaka/launch/Scratch.hpp"

namespace alpaka::detail
{
    //! The half of a runtime table that needs a device compiler: `launch`, `attributes`, `allowShared` and
    //! `residentBlocks` for a KernelParameter, and `constantPool`.
    template<typename TApi, typename TSfinae = void>
    struct KernelCalls
    {
        static_assert(
            alwaysFalse<TApi>,
            "A host compiler cannot build GPU kernels: compile this file with nvcc or hipcc, for instance through "
            "alpaka_add_executable.");
    };

    //! Caches a kernel's attributes on one device.
    class KnownAttributes
    {
    public:
        template<typename TApi>
        auto get(DevGpu<TApi> const& dev, typename TApi::Status (*ask)(KernelFunctionAttributes&))
            -> KernelFunctionAttributes const&
        {
            if(m_ready.load(std::memory_order_acquire))
                return m_attributes;
            std::lock_guard const lock(m_mutex);
            if(!m_ready)
            {
                dev.makeCurrent();
                detail::check<TApi>(ask(m_attributes), "load a kernel; is it compiled for this GPU?");
                m_attributes.maxDynamicSharedSizeBytes
                    = static_cast<int>(dev.facts().limits.sharedBytes - m_attributes.sharedSizeBytes);
                m_ready.store(true, std::memory_order_release);
            }
            return m_attributes;
        }

    private:
        std::mutex m_mutex;
        std::atomic<bool> m_ready{false};
        KernelFunctionAttributes m_attributes;
    };

    template<typename TApi, typename TParameter>
    auto kernelAttributes(DevGpu<TApi> const& dev) -> KernelFunctionAttributes const&
    {
        return detail::perDevice<KnownAttributes, TParameter>(dev).get(
            dev,
            &KernelCalls<TApi>::template attributes<TParameter>);
    }

    //! A kernel's occupancy on one device, for the block that was last asked about.
    struct KnownOccupancy
    {
        std::mutex mutex;
        std::uint32_t threads = 0;
        std::size_t sharedBytes = 0;
        int perMultiProcessor = 0;
    };

    //! How many blocks along axis 0 the device runs at once.
    template<typename TApi, typename TParameter>
    auto residentBlocks(DevGpu<TApi> const& dev, LaunchSizes const& sizes) -> std::size_t
    {
        auto& known = detail::perDevice<KnownOccupancy, TParameter>(dev);
        std::lock_guard const lock(known.mutex);
        // No block may fit only because the kernel has not yet been allowed more shared memory.
        if(known.perMultiProcessor == 0 || known.threads != sizes.threads[0] || known.sharedBytes != sizes.sharedBytes)
        {
            int asked = 0;
            dev.makeCurrent();
            detail::check<TApi>(
                KernelCalls<TApi>::template residentBlocks<TParameter>(&asked, sizes),
                "tell a kernel's occupancy");
            known.threads = sizes.threads[0];
            known.sharedBytes = sizes.sharedBytes;
            known.perMultiProcessor = asked;
        }
        return smaller(
            dev.facts().limits.multiProcessors * static_cast<std::size_t>(known.perMultiProcessor),
            dev.facts().residentThreads / sizes.threads[0]);
    }

    template<typename TProgram>
    struct GridOf
    {
        TProgram program;
        LaunchSizes sizes;
    };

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

        //! `grids` has `size()` and an `operator[]` that gives a GridOf. With slots there is one grid, along axis 0,
        //! which is cut down to the blocks that are resident at once.
        template<typename TGrids, typename TCaptured>
        void submit(TGrids const& grids, TCaptured&& captured)
        {
            if constexpr(hasConstants)
            {
                std::shared_ptr<ConstantLease> lease;
                // A graph may run at any later time, and so cannot share the pool.
                if constexpr(Calls::hasConstantPool)
                    if(!m_queue.isInGraph())
                        lease = detail::perDevice<ConstantSlots, ThisFile>(m_launch.device)
                                    .take(m_launch.constants.bytes, &m_queue.stream());
                if(m_queue.recorder() == nullptr && m_queue.stream().isCaptured())
                    m_queue.stream().keepWhileOpen(detail::ownedCopyOf(captured));
                m_queue.submit(
                    [&](typename Api::Stream) { issueWithConstants(grids, lease.get()); },
                    detail::both(std::forward<TCaptured>(captured), lease),
                    m_launch.activity);
            }
            else
                m_queue.submit(
                    [&](typename Api::Stream) { issueGrids<void>(grids); },
                    std::forward<TCaptured>(captured),
                    m_launch.activity);
        }

    private:
        //! Without a lease, the data goes to global memory.
        template<typename TGrids>
        void issueWithConstants(TGrids const& grids, [[maybe_unused]] ConstantLease* lease)
        {
            if constexpr(Calls::hasConstantPool)
                if(lease != nullptr)
                {
                    void* pool = nullptr;
                    detail::check<Api>(Calls::template constantPool<ThisFile>(&pool), "find its constant memory");
                    m_memory.poolOffset = lease->offset;
                    upload(static_cast<std::byte*>(pool) + lease->offset);
                    issueGrids<ThisFile>(grids);
                    lease->beingFilled = false;
                    return;
                }
            auto area = m_queue.allocateForStep(m_launch.constants.bytes, maxConstantAlignment);
            m_memory.constants = static_cast<std::byte*>(area.get());
            upload(static_cast<std::byte*>(area.get()));
            issueGrids<void>(grids);
            m_queue.dropInOrder(std::move(area));
        }

        void upload(std::byte* area) const
        {
            auto* const recording = m_queue.recorder();
            for(auto const* const source : m_launch.hostSources)
                recording != nullptr ? recording->noteCopyFrom(source) : m_queue.stream().beforeCopyFrom(source);
            for(auto [offset, plan] : m_launch.uploads)
            {
                plan.target = area + offset;
                detail::issueCopy(m_launch.device, m_queue.native(), plan, CopyKind::byAddress);
            }
        }

        template<typename TFile, typename TGrids>
        void issueGrids(TGrids const& grids)
        {
            for(std::size_t index = 0; index != grids.size(); ++index)
            {
                auto const& grid = grids[index];
                start<KernelParameter<decltype(grid.program), TFile>>(grid.program, grid.sizes);
            }
        }

        template<typename TParameter>
        void start(typename TParameter::Program const& program, LaunchSizes sizes)
        {
            static_assert(
                sizeof(TParameter) <= Calls::maxParameterBytes,
                "The kernel and its arguments are too large for a GPU launch: pass tables with alpaka::asConstant or "
                "in a buffer.");
            auto const& facts = m_launch.device.facts();
            // Also loads the variant that reads its constants from global memory. Loading may wait for the device, so
            // it must not be left until the constant pool is full.
            if constexpr(!std::is_same_v<TParameter, KernelParameter<typename TParameter::Program>>)
                detail::kernelAttributes<Api, KernelParameter<typename TParameter::Program>>(m_launch.device);
            sizes.sharedBytes = m_launch.shared.bytes;
            if(sizes.sharedBytes != 0)
                if(auto const& kernel = detail::kernelAttributes<Api, TParameter>(m_launch.device);
                   kernel.sharedSizeBytes + sizes.sharedBytes > facts.defaultSharedBytes)
                    detail::check<Api>(
                        Calls::template allowShared<TParameter>(kernel.maxDynamicSharedSizeBytes),
                        "enlarge shared memory");
            if constexpr(hasSlots)
                keepResident<TParameter>(sizes);
            TParameter parameter{program, {}};
            if constexpr(hasSlots || hasConstants)
                parameter.memory = m_memory;
            auto const launch = [&]
            {
                if constexpr(Api::emulated)
                    return Calls::launch(parameter, sizes, m_queue.native(), m_queue.recorder());
                else
                    return Calls::launch(parameter, sizes, m_queue.native());
            };
            detail::check<Api>(
                detail::inProfilerRange<typename TParameter::Program::Job::Kernel>(m_launch.activity, launch),
                "launch a kernel");
        }

        //! Cuts the grid down to the blocks that are resident at once, and takes scratch for their threads.
        template<typename TParameter>
        void keepResident(LaunchSizes& sizes)
        {
            auto const resident = detail::residentBlocks<Api, TParameter>(m_launch.device, sizes);
            if(resident == 0)
                fail(
                    "no block of ",
                    sizes.threads[0],
                    " threads and ",
                    sizes.sharedBytes,
                    " shared bytes fits the device");
            sizes.blocks[0] = smaller(sizes.blocks[0], static_cast<std::uint32_t>(resident));
            m_memory.slotCount = std::size_t{sizes.blocks[0]} * sizes.threads[0];
            auto const& wanted = m_launch.scratch;
            m_scratch = detail::takeScratch(m_queue, wanted.bytes, wanted.bytes, wanted.alignment, m_memory.slotCount);
            m_memory.scratch = static_cast<std::byte*>(m_scratch.get());
        }

        TQueue const& m_queue;
        TLaunch const& m_launch;
        LaunchMemory m_memory;
        //! It is reused and freed in queue order, so it only has to last until the grid is in the stream.
        PoolLease m_scratch;
    };
} // namespace alpaka::detail
