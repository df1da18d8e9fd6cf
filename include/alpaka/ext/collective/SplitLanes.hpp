#pragma once

// Lanes of a struct, with an array for each member, so that a loop over them vectorises. A struct is cut into words
// that cover all its bytes. Where the cuts miss its members, that costs only speed.

#include "alpaka/core/Extremes.hpp"
#include "alpaka/core/Pack.hpp"

namespace alpaka::detail
{
    //! Initialises a member that consists of `Count` words of `Bytes`, unless that is an aggregate. Braces then reach
    //! into it.
    template<std::size_t Bytes, std::size_t Count>
    struct MemberProbe
    {
        static constexpr std::size_t wordBytes = Bytes;
        static constexpr std::size_t bytes = Bytes * Count;

        template<typename TMember>
            requires(!std::is_aggregate_v<TMember> && alignof(TMember) == Bytes && sizeof(TMember) == bytes)
        operator TMember() &&;

        //! Makes the call of a member's constructor template ambiguous, whose body could not take a probe.
        template<typename TMember>
            requires(!std::is_aggregate_v<TMember> && (alignof(TMember) != Bytes || sizeof(TMember) != bytes))
        operator TMember() && = delete;
    };

    //! Its `type` has the members of a `T`, and is an aggregate if that is a pair.
    template<typename T>
    struct Probed : std::type_identity<T>
    {
    };

    template<typename TFirst, typename TSecond>
    struct Probed<std::pair<TFirst, TSecond>>
    {
        struct type
        {
            TFirst first;
            TSecond second;
        };
    };

    //! The width of the word at `Offset` in `T`. `TFound` are the probes of the members before `End`, and `Try` numbers
    //! the probes for the next one.
    template<typename T, std::size_t Offset, std::size_t End = 0, std::size_t Try = 0, typename... TFound>
    consteval auto wordBytesAt() -> std::size_t
    {
        using Probe = MemberProbe<(8U >> Try % 4), Try / 4 + 1>;
        constexpr auto start = roundUp(End, Probe::wordBytes);
        // For padding, and for members that no probe finds.
        constexpr auto widest = commonAlignment(alignof(T), Offset);
        using Members = typename Probed<T>::type;
        if constexpr(!std::is_aggregate_v<Members> || Try == 16)
            return widest;
        else if constexpr(!requires { Members{TFound{}..., Probe{}}; })
            return wordBytesAt<T, Offset, End, Try + 1, TFound...>();
        else if constexpr(start + Probe::bytes <= Offset)
            return wordBytesAt<T, Offset, start + Probe::bytes, 0, TFound..., Probe>();
        else
            return smaller(widest, Offset < start ? widest : Probe::wordBytes);
    }

    template<typename T, std::size_t Offset = 0, std::size_t Most = 12>
    consteval auto hasFewWords() -> bool
    {
        if constexpr(Offset == sizeof(T) || Most == 0)
            return Offset == sizeof(T);
        else
            return hasFewWords<T, Offset + wordBytesAt<T, Offset>(), Most - 1>();
    }

    //! Whether values of `T` gain from SplitLanes.
    template<typename T>
    concept Splittable
        = std::is_class_v<T> && !std::is_empty_v<T> && (alignof(T) == 4 || alignof(T) == 8) && hasFewWords<T>();

    //! The words from `Offset` on of `N` values.
    template<typename T, std::size_t N, std::size_t Offset = 0>
    class SplitLanes
    {
    public:
        [[nodiscard]] ALPAKA_FN_HOT auto get(int lane) const -> T
        {
            union Storage
            {
                T value;

                ALPAKA_FN_HOT Storage() // NOLINT(modernize-use-equals-default): that one may be deleted.
                {
                }
            } storage;

            read(lane, reinterpret_cast<unsigned char*>(&storage));
            return storage.value;
        }

        ALPAKA_FN_HOT void set(int lane, T const& value)
        {
            auto const* const bytes = reinterpret_cast<unsigned char const*>(__builtin_addressof(value));
            Word word = 0;
            __builtin_memcpy(&word, bytes + Offset, sizeof word);
            m_words[lane] = word;
            if constexpr(next != sizeof(T))
                m_rest.set(lane, value);
        }

        ALPAKA_FN_HOT void read(int lane, unsigned char* bytes) const
        {
            Word const word = m_words[lane];
            __builtin_memcpy(bytes + Offset, &word, sizeof word);
            if constexpr(next != sizeof(T))
                m_rest.read(lane, bytes);
        }

    private:
        using Word = UnsignedOfSize<detail::wordBytesAt<T, Offset>()>;
        static constexpr std::size_t next = Offset + sizeof(Word);

        Word m_words[N];
        std::conditional_t<next == sizeof(T), char, SplitLanes<T, N, next>> m_rest;
    };

    //! Here the members' types are known, so a value need not pass through an integer.
    template<Number TValue, std::integral TIndex, std::size_t N>
    class SplitLanes<Located<TValue, TIndex>, N>
    {
    public:
        [[nodiscard]] ALPAKA_FN_HOT auto get(int lane) const -> Located<TValue, TIndex>
        {
            return {m_values[lane], m_indices[lane]};
        }

        ALPAKA_FN_HOT void set(int lane, Located<TValue, TIndex> const& located)
        {
            m_values[lane] = located.value;
            m_indices[lane] = located.index;
        }

    private:
        TValue m_values[N];
        TIndex m_indices[N];
    };

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto laneOf(SplitLanes<T, N> const& lanes, int lane) -> T
    {
        return lanes.get(lane);
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto laneOf(Pack<T, N> const& lanes, int lane) -> T
    {
        return lanes[lane];
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT void setLane(SplitLanes<T, N>& lanes, int lane, T const& value)
    {
        lanes.set(lane, value);
    }

    template<typename T, std::size_t N>
    ALPAKA_FN_HOT void setLane(Pack<T, N>& lanes, int lane, T value)
    {
        lanes[lane] = value;
    }

    //! `N` numbers or structs, for `laneOf` and `setLane`.
    template<typename T, std::size_t N>
    using LanesOf = std::conditional_t<std::is_arithmetic_v<T>, Pack<T, N>, SplitLanes<T, N>>;
} // namespace alpaka::detail
