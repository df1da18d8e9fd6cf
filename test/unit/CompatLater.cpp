// Names of alpaka 2.1 and later, and getters that 1.2 still has.

#include "Launching.hpp"
#include "MemoryChecks.hpp"

#include <sstream>

#if ALPAKA_OS_LINUX && (ALPAKA_OS_MACOS || ALPAKA_OS_IOS || ALPAKA_OS_WINDOWS || ALPAKA_OS_CYGWIN || ALPAKA_COMP_MSVC)
#    error "The macros name two systems."
#endif
#if !ALPAKA_OS_LINUX == defined(__linux__) || !ALPAKA_OMP == defined(_OPENMP) || ALPAKA_VERSION_NUMBER_NOT_AVAILABLE \
    || !ALPAKA_ARCH_AMD == defined(__HIP_DEVICE_COMPILE__) || (defined(__x86_64__) && !ALPAKA_ARCH_X86)              \
    || (defined(__aarch64__) && !ALPAKA_ARCH_ARM)
#    error "The macros disagree with the compiler's."
#endif

namespace alpaka::test::later
{
    struct CompareWarpSizes
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, auto report) const
        {
            Checks const check(acc, report);
            constexpr auto known = warp::getSizeCompileTime<TAcc>(), limit = warp::getSizeUpperLimit<TAcc>();
            auto const size = static_cast<std::uint32_t>(warp::getSize(acc));
            check(known == 0 ? size <= limit : size == known && limit == known);
        }
    };

    struct AddTen
    {
        ALPAKA_FN_ACC auto operator()(int x) const -> int
        {
            return x + 10;
        }
    };

    static_assert(Vec<DimInt<3>, int>::dim() == 3 && BufCpu<int, DimInt<2>, int>::rank() == 2);
    static_assert(std::is_same_v<ConstBufCpu<int, DimInt<1>, int>, ConstBuf<DevCpu, int, DimInt<1>, int>>);
    static_assert(std::is_base_of_v<InterfaceTag, TagGenericSycl> && std::is_empty_v<TagGenericSycl>);
} // namespace alpaka::test::later

BACKEND_TEST("the constants for the size of a warp agree with the device")
{
    using Acc = alpaka::TagToAcc<TestType, alpaka::DimInt<1>, int>;
    constexpr bool varies = alpaka::accMatchesTags<Acc, alpaka::TagGpuHipRt, alpaka::TagGpuEmu>;
    static_assert((alpaka::warp::getSizeCompileTime<Acc>() == 0) == varies);
    static_assert(std::is_base_of_v<alpaka::InterfaceTag, TestType>);
    alpaka::test::checkInBlocksOf<TestType>(1, alpaka::test::later::CompareWarpSizes{});
}

BACKEND_TEST("transform takes a range of pointers")
{
    using alpaka::test::later::AddTen;
    auto const queue = alpaka::makeQueue<TestType>();
    auto const from = alpaka::makeBuf(queue, {1, 2, 3, 4});
    auto to = alpaka::makeBuf(queue, {0, 0, 0, 0});
    int* const first = to.data();
    alpaka::transform<TestType>(queue, first + 1, first + 3, AddTen{}, from.data());
    alpaka::transform<TestType>(queue, first, first + 2, AddTen{}, first);
    alpaka::transform<TestType>(queue, first, first, AddTen{}, first);
    CHECK_REFUSED("2 elements before", alpaka::transform<TestType>(queue, first + 2, first, AddTen{}, first));
    std::vector<int> found(4);
    alpaka::memcpy(queue, found, to);
    CHECK(found == std::vector{10, 21, 12, 0});
}

BACKEND_TEST("a buffer and a view tell their sizes in the older and the newer spelling")
{
    alpaka::Vec const extent{2, 3, 5};
    auto buffer = alpaka::allocBuf<float>(alpaka::test::deviceOf<TestType>(), extent);
    auto const view = alpaka::slice(buffer, 1, alpaka::whole, alpaka::Range{1, 5});
    CHECK((buffer.rank() == 3 && buffer.extent(2) == 5 && view.rank() == 2 && view.extent(1U) == 4));
    CHECK_REFUSED("no dimension 2", view.extent(2));
    CHECK(alpaka::getExtentVec(buffer) == extent);
    int const row = alpaka::getPitchesInBytes(buffer)[1];
    CHECK(alpaka::getPitchBytes<0>(buffer) == 6 * row);
    CHECK(alpaka::getPitchBytes<1>(buffer) == 3 * row);
    CHECK(alpaka::getPitchBytes<2>(buffer) == row);
    CHECK(alpaka::getPitchBytes<3>(buffer) == 4);
}

TEST_CASE("printTagNames prints a line for any tuple of tags")
{
    std::ostringstream text;
    auto* const usual = std::cout.rdbuf(text.rdbuf());
    alpaka::printTagNames<std::tuple<alpaka::TagCpuSerial, alpaka::TagGpuHipRt>>();
    alpaka::printTagNames<std::tuple<>>();
    std::cout.rdbuf(usual);
    CHECK(text.str() == "TagCpuSerial, TagGpuHipRt\n\n");
}
