// Accelerators and tags, work divisions, and the ranges that share work among threads.

#include "Launching.hpp"

#include <climits>
#include <random>
#include <sstream>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    struct Nothing
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&) const
        {
        }
    };

    using Shape = GridBlockExtentSubDivRestrictions;

    //! The first promise of getValidWorkDiv that `workDiv` breaks, or "".
    template<typename TConfig, typename TDim, typename TIdx>
    auto brokenPromise(TConfig const& config, WorkDivMembers<TDim, TIdx> const& workDiv, AccDevProps<TDim, TIdx> limits)
        -> std::string
    {
        auto const blocks = castVec<long>(workDiv.m_gridBlockExtent);
        auto const threads = castVec<long>(workDiv.m_blockThreadExtent);
        if(threads.prod() > limits.m_blockThreadCountMax)
            return "threads in a block";
        for(std::size_t d = 0; d != TDim::value; ++d)
        {
            long const elems = std::min(config.threadElemExtent[d], config.gridElemExtent[d]);
            auto const needed = (config.gridElemExtent[d] + elems - 1) / elems;
            auto const spare = blocks[d] * threads[d] - needed;
            if(workDiv.m_threadElemExtent[d] != elems)
                return "elements as asked";
            if(spare < 0 || spare >= (config.blockThreadMustDivideGridThreadExtent ? 1 : threads[d]))
                return "cover";
            if(blocks[d] * threads[d] - 1 > std::numeric_limits<TIdx>::max())
                return "every thread has an index";
            if(blocks[d] > limits.m_gridBlockExtentMax[d] || threads[d] > limits.m_blockThreadExtentMax[d])
                return "limits along a dimension";
        }
        bool const mustBeEqual = config.gridBlockExtentSubDivRestrictions == Shape::EqualExtent;
        return mustBeEqual && threads.min() != threads.max() ? "equal sides" : "";
    }

    //! All sizes are below 65,536, the least limit on blocks, so a work division always exists.
    template<typename TAcc>
    void checkRandomGrids()
    {
        constexpr int sizes[] = {1, 2, 3, 7, 12, 64, 97, 360, 1000, 1021, 1024, 1031, 4096, 30030, 32749, 32767};
        auto const dev = deviceOf<AccToTag<TAcc>>();
        auto const limits = getAccDevProps<TAcc>(dev);
        std::mt19937 random(5);
        for(int round = 0; round != 300; ++round)
        {
            KernelCfg<TAcc> config;
            for(std::size_t d = 0; d != Dim<TAcc>::value; ++d)
            {
                config.gridElemExtent[d] = static_cast<Idx<TAcc>>(sizes[random() % 16]);
                config.threadElemExtent[d] = static_cast<Idx<TAcc>>(random() % 2 == 0 ? 1 : sizes[random() % 6]);
            }
            config.blockThreadMustDivideGridThreadExtent = round % 2 == 0;
            config.gridBlockExtentSubDivRestrictions = static_cast<Shape>(round % 3);
            auto const workDiv = getValidWorkDiv(config, dev, Nothing{});
            INFO("round " << round << ": " << config.gridElemExtent << " became " << workDiv);
            REQUIRE(brokenPromise(config, workDiv, limits) == "");
            REQUIRE(isValidWorkDiv<TAcc>(workDiv, dev));
        }
    }

    //! Counts the visits to each index from `first` to `end`, in one decimal digit for each range.
    struct Visit
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, int first, int end) const
        {
            auto const size = static_cast<std::size_t>(end - first);
            for(auto const i : uniformElements(acc, first, end))
                atomicAdd(acc, &report[i - first], 1);
            for(auto const group : uniformGroups(acc, size))
            {
                syncBlockThreads(acc);
                for(auto const [global, local] : uniformGroupElements(acc, group, size))
                    atomicAdd(
                        acc,
                        &report[global],
                        global == group * getWorkDiv<Block, Elems>(acc)[0] + local ? 10 : 0);
            }
            for([[maybe_unused]] auto const group : independentGroups(acc, 3))
                for(auto const i : independentGroupElements(acc, first, end))
                    atomicAdd(acc, &report[i - first], 100);
        }
    };

    struct Visit2D
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, Vec<DimInt<2>, int> extent) const
        {
            for(auto const index : uniformElementsND(acc, extent))
                atomicAdd(acc, &report[mapIdx<1>(index, extent)], 1);
            for(auto const y : uniformElementsAlongY(acc, extent.y()))
                for(auto const x : uniformElementsAlongX(acc, extent.x()))
                    atomicAdd(acc, &report[y * extent.x() + x], 10);
            if(extent != getWorkDiv<Grid, Elems>(acc))
                return;
            for(auto const index : uniformElementsND(acc))
                atomicAdd(acc, &report[mapIdx<1>(index, extent)], 100);
            for(auto const y : uniformElementsAlong<0>(acc))
                for(auto const group : uniformGroupsAlongX(acc))
                    for(auto const x : uniformGroupElementsAlongX(acc, group))
                        atomicAdd(acc, &report[y * extent.x() + x.global], 1000);
        }
    };
} // namespace

