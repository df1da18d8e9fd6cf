#pragma once

// Values and addresses as registers hold them.

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace ptxrun
{
    //! The content of a register. The bits above the register's declared width are arbitrary: readers drop them.
    using Word = std::uint64_t;

    inline constexpr unsigned warpLanes = 32;

    //! What memory and registers hold before they are written, so that no program gets by on zeroes.
    inline constexpr std::byte junkByte{0xCD};
    inline constexpr Word junkWord = 0xCDCD'CDCD'CDCD'CDCD;

    //! The top four bits of an address name its space. Constant memory is part of the global space.
    enum class Space : std::uint8_t
    {
        global,
        shared,
        local,
        parameter,
        code,
        generic
    };

    constexpr auto baseOf(Space space) -> Word
    {
        return static_cast<Word>(space) << 60;
    }

    constexpr auto spaceOf(Word address) -> Space
    {
        return static_cast<Space>(address >> 60);
    }

    inline auto addressOf(void const* pointer) -> Word
    {
        return reinterpret_cast<Word>(pointer);
    }

    inline auto pointerTo(Word address) -> void*
    {
        return std::bit_cast<void*>(address);
    }

    constexpr auto roundUp(Word value, Word multiple) -> Word
    {
        return (value + multiple - 1) / multiple * multiple;
    }

    //! A word whose lowest `count` bits are set.
    constexpr auto lowBits(Word count) -> Word
    {
        return count >= 64 ? ~Word{0} : (Word{1} << count) - 1;
    }

    constexpr auto hasBit(Word word, unsigned index) -> bool
    {
        return (word >> index & 1) != 0;
    }

    struct Type
    {
        //! Each has the letter that PTX gives it.
        enum class Kind : char
        {
            untyped = 'b',
            unsignedInteger = 'u',
            signedInteger = 's',
            floating = 'f',
            brainFloating = 'B', //!< bf16, which has no letter of its own.
            predicate = 'p'
        };

        Kind kind = Kind::untyped;
        unsigned bits = 64;

        [[nodiscard]] constexpr auto isSigned() const -> bool
        {
            return kind == Kind::signedInteger;
        }

        [[nodiscard]] constexpr auto isFloating() const -> bool
        {
            return kind == Kind::floating || kind == Kind::brainFloating;
        }

        //! Replaces the bits above this type's width, which is 1 to 64, with the sign or with zeroes.
        [[nodiscard]] constexpr auto extend(Word word) const -> Word
        {
            auto const excess = 64 - bits;
            auto const atTop = word << excess;
            return isSigned() ? static_cast<Word>(static_cast<std::int64_t>(atTop) >> excess) : atTop >> excess;
        }
    };

    //! A `bool` stands for a predicate, which is the lowest bit.
    template<typename T>
    constexpr auto fromWord(Word word) -> T
    {
        if constexpr(std::is_same_v<T, bool>)
            return hasBit(word, 0);
        else if constexpr(std::is_same_v<T, float>)
            return std::bit_cast<float>(static_cast<std::uint32_t>(word));
        else if constexpr(std::is_same_v<T, double>)
            return std::bit_cast<double>(word);
        else
            return static_cast<T>(word);
    }

    //! Extends an integer according to its type. Single-precision arithmetic on a GPU yields only one NaN.
    template<typename T>
    constexpr auto toWord(T value) -> Word
    {
        if constexpr(std::is_same_v<T, float>)
            return std::isnan(value) ? 0x7FFF'FFFF : std::bit_cast<std::uint32_t>(value);
        else if constexpr(std::is_same_v<T, double>)
            return std::bit_cast<Word>(value);
        else
            return static_cast<Word>(value);
    }
} // namespace ptxrun
