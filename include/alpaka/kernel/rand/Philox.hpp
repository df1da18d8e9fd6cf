#pragma once

// The counter-based generator Philox4x32-10 of Salmon, Moraes, Dror and Shaw (SC11).

#include "alpaka/core/Vec.hpp"
#include "alpaka/target/Compiler.hpp"

namespace alpaka::detail
{
    struct Philox
    {
        static constexpr int rounds = 10;
        static constexpr std::uint64_t firstFactor = 0xD2511F53;
        static constexpr std::uint64_t secondFactor = 0xCD9E8D57;
        static constexpr std::uint32_t lowerKeyStep = 0x9E3779B9;
        static constexpr std::uint32_t upperKeyStep = 0xBB67AE85;
    };
} // namespace alpaka::detail

//! Random engines and distributions, for kernels and for the host.
//! An engine gives the same stream on every back-end. A distribution is called as `distribution(engine)`, with any
//! engine that gives at least 32 full bits. It keeps no state, so the engine alone decides what comes next.
namespace alpaka::rand
{
    //! The function behind the Philox engines, for programs that keep their own counters.
    struct PhiloxStateless4x32x10Vector
    {
        using Counter = Vec<DimInt<4>, std::uint32_t>; //!< 128 bits, the lowest word first.
        using Key = Vec<DimInt<2>, std::uint32_t>; //!< The seed, the lower word first.

        //! Returns the four random words of `counter` under `key`.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto generate(Counter counter, Key key) -> Counter
        {
            using detail::Philox;
            ALPAKA_UNROLL()
            for(int round = 0; round != Philox::rounds; ++round)
            {
                auto const first = Philox::firstFactor * counter[0];
                auto const second = Philox::secondFactor * counter[2];
                counter = {(second >> 32U) ^ counter[1] ^ key[0], second, (first >> 32U) ^ counter[3] ^ key[1], first};
                key = {key[0] + Philox::lowerKeyStep, key[1] + Philox::upperKeyStep};
            }
            return counter;
        }
    };
} // namespace alpaka::rand

namespace alpaka::detail
{
    struct FullWordRange
    {
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto min() -> std::uint32_t
        {
            return 0;
        }

        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto max() -> std::uint32_t
        {
            return 0xFFFFFFFF;
        }
    };
} // namespace alpaka::detail

namespace alpaka::rand
{
    //! An engine with the stream of Philox4x32x10 that gives four numbers a call. Its `offset` counts calls to skip.
    class Philox4x32x10Vector : public detail::FullWordRange
    {
    public:
        //! Four numbers. `UniformReal<ResultContainer<float>>` turns one call into four floats.
        template<typename T>
        using ResultContainer = Vec<DimInt<4>, T>;
        using result_type = ResultContainer<std::uint32_t>; //!< What a call returns.

        ALPAKA_FN_HOT constexpr Philox4x32x10Vector(
            std::uint64_t seed = 0,
            std::uint64_t subsequence = 0,
            std::uint64_t offset = 0)
            : m_seed(seed)
            , m_subsequence(subsequence)
            , m_offset(offset)
        {
        }

        ALPAKA_FN_HOT constexpr auto operator()() -> result_type
        {
            auto const result = PhiloxStateless4x32x10Vector::generate(
                {m_offset, m_offset >> 32U, m_subsequence, m_subsequence >> 32U},
                {m_seed, m_seed >> 32U});
            if(++m_offset == 0)
                ++m_subsequence;
            return result;
        }

    private:
        std::uint64_t m_seed;
        std::uint64_t m_subsequence;
        std::uint64_t m_offset;
    };
} // namespace alpaka::rand

namespace alpaka::detail
{
    //! Hands out a vector engine's numbers one by one. It shifts them down: with a run-time index, a GPU would keep
    //! them in memory and not in registers.
    class WordQueue
    {
    public:
        template<typename TEngine>
        ALPAKA_FN_HOT constexpr auto take(TEngine& engine) -> std::uint32_t
        {
            // g++ would otherwise vectorise a loop of draws by refilling at each of them.
            detail::keepPlaceUnlessKnown(m_left);
            if(m_left == 0)
            {
                m_words = engine();
                m_left = 4;
            }
            auto const word = m_words[0];
            m_words = {m_words[1], m_words[2], m_words[3], 0};
            --m_left;
            return word;
        }

    private:
        Vec<DimInt<4>, std::uint32_t> m_words;
        std::uint32_t m_left = 0;
    };
} // namespace alpaka::detail

namespace alpaka::rand
{
    //! The counter-based random engine Philox4x32-10, which gives one 32-bit number a call. `seed` is its key. Give
    //! each thread or particle its own `subsequence`, which is the upper half of the counter and has 2^66 numbers.
    //! `offset` is how many of those to skip, at a cost that does not grow with it. The engine has `min()` and `max()`,
    //! so it also suits the distributions of `<random>`.
    class Philox4x32x10 : public detail::FullWordRange
    {
    public:
        using result_type = std::uint32_t; //!< What a call returns.

        ALPAKA_FN_HOT constexpr Philox4x32x10(
            std::uint64_t seed = 0,
            std::uint64_t subsequence = 0,
            std::uint64_t offset = 0)
            : m_vectors(seed, subsequence, offset / 4)
        {
            for(auto skipped = offset % 4; skipped != 0; --skipped)
                (*this)();
        }

        ALPAKA_FN_HOT constexpr auto operator()() -> result_type
        {
            return m_queue.take(m_vectors);
        }

    private:
        Philox4x32x10Vector m_vectors;
        detail::WordQueue m_queue;
    };
} // namespace alpaka::rand
