#include "../common/OutputFile.hpp"
#include "Output.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace cavity
{
    void requireWritable(std::string const& path)
    {
        example::OutputFile const checked(path);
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
        example::OutputFile(path).replace([&](std::ostream& file) { file << bytes; });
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
