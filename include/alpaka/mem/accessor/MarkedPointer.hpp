#pragma once

#include "alpaka/model/Memory.hpp"

#include <type_traits>

namespace alpaka::detail
{
    //! An empty base of each accessor's pointer to host memory. By it, a launch finds such pointers within a user's
    //! type, whose members it cannot name.
    struct HostPointerMark
    {
    };

    struct NoPointerMark
    {
    };

    //! The pointer of an accessor, at the same address as its mark.
    template<typename T, typename TSpace>
    struct MarkedPointer : std::conditional_t<std::is_same_v<TSpace, space::Host>, HostPointerMark, NoPointerMark>
    {
        T* value;
    };
} // namespace alpaka::detail
