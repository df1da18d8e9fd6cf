#pragma once

// A square cavity whose lid slides to the right, in lattice units: a cell is 1 wide and a step takes 1.

#include "Lattice.hpp"

#include <cstdint>

namespace cavity
{
    //! One bit each. As wide as a float, so that a vector of kinds matches a vector of populations.
    enum class Kind : std::int32_t
    {
        wall = 0,
        fluid = 1,
        lid = 2
    };

    //! 1 if `kind` is `wanted`, else 0. From a comparison g++ would make branches, which it then cannot vectorise.
    ALPAKA_FN_HOST_ACC constexpr auto oneIf(Kind kind, Kind wanted) -> float
    {
        auto const bit = static_cast<std::int32_t>(wanted);
        return static_cast<float>(static_cast<std::int32_t>(kind) & bit) / static_cast<float>(bit);
    }

    //! Numbers `n` x `n` fluid cells and the walls around them row by row, from the bottom left. A step is then one
    //! long vectorised loop, which neither starts nor ends at each row.
    struct Grid
    {
        int n;
        //! The rows that this process updates, from `bottom` up to but not including `top`. Walls are rows -1 and `n`.
        int bottom = -1;
        int top = n + 1;

        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto firstFluidRow() const -> int
        {
            return bottom < 0 ? 0 : bottom;
        }

        [[nodiscard]] constexpr auto fluidRows() const -> int
        {
            return std::min(top, n) - firstFluidRow();
        }

        //! Two walls, and a spare cell that keeps the right one apart from the next row's left one.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto width() const -> int
        {
            return n + 3;
        }

        //! A step only reads the cells before `first` and from `last` on: they give every wall all its neighbours, or
        //! hold the next rows of other processes.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto first() const -> int
        {
            return alpaka::core::divCeil(width() + 1, cellsPerCacheLine) * cellsPerCacheLine;
        }

        [[nodiscard]] constexpr auto last() const -> int
        {
            return first() + (top - bottom) * width();
        }

        //! An odd number of cache lines, so that the directions do not compete for one set of the cache.
        [[nodiscard]] constexpr auto size() const -> int
        {
            return (alpaka::core::divCeil(last() + first(), cellsPerCacheLine) | 1) * cellsPerCacheLine;
        }

        //! Fluid has `y` and `x` from 0 to `n - 1`.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto cell(int y, int x) const -> int
        {
            return first() + (y - bottom) * width() + x + 1;
        }

        //! The neighbour from which direction `q` arrives.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto upstream(int cell, int q) const -> int
        {
            return cell - (stepY(q) * width() + stepX(q));
        }

        [[nodiscard]] auto kinds() const -> std::vector<Kind>
        {
            std::vector kinds(static_cast<std::size_t>(size()), Kind::wall);
            // The corners stay at rest: moving ones would add a net flow of a sixth of a cell at the lid's speed.
            for(int y = firstFluidRow(); y < top; ++y)
                std::fill_n(kinds.begin() + cell(y, 0), n, y == n ? Kind::lid : Kind::fluid);
            return kinds;
        }

        static constexpr int cellsPerCacheLine = 16;
    };

    //! The kernel of one time step: each cell gathers what streams into it, and collides that.
    struct Step
    {
        Grid grid;
        Rates rates;
        float lidSpeed;

        template<typename TAcc, typename TKinds, typename TFrom, typename TTo>
        ALPAKA_FN_ACC void operator()(TAcc const&, int cell, TKinds kinds, TFrom from, TTo to) const
        {
            Populations f;
            for(int q = 0; q < directions; ++q)
                f[q] = from(q, grid.upstream(cell, q));
            f = collide(f, rates, oneIf(kinds[cell], Kind::fluid), lidSpeed * oneIf(kinds[cell], Kind::lid));
            for(int q = 0; q < directions; ++q)
                to(q, cell) = f[q];
        }
    };

    //! The step for `n` x `n` cells at a Reynolds number.
    inline auto makeStep(int n, double reynolds) -> Step
    {
        // The lid stays far below the speed of sound, and slower still where the viscosity would spoil the accuracy.
        constexpr double maxLidSpeed = 0.1;
        constexpr double maxViscosity = 0.5;
        // This product of the two relaxation times puts a wall halfway between two cells at any viscosity.
        constexpr double timeProduct = 3.0 / 16;

        double const lidSpeed = std::min(maxLidSpeed, maxViscosity * reynolds / n);
        double const evenTime = 3 * lidSpeed * n / reynolds;
        Rates const rates{
            static_cast<float>(1 / (evenTime + 0.5)),
            static_cast<float>(1 / (timeProduct / evenTime + 0.5))};
        return {Grid{n}, rates, static_cast<float>(lidSpeed)};
    }

