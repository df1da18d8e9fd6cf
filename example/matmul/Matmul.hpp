#pragma once

#include <alpaka/alpaka.hpp>

#include <random>

namespace matmul
{
    inline constexpr int tile = 32;

    //! A sum stays in a register for this many terms.
    inline constexpr int termsAtOnce = 8;

    using Index = alpaka::Vec<alpaka::DimInt<2>, int>;

    //! Copies one thread's elements from `corner` on in a matrix to `place` in a tile, with zeros beyond the matrix.
    template<int Rows, int Columns, typename TTile, typename TMatrix>
    ALPAKA_FN_ACC ALPAKA_FN_INLINE void fetch(TTile to, Index place, TMatrix from, Index corner)
    {
        // A pack is read whole before it is written, so the compiler need not prove that the two do not overlap.
        constexpr int pack = Columns % 8 == 0 ? 8 : 1;
        auto const left = alpaka::getExtents(from) - corner;
        if(Rows <= left.y() && Columns <= left.x())
        {
            for(int y = 0; y < Rows; ++y)
                for(int x = 0; x < Columns; x += pack)
                    alpaka::store(to, place + Index{y, x}, alpaka::load<pack>(from, corner + Index{y, x}));
            return;
        }
        for(int y = 0; y < Rows; ++y)
        {
            int const inside = y < left.y() ? left.x() : 0;
            for(int x = 0; x < Columns; x += pack)
                if(x + pack <= inside)
                    alpaka::store(to, place + Index{y, x}, alpaka::load<pack>(from, corner + Index{y, x}));
                else
                {
                    alpaka::store(to, place + Index{y, x}, alpaka::Pack<float, pack>{});
                    for(int rest = x; rest < inside; ++rest)
                        to[place + Index{y, rest}] = from[corner + Index{y, rest}];
                }
        }
    }

    //! `c = a * b`, one tile of `c` per block. On a GPU each thread has one element; on a CPU one thread has them all.
    struct Kernel
    {
        template<typename TAcc, typename TA, typename TB, typename TC>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TA a, TB b, TC c) const
        {
            constexpr int rows = alpaka::staticWorkDiv<alpaka::Thread, alpaka::Elems, TAcc, 0>;
            constexpr int columns = alpaka::staticWorkDiv<alpaka::Thread, alpaka::Elems, TAcc, 1>;
            Index const elements{rows, columns};
            auto const local = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc) * elements;
            auto const global = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc) * elements;

            auto const tileA = alpaka::declareSharedArray<float, 0, tile, tile>(acc);
            auto const tileB = alpaka::declareSharedArray<float, 1, tile, tile>(acc);

            float sum[rows][columns] = {};
            for(int start = 0; start < alpaka::getExtents(a).x(); start += tile)
            {
                fetch<rows, columns>(tileA, local, a, {global.y(), start + local.x()});
                fetch<rows, columns>(tileB, local, b, {start + local.y(), global.x()});
                alpaka::syncBlockThreads(acc);
                for(int k = 0; k < tile; k += termsAtOnce)
                    for(int y = 0; y < rows; ++y)
                    {
                        float factors[termsAtOnce];
                        for(int term = 0; term < termsAtOnce; ++term)
                            factors[term] = tileA(local.y() + y, k + term);
                        for(int x = 0; x < columns; ++x)
                            for(int term = 0; term < termsAtOnce; ++term)
                                sum[y][x] += factors[term] * tileB(k + term, local.x() + x);
                    }
                alpaka::syncBlockThreads(acc);
            }

            auto const left = alpaka::getExtents(c) - global;
            for(int y = 0; y < rows && y < left.y(); ++y)
                for(int x = 0; x < columns && x < left.x(); ++x)
                    c(global.y() + y, global.x() + x) = sum[y][x];
        }
    };

    //! Queues `c = a * b` for 2-D views of floats with `int` indices.
    template<typename TTag, typename TQueue, typename TA, typename TB, typename TC>
    void multiply(TQueue const& queue, TC& c, TA const& a, TB const& b)
    {
        auto const workDiv = alpaka::tileWorkDiv<TTag>(alpaka::getExtents(c), alpaka::Extents<int, tile, tile>{});
        alpaka::exec<TTag>(queue, workDiv, Kernel{}, alpaka::asImmutable(a), alpaka::asImmutable(b), c);
    }

    using Matrix = alpaka::BufCpu<float, alpaka::DimInt<2>, int>;

    //! Small whole numbers, so that their products and sums are exact in any order.
    inline auto randomMatrix(int rows, int columns, std::minstd_rand& engine) -> Matrix
    {
        auto matrix = alpaka::allocBuf<float>(alpaka::DevCpu{}, alpaka::Vec{rows, columns});
        std::uniform_int_distribution<int> value(-8, 8);
        for(float& element : alpaka::access(matrix))
            element = static_cast<float>(value(engine));
        return matrix;
    }
} // namespace matmul
