#include "Output.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace cavity
{
    namespace
    {
        [[noreturn]] void cannotWrite(std::string const& path, int cause)
        {
            throw std::system_error(cause, std::generic_category(), "cannot write '" + path + "'");
        }
    } // namespace

    void requireWritable(std::string const& path)
    {
        std::error_code unknown;
        auto const status = std::filesystem::status(path, unknown);
        if(is_directory(status))
            cannotWrite(path, EISDIR);
        if(exists(status))
        {
            if(access(path.c_str(), W_OK) != 0)
                cannotWrite(path, errno);
        }
        else if(std::ofstream(path, std::ios::app))
            std::filesystem::remove(std::filesystem::canonical(path));
        else
            cannotWrite(path, errno);
    }

    auto sameFile(std::string const& first, std::string const& second) -> bool
    {
        std::error_code unknown;
        auto const resolved = [&](std::string const& path)
        { return std::filesystem::weakly_canonical(std::filesystem::absolute(path), unknown); };
        return resolved(first) == resolved(second) && !unknown;
    }

    void writeFile(std::string const& path, std::string const& bytes)
    {
        std::ofstream file(path, std::ios::binary);
        file << bytes;
        file.close();
        if(!file)
            cannotWrite(path, errno);
    }

    auto encodePng(unsigned char const* pixels, int side) -> std::string
    {
        std::string png;
        auto const append = [](void* target, void* bytes, int count)
        { static_cast<std::string*>(target)->append(static_cast<char*>(bytes), static_cast<std::size_t>(count)); };
        if(stbi_write_png_to_func(append, &png, side, side, 3, pixels, 3 * side) == 0)
            throw std::bad_alloc();
        return png;
    }
} // namespace cavity