BACKEND_TEST("a tag and its accelerator name each other")
{
    using Acc = TagToAcc<TestType, DimInt<2>, short>;
    static_assert(std::is_same_v<AccToTag<Acc>, TestType> && std::is_empty_v<TestType>);
    static_assert(accMatchesTags<Acc, TagGpuHipRt, TestType> && !accMatchesTags<Acc>);
    static_assert(accMatchesTags<Acc, TagCpuSerial> == std::is_same_v<TestType, TagCpuSerial>);
    static_assert(isAccelerator<Acc> && concepts::Acc<Acc> && concepts::Tag<TestType> && !concepts::Acc<TestType>);
    static_assert(Dim<Acc>::value == 2 && std::is_same_v<Idx<Acc>, short> && AccIsEnabled<TestType>::value);
    static_assert(isSingleThreadAcc<Acc> == accMatchesTags<Acc, TagCpuSerial, TagCpuOmp2Blocks, TagCpuTbbBlocks>);
    CHECK(getAccName<Acc>() == "Acc" + TestType::get_name().substr(3) + "<2,short>");

    auto const dev = deviceOf<TestType>();
    auto const limits = getAccDevProps<Acc>(dev);
    CHECK(limits.m_multiProcessorCount >= 1);
    CHECK(limits.m_gridBlockExtentMax == Vec<DimInt<2>, short>::all(SHRT_MAX));
    CHECK(limits.m_gridBlockCountMax == SHRT_MAX);
    CHECK(limits.m_blockThreadCountMax == threadsOf<TestType>(1024));
    CHECK(limits.m_sharedMemSizeBytes >= 47 * std::size_t{1024});
    CHECK(limits.m_globalMemSizeBytes == getMemBytes(dev));
}

TEST_CASE("a work division multiplies its levels, compares and prints")
{
    WorkDivMembers<DimInt<2>, int> const workDiv({2, 3}, {5, 7}, {11, 13});
    CHECK(workDiv == WorkDivMembers{Vec{2, 3}, Vec{5, 7}, Vec{11, 13}});
    CHECK(workDiv != WorkDivMembers{Vec{2, 3}, Vec{5, 7}, Vec{11, 1}});
    CHECK(getWorkDiv<origin::Grid, unit::Blocks>(workDiv) == Vec{2, 3});
    CHECK(getWorkDiv<Grid, Threads>(workDiv) == Vec{10, 21});
    CHECK(getWorkDiv<Grid, Elems>(workDiv) == Vec{110, 273});
    CHECK(getWorkDiv<Block, Threads>(workDiv) == Vec{5, 7});
    CHECK(getWorkDiv<Block, Elems>(workDiv) == Vec{55, 91});
    CHECK(getWorkDiv<Thread, Elems>(workDiv) == Vec{11, 13});
    CHECK(mapIdx<1>(Vec{1, 2, 3}, Vec{2, 4, 5}) == Vec{33});
    CHECK(mapIdx<3>(Vec{33}, Vec{2, 4, 5}) == Vec{1, 2, 3});
    CHECK(TagCpuSerial::get_name() == "TagCpuSerial");
    std::ostringstream text;
    text << workDiv;
    CHECK(text.str() == "{gridBlockExtent: (2, 3), blockThreadExtent: (5, 7), threadElemExtent: (11, 13)}");
}

