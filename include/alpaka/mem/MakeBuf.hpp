#pragma once

#include "alpaka/adapt/Containers.hpp"
#include "alpaka/mem/Alloc.hpp"
#include "alpaka/mem/Copy.hpp"
#include "alpaka/mem/HostCopy.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A dense host buffer with what a host view holds now.
        template<typename TView>
        auto snapshotOf(TView const& view)
        {
            static_assert(requirePlainBytes<TView>());
            auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(DevCpu{}, view);
            if(auto const held = detail::holdWindow(view, alpaka::getExtents(view)); held.region.size() != 0)
                detail::copyOnHost(detail::regionAs<RegionOf<decltype(copy)>>(copy), held.region);
            return copy;
        }

        template<typename TQueue, typename TView>
        auto queuedCopyOf(TQueue const& queue, TView const& view)
        {
            auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(alpaka::getDev(queue), view);
            alpaka::memcpy(queue, copy, view);
            return copy;
        }

        //! For memory that queued work cannot keep alive: it has been read when this returns.
        template<typename TQueue, typename TView>
        auto promptCopyOf([[maybe_unused]] TQueue const& queue, TView const& view)
        {
            if constexpr(!accessibleFrom<DevCpu, MemorySpace<TView>>)
            {
                auto copy = detail::queuedCopyOf(queue, view);
                alpaka::wait(queue);
                return copy;
            }
            else if constexpr(std::is_same_v<Dev<TQueue>, DevCpu>)
                return detail::snapshotOf(view);
            else
                return detail::queuedCopyOf(queue, detail::snapshotOf(view));
        }
    } // namespace detail

    //! A buffer on the queue's device with a copy of a View, in its shape. The source may die on return.
    //! A buffer, or a view of one, is read in queue order; other host memory is read at once.
    template<concepts::Queue TQueue, concepts::View TView>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TView const& source)
    {
        if constexpr(!TQueue::isBlocking && !concepts::Buffer<TView>)
            if(!detail::WeakOwner{}.owner_before(detail::weakOwnerOf(source)))
                return detail::promptCopyOf(queue, source);
        return detail::queuedCopyOf(queue, source);
    }

    //! A 1-D buffer with a copy of any input range.
    template<concepts::Queue TQueue, std::input_iterator TFirst, std::sentinel_for<TFirst> TLast>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TFirst first, TLast last)
    {
        using Value = std::iter_value_t<TFirst>;

        // Wrapped, because std::vector<bool> has no array.
        struct Cell
        {
            Value value;
        };

        static_assert(detail::requirePlainBytes<std::vector<Cell>>());
        std::vector<Cell> cells;
        for(; first != last; ++first)
            cells.push_back({*first});
        return alpaka::makeBuf(queue, std::span(reinterpret_cast<Value const*>(cells.data()), cells.size()));
    }

    template<concepts::Queue TQueue, typename TRange>
        requires(!concepts::View<TRange>)
    [[nodiscard]] auto makeBuf(TQueue const& queue, TRange&& range)
    {
        static_assert(std::ranges::input_range<TRange>, "alpaka::makeBuf takes a View, a range or two iterators.");
        return alpaka::makeBuf(queue, std::ranges::begin(range), std::ranges::end(range));
    }

    template<concepts::Queue TQueue, typename TElem>
    [[nodiscard]] auto makeBuf(TQueue const& queue, std::initializer_list<TElem> values)
    {
        return alpaka::makeBuf(queue, std::span(values.begin(), values.size()));
    }
} // namespace alpaka
