#pragma once

#include <boost/core/demangle.hpp>

#include <string>
#include <typeinfo>

namespace alpaka::detail
{
    template<typename T>
    auto typeName() -> std::string
    {
        return boost::core::demangle(typeid(T).name());
    }
} // namespace alpaka::detail