BACKEND_TEST("getValidWorkDiv covers random grids within the limits")
{
    checkRandomGrids<TagToAcc<TestType, DimInt<3>, short>>();
}

BACKEND_TEST("getValidWorkDiv fills its blocks, and copes with large primes and empty grids")
{
    using Acc = TagToAcc<TestType, DimInt<2>, int>;
    auto const dev = deviceOf<TestType>();
    auto const limits = getAccDevProps<Acc>(dev);
    auto const divide = [&](KernelCfg<Acc> const& config)
    {
        auto const workDiv = getValidWorkDiv(config, dev, Nothing{});
        CHECK(brokenPromise(config, workDiv, limits) == "");
        return workDiv.m_blockThreadExtent;
    };
    int const side = threadsOf<TestType>(32);
    CHECK(divide({{4096, 4096}}) == Vec{1, side * side});
    CHECK(divide({{4096, 4096}, {1, 1}, true, Shape::EqualExtent}) == Vec{side, side});
    CHECK(divide({{4096, 4096}, {1, 1}, true, Shape::CloseToEqualExtent}) == Vec{side, side});
    CHECK(divide({{1, INT_MAX}}) == Vec{1, 1});
    CHECK(divide({{1, INT_MAX}, {1, 1}, false}) == Vec{1, side * side});
    divide({{1000003, 4096}, {1, 1}, false});
    divide({{1 << 20, 4096}});
    if(limits.m_gridBlockExtentMax.y() < 1000003)
        checkRefused([&] { divide({{1000003, 1}}); }, {"1000003", std::to_string(limits.m_gridBlockExtentMax.y())});

    CHECK(getWorkDiv<Grid, Elems>(getValidWorkDiv(KernelCfg<Acc>{{0, 5}}, dev, Nothing{})) == Vec{0, 5});
    checkRefused([&] { divide({{4, -4}}); }, {"-4"});
    checkRefused([&] { divide({{4, 4}, {1, 0}}); }, {"(1, 0)"});
}

BACKEND_TEST("the ranges give each index once on any grid, up to the index type's maximum")
{
    std::mt19937 random(7);
    auto const upTo = [&](int most) { return 1 + static_cast<int>(random() % static_cast<unsigned>(most)); };
    auto const check = [](WorkDiv1 const& workDiv, int first, int size)
    {
        INFO(workDiv << " from " << first);
        checkAllAre(reportOfExec<TestType>(size, workDiv, Visit{}, first, first + size), 311);
    };
    for(int round = 0; round != 30; ++round)
    {
        int const size = upTo(300) - 1;
        WorkDiv1 const workDiv{upTo(5), threadsOf<TestType>(upTo(9)), upTo(7)};
        check(workDiv, round % 2 == 0 ? INT_MAX - size : upTo(20) - 10, size);
    }
    check({3, 1, 1}, 0, 0);
    // The grid holds more elements than an int can count.
    check({9, threadsOf<TestType>(2), 1 << 29}, INT_MAX - 100, 100);
}

BACKEND_TEST("the ranges work along each dimension, and span the launch by default")
{
    auto const threads = Vec{threadsOf<TestType>(2), threadsOf<TestType>(3)};
    WorkDivMembers const workDiv{Vec{3, 2}, threads, Vec{2, 4}};
    for(auto const& extent : {Vec{1, 1}, Vec{29, 53}, Vec{0, 5}, getWorkDiv<Grid, Elems>(workDiv)})
        checkAllAre(
            reportOfExec<TestType>(extent.prod(), workDiv, Visit2D{}, extent),
            extent == getWorkDiv<Grid, Elems>(workDiv) ? 1111 : 11);
}
