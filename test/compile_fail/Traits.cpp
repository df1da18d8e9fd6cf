#include <alpaka/alpaka.hpp>

using namespace alpaka;

struct Undeclared;
using Cells = std::span<int>;
using Texts = std::span<std::string>;

template<>
struct alpaka::trait::MemorySpace<Cells> : std::type_identity<Undeclared>
{
};

void misuse(QueueCpuBlocking& queue, Cells cells, Texts texts, BufCpu<std::string, DimInt<1>, int>& buffer)
{
#if CASE == 0
    std::pair<int, int> pairs[2];
    fill(queue, std::span(pairs), {1, 2});
#elif CASE == 1 // expect: Nothing is known to reach this memory space.*IsReachable
    forEach<TagCpuSerial>(queue, 1, [](auto const&, int, auto) {}, cells);
#elif CASE == 2 // expect: Nothing is known to reach this memory space.*IsReachable
    memset(queue, cells, 0);
#elif CASE == 3 // expect: own resources: use plain data
    memcpy(queue, texts, texts);
#elif CASE == 4 // expect: own resources: use plain data
    memset(queue, buffer, 0);
#elif CASE == 5 // expect: own resources: use plain data
    fill(queue, access(texts), "text");
#elif CASE == 6 // expect: own resources: use plain data
    auto table = asConstant(createView(DevCpu{}, texts));
#endif
}
