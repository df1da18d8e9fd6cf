#pragma once

#include "Fit.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>

namespace landau
{
    //! An SVG of the field energy on a logarithmic axis, with the fitted wave and its envelope if those are trusted.
    inline void plot(std::ostream& svg, double k, std::vector<Sample> const& samples, Fit const& fit)
    {
        constexpr double left = 80, right = 780, top = 70, bottom = 440;
        auto const energyOf = [](double amplitude) { return amplitude * amplitude / 4; };
        auto const envelope = [&](double time)
        { return energyOf(std::hypot(fit.wave.cosine, fit.wave.sine) * std::exp(-fit.wave.gamma * time)); };

        double const end = samples.back().time;
        double lastPeak = 0;
        for(auto const& sample : samples)
            if(sample.time > 0.85 * end)
                lastPeak = std::max(lastPeak, sample.fieldEnergy);
        int const highest = static_cast<int>(std::ceil(std::log10(samples.front().fieldEnergy)));
        int const lowest = static_cast<int>(std::floor(std::log10(lastPeak))) - 2;
        auto const xOf = [&](double time) { return left + (right - left) * time / end; };
        auto const yOf = [&](double decade)
        { return top + (bottom - top) * std::clamp((highest - decade) / (highest - lowest), 0.0, 1.0); };

        auto const text = [&](double x, double y, char const* style, auto const&... parts)
        {
            svg << "<text x='" << x << "' y='" << y << "' " << style << '>';
            (svg << ... << parts) << "</text>\n";
        };
        auto const line = [&](double x1, double y1, double x2, double y2, char const* style)
        { svg << "<path d='M" << x1 << ',' << y1 << 'L' << x2 << ',' << y2 << "' " << style << "/>\n"; };
        auto const curve = [&](char const* name, double legendX, char const* style, double from, auto const& energy)
        {
            line(legendX, top - 17, legendX + 30, top - 17, style);
            text(legendX + 36, top - 12, "", name);
            svg << "<polyline fill='none' stroke-linejoin='round' " << style << " points='";
            for(auto const& sample : samples)
                if(sample.time >= from)
                    svg << xOf(sample.time) << ',' << yOf(std::log10(energy(sample))) << ' ';
            svg << "'/>\n";
        };

        svg << std::setprecision(4)
            << "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='500' font-family='sans-serif' "
               "font-size='14'>\n<rect width='800' height='500' fill='white'/>\n";
        text(left, 28, "font-size='18'", "Landau damping at k = ", k);
        if(fit.trusted())
            text(right, 28, "font-size='18' text-anchor='end'", "γ = ", fit.wave.gamma, ", ω = ", fit.wave.omega);
        text((left + right) / 2, bottom + 45, "text-anchor='middle'", "time × plasma frequency");
        text(
            -(top + bottom) / 2,
            22,
            "text-anchor='middle' transform='rotate(-90)'",
            "field energy / (density × temperature)");
        for(int decade = lowest; decade <= highest; ++decade)
        {
            line(left, yOf(decade), right, yOf(decade), "stroke='#ddd'");
            text(left - 8, yOf(decade) + 5, "text-anchor='end'", "1e", decade);
        }
        for(int time = 0; time <= end; time += 2)
        {
            line(xOf(time), top, xOf(time), bottom, "stroke='#ddd'");
            text(xOf(time), bottom + 20, "text-anchor='middle'", time);
        }
        curve("simulation", left, "stroke='#6baed6' stroke-width='4'", 0, [](auto at) { return at.fieldEnergy; });
        if(fit.trusted())
        {
            auto const fitted = [&](auto at) { return energyOf(fit.wave.at(at.time)); };
            auto const decay = [&](auto at) { return envelope(at.time); };
            curve("fit", left + 140, "stroke='black'", fit.from, fitted);
            curve("exp(−2γt)", left + 225, "stroke='#d94801' stroke-width='2' stroke-dasharray='6 4'", fit.from, decay);
        }
        svg << "</svg>\n";
    }
} // namespace landau
