// Its kernels name the arrays of another shared library that are also their arguments.

#include "Arrays.hpp"

#include <alpaka/alpaka.hpp>

namespace
{
    auto seesOwnWrite(auto name) -> bool
    {
        using Tag = alpaka::TagCpuSerial;
        alpaka::Vec const extent{8, 64};
        auto changes = alpaka::allocBuf<float>(alpaka::DevCpu{}, extent);
        auto const raise = [name](auto const&, auto i, auto cells, auto seen)
        {
            float const before = name()[i.y()][i.x()];
            cells[i] += 1;
            seen[i] = name()[i.y()][i.x()] - before;
        };
        alpaka::forEach<Tag>(alpaka::makeQueue<Tag>(), extent, raise, name(), changes);
        return changes(3, 5) == 1;
    }
} // namespace

//! The first launch comes before this thread has its copy of the thread-local array.
extern "C" auto seesOwnWrites() -> bool
{
    return seesOwnWrite([]() -> Plane& { return ofLibrary; })
        && seesOwnWrite([]() -> Plane& { return ofLibraryAndThread; });
}
