// A convolution whose filter changes at every launch: the filter is constant data, the image is immutable.

#include "common/Backends.hpp"
#include "common/CommandLine.hpp"

#include <alpaka/alpaka.hpp>

namespace
{
    struct Convolve
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto index, auto out, auto image, auto filter) const
        {
            auto const [y, x] = index;
            float sum = 0;
            for(int dy = 0; dy < 3; ++dy)
                for(int dx = 0; dx < 3; ++dx)
                    sum += filter(dy, dx) * image(y + dy, x + dx);
            out(y, x) += sum;
        }
    };

    template<typename TTag>
    void convolve(char const* backend)
    {
        constexpr int size = 64;
        auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
        auto ramp = alpaka::allocBuf<float>(alpaka::DevCpu{}, alpaka::Vec{size + 2, size + 2});
        std::iota(ramp.begin(), ramp.end(), 0.F);
        auto const image = alpaka::makeBuf(queue, ramp);
        auto out = alpaka::allocBuf<float>(alpaka::getDev(queue), alpaka::Vec{size, size});
        alpaka::fill(queue, out, 0.F);

        // Each launch takes its own copy of the filter, so it may change while earlier launches are still queued.
        for(int tap = 0; tap < 9; ++tap)
        {
            float filter[3][3] = {};
            filter[tap / 3][tap % 3] = 1;
            alpaka::forEach<TTag>(
                queue,
                alpaka::getExtents(out),
                Convolve{},
                out,
                alpaka::asImmutable(image),
                alpaka::asConstant(filter));
        }

        float result[size][size];
        alpaka::memcpy(queue, result, out);
        alpaka::wait(queue);
        // The nine filters add up to a box, and on a ramp that gives nine times the centre.
        for(int y = 0; y < size; ++y)
            for(int x = 0; x < size; ++x)
                if(result[y][x] != 9 * ramp[{y + 1, x + 1}])
                    throw std::runtime_error("row " + std::to_string(y) + " of the convolution is wrong");
        std::printf("%s: 9 launches, each with its own filter\n", backend);
    }

    void run(example::Arguments const& arguments)
    {
        example::runOnBackends(
            arguments.text("backend"),
            [](auto tag, char const* backend) { convolve<decltype(tag)>(backend); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram(
        {"convolution", "Convolves an image with a new filter at each launch.", {}, run},
        argc,
        argv);
}
