#pragma once

#include "standin/Refusal.hpp"

#include <charconv>
#include <cstdlib>
#include <cstring>

namespace standin
{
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
} // namespace standin
