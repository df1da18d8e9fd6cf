#include <alpaka/simd.hpp>

using namespace alpaka;

void misuse()
{
    using Tag = TagCpuSerial;
    [[maybe_unused]] auto const queue = makeQueue<Tag>();
    std::vector<float> values(4);
    [[maybe_unused]] auto const line = access(values);
    [[maybe_unused]] Lanes<int, 4> const i{0};
    [[maybe_unused]] Pack<float, 4> const pack{};

#if CASE == 1 // expect: must be generic in its width.*take the lanes as auto
    forEachSimd<Tag, float>(queue, 4, [](auto const&, Lanes<int, simdWidth<Tag, float>>) {});
#elif CASE == 2 // expect: must be generic in its width.*take the lanes as auto
    forEachLanes<4>(0, 4, [](int) {});
#elif CASE == 3 // expect: differ in width.*write auto
    forEachLanes<4>(0, 4, [&](auto at) { [[maybe_unused]] Pack<float, 4> const x = load(line, at); });
#elif CASE == 4 // expect: differ in width.*write auto
    forEachLanes<4>(0, 4, [&](auto at) { store(line, at, pack); });
#elif CASE == 5 // expect: cannot branch on a Mask.*alpaka::select
    if(pack > 0)
        return;
#elif CASE == 6 // expect: For Lanes, write load
    line[i] = 0;
#elif CASE == 7 // expect: would cut off this number's fraction.*convert<double>
    auto const x = i.indices() * 0.5;
#elif CASE == 8 // expect: differ in their element type.*convert<T>
    auto const x = pack + i.indices();
#elif CASE == 9 // expect: compute with lanes.indices
    auto const x = i * 0.5F;
#elif CASE == 10 // expect: select each member
    auto const x = select(pack > 0, std::array{pack}, std::array{pack});
#elif CASE == 11 // expect: for a pack of indices, write gather
    auto const x = load(line, i.indices());
#elif CASE == 12 // expect: for a pack of indices, write a
    store(line, i.indices(), pack);
#elif CASE == 13 // expect: one value for all lanes, or of one for each
    Pack<float, 4> const x{1, 2};
#endif
}
