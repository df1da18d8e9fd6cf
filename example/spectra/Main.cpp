// A block for each row: the peak and the median of many spectra. Each is a symmetric line, so both are its centre.

#include "common/Backends.hpp"
#include "common/CommandLine.hpp"

#include <alpaka/collective.hpp>

namespace
{
    constexpr int halfWidth = 40;

    ALPAKA_FN_HOST_ACC auto centreOf(int spectrum, int channels) -> int
    {
        return halfWidth + spectrum * 97 % (channels - 2 * halfWidth);
    }

    struct MakeLine
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto at, auto counts) const
        {
            int const distance = alpaka::math::abs(acc, at.x() - centreOf(at.y(), getWidth(counts)));
            counts[at] = alpaka::math::max(acc, halfWidth - distance, 0);
        }
    };

    struct Analyse
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int spectrum, auto peaks, auto medians, auto counts) const
        {
            namespace block = alpaka::block;
            int const channels = getWidth(counts);
            auto const countAt = [&](int channel) { return counts(spectrum, channel); };
            auto const located = [&](int channel) { return alpaka::Located{countAt(channel), channel}; };

            auto const peak = block::forEachReduce(acc, channels, alpaka::Located{-1, 0}, alpaka::Maximum{}, located);
            block::once(acc, [&] { peaks[spectrum] = peak.index; });

            int const half = block::forEachReduce(acc, channels, 0, std::plus{}, countAt) / 2;
            auto const findMedian = [&](int channel, int before)
            {
                if(before <= half && half < before + countAt(channel))
                    medians[spectrum] = channel;
            };
            block::forEachScan(acc, channels, 0, std::plus{}, countAt, findMedian);
        }
    };

    template<typename TTag>
    void analyse(char const* backend, int spectra, int channels)
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto counts = alpaka::allocBuf<int>(alpaka::getDev(queue), alpaka::Vec{spectra, channels});
        auto peaks = alpaka::allocBuf<int>(alpaka::getDev(queue), spectra);
        auto medians = alpaka::allocBuf<int>(alpaka::getDev(queue), spectra);
        alpaka::forEach<TTag>(queue, alpaka::getExtents(counts), MakeLine{}, counts);
        alpaka::forEachBlock<TTag>(queue, spectra, Analyse{}, peaks, medians, counts);

        std::vector<int> found(peaks.size());
        for(auto const& results : {peaks, medians})
        {
            alpaka::memcpy(queue, found, results);
            for(int spectrum = 0; int const channel : found)
                if(channel != centreOf(spectrum++, channels))
                    throw std::runtime_error("a peak or a median is not at its line's centre");
        }
        std::printf("%s: the peaks and medians of %d spectra are at their centres\n", backend, spectra);
    }

    void run(example::Arguments const& arguments)
    {
        int const spectra = arguments.integer("spectra", 1, 1'000'000);
        int const channels = arguments.integer("channels", 100, 1'000'000);
        example::runOnBackends(
            arguments.text("backend"),
            [&](auto tag, char const* backend) { analyse<decltype(tag)>(backend, spectra, channels); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram(
        {"spectra",
         "Finds the peak and the median of each of many spectra.",
         {{"spectra", "N", "4096", "the number of spectra"}, {"channels", "N", "4096", "in each"}},
         run},
        argc,
        argv);
}
