// The code that docs/kernels.md quotes.

#include <alpaka/alpaka.hpp>

namespace
{
    using Tag = alpaka::DefaultTag;

    struct Gradient
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto slope, auto height, double dx) const
        {
            slope[i] = (height[i + 1] - height[i - 1]) / (2 * dx);
        }
    };

    struct Kick
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int i, auto velocity, double temperature, unsigned seed) const
        {
            alpaka::rand::Philox4x32x10 engine(seed, i);
            velocity[i] = alpaka::math::sqrt(acc, temperature) * alpaka::rand::NormalReal<double>{}(engine);
        }
    };

    struct CountPositive
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto total, auto values) const
        {
            auto& count = alpaka::declareSharedVar<int, __COUNTER__>(acc);
            if(alpaka::oncePerBlock(acc))
                count = 0;
            alpaka::syncBlockThreads(acc);
            for(int i : alpaka::uniformElements(acc, values.size()))
                if(values[i] > 0)
                    alpaka::atomicAdd(acc, &count, 1, alpaka::hierarchy::Threads{});
            alpaka::syncBlockThreads(acc);
            if(alpaka::oncePerBlock(acc))
                alpaka::atomicAdd(acc, &total[0], count);
        }
    };
} // namespace

int main()
{
    auto queue = alpaka::makeQueue<Tag>();
    auto height = alpaka::makeBuf(queue, std::vector{0.0, 1.0, 4.0, 9.0});
    auto slope = alpaka::makeBuf(queue, std::vector(4, 0.0));
    alpaka::forEach<Tag>(queue, alpaka::Box{1, 3}, Gradient{}, slope, height, 0.5);

    int const n = 1000;
    auto velocity = alpaka::allocBuf<double>(alpaka::getDev(queue), n);
    alpaka::forEach<Tag>(queue, n, Kick{}, velocity, 4.0, 42U);

    auto total = alpaka::makeBuf(queue, std::vector{0});
    auto const tiles = alpaka::tileWorkDiv<Tag>(n, alpaka::Extents<int, 256>{});
    alpaka::exec<Tag>(queue, tiles, CountPositive{}, total, velocity);

    auto const slopes = alpaka::hostMirror(queue, slope);
    auto const velocities = alpaka::hostMirror(queue, velocity);
    auto const counted = alpaka::hostMirror(queue, total);
    auto const positive = std::count_if(velocities.begin(), velocities.end(), [](double v) { return v > 0; });
    auto const variance = std::inner_product(velocities.begin(), velocities.end(), velocities.begin(), 0.0) / n;
    bool const right = std::ranges::equal(slopes, std::array{0.0, 4.0, 8.0, 0.0}) && std::abs(variance - 4) < 0.8
        && counted[0] == positive && positive > 400 && positive < 600;
    return right ? 0 : 1;
}
