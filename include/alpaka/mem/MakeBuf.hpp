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
            auto copy = allocBuf<std::remove_const_t<Elem<TView>>>(DevCpu{}, view);
            if(auto const held = holdWindow(view, getExtents(view)); held.region.size() != 0)
                copyOnHost(regionAs<RegionOf<decltype(copy)>>(copy), held.region);
            return copy;
        }

        template<typename TView>
        auto canBeKeptAlive(TView const& view) -> bool
        {
            return concepts::Buffer<TView> || WeakOwner{}.owner_before(weakOwnerOf(view));
        }
    } // namespace detail

    //! A buffer on the queue's device with a copy of a View, in its shape. The source may die on return.
    //! A buffer, or a view of one, is read in queue order; other host memory is read at once.
    template<concepts::Queue TQueue, concepts::View TView>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TView const& source)
    {
        constexpr bool onHost = accessibleFrom<DevCpu, MemorySpace<TView>>;
        bool const inQueueOrder = TQueue::isBlocking || detail::canBeKeptAlive(source);
        if constexpr(onHost && !TQueue::isBlocking && std::is_same_v<Dev<TQueue>, DevCpu>)
            if(!inQueueOrder)
                return detail::snapshotOf(source);
        auto buffer = allocBuf<std::remove_const_t<Elem<TView>>>(getDev(queue), source);
        if constexpr(onHost && !TQueue::isBlocking)
            if(!inQueueOrder)
            {
                alpaka::memcpy(queue, buffer, detail::snapshotOf(source));
                return buffer;
            }
        alpaka::memcpy(queue, buffer, source);
        if(!inQueueOrder)
            wait(queue);
        return buffer;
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
        return makeBuf(queue, std::span(reinterpret_cast<Value const*>(cells.data()), cells.size()));
    }

    template<concepts::Queue TQueue, typename TRange>
        requires(!concepts::View<TRange>)
    [[nodiscard]] auto makeBuf(TQueue const& queue, TRange&& range)
    {
        static_assert(std::ranges::input_range<TRange>, "alpaka::makeBuf takes a View, a range or two iterators.");
        return makeBuf(queue, std::ranges::begin(range), std::ranges::end(range));
    }

    template<concepts::Queue TQueue, typename TElem>
    [[nodiscard]] auto makeBuf(TQueue const& queue, std::initializer_list<TElem> values)
    {
        return makeBuf(queue, std::span(values.begin(), values.size()));
    }
} // namespace alpaka
