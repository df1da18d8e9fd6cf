#pragma once

#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/mem/copy/HostCopy.hpp"
#include "alpaka/model/Containers.hpp"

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

        //! A host task that has captured a container holds the address of that, and not of its elements.
        ALPAKA_FN_OUTLINED auto isWrittenByRecording(AddressRange elements, std::uintptr_t container) -> bool
        {
            for(auto const* recording = innermostRecording(); recording != nullptr; recording = recording->outer)
                if(recording->writes(elements) || recording->writes(AddressRange{container, container + 1}))
                    return true;
            return false;
        }

        //! For host memory that is no buffer's, and may die on return: waits for the queued work that may write it.
        //! Returns false if a recorded step writes it, so that it outlives the graph and is to be read at each run.
        template<typename TOwned>
        auto awaitWriters(TOwned const& owned) -> bool
        {
            auto const elements = detail::rangeOf(owned.accessor);
            if(detail::isWrittenByRecording(elements, owned.container))
                return false;
            detail::awaitLoans(elements);
            if(owned.container != 0)
                detail::awaitLoans(AddressRange{owned.container, owned.container + 1});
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

        //! Copies the bytes to a new host allocation, which it assigns to `owner`. Returns the address of the copy.
        [[gnu::cold]] ALPAKA_FN_OUTLINED auto keepCopy(
            Owner& owner,
            void const* first,
            std::size_t bytes,
            std::size_t alignment) -> void*
        {
            owner = DevCpu::allocate(bytes, alignment);
            return std::memcpy(const_cast<void*>(owner.get()), first, bytes);
        }

        //! Stands in for `queuedCopyOf` and `immediateCopyOf` in the usual case, a blocking queue and dense host
        //! memory, and compiles to far less code.
        template<typename TQueue, typename TView>
        auto denseCopyOf(TQueue const& queue, TView const& view)
        {
            static_assert(requirePlainBytes<TView>());
            auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(alpaka::getDev(queue), view);
            auto const source = detail::windowWithOwner(view, alpaka::getExtents(view));
            auto from = source.accessor;
            Both<Owner, Owner> owners{copy.owner(), {}};
            if(from.size() != 0 && detail::recorderOf(queue) != nullptr
               && !detail::isWrittenByRecording(detail::rangeOf(from), source.container))
            {
                using T = Elem<decltype(from)>;
                auto const alignment = larger(alignof(T), from.alignment);
                void* const kept = detail::keepCopy(owners.second, from.data(), from.size() * sizeof(T), alignment);
                from = {Trusted{}, static_cast<T*>(kept), from.extents(), from.pitches()};
            }
            if(from.size() != 0)
                queue.copy(detail::accessorAs<WindowOf<decltype(copy)&, std::size_t>>(copy), from, std::move(owners));
            return copy;
        }

        template<typename TView>
        using OwnedWindow = decltype(detail::windowWithOwner(
            std::declval<TView const&>(),
            alpaka::getExtents(std::declval<TView const&>())));

        template<typename TView>
        concept UnownedDenseHost = std::is_same_v<decltype(OwnedWindow<TView>::owner), Nothing>
            && std::is_same_v<MemorySpace<TView>, space::Host>
            && decltype(OwnedWindow<TView>::accessor)::layout == Layout::dense;
    } // namespace detail

    //! A buffer on the queue's device with a copy of what a View holds at that point of the queue, in its shape. The
    //! source may die on return, so unless it is a buffer's, the call waits for queued work that writes it.
    template<concepts::Queue TQueue, concepts::View TView>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TView const& source)
    {
        static_assert(detail::requireNoOrigin<TView>());
        if constexpr(TQueue::isBlocking && detail::UnownedDenseHost<TView>)
            return detail::denseCopyOf(queue, source);
        else
        {
            if constexpr(!concepts::Buffer<TView>)
                if((!TQueue::isBlocking || detail::recorderOf(queue) != nullptr) && !detail::hasOwner(source))
                    return detail::immediateCopyOf(queue, source);
            return detail::queuedCopyOf(queue, source);
        }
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
