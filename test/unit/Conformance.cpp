#include "Conformance.hpp"

#include <alpaka/runtime/ElementKernels.hpp>

BACKEND_TEST("the back-end keeps its contract")
{
    alpaka::test::conformance::conforms<TestType>();
}

// A hook that is renamed on one side only would be skipped in silence.
BACKEND_TEST("the library finds the back-end's optional hooks")
{
    using namespace alpaka::contract;
    using namespace alpaka::detail;
    using Device = alpaka::Dev<TestType>;
    using Later = alpaka::Queue<TestType, alpaka::NonBlocking>;
    constexpr bool isCpu = std::is_same_v<Device, alpaka::DevCpu>;
    STATIC_REQUIRE(HasMappedMemory<TestType> && HasManagedMemory<TestType> && HasWaiters<TestType>);
    STATIC_REQUIRE(LendsScratch<Later> && CanRecord<Later> && HasSharedVariables<TestType>);
    STATIC_REQUIRE(HoldsWork<Later> == !RunsDeviceCode<TestType>);
    STATIC_REQUIRE(ChecksTextures<Device, float, alpaka::DimInt<2>> == Device::alwaysChecked);
    if constexpr(isCpu)
    {
        STATIC_REQUIRE(HasSerialBlocks<TestType> && AdoptsQueues<TestType, Later>);
        STATIC_REQUIRE(CopiesAtOnce<Later, sample::Accessor<int, alpaka::space::Host>>);
    }
    else
    {
        STATIC_REQUIRE(MapsHostAddresses<TestType> && SubmitsLaunches<Later> && TellsIfInGraph<Later>);
        STATIC_REQUIRE(NotesPadding<Device> && KnowsItsAllocations<Device> && RunsLibraryKernels<Device>);
        STATIC_REQUIRE(TellsResidentBlocks<TestType, sample::GridJob<sample::Acc<TestType>>>);
    }
}
