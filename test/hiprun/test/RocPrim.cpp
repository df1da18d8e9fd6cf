// rocPRIM moves values between lanes in every way that the hardware has.

#include "Support.hpp"

#include <array>
#include <iostream> // rocPRIM uses it without including it.
#include <numeric>
#include <random>

// clang-format off
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
// clang-format on

using namespace test;

namespace
{
    void withTemporaryStorage(auto algorithm)
    {
        std::size_t bytes = 0;
        REQUIRE_SUCCESS(algorithm(nullptr, bytes));
        REQUIRE_SUCCESS(algorithm(onDevice<char>(bytes), bytes));
        REQUIRE_SUCCESS(hipDeviceSynchronize());
    }
} // namespace

TEST_CASE("rocPRIM reduces and scans a block", "[rocprim]")
{
    auto* const out = managed<std::array<int, 2>>(256);
    inEachThread(
        1,
        256,
        [=] __device__(int i)
        {
            rocprim::block_reduce<int, 256>().reduce(i, out[i][0]);
            rocprim::block_scan<int, 256>().inclusive_scan(i, out[i][1]);
        });
    CHECK(out[0][0] == 255 * 128);
    for(int i = 0; i != 256; ++i)
        REQUIRE(out[i][1] == i * (i + 1) / 2);
}

TEST_CASE("rocPRIM reduces, sorts and scans an array", "[rocprim]")
{
    // The radix sort has another algorithm for each of the last three.
    std::size_t const count = GENERATE(1, 1000, 50'001, 1'100'000);
    auto* const in = managed<int>(count);
    auto* const out = managed<int>(count);
    std::generate_n(
        in,
        count,
        [random = std::mt19937()]() mutable { return static_cast<int>(random() % 2001) - 1000; });
    auto expected = download(in, count);

    withTemporaryStorage([&](void* memory, auto& bytes) { return rocprim::reduce(memory, bytes, in, out, count); });
    CHECK(*out == std::accumulate(in, in + count, 0));

    withTemporaryStorage([&](void* memory, auto& bytes)
                         { return rocprim::radix_sort_keys(memory, bytes, in, out, count); });
    std::sort(expected.begin(), expected.end());
    CHECK(std::equal(out, out + count, expected.begin()));

    withTemporaryStorage([&](void* memory, auto& bytes)
                         { return rocprim::inclusive_scan(memory, bytes, in, out, count); });
    std::partial_sum(in, in + count, expected.begin());
    CHECK(std::equal(out, out + count, expected.begin()));
}
