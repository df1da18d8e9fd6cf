#pragma once

// Fits a damped oscillation to the wave's amplitude. No theory enters: only the samples.

#include <array>
#include <cmath>
#include <vector>

namespace landau
{
    struct Sample
    {
        double time;
        double amplitude;
        double fieldEnergy;
    };

    struct Wave
    {
        double gamma;
        double omega;
        double cosine = 0;
        double sine = 0;

        [[nodiscard]] auto at(double time) const -> double
        {
            return std::exp(-gamma * time) * (cosine * std::cos(omega * time) + sine * std::sin(omega * time));
        }
    };

    struct Fit
    {
        Wave wave;
        double from;
        //! What the wave leaves unexplained, as a fraction of the signal. NaN if the samples do not oscillate.
        double misfit;

        [[nodiscard]] auto trusted() const -> bool
        {
            return misfit <= 0.03;
        }
    };

    //! The `p` and `q` for which `p a + q b` comes closest to `y`, in rows of `{a, b, y}`.
    inline auto leastSquares(std::vector<std::array<double, 3>> const& rows) -> std::array<double, 2>
    {
        double aa = 0, ab = 0, bb = 0, ay = 0, by = 0;
        for(auto const& [a, b, y] : rows)
        {
            aa += a * a;
            ab += a * b;
            bb += b * b;
            ay += a * y;
            by += b * y;
        }
        double const determinant = aa * bb - ab * ab;
        return {(ay * bb - by * ab) / determinant, (by * aa - ay * ab) / determinant};
    }

    //! Fits evenly spaced samples from the time `from` on, by Prony's method: a damped oscillation obeys
    //! `a(t + s) = 2 exp(-gamma s) cos(omega s) a(t) - exp(-2 gamma s) a(t - s)`, which is linear in its two factors.
    inline auto fitWave(std::vector<Sample> samples, double from) -> Fit
    {
        std::erase_if(samples, [=](Sample const& sample) { return sample.time < from; });
        // Noise matters least if `s` is about a quarter of a period, and half of one would be ambiguous.
        auto const lag = static_cast<std::size_t>(std::lround(0.8 / (samples.at(1).time - samples[0].time)));
        double const s = samples.at(lag).time - samples[0].time;

        std::vector<std::array<double, 3>> rows;
        for(auto i = lag; i + lag < samples.size(); ++i)
            rows.push_back({samples[i].amplitude, -samples[i - lag].amplitude, samples[i + lag].amplitude});
        auto const [p, q] = leastSquares(rows);
        double const gamma = -std::log(q) / (2 * s);
        double const omega = std::acos(p / (2 * std::sqrt(q))) / s;

        rows.clear();
        for(auto const& sample : samples)
            rows.push_back(
                {Wave{gamma, omega, 1, 0}.at(sample.time), Wave{gamma, omega, 0, 1}.at(sample.time), sample.amplitude});
        auto const [cosine, sine] = leastSquares(rows);
        Wave const wave{gamma, omega, cosine, sine};

        double unexplained = 0, signal = 0;
        for(auto const& sample : samples)
        {
            unexplained += std::pow(sample.amplitude - wave.at(sample.time), 2);
            signal += std::pow(sample.amplitude, 2);
        }
        return {wave, from, std::sqrt(unexplained / signal)};
    }
} // namespace landau
