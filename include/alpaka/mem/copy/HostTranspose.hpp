#pragma once

// Copies of single elements between host arrays whose dimensions lie in different orders.

#include "alpaka/mem/copy/CopyPlan.hpp"
#include "alpaka/target/Register.hpp"

#include <cstring>

namespace alpaka::detail
{
    //! Copies `along.count` runs of `bytes`, which may be an integral constant.
    template<typename TBytes>
    void copyLine(std::byte* target, std::byte const* source, CopyPlan::Axis along, TBytes bytes)
    {
        for(std::size_t i = 0; i != along.count; ++i)
            std::memcpy(target + i * along.targetPitch, source + i * along.sourcePitch, bytes);
    }

    //! The lanes of `a` and of `b` from `first` on, in turns. As a lambda, it would crash nvcc.
    template<typename TRow, std::size_t... Is>
    ALPAKA_FN_INLINE auto interleaved(TRow a, TRow b, std::size_t first, std::index_sequence<Is...> /*lanes*/) -> TRow
    {
        return TRow{(Is % 2 == 0 ? a : b)[first + Is / 2]...};
    }

    //! Transposes a square of `16 / Bytes` elements a side in registers, by interleaving its rows again and again.
    template<std::size_t Bytes, std::size_t... Is>
    ALPAKA_FN_INLINE void transposeSquare(
        std::byte* target,
        std::size_t targetPitch,
        std::byte const* source,
        std::size_t sourcePitch,
        std::index_sequence<Is...> lanes)
    {
        using Lane = UnsignedOfSize<Bytes>;
        constexpr auto side = sizeof...(Is), half = side / 2;
        using Row = Register<Lane, side>;
        Row rows[side];
        (std::memcpy(rows + Is, source + Is * sourcePitch, sizeof(Row)), ...);
        for(auto rounds = side; rounds != 1; rounds /= 2)
        {
            Row const next[] = {detail::interleaved(rows[Is / 2], rows[Is / 2 + half], Is % 2 * half, lanes)...};
            ((rows[Is] = next[Is]), ...);
        }
        (std::memcpy(target + Is * targetPitch, rows + Is, sizeof(Row)), ...);
    }

    //! Copies a plane in tiles that pass through the cache once: the source is read along `across`, and the target is
    //! written along `along`.
    template<std::size_t Bytes>
    struct Transposition
    {
        CopyPlan::Axis along;
        CopyPlan::Axis across;

        void copy(std::byte* target, std::byte const* source) const
        {
            // Lines at such a pitch evict each other from the cache before all their squares have been read.
            bool const collides = along.sourcePitch % 512 == 0;
            bool const isDirect = square != 1 && across.sourcePitch == Bytes && along.targetPitch == Bytes && !collides;
            alignas(cacheLineBytes) std::byte buffer[side * bufferPitch];
            for(std::size_t y = 0; y < across.count; y += side)
                for(std::size_t x = 0; x < along.count; x += side)
                {
                    auto const height = smaller(side, across.count - y), width = smaller(side, along.count - x);
                    auto* const to = target + y * across.targetPitch + x * along.targetPitch;
                    auto const* const from = source + y * across.sourcePitch + x * along.sourcePitch;
                    if(isDirect && height % square == 0 && width % square == 0)
                        copySquares(to, across.targetPitch, from, height, width);
                    else
                    {
                        read(buffer, from, height, width, along.count - x);
                        write(to, buffer, height, width);
                    }
                }
        }

    private:
        static constexpr std::size_t side = Bytes <= 4 ? 64 : Bytes <= 16 ? 32 : 16;
        static constexpr std::size_t square = 8 % Bytes == 0 ? 16 / Bytes : 1;
        //! One line of padding spreads a column over the cache's sets.
        static constexpr std::size_t bufferPitch = side * Bytes + cacheLineBytes;
        static constexpr std::size_t linesAhead = 8;
        using Element = std::integral_constant<std::size_t, Bytes>;

        //! The lines of a tile lie on different pages, and hardware prefetchers do not cross pages.
        ALPAKA_FN_INLINE static void prefetch(std::byte const* line, std::size_t count, std::size_t pitch)
        {
            for(std::size_t i = 0; i < count; i += larger<std::size_t>(cacheLineBytes / Bytes, 1))
                __builtin_prefetch(line + i * pitch);
        }

        //! For whole squares of a source without gaps in its lines.
        ALPAKA_FN_INLINE void copySquares(
            [[maybe_unused]] std::byte* to,
            [[maybe_unused]] std::size_t pitch,
            [[maybe_unused]] std::byte const* from,
            [[maybe_unused]] std::size_t height,
            [[maybe_unused]] std::size_t width) const
        {
            if constexpr(square != 1)
                for(std::size_t y = 0, sourcePitch = along.sourcePitch; y != height; y += square)
                    for(std::size_t x = 0; x != width; x += square)
                        detail::transposeSquare<Bytes>(
                            to + y * pitch + x * Bytes,
                            pitch,
                            from + x * sourcePitch + y * Bytes,
                            sourcePitch,
                            std::make_index_sequence<square>{});
        }

        //! Transposes a tile into the buffer. The source has `linesLeft` from there on.
        void read(
            std::byte* buffer,
            std::byte const* from,
            std::size_t height,
            std::size_t width,
            std::size_t linesLeft) const
        {
            for(std::size_t x = 0; x < width; x += square)
            {
                auto const end = smaller(x + square, width);
                for(auto line = x + linesAhead; line < smaller(end + linesAhead, linesLeft); ++line)
                    prefetch(from + line * along.sourcePitch, height, across.sourcePitch);
                bool const hasSquares = square != 1 && across.sourcePitch == Bytes && end - x == square;
                auto const y = hasSquares ? height / square * square : 0;
                copySquares(buffer + x * Bytes, bufferPitch, from + x * along.sourcePitch, y, square);
                for(auto line = x; y != height && line != end; ++line)
                    detail::copyLine(
                        buffer + y * bufferPitch + line * Bytes,
                        from + y * across.sourcePitch + line * along.sourcePitch,
                        {height - y, bufferPitch, across.sourcePitch},
                        Element{});
            }
        }

        void write(std::byte* to, std::byte const* buffer, std::size_t height, std::size_t width) const
        {
            for(std::size_t y = 0; y != height; ++y)
            {
                auto* const line = to + y * across.targetPitch;
                if(y + linesAhead < height)
                    prefetch(line + linesAhead * across.targetPitch, width, along.targetPitch);
                if(along.targetPitch == Bytes && width == side)
                    std::memcpy(line, buffer + y * bufferPitch, side * Bytes);
                else
                    detail::copyLine(line, buffer + y * bufferPitch, {width, along.targetPitch, Bytes}, Element{});
            }
        }
    };
} // namespace alpaka::detail
