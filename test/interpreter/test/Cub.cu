// CUB is code that was written without the interpreter in mind, and is full of inline PTX.

#include "Support.hpp"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <numeric>
#include <random>

namespace test::algorithms
{
    constexpr int blockThreads = 96;

    __global__ void blockSums(Findings* findings)
    {
        using Reduce = cub::BlockReduce<double, blockThreads>;
        using Scan = cub::BlockScan<int, blockThreads>;
        __shared__ Reduce::TempStorage reduceStorage;
        __shared__ Scan::TempStorage scanStorage;
        int const self = threadIdx.x;
        auto const total = Reduce(reduceStorage).Sum(self + 0.5);
        int prefix = 0;
        Scan(scanStorage).InclusiveSum(self, prefix);
        EXPECT(prefix, self * (self + 1) / 2);
        if(self == 0)
            EXPECT(total, blockThreads * blockThreads / 2.0);
    }

    //! Enough for several blocks of each algorithm.
    auto randomNumbers() -> std::vector<unsigned>
    {
        std::vector<unsigned> numbers(20'011);
        std::generate(numbers.begin(), numbers.end(), std::mt19937{});
        return numbers;
    }

    template<typename TAlgorithm>
    void runWithScratch(bool inGraph, TAlgorithm algorithm)
    {
        Stream const stream;
        if(inGraph)
            REQUIRE_SUCCESS(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        std::size_t bytes = 0;
        REQUIRE_SUCCESS(algorithm(nullptr, bytes, stream));
        void* scratch = nullptr;
        REQUIRE_SUCCESS(cudaMallocAsync(&scratch, bytes, stream));
        REQUIRE_SUCCESS(algorithm(scratch, bytes, stream));
        REQUIRE_SUCCESS(cudaFreeAsync(scratch, stream));
        REQUIRE_SUCCESS(inGraph ? Graph(stream).run() : cudaStreamSynchronize(stream));
    }

    DEVICE_TEST("a block reduces and scans", "[cub]")
    {
        checkKernel(blockSums, blockThreads);
    }

    DEVICE_TEST("the device reduces, scans and sorts", "[cub]")
    {
        bool const inGraph = GENERATE(true, false);
        auto expected = randomNumbers();
        auto const count = static_cast<int>(expected.size());
        Managed<unsigned> const input(expected);
        Managed<unsigned> const output(expected.size());
        auto* const in = input.data();
        auto* const out = output.data();

        SECTION("reduce")
        {
            runWithScratch(
                inGraph,
                [=](void* scratch, std::size_t& bytes, cudaStream_t stream)
                { return cub::DeviceReduce::Sum(scratch, bytes, in, out, count, stream); });
            CHECK(output.values()[0] == std::accumulate(expected.begin(), expected.end(), 0U));
        }
        SECTION("scan")
        {
            runWithScratch(
                inGraph,
                [=](void* scratch, std::size_t& bytes, cudaStream_t stream)
                { return cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, count, stream); });
            std::partial_sum(expected.begin(), expected.end(), expected.begin());
            CHECK(output.values() == expected);
        }
        SECTION("sort")
        {
            runWithScratch(
                inGraph,
                [=](void* scratch, std::size_t& bytes, cudaStream_t stream)
                { return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, count, 0, 32, stream); });
            std::sort(expected.begin(), expected.end());
            CHECK(output.values() == expected);
        }
    }
} // namespace test::algorithms
