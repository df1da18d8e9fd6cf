#pragma once

#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/mem/view/Reinterpret.hpp"

namespace alpaka::detail
{
    //! A 1-D queue-ordered buffer that receives the elements of `source` in row-major order, with no padding.
    template<typename TQueue, typename TSource>
    auto uploadDensely(TQueue const& queue, TSource&& source)
    {
        auto const extents = castVec<std::size_t>(alpaka::getExtents(source));
        auto dense = alpaka::allocAsyncBuf<std::remove_const_t<Elem<TSource>>>(queue, extents.prod());
        alpaka::memcpy(queue, alpaka::reshape(dense, extents), std::forward<TSource>(source));
        return dense;
    }
} // namespace alpaka::detail
