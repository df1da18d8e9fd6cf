#include "Conformance.hpp"

BACKEND_TEST("the back-end keeps its contract")
{
    alpaka::test::conformance::conforms<TestType>();
}
