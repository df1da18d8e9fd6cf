#include "common/Backends.hpp"
#include "common/CommandLine.hpp"
#include "common/Stopwatch.hpp"

#include <alpaka/algorithm.hpp>

#include <random>

namespace
{
    //! Compressed sparse rows.
    template<typename TStarts, typename TColumns, typename TValues>
    struct Matrix
    {
        TStarts rowStarts;
        TColumns columns;
        TValues values;

        template<typename TVector>
        [[nodiscard]] constexpr auto rowTimes(int row, TVector const& x) const -> double
        {
            double sum = 0;
            for(int k = rowStarts[row]; k != rowStarts[row + 1]; ++k)
                sum += values[k] * x[columns[k]];
            return sum;
        }
    };

    //! `q = A p`, fused with the dot product of `p` and `q`.
    struct MultiplyAndDot
    {
        template<typename TAcc, typename TMatrix, typename TVector>
        ALPAKA_FN_ACC auto operator()(TAcc const&, int i, TMatrix const& a, TVector p, TVector q) const -> double
        {
            double const product = a.rowTimes(i, p);
            q[i] = product;
            return p[i] * product;
        }
    };

    //! A step along `p`, fused with the squared norm of the new residual `r`.
    struct Advance
    {
        template<typename TAcc, typename TVector>
        ALPAKA_FN_ACC auto operator()(TAcc const&, int i, double step, TVector x, TVector r, TVector p, TVector q) const
            -> double
        {
            double const residual = r[i] - step * q[i];
            x[i] += step * p[i];
            r[i] = residual;
            return residual * residual;
        }
    };

    struct NextDirection
    {
        double weight;

        ALPAKA_FN_ACC auto operator()(double r, double p) const -> double
        {
            return r + weight * p;
        }
    };

    using HostMatrix = Matrix<std::vector<int>, std::vector<int>, std::vector<double>>;

    //! The five-point Laplacian of a square grid.
    auto poisson(int size) -> HostMatrix
    {
        HostMatrix a{{0}, {}, {}};
        for(int y = 0; y != size; ++y)
            for(int x = 0; x != size; ++x)
            {
                std::pair<int, int> const stencil[] = {{y - 1, x}, {y, x - 1}, {y, x}, {y, x + 1}, {y + 1, x}};
                for(auto const& [row, column] : stencil)
                    if(row >= 0 && row < size && column >= 0 && column < size)
                    {
                        a.columns.push_back(row * size + column);
                        a.values.push_back(row == y && column == x ? 4 : -1);
                    }
                a.rowStarts.push_back(static_cast<int>(a.columns.size()));
            }
        return a;
    }

    //! Solves `A x = b` for a `b` made from a known solution, and compares.
    template<typename TTag>
    void solve(HostMatrix const& host, char const* backend)
    {
        int const n = static_cast<int>(host.rowStarts.size()) - 1;
        std::vector<double> known(n), b(n), found(n);
        std::minstd_rand engine;
        for(auto& value : known)
            value = std::uniform_real_distribution(-1.0, 1.0)(engine);
        for(int i = 0; i != n; ++i)
            b[i] = host.rowTimes(i, known.data());

        auto const queue = alpaka::makeQueue<TTag>();
        auto const upload = [&](auto const& vector) { return alpaka::makeBuf(queue, vector); };
        auto const a = alpaka::bundle<Matrix>(upload(host.rowStarts), upload(host.columns), upload(host.values));
        auto x = upload(found), q = upload(found), r = upload(b), p = upload(b);

        example::Stopwatch const clock;
        double norm = std::inner_product(b.begin(), b.end(), b.begin(), 0.0);
        int steps = 0;
        for(double const goal = 1e-26 * norm; norm > goal && steps != n; ++steps)
        {
            double const curvature = alpaka::forEachReduce<TTag>(queue, n, 0.0, std::plus{}, MultiplyAndDot{}, a, p, q);
            double const step = norm / curvature;
            double const next = alpaka::forEachReduce<TTag>(queue, n, 0.0, std::plus{}, Advance{}, step, x, r, p, q);
            alpaka::transform<TTag>(queue, p, NextDirection{next / norm}, r, p);
            norm = next;
        }
        double const seconds = clock.seconds();

        alpaka::memcpy(queue, found, x);
        for(int i = 0; i != n; ++i)
            if(!(std::abs(found[i] - known[i]) < 1e-6))
                throw std::runtime_error("unknown " + std::to_string(i) + " is more than 1e-6 from the known solution");
        std::printf("%s: %d unknowns to within 1e-6 in %d steps", backend, n, steps);
        if(example::isWorthTiming<TTag>())
            std::printf(" and %.3f s", seconds);
        std::printf("\n");
    }

    void run(example::Arguments const& arguments)
    {
        auto const a = poisson(arguments.integer("size", 1, 2000));
        example::runOnBackends(
            arguments.text("backend"),
            [&](auto tag, char const* backend) { solve<decltype(tag)>(a, backend); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram(
        {"cg",
         "Solves a sparse Poisson problem by conjugate gradients, with the dot products fused into the loops.",
         {{"size", "N", "400", "grid points along a side"}},
         run},
        argc,
        argv);
}
