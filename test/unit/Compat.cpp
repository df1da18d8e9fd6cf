// Names that exist for established programs, each spelt as those spell it.

#include "MemoryChecks.hpp"

#include <alpaka/example/ExampleDefaultAcc.hpp>
#include <alpaka/example/ExecuteForEachAccTag.hpp>
#include <alpaka/test/acc/TestAccs.hpp>

// alpaka.hpp brings these macros of Boost.Predef, which may still be included afterwards.
static_assert(ALPAKA_VERSION == BOOST_VERSION_NUMBER(2, 1, 0) && BOOST_COMP_NVCC == ALPAKA_COMP_NVCC);
static_assert(BOOST_COMP_GNUC == ALPAKA_COMP_GNUC && (BOOST_ARCH_PTX != 0) == (ALPAKA_ARCH_PTX != 0));

#include <boost/predef.h>

#if defined(ALPAKA_ACCELERATOR_NAMESPACE) || defined(ALPAKA_API_PREFIX) || defined(ALPAKA_UNARY_MATH_FN) \
    || defined(ALPAKA_BINARY_MATH_FN)
#    error "These names belong to programs."
#endif
#if ALPAKA_DEBUG >= ALPAKA_DEBUG_MINIMAL || ALPAKA_VERSION_MAJOR != 2 || ALPAKA_COMP_CLANG != BOOST_COMP_CLANG        \
    || !ALPAKA_LANG_CUDA != !BOOST_LANG_CUDA || !BOOST_LANG_HIP != !BOOST_COMP_HIP || !defined(BOOST_COMP_CLANG_CUDA) \
    || (BOOST_LANG_CUDA || BOOST_LANG_HIP) != ALPAKA_DEVICE_COMPILER || !ALPAKA_ARCH_PTX != !BOOST_ARCH_PTX
#    error "The macros disagree about the compiler."
#endif

namespace alpaka
{
    // NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
    template<class TElem, class TIdx, class TExtent, class TDev>
    auto allocBuf(TDev const&, TExtent const&);

    class HostOnlyTask;
} // namespace alpaka

using alpaka::test::Ints;

namespace
{
    using Dim1 = alpaka::DimInt<1>;
    using Dim2 = alpaka::DimInt<2>;
    using Vec2 = alpaka::Vec<Dim2, int>;
    using Serial = alpaka::AccCpuSerial<Dim1, int>;

    ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, int> total;
    ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, int> untouched;

    struct NoteName
    {
        template<typename TAcc>
        void operator()(std::vector<std::string>& names) const
        {
            ALPAKA_DEBUG_MINIMAL_LOG_SCOPE;
            ALPAKA_DEBUG_FULL_LOG_SCOPE;
            names.push_back(alpaka::AccToTag<TAcc>::get_name());
        }
    };
} // namespace

ALPAKA_STATIC_ACC_MEM_CONSTANT alpaka::DevGlobal<TAcc, int const[2][3]> weights;

namespace
{
    struct AddWeights
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename... TIndex>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void operator()(TAcc const& acc, TIndex...) const
        {
            ALPAKA_ASSERT_ACC(std::is_same_v<decltype(&total<TAcc>), int*>);
            ALPAKA_UNROLL(2)
            for(int row = 0; row < 2; ++row)
                alpaka::atomicAdd(acc, &total<TAcc>, weights<TAcc>.get()[row][2]);
        }
    };
} // namespace

ALPAKA_FN_EXTERN auto declaredElsewhere() -> int;

//! A view whose traits have static members.
struct StaticRow
{
    int* first;
    int count;
};

namespace alpaka::trait
{
    template<>
    struct DevType<StaticRow> : std::type_identity<DevCpu>
    {
    };

    template<>
    struct ElemType<StaticRow> : std::type_identity<int>
    {
    };

    template<>
    struct GetExtents<StaticRow>
    {
        auto operator()(StaticRow const& row) const
        {
            return Vec{row.count};
        }
    };

    template<>
    struct GetDev<StaticRow>
    {
        static inline int calls = 0;

        static auto getDev(StaticRow const& /*row*/) -> DevCpu
        {
            ++calls;
            return {};
        }
    };

