// A periodic function as a look-up table: a texture interpolates it and wraps the argument.

#include "common/Backends.hpp"
#include "common/CommandLine.hpp"

#include <alpaka/alpaka.hpp>

#include <numbers>

namespace
{
    constexpr int texels = 256;
    constexpr int samples = 1000;
    constexpr float period = 2 * std::numbers::pi_v<float>;

    ALPAKA_FN_HOST_ACC auto angleOf(int sample) -> float
    {
        return 0.02F * static_cast<float>(sample) - 10;
    }

    struct LookUp
    {
        ALPAKA_FN_ACC void operator()(auto const&, int i, auto out, auto sine) const
        {
            // The value of texel k lies at the coordinate k + 0.5.
            out[i] = sine.sample(angleOf(i) / period * texels + 0.5F);
        }
    };

    template<typename TTag>
    void interpolate(char const* backend)
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto const dev = alpaka::getDev(queue);
        std::array<float, texels> table{};
        for(int k = 0; k < texels; ++k)
            table[k] = std::sin(static_cast<float>(k) * period / texels);
        auto sine = alpaka::allocTexture<float>(dev, texels, alpaka::Filter::linear, alpaka::Address::wrap);
        alpaka::memcpy(queue, sine, table);

        auto out = alpaka::allocBuf<float>(dev, samples);
        alpaka::forEach<TTag>(queue, samples, LookUp{}, out, sine);

        std::array<float, samples> values{};
        alpaka::memcpy(queue, values, out);
        for(int i = 0; i < samples; ++i)
            if(!(std::abs(values[i] - std::sin(angleOf(i))) < 1e-3F))
                throw std::runtime_error("the sine of " + std::to_string(angleOf(i)) + " is wrong");
        std::printf("%s: %d sines from %d texels, each within 0.001\n", backend, samples, texels);
    }

    void run(example::Arguments const& arguments)
    {
        example::runOnBackends(
            arguments.text("backend"),
            [](auto tag, char const* backend) { interpolate<decltype(tag)>(backend); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram({"texture", "Interpolates a sine table with a texture.", {}, run}, argc, argv);
}
