// Work divisions whose sizes are known at compile time.

#include "Launching.hpp"

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    //! Sums each tile of `values` by way of a shared array that the launch sizes.
    struct SumTiles
    {
        template<typename TAcc, typename TReport, typename TValues>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport sums, TValues values) const
        {
            constexpr std::size_t tileSize = staticWorkDiv<Block, Elems, TAcc>;
            auto const tile = declareSharedArray<int, 0, tileSize>(acc);
            int const group = getIdx<Grid, Blocks>(acc)[0];
            for(auto const [global, local] : uniformGroupElements(acc, group))
                tile[local] = global < static_cast<int>(values.size()) ? values[global] : 0;
            syncBlockThreads(acc);
            if(!oncePerBlock(acc))
                return;
            ALPAKA_UNROLL()
            for(std::size_t i = 0; i != tileSize; ++i)
                sums[group] += tile[i];
        }
    };

    //! Takes the accelerator by its name, as kernels that predate static sizes do.
    template<typename TAcc>
    struct ReportSizes
    {
        template<typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report) const
        {
            static_assert(staticWorkDiv<Thread, Elems, TAcc> == dynamic);
            auto const sizes = concatVec(getWorkDiv<Grid, Blocks>(acc), getWorkDiv<Block, Elems>(acc));
            for(int i = 0; oncePerGrid(acc) && i != 4; ++i)
                report[i] = sizes[i];
            for(auto const index : uniformElementsND(acc))
                atomicAdd(acc, &report[4], 1 + index.x());
        }
    };

    template<typename TAcc>
    struct ReportMixedSizes
    {
        template<typename TStaticAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TStaticAcc const& acc, TReport report) const
        {
            static_assert(staticWorkDiv<Grid, Blocks, TStaticAcc, 0> == 3);
            static_assert(staticWorkDiv<Grid, Blocks, TStaticAcc, 1> == dynamic);
            static_assert(staticWorkDiv<Block, Threads, TStaticAcc, 1> == dynamic);
            static_assert(staticWorkDiv<Grid, Elems, TStaticAcc, 0> == 6);
            static_assert(staticWorkDiv<Thread, Elems, TStaticAcc, 1> == 4);
            static_assert(!std::is_same_v<TStaticAcc, TAcc> && accMatchesTags<TStaticAcc, AccToTag<TAcc>>);
            static_assert(std::is_same_v<Dev<TStaticAcc>, Dev<TAcc>> && Dim<TStaticAcc>::value == 2);
            ReportSizes<TAcc>{}(acc, report);
        }
    };

    struct AskForElems
    {
        template<typename TAcc>
        ALPAKA_FN_HOST_ACC void operator()(TAcc const&) const
        {
        }
    };
} // namespace

template<>
struct alpaka::trait::BlockSharedMemDynSizeBytes<AskForElems, AccCpuSerial<Dim1, int>>
{
    static auto getBlockSharedMemDynSizeBytes(AskForElems const&, Vec<Dim1, int> const&, Vec<Dim1, int> const& elems)
    {
        return elems[0];
    }
};

BACKEND_TEST("tiles of different static sizes run on one queue, and size a shared array")
{
    Report report(deviceOf<TestType>(), 3);
    auto const ones = makeBuf(report.queue, Ints(70, 1));
    auto const small = tileWorkDiv<TestType>(70, Extents<int, 32>{});
    static_assert(staticWorkDiv<Block, Threads, decltype(small)> == threadsOf<TestType>(32));
    static_assert(staticWorkDiv<Grid, Blocks, decltype(small)> == dynamic);
    exec<TestType>(report.queue, small, SumTiles{}, report.values, ones);
    CHECK(report.read() == Ints{32, 32, 6});
    exec<Acc1<TestType>>(report.queue, tileWorkDiv<TestType>(70, Extents<int, 64>{}), SumTiles{}, report.values, ones);
    exec<TestType>(report.queue, tileWorkDiv<TestType>(0, Extents<int, 32>{}), SumTiles{}, report.values, ones);
    CHECK(report.read() == Ints{96, 38, 6});
}

BACKEND_TEST("any size may be static, and a kernel that names the accelerator still runs")
{
    using Acc = TagToAcc<TestType, DimInt<2>, int>;
    int const threads = threadsOf<TestType>(5);
    auto const workDiv
        = makeWorkDiv(Extents<int, 3, dynamic>{2}, Extents<int, 1, dynamic>{threads}, Extents<int, 2, 4>{});
    int const width = 8 * threads;
    CHECK(
        reportOfExec<TestType>(5, workDiv, ReportMixedSizes<Acc>{})
        == Ints{3, 2, 2, 4 * threads, 6 * width * (width + 1) / 2});

    auto const dev = deviceOf<TestType>();
    auto const tooMany = makeWorkDiv(Extents<int, 3, dynamic>{2}, Extents<int, 1, dynamic>{1025}, Extents<int, 2, 4>{});
    CHECK(isValidWorkDiv<Acc>(workDiv, dev));
    CHECK_FALSE(isValidWorkDiv<Acc>(tooMany, dev));
    checkRefused([&] { reportOfExec<TestType>(5, tooMany, ReportMixedSizes<Acc>{}); }, {"1025"});
}

TEST_CASE("a run-time value that contradicts a static one throws, as does an empty tile")
{
    checkRefused([] { static_cast<void>(makeWorkDiv(4, 1, Extents<int, 16>{8})); }, {"8", "16"});
    checkRefused([] { static_cast<void>(tileWorkDiv<TagCpuSerial>(4, Extents<int, dynamic>{0})); }, {"(0)"});
}

TEST_CASE("the traits of a kernel see the plain accelerator in a static launch")
{
    auto const workDiv = makeWorkDiv(1, 1, Extents<int, 1000000>{});
    checkRefused([&] { exec<TagCpuSerial>(makeQueue<TagCpuSerial>(), workDiv, AskForElems{}); }, {"1000000 bytes"});
}
