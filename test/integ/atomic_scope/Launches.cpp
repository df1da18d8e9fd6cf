// Each launch adds a number of its own, by which check.sh finds it in the assembly. The comment says whether that
// addition must have a lock prefix.

#include <alpaka/alpaka.hpp>

namespace
{
    using alpaka::TagCpuOmp2Blocks, alpaka::TagCpuSerial;
    using alpaka::hierarchy::Blocks, alpaka::hierarchy::Grids, alpaka::hierarchy::Threads;

    template<typename THierarchy, int Mark>
    struct Add
    {
        void operator()(auto const& acc, int i, int* bins) const
        {
            alpaka::atomicAdd(acc, &bins[bins[i]], Mark, THierarchy{});
        }

        void operator()(auto const& acc, int* bins) const
        {
            (*this)(acc, alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0], bins);
        }
    };
} // namespace

void launchAll(alpaka::QueueCpuBlocking const& queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, int> grid, int* bins)
{
    alpaka::exec<TagCpuSerial>(queue, grid, Add<Threads, 700001>{}, bins); // plain
    alpaka::exec<TagCpuSerial>(queue, grid, Add<Blocks, 700002>{}, bins); // plain
    alpaka::exec<TagCpuSerial>(queue, grid, Add<Grids, 700003>{}, bins); // locked
    alpaka::exec<TagCpuOmp2Blocks>(queue, grid, Add<Threads, 700004>{}, bins); // plain
    alpaka::exec<TagCpuOmp2Blocks>(queue, grid, Add<Blocks, 700005>{}, bins); // locked
    alpaka::forEach<TagCpuSerial>(queue, 100, Add<Threads, 700006>{}, bins); // locked
}
