#pragma once

// Chooses the depth, the slabs and the tiles of fused steps, by a rough estimate of their time.

#include "alpaka/model/Promise.hpp"
#include "alpaka/runtime/fusion/StepReader.hpp"
#include "alpaka/runtime/fusion/Tiling.hpp"
#include "alpaka/target/Caches.hpp"

#include <cmath>
#include <span>

namespace alpaka::detail
{
    //! Steps of one rank that may be fused. `TStep` is or extends StepIndices.
    template<typename TStep>
    struct Chain
    {
        std::span<TStep const> steps;
        Coordinates reach;
        //! The bytes that one index touches: in all steps together, and in an average step.
        double bytesOfAll;
        double bytesOfStep;
    };

    template<typename TStep>
    class TilingChoice
    {
    public:
        //! The result has a depth of 1 if the steps had better run one after the other.
        static auto best(Chain<TStep> const& chain, std::size_t threads, Caches const& caches) -> Tiling
        {
            TilingChoice choice(chain, threads, caches);
            auto const steps = chain.steps.size();
            // Boxes that lie far apart share nothing, and most tiles would be empty.
            if(choice.m_tiling.hull.volume() > 2 * choice.m_indices)
                return {};
            for(std::size_t passes = 1; passes < steps; passes += 1 + passes / 2)
            {
                choice.m_tiling.depth = core::divCeil(steps, passes);
                choice.trySlabs(0, threads);
            }
            return choice.m_best;
        }

    private:
        // Nanoseconds of one thread. Only their proportions matter.
        static constexpr double byteInCache = 0.02;
        static constexpr double byteFromMemory = 0.06;
        static constexpr double byteFromNeighbour = 0.1;
        static constexpr double barrier = 250;
        //! The factor by which a kernel is slower on parts of rows, since the processor's prefetching starts anew.
        static constexpr double inCutRows = 1.2;

        //! A kernel may be far slower than its bytes suggest. So no estimate excuses more uneven shares than this.
        static constexpr double mostImbalance = 1.125;

        TilingChoice(Chain<TStep> const& chain, std::size_t threads, Caches const& caches)
            : m_chain(chain)
            , m_threads(static_cast<double>(threads))
            , m_bytesPerCall(static_cast<double>(caches.own) / 32)
        {
            // A processor made of chiplets reports the sum of their caches, and a virtual machine those of its host.
            auto const shared = smaller(caches.shared / threads, 4 * caches.own);
            m_cacheBytes = static_cast<double>(larger(caches.own * 3 / 4, shared));

            auto& hull = m_tiling.hull = chain.steps.front().box;
            std::ptrdiff_t lanes = 1;
            for(auto const& step : chain.steps)
            {
                for(std::size_t d = 0; d != hull.rank; ++d)
                {
                    hull.first[d] = smaller(hull.first[d], step.box.first[d]);
                    hull.last[d] = larger(hull.last[d], step.box.last[d]);
                }
                lanes = larger(lanes, step.lanes);
                m_indices += step.box.volume();
                m_evenShare += std::ceil(step.box.volume() / m_threads);
            }
            // A group of lanes runs with its first index.
            m_tiling.skew = chain.reach;
            m_tiling.skew[hull.rank - 1] += lanes - 1;
            m_exceedsCache = hull.volume() / m_threads * chain.bytesOfAll > m_cacheBytes;
            auto const perByte = byteInCache + (m_exceedsCache ? byteFromMemory : 0);
            m_bestTime = m_evenShare * chain.bytesOfStep * perByte + stepCount() * (callTime() + barrierTime());
        }

        [[nodiscard]] auto stepCount() const -> double
        {
            return static_cast<double>(m_chain.steps.size());
        }

        [[nodiscard]] auto callTime() const -> double
        {
            return m_bytesPerCall / 16 * byteInCache;
        }

        [[nodiscard]] auto barrierTime() const -> double
        {
            return m_threads == 1 ? 0 : barrier;
        }

        [[nodiscard]] auto canCut(std::size_t d) const -> bool
        {
            return m_chain.reach[d] != anyReach && m_tiling.skew[d] < m_tiling.hull.extent(d);
        }

        [[nodiscard]] auto slabWidth(std::size_t d) const -> double
        {
            return static_cast<double>(core::divCeil(m_tiling.hull.extent(d), m_tiling.slabs[d]));
        }

        //! How far the steps of a pass move along `d`.
        [[nodiscard]] auto drift(std::size_t d) const -> double
        {
            return static_cast<double>(m_tiling.depth) * static_cast<double>(m_tiling.skew[d]);
        }

        //! Tries each way to spread `threads` over the dimensions from `d` on.
        void trySlabs(std::size_t d, std::size_t threads)
        {
            if(d == m_tiling.hull.rank)
                return threads == 1 ? consider() : void();
            for(std::size_t slabs = canCut(d) ? threads : 1; slabs != 0; --slabs)
                if(m_tiling.slabs[d] = static_cast<std::ptrdiff_t>(slabs);
                   threads % slabs == 0 && m_tiling.fitsAlong(d))
                    trySlabs(d + 1, threads / slabs);
        }

