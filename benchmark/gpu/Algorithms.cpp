// Collectives, algorithms and element copies beside CUB or hand-written CUDA, on the same memory and the same stream.

#include "BlockTwins.hpp"
#include "Device.hpp"

#include <alpaka/algorithm.hpp>
#include <alpaka/ext/mpi/FaceKernel.hpp>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/transform_iterator.h>

namespace
{
    using namespace benchmark::gpu;
    using alpaka::Vec;
    using benchmark::Compare;

    constexpr int many = 1 << 26;
    constexpr int side = 1 << 13;

    auto pitchOf(auto const& plane) -> std::ptrdiff_t
    {
        return static_cast<std::ptrdiff_t>(alpaka::getByteStrides(plane)[0] / sizeof(float));
    }

    //! A run of `call(memory, bytes)` from CUB, whose memory is allocated once.
    auto cubRun(Queue const& queue, auto call) -> benchmark::Run
    {
        std::size_t bytes = 0;
        ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(call(nullptr, bytes));
        return [call, bytes, memory = alpaka::allocBuf<std::byte>(getDev(queue), bytes)]() mutable
        { call(memory.data(), bytes); };
    }

    void compareRowProducts(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto y = patterned(queue, side, 3);
        auto const a = patterned(queue, Vec{side, side}, 5);
        auto const x = patterned(queue, side, 7);
        compareOn(
            queue,
            y,
            compare,
            [&] { alpaka::forEachBlock<Tag>(queue, side, RowProduct{}, y, a, x); },
            [&] { rowProductByHand<128><<<side, 128, 0, stream>>>(y.data(), a.data(), pitchOf(a), x.data(), side); });
    }

    void compareBodies(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        constexpr int n = 1 << 16, tiles = n / bodiesPerTile;
        auto pulls = patterned(queue, Vec{3, n}, 3);
        auto const bodies = patterned(queue, Vec{4, n}, 1021);
        compareOn(
            queue,
            pulls,
            compare,
            [&] { alpaka::forEachBlock<Tag>(queue, tiles, TiledBodies{}, pulls, bodies); },
            [&]
            {
                bodiesByHand<bodiesPerTile>
                    <<<tiles, bodiesPerTile, 0, stream>>>(pulls.data(), bodies.data(), pitchOf(bodies), n);
            },
            1e-3);
    }

    //! `cells` is how CUB reads the elements of `in`.
    void compareSumsOf(Compare const& compare, Queue const& queue, cudaStream_t stream, auto const& in, auto cells)
    {
        auto sum = patterned(queue, 1, 3);
        auto const byCub = [&](void* memory, std::size_t& bytes)
        { return cub::DeviceReduce::Sum(memory, bytes, cells, sum.data(), static_cast<int>(in.size()), stream); };
        compareOn(
            queue,
            sum,
            compare,
            [&] { alpaka::reduceInto<Tag>(queue, sum, in, 0.F); },
            cubRun(queue, byCub),
            1e-4);
    }

    void compareSums(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto const in = patterned(queue, many, 5);
        compareSumsOf(compare, queue, stream, in, in.data());
    }

    //! Of a plane whose rows have `side - 1` elements.
    struct CellAt
    {
        float const* first;
        std::ptrdiff_t pitch;

        __host__ __device__ auto operator()(int i) const -> float
        {
            return first[i / (side - 1) * pitch + i % (side - 1)];
        }
    };

