// exec, forEach and transform, and what their arguments become.

#include "Launching.hpp"

#include <array>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    template<typename TAcc, typename TOrigin, typename TUnit>
    ALPAKA_FN_ACC auto flatIndex(TAcc const& acc) -> int
    {
        return mapIdx<1>(getIdx<TOrigin, TUnit>(acc), getWorkDiv<TOrigin, TUnit>(acc))[0];
    }

    //! Adds 1 to the thread's own cell if its indices agree with each other and with `workDiv`.
    struct CountThreads
    {
        template<typename TAcc, typename TReport, typename TWorkDiv>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, TWorkDiv const& workDiv) const
        {
            static_assert(std::is_same_v<TAcc, TagToAcc<AccToTag<TAcc>, Dim<TWorkDiv>, int>>);
            auto const thread = getIdx<Block, Threads>(acc);
            auto const block = getIdx<Grid, Blocks>(acc);
            auto const cell = flatIndex<TAcc, Grid, Threads>(acc);
            bool const agree = TWorkDiv(acc) == workDiv && (thread < workDiv.m_blockThreadExtent).all()
                && getIdx<Grid, Threads>(acc) == block * workDiv.m_blockThreadExtent + thread
                && oncePerBlock(acc) == (thread.sum() == 0) && oncePerGrid(acc) == (cell == 0);
            atomicAdd(acc, &report[cell], agree ? 1 : 100);
        }
    };

    template<typename TTag, typename TDim>
    void checkEachThreadOnce(Vec<TDim, int> const& blocks, Vec<TDim, int> threads)
    {
        threads = isSingleThreadAcc<TTag> ? threads.ones() : threads;
        WorkDivMembers const workDiv(blocks, threads, threads.all(2));
        INFO(workDiv);
        auto const run
            = [&] { checkAllAre(reportOfExec<TTag>((blocks * threads).prod(), workDiv, CountThreads{}, workDiv), 1); };
        if(isValidWorkDiv<TagToAcc<TTag, TDim, int>>(workDiv, deviceOf<TTag>()))
            run();
        else
        {
            CHECK(blocks.max() > 65535);
            checkRefused(run, {std::to_string(blocks.max()), "65535"});
        }
    }

    struct CountIndices
    {
        template<typename TAcc, typename TIndex, typename TReport, typename TVec>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TIndex index, TReport report, TVec first, TVec extent) const
        {
            static_assert(std::is_same_v<TIndex, std::conditional_t<Dim<TVec>::value == 1, Idx<TVec>, TVec>>);
            auto const cell = mapIdx<1>(castVec<int>(TVec(index) - first), castVec<int>(extent));
            atomicAdd(acc, &report[cell[0]], 1);
        }
    };

    template<typename TTag, typename TVec>
    void checkEachIndexOnce(TVec const& first, TVec const& extent)
    {
        INFO(first << extent);
        auto const box = [&]
        {
            if constexpr(Dim<TVec>::value == 1)
                return Box{first[0], (first + extent)[0]};
            else
                return Box{first, first + extent};
        }();
        checkAllAre(reportOfForEach<TTag>(castVec<int>(extent).prod(), box, CountIndices{}, first, extent), 1);
    }

    //! A type that joins by the argument trait: it is not trivially copyable, and arrives as a number.
    struct Digits
    {
        std::string text;
    };

    template<typename TDev>
    struct Scaled
    {
        AccessorOf<Buf<TDev, int, Dim1, std::size_t> const> values;
        int factor;
    };

    struct TakeArguments
    {
        int base;

        template<typename TAcc, typename TReport, typename TScaled>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            TReport report,
            double converted,
            std::array<int, 2> own,
            int const* pointer,
            TScaled const& scaled,
            int digits) const
        {
            own[1] += base;
            report[getIdx<Grid, Threads>(acc)]
                = own[1] + static_cast<int>(converted) + *pointer + scaled.values[1] * scaled.factor + digits;
        }
    };

    struct Subtract
    {
        ALPAKA_FN_ACC auto operator()(int a, int b) const -> int
        {
            return a - b;
        }
    };

    struct WithAcc
    {
        template<concepts::Acc TAcc>
        ALPAKA_FN_ACC auto operator()(TAcc const&, int value) const -> int
        {
            return 10 * value;
        }
    };

    struct Mark
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const&, TReport report, int /*sharedBytes*/) const
        {
            report[0] = 1;
        }
    };
} // namespace

template<>
struct alpaka::trait::KernelArg<Digits>
{
    template<typename TLaunch>
    static auto stage(TLaunch& /*launch*/, Digits const& digits) -> int
    {
        return std::stoi(digits.text);
    }

    ALPAKA_FN_HOST_ACC static auto bind(ThreadResources const& /*resources*/, int staged) -> int
    {
        return 10 * staged;
    }
};

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<Mark, TAcc>
{
    template<typename TVec, typename TReport>
    static auto getBlockSharedMemDynSizeBytes(Mark const&, TVec const&, TVec const&, TReport const&, int bytes) -> int
    {
        return bytes;
    }
};

