#include "Matmul.hpp"
#include "common/Backends.hpp"
#include "common/CommandLine.hpp"
#include "common/Stopwatch.hpp"

namespace
{
    using matmul::Matrix;

    //! `matrix * vector`, exact for the whole numbers used here.
    auto times(Matrix const& matrix, std::vector<double> const& vector) -> std::vector<double>
    {
        std::vector<double> product(alpaka::getHeight(matrix));
        auto const element = alpaka::access(matrix);
        for(std::size_t y = 0; y < product.size(); ++y)
            for(std::size_t x = 0; x < vector.size(); ++x)
                product[y] += element(y, x) * vector[x];
        return product;
    }

    //! Freivalds' test: compares `c v` with `a (b v)` for a random `v`, which any one wrong element changes.
    auto isProduct(Matrix const& c, Matrix const& a, Matrix const& b, std::minstd_rand& engine) -> bool
    {
        std::vector<double> probe(alpaka::getWidth(c));
        for(double& weight : probe)
            weight = std::uniform_int_distribution<int>(1, 100'000)(engine);
        return times(c, probe) == times(a, times(b, probe));
    }

    template<typename TTag>
    auto product(Matrix const& hostA, Matrix const& hostB, char const* backend) -> Matrix
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto const a = alpaka::makeBuf(queue, hostA);
        auto const b = alpaka::makeBuf(queue, hostB);
        alpaka::Vec const extent{alpaka::getHeight(a), alpaka::getWidth(b)};
        auto c = alpaka::allocBuf<float>(alpaka::getDev(queue), extent);

        example::Stopwatch const clock;
        matmul::multiply<TTag>(queue, c, a, b);
        double const operations = 2.0 * extent.y() * extent.x() * alpaka::getWidth(a);
        double const seconds = clock.seconds();
        if(example::isWorthTiming<TTag>())
            std::printf("%s: %.2f GFLOP/s", backend, 1e-9 * operations / seconds);
        else
            std::printf("%s: interpreted", backend);

        auto hostC = alpaka::allocBuf<float>(alpaka::DevCpu{}, extent);
        alpaka::memcpy(queue, hostC, c);
        return hostC;
    }

    void run(example::Arguments const& arguments)
    {
        constexpr int maxSize = 8192;
        int const m = arguments.integer("m", 1, maxSize);
        int const k = arguments.integer("k", 1, maxSize);
        int const n = arguments.integer("n", 1, maxSize);
        std::minstd_rand engine;
        auto const a = matmul::randomMatrix(m, k, engine);
        auto const b = matmul::randomMatrix(k, n, engine);
        example::runOnBackends(
            arguments.text("backend"),
            [&](auto tag, char const* backend)
            {
                bool const right = isProduct(product<decltype(tag)>(a, b, backend), a, b, engine);
                std::puts(right ? ", and the product is right" : "");
                if(!right)
                    throw std::runtime_error("the product is wrong");
            });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram(
        {"matmul",
         "Multiplies two random matrices with one tiled kernel, and checks the product.",
         {{"m", "N", "1000", "rows of the first matrix"},
          {"k", "N", "1000", "columns of the first, and rows of the second"},
          {"n", "N", "1000", "columns of the second"}},
         run},
        argc,
        argv);
}