    template<>
    struct GetPtrNative<StaticRow>
    {
        static auto getPtrNative(StaticRow const& row) -> int const*
        {
            return row.first;
        }

        static auto getPtrNative(StaticRow& row) -> int*
        {
            return row.first;
        }
    };

    template<typename TAcc>
    struct WarpSize<AddWeights, TAcc> : std::integral_constant<std::uint32_t, 32>
    {
    };
} // namespace alpaka::trait

template<typename TAcc>
inline constexpr bool isGpuAcc = false;

template<typename... Ts>
inline constexpr bool isGpuAcc<alpaka::AccGpuUniformCudaHipRt<Ts...>> = true;

static_assert(alpaka::trait::warpSize<AddWeights, Serial> == 32 && alpaka::trait::warpSize<NoteName, Serial> == 0);
static_assert(std::is_same_v<alpaka::Queue<Serial, alpaka::property::Blocking>, alpaka::QueueCpuBlocking>);
static_assert(std::is_same_v<alpaka::Queue<Serial, alpaka::property::NonBlocking>, alpaka::QueueCpuNonBlocking>);
static_assert(!alpaka::meta::DependentFalseType<int>::value);
static_assert(std::is_same_v<decltype(alpaka::core::declval<int>()), int&&>);
static_assert(alpaka::concepts::Tag<alpaka::TagGenericSycl> && !alpaka::AccIsEnabled<alpaka::TagCpuSycl>::value);
static_assert(!alpaka::accMatchesTags<Serial, alpaka::TagGpuSyclIntel, alpaka::TagFpgaSyclIntel>);
static_assert(alpaka::AccIsEnabled<alpaka::AccToTag<alpaka::ExampleDefaultAcc<Dim2, int>>>::value);

BACKEND_TEST("a device global is one variable for every kind of launch")
{
    using Acc = alpaka::TagToAcc<TestType, Dim1, int>;
    auto queue = alpaka::makeQueue<TestType>();
    auto const table = alpaka::test::countingBuf(queue, Vec2{2, 3});
    alpaka::memcpy(queue, weights<Acc>, table);
    alpaka::memcpy(queue, total<Acc>, Ints{100});
    alpaka::exec<Acc>(queue, alpaka::WorkDivMembers<Dim1, int>{2, 1, 1}, AddWeights{});
    alpaka::exec<Acc>(queue, alpaka::makeWorkDiv(3, alpaka::Extents<int, 1>{}, 1), AddWeights{});
    alpaka::forEach<TestType>(queue, 5, AddWeights{});

    Ints read(1);
    alpaka::memcpy(queue, read, total<Acc>);
    CHECK(read == Ints{100 + (2 + 3 + 5) * (2 + 5)});
    alpaka::memcpy(queue, read, untouched<Acc>);
    CHECK(read == Ints{0});
}

BACKEND_TEST("programs can ask what kind of accelerator they have")
{
    using Acc = alpaka::TagToAcc<TestType, Dim1, int>;
    constexpr bool isCpu = std::is_same_v<alpaka::Dev<Acc>, alpaka::DevCpu>;
    static_assert(isGpuAcc<Acc> == !isCpu && std::is_same_v<alpaka::NativeHandle<alpaka::Dev<Acc>>, int>);
    CHECK(alpaka::core::demangled<TestType> == "alpaka::" + TestType::get_name());
    if constexpr(isCpu)
    {
        auto const attributes = alpaka::getFunctionAttributes<Acc>(alpaka::DevCpu{}, AddWeights{});
        CHECK(alpaka::BlockSharedDynMemberAllocKiB * 1024 == attributes.maxDynamicSharedSizeBytes);
    }
}

TEST_CASE("a view's traits may have static members")
{
    auto queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
    Ints values{1, 2, 3, 4};
    StaticRow row{values.data(), 3};
    static_assert(std::is_same_v<decltype(alpaka::getPtrNative(std::as_const(row))), int const*>);
    CHECK(alpaka::getDev(row) == alpaka::DevCpu{});
    CHECK(alpaka::trait::GetDev<StaticRow>::calls == 1);
    alpaka::fill(queue, alpaka::createSubView(row, 2), 7);
    alpaka::forEach<alpaka::TagCpuSerial>(queue, 3, [](auto const&, int i, auto x) { x[i] += i; }, row);
    CHECK(alpaka::test::valuesOf(queue, row) == Ints{7, 8, 5});
    CHECK(values[3] == 4);
}

