// Calls of the established interface against the standard library's, on one thread.

#include "Host.hpp"

#include <atomic>

namespace
{
    using Serial = alpaka::TagCpuSerial;
    constexpr int count = 1 << 14;

    //! Runs `kernel(acc)` once. Its loop is the same text as the hand-written one.
    void runOnce(alpaka::QueueCpuBlocking const& queue, auto kernel)
    {
        alpaka::exec<Serial>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, int>(1, 1, 1), kernel);
    }

    //! `library(acc, out, x)` and `standard(out, x)` each update one element.
    template<typename T>
    void addLoop(std::string const& name, auto library, auto standard)
    {
        benchmark::add(
            name,
            1.05,
            [=](benchmark::Compare const& compare)
            {
                auto const queue = alpaka::makeQueue<Serial>();
                auto const input = benchmark::numbers<T>(count, 7);
                auto output = benchmark::numbers<T>(count, 3);
                auto const loop = [in = input.data(), out = output.data()](auto step, auto const&... acc)
                {
                    for(int i = 0; i < count; ++i)
                        step(acc..., out[i], in[i]);
                };
                compare(
                    {[&] { runOnce(queue, [=](auto const& acc) { loop(library, acc); }); },
                     [=] { loop(standard); },
                     benchmark::sameOutput(output)});
            });
    }

    template<typename T>
    void addAtomic(std::string const& name)
    {
        addLoop<T>(
            name,
            [](auto const& acc, T& out, T x) { alpaka::atomicAdd(acc, &out, x + 1); },
            [](T& out, T x) { std::atomic_ref(out).fetch_add(x + 1, std::memory_order_relaxed); });
    }

#define ADD_MATH(T, name, stdName, ...)                                                   \
    addLoop<T>(                                                                           \
        "math " #name " " #T,                                                             \
        [](auto const& acc, T& out, T x) { out = alpaka::math::name(acc, __VA_ARGS__); }, \
        [](T& out, T x) { out = std::stdName(__VA_ARGS__); })

    //! The yardstick is a wait of one microsecond for each allocation. Memory that is not reused counts as wrong.
    template<typename TKind>
    void allocateAndRelease(benchmark::Compare const& compare)
    {
        static constexpr int allocations = 200;
        auto const queue = alpaka::makeQueue<Serial, TKind>();
        auto const address
            = [&] { return static_cast<void const*>(alpaka::allocAsyncBuf<float>(queue, 1 << 20).data()); };
        auto const* const first = address();
        bool reused = true;
        compare(
            {[&]
             {
                 for(int i = 0; i < allocations; ++i)
                     reused = address() == first && reused;
             },
             []
             {
                 auto const end = std::chrono::steady_clock::now() + std::chrono::microseconds(allocations);
                 while(std::chrono::steady_clock::now() < end)
                 {
                 }
             },
             [&](benchmark::Run const& library, benchmark::Run const& /*wait*/)
             {
                 library();
                 return reused;
             }});
    }

    void addCases()
    {
        addAtomic<int>("atomic add int");
        addAtomic<double>("atomic add double");
        ADD_MATH(float, sqrt, sqrt, x);
        ADD_MATH(float, sin, sin, x);
        ADD_MATH(double, exp, exp, x / 100);
        ADD_MATH(double, pow, pow, x, 1.5);
        ADD_MATH(float, min, fmin, x, 500.F);
        benchmark::add("allocAsyncBuf blocking / 1 us", 1.0, allocateAndRelease<alpaka::Blocking>);
        benchmark::add("allocAsyncBuf non-blocking / 1 us", 1.0, allocateAndRelease<alpaka::NonBlocking>);
    }

    benchmark::Case const cases{addCases};
} // namespace
