#pragma once

// Draws a flow: colour for the speed, and light streamlines.

#include "Solver.hpp"

namespace cavity
{
    inline constexpr int pictureSide = 640;

    namespace detail
    {
        //! `value(y, x)` of `n` x `n` cells, interpolated at a pixel.
        template<typename TValue>
        auto atPixel(int row, int column, int n, TValue const& value) -> double
        {
            auto const position = [&](int pixel) { return (pixel + 0.5) * n / pictureSide - 0.5; };
            double const y = position(pictureSide - 1 - row);
            double const x = position(column);
            int const y0 = std::clamp(static_cast<int>(y), 0, n - 2);
            int const x0 = std::clamp(static_cast<int>(x), 0, n - 2);
            auto const alongX = [&](int at) { return std::lerp(value(at, x0), value(at, x0 + 1), x - x0); };
            return std::lerp(alongX(y0), alongX(y0 + 1), y - y0);
        }

        //! The volume that passes below each cell. Its contours are the streamlines.
        inline auto streamFunction(Flow const& flow) -> alpaka::BufCpu<double, alpaka::DimInt<2>, int>
        {
            int const n = alpaka::getWidth(flow);
            auto result = alpaka::allocBuf<double>(alpaka::DevCpu{}, flow);
            auto const stream = alpaka::access(result);
            auto const velocity = alpaka::access(flow);
            for(int y = 0; y < n; ++y)
                for(int x = 0; x < n; ++x)
                    stream(y, x) = (y == 0 ? 0 : stream(y - 1, x) + velocity(y - 1, x).x / (2.0 * n))
                        + velocity(y, x).x / (2.0 * n);
            return result;
        }
    } // namespace detail

    //! `pictureSide` rows from the top, of red, green and blue bytes.
    inline auto draw(Flow const& flow) -> std::vector<unsigned char>
    {
        using Colour = std::array<double, 3>;
        static constexpr std::array<Colour, 4> ramp{{{12, 16, 56}, {20, 110, 170}, {235, 150, 60}, {255, 240, 170}}};

        int const n = alpaka::getWidth(flow);
        auto const velocity = alpaka::access(flow);
        auto const speed = [&](int y, int x) -> double { return std::hypot(velocity(y, x).x, velocity(y, x).y); };
        auto const stream = detail::streamFunction(flow);
        // The cube root packs the contours near zero, where the weak corner vortices are.
        auto const band = [&](int row, int column)
        { return std::floor(0.5 + 40 * std::cbrt(detail::atPixel(row, column, n, alpaka::access(stream)))); };

        std::vector<unsigned char> pixels;
        for(int row = 0; row < pictureSide; ++row)
            for(int column = 0; column < pictureSide; ++column)
            {
                double const level = 3 * std::sqrt(std::clamp(detail::atPixel(row, column, n, speed), 0.0, 1.0));
                auto const lower = std::min(static_cast<std::size_t>(level), ramp.size() - 2);
                double const here = band(row, column);
                bool const onLine = here != band(row + 1, column) || here != band(row, column + 1);
                for(std::size_t c = 0; c < 3; ++c)
                {
                    double const shade
                        = std::lerp(ramp[lower][c], ramp[lower + 1][c], level - static_cast<double>(lower));
                    pixels.push_back(static_cast<unsigned char>(onLine ? (shade + 255) / 2 : shade));
                }
            }
        return pixels;
    }
} // namespace cavity
