// Checked mode and the emulator watch every lane.

#include "Launching.hpp"

#include <alpaka/simd.hpp>

namespace
{
    //! Reads at an offset and by index, and writes at another offset.
    struct ShiftLanes
    {
        void operator()(auto const& /*acc*/, auto i, auto out, auto in, int read, int gathered, int written) const
        {
            store(out, i + written, load(in, i + read) + gather(in, i.indices() + gathered));
        }
    };

    template<typename TTag>
    void checkLastLaneIsWatched()
    {
        using alpaka::test::checkRefused;
        constexpr int width = alpaka::simdWidth<TTag, int>, n = 2 * width;
        auto const queue = alpaka::makeQueue<TTag>();
        auto const in = alpaka::makeBuf(queue, std::vector<int>(n, 1));
        auto out = alpaka::makeBuf(queue, in);
        auto const shift = [&](int read, int gathered, int written)
        {
            alpaka::forEachSimd<TTag, int, true>(
                queue,
                n,
                alpaka::named("shift", ShiftLanes{}),
                out,
                in,
                read,
                gathered,
                written);
        };
        shift(0, 0, 0);
        auto const outside = "the index (" + std::to_string(n) + ") is outside";
        auto const where = "in the kernel shift, at index (" + std::to_string(width) + ")";
        checkRefused([&] { shift(1, 0, 0); }, {outside, where});
        checkRefused([&] { shift(0, 1, 0); }, {outside, where});
        checkRefused([&] { shift(0, 0, 1); }, {outside, where});
    }
} // namespace

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED
TEST_CASE("checked mode finds a last lane out of bounds, and names the first", "[serial]")
{
    checkLastLaneIsWatched<alpaka::TagCpuSerial>();
}
#endif

#ifdef ALPAKA_ACC_GPU_EMU_ENABLED
TEST_CASE("the emulator finds a last lane out of bounds, or in a race", "[emu]")
{
    using Tag = alpaka::TagGpuEmu;
    checkLastLaneIsWatched<Tag>();

    auto const queue = alpaka::makeQueue<Tag>();
    auto line = alpaka::makeBuf(queue, std::vector<int>(9, 1));
    // The lanes from 2 and those from 4 meet only in the last lane of the first.
    auto const overlap
        = [](auto const& /*acc*/, auto i, auto cells) { store(cells, i + (i.first < 4), i.indices() + 2); };
    alpaka::test::checkRefused(
        [&] { alpaka::forEachSimd<Tag, int>(queue, alpaka::Box{2, 8}, overlap, line); },
        {"race", "element (4)", "index (2)", "index (4)"});
}
#endif
