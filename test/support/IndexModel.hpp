#pragma once

// A naive model of views, which lists every element, and the random choices that drive it.

#include "MemoryChecks.hpp"

#include <functional>
#include <random>

namespace alpaka::test
{
    struct Cut
    {
        int first;
        int last;
        int step;
    };

    //! An array in index order.
    struct Model
    {
        Ints shape;
        //! For each element, its position in the buffer.
        Ints cells;

        //! `sourceOf` gives the old index of each new one.
        void rearrange(Ints const& newShape, std::function<Ints(Ints)> const& sourceOf)
        {
            Ints newCells;
            auto const count = std::accumulate(newShape.begin(), newShape.end(), 1, std::multiplies{});
            for(int position = 0; position < count; ++position)
            {
                Ints index(newShape.size());
                for(auto d = index.size(), rest = static_cast<std::size_t>(position); d-- != 0; rest /= newShape[d])
                    index[d] = static_cast<int>(rest % newShape[d]);
                auto const source = sourceOf(index);
                int sourcePosition = 0;
                for(std::size_t d = 0; d != shape.size(); ++d)
                    sourcePosition = sourcePosition * shape[d] + source[d];
                newCells.push_back(cells.at(sourcePosition));
            }
            *this = {newShape, newCells};
        }

        void slice(std::vector<Cut> const& cuts)
        {
            Ints sliced(cuts.size());
            for(std::size_t d = 0; d != cuts.size(); ++d)
                for(int i = cuts[d].first; i < cuts[d].last; i += cuts[d].step)
                    ++sliced[d];
            rearrange(
                sliced,
                [&](Ints index)
                {
                    for(std::size_t d = 0; d != cuts.size(); ++d)
                        index[d] = cuts[d].first + index[d] * cuts[d].step;
                    return index;
                });
        }

        void pick(std::size_t dimension, int at)
        {
            auto picked = shape;
            picked.erase(picked.begin() + static_cast<int>(dimension));
            rearrange(
                picked,
                [&](Ints index)
                {
                    index.insert(index.begin() + static_cast<int>(dimension), at);
                    return index;
                });
        }

        void transpose()
        {
            auto const reversed = [](Ints const& values) { return Ints(values.rbegin(), values.rend()); };
            rearrange(reversed(shape), reversed);
        }
    };

    //! The random choices of a chain, and what the model says that they lead to.
    struct Plan
    {
        std::mt19937 random;
        Model model;
        Ints contents;
        //! It also owns the buffer.
        std::function<Ints()> readBuffer;
        int width = 1;
        int rowPitch = 1;

        auto below(int limit) -> int
        {
            return static_cast<int>(random() % static_cast<unsigned>(limit));
        }

        auto randomCuts(int maxStep) -> std::vector<Cut>
        {
            std::vector<Cut> cuts;
            for(int const size : model.shape)
            {
                auto const first = below(size) / 2;
                auto const last = below(40) == 0 ? first : size - below(size - first) / 2;
                cuts.push_back({first, last, 1 + below(maxStep)});
            }
            model.slice(cuts);
            return cuts;
        }

        //! Cuts that give the present shape, and in `outer` the shape that they cut it from.
        auto randomPlace(Ints& outer) -> std::vector<Cut>
        {
            bool const tight = below(3) == 0;
            std::vector<Cut> cuts;
            for(int const size : model.shape)
            {
                auto const first = tight ? 0 : below(2);
                auto const step = !tight && below(4) == 0 ? 2 : 1;
                cuts.push_back({first, first + size * step, step});
                outer.push_back(cuts.back().last);
            }
            return cuts;
        }

        auto randomFactors(std::size_t rank) -> Ints
        {
            Ints factors(rank, 1);
            auto rest = static_cast<int>(model.cells.size());
            for(int prime = 2; rest > 1; ++prime)
                for(; rest % prime == 0; rest /= prime)
                    factors[below(static_cast<int>(rank))] *= prime;
            return factors;
        }

        [[nodiscard]] auto hasGaps() const -> bool
        {
            auto const offsetOf = [&](int cell) { return cell / width * rowPitch + cell % width; };
            auto const apart = [&](int a, int b) { return offsetOf(b) != offsetOf(a) + 1; };
            return std::adjacent_find(model.cells.begin(), model.cells.end(), apart) != model.cells.end();
        }

        [[nodiscard]] auto values() const -> Ints
        {
            Ints result;
            for(int const cell : model.cells)
                result.push_back(contents[cell]);
            return result;
        }

        void expect(Ints const& extents, Ints const& elements) const
        {
            REQUIRE(extents == model.shape);
            REQUIRE(elements == values());
        }

        //! The view's cells hold the new values, and no other cell of the buffer has changed.
        void expectWritten(Ints const& newValues)
        {
            for(std::size_t i = 0; i != model.cells.size(); ++i)
                contents[model.cells[i]] = newValues[i];
            REQUIRE(readBuffer() == contents);
        }
    };
} // namespace alpaka::test
