#include "../common/OutputFile.hpp"
#include "Output.hpp"

#include <png.h>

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
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        image.width = image.height = static_cast<png_uint_32>(side);
        image.format = PNG_FORMAT_RGB;
        png_alloc_size_t bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
        std::string png(bytes, '\0');
        if(png_image_write_to_memory(&image, png.data(), &bytes, 0, pixels, 0, nullptr) == 0)
            throw std::runtime_error(std::string("cannot encode the picture: ") + image.message);
        png.resize(bytes);
        return png;
    }
} // namespace cavity
