// For a size_t of 32 bits. With WIDE from 1 to 3 it has an index type of 64 bits, and must not compile.

#include <alpaka/algorithm.hpp>

static_assert(sizeof(std::size_t) == 4);

namespace
{
    using Tag = alpaka::DefaultTag;
    int failures = 0;

    void expect(bool holds, char const* what)
    {
        if(!holds)
            std::cerr << "FAIL  " << what << '\n';
        failures += holds ? 0 : 1;
    }

    void expectRefused(char const* what, auto const& call)
    {
        try
        {
            call();
            expect(false, what);
        }
        catch(alpaka::Error const& error)
        {
            std::cout << what << ": " << error.what() << '\n';
        }
    }
} // namespace

auto main() -> int
{
    using alpaka::Vec;
    auto const queue = alpaka::makeQueue<Tag>();
    auto const dev = getDev(queue);
    auto const nothing = [](auto const&...) {};
    expectRefused("bytes", [&] { return alpaka::allocBuf<float>(dev, Vec{32769, 32768}); });
    expectRefused("elements", [&] { return alpaka::allocBuf<char>(dev, Vec{65537, 65536}); });
    expectRefused("indices", [&] { alpaka::forEach<Tag>(queue, Vec{65537, 65536}, nothing); });
    alpaka::WorkDivMembers const grid(Vec{65537, 65536}, Vec{1, 1}, Vec{1, 1});
    expectRefused("blocks", [&] { alpaka::exec<Tag>(queue, grid, nothing); });

    [[maybe_unused]] constexpr std::uint64_t beyond = (std::uint64_t{1} << 32U) + 5;
#if WIDE == 1
    static_cast<void>(alpaka::allocBuf<char>(dev, beyond));
#elif WIDE == 2
    alpaka::forEach<Tag>(queue, alpaka::Box{beyond, beyond + 3}, nothing);
#elif WIDE == 3
    alpaka::exec<Tag>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, std::uint64_t>(beyond, 1, 1), nothing);
#endif

    constexpr int count = 100'000;
    auto keys = alpaka::allocBuf<std::int64_t>(dev, count);
    auto const fall = [](auto const& /*acc*/, int i, auto to) { to[i] = std::int64_t{count - i} << 20U; };
    alpaka::forEach<Tag>(queue, count, fall, keys);
    alpaka::sort<Tag>(queue, keys);
    expect(std::ranges::is_sorted(keys), "a sort");
    expect(alpaka::reduce<Tag>(queue, keys, std::int64_t{}) == std::int64_t{count} * (count + 1) << 19U, "a sum");
    expect(alpaka::getMemBytes(dev) >= std::size_t{1} << 28U, "the size of the memory");
    return failures;
}
