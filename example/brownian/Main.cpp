// Monte Carlo with explicit SIMD: the chance that a diffusing particle has not yet met a wall is erf(1 / sqrt(2)), if
// it starts at distance 1 and spreads with variance 1.

#include "common/Backends.hpp"
#include "common/CommandLine.hpp"

#include <alpaka/simd.hpp>

namespace
{
    constexpr int steps = 16;

    struct Survive
    {
        std::uint64_t seed;

        ALPAKA_FN_ACC void operator()(auto const& acc, auto path, auto chances) const
        {
            constexpr float time = 1.F / steps;
            auto distance = alpaka::Pack<float, path.size()>::all(1), chance = distance;
            for(auto const& kick : alpaka::rand::normals<float, steps>(seed, path, 0))
            {
                auto const next = distance + alpaka::math::sqrt(acc, time) * kick;
                // Between two points on this side, the path may still have touched the wall. An exponent that would
                // underflow is cut off, since `exp` is slow there.
                auto const exponent = alpaka::math::max(acc, -2 / time * distance * next, -30);
                chance *= select(distance > 0 && next > 0, 1 - alpaka::math::exp(acc, exponent), 0);
                distance = next;
            }
            store(chances, path, chance);
        }
    };

    template<typename TTag>
    void estimate(char const* backend, int paths, std::uint64_t seed)
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto onDevice = alpaka::allocBuf<float>(alpaka::getDev(queue), paths);
        alpaka::forEachSimd<TTag, float>(queue, paths, Survive{seed}, onDevice);
        std::vector<float> chances(onDevice.size());
        alpaka::memcpy(queue, chances, onDevice);

        double const mean = std::accumulate(chances.begin(), chances.end(), 0.0) / paths;
        double const square = std::inner_product(chances.begin(), chances.end(), chances.begin(), 0.0) / paths;
        double const error = std::sqrt((square - mean * mean) / paths);
        double const exact = std::erf(1 / std::sqrt(2.0));
        std::printf("%s: %.5f +- %.5f survive, and exactly %.5f\n", backend, mean, error, exact);
        if(!(std::abs(mean - exact) < 5 * error))
            throw std::runtime_error("the estimate is more than 5 standard errors off");
    }

    void run(example::Arguments const& arguments)
    {
        int const paths = arguments.integer("paths", 1000, 1'000'000'000);
        auto const seed = static_cast<std::uint64_t>(arguments.integer("seed", 0, 2'000'000'000));
        example::runOnBackends(
            arguments.text("backend"),
            [&](auto tag, char const* backend) { estimate<decltype(tag)>(backend, paths, seed); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram(
        {"brownian",
         "Estimates the share of diffusing particles that an absorbing wall leaves.",
         {{"paths", "N", "1000000", "the number of particles"}, {"seed", "S", "1", "of the random numbers"}},
         run},
        argc,
        argv);
}
