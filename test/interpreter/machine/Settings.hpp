#pragma once

#include "machine/Failure.hpp"
#include "standin/Environment.hpp"

namespace ptxrun
{
    inline constexpr int maxDevices = 64;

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
