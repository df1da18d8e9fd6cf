// The mistakes that new users make most often. The whole of the compiler's output for each must be short.

#include <alpaka/ext/algorithm/Reduce.hpp>

#if !defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include <alpaka/backend/emu/Emu.hpp>
#endif

using namespace alpaka;
using Tag = DefaultTag;

void misuse(
    [[maybe_unused]] Queue<Tag, Blocking>& queue,
    [[maybe_unused]] Queue<TagGpuEmu, Blocking>& gpuQueue,
    [[maybe_unused]] Buf<Tag, float, DimInt<1>, int>& line,
    [[maybe_unused]] Buf<Tag, float, DimInt<2>, int>& plane,
    [[maybe_unused]] std::vector<double>& vector)
{
#if CASE == 1 // expect: read_only_so_to_write_pass_a_buffer_that_is_not_const
    forEach<Tag>(queue, 4, [](auto const&, int i, auto out) { out[i] = 1; }, std::as_const(line));
#elif CASE == 2 // expect: kernel of a reduction must return
    forEachReduce<Tag>(queue, 4, 0.F, std::plus{}, [](auto const&, int i, auto out) { out[i] = 1; }, line);
#elif CASE == 3 // expect: index is one Vec.*auto \[i, j\] = index
    forEach<Tag>(queue, Vec{4, 4}, [](auto const&, int i, int j, auto out) { out(i, j) = 1; }, plane);
#elif CASE == 4 // expect: does not accept these arguments.*arrives as its accessor
    forEach<Tag>(queue, 4, [](auto const&, int i, float* out) { out[i] = 1; }, line);
#elif CASE == 5 // expect: pass buffers and containers as arguments
    forEach<Tag>(queue, 4, [line](auto const&, int i, auto out) { out[i] = line[i]; }, vector);
#elif CASE == 6 // expect: cannot read host memory: copy it to the device
    forEach<TagGpuEmu>(gpuQueue, 4, [](auto const&, int i, auto out) { out[i] = 1; }, vector);
#elif CASE == 7 // expect: host cannot index device memory.*hostMirror
    vector[0] = makeBuf(gpuQueue, vector)[0];
#elif CASE == 8 // expect: one integer per dimension
    forEach<Tag>(queue, 4, [](auto const&, int i, auto out) { out[i] = 1; }, plane);
#elif CASE == 9 // expect: same element type.*convert with transform
    alpaka::memcpy(queue, line, vector);
#elif CASE == 10 // expect: forEach has no blocks.*alpaka::exec
    forEach<Tag>(queue, 4, [](auto const& acc, int) { syncBlockThreads(acc); });
#elif CASE == 11 // expect: does not accept these arguments.*takes the accelerator
    exec<Tag>(queue, WorkDivMembers(1, 1, 1), [](auto out) { out[0] = 1; }, line);
#endif
}
