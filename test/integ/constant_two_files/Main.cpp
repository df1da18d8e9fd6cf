#include "Tables.hpp"
#include "Test.hpp"

#include <future>

BACKEND_TEST("threads and source files that launch one kernel at once each see their own constant data")
{
    auto other = std::async(std::launch::async, countInOtherFile, TestType::get_name(), 10'000);
    auto twin = std::async(std::launch::async, countOwnEntries<TestType, void>, 20'000);
    CHECK(countOwnEntries<TestType, void>(30'000) == launchesPerFile * tableSize);
    CHECK(twin.get() == launchesPerFile * tableSize);
    CHECK(other.get() == launchesPerFile * tableSize);
}
