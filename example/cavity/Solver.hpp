#pragma once

// A square cavity whose lid slides to the right, in lattice units: a cell is 1 wide and a step takes 1.

#include "Lattice.hpp"

namespace cavity
{
    using Vec2 = alpaka::Vec<alpaka::DimInt<2>, int>;

    //! `n` x `n` fluid cells between a floor and a lid, and around those a rim that gives every cell all its
    //! neighbours. Each direction's populations are stored row by row, from the bottom left.
    struct Grid
    {
        int n;
        //! The rows that this process updates, from `bottom` up to but not including `top`. The floor is row -1,
        //! and the lid row `n`.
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

        //! With the rim, in whole cache lines.
        [[nodiscard]] constexpr auto width() const -> int
        {
            return alpaka::core::divCeil(n + 2, cellsPerCacheLine) * cellsPerCacheLine;
        }

        //! Where the rows from `bottom` start. The rim's rows before and after them may hold those of other processes.
        [[nodiscard]] constexpr auto first() const -> int
        {
            return width() + cellsPerCacheLine;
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

        //! Where a cell is stored. Fluid has `y` and `x` from 0 to `n - 1`.
        [[nodiscard]] constexpr auto cell(int y, int x) const -> int
        {
            return first() + (y - bottom) * width() + x;
        }

        //! The `(y, x)` of the rim's bottom left cell.
        [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto corner() const -> Vec2
        {
            return {bottom - 1, -1};
        }

        //! Those that a step updates, counted from the corner.
        [[nodiscard]] constexpr auto cells() const -> alpaka::Box<Vec2>
        {
            return {Vec2{bottom, 0} - corner(), Vec2{top, n} - corner()};
        }

        //! Populations at `(q, cell)` as a view at `(q, row, column)`, counted from the corner.
        [[nodiscard]] auto planesOf(auto& field) const
        {
            auto stored = alpaka::slice(field, alpaka::whole, alpaka::Range{cell(corner().y(), corner().x()), size()});
            alpaka::Vec const extent{directions, top - bottom + 2, n + 2};
            alpaka::Vec const pitches{field.pitches()[0], width() * sizeof(float), sizeof(float)};
            return alpaka::createView(alpaka::getDev(field), stored, extent, pitches);
        }

        static constexpr int cellsPerCacheLine = 16;
    };

    //! The kernel of one time step: each cell gathers what streams into it, and collides that.
    struct Step
    {
        Grid grid;
        Rates rates;
        float lidSpeed;

        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto at, auto from, auto to) const
        {
            Populations<alpaka::Pack<float, at.size()>> f;
            for(int q = 0; q < directions; ++q)
                f[q] = load(from, q, at - Vec2{stepY(q), stepX(q)});

            if(int const y = at.first.y() + grid.corner().y(); y == -1 || y == grid.n)
            {
                for(int q = 0; q < directions; ++q)
                    store(to, q, at, bounced(f[opposite(q)], q, y == grid.n ? lidSpeed : 0));
                return;
            }

            // A side wall has no cells. It returns what left towards it two steps ago, which `to` still holds.
            auto const x = at.indices() + grid.corner().x();
            if(any(x == 0))
                for(int q = 2; q < directions; q += 3)
                    f[q] = select(x == 0, load(to, opposite(q), at), f[q]);
            if(any(x == grid.n - 1))
                for(int q = 0; q < directions; q += 3)
                    f[q] = select(x == grid.n - 1, load(to, opposite(q), at), f[q]);

            collide(f, rates);
            for(int q = 0; q < directions; ++q)
                store(to, q, at, f[q]);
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
    template<typename TTag, typename TQueue, typename TField>
    void enqueueStep(TQueue const& queue, Step const& step, TField const& from, TField& to)
    {
        auto const& grid = step.grid;
        alpaka::forEachSimd<TTag, float>(
            queue,
            grid.cells(),
            step,
            alpaka::asImmutable(grid.planesOf(from)),
            grid.planesOf(to));
    }

    //! The kernel that gives each fluid cell's velocity as a multiple of the lid's.
    struct Measure
    {
        Grid grid;
        float lidSpeed;

        template<typename TAcc, typename TIndex, typename TFrom, typename TTo>
        ALPAKA_FN_ACC void operator()(TAcc const&, TIndex at, TFrom populations, TTo velocities) const
        {
            Vec2 const place = at + Vec2{grid.firstFluidRow(), 0} - grid.corner();
            Populations<float> f;
            for(int q = 0; q < directions; ++q)
                f[q] = populations(q, place.y(), place.x());
            auto const [ux, uy] = velocityOf(f);
            velocities[at] = {ux / lidSpeed, uy / lidSpeed};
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
            alpaka::fill(m_queue, m_now, 0.F);
            alpaka::fill(m_queue, m_next, 0.F);
        }

        void advanceOnce()
        {
            enqueueStep<TTag>(m_queue, m_step, m_now, m_next);
            std::swap(m_now, m_next);
        }

        //! A cell reads only its neighbours, so a CPU can take many steps through each tile while that is in its cache.
        void advance(int steps)
        {
            constexpr int batch = 64;
            for(; steps > 0; steps -= batch)
                alpaka::fused(
                    m_queue,
                    1,
                    [&]
                    {
                        for(int step = 0; step != std::min(steps, batch); ++step)
                            advanceOnce();
                    });
        }

        //! That of the grid's rows. Waits for the steps so far.
        [[nodiscard]] auto flow() const -> Flow
        {
            alpaka::Vec const extent{m_step.grid.fluidRows(), m_step.grid.n};
            auto onDevice = alpaka::allocAsyncBuf<Velocity>(m_queue, extent);
            alpaka::forEach<TTag>(
                m_queue,
                extent,
                Measure{m_step.grid, m_step.lidSpeed},
                m_step.grid.planesOf(m_now),
                onDevice);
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
        Field m_now = alpaka::allocBuf<float>(alpaka::getDev(m_queue), alpaka::Vec{directions, m_step.grid.size()});
        Field m_next = alpaka::allocBuf<float>(alpaka::getDev(m_queue), m_now);
    };
} // namespace cavity
