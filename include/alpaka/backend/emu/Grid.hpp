#pragma once

// An emulated launch, which runs a grid's blocks in turn on the stream's thread.

#include "alpaka/backend/emu/Block.hpp"
#include "alpaka/backend/emu/Capture.hpp"
#include "alpaka/backend/emu/Decoys.hpp"
#include "alpaka/backend/emu/Order.hpp"
#include "alpaka/backend/gpu/ConstantSlots.hpp"

namespace alpaka::detail
{
    template<typename TFile>
    inline ConstantPool emuConstantPools[emuDeviceCount];

    //! The `THardware` of gpu/Programs.hpp for one emulated thread.
    struct EmuHardware
    {
        LaunchShape const& shape;
        int device;
        std::size_t linearBlock;
        EmuBlock fiber;
        Inspector& inspector;

        [[nodiscard]] auto blockIndex(std::size_t axis) const -> std::uint32_t
        {
            return component(linearBlock, shape.blocks, axis);
        }

        [[nodiscard]] auto threadIndex(std::size_t axis) const -> std::uint32_t
        {
            return component(fiber.thread, shape.threads, axis);
        }

        [[nodiscard]] auto blockSize(std::size_t axis) const -> std::uint32_t
        {
            return shape.threads[axis];
        }

        [[nodiscard]] auto gridSize(std::size_t axis) const -> std::uint32_t
        {
            return shape.blocks[axis];
        }

        [[nodiscard]] auto block() const -> EmuBlock
        {
            return fiber;
        }

        template<typename TJob, typename TAt>
        void run(TJob const& job, TAt const& at, ThreadResources const& resources) const
        {
            inspector.enter(fiber.thread, runnerOf(job, at));
            detail::runOnHost(job, at, resources);
            inspector.leave(fiber.thread);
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
        //! The runner number of a thread or an index: see KernelFacts.
        template<typename TJob, typename TAt>
        [[nodiscard]] auto runnerOf([[maybe_unused]] TJob const& job, TAt const& at) const -> std::uint64_t
        {
            auto const wide = [](auto const& vec) { return castVec<std::size_t>(vec); };
            if constexpr(isVec<TAt>)
                return flatten<std::size_t>(wide(at) - wide(job.first), job.extents);
            else
                return flatten<std::size_t>(wide(at.m_place.block), wide(at.m_place.gridBlocks))
                    * wide(at.m_place.blockThreads).prod()
                    + fiber.thread;
        }

        static auto component(std::size_t linear, std::uint32_t const (&sizes)[3], std::size_t axis) -> std::uint32_t
        {
            for(std::size_t faster = 0; faster != axis; ++faster)
                linear /= sizes[faster];
            return static_cast<std::uint32_t>(linear < sizes[axis] ? linear : linear % sizes[axis]);
        }
    };

    //! A launch without its kernel's type, so that it is compiled once.
    struct EmuGrid
    {
        void (*runThread)(void const* parameter, EmuHardware const& hardware);
        std::shared_ptr<void const> parameter;
        std::size_t parameterBytes;
        KernelFacts kernel;
        //! The words of `parameter` that are known to be pointers.
        std::vector<void const*> pointers;
        LaunchShape shape;
        std::uint64_t seed = emuSeed();
        int device = 0;
        EmuStream const* ownStream = nullptr;

        [[nodiscard]] auto threads() const -> std::size_t
        {
            return countOf(Vec{shape.threads[0], shape.threads[1], shape.threads[2]});
        }

        //! Checks the grid as a driver does, and appends it to the stream or to its capture.
        ALPAKA_FN_OUTLINED void enqueue(EmuStream* handle, std::size_t maxThreads, std::size_t allowedShared)
        {
            auto const stream = EmuHandles<EmuStream>::get(handle);
            device = stream->device;
            ownStream = handle;
            require(device == EmuCalls::thisThread().device, "the stream is not one of the current device");
            for(std::size_t axis = 0; axis != 3; ++axis)
            {
                require(shape.blocks[axis] != 0 && shape.threads[axis] != 0, "the grid is empty");
                require(
                    shape.blocks[axis] <= emuLimits.gridBlocks[axis],
                    shape.blocks[axis],
                    " blocks are too many for axis ",
                    axis);
                require(
                    shape.threads[axis] <= emuLimits.blockThreads[axis],
                    shape.threads[axis],
                    " threads are too many for axis ",
                    axis);
            }
            require(threads() <= maxThreads, threads(), " threads exceed the kernel's ", maxThreads);
            require(
                shape.sharedBytes <= allowedShared,
                shape.sharedBytes,
                " shared bytes exceed the kernel's ",
                allowedShared);
            if(EmuCaptures::isCapturing(*stream))
                EmuCaptures::add(*stream, asNode());
            else
                stream->line->appendWork(detail::makeTask(*this, 0));
        }

