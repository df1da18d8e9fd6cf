// A few steps on the emulated GPU, which throws at races and stray accesses, against the same steps on the CPU.

#include "../Plasma.hpp"

#include <cstdio>

namespace
{
    template<typename TTag>
    auto amplitudeAfterSteps() -> double
    {
        landau::Plasma<TTag> plasma(0.5, 1);
        for(int step = 0; step != 8; ++step)
            plasma.step();
        std::printf(
            "%s: energies %.9e and %.9f\n",
            TTag::get_name().c_str(),
            plasma.fieldEnergy(),
            plasma.kineticEnergy());
        return plasma.amplitude();
    }
} // namespace

auto main() -> int
{
    double const ratio = amplitudeAfterSteps<alpaka::TagGpuEmu>() / amplitudeAfterSteps<alpaka::TagCpuSerial>();
    std::printf("The ratio of the amplitudes is %.12f\n", ratio);
    return std::abs(ratio - 1) < 1e-8 ? EXIT_SUCCESS : EXIT_FAILURE;
}