BACKEND_TEST("exec runs each thread once, or refuses a grid that is too large")
{
    checkEachThreadOnce<TestType>(Vec{3, 2, 5}, Vec{2, 3, 4});
    checkEachThreadOnce<TestType>(Vec{3, 2, 5, 2}, Vec{2, 1, 3, 2});
    for(std::size_t d = 0; d != 4; ++d)
    {
        auto blocks = Vec{1, 1, 1, 1};
        blocks[d] = 65537;
        checkEachThreadOnce<TestType>(blocks, blocks.ones());
        if(d != 0)
            checkEachThreadOnce<TestType>(subVecEnd<DimInt<3>>(blocks), Vec{1, 1, 1});
    }
}

BACKEND_TEST("forEach visits each index of a Box once, up to the index type's limits")
{
    using Short = Vec<Dim1, short>;
    checkEachIndexOnce<TestType>(Short{0}, Short{32767});
    checkEachIndexOnce<TestType>(Short{-32768}, Short{5});
    checkEachIndexOnce<TestType>(Short{-3}, Short{0});
    checkEachIndexOnce<TestType>(Vec{1, -2, 2147483640}, Vec{3, 5, 7});
    checkEachIndexOnce<TestType>(Vec{0, 0, 0}, Vec{3, 0, 4});
    checkEachIndexOnce<TestType>(Vec{0, 0, 0}, Vec{65537, 1, 1});
    checkEachIndexOnce<TestType>(Vec{0, 0, 0}, Vec{1, 65537, 1});
    checkEachIndexOnce<TestType>(Vec{1, 2, 3, 4}, Vec{2, 3, 5, 7});
    checkRefused([] { checkEachIndexOnce<TestType>(Vec{5, 5, 5}, Vec{1, -1, -1}); }, {"(5, 5, 5)", "(6, 4, 4)"});
}

BACKEND_TEST("a task copies its kernel and arguments when it is made, and each thread gets its own")
{
    int const threads = threadsOf<TestType>(4);
    Report report(deviceOf<TestType>(), 3 * threads);
    auto table = makeBuf(report.queue, Ints{1000, 5000});
    TakeArguments kernel{1};
    int number = 200;
    std::array own{0, 30};
    Digits digits{"50000"};
    auto const task = createTaskKernel<Acc1<TestType>>(
        WorkDiv1(3, threads, 1),
        kernel,
        report.values,
        number,
        own,
        table.data(),
        bundle<Scaled<Dev<TestType>>>(table, 8),
        digits);
    kernel.base = number = own[1] = 0;
    digits.text = "0";
    enqueue(report.queue, task);
    checkAllAre(report.read(), 541231);
}

BACKEND_TEST("transform computes element by element, in place too")
{
    Report out(deviceOf<TestType>(), 3);
    auto const in = makeBuf(out.queue, Ints{1, 2, 3});
    transform<TestType>(out.queue, out.values, WithAcc{}, in);
    CHECK(out.read() == Ints{10, 20, 30});
    transform<TestType>(out.queue, out.values, Subtract{}, out.values, in);
    CHECK(out.read() == Ints{9, 18, 27});
    auto const shorter = makeBuf(out.queue, Ints{1, 2});
    checkRefused([&] { transform<TestType>(out.queue, out.values, WithAcc{}, shorter); }, {"(2)", "(3)"});
}

BACKEND_TEST("a launch beyond a limit throws before anything runs, and an empty one does nothing")
{
    using Acc = Acc1<TestType>;
    auto const dev = deviceOf<TestType>();
    Report report(dev, 1);
    auto const attributes = getFunctionAttributes<Acc>(dev, Mark{}, report.values, 0);
    int const threads = attributes.maxThreadsPerBlock;
    int const bytes = attributes.maxDynamicSharedSizeBytes;
    CHECK(threads == threadsOf<TestType>(1024));
    CHECK(bytes >= 47 * 1024);
    auto const launch = [&](WorkDiv1 const& workDiv, int sharedBytes)
    { exec<Acc>(report.queue, workDiv, Mark{}, report.values, sharedBytes); };
    auto const isValid = [&](WorkDiv1 const& workDiv, int sharedBytes)
    { return isValidWorkDiv<Acc>(workDiv, dev, Mark{}, report.values, sharedBytes); };

    checkRefused([&] { launch({1, threads + 1, 1}, 0); }, {std::to_string(threads + 1), std::to_string(threads)});
    checkRefused([&] { launch({1, 1, 1}, bytes + 1); }, {std::to_string(bytes + 1), std::to_string(bytes)});
    checkRefused([&] { launch({1, 1, 1}, -8); }, {"-8"});
    checkRefused([&] { launch({-2, 1, 1}, 0); }, {"-2"});
    CHECK_FALSE(isValid({1, threads + 1, 1}, 0));
    CHECK_FALSE(isValid({1, 1, 1}, bytes + 1));
    launch({0, 1, 1}, 0);
    launch({1, 0, 1}, 0);
    launch({1, 1, 0}, 0);
    CHECK(report.read() == Ints{0});

    CHECK(isValid({1, threads, 1}, bytes));
    launch({1, 1, 1}, bytes);
    CHECK(report.read() == Ints{1});

    if(getDevCount(Platform<Acc>{}) > 1)
    {
        report.queue = makeQueue<TestType>(1);
        checkRefused([&] { launch({1, 1, 1}, 0); }, {"device 1", "device 0"});
    }
}
