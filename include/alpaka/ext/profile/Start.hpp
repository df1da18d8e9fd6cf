#pragma once

// Reads ALPAKA_PROFILE before `main`, and reports when the program exits.

#include "alpaka/ext/profile/Collector.hpp"
#include "alpaka/ext/profile/Reports.hpp"

#include <strings.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace alpaka::detail
{
    class ProfileRun
    {
    public:
        //! Of several calls, by several files or libraries, only the first has an effect.
        static void start()
        {
            char const* const given = std::getenv("ALPAKA_PROFILE"); // NOLINT(concurrency-mt-unsafe)
            if(given == nullptr || detail::processWideConstinit<Started>().flag.exchange(true))
                return;
            std::string value(given);
            value.erase(value.find_last_not_of(" \t\r\n") + 1).erase(0, value.find_first_not_of(" \t"));
            bool const isTrace = value.size() >= 5 && isAmong(value.substr(value.size() - 5), {".json"});
            if(isTrace || isAmong(value, {"1", "on", "true", "yes"}))
                begin(isTrace ? value : "");
            else if(!isAmong(value, {"", "0", "off", "false", "no"}))
                std::fprintf(
                    stderr,
                    "alpaka: no profile, since ALPAKA_PROFILE is '%s': give 1 for a table, or NAME.json for a trace\n",
                    printable(value, false).c_str());
        }

    private:
        struct Started
        {
            std::atomic<bool> flag{false};
        };

        explicit ProfileRun(std::string const& tracePath) : m_collector(!tracePath.empty())
        {
            // Resolved now, since the program may change its working directory.
            std::error_code error;
            auto const absolute = std::filesystem::absolute(tracePath, error);
            m_tracePath = error ? tracePath : absolute.string();
        }

        static auto isAmong(std::string const& value, std::initializer_list<char const*> words) -> bool
        {
            return std::ranges::any_of(words, [&](char const* word) { return strcasecmp(value.c_str(), word) == 0; });
        }

        static void begin(std::string const& tracePath)
        {
            static auto* const run = new ProfileRun(tracePath);
            detail::services().profiler = &run->m_collector;
            std::atexit([] { run->report(); });
        }

        void report()
        {
            // A forked child would repeat its parent's figures.
            if(getpid() != m_process)
                return;
            std::lock_guard const lock(m_collector.mutex);
            if(m_tracePath.empty() || !writeTrace())
                detail::printTable(stderr, m_collector.profile);
            else if(m_collector.profile.droppedSpans != 0)
                std::fprintf(
                    stderr,
                    "alpaka: the trace has the first %zu events and lacks %s more; ALPAKA_PROFILE=1 counts all\n",
                    m_collector.profile.spans.size(),
                    std::to_string(m_collector.profile.droppedSpans).c_str());
        }

        [[nodiscard]] auto writeTrace() const -> bool
        {
            std::FILE* const file = std::fopen(m_tracePath.c_str(), "a");
            bool isWritten = file != nullptr;
            if(isWritten)
            {
                // Lock, then truncate: processes that share the name take turns, and the file is one whole trace. On a
                // pipe these may fail, which does no harm.
                [[maybe_unused]] int const locked = lockf(fileno(file), F_LOCK, 0);
                [[maybe_unused]] int const emptied = ftruncate(fileno(file), 0);
                detail::printTrace(file, m_collector.profile);
                isWritten = std::ferror(file) == 0;
                isWritten = std::fclose(file) == 0 && isWritten;
            }
            if(!isWritten)
            {
                auto const reason = std::generic_category().message(errno);
                std::fprintf(
                    stderr,
                    "alpaka: cannot write the trace to %s: %s; the table follows instead\n",
                    printable(m_tracePath, false).c_str(),
                    reason.c_str());
            }
            return isWritten;
        }

        Collector m_collector;
        //! Empty if the report is a table.
        std::string m_tracePath;
        pid_t m_process = getpid();
    };

    //! Runs before the constructors of the program's globals, so that their work counts and the report comes after
    //! their queues have ended.
    ALPAKA_FN_AT_START static void startProfile()
    {
        ProfileRun::start();
    }
} // namespace alpaka::detail
