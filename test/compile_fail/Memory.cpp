#include <alpaka/alpaka.hpp>

#if !defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include <alpaka/backend/emu/Emu.hpp>
#endif

using namespace alpaka;

using Line = BufCpu<float, DimInt<1>, int>;
using Matrix = BufCpu<float, DimInt<2>, int>;

void misuse(QueueCpuBlocking& queue, Line& line, Matrix& matrix, std::vector<float>& vector)
{
    DevCpu const host;
#if CASE == 0
    memcpy(queue, slice(matrix, 0, whole), asConst(line));
    fill(queue, createView(host, vector), 0.F);
#elif CASE == 1 // expect: would dangle: give the owner a name
    auto view = slice(allocBuf<float>(host, 4), Range{0, 2});
#elif CASE == 2 // expect: would dangle: give the owner a name
    auto accessor = access(std::vector<float>(4));
#elif CASE == 3 // expect: would dangle: give the owner a name
    auto view = createSubView(std::move(line), 2);
#elif CASE == 4 // expect: temporary Arena would dangle
    auto view = Arena(host, 64).alloc<float>(4);
#elif CASE == 5 // expect: target is read-only: pass a non-const view
    memcpy(queue, asConst(line), vector);
#elif CASE == 6 // expect: target is read-only: pass a non-const view
    fill(queue, std::as_const(line), 0.F);
#elif CASE == 7 // expect: read-only|const
    access(viewCast<int>(slice(asConst(matrix), 0, whole)))[0] = 1;
#elif CASE == 8 // expect: cannot write through a read-only accessor
    store(access(asImmutable(line)), 0, Pack<float, 4>{});
#elif CASE == 9 // expect: asAtomic needs writable integers, floats or doubles
    auto view = asAtomic(asConst(line));
#elif CASE == 10 // expect: assign through the plain view
    access(asAtomic(line))[0] = 1.F;
#elif CASE == 11 // expect: same element type.*viewCast
    memcpy(queue, line, std::vector<double>(4));
#elif CASE == 12 // expect: same number of dimensions.*slice one, or reshape
    memcpy(queue, matrix, line);
#elif CASE == 13 // expect: own resources: use plain data
    auto buffer = makeBuf(queue, std::vector<std::string>(4));
#elif CASE == 14 // expect: not an alpaka View.*createView
    memcpy(queue, line, vector.data());
#elif CASE == 15 // expect: one index, whole or Range per dimension
    auto view = slice(matrix, 0);
#elif CASE == 16 // expect: with an integer, alpaka::whole or alpaka::Range
    auto view = slice(line, std::pair(0, 2));
#elif CASE == 17 // expect: one integer per dimension
    access(matrix)[0] = 1.F;
#elif CASE == 18 // expect: keeps the number of elements
    float fixed[3][4];
    auto view = reshape(fixed, Extents<int, 5, 2>{});
#elif CASE == 19 // expect: power of two
    auto view = asAligned<24>(line);
#elif CASE == 20 // expect: contiguous 1-D memory: slice or reshape
    auto split = alignTo<16>(matrix);
#elif CASE == 21 // expect: pass alpaka::access
    auto pack = load<4>(line, 0);
#elif CASE == 22 // expect: takes a device: pass alpaka::getDev
    auto buffer = allocBuf<float>(queue, 4);
#elif CASE == 23 // expect: An extent is an integer
    auto buffer = allocBuf<float>(host, 1e6);
#elif CASE == 24 // expect: integer of 16 bits or more
    auto buffer = allocBuf<float, std::uint8_t>(host, 4);
#elif CASE == 25 // expect: pass it with std::move
    auto buffer = adoptBuf(vector);
#elif CASE == 26 // expect: takes a device. For a view, use alignmentOf
    auto bytes = getAlignment(line);
#elif CASE == 27 // expect: takes memory from allocManagedBuf
    prefetch(queue, line);
#elif CASE == 28 // expect: apply asAtomic to its result
    auto view = createView(host, asAtomic(line), 2);
#elif CASE == 29 // expect: nor iterate over it.*hostMirror
    static_assert(std::ranges::range<Buf<TagGpuEmu, int, DimInt<1>, int>>);
    for(int const value : makeBuf(makeQueue<TagGpuEmu>(), {1, 2}))
        vector[0] += value;
#endif
}
