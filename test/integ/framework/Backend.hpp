#pragma once

// The one back-end of the library that is being built.

#include "Framework.hpp"

namespace framework
{
    using Acc = alpaka::TagToAcc<alpaka::DefaultTag, Dim, Idx>;
    using Device = alpaka::Dev<Acc>;
    using Queue = alpaka::Queue<Device, alpaka::NonBlocking>;
    using Event = alpaka::Event<Queue>;

    //! The accelerator keeps the libraries' symbols apart.
    template<typename TAcc>
    void addSquares(Queue& queue, std::uint32_t const* samples, Idx count, std::uint64_t* sum);
} // namespace framework
