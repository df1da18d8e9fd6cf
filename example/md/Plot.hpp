#pragma once

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <vector>

namespace md
{
    //! An SVG of the pair distribution `g`, whose bins share the distances from 0 to `reach` evenly.
    inline auto plot(std::vector<double> const& g, double reach, double density, double temperature) -> std::string
    {
        constexpr double left = 70, width = 700, bottom = 440, height = 380;
        double const peak = std::max(1.0, *std::ranges::max_element(g));
        double const tick = std::pow(2, std::ceil(std::log2(peak / 8))), top = tick * std::ceil(peak / tick);
        auto const xOf = [&](double distance) { return left + width * distance / reach; };
        auto const yOf = [&](double value) { return bottom - height * value / top; };

        std::ostringstream svg;
        svg.precision(4);
        svg << "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='500' font-family='sans-serif' "
               "font-size='14' text-anchor='middle'>\n<rect width='800' height='500' fill='white'/>\n"
            << "<text x='420' y='32' font-size='18'>Pair distribution at density " << density << " and temperature "
            << temperature << "</text>\n<text x='420' y='485'>distance r / σ</text>\n"
            << "<text x='-250' y='22' transform='rotate(-90)'>g(r)</text>\n";
        for(int step = 0; step * tick <= top; ++step)
            svg << "<path d='M" << left << ',' << yOf(step * tick) << 'h' << width
                << "' stroke='#ddd'/><text x='62' y='" << yOf(step * tick) + 5 << "' text-anchor='end'>" << step * tick
                << "</text>\n";
        for(int half = 0; half <= 2 * reach; ++half)
            svg << "<path d='M" << xOf(half / 2.0) << ',' << bottom << 'v' << -height << "' stroke='#ddd'/><text x='"
                << xOf(half / 2.0) << "' y='460'>" << half / 2.0 << "</text>\n";
        svg << "<polyline fill='none' stroke='#2171b5' stroke-width='2' points='";
        for(std::size_t bin = 0; bin != g.size(); ++bin)
            svg << xOf((static_cast<double>(bin) + 0.5) * reach / static_cast<double>(g.size())) << ',' << yOf(g[bin])
                << ' ';
        svg << "'/>\n</svg>\n";
        return svg.str();
    }
} // namespace md