    //! Queues one step from the populations `from(q, cell)` to those in `to`.
    template<typename TTag, typename TQueue, typename TKinds, typename TField>
    void enqueueStep(TQueue const& queue, Step const& step, TKinds const& kinds, TField const& from, TField& to)
    {
        alpaka::Box const cells{step.grid.first(), step.grid.last()};
        alpaka::forEach<TTag>(queue, cells, step, alpaka::asImmutable(kinds), alpaka::asImmutable(from), to);
    }

    //! The kernel that gives each fluid cell's velocity as a multiple of the lid's.
    struct Measure
    {
        Grid grid;
        float lidSpeed;

        template<typename TAcc, typename TIndex, typename TFrom, typename TTo>
        ALPAKA_FN_ACC void operator()(TAcc const&, TIndex at, TFrom populations, TTo velocities) const
        {
            Populations f;
            for(int q = 0; q < directions; ++q)
                f[q] = populations(q, grid.cell(grid.firstFluidRow() + at.y(), at.x()));
            auto const velocity = velocityOf(f);
            velocities[at] = {velocity.x / lidSpeed, velocity.y / lidSpeed};
        }
    };

    //! Velocities on the host at `(y, x)`, with the lid above the last row.
    using Flow = alpaka::BufCpu<Velocity, alpaka::DimInt<2>, int>;

    template<typename TTag>
    class Solver
    {
        //! A GPU needs launches queued ahead of it. On a CPU that would only cost another thread.
        using QueueKind = std::
            conditional_t<std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>, alpaka::Blocking, alpaka::NonBlocking>;

    public:
        using Queue = alpaka::Queue<TTag, QueueKind>;
        using Field = alpaka::Buf<TTag, float, alpaka::DimInt<2>, int>;

        //! Starts with the fluid at rest.
        explicit Solver(Step const& step, std::size_t device = 0)
            : m_step(step)
            , m_queue(alpaka::makeQueue<TTag, QueueKind>(device))
        {
            alpaka::memcpy(m_queue, m_kinds, alpaka::adoptBuf(step.grid.kinds()));
            alpaka::fill(m_queue, m_now, 0.F);
            alpaka::fill(m_queue, m_next, 0.F);
        }

        void advance(int steps)
        {
            for(int step = 0; step < steps; ++step)
            {
                enqueueStep<TTag>(m_queue, m_step, m_kinds, m_now, m_next);
                std::swap(m_now, m_next);
            }
        }

        //! That of the grid's rows. Waits for the steps so far.
        [[nodiscard]] auto flow() const -> Flow
        {
            alpaka::Vec const extent{m_step.grid.fluidRows(), m_step.grid.n};
            auto onDevice = alpaka::allocAsyncBuf<Velocity>(m_queue, extent);
            alpaka::forEach<TTag>(m_queue, extent, Measure{m_step.grid, m_step.lidSpeed}, m_now, onDevice);
            auto onHost = alpaka::allocBuf<Velocity>(alpaka::DevCpu{}, extent);
            alpaka::memcpy(m_queue, onHost, onDevice);
            alpaka::wait(m_queue);
            return onHost;
        }

        [[nodiscard]] auto grid() const -> Grid const&
        {
            return m_step.grid;
        }

        [[nodiscard]] auto queue() const -> Queue const&
        {
            return m_queue;
        }

        //! Those at `(q, cell)` that the next step reads.
        [[nodiscard]] auto populations() -> Field&
        {
            return m_now;
        }

    private:
        Step m_step;
        Queue m_queue;
        alpaka::Buf<TTag, Kind, alpaka::DimInt<1>, int> m_kinds
            = alpaka::allocBuf<Kind>(alpaka::getDev(m_queue), m_step.grid.size());
        Field m_now = alpaka::allocBuf<float>(alpaka::getDev(m_queue), alpaka::Vec{directions, m_step.grid.size()});
        Field m_next = alpaka::allocBuf<float>(alpaka::getDev(m_queue), m_now);
    };
} // namespace cavity
