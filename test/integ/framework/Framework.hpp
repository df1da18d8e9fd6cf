#pragma once

// What the program and its libraries share, whatever back-end each was built with.

#include <alpaka/alpaka.hpp>

#include <functional>

namespace framework
{
    using Dim = alpaka::DimInt<1>;
    using Idx = std::uint32_t;
    using Samples = alpaka::BufCpu<std::uint32_t, Dim, Idx>;

    //! Called on a library thread, with the sum of the squares of a batch.
    using Report = std::function<void(std::uint64_t)>;

    struct Module
    {
        std::string name;
        bool hasDevice;
        //! Works through the batches on queues of its own, and returns once all have been reported.
        void (*process)(std::vector<Samples> const& batches, Report const& report);
        std::size_t (*allocationCount)();
    };

    //! Defined by the program.
    [[gnu::visibility("default")]] auto addModule(Module module) -> bool;
} // namespace framework
