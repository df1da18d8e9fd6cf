#pragma once

#include <alpaka/alpaka.hpp>

using Buffer = alpaka::BufCpu<int, alpaka::DimInt<2>, int>;
using Layout = std::array<std::size_t, 5>;

//! Each file has its own copy, so that each measures the types as it sees them.
static auto layoutHere() -> Layout
{
    return {
        sizeof(Buffer),
        sizeof(alpaka::DevCpu),
        sizeof(alpaka::QueueCpuBlocking),
        sizeof(alpaka::QueueCpuNonBlocking),
        sizeof(alpaka::EventCpu)};
}

//! Both files launch this with the same types. It counts on its accessor to refuse a column past the last.
struct AddToColumn
{
    template<typename TAcc, typename TGrid>
    void operator()(TAcc const&, int row, TGrid grid, int column) const
    {
        ++grid(row, column);
    }
};

#pragma GCC visibility push(default)

namespace checked
{
    auto layout() -> Layout;
    auto device() -> alpaka::DevCpu;
    void addToFirstRow(alpaka::QueueCpuNonBlocking const& queue, Buffer buffer, int column);

    //! A new queue that sets `done` after a while.
    auto startSlowWork(bool& done) -> alpaka::QueueCpuNonBlocking;
} // namespace checked

#pragma GCC visibility pop
