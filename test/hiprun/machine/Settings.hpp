#pragma once

#include "standin/Environment.hpp"

#include <limits>
#include <string_view>

namespace hiprun
{
    using namespace standin;

    inline constexpr int maxDevices = 8;

    //! One of those that hiprun-cc compiles for.
    inline auto readArchitecture() -> std::string_view
    {
        char const* const name = std::getenv("HIPRUN_ARCH");
        if(name == nullptr || *name == '\0')
            return "gfx90a";
        for(std::string_view const known : {"gfx90a", "gfx1030"})
            if(name == known)
                return known;
        refuse(formatted("HIPRUN_ARCH is '%s', but must be gfx90a or gfx1030", name));
    }

    //! README.md describes each of these.
    struct Settings
    {
        std::string_view architecture = readArchitecture();
        unsigned waveSize = architecture == "gfx90a" ? 64 : 32;
        int devices = readSetting("HIPRUN_DEVICES", 2, 0, maxDevices);
        int lagMicroseconds = readSetting("HIPRUN_LAG_US", 0, 0, 60'000'000);
        int maxMeetings = readSetting("HIPRUN_MAX_MEETINGS", 20'000'000, 1, std::numeric_limits<int>::max());
        bool reverse = readSwitch("HIPRUN_REVERSE");
    };

    inline auto settings() -> Settings const&
    {
        static Settings const values;
        return values;
    }
} // namespace hiprun
