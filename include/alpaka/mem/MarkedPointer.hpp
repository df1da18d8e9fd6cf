#pragma once

#include "alpaka/model/Space.hpp"

#include <type_traits>

namespace alpaka::detail
{
    //! Takes no room, but lets a launch find the pointers to host memory within a type whose members it cannot name.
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
