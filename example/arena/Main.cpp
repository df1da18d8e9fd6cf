// Batches of changing size, processed with two device allocations in all.

#include "common/Backends.hpp"
#include "common/CommandLine.hpp"

namespace
{
    using alpaka::section;

    constexpr int lanes = 4;
    constexpr int batches = 8;
    constexpr int largest = batches * 100 * lanes;

    //! The arena's views carry their alignment, so each pack can move in one instruction.
    struct Calibrate
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int pack, auto energies, auto raw) const
        {
            alpaka::store(energies, lanes * pack, 2 * alpaka::load<lanes>(raw, lanes * pack) + 1);
        }
    };

    struct Summarise
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, int batch, auto sums, auto peaks, auto energies) const
        {
            sums[batch] += energies[i];
            peaks[batch].max(energies[i]);
        }
    };

    template<typename TTag>
    void process(char const* backend)
    {
        auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
        auto const dev = alpaka::getDev(queue);
        std::vector<float> readings(largest);
        std::iota(readings.begin(), readings.end(), 0.F);

        auto [sums, peaks] = alpaka::allocBufs(dev, section<double>(batches), section<float>(batches));
        alpaka::fill(queue, sums, 0);
        alpaka::fill(queue, peaks, 0);

        alpaka::Arena arena(dev, alpaka::arenaBytes(dev, section<float>(largest), section<float>(largest)));
        auto const sizeOf = [](int batch) { return (batch + 1) * largest / batches; };
        for(int batch = 0; batch < batches; ++batch)
        {
            int const size = sizeOf(batch);
            auto raw = arena.template alloc<float>(size);
            auto energies = arena.template alloc<float>(size);
            alpaka::memcpy(queue, raw, readings, size);
            alpaka::forEach<TTag>(queue, size / lanes, Calibrate{}, energies, alpaka::asImmutable(raw));
            alpaka::forEach<TTag>(queue, size, Summarise{}, batch, asAtomic(sums), asAtomic(peaks), energies);
            arena.reset(queue);
        }

        std::array<double, batches> hostSums{};
        std::array<float, batches> hostPeaks{};
        alpaka::memcpy(queue, hostSums, sums);
        alpaka::memcpy(queue, hostPeaks, peaks);
        alpaka::wait(queue);
        // The energies are the first n odd numbers, whose sum is n squared.
        for(int batch = 0; batch < batches; ++batch)
            if(double const n = sizeOf(batch); hostSums[batch] != n * n || hostPeaks[batch] != 2 * n - 1)
                throw std::runtime_error("the summary of batch " + std::to_string(batch) + " is wrong");
        std::printf("%s: %d batches in an arena of %zu bytes\n", backend, batches, arena.capacity());
    }

    void run(example::Arguments const& arguments)
    {
        example::runOnBackends(
            arguments.text("backend"),
            [](auto tag, char const* backend) { process<decltype(tag)>(backend); });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram({"arena", "Carves each batch's arrays from one allocation.", {}, run}, argc, argv);
}
