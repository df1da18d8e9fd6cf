#pragma once

// Which cells of a block go to and come from which neighbour.

#include "alpaka/ext/mpi/Cartesian.hpp"

namespace alpaka::mpi
{
    //! How many cells deep a halo is. Write an integer for all sides, a `Vec` with one width for each axis of the grid,
    //! or two such `Vec`s as `{before, after}`.
    template<typename TDim>
    struct Widths
    {
        Widths(int everywhere) : Widths(Vec<TDim, int>::all(everywhere))
        {
        }

        Widths(Vec<TDim, int> const& bothSides) : Widths(bothSides, bothSides)
        {
        }

        Widths(Vec<TDim, int> const& beforeBlock, Vec<TDim, int> const& afterBlock)
            : before(beforeBlock)
            , after(afterBlock)
        {
        }

        template<std::integral TWidth>
            requires(TDim::value > 1)
        Widths(TWidth /*first*/, TWidth /*second*/)
        {
            static_assert(
                sizeof(TWidth) == 0,
                "Two widths could be two axes or two sides: write Vec{y, x}, or {Vec{...} before, Vec{...} after}.");
        }

        //! The cells before a rank's own, along each axis.
        Vec<TDim, int> before;
        //! The cells after a rank's own, along each axis.
        Vec<TDim, int> after;

        friend auto operator==(Widths const&, Widths const&) -> bool = default;
    };

    //! Whether the cells that belong to diagonal neighbours are exchanged: in 3-D, edges as well as corners.
    enum class Corners
    {
        exchange,
        skip
    };
} // namespace alpaka::mpi

namespace alpaka::mpi::detail
{
    //! The cells of one message: a box of the field, which starts at `offset`.
    struct Face
    {
        int peer;
        int tag;
        PerDimension offset;
        Shape shape;
        //! Its place among the packed faces, in bytes.
        std::size_t packedAt;
    };

    struct Faces
    {
        std::vector<Face> all;
        std::size_t bytes = 0;

        void add(int peer, int tag, PerDimension const& offset, Shape const& shape)
        {
            if(shape.elements() == 0)
                return;
            all.push_back({peer, tag, offset, shape, bytes});
            bytes += shape.bytes();
        }
    };

    //! The description of one rank's field, whose last dimensions are the grid's axes. Neighbours exchange it as bytes.
    template<typename TDim>
    struct LocalField
    {
        static constexpr std::size_t axes = TDim::value;
        using Steps = Vec<TDim, int>;

        //! Includes the halo.
        Shape shape;
        Widths<TDim> widths;
        Corners corners;

        [[nodiscard]] auto text() const -> std::string
        {
            auto const* const diagonal = corners == Corners::exchange ? "" : " without corners";
            return message(shape.text(), " in a halo of ", widths.before, " and ", widths.after, diagonal);
        }

        //! Throws unless the field is large enough for its own halo, plus the cells that it sends to its neighbours'
        //! halos.
        void requireRoom(Cartesian<TDim> const& grid) const
        {
            if(widths.before.min() < 0 || widths.after.min() < 0)
                fail("the widths of a halo cannot be negative, but are ", widths.before, " and ", widths.after);
            for(std::size_t axis = 0; axis != axes; ++axis)
            {
                auto const wanted = [&](int step, int width)
                { return grid.neighbour(along(axis, step)) == MPI_PROC_NULL ? 0 : static_cast<std::size_t>(width); };
                auto const own = larger(wanted(1, widths.before[axis]), wanted(-1, widths.after[axis]));
                auto const least = own + static_cast<std::size_t>(widths.before[axis])
                    + static_cast<std::size_t>(widths.after[axis]);
                if(auto const rank = grid.comm().rank(); shape.extents[dimensionOf(axis)] < least)
                    fail(
                        "rank ",
                        rank,
                        " has ",
                        text(),
                        ", but needs at least ",
                        least,
                        " along the grid's axis ",
                        axis);
            }
        }

        //! Collective: throws where two neighbours differ in anything but their length along the axis between them.
        void requireFit(Cartesian<TDim> const& grid, Comm const& comm) const
        {
            std::vector<LocalField> next(axes, *this);
            Messages messages;
            for(std::size_t axis = 0; axis != axes; ++axis)
            {
                auto const tag = static_cast<int>(axis);
                messages.receive(comm.addressOf(grid.neighbour(along(axis, 1)), tag), &next[axis], sizeof *this);
                messages.send(comm.addressOf(grid.neighbour(along(axis, -1)), tag), this, sizeof *this);
            }
            finish(messages);
            for(std::size_t axis = 0; axis != axes; ++axis)
            {
                auto const& other = next[axis];
                auto face = other.shape;
                face.extents[dimensionOf(axis)] = shape.extents[dimensionOf(axis)];
                if(face != shape || other.widths != widths || other.corners != corners)
                    fail(
                        message("the faces of neighbours along axis ", axis, " differ: rank ", comm.rank(), " has "),
                        message(text(), ", but rank ", grid.neighbour(along(axis, 1)), " has ", other.text()));
            }
        }

        //! A message's tag is the direction in which it travels, since one rank can be several neighbours.
        void listFaces(Cartesian<TDim> const& grid, Faces& outgoing, Faces& incoming) const
        {
            int const directions = Steps::all(3).prod();
            for(int direction = 0; direction != directions; ++direction)
            {
                auto const steps = unflatten(direction, Steps::all(3)) - Steps::ones();
                int const axesCrossed = (steps * steps).sum();
                int const peer = grid.neighbour(steps);
                if(axesCrossed == 0 || (axesCrossed > 1 && corners == Corners::skip) || peer == MPI_PROC_NULL)
                    continue;
                PerDimension sentAt{}, receivedAt{};
                auto sent = shape, received = shape;
                for(std::size_t axis = 0; axis != axes; ++axis)
                {
                    auto const d = dimensionOf(axis);
                    auto const before = static_cast<std::size_t>(widths.before[axis]);
                    auto const after = static_cast<std::size_t>(widths.after[axis]);
                    auto const end = shape.extents[d] - after;
                    // For the steps -1, 0 and 1.
                    auto const side = static_cast<std::size_t>(steps[axis]) + 1;
                    sentAt[d] = std::array{before, before, end - before}[side];
                    sent.extents[d] = std::array{after, end - before, before}[side];
                    receivedAt[d] = std::array{std::size_t{0}, before, end}[side];
                    received.extents[d] = std::array{before, end - before, after}[side];
                }
                outgoing.add(peer, direction, sentAt, sent);
                incoming.add(peer, directions - 1 - direction, receivedAt, received);
            }
        }

    private:
        [[nodiscard]] auto dimensionOf(std::size_t axis) const -> std::size_t
        {
            return shape.rank - axes + axis;
        }

        static auto along(std::size_t axis, int step) -> Steps
        {
            Steps steps;
            steps[axis] = step;
            return steps;
        }
    };
} // namespace alpaka::mpi::detail
