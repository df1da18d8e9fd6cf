#pragma once

// The package installs this file, so that a copy of landau or md works wherever it lies.

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>

namespace example
{
    //! A file that is replaced only once its new contents are whole. Until then they are in another file beside it.
    class OutputFile
    {
    public:
        //! Throws if the file could not be written, and changes nothing.
        explicit OutputFile(std::string path) : m_path(std::move(path))
        {
            namespace fs = std::filesystem;
            std::error_code unknown;
            auto const status = fs::status(m_path, unknown);
            if(m_path.empty() || fs::is_directory(status))
                fail(m_path.empty() ? ENOENT : EISDIR);
            if(fs::exists(status) && ::access(m_path.c_str(), W_OK) != 0)
                fail(errno);
            // A pipe, a device or a name such as /dev/stdout is written directly.
            if(fs::is_other(status) || (m_path.starts_with("/dev/") && fs::is_symlink(m_path, unknown)))
                return;
            m_target = fs::exists(status) ? fs::canonical(m_path) : fs::path(m_path);
            m_draft = m_target.string() + "." + std::to_string(::getpid()) + ".part";
            if(!std::ofstream(m_draft))
                fail(errno);
            fs::remove(m_draft);
        }

        //! Has `write(stream)` produce the contents.
        void replace(auto const& write) const
        try
        {
            std::ofstream stream(m_draft.empty() ? m_path : m_draft, std::ios::binary);
            write(stream);
            stream.close();
            if(!stream)
                fail(errno);
            if(m_draft.empty())
                return;
            if(auto const old = std::filesystem::status(m_target); std::filesystem::exists(old))
                std::filesystem::permissions(m_draft, old.permissions());
            std::filesystem::rename(m_draft, m_target);
        }
        catch(...)
        {
            std::error_code ignored;
            std::filesystem::remove(m_draft, ignored);
            throw;
        }

    private:
        [[noreturn]] void fail(int cause) const
        {
            throw std::system_error(cause, std::generic_category(), "cannot write '" + m_path + "'");
        }

        std::string m_path;
        std::filesystem::path m_target;
        std::string m_draft;
    };
} // namespace example
