#pragma once

// nvcc (seen with 12.4 to 13.0) gives a class that ends in an empty `[[no_unique_address]]` member more room on the GPU
// than on the host, although `sizeof` says otherwise. Whatever follows such an object is then read at a wrong offset.
// The library's types avoid that form; this header deals with other people's.

#include "alpaka/core/Error.hpp"

namespace alpaka::detail
{
    //! Corrects the size of a `T` that nvcc pads in this way, since a union has the same size on the GPU as on the
    //! host. It does not correct offsets within `T`.
    template<typename T>
    union HostSized
    {
        T value;
    };

    //! Stops a GPU kernel, before it reads anything, if `T` has another size there than on the host. Otherwise it
    //! compiles to nothing.
    template<typename T>
    ALPAKA_FN_HOT void requireHostLayout()
    {
#if ALPAKA_NVCC_DEVICE_PASS
        if constexpr(std::is_class_v<T>)
        {
            // Unlike `sizeof`, the distance between two elements of an array tells the truth, unless the front end
            // can work it out from constants.
            auto const* first = reinterpret_cast<T const*>(alignof(T));
            if(reinterpret_cast<char const*>(first + 1) - reinterpret_cast<char const*>(first) != sizeof(T))
                fail("nvcc lays out the kernel, an argument or its elements differently on the GPU, because a class in "
                     "it ends in an empty [[no_unique_address]] member: move that member to the front, and pass a span "
                     "or mdspan as an argument of its own");
        }
#endif
    }
} // namespace alpaka::detail