TEST_CASE("exact equality is that of ==")
{
    using alpaka::math::floatEqualExactNoWarning;
    auto const nan = std::numeric_limits<double>::quiet_NaN();
    CHECK((floatEqualExactNoWarning(0.F, -0.F) && floatEqualExactNoWarning(HUGE_VAL, HUGE_VAL)));
    CHECK_FALSE((floatEqualExactNoWarning(nan, nan) || floatEqualExactNoWarning(1., std::nextafter(1., 2.))));
    CHECK(floatEqualExactNoWarning(alpaka::Complex(1., 2.), alpaka::Complex(1., 2.)));
    CHECK_FALSE(floatEqualExactNoWarning(alpaka::Complex(1., 2.), alpaka::Complex(1., 3.)));
}

TEST_CASE("the host draws random numbers without an accelerator")
{
    namespace rand = alpaka::rand;
    auto engine = rand::engine::createDefault(rand::MersenneTwister{}, 5, 2);
    rand::Philox4x32x10 twin(5, 2);
    CHECK(rand::distribution::createUniformUint<std::uint32_t>(rand::RandomDevice{})(engine) == twin());
    CHECK(
        rand::distribution::createNormalReal<float>(rand::TinyMersenneTwister{})(engine)
        == rand::NormalReal<float>{}(twin));
}

TEST_CASE("OpenMP's run-time schedule can be set and read")
{
    using alpaka::omp::Schedule;
    auto const usual = alpaka::omp::getSchedule();
    alpaka::omp::setSchedule({Schedule::Guided, 7});
    alpaka::omp::setSchedule({Schedule::NoSchedule, 8});
    alpaka::omp::setSchedule({Schedule::Runtime, 9});
    auto const read = alpaka::omp::getSchedule();
#if defined(_OPENMP)
    CHECK((read.kind == Schedule::Guided && read.chunkSize == 7));
    omp_set_schedule(static_cast<omp_sched_t>(omp_sched_dynamic | omp_sched_monotonic), 3);
    CHECK(alpaka::omp::getSchedule().kind == Schedule::Dynamic);
#else
    CHECK((read.kind == Schedule::NoSchedule && read.chunkSize == 0));
#endif
    alpaka::omp::setSchedule(usual);
}

TEST_CASE("copies of a device global follow its shape and stay within it")
{
    auto queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
    alpaka::memcpy(queue, weights<Serial>, alpaka::test::countingInts(6));
    int window[2][2] = {};
    alpaka::memcpy(queue, window, weights<Serial>, Vec2{2, 2});
    CHECK(alpaka::test::valuesOf(queue, window) == Ints{0, 1, 3, 4});
    CHECK_REFUSED("(2, 3)*(2, 2)", alpaka::memcpy(queue, window, weights<Serial>));
    CHECK_REFUSED("(7)*6 elements", alpaka::memcpy(queue, weights<Serial>, Ints(7)));
}

TEST_CASE("the older getValidWorkDiv takes integers and Vecs")
{
    using Acc = alpaka::ExampleDefaultAcc<Dim2, int>;
    CHECK(alpaka::getValidWorkDiv<Serial>(alpaka::DevCpu{}, 1000U, 8) == alpaka::WorkDivMembers<Dim1, int>{125, 1, 8});
    for(auto const& dev : alpaka::getDevs(alpaka::Platform<Acc>{}))
    {
        auto const shape = alpaka::GridBlockExtentSubDivRestrictions::EqualExtent;
        auto const workDiv = alpaka::getValidWorkDiv<Acc>(dev, Vec2{97, 60}, Vec2::ones(), true, shape);
        CHECK(alpaka::getWorkDiv<alpaka::Grid, alpaka::Threads>(workDiv) == Vec2{97, 60});
    }
}

