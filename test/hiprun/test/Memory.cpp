#include "Support.hpp"

#include <string>

using namespace test;

namespace
{
    auto textAt(char const* first, std::size_t count) -> std::string
    {
        return {download(first, count).data(), count};
    }

    auto freeBytes() -> std::size_t
    {
        std::size_t free = 0;
        std::size_t total = 0;
        REQUIRE_SUCCESS(hipMemGetInfo(&free, &total));
        return free;
    }
} // namespace

TEST_CASE("memory is counted, limited, and fresh", "[memory]")
{
    auto const before = freeBytes();
    auto* const block = onDevice<unsigned>(10);
    CHECK(freeBytes() == before - 40);
    CHECK(download(block + 9).front() == 0xCDCDCDCD);
    void* tooLarge = block;
    CHECK(hipMalloc(&tooLarge, before) == hipErrorOutOfMemory);
    CHECK(tooLarge == nullptr);
    CHECK(hipGetErrorName(hipGetLastError()) == std::string("hipErrorOutOfMemory"));
    CHECK(hipGetLastError() == hipSuccess);
    CHECK(hipHostFree(block) == hipErrorInvalidValue);
    REQUIRE_SUCCESS(hipFree(block));
    CHECK(freeBytes() == before);
}

TEST_CASE("copies and memsets keep to their pitches and allocations", "[memory]")
{
    auto* const block = onDevice<char>(12);
    REQUIRE_SUCCESS(hipMemset(block, '.', 12));
    REQUIRE_SUCCESS(hipMemset2DAsync(block + 3, 4, '|', 1, 3));
    REQUIRE_SUCCESS(hipMemcpy2DAsync(block, 4, "ab cd", 3, 2, 2, hipMemcpyDefault));
    CHECK(textAt(block, 12) == "ab.|cd.|...|");

    std::string letters = "wxyz";
    hipMemcpy3DParms copy{};
    copy.srcPtr = {letters.data(), 1, 1, 2};
    copy.dstPtr = {block, 2, 2, 3};
    copy.dstPos = {1, 1, 0};
    copy.extent = {1, 2, 2};
    REQUIRE_SUCCESS(hipMemcpy3DAsync(&copy));
    CHECK(textAt(block, 12) == "ab.wcx.|.y.z");

    CHECK(hipMemsetAsync(block + 1, 0, 12) == hipErrorInvalidValue);
    CHECK(hipMemsetAsync(letters.data(), 0, 1) == hipErrorInvalidValue);
    CHECK(hipMemcpy2DAsync(block, 4, block, 4, 1, 4, hipMemcpyDefault) == hipErrorInvalidValue);
}

TEST_CASE("a pointer tells what memory it is in", "[memory]")
{
    hipPointerAttribute_t memory{};
    CHECK(hipPointerGetAttributes(&memory, &memory) == hipErrorInvalidValue);
    REQUIRE_SUCCESS(hipPointerGetAttributes(&memory, managed<int>()));
    CHECK(memory.isManaged == 1);
    OnSecondDevice const second;
    REQUIRE_SUCCESS(hipPointerGetAttributes(&memory, onDevice<int>(2) + 1));
    CHECK((memory.memoryType == hipMemoryTypeDevice && memory.isManaged == 0 && memory.device == 1));
}

TEST_CASE("a pool counts its own device's memory until the stream frees it", "[memory]")
{
    auto const bytesInPoolOf = [](int device)
    {
        hipMemPool_t pool{};
        std::uint64_t bytes = 1;
        REQUIRE_SUCCESS(hipDeviceGetMemPool(&pool, device));
        REQUIRE_SUCCESS(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &bytes));
        return bytes;
    };
    auto* const stream = newStream();
    auto held = hold(stream);
    void* block = nullptr;
    REQUIRE_SUCCESS(hipMallocAsync(&block, 100, stream));
    REQUIRE_SUCCESS(hipFreeAsync(block, stream));
    CHECK(bytesInPoolOf(0) == 100);
    CHECK(bytesInPoolOf(1) == 0);
    held.reset();
    REQUIRE_SUCCESS(hipStreamSynchronize(stream));
    CHECK(bytesInPoolOf(0) == 0);
}