    void comparePitchedSums(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto const in = patterned(queue, Vec{side, side - 1}, 5);
        auto const cells
            = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), CellAt{in.data(), pitchOf(in)});
        compareSumsOf(compare, queue, stream, in, cells);
    }

    constexpr int binCount = 1021;

    struct CountValue
    {
        ALPAKA_FN_ACC void operator()(auto const&, int i, auto bins, auto values) const
        {
            bins[static_cast<int>(values[i])] += 1;
        }
    };

    __global__ void histogramByHand(int* bins, float const* __restrict__ values, int n)
    {
        __shared__ int own[binCount];
        for(auto bin = threadIdx.x; bin < binCount; bin += blockDim.x)
            own[bin] = 0;
        __syncthreads();
        for(auto i = blockIdx.x * blockDim.x + threadIdx.x; i < static_cast<unsigned>(n); i += gridDim.x * blockDim.x)
            atomicAdd(&own[static_cast<int>(values[i])], 1);
        __syncthreads();
        for(auto bin = threadIdx.x; bin < binCount; bin += blockDim.x)
            atomicAdd(&bins[bin], own[bin]);
    }

    void compareHistograms(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto bins = alpaka::allocBuf<int>(getDev(queue), binCount);
        auto const values = patterned(queue, many, binCount);
        auto const blocks = static_cast<unsigned>(alpaka::getThreadSlotCount<Tag>(getDev(queue)) / 256);
        compareOn(
            queue,
            bins,
            compare,
            [&] { alpaka::forEachScatter<Tag>(queue, bins, many, CountValue{}, values); },
            [&] { histogramByHand<<<blocks, 256, 0, stream>>>(bins.data(), values.data(), many); });
    }

    struct Doubled
    {
        __host__ __device__ auto operator()(float x) const -> float
        {
            return 2 * x;
        }
    };

    //! Doubles `in`, or without it fills with 2.
    __global__ void doubleByHand(float4* __restrict__ out, float4 const* __restrict__ in)
    {
        auto const i = blockIdx.x * blockDim.x + threadIdx.x;
        float4 const x = in != nullptr ? in[i] : make_float4(1, 1, 1, 1);
        out[i] = make_float4(2 * x.x, 2 * x.y, 2 * x.z, 2 * x.w);
    }

    template<bool Fills>
    void compareDoubling(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto out = patterned(queue, many, 3);
        auto const in = patterned(queue, many, 5);
        auto const* const source = Fills ? nullptr : reinterpret_cast<float4 const*>(in.data());
        compareOn(
            queue,
            out,
            compare,
            [&] { Fills ? alpaka::fill(queue, out, 2.F) : alpaka::transform<Tag>(queue, out, Doubled{}, in); },
            [&] { doubleByHand<<<many / 1024, 256, 0, stream>>>(reinterpret_cast<float4*>(out.data()), source); });
    }

    __global__ void transposeByHand(float* __restrict__ out, float const* __restrict__ in)
    {
        __shared__ float tile[32][33];
        auto const top = blockIdx.y * 32, left = blockIdx.x * 32;
        for(auto row = threadIdx.y; row < 32; row += 8)
            tile[row][threadIdx.x] = in[(top + row) * side + left + threadIdx.x];
        __syncthreads();
        for(auto row = threadIdx.y; row < 32; row += 8)
            out[(left + row) * side + top + threadIdx.x] = tile[threadIdx.x][row];
    }

    void compareTransposes(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto out = patterned(queue, Vec{side, side}, 3);
        auto const in = patterned(queue, Vec{side, side}, 1021);
        compareOn(
            queue,
            out,
            compare,
            [&] { alpaka::memcpy(queue, out, alpaka::transpose(in)); },
            [&] { transposeByHand<<<dim3(side / 32, side / 32), dim3(32, 8), 0, stream>>>(out.data(), in.data()); });
    }

    struct IsSet
    {
        float const* values;

        __host__ __device__ auto operator()(int i) const -> bool
        {
            return values[i] > 1;
        }

        ALPAKA_FN_ACC auto operator()(auto const&, int i) const -> bool
        {
            return (*this)(i);
        }
    };

    void compareSelections(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto out = alpaka::allocBuf<int>(getDev(queue), many);
        auto onDevice = alpaka::allocBuf<int>(getDev(queue), 1);
        auto const values = patterned(queue, many, 5);
        IsSet const isSet{values.data()};
        auto const byCub = [&](void* memory, std::size_t& bytes)
        {
            return cub::DeviceSelect::If(
                memory,
                bytes,
                thrust::counting_iterator<int>(0),
                out.data(),
                onDevice.data(),
                many,
                isSet,
                stream);
        };
        auto const byHand = [&, select = cubRun(queue, byCub)]
        {
            int count = 0;
            select();
            cudaMemcpyAsync(&count, onDevice.data(), sizeof count, cudaMemcpyDeviceToHost, stream);
            cudaStreamSynchronize(stream);
        };
        compareOn(queue, out, compare, [&] { alpaka::selectIndices<Tag>(queue, out, many, isSet); }, byHand);
    }

    constexpr int edge = 256, haloWidth = 2, faceCells = edge * edge * haloWidth;

    //! The six faces of a cube, each in row-major order.
    __global__ void packFacesByHand(float* __restrict__ packed, float const* __restrict__ field)
    {
        int const i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x), axis = static_cast<int>(blockIdx.y / 2);
        int const skipped = blockIdx.y % 2 == 0 ? 0 : edge - haloWidth;
        int const cell = axis == 0 ? skipped * edge * edge + i
            : axis == 1            ? (i / (edge * haloWidth) * edge + skipped) * edge + i % (edge * haloWidth)
                                   : i / haloWidth * edge + skipped + i % haloWidth;
        packed[blockIdx.y * faceCells + i] = field[cell];
    }

    //! The launch of `mpi::Halo::start`, without its messages.
    void compareFaces(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        std::vector<alpaka::mpi::detail::FaceRow<3>> rows(6);
        for(std::size_t face = 0; face != rows.size(); ++face)
        {
            rows[face] = {(face + 1) * faceCells, {}, {edge, edge, edge}};
            rows[face].offset[face / 2] = face % 2 * (edge - haloWidth);
            rows[face].extents[face / 2] = haloWidth;
        }
        auto const table = alpaka::makeBuf(queue, rows);
        auto field = patterned(queue, Vec{edge, edge, edge}, 1021);
        auto packed = patterned(queue, 6 * faceCells, 3);
        alpaka::mpi::detail::CopyFaceElement const pack{true};
        compareOn(
            queue,
            packed,
            compare,
            [&] { alpaka::forEach<Tag>(queue, packed.size(), pack, table.data(), field, packed.data()); },
            [&] { packFacesByHand<<<dim3(faceCells / 256, 6), 256, 0, stream>>>(packed.data(), field.data()); });
    }

    //! With one GPU, within that.
    void comparePeerCopies(Compare const& compare, Queue const& queue, cudaStream_t stream)
    {
        auto const last = getDevCount(alpaka::Platform<Tag>{}) - 1;
        auto const other = alpaka::makeQueue<Tag, alpaka::NonBlocking>(last);
        auto const in = patterned(other, many, 5);
        alpaka::wait(other);
        auto out = patterned(queue, many, 3);
        compareOn(
            queue,
            out,
            compare,
            [&] { alpaka::memcpy(queue, out, in); },
            [&]
            { cudaMemcpyPeerAsync(out.data(), 0, in.data(), static_cast<int>(last), many * sizeof(float), stream); });
    }

    void addCases()
    {
        auto const add = [](char const* name, auto compareOnQueue)
        {
            auto const setUp = [=](Compare const& compare)
            {
                auto const queue = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
                compareOnQueue(compare, queue, getNativeHandle(queue));
            };
            benchmark::add(name, 1.05, setUp);
        };
        add("blocks: row products", compareRowProducts);
        add("blocks: n-body", compareBodies);
        add("reduce", compareSums);
        add("reduce, pitched 2-D", comparePitchedSums);
        add("histogram", compareHistograms);
        add("transform", compareDoubling<false>);
        add("fill", compareDoubling<true>);
        add("transpose", compareTransposes);
        add("selectIndices", compareSelections);
        add("halo faces", compareFaces);
        add("copy from the last GPU", comparePeerCopies);
    }

    benchmark::Case const algorithmCases(addCases);
} // namespace
