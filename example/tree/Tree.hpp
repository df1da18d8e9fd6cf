#pragma once

// Nearest neighbours in a k-d tree. The tree is the order of its points: the middle one of a range splits the others.

#include <alpaka/alpaka.hpp>

#include <bit>
#include <random>
#include <span>

namespace tree
{
    inline constexpr int axes = 3;

    using Point = alpaka::Vec<alpaka::DimInt<axes>, float>;

    ALPAKA_FN_HOST_ACC constexpr auto nextAxis(int axis) -> int
    {
        return axis == axes - 1 ? 0 : axis + 1;
    }

    ALPAKA_FN_HOST_ACC inline auto squaredDistance(Point const& a, Point const& b) -> float
    {
        return ((a - b) * (a - b)).sum();
    }

    //! Orders the points into a tree.
    inline void build(std::span<Point> points, int axis = 0)
    {
        if(points.size() < 2)
            return;
        auto const middle = points.size() / 2;
        auto const before = [axis](Point const& a, Point const& b) { return a[axis] < b[axis]; };
        std::nth_element(points.begin(), points.begin() + middle, points.end(), before);
        build(points.first(middle), nextAxis(axis));
        build(points.subspan(middle + 1), nextAxis(axis));
    }

    //! The points from `first` to `last`, of which none has a squared distance to the query below `bound`.
    struct Subtree
    {
        int first;
        int last;
        int axis;
        float bound;
    };

    //! A search puts off at most one subtree for each level.
    inline auto stackDepth(std::size_t points) -> int
    {
        return static_cast<int>(std::bit_width(points));
    }

    //! The index of the nearest of a tree's `count` points. `stack` holds `stackDepth(count)` subtrees.
    template<typename TPoints, typename TStack>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto nearestTo(Point const query, TPoints points, int count, TStack stack)
        -> int
    {
        int best = 0;
        float bestDistance = std::numeric_limits<float>::infinity();
        int pending = 0;
        stack[pending++] = {0, count, 0, 0};
        while(pending > 0)
        {
            auto [first, last, axis, bound] = Subtree{stack[--pending]};
            if(bound >= bestDistance)
                continue;
            for(; first < last; axis = nextAxis(axis))
            {
                int const middle = first + (last - first) / 2;
                Point const& point = points[middle];
                if(float const distance = squaredDistance(query, point); distance < bestDistance)
                {
                    best = middle;
                    bestDistance = distance;
                }
                // Descends on the query's side, and puts off the other.
                float const offset = query[axis] - point[axis];
                if(offset < 0)
                {
                    stack[pending++] = {middle + 1, last, nextAxis(axis), offset * offset};
                    last = middle;
                }
                else
                {
                    stack[pending++] = {first, middle, nextAxis(axis), offset * offset};
                    first = middle + 1;
                }
            }
        }
        return best;
    }

    struct Search
    {
        template<typename TAcc, typename TPoints, typename TQueries, typename TNearest, typename TStack>
        ALPAKA_FN_ACC void operator()(
            TAcc const&,
            std::size_t i,
            TPoints points,
            TQueries queries,
            TNearest nearest,
            TStack stack) const
        {
            nearest[i] = nearestTo(queries[i], points, static_cast<int>(points.size()), stack);
        }
    };

    //! Queues the search of a tree that is not empty. There is a stack for each running thread, not for each query.
    template<typename TTag, typename TQueue, typename TNearest, typename TPoints, typename TQueries>
    void findNearest(TQueue const& queue, TNearest& nearest, TPoints const& points, TQueries const& queries)
    {
        auto const stack = alpaka::threadScratch<Subtree>(stackDepth(points.size()));
        alpaka::forEach<TTag>(queue, queries.size(), Search{}, points, queries, nearest, stack);
    }

    //! Spread evenly over the unit cube.
    inline auto randomPoints(int count, std::minstd_rand& engine) -> std::vector<Point>
    {
        std::uniform_real_distribution<float> coordinate;
        std::vector<Point> points(static_cast<std::size_t>(count));
        for(auto& point : points)
            point = {coordinate(engine), coordinate(engine), coordinate(engine)};
        return points;
    }
} // namespace tree
