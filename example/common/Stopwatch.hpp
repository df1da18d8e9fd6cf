#pragma once

#include <chrono>

namespace example
{
    //! Seconds since its construction.
    class Stopwatch
    {
    public:
        [[nodiscard]] auto seconds() const -> double
        {
            return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
        }

    private:
        std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    };
} // namespace example
