#include "Global.hpp"
#include "Test.hpp"

BACKEND_TEST("each file's copies and kernels reach the same device global, which a header declares")
{
    CHECK(sumOnDevice<TestType, 1>(10, 1) == 11);
    CHECK(sumInOtherFile(TestType::get_name(), 200, 30) == 230);
    CHECK(sumOnDevice<TestType, 1>(4000, 500) == 4500);
}

BACKEND_TEST("a device global keeps its value from one file's copies and kernels to another's, also after a reset")
{
    auto const sumOverFiles = []
    {
        auto const queue = alpaka::makeQueue<TestType>();
        CHECK(sumInOtherFile(TestType::get_name(), 200, 30) == 230);
        advanceInThirdFile(TestType::get_name());
        assign(queue, step<TestType>, 4);
        alpaka::forEach<TestType>(queue, 1, Advance<1>{});
        advanceInThirdFile(TestType::get_name());
        std::vector<int> sum(1);
        alpaka::memcpy(queue, sum, counter<TestType>);
        return sum[0];
    };
    CHECK(sumOverFiles() == 268);
    alpaka::reset(alpaka::getDevByIdx(alpaka::Platform<TestType>{}, 0));
    CHECK(sumOverFiles() == 268);
}
