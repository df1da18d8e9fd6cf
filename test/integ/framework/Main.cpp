// A framework in small: several host threads feed host buffers to each back-end's shared library at once.
// The argument is the number of libraries to expect.

#include "Framework.hpp"

namespace
{
    auto modules() -> std::vector<framework::Module>&
    {
        static std::vector<framework::Module> all;
        return all;
    }

    constexpr std::size_t threadCount = 3;
    constexpr std::size_t rounds = 4;
    constexpr framework::Idx batchCount = 12;

    //! Each thread has other samples, so a block that is reused too early gives a wrong sum.
    auto givesRightSums(framework::Module const& module, std::size_t thread) -> bool
    {
        std::vector<framework::Samples> batches;
        std::vector<std::uint64_t> expected;
        for(framework::Idx i = 0; i < batchCount; ++i)
        {
            auto const host = getDevByIdx(alpaka::PlatformCpu{}, 0);
            auto batch = alpaka::allocBuf<std::uint32_t, framework::Idx>(host, 50 + 17 * i);
            std::iota(batch.begin(), batch.end(), static_cast<std::uint32_t>(1000 * thread + i));
            expected.push_back(std::inner_product(batch.begin(), batch.end(), batch.begin(), std::uint64_t{0}));
            batches.push_back(batch);
        }
        bool right = true;
        for(std::size_t round = 0; round < rounds; ++round)
        {
            std::vector<std::uint64_t> sums;
            module.process(batches, [&](std::uint64_t sum) { sums.push_back(sum); });
            right = right && sums == expected;
        }
        return right;
    }
} // namespace

auto framework::addModule(Module module) -> bool
{
    modules().push_back(std::move(module));
    return true;
}

auto main(int argc, char** argv) -> int
{
    if(argc != 2 || std::to_string(modules().size()) != argv[1])
    {
        std::cout << "The argument must be the number of libraries, and there are " << modules().size() << '\n';
        return 1;
    }
    std::erase_if(modules(), [](auto const& module) { return !module.hasDevice; });
    if(modules().empty())
        return 77;

    bool allRight = true;
    for(auto const& module : modules())
    {
        std::array<bool, threadCount> right{};
        std::vector<std::thread> threads;
        threads.reserve(threadCount);
        for(std::size_t i = 0; i < threadCount; ++i)
            threads.emplace_back([&, i] { right[i] = givesRightSums(module, i); });
        for(auto& thread : threads)
            thread.join();
        // At worst a thread holds two blocks for each batch of its round, and the round before is still returning its.
        bool const reused = module.allocationCount() <= threadCount * 2 * 2 * batchCount;
        bool const moduleRight = reused && std::count(right.begin(), right.end(), false) == 0;
        std::cout << module.name << (moduleRight ? " is right" : " is WRONG") << " with " << module.allocationCount()
                  << " blocks\n";
        allRight = allRight && moduleRight;
    }
    return allRight ? 0 : 1;
}
