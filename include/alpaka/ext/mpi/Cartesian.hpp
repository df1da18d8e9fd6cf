#pragma once

#include "alpaka/ext/mpi/Together.hpp"
#include "alpaka/launch/ForEach.hpp"

namespace alpaka::mpi
{
    //! Cuts the indices below `extent` into `parts` parts, and returns the one with the number `part`. The first parts
    //! are one longer if the extent does not divide. It throws if the extent is negative or there is no such part.
    template<std::integral TIdx>
    [[nodiscard]] auto split(TIdx extent, int parts, int part) -> Box<TIdx>
    {
        if(detail::isNegative(extent) || part < 0 || part >= parts)
            detail::fail("the extent ", extent, " has no part ", part, " of ", parts);
        auto const start = [count = static_cast<std::size_t>(extent), n = static_cast<std::size_t>(parts)](int at)
        {
            auto const before = static_cast<std::size_t>(at);
            return static_cast<TIdx>(count / n * before + detail::smaller(before, count % n));
        };
        return {start(part), start(part + 1)};
    }

    //! The ranks of a communicator as a grid of 1 to 3 dimensions, whose axes are ordered like the components of a
    //! `Vec`.
    template<typename TDim>
    class Cartesian
    {
        static constexpr int axes = TDim::value;
        static_assert(axes >= 1 && axes <= 3, "An alpaka::mpi::Cartesian has 1 to 3 dimensions.");

    public:
        //! One integer for each axis.
        using Ints = Vec<TDim, int>;

        //! Arranges the ranks with `ranks[axis]` of them along each axis; MPI chooses where that is 0. Each rank keeps
        //! its number. It is collective, and throws a `SharedError` if the ranks ask for different grids or cannot form
        //! this one. An axis wraps around where `periodic` is true, and by default none does.
        Cartesian(Comm const& comm, Vec<TDim, int> const& ranks, Vec<TDim, bool> const& periodic = {})
            : Cartesian(arrange(comm, {ranks, castVec<int>(periodic)}))
        {
        }

        //! Takes the grid of a communicator that comes from `MPI_Cart_create`. It throws unless that has `TDim`
        //! dimensions.
        explicit Cartesian(Comm comm) : m_comm(std::move(comm))
        {
            MPI_Comm native = m_comm.getNativeHandle();
            int topology = MPI_UNDEFINED;
            int found = 0;
            MPI_Topo_test(native, &topology);
            if(topology == MPI_CART)
                MPI_Cartdim_get(native, &found);
            if(found != axes)
                detail::fail("the communicator has ", found, " Cartesian dimensions, not ", axes);
            MPI_Cart_get(native, axes, m_grid.ranks.data(), m_grid.periodic.data(), m_coordinates.data());
        }

        //! Returns the communicator of the grid, to which the results of `neighbour` refer.
        [[nodiscard]] auto comm() const -> Comm const&
        {
            return m_comm;
        }

        //! Returns the number of ranks along each axis.
        [[nodiscard]] auto ranks() const -> Ints
        {
            return m_grid.ranks;
        }

        //! Returns this rank's place along each axis, counted from 0.
        [[nodiscard]] auto coordinates() const -> Ints
        {
            return m_coordinates;
        }

        //! Returns the rank that lies `steps` from this one, or `MPI_PROC_NULL` beyond an edge that is not periodic.
        [[nodiscard]] auto neighbour(Ints const& steps) const -> int
        {
            auto const at = m_coordinates + steps;
            for(int axis = 0; axis != axes; ++axis)
                if(m_grid.periodic[axis] == 0 && (at[axis] < 0 || at[axis] >= m_grid.ranks[axis]))
                    return MPI_PROC_NULL;
            int rank = MPI_PROC_NULL;
            detail::checkMpi(MPI_Cart_rank(m_comm.getNativeHandle(), at.data(), &rank), "find the rank at ", at);
            return rank;
        }

        //! Returns this rank's share of the indices of a global extent. Each axis is cut as by `split`.
        template<typename TIdx>
        [[nodiscard]] auto block(Vec<TDim, TIdx> const& extent) const -> Box<Vec<TDim, TIdx>>
        {
            Box<Vec<TDim, TIdx>> box{};
            for(int axis = 0; axis != axes; ++axis)
            {
                auto const part = mpi::split(extent[axis], m_grid.ranks[axis], m_coordinates[axis]);
                box.first[axis] = part.first;
                box.last[axis] = part.last;
            }
            return box;
        }

    private:
        struct Grid
        {
            Ints ranks;
            Ints periodic;

            [[nodiscard]] auto text() const -> std::string
            {
                return detail::message(ranks, " ranks with the periodic axes ", periodic);
            }

            friend auto operator==(Grid const&, Grid const&) -> bool = default;
        };

        static auto arrange(Comm const& comm, Grid grid) -> Comm
        {
            detail::requireSame(comm, "all ranks must ask for the same grid", grid);
            // Checked here, because MPI_Dims_create has no communicator to return errors on, and would end the process.
            auto const given = detail::countOf(alpaka::elementwise_max(grid.ranks, Ints::ones()));
            auto const size = static_cast<std::size_t>(comm.size());
            if(grid.ranks.min() < 0 || size % given != 0 || (grid.ranks.all() && given != size))
                throw SharedError(detail::message("alpaka: ", size, " ranks cannot form a grid of ", grid.ranks));
            detail::checkMpi(MPI_Dims_create(comm.size(), axes, grid.ranks.data()), "choose a grid");
            return comm.derive(
                [&](MPI_Comm all, MPI_Comm* made)
                { return MPI_Cart_create(all, axes, grid.ranks.data(), grid.periodic.data(), 0, made); });
        }

        Comm m_comm;
        Grid m_grid;
        Ints m_coordinates;
    };
} // namespace alpaka::mpi
