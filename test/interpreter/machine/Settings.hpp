#pragma once

#include "machine/Failure.hpp"

#include <charconv>
#include <cstdlib>
#include <cstring>

namespace ptxrun
{
    inline constexpr int maxDevices = 64;

    //! The number in an environment variable, or `otherwise` if the variable is unset or empty.
    inline auto readSetting(char const* name, int otherwise, int least, int most) -> int
    {
        char const* const text = std::getenv(name);
        if(text == nullptr || *text == '\0')
            return otherwise;
        char const* const end = text + std::strlen(text);
        int value = 0;
        auto const parsed = std::from_chars(text, end, value);
        if(parsed.ec != std::errc{} || parsed.ptr != end || value < least || value > most)
            refuse(formatted("%s is '%s', but must be a whole number from %d to %d", name, text, least, most));
        return value;
    }

    inline auto readSwitch(char const* name) -> bool
    {
        return readSetting(name, 0, 0, 1) != 0;
    }

    //! README.md describes each of these.
    struct Settings
    {
        int devices = readSetting("PTXRUN_DEVICES", 1, 0, maxDevices);
        int multiProcessors = readSetting("PTXRUN_SMS", 2, 1, 1024);
        int lagMicroseconds = readSetting("PTXRUN_LAG_US", 0, 0, 60'000'000);
        bool reverse = readSwitch("PTXRUN_REVERSE");
        bool serialCallbacks = readSwitch("PTXRUN_SERIAL_CALLBACKS");
        bool statistics = readSwitch("PTXRUN_STATS");
    };

    inline auto settings() -> Settings const&
    {
        static Settings const values;
        return values;
    }
} // namespace ptxrun