TEST_CASE("read-only buffers and views share the memory and cannot be written")
{
    using ConstBuf = alpaka::ConstBuf<Serial, int, Dim2, int>;
    auto queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
    auto buffer = alpaka::test::countingBuf(queue, Vec2{2, 3});
    ConstBuf converted = buffer;
    auto made = alpaka::makeConstBuf(buffer);
    auto whole = alpaka::ViewConst(buffer);
    auto window = alpaka::ViewConst(createSubView(buffer, Vec2{2, 1}, Vec2{0, 1}));
    static_assert(std::is_same_v<decltype(made), ConstBuf> && std::is_same_v<alpaka::Elem<ConstBuf>, int const>);
    static_assert(
        std::is_same_v<decltype(whole.data()), int const*> && std::is_same_v<decltype(window.data()), int const*>);
    static_assert(!std::is_constructible_v<decltype(buffer), ConstBuf>);
    CHECK((converted.data() == buffer.data() && made.data() == buffer.data()));
    CHECK(getOffsets(window) == Vec2{0, 1});
    buffer = {};
    converted = made = {};
    CHECK(alpaka::test::valuesOf(queue, window) == Ints{1, 4});
    CHECK(whole[Vec2{1, 2}] == 5);
    Ints vector{7};
    CHECK(alpaka::ViewConst(vector)[0] == 7);
}

TEST_CASE("every allocation is supported")
{
    static_assert(alpaka::hasMappedBufSupport<alpaka::PlatformCpu> && alpaka::hasAsyncBufSupport<alpaka::DevCpu, Dim2>);
    auto queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
    using Buf = alpaka::BufCpu<float, Dim2, int>;
    Buf const mapped = alpaka::allocMappedBufIfSupported<float, int>(getDev(queue), alpaka::PlatformCpu{}, Vec2{4, 5});
    Buf const ordered = alpaka::allocAsyncBufIfSupported<float>(queue, Vec2{4, 5});
    CHECK((getExtents(mapped) == Vec2{4, 5} && getExtents(ordered) == Vec2{4, 5}));
}

TEST_CASE("the example helpers visit the enabled back-ends in order")
{
    std::vector<std::string> byType;
    std::vector<std::string> byTag;
    alpaka::meta::forEachType<alpaka::test::EnabledAccs<Dim1, int>>(NoteName{}, byType);
    auto const note = [&](int status)
    { return alpaka::executeForEachAccTag([&](auto const& tag) { return byTag.push_back(tag.get_name()), status; }); };
    CHECK(note(0) == 0);
    CHECK(byTag == byType);
    CHECK(note(3) == 3);
    CHECK(byTag.size() == std::tuple_size_v<alpaka::EnabledAccTags> + 1);
    CHECK(alpaka::TagCpuSycl::get_name() == "TagCpuSycl");
}

// docs/porting.md quotes these two kernels and their launches.
namespace
{
    struct ScaleByPointer
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int* first, Vec2 extent, std::size_t rowPitch) const
        {
            for(auto at : alpaka::uniformElementsND(acc, extent))
                reinterpret_cast<int*>(reinterpret_cast<char*>(first) + at.y() * rowPitch)[at.x()] *= 2;
        }
    };

    struct ScaleByAccessor
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, Vec2 at, auto image) const
        {
            image[at] *= 2;
        }
    };
} // namespace

TEST_CASE("a pointer kernel and its accessor form work on the same buffer")
{
    using Tag = alpaka::TagCpuSerial;
    using Acc = alpaka::TagToAcc<Tag, Dim2, int>;
    auto queue = alpaka::makeQueue<Tag>();
    Vec2 const extent{2, 3};
    auto image = alpaka::test::countingBuf(queue, extent);
    auto const workDiv = alpaka::getValidWorkDiv<Acc>(getDev(queue), extent, Vec2::ones());
    alpaka::exec<Acc>(queue, workDiv, ScaleByPointer{}, image.data(), extent, getPitchesInBytes(image)[0]);
    alpaka::forEach<Tag>(queue, extent, ScaleByAccessor{}, image);
    CHECK(alpaka::test::valuesOf(queue, image) == Ints{0, 4, 8, 12, 16, 20});
}