        void operator()() const
        {
            run(parameter.get(), EmuMemory::instance().reachedFrom(parameter.get(), parameterBytes), {});
        }

    private:
        [[nodiscard]] auto asNode() const -> EmuNode
        {
            auto& memory = EmuMemory::instance();
            auto const reached = memory.reachedFrom(parameter.get(), parameterBytes);
            return {
                "the kernel " + kernel.name,
                [grid = *this, reached](EmuReplay const& replay) { EmuGrid(grid).runAgain(replay, reached); },
                memory.reachedFrom(static_cast<void const*>(pointers.data()), pointers.size() * sizeof(void*)),
                reached};
        }

        void runAgain(EmuReplay const& replay, EmuBuffers const& reached)
        {
            ownStream = replay.stream;
            seed = replay.seed;
            if(replay.absent.empty())
                return run(parameter.get(), reached, {});
            Decoys const decoys(parameter.get(), parameterBytes, replay.absent);
            run(decoys.parameters(), reached, decoys.buffers());
            if(decoys.areWritten())
                fail("a write to freed memory, in the kernel ", kernel.name);
        }

        void run(void const* parameters, EmuBuffers const& reached, EmuBuffers const& freed) const
        {
            // As on CUDA, shared variables get at most the default amount. Their size is known only once they are
            // declared, so they do not count against the kernel's dynamic shared memory.
            BlockMemory memory(shape.sharedBytes, emuDefaultSharedBytes);
            auto const blocks = countOf(Vec{shape.blocks[0], shape.blocks[1], shape.blocks[2]});
            auto const count = static_cast<std::uint32_t>(threads());
            auto const warpSize = emuWarpSize(device);
            Inspector inspector(kernel, reached, count, warpSize);
            inspector.forbid(freed);
            InKernel const role(ownStream);
            RunState const state{*this, parameters, memory, inspector, blocks, count};
            try
            {
                FiberTeam::run({&runThreads, &state, 0, blocks, count, warpSize}, this);
            }
            catch(...)
            {
                inspector.takeDamage(); // Or the next kernel would be blamed.
                throw;
            }
            if(auto const damage = inspector.takeDamage(); !damage.empty())
                fail(damage, ", in the kernel ", kernel.name);
        }

        struct InKernel
        {
            explicit InKernel(EmuStream const* stream)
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
            EmuGrid const& grid;
            void const* parameters;
            BlockMemory& memory;
            Inspector& inspector;
            std::size_t blocks;
            std::uint32_t threads;
        };

        static void runThreads(void const* given, FiberTeam& team)
        {
            auto const& [grid, parameters, memory, inspector, blocks, threads] = *static_cast<RunState const*>(given);
            for(std::uint32_t turn = 0; team.claim(turn);)
            {
                if(turn == 0)
                {
                    auto const used
                        = team.block() == 0 ? grid.shape.sharedBytes + emuDefaultSharedBytes : memory.usedBytes();
                    std::memset(memory.dynamicArea(), emuPoison, used);
                    inspector.startBlock();
                }
                auto block = team.block();
                auto thread = turn;
                if(grid.seed != 0)
                {
                    block = shuffled(block, blocks, grid.seed);
                    thread = static_cast<std::uint32_t>(shuffled(turn, threads, ~grid.seed + block));
                }
                EmuBlock const fiber{{{&memory}, &team, thread}};
                grid.runThread(parameters, {grid.shape, grid.device, block, fiber, inspector});
                team.retire(thread);
            }
        }
    };
} // namespace alpaka::detail
