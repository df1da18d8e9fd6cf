#pragma once

// The order in which the emulator runs blocks and threads.

#include "alpaka/core/Error.hpp"
#include "alpaka/target/ProcessWide.hpp"

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace alpaka::detail
{
    struct EmuSeed
    {
        static auto fromEnvironment() -> std::uint64_t
        {
            char const* const text = std::getenv("ALPAKA_EMU_SEED"); // NOLINT(concurrency-mt-unsafe)
            if(text == nullptr)
                return 0;
            char* end = nullptr;
            auto const number = std::strtoull(text, &end, 10);
            if(*end != '\0')
                fail("ALPAKA_EMU_SEED must be a whole number, not ", text);
            return number;
        }

        std::atomic<std::uint64_t> value{fromEnvironment()};
    };

    //! 0 stands for ascending order.
    inline auto emuSeed() -> std::atomic<std::uint64_t>&
    {
        return detail::processWide<EmuSeed>().value;
    }

    //! The number at `position` in a permutation of those below `count`. It needs no table: grids can be huge.
    inline auto shuffled(std::uint64_t position, std::uint64_t count, std::uint64_t seed) -> std::uint64_t
    {
        auto const bits = static_cast<unsigned>(std::bit_width(count));
        auto const mask = ~std::uint64_t{0} >> (64 - bits);
        // Cycle walking: each pass permutes the numbers of that many bits, so repeating it leads back below `count`.
        do
            for(std::uint64_t round = 0, key = seed; round != 4; ++round)
            {
                key = (key ^ key >> 29U) * 0x9e3779b97f4a7c15U + 1;
                position = (position * (key >> 32U | 1U) + (key >> 16U)) & mask;
                position ^= position >> (bits / 2 + 1);
            }
        while(position >= count);
        return position;
    }
} // namespace alpaka::detail

namespace alpaka::emu
{
    //! Launches that are enqueued while it lives run their blocks, and each block's threads, in an order that depends
    //! only on `seed`. With 0 it is ascending. It overrides the environment variable `ALPAKA_EMU_SEED`.
    class ShuffledOrder
    {
    public:
        explicit ShuffledOrder(std::uint64_t seed) : m_seed(detail::emuSeed()), m_before(m_seed.exchange(seed))
        {
        }

        ShuffledOrder(ShuffledOrder const&) = delete;
        auto operator=(ShuffledOrder const&) -> ShuffledOrder& = delete;

        ~ShuffledOrder()
        {
            m_seed = m_before;
        }

    private:
        std::atomic<std::uint64_t>& m_seed;
        std::uint64_t m_before;
    };
} // namespace alpaka::emu
