#pragma once

#include "alpaka/model/HostDevice.hpp"

namespace alpaka
{
    namespace trait
    {
        //! Specialise with `Reference operator()(T const&, Vec<Dim, Idx> const&) const`; the result may be a proxy.
        template<typename T, typename TSfinae = void>
        struct GetElement
        {
        };
    } // namespace trait

    namespace concepts
    {
        //! A trivially copyable handle that reaches elements inside a kernel.
        template<typename T>
        concept Accessor = detail::HasElements<T> && Extent<T> && std::is_trivially_copyable_v<detail::Bare<T>>
            && requires(detail::Bare<T> const& accessor, Vec<Dim<T>, Idx<T>> const& index) {
                   trait::GetElement<detail::Bare<T>>{}(accessor, index);
               };
    } // namespace concepts
} // namespace alpaka
