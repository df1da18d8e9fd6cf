#pragma once

#include <string>

namespace cavity
{
    //! Throws if `writeFile` could not open `path`. Leaves the file, or its absence, as it is.
    void requireWritable(std::string const& path);

    auto sameFile(std::string const& first, std::string const& second) -> bool;

    //! Replaces the file only once the new one is whole.
    void writeFile(std::string const& path, std::string const& bytes);

    //! The PNG file of a square image: rows from the top, three bytes a pixel.
    auto encodePng(unsigned char const* pixels, int side) -> std::string;
} // namespace cavity
