// The established ways to build, pick from and map indices, pitches and work divisions.

#include "Launching.hpp"
#include "MemoryChecks.hpp"

#include <random>

namespace shapes
{
    using alpaka::DimInt;
    using alpaka::Vec;
    using alpaka::test::Ints;
    using Vec2 = Vec<DimInt<2>, int>;
    using Vec3 = Vec<DimInt<3>, int>;
    using Shorts = Vec<DimInt<2>, short>;

    struct OffsetByOneType
    {
        template<typename TVec>
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto report, TVec const& at, TVec pitches) const
        {
            report[0] = (at * pitches).sum();
        }
    };
} // namespace shapes

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<shapes::OffsetByOneType, TAcc>
{
    template<typename TVec>
    static auto getBlockSharedMemDynSizeBytes(auto, auto, auto, auto /*report*/, TVec const& /*at*/, TVec pitches)
    {
        return pitches.x();
    }
};

namespace shapes
{
    struct WidePitch
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, auto report, auto pitches) const
        {
            auto const [row, element] = pitches;
            report[0] = static_cast<int>(row + element);
        }
    };

    struct UseHelpers
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto report, int three) const
        {
            alpaka::test::Checks const check(acc, report);
            auto const thread = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
            check(alpaka::getIdxThreadFirstElem(acc)[0] == 5 * thread[0]);
            Vec3 const multiples([three](std::size_t d) { return three * static_cast<int>(d); });
            check(alpaka::subVecFromIndices<std::index_sequence<2, 1>>(multiples) == Vec2{6, 3});
            check(alpaka::mapIdx<1, 2>(Vec2{1, 2}, Vec2{4, three})[0] == 5);
            check(alpaka::mapIdxPitchBytes<2>(Vec{three + 16}, Vec2{8, 1}) == Vec2{2, 3});
            check(alpaka::core::intPow(three, 4) == 81 && alpaka::core::nthRootFloor(80, three) == 4);
            check(alpaka::math::floatEqualExactNoWarning(0.5F * static_cast<float>(three), 1.5F));
            int digits = 0;
            alpaka::meta::ndLoopIncIdx(Vec2{2, 2}, [&](Vec2 at) { digits = 10 * digits + 2 * at.y() + at.x(); });
            check(digits == 123);
            check(alpaka::meta::foldr([](int a, int b) { return a - b; }, 10, three, 1) == 8);
            int ALPAKA_DEVICE_VOLATILE const value = three;
            check(std::is_volatile_v<decltype(value)> == (ALPAKA_DEVICE_PASS == 1) && value == 3);
        }
    };

    inline auto viewWithRowPitch(int bytes)
    {
        static int first;
        return alpaka::createView(alpaka::DevCpu{}, &first, Shorts{2, 1}, Vec2{bytes, 4});
    }

    inline auto limitsOf(Vec2 blocks, int blockCount, Vec2 threads, int threadCount)
        -> alpaka::AccDevProps<DimInt<2>, int>
    {
        return {1, blocks, blockCount, threads, threadCount, Vec2{4, 4}, 8, 0, 0};
    }

    //! Callable, but as a Vec's argument a value.
    struct Profile : Vec2
    {
        constexpr auto operator()(int /*at*/) const -> int
        {
            return -1;
        }

        constexpr operator short() const
        {
            return 7;
        }
    };

    // clang-format off
    static_assert(Vec2(Profile{{3, 4}}) == Vec2{3, 4} && Vec<DimInt<1>, short>(Profile{})[0] == 7);
    static_assert(Vec<DimInt<0>, int>([](auto d) { return std::get<d>(std::tuple<>{}); }).size() == 0);
    static_assert(Vec3([](auto d) { return d.value * d.value; }) == Vec3{0, 1, 4});
    static_assert(Vec3([next = 7](std::size_t) mutable { return next++; }) == Vec3{7, 8, 9});
    static_assert(Vec<DimInt<1>, bool>([](std::size_t) { return false; }).none());
    static_assert(!std::is_convertible_v<int (*)(std::size_t), Vec3>);
    static_assert(alpaka::subVecFromIndices<std::integer_sequence<int, 2, 0, 2>>(Vec3{4, 5, 6}) == Vec3{6, 4, 6});
    static_assert(alpaka::subVecFromIndices<std::index_sequence<>>(Vec3{}).size() == 0);
    static_assert(alpaka::mapIdx<2, 1>(Vec{7}, Vec2{3, 5}) == Vec2{1, 2});
    static_assert(alpaka::mapIdxPitchBytes<2>(Vec2{1, 2}, Vec2{9, 1}) == Vec2{1, 2});
    static_assert(alpaka::mapIdxPitchBytes<1>(Vec3{1, 2, 3}, Vec3{100, 10, 4})[0] == 123);
    static_assert(alpaka::WorkDivMembers<DimInt<2>, int>{Vec2{5, 7}, Vec3{9, 2, 3}, Vec{1U, 1U, 6U, 8U}}
                  == alpaka::WorkDivMembers{Vec2{5, 7}, Vec2{2, 3}, Vec2{6, 8}});
    static_assert(alpaka::core::intPow(0, 0) == 1 && alpaka::core::intPow(-2, 31) == std::numeric_limits<int>::min());
    static_assert(alpaka::core::nthRootFloor(~std::uint64_t{}, 2) == 0xFFFFFFFF);
    static_assert(alpaka::core::nthRootFloor(~std::uint64_t{}, 1) == ~std::uint64_t{});
    static_assert(alpaka::core::nthRootFloor(0, 3) == 0 && alpaka::core::nthRootFloor(1 << 30, 1 << 30) == 1);
    // clang-format on

    BACKEND_TEST("kernels can use the helpers for indices and numbers")
    {
        int const threads = alpaka::test::threadsOf<TestType>(4);
        CHECK(
            alpaka::test::reportOfExec<TestType>(2, alpaka::test::WorkDiv1(3, threads, 5), UseHelpers{}, 3)
            == Ints{0, 3 * threads});
    }

    BACKEND_TEST("pitches are a Vec of the index type, and byte strides one of size_t")
    {
        alpaka::test::WorkDiv1 const one(1, 1, 1);
        auto const launch = [&](auto const&... all) { return alpaka::test::reportOfExec<TestType>(1, one, all...); };
        CHECK(launch(OffsetByOneType{}, Shorts{1, -3}, getPitchesInBytes(viewWithRowPitch(32764))) == Ints{32752});
        CHECK_REFUSED("(32768, 4)*32767*getByteStrides", getPitchesInBytes(viewWithRowPitch(32768)));
        CHECK(launch(WidePitch{}, getByteStrides(viewWithRowPitch(32768))) == Ints{32772});
    }

    TEST_CASE("a byte offset that the index type cannot hold is refused")
    {
        CHECK(alpaka::mapIdxPitchBytes<1>(Shorts{1, 767}, Shorts{32000, 1})[0] == 32767);
        CHECK_REFUSED("32768*32767", alpaka::mapIdxPitchBytes<1>(Shorts{1, 768}, Shorts{32000, 1}));
    }

    TEST_CASE("the last components of a window's origin, extents and pitches")
    {
        auto cube = alpaka::allocBuf<char>(alpaka::DevCpu{}, Vec3{5, 6, 7});
        auto const window = createSubView(cube, Vec3{2, 3, 4}, Vec3{3, 2, 1});
        CHECK(Vec3{getOffsetZ(window), getOffsetY(window), getOffsetX(window)} == Vec3{3, 2, 1});
        CHECK(getOffsetVec(window) == Vec3{3, 2, 1});
        CHECK(alpaka::getOffsetZ(Vec2{4, 5}) == 0);
        CHECK(alpaka::getOffsetVecEnd<DimInt<2>>(window) == Vec2{2, 1});
        CHECK(alpaka::getExtentVecEnd<DimInt<2>>(window) == Vec2{3, 4});
        CHECK(alpaka::getPitchBytesVecEnd<DimInt<2>>(window) == Vec2{7, 1});
        CHECK(alpaka::getPitchBytesVecEnd<DimInt<1>>(viewWithRowPitch(32768))[0] == 4);
        CHECK_REFUSED("(32768, 4)*32767", alpaka::getPitchBytesVecEnd<DimInt<2>>(viewWithRowPitch(32768)));

        int visits = 0;
        auto const mapBothWays = [&](Vec3 const& at)
        {
            auto const offset = alpaka::mapIdxPitchBytes<1>(at, getPitchesInBytes(window));
            CHECK(alpaka::mapIdx<1>(at, getExtents(window))[0] == visits++);
            CHECK(offset[0] == &window[at] - window.data());
            CHECK(alpaka::mapIdxPitchBytes<3>(offset, getPitchesInBytes(window)) == at);
        };
        alpaka::meta::ndLoopIncIdx(getExtents(window), mapBothWays);
        alpaka::meta::ndLoopIncIdx(Vec3{2, 0, 4}, mapBothWays);
        alpaka::meta::ndLoopIncIdx(Vec<DimInt<0>, int>{}, [&](auto) { ++visits; });
        CHECK(visits == 2 * 3 * 4 + 1);
    }

    TEST_CASE("an integer root is the last number whose power fits")
    {
        for(int n = 1; n != 6; ++n)
            for(std::int64_t root = 1; root != 50; ++root)
            {
                auto const power = alpaka::core::intPow(root, n);
                REQUIRE(power == std::llround(std::pow(root, n)));
                REQUIRE(alpaka::core::nthRootFloor(power, n) == root);
                REQUIRE(alpaka::core::nthRootFloor(power - 1, n) == root - 1);
            }
    }

    TEST_CASE("a work division keeps within the limits that a program states")
    {
        using Shape = alpaka::GridBlockExtentSubDivRestrictions;
        std::mt19937 random(1);
        auto const upTo = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
        for(int round = 0; round != 300; ++round)
        {
            auto const props = limitsOf(Vec2{500, 500}, 250'000, Vec2{upTo(40), upTo(40)}, upTo(300));
            Vec2 const grid{upTo(500), upTo(500)};
            int const limit = upTo(64) - 1;
            bool const exact = upTo(2) == 1;
            auto const shape = static_cast<Shape>(upTo(3) - 1);
            auto const workDiv = subDivideGridElems(grid, Vec2::ones(), props, limit, exact, shape);
            auto const threads = workDiv.m_blockThreadExtent;
            auto const spare = alpaka::getWorkDiv<alpaka::Grid, alpaka::Elems>(workDiv) - grid;
            CAPTURE(round, workDiv);
            REQUIRE((threads <= props.m_blockThreadExtentMax).all());
            REQUIRE(threads.prod() <= std::min(props.m_blockThreadCountMax, limit == 0 ? 300 : limit));
            REQUIRE((spare >= Vec2::zeros() && spare < (exact ? Vec2::ones() : threads)).all());
            REQUIRE((shape != Shape::EqualExtent || threads.x() == threads.y()));
        }

        auto const props = limitsOf(Vec2{10, 20}, 100, Vec2{4, 8}, 16);
        CHECK(subDivideGridElems({6, 32}, {1, 2}, props) == alpaka::WorkDivMembers{Vec2{3, 2}, Vec2{2, 8}, Vec2{1, 2}});
        CHECK_REFUSED("(11, 1) blocks*(10, 20)", subDivideGridElems({11, 1}, {1, 1}, props));
        CHECK_REFUSED("(3, 3) elements*8 in all", subDivideGridElems({9, 9}, {3, 3}, props));
        CHECK_REFUSED("-1 threads", subDivideGridElems({1, 1}, {1, 1}, props, -1));
        CHECK_REFUSED("at least 1", subDivideGridElems({1, 1}, {1, 1}, limitsOf(Vec2{1, 1}, 1, Vec2{1, 1}, 0)));
    }

    TEST_CASE("each stated limit can make a work division invalid")
    {
        auto const props = limitsOf(Vec2{10, 20}, 100, Vec2{4, 8}, 16);
        auto const valid = [&](Vec2 blocks, Vec2 threads, Vec2 elems, auto... attributes)
        {
            alpaka::WorkDivMembers<DimInt<2>, int> workDiv;
            workDiv.m_gridBlockExtent = blocks;
            workDiv.m_blockThreadExtent = threads;
            workDiv.m_threadElemExtent = elems;
            return isValidWorkDiv(workDiv, props, attributes...);
        };
        auto const one = Vec2::ones();
        CHECK(valid({5, 20}, {2, 8}, {2, 4}));
        CHECK_FALSE((valid({11, 1}, one, one) || valid({6, 20}, one, one) || valid({-1, -1}, one, one)));
        CHECK_FALSE((valid(one, {5, 1}, one) || valid(one, {3, 8}, one)));
        CHECK_FALSE((valid(one, one, {1, 5}) || valid(one, one, {3, 3})));
        alpaka::KernelFunctionAttributes attributes;
        attributes.maxThreadsPerBlock = 8;
        CHECK(valid(one, {2, 4}, one, attributes));
        CHECK_FALSE(valid(one, {3, 3}, one, attributes));
        CHECK(isValidAccDevProps(alpaka::getAccDevProps<alpaka::AccCpuSerial<DimInt<2>, int>>(alpaka::DevCpu{})));
        CHECK_FALSE(isValidAccDevProps(limitsOf(Vec2{1, 0}, 1, one, 1)));
    }
} // namespace shapes
