#pragma once

// The state of the launch that is running, as the functions that its code calls see it.

#include "machine/Machine.hpp"
#include "machine/Memory.hpp"

#include <boost/context/fiber.hpp>
#include <boost/core/demangle.hpp>

#include <string>
#include <vector>

namespace hiprun
{
    using U32 = std::uint32_t;
    using U64 = std::uint64_t;

    inline constexpr std::size_t stackBytes = 1 << 20;

    struct Lane
    {
        boost::context::fiber fiber{};
        //! The meeting at which it waits.
        U32 site = 0;
        bool isAtBarrier = false;
        //! What it gives the other lanes there.
        U32 offered = 0;
        //! Its number in its wave.
        unsigned inWave = 0;
        Index3 id{};
        //! The lowest address of its `stackBytes`.
        char* stack = nullptr;
        //! The parts of a printf that is under way.
        std::vector<std::string> printed{};
    };

    //! The start of an HSA dispatch packet, and then the hidden arguments that kernels may read.
    struct alignas(64) Dispatch
    {
        std::uint16_t header;
        std::uint16_t setup;
        std::uint16_t blockThreads[3];
        std::uint16_t reserved;
        U32 gridThreads[3];
        U32 privateBytes;
        U32 sharedBytes;
        U64 globalOffsets[3];
    };

    struct Execution
    {
        Launch const* launch;
        Index3 block;
        Lane* lane;
        //! The lanes of the latest meeting, and what they offered there.
        U64 exec;
        std::array<U32, 64> offers;
        //! The memory that belongs to the launch, and what else it has been found to reach.
        std::vector<Region>* regions;
        Dispatch dispatch;
    };

    inline constinit Execution now{};

    //! Returns once the wave has chosen this site. `exec` and `offers` then hold until the lane's next meeting.
    void meet(U32 site, U32 offered = 0, bool isBarrier = false);

    inline auto whereAmI() -> std::string
    {
        auto const [x, y, z] = now.lane->id;
        return formatted(
            "\n  in block (%u, %u, %u), thread (%u, %u, %u) of %.600s",
            now.block[0],
            now.block[1],
            now.block[2],
            x,
            y,
            z,
            boost::core::demangle(now.launch->kernel->name).c_str());
    }

    //! Ends the program with status 98.
    [[noreturn, gnu::cold]] inline void fault(std::string const& what)
    {
        endProgram(98, "fault: " + what + whereAmI());
    }
} // namespace hiprun
