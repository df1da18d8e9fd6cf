#include "Global.hpp"
#include "Test.hpp"

BACKEND_TEST("each file's copies and kernels reach the same device global, which a header declares")
{
    CHECK(sumOnDevice<TestType, 1>(10, 1) == 11);
    CHECK(sumInOtherFile(TestType::get_name(), 200, 30) == 230);
    CHECK(sumOnDevice<TestType, 1>(4000, 500) == 4500);
}
