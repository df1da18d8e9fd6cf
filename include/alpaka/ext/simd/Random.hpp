#pragma once

// Counter-based random numbers.

#include "alpaka/ext/simd/Lanes.hpp"
#include "alpaka/ext/simd/Math.hpp"
#include "alpaka/kernel/math/Functions.hpp"
#include "alpaka/kernel/rand/Philox.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    ALPAKA_FN_HOT auto philoxWords(std::uint64_t seed, std::uint64_t index, std::uint64_t offset)
    {
        return alpaka::toArray(rand::Philox4x32x10Vector(seed, index, offset)());
    }

    template<std::size_t N>
    ALPAKA_FN_HOT auto philoxWords(std::uint64_t seed, Pack<std::uint64_t, N> const& index, std::uint64_t offset)
    {
        std::array<Pack<std::uint32_t, N>, 4> words;
        if constexpr(HasInstruction<MultiplyLowerHalves, N, std::uint64_t, std::uint64_t>)
        {
            // Each word is the lower half of a 64-bit lane. The multiplication ignores the garbage in the upper half.
            using Wide = Pack<std::uint64_t, N>;
            auto const times = [](Wide const& word, std::uint64_t factor) __attribute__((always_inline))
            {
                auto const multiply = [](auto x, auto y) { return detail::instruction(MultiplyLowerHalves{}, x, y); };
                return detail::byRegister<std::uint64_t, std::uint64_t>(multiply, word, Wide::all(factor));
            };
            auto a = Wide::all(offset), b = Wide::all(offset >> 32U), c = index, d = index >> 32U;
            auto lowerKey = Wide::all(seed), upperKey = Wide::all(seed >> 32U);
            for(int round = 0; round != Philox::rounds; ++round)
            {
                auto const first = times(a, Philox::firstFactor), second = times(c, Philox::secondFactor);
                a = (second >> 32U) ^ b ^ lowerKey;
                c = (first >> 32U) ^ d ^ upperKey;
                b = second;
                d = first;
                lowerKey += std::uint64_t{Philox::lowerKeyStep};
                upperKey += std::uint64_t{Philox::upperKeyStep};
            }
            words
                = {alpaka::convert<std::uint32_t>(a),
                   alpaka::convert<std::uint32_t>(b),
                   alpaka::convert<std::uint32_t>(c),
                   alpaka::convert<std::uint32_t>(d)};
        }
        else
        {
            ALPAKA_UNROLL_ON_GPUS
            for(std::size_t lane = 0; lane != N; ++lane)
            {
                auto const own = detail::philoxWords(seed, index[lane], offset);
                for(std::size_t word = 0; word != 4; ++word)
                    words[word][lane] = own[word];
            }
        }
        return words;
    }

    //! Calls `visit(0)` to `visit(Count - 1)`. A few calls are spelled out, which keeps their arrays in registers.
    template<std::size_t Count, typename TVisit>
    ALPAKA_FN_HOT void countTo([[maybe_unused]] TVisit const& visit)
    {
        if constexpr(Count > 8)
        {
            ALPAKA_UNROLL_ON_GPUS
            for(std::size_t i = 0; i != Count; ++i)
                visit(i);
        }
        else if constexpr(Count != 0)
        {
            detail::countTo<Count - 1>(visit);
            visit(Count - 1);
        }
    }

    //! The upper `Count` bits of a word, through a signed integer, which every CPU converts in vectors.
    template<typename T, unsigned Count, typename TWord>
    ALPAKA_FN_HOT auto upperBits(TWord const& word)
    {
        return alpaka::convert<T>(alpaka::convert<std::int32_t>(word >> (32 - Count)));
    }

    //! The `k`th number on [0, 1) that four words give, the same as from UniformReal. Every operation is exact.
    template<typename T, typename TWord>
    ALPAKA_FN_HOT auto fractionAt(std::array<TWord, 4> const& words, std::size_t k)
    {
        if constexpr(std::is_same_v<T, float>)
            return detail::upperBits<T, 24>(words[k]) * 0x1p-24F;
        else
        {
            auto const lower = (words[2 * k] << 27U) | (words[2 * k + 1] >> 5U);
            return detail::upperBits<T, 27>(words[2 * k]) * 0x1p-27 + detail::upperBits<T, 26>(lower) * 0x1p-53;
        }
    }

    //! The index or indices as 64 bits: the upper half of Philox's counter.
    template<typename TIndex>
    ALPAKA_FN_HOT auto subsequenceOf(TIndex const& index)
    {
        if constexpr(isLanes<TIndex>)
        {
            static_assert(
                Dim<decltype(index.first)>::value == 1,
                "Random numbers take one integer for each lane: number the cells, as in "
                "row * width + alpaka::convert<std::uint64_t>(i.indices()).");
            return alpaka::convert<std::uint64_t>(index.indices());
        }
        else
        {
            static_assert(
                std::is_integral_v<typename Operand<TIndex>::Value>,
                "Random numbers take an integer, Lanes or a pack of integers: number the cells, as in "
                "row * width + x.");
            return alpaka::convert<std::uint64_t>(index);
        }
    }

    //! `K` uniform numbers on [0, 1). `kind` is added to the lower half of the counter.
    template<typename T, std::size_t K, typename TSubsequence>
    ALPAKA_FN_HOT auto fractions(
        std::uint64_t seed,
        TSubsequence const& subsequence,
        std::uint64_t step,
        std::uint64_t kind)
    {
        static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "Random numbers are float or double.");
        static_assert(K > 0 && K <= 65536, "One call gives 1 to 65536 random numbers: draw more under another step.");
        constexpr std::size_t perBlock = 16 / sizeof(T);
        // The odd factor keeps such keys away from the small seeds that people choose.
        std::uint64_t const key = seed + (step >> 48U) * 0x9E37'79B9'7F4A'7C15U;
        std::uint64_t const offset = step % (std::uint64_t{1} << 48U) + kind;
        std::array<decltype(alpaka::convert<T>(subsequence)), K> result;
        auto const drawBlock = [&](std::size_t block) __attribute__((always_inline))
        {
            auto const words = detail::philoxWords(key, subsequence, offset + (std::uint64_t{block} << 48U));
            auto const keep = [&](std::size_t k) __attribute__((always_inline))
            {
                if(block * perBlock + k < K)
                    result[block * perBlock + k] = detail::fractionAt<T>(words, k);
            };
            detail::countTo<perBlock>(keep);
        };
        detail::countTo<(K + perBlock - 1) / perBlock>(drawBlock);
        return result;
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::rand::inline ALPAKA_INSTRUCTION_SET
{
    //! Returns a `std::array` of `K` random numbers on [0, 1) for an integer `index`, or of `K` packs for several
    //! indices.
    //!
    //! `index` names the particle or cell: it is an integer, 1-D `Lanes` or a pack of integers. `step` names the draw.
    //! `T` is `float` or `double`. `K` is from 1 to 65,536, and a smaller `K` gives the first of the same numbers. The
    //! numbers depend on the arguments alone, bit for bit, on every back-end and at every width.
    //!
    //! Each block of four 32-bit words is Philox4x32-10 under the key `seed`. The upper half of its counter is `index`.
    //! The lower half is the last 48 bits of `step`, plus 2^48 times the number of the block. Higher bits of `step`
    //! change the key.
    template<typename T, std::size_t K, typename TIndex>
    [[nodiscard]] ALPAKA_FN_HOT auto uniforms(std::uint64_t seed, TIndex const index, std::uint64_t step)
    {
        return detail::fractions<T, K>(seed, detail::subsequenceOf(index), step, 0);
    }

    //! Returns `K` normal numbers or packs with mean 0 and deviation 1, for the same arguments as `uniforms` takes.
    //!
    //! They are the same everywhere up to rounding. They come from both halves of the Box-Muller transform, so a
    //! `float` never exceeds 5.8 and a `double` 8.6. Their counter has 2^63 added to its lower half, which makes them
    //! independent of the `uniforms` of the same arguments.
    template<typename T, std::size_t K, typename TIndex>
    [[nodiscard]] ALPAKA_FN_HOT auto normals(std::uint64_t seed, TIndex const index, std::uint64_t step)
    {
        auto const fractions
            = detail::fractions<T, K + K % 2>(seed, detail::subsequenceOf(index), step, std::uint64_t{1} << 63U);
        using Value = typename decltype(fractions)::value_type;
        math::MathStdLib const context;
        std::array<Value, K> result;
        auto const transformPair = [&](std::size_t pair) __attribute__((always_inline))
        {
            auto const k = 2 * pair;
            Value const radius = math::sqrt(context, -2 * math::log(context, 1 - fractions[k]));
            Value sine, cosine;
            math::sincos(context, T(2 * math::constants::pi) * fractions[k + 1], sine, cosine);
            result[k] = radius * cosine;
            if(k + 1 != K)
                result[k + 1] = radius * sine;
        };
        detail::countTo<(K + 1) / 2>(transformPair);
        return result;
    }
} // namespace alpaka::rand::inline ALPAKA_INSTRUCTION_SET
