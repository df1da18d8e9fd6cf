#pragma once

#include "alpaka/adapt/Containers.hpp"
#include "alpaka/mem/Alloc.hpp"
#include "alpaka/mem/Copy.hpp"
#include "alpaka/mem/HostCopy.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A dense host buffer with what a host view holds now, written by `copy(target, source)`.
        template<typename TView, typename TCopy>
        auto snapshotOf(TView const& view, TCopy const& copy)
        {
            static_assert(requirePlainBytes<TView>());
            auto snapshot = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(DevCpu{}, view);
            if(auto const owned = detail::windowWithOwner(view, alpaka::getExtents(view)); owned.accessor.size() != 0)
                copy(detail::windowWithOwner(snapshot, alpaka::getExtents(view)).accessor, owned.accessor);
            return snapshot;
        }

        template<typename TView>
        auto snapshotOf(TView const& view)
        {
            return detail::snapshotOf(view, [](auto const& to, auto const& from) { detail::copyOnHost(to, from); });
        }

        //! For host memory that is no buffer's, and may die on return: waits for the queued work that may write it.
        //! Returns false if a recorded step writes it, so that it outlives the graph and is to be read at each run.
        template<typename TOwned>
        auto awaitWriters(TOwned const& owned) -> bool
        {
            // A host task that has captured the container holds its address, and not that of the elements.
            AddressRange const container{owned.container, owned.container + (owned.container != 0 ? 1 : 0)};
            for(auto const range : {detail::rangeOf(owned.accessor), container})
            {
                for(auto const* recording = innermostRecording(); recording != nullptr; recording = recording->outer)
                    if(recording->writes(range))
                        return false;
                detail::awaitLoans(range);
            }
            return true;
        }

        template<typename TQueue, typename TView>
        auto queuedCopyOf(TQueue const& queue, TView const& view)
        {
            auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(alpaka::getDev(queue), view);
            alpaka::memcpy(queue, copy, view);
            return copy;
        }

        //! `queuedCopyOf` for memory that queued work cannot keep alive: `view` has been read when this returns.
        template<typename TQueue, typename TView>
        auto immediateCopyOf(TQueue const& queue, TView const& view)
        {
            if constexpr(!accessibleFrom<DevCpu, MemorySpace<TView>>)
            {
                detail::requireNotRecording(queue, "makeBuf of device memory that is no buffer's");
                auto copy = detail::queuedCopyOf(queue, view);
                alpaka::wait(queue);
                return copy;
            }
            else
            {
                if(!detail::awaitWriters(detail::windowWithOwner(view, alpaka::getExtents(view))))
                    return detail::queuedCopyOf(queue, view);
                // A recording needs the queued copy below, on CPUs too, so that each run of the graph sets the buffer
                // again.
                if constexpr(!TQueue::isBlocking && requires { queue.copyAtOnce(view, view); })
                    if(detail::recorderOf(queue) == nullptr)
                        return detail::snapshotOf(
                            view,
                            [&](auto const& to, auto const& from) { queue.copyAtOnce(to, from); });
                return detail::queuedCopyOf(queue, detail::snapshotOf(view));
            }
        }

    } // namespace detail

    //! A buffer on the queue's device with a copy of what a View holds at that point of the queue, in its shape. The
    //! source may die on return, so unless it is a buffer's, the call waits for queued work that writes it.
    template<concepts::Queue TQueue, concepts::View TView>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TView const& source)
    {
        static_assert(detail::requireNoOrigin<TView>());
        if constexpr(!concepts::Buffer<TView>)
            if((!TQueue::isBlocking || detail::recorderOf(queue) != nullptr) && !detail::hasOwner(source))
                return detail::immediateCopyOf(queue, source);
        return detail::queuedCopyOf(queue, source);
    }

    //! A 1-D buffer with a copy of any input range.
    template<concepts::Queue TQueue, std::input_iterator TFirst, std::sentinel_for<TFirst> TLast>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TFirst first, TLast last)
    {
        using Value = std::iter_value_t<TFirst>;
        if constexpr(std::contiguous_iterator<TFirst> && std::sized_sentinel_for<TLast, TFirst>)
            return alpaka::makeBuf(queue, std::span<Value const>(first, last));
        else
        {
            // Wrapped, because std::vector<bool> has no array.
            struct Cell
            {
                Value value;
            };

            static_assert(detail::requirePlainBytes<std::vector<Cell>>());
            // A loan covers a whole view, so one element is enough to find it.
            if constexpr(std::forward_iterator<TFirst> && std::is_lvalue_reference_v<std::iter_reference_t<TFirst>>)
                if(!TQueue::isBlocking && first != last)
                    detail::awaitLoans(detail::AddressRange::of(std::addressof(*first), sizeof(Value)));
            std::vector<Cell> cells;
            for(; first != last; ++first)
                cells.push_back({*first});
            return alpaka::makeBuf(queue, std::span(reinterpret_cast<Value const*>(cells.data()), cells.size()));
        }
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
