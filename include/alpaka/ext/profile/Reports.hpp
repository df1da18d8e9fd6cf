#pragma once

// A profile as a table, and as a trace in Chrome's format. Neither depends on the program's locale.

#include "alpaka/ext/profile/Profile.hpp"

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <cstdio>
#include <string_view>

namespace alpaka::detail
{
    //! `text` as valid UTF-8, with control characters escaped so that they cannot act on a terminal. Stray bytes become
    //! U+FFFD. `forJson` also escapes quotes and backslashes.
    inline auto printable(std::string_view text, bool forJson) -> std::string
    {
        namespace utf = boost::locale::utf;
        std::string result;
        for(auto at = text.begin(); at != text.end();)
        {
            auto const first = at;
            auto const letter = utf::utf_traits<char>::decode(at, text.end());
            if(letter == utf::illegal || letter == utf::incomplete)
            {
                result += "\xEF\xBF\xBD";
                at = first + 1;
            }
            else if(
                letter < 0x20 || (letter >= 0x7F && letter < 0xA0) || (forJson && (letter == '"' || letter == '\\')))
            {
                char escape[16];
                std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned>(letter));
                result += escape;
            }
            else
                result.append(first, at);
        }
        return result;
    }

    //! A thousandth of `value`, with three decimals.
    inline auto thousandths(std::int64_t value) -> std::string
    {
        value = (std::max)(value, std::int64_t{0});
        return std::to_string(value / 1000) + '.' + std::to_string(1000 + value % 1000).substr(1);
    }

    inline void printTable(std::FILE* file, Profile const& profile)
    {
        std::vector rows(profile.rows.begin(), profile.rows.end());
        std::erase_if(rows, [](ProfileRow const& row) { return row.calls == 0; });
        std::sort(rows.begin(), rows.end(), [](auto const& a, auto const& b) { return a.time > b.time; });
        auto const print = [&](auto const&... cells)
        { std::fprintf(file, "%10s %12s %12s %14s  %-7s %s\n", std::string(cells).c_str()...); };
        std::fputs("alpaka profile\n", file);
        print("calls", "total ms", "mean us", "bytes", "kind", "name");
        for(auto const& row : rows)
            print(
                std::to_string(row.calls),
                thousandths(row.time / 1000),
                thousandths(row.time / static_cast<std::int64_t>(row.calls)),
                row.bytes == 0 ? "" : std::to_string(row.bytes),
                row.category,
                printable(row.name, false));
        for(auto const& [device, memory] : profile.memory)
            std::fprintf(file, "peak memory of %s: %zu bytes\n", device.c_str(), memory.peak);
    }

    inline void printTrace(std::FILE* file, Profile const& profile)
    {
        std::fputs(
            R"({"traceEvents":[)"
            "\n"
            R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"alpaka"}})",
            file);
        for(std::size_t track = 0; track != profile.tracks.size(); ++track)
            std::fprintf(
                file,
                ",\n"
                R"({"ph":"M","pid":1,"tid":%zu,"name":"thread_name","args":{"name":"%s"}})",
                track + 1,
                profile.tracks[track].c_str());
        for(auto const& [device, memory] : profile.memory)
            std::fprintf(
                file,
                ",\n"
                R"({"ph":"C","pid":1,"ts":0,"name":"peak memory of %s","args":{"bytes":%zu}})",
                device.c_str(),
                memory.peak);
        for(auto const& span : profile.spans)
        {
            std::fprintf(
                file,
                ",\n"
                R"({"ph":"X","pid":1,"tid":%zu,"ts":%s,"dur":%s,"cat":"%s","name":"%s")",
                span.track + 1,
                thousandths(span.start).c_str(),
                thousandths(span.duration).c_str(),
                span.row->category,
                printable(span.row->name, true).c_str());
            if(span.bytes != 0)
                std::fprintf(file, R"(,"args":{"bytes":%zu})", span.bytes);
            std::fputc('}', file);
        }
        std::fputs("\n]}\n", file);
    }
} // namespace alpaka::detail
