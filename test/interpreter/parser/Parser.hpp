#pragma once

#include "machine/Module.hpp"

#include <memory>
#include <string_view>

namespace ptxrun
{
    //! Reads the PTX of a translation unit, and allocates its variables on `device`. The module refers to `ptx`.
    auto loadModule(std::string_view ptx, int device) -> std::shared_ptr<Module const>;
} // namespace ptxrun