        void consider()
        {
            auto const passes = std::ceil(stepCount() / static_cast<double>(m_tiling.depth));
            auto const bytes = smaller(m_chain.bytesOfAll, static_cast<double>(m_tiling.depth) * m_chain.bytesOfStep);
            auto const share = largestShare();
            if(share > mostImbalance * m_evenShare || !chooseTile(bytes))
                return;

            // Wedges and the edges of tiles are loaded again. Each range of neighbouring positions is a call.
            double slab = 1, withWedges = 1, withEdges = 1, calls = 1;
            bool isCutFurtherIn = false;
            for(auto d = m_tiling.hull.rank; d-- != 0;)
            {
                auto const width = slabWidth(d);
                auto const tile = m_tiling.tile[d] == 0 ? width : static_cast<double>(m_tiling.tile[d]);
                bool const isShared = m_tiling.slabs[d] > 1;
                slab *= width;
                withWedges *= isShared ? 1 + 2 * drift(d) / width : 1;
                withEdges *= m_tiling.tile[d] != 0 && d != m_sweep ? 1 + drift(d) / tile : 1;
                calls *= isCutFurtherIn ? width : width / tile + (isShared && m_tiling.skew[d] != 0 ? 1 : 0);
                isCutFurtherIn = isCutFurtherIn || isShared || m_tiling.tile[d] != 0;
            }
            auto const loading
                = m_exceedsCache ? withWedges * withEdges * byteFromMemory : (withWedges - 1) / 2 * byteFromNeighbour;
            auto const row = m_tiling.hull.rank - 1;
            auto const slowness = row != 0 && (m_tiling.slabs[row] > 1 || m_tiling.tile[row] != 0) ? inCutRows : 1;
            auto const time = share * m_chain.bytesOfStep * byteInCache * slowness + stepCount() * calls * callTime()
                + passes * (slab * bytes * loading + static_cast<double>(m_tiling.phases()) * barrierTime());
            if(time > m_bestTime)
                return;
            m_bestTime = time;
            m_best = m_tiling;
        }

        //! The most indices that one thread may get.
        [[nodiscard]] auto largestShare() const -> double
        {
            double widths[mostFusedRank];
            for(std::size_t d = 0; d != m_tiling.hull.rank; ++d)
                widths[d] = slabWidth(d);
            double sum = 0;
            for(auto const& step : m_chain.steps)
            {
                double share = 1;
                for(std::size_t d = 0; d != step.box.rank; ++d)
                    share *= smaller(static_cast<double>(step.box.extent(d)), widths[d]);
                sum += share;
            }
            return sum;
        }

        //! Tiles are thin along the first dimension that can be cut, which the steps sweep one behind the other.
        //! Further dimensions are cut until all between the first step and the last fits the cache. Returns whether it
        //! does.
        auto chooseTile(double bytesPerIndex) -> bool
        {
            auto const rank = m_tiling.hull.rank;
            m_tiling.tile = {};
            if(!m_exceedsCache)
                return true;
            for(m_sweep = 0; !canCut(m_sweep);)
                if(++m_sweep == rank)
                    return false;
            double section = 1;
            for(std::size_t d = 0; d != rank; ++d)
                section *= d == m_sweep ? 1 : slabWidth(d);
            // Shorter rows would not let the processor prefetch.
            auto const shortestRow = std::ceil(m_bytesPerCall / 4 / m_chain.bytesOfStep);
            // A face is called for as many tiles as the interior is, and touches next to nothing.
            auto const filled = m_indices / (stepCount() * m_tiling.hull.volume());
            auto thickness = std::ceil(m_bytesPerCall / (section * filled * m_chain.bytesOfStep));
            if(m_sweep + 1 == rank)
                thickness = std::exp2(std::ceil(std::log2(larger(thickness, shortestRow))));
            // A stencil also loads the rows beside its own, which the rows of a thicker tile share.
            else if(m_sweep + 2 == rank)
                thickness = larger(thickness, 4 * static_cast<double>(m_tiling.skew[m_sweep]));
            m_tiling.tile[m_sweep] = static_cast<std::ptrdiff_t>(thickness);
            auto const length = thickness + drift(m_sweep) + static_cast<double>(m_tiling.skew[m_sweep]);
            auto inUse = smaller(length, slabWidth(m_sweep)) * section * bytesPerIndex;
            for(auto d = m_sweep + 1; d != rank && inUse > m_cacheBytes; ++d)
                if(canCut(d))
                {
                    auto const least = larger(d + 1 == rank ? shortestRow : 1, drift(d) / 2);
                    auto const tiles = smaller(std::ceil(inUse / m_cacheBytes), std::floor(slabWidth(d) / least));
                    if(tiles < 2)
                        continue;
                    auto const covered = slabWidth(d) + (m_tiling.slabs[d] == 1 ? drift(d) : 0);
                    m_tiling.tile[d] = static_cast<std::ptrdiff_t>(std::ceil(covered / tiles));
                    inUse /= tiles;
                }
            return inUse <= m_cacheBytes;
        }

        Chain<TStep> const& m_chain;
        double m_threads;
        //! What one call of a kernel should touch, so that its start does not count.
        double m_bytesPerCall;
        //! What one thread can keep in the caches.
        double m_cacheBytes;
        bool m_exceedsCache;
        //! Of all steps, and those of them that a thread gets without fusion.
        double m_indices = 0;
        double m_evenShare = 0;
        //! The candidate, and the dimension that it sweeps.
        Tiling m_tiling;
        std::size_t m_sweep = 0;
        Tiling m_best;
        double m_bestTime;
    };
} // namespace alpaka::detail
