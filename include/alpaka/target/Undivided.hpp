#pragma once

// Before version 14, g++ can lose a pointer when it copies a struct out of a local variable. Its points-to analysis
// merges neighbouring integers into one field, and measures the copy from the start of that field instead of its own.
// So it misses the copy's last members, takes them to point to nothing, and deletes the stores through them.
//
// A struct that starts with a pointer is safe, since that begins a field. So is a union, which has only one. A
// kernel's own variables are out of the headers' reach, so the CMake targets also tell that analysis to ignore fields.

#include "alpaka/target/Config.hpp"

namespace alpaka::detail
{
    //! A local variable from which a kernel copies structs of any layout. It still dissolves into registers.
    template<typename T>
    union Undivided
    {
        T value;

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT ~Undivided()
        {
            value.~T();
        }
    };

    //! A kernel receives a temporary of this type as its value.
    template<typename T>
    ALPAKA_FN_HOT auto asConstRef(Undivided<T> const& whole) -> T const&
    {
        return whole.value;
    }
} // namespace alpaka::detail
