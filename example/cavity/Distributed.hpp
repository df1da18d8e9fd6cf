#pragma once

// The solver on several MPI ranks. Each has a band of rows, and runs the same kernel on it.

#include "Solver.hpp"

#include <alpaka/mpi.hpp>

namespace cavity
{
    //! This rank's band, with the floor or the lid if that is next to it.
    inline auto bandOf(Step step, alpaka::mpi::Comm const& comm) -> Step
    {
        int const n = step.grid.n;
        if(n < comm.size())
            throw alpaka::mpi::SharedError(
                std::to_string(n) + " rows are too few for " + std::to_string(comm.size())
                + " ranks. Raise --n or start fewer ranks.");
        auto const [first, last] = alpaka::mpi::split(n, comm.size(), comm.rank());
        step.grid = {n, first == 0 ? -1 : first, last == n ? n + 1 : last};
        return step;
    }

    //! All ranks make it and advance it together.
    template<typename TTag>
    class DistributedSolver
    {
    public:
        DistributedSolver(alpaka::mpi::Comm const& comm, Step const& step)
            : m_band(bandOf(step, comm), alpaka::mpi::deviceIndex<TTag>(comm))
            , m_column(comm, alpaka::Vec{comm.size()})
        {
        }

        void advance(int steps)
        {
            for(int step = 0; step < steps; ++step)
            {
                m_fromBelow.start(rising());
                m_fromAbove.start(falling());
                m_fromBelow.finish();
                m_fromAbove.finish();
                m_band.advanceOnce();
            }
        }

        //! That of this rank's rows.
        [[nodiscard]] auto flow() const -> Flow
        {
            return m_band.flow();
        }

        [[nodiscard]] auto band() -> Solver<TTag>&
        {
            return m_band;
        }

    private:
        using Halo = alpaka::mpi::Halo<typename Solver<TTag>::Queue>;

        // Only three directions cross an edge each way. Rows are stored one after the other, so each is a 1-D halo.
        auto rising()
        {
            auto const& grid = m_band.grid();
            alpaka::Range const cells{grid.first() - grid.width(), grid.last()};
            return alpaka::slice(m_band.populations(), alpaka::Range{6, 9}, cells);
        }

        auto falling()
        {
            auto const& grid = m_band.grid();
            alpaka::Range const cells{grid.first(), grid.last() + grid.width()};
            return alpaka::slice(m_band.populations(), alpaka::Range{0, 3}, cells);
        }

        Solver<TTag> m_band;
        alpaka::mpi::Cartesian<alpaka::DimInt<1>> m_column;
        Halo m_fromBelow{m_column, m_band.queue(), rising(), {m_band.grid().width(), 0}};
        Halo m_fromAbove{m_column, m_band.queue(), falling(), {0, m_band.grid().width()}};
    };

    //! Collective: the whole flow on rank 0, and an empty one on the others.
    inline auto gather(alpaka::mpi::Comm const& comm, Flow const& band) -> Flow
    {
        alpaka::QueueCpuBlocking const queue(alpaka::DevCpu{});
        if(comm.rank() != 0)
        {
            alpaka::mpi::send(comm, queue, band, 0);
            return {};
        }
        int const n = alpaka::getWidth(band);
        Flow whole = alpaka::allocBuf<Velocity>(alpaka::DevCpu{}, alpaka::Vec{n, n});
        alpaka::memcpy(queue, whole, band);
        for(int rank = 1; rank < comm.size(); ++rank)
        {
            auto const [first, last] = alpaka::mpi::split(n, comm.size(), rank);
            alpaka::mpi::receive(comm, queue, alpaka::slice(whole, alpaka::Range{first, last}, alpaka::whole), rank);
        }
        return whole;
    }
} // namespace cavity
