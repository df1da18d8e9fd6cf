#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#    include <catch2/catch_all.hpp>
#else
#    include <catch2/catch.hpp>
#endif

#include <cuda_runtime.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <type_traits>
#include <vector>

#define REQUIRE_SUCCESS(...) REQUIRE((__VA_ARGS__) == cudaSuccess)

//! Starts a test case that needs a device.
#define DEVICE_TEST(name, tags) TEST_CASE_METHOD(test::WithDevice, name, tags)

//! In a kernel with a parameter `findings`: has the host check that two values have the same bits.
#define EXPECT(actual, expected) findings->add(__LINE__, actual, expected)

namespace test
{
    struct WithDevice
    {
        //! Without a device, ends the program with the status that CTest reports as skipped.
        WithDevice()
        {
            int count = 0;
            if(cudaGetDeviceCount(&count) != cudaSuccess || count == 0)
            {
                std::puts("no CUDA device");
                std::exit(77);
            }
            cudaGetLastError();
        }
    };

    //! Zeroed managed memory.
    template<typename T>
    class Managed
    {
    public:
        explicit Managed(std::size_t count = 1) : m_count(count)
        {
            REQUIRE_SUCCESS(cudaMallocManaged(&m_data, count * sizeof(T)));
            std::fill_n(m_data, count, T{});
        }

        explicit Managed(std::vector<T> const& values) : Managed(values.size())
        {
            std::copy(values.begin(), values.end(), m_data);
        }

        Managed(Managed const&) = delete;
        auto operator=(Managed const&) -> Managed& = delete;

        ~Managed()
        {
            cudaFree(m_data);
        }

        [[nodiscard]] auto data() const -> T*
        {
            return m_data;
        }

        //! Waits for the device first.
        [[nodiscard]] auto values() const -> std::vector<T>
        {
            REQUIRE_SUCCESS(cudaGetLastError());
            REQUIRE_SUCCESS(cudaDeviceSynchronize());
            return {m_data, m_data + m_count};
        }

    private:
        T* m_data = nullptr;
        std::size_t m_count;
    };

    class Stream
    {
    public:
        explicit Stream(unsigned flags = cudaStreamNonBlocking)
        {
            REQUIRE_SUCCESS(cudaStreamCreateWithFlags(&m_handle, flags));
        }

        Stream(Stream const&) = delete;
        auto operator=(Stream const&) -> Stream& = delete;

        ~Stream()
        {
            cudaStreamDestroy(m_handle);
        }

        operator cudaStream_t() const
        {
            return m_handle;
        }

    private:
        cudaStream_t m_handle = nullptr;
    };

    class Event
    {
    public:
        explicit Event(unsigned flags = cudaEventDisableTiming)
        {
            REQUIRE_SUCCESS(cudaEventCreateWithFlags(&m_handle, flags));
        }

        Event(Event const&) = delete;
        auto operator=(Event const&) -> Event& = delete;

        ~Event()
        {
            cudaEventDestroy(m_handle);
        }

        operator cudaEvent_t() const
        {
            return m_handle;
        }

    private:
        cudaEvent_t m_handle = nullptr;
    };

    //! Ends the capture that began in a stream, and instantiates it.
    class Graph
    {
    public:
        explicit Graph(cudaStream_t stream, unsigned long long flags = 0) : m_stream(stream)
        {
            cudaGraph_t graph = nullptr;
            REQUIRE_SUCCESS(cudaStreamEndCapture(stream, &graph));
            REQUIRE_SUCCESS(cudaGraphInstantiateWithFlags(&m_handle, graph, flags));
            REQUIRE_SUCCESS(cudaGraphDestroy(graph));
        }

        Graph(Graph const&) = delete;
        auto operator=(Graph const&) -> Graph& = delete;

        ~Graph()
        {
            cudaGraphExecDestroy(m_handle);
        }

        //! Launches it in that stream, and waits.
        [[nodiscard]] auto run() const -> cudaError_t
        {
            auto const status = cudaGraphLaunch(m_handle, m_stream);
            return status == cudaSuccess ? cudaStreamSynchronize(m_stream) : status;
        }

    private:
        cudaStream_t m_stream;
        cudaGraphExec_t m_handle = nullptr;
    };

    //! Makes the further work of one stream wait for the present work of another.
    inline void order(cudaStream_t earlier, cudaStream_t later)
    {
        Event const event;
        REQUIRE_SUCCESS(cudaEventRecord(event, earlier));
        REQUIRE_SUCCESS(cudaStreamWaitEvent(later, event));
    }

    //! Holds up a stream while it lives.
    class Gate
    {
    public:
        explicit Gate(cudaStream_t stream) : m_stream(stream)
        {
            auto const wait = [](void* gate)
            {
                while(!static_cast<Gate*>(gate)->m_isOpen)
                    std::this_thread::yield();
            };
            REQUIRE_SUCCESS(cudaLaunchHostFunc(stream, wait, this));
        }

        ~Gate()
        {
            m_isOpen = true;
            cudaStreamSynchronize(m_stream);
        }

    private:
        cudaStream_t m_stream;
        std::atomic<bool> m_isOpen{false};
    };

    template<typename TCall>
    auto onAnotherThread(TCall call) -> cudaError_t
    {
        auto status = cudaErrorUnknown;
        std::thread([&] { status = call(); }).join();
        return status;
    }

    //! Hides a value from the compiler, so that the device computes with it.
    template<typename T>
    __device__ auto opaque(T value) -> T
    {
        T const volatile copy = value;
        return copy;
    }

    //! What a kernel has found, beside what it should have.
    struct Findings
    {
        struct Entry
        {
            int line;
            unsigned thread;
            unsigned long long actual;
            unsigned long long expected;
        };

        static constexpr unsigned capacity = 2048;
        unsigned count;
        Entry entries[capacity];

        template<typename T>
        __device__ void add(int line, T actual, std::type_identity_t<T> expected)
        {
            add({line, threadIdx.x, bitsOf(actual), bitsOf(expected)});
        }

    private:
        template<typename T>
        __device__ static auto bitsOf(T value) -> unsigned long long
        {
            unsigned long long bits = 0;
            memcpy(&bits, &value, sizeof(T));
            return bits;
        }

        __device__ __noinline__ void add(Entry entry)
        {
            if(auto const index = atomicAdd(&count, 1U); index < capacity)
                entries[index] = entry;
        }
    };

    //! Runs one block of a kernel, and checks each of its `EXPECT`s.
    template<typename... TArguments>
    void checkKernel(void (*kernel)(Findings*, TArguments...), unsigned threads = 1, TArguments... arguments)
    {
        Managed<Findings> const findings;
        kernel<<<1, threads>>>(findings.data(), arguments...);
        auto const found = findings.values();
        REQUIRE(found[0].count != 0);
        REQUIRE(found[0].count <= Findings::capacity);
        for(unsigned index = 0; index != found[0].count; ++index)
        {
            auto const& entry = found[0].entries[index];
            INFO("the EXPECT in line " << entry.line << ", for thread " << entry.thread);
            CHECK(entry.actual == entry.expected);
        }
    }
} // namespace test
