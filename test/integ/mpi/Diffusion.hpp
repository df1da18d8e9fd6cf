#pragma once

// The program that docs/mpi.md quotes.

#include <alpaka/mpi.hpp>

namespace manual
{
    struct Diffuse
    {
        template<typename TAcc, typename TIndex, typename TTo, typename TFrom>
        ALPAKA_FN_ACC void operator()(TAcc const&, TIndex at, TTo to, TFrom from) const
        {
            auto const [y, x] = at;
            to(y, x) = (from(y - 1, x) + from(y + 1, x) + from(y, x - 1) + from(y, x + 1)) / 4;
        }
    };

    //! Spreads one unit of heat from each rank's first cell over a torus, and gives the sum of the squares.
    template<typename Tag>
    auto diffuse(int steps) -> double
    {
        namespace mpi = alpaka::mpi;
        using alpaka::Box, alpaka::Vec;

        mpi::Environment const environment;
        mpi::Comm const world(MPI_COMM_WORLD);
        auto queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>(mpi::deviceIndex<Tag>(world));

        mpi::Cartesian const grid(world, Vec{0, 0}, Vec{true, true}); // any arrangement, periodic in y and x
        auto const [first, last] = grid.block(Vec{18, 20});
        auto const [height, width] = last - first;
        auto now = alpaka::allocBuf<double>(alpaka::getDev(queue), Vec{height + 2, width + 2});
        auto next = alpaka::allocBuf<double>(alpaka::getDev(queue), now);
        alpaka::fill(queue, now, 0.0);
        alpaka::fill(queue, next, 0.0); // a halo beyond a wall is never exchanged
        alpaka::fill(queue, alpaka::slice(now, 1, 1), 1.0);

        mpi::Halo halo(grid, queue, now, 1, mpi::Corners::skip);
        for(int step = 0; step < steps; ++step)
        {
            halo.start(now);
            alpaka::forEach<Tag>(queue, Box{Vec{2, 2}, Vec{height, width}}, Diffuse{}, next, now); // needs no halo
            halo.finish();
            for(int const y : {1, height})
                alpaka::forEach<Tag>(queue, Box{Vec{y, 1}, Vec{y + 1, width + 1}}, Diffuse{}, next, now);
            for(int const x : {1, width})
                alpaka::forEach<Tag>(queue, Box{Vec{2, x}, Vec{height, x + 1}}, Diffuse{}, next, now);
            std::swap(now, next);
        }

        auto own = alpaka::allocBuf<double>(alpaka::DevCpu{}, Vec{height, width});
        alpaka::memcpy(queue, own, alpaka::createSubView(now, Vec{height, width}, Vec{1, 1}));
        alpaka::wait(queue);
        double squares = 0;
        for(double const heat : own)
            squares += heat * heat;
        return mpi::allReduce(world, squares);
    }
} // namespace manual
