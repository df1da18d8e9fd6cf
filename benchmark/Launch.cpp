// The cost of a launch that has one element for each OpenMP thread. One that allocates counts as wrong. The
// profiler is present, and switched off.

#include "Host.hpp"

#include <alpaka/profile.hpp>

#include <cstdlib>
#include <new>

namespace
{
    thread_local std::size_t allocations = 0;
} // namespace

[[gnu::noinline]] auto operator new(std::size_t bytes) -> void*
{
    ++allocations;
    if(void* const memory = std::malloc(std::max<std::size_t>(bytes, 1)))
        return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept
{
    operator delete(memory);
}

namespace
{
    using benchmark::OpenMp;

    //! Elements this far apart share no cache line, whose transfer would hide the launch.
    constexpr int spacing = 32;

    [[gnu::noinline]] void launchByHand(float* __restrict out, int n)
    {
#pragma omp parallel for schedule(static)
        for(int i = 0; i < n; ++i)
            out[i * spacing] = 1;
    }

    void addLaunch(std::string const& name, auto launch)
    {
        benchmark::add(
            name,
            1.15,
            [launch](benchmark::Compare const& compare)
            {
                auto const queue = alpaka::makeQueue<OpenMp>();
                int const n = omp_get_max_threads();
                auto out = benchmark::numbers<float>(n * spacing, 3);
                auto const agree = [&](benchmark::Run const& library, benchmark::Run const& handWritten)
                {
                    auto const before = allocations;
                    library();
                    return allocations == before
                        && benchmark::sameResult(
                               [&] { std::ranges::fill(out, 0.f); },
                               [&] { return std::vector(out.begin(), out.end()); })(library, handWritten);
                };
                compare({[&] { launch(queue, n, out); }, [&] { launchByHand(out.data(), n); }, agree});
            });
    }

    constexpr auto withForEach = [](auto const& queue, int n, auto& buffer)
    { alpaka::forEach<OpenMp>(queue, n, [](auto const&, int i, auto out) { out[i * spacing] = 1; }, buffer); };

    constexpr auto withExec = [](auto const& queue, int n, auto& buffer)
    {
        auto const kernel = [](auto const& acc, auto out)
        { out[alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0] * spacing] = 1; };
        alpaka::exec<OpenMp>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, int>(n, 1, 1), kernel, buffer);
    };

    benchmark::Case const cases{[]
                                {
                                    addLaunch("launch forEach", withForEach);
                                    addLaunch("launch exec", withExec);
                                }};
} // namespace
