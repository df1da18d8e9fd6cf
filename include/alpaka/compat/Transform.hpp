#pragma once

#include "alpaka/launch/Transform.hpp"
#include "alpaka/mem/view/Views.hpp"

namespace alpaka
{
    //! `transform` of the elements from `first` up to `last`, and as many of each input. All pointers lead to memory of
    //! the queue's device, which the caller keeps alive. It throws Error if `last` lies before `first`.
    template<
        typename TTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TOut,
        typename TFunction,
        typename... TIns>
    void transform(TQueue const& queue, TOut* first, TOut* last, TFunction const& function, TIns*... ins)
    {
        if(last < first)
            detail::fail("the end of a transform's output lies ", first - last, " elements before its start");
        auto const viewAt = [dev = alpaka::getDev(queue), count = static_cast<std::size_t>(last - first)](auto* start)
        { return alpaka::createView(dev, start, count); };
        alpaka::transform<TTag, Checked>(queue, viewAt(first), function, viewAt(ins)...);
    }
} // namespace alpaka
