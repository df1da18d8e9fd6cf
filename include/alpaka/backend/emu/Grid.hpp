#pragma once

// An emulated launch, which runs a grid's blocks in turn on the stream's thread.

#include "alpaka/backend/emu/Inspector.hpp"
#include "alpaka/backend/emu/Streams.hpp"
#include "alpaka/backend/gpu/ConstantSlots.hpp"

namespace alpaka::detail
{
    template<typename TFile>
    inline ConstantPool emuConstantPools[emuDeviceCount];

    //! The `THardware` of gpu/Programs.hpp for one emulated thread.
    struct EmuHardware
    {
        LaunchSizes const& grid;
        int device;
        std::size_t linearBlock;
        //! The block as this thread sees it.
        EmuBlock own;
        Inspector& inspector;

        [[nodiscard]] auto blockIndex(std::size_t axis) const -> std::uint32_t
        {
            return component(linearBlock, grid.blocks, axis);
        }

        [[nodiscard]] auto threadIndex(std::size_t axis) const -> std::uint32_t
        {
            return component(own.thread, grid.threads, axis);
        }

        [[nodiscard]] auto blockSize(std::size_t axis) const -> std::uint32_t
        {
            return grid.threads[axis];
        }

        [[nodiscard]] auto gridSize(std::size_t axis) const -> std::uint32_t
        {
            return grid.blocks[axis];
        }

        [[nodiscard]] auto block() const -> EmuBlock
        {
            return own;
        }

        template<typename TJob, typename TAt>
        void run(TJob const& job, TAt const& at, ThreadResources const& resources) const
        {
            inspector.enter(own.thread, invocationOf(job, at));
            detail::runOnHost(job, at, resources);
            inspector.leave(own.thread);
        }

        static auto readOnly(std::byte const* memory) -> std::byte const*
        {
            return memory;
        }

        template<typename TFile>
        [[nodiscard]] auto constantPool() const -> std::byte const*
        {
            return emuConstantPools<TFile>[device].bytes;
        }

    private:
        //! The invocation number of a thread or an index: see KernelFacts.
        template<typename TJob, typename TAt>
        [[nodiscard]] auto invocationOf([[maybe_unused]] TJob const& job, TAt const& at) const -> std::uint64_t
        {
            auto const wide = [](auto const& vec) { return castVec<std::size_t>(vec); };
            if constexpr(isVec<TAt>)
                return flatten<std::size_t>(wide(at) - wide(job.first), job.extents);
            else
                return flatten<std::size_t>(wide(at.m_place.block), wide(at.m_place.gridBlocks))
                    * wide(at.m_place.blockThreads).prod()
                    + own.thread;
        }

        static auto component(std::size_t linear, std::uint32_t const (&sizes)[3], std::size_t axis) -> std::uint32_t
        {
            for(std::size_t faster = 0; faster != axis; ++faster)
                linear /= sizes[faster];
            return static_cast<std::uint32_t>(linear < sizes[axis] ? linear : linear % sizes[axis]);
        }
    };

    //! Refuses a grid that a driver would.
    inline void requireValidGrid(LaunchSizes const& grid, std::size_t maxThreads, std::size_t maxSharedBytes)
    {
        for(std::size_t axis = 0; axis != 3; ++axis)
        {
            auto const blocks = grid.blocks[axis];
            auto const threads = grid.threads[axis];
            require(blocks != 0 && threads != 0, "the grid is empty");
            require(blocks <= emuLimits.gridBlocks[axis], blocks, " blocks are too many for axis ", axis);
            require(threads <= emuLimits.blockThreads[axis], threads, " threads are too many for axis ", axis);
        }
        auto const threads = grid.threads[0] * grid.threads[1] * grid.threads[2];
        require(threads <= maxThreads, threads, " threads exceed the kernel's ", maxThreads);
        require(
            grid.sharedBytes <= maxSharedBytes,
            grid.sharedBytes,
            " shared bytes exceed the kernel's ",
            maxSharedBytes);
    }

    //! The EmuStep that runs a kernel.
    struct EmuLaunch
    {
        std::function<void(EmuHardware const&)> runThread;
        KernelFacts kernel;
        //! The allocations that the kernel or its arguments point into.
        EmuBuffers buffers;
        LaunchSizes grid;
        int device;
        PromisedLaunch promised{};

        void enqueueOn(EmuStream* handle) &&
        {
            auto const stream = EmuHandles<EmuStream>::get(handle);
            require(stream->device == device, "the stream is not one of the current device");
            stream->submit(std::move(*this));
        }

        void operator()(EmuRun const& run) const
        {
            // As on CUDA, shared variables get at most the default amount. Their size is known only once they are
            // declared, so they do not count against the kernel's dynamic shared memory.
            BlockMemory memory(grid.sharedBytes, emuDefaultSharedBytes);
            auto const blocks = countOf(Vec{grid.blocks[0], grid.blocks[1], grid.blocks[2]});
            auto const threads = grid.threads[0] * grid.threads[1] * grid.threads[2];
            auto const warpSize = emuWarpSize(device);
            Inspector inspector(kernel, buffers, threads, warpSize);
            inspector.watchPromise(promised);
            InKernel const role(run.stream);
            RunState const state{*this, run.seed, memory, inspector, blocks, threads};
            try
            {
                BlockFibers::run({&runThreads, &state, 0, blocks, threads, warpSize}, &state);
            }
            catch(...)
            {
                inspector.takeDamage(); // Or the next kernel would be blamed.
                throw;
            }
            if(auto const damage = inspector.takeDamage(); !damage.empty())
                fail(damage, ", in the kernel ", kernel.name);
        }

    private:
        //! Marks the thread as running a kernel of `stream`, so that the kernel's calls on its own queue are refused.
        struct InKernel
        {
            explicit InKernel(void const* stream)
            {
                detail::threadRole().streamOfKernel = stream;
            }

            InKernel(InKernel const&) = delete;
            auto operator=(InKernel const&) -> InKernel& = delete;

            ~InKernel()
            {
                detail::threadRole().streamOfKernel = nullptr;
            }
        };

        struct RunState
        {
            EmuLaunch const& launch;
            std::uint64_t seed;
            BlockMemory& memory;
            Inspector& inspector;
            std::size_t blocks;
            std::uint32_t threads;
        };

        static void runThreads(void const* given, BlockFibers& fibers)
        {
            auto const& [launch, seed, memory, inspector, blocks, threads] = *static_cast<RunState const*>(given);
            for(std::uint32_t turn = 0; fibers.claim(turn);)
            {
                if(turn == 0)
                {
                    auto const used
                        = fibers.block() == 0 ? launch.grid.sharedBytes + emuDefaultSharedBytes : memory.usedBytes();
                    std::memset(memory.dynamicArea(), emuPoison, used);
                    inspector.startBlock();
                }
                auto block = fibers.block();
                auto thread = turn;
                if(seed != 0)
                {
                    block = shuffled(block, blocks, seed);
                    thread = static_cast<std::uint32_t>(shuffled(turn, threads, ~seed + block));
                }
                EmuBlock const own{{{&memory}, &fibers, thread}};
                launch.runThread({launch.grid, launch.device, block, own, inspector});
                fibers.retire(thread);
            }
        }
    };
} // namespace alpaka::detail
