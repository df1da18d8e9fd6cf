// The back-end that docs/internals/architecture.md adds, outside the library, and proof that launches work on it.

#include <alpaka/alpaka.hpp>

#include <cstdlib>
#include <future>
#include <stdexcept>

struct OverAsync
{
    static constexpr bool blocksTakeTurns = false;

    static auto workers() -> std::size_t
    {
        return 3;
    }

    static void run(alpaka::detail::Workload const& work)
    {
        std::vector<std::future<void>> parts(work.workers);
        for(std::size_t i = 0; i != parts.size(); ++i)
            parts[i] = std::async(std::launch::async, [&work, i] { work.runPart(i, i, work.workers); });
        for(auto& part : parts)
            part.get();
    }
};

namespace alpaka
{
    struct TagCpuAsync
    {
        static auto get_name() -> std::string
        {
            return "TagCpuAsync";
        }
    };

    template<>
    struct trait::MemorySpace<TagCpuAsync> : std::type_identity<space::Host>
    {
    };

    ALPAKA_CPU_BACKEND(CpuAsync, OverAsync, detail::OneThread);
} // namespace alpaka

auto main() -> int
{
    using Tag = alpaka::TagCpuAsync;
    auto const queue = alpaka::makeQueue<Tag>();
    std::vector<std::size_t> values(6);

    auto const noteSlot = [](auto const& /*acc*/, int i, auto out, std::size_t slot) { out[i] = slot; };
    alpaka::forEach<Tag>(queue, 6, noteSlot, values, alpaka::threadSlot);

    auto const addTens = [](auto const& acc, auto out)
    {
        for(auto i : alpaka::uniformElements(acc, out.size()))
            out[i] += 10 * alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0];
    };
    alpaka::exec<Tag>(queue, alpaka::makeWorkDiv(6, 1, 1), addTens, values);

    try
    {
        alpaka::forEach<Tag>(queue, 6, [](auto const& /*acc*/, int /*i*/) { throw std::range_error("kernel"); });
    }
    catch(std::range_error const&)
    {
        return values == std::vector<std::size_t>{0, 10, 21, 31, 42, 52} ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return EXIT_FAILURE;
}
