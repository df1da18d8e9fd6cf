#pragma once

#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/mem/copy/HostCopy.hpp"
#include "alpaka/model/Containers.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A dense host buffer with what a host view holds now.
        template<typename TView>
        auto snapshotOf(TView const& view)
        {
            static_assert(requirePlainBytes<TView>());
            auto snapshot = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(DevCpu{}, view);
            if(auto const owned = detail::windowWithOwner(view, alpaka::getExtents(view)); owned.accessor.size() != 0)
                detail::copyOnHost(
                    detail::windowWithOwner(snapshot, alpaka::getExtents(view)).accessor,
                    owned.accessor);
            return snapshot;
        }

        //! A host task that has captured a container holds the address of that, and not of its elements.
        ALPAKA_FN_OUTLINED auto isWrittenByRecording(AddressRange elements, std::uintptr_t container) -> bool
        {
            for(auto const* recording = detail::threadRole().recording; recording != nullptr;
                recording = recording->outer)
                if(recording->writes(elements) || recording->writes(AddressRange{container, container + 1}))
                    return true;
            return false;
        }

        //! For host memory that is no buffer's, and may die on return: waits for the queued work that may write it.
        //! Returns false if a recorded step writes it, so that it outlives the graph and is to be read at each run.
        template<bool MayBePending = true, typename TOwned>
        auto awaitWriters(TOwned const& owned) -> bool
        {
            auto const elements = detail::rangeOf(owned.accessor);
            if(detail::isWrittenByRecording(elements, owned.container))
                return false;
            if constexpr(MayBePending)
            {
                detail::awaitLoans(elements);
                if(owned.container != 0)
                    detail::awaitLoans(AddressRange{owned.container, owned.container + 1});
            }
            return true;
        }

        //! The source of a copy, as a dense window of its own on the host.
        template<typename TOwned>
        auto snapshotWindowOf(TOwned const& source)
        {
            using Given = decltype(source.accessor);
            using T = std::remove_const_t<Elem<Given>>;
            using Extents = DynamicExtents<std::size_t, Given::rank>;
            Owner memory = DevCpu::allocate(source.accessor.size() * sizeof(T), alignof(T));
            auto* const first = static_cast<T*>(const_cast<void*>(memory.get()));
            auto const extents = source.accessor.extents();
            BasicAccessorFor<T, Extents, space::Host, 1, Layout::dense> const dense(Trusted{}, first, extents);
            detail::copyOnHost(dense, source.accessor);
            using Window = BasicAccessorFor<Elem<Given>, Extents, space::Host, 1, Given::layout>;
            return OwnedAccessor<Window, Owner, decltype(source.dev)>{dense, std::move(memory), source.dev};
        }
    } // namespace detail

    //! Returns a buffer on the queue's device with a copy of a View, in its shape. The copy has what `source` holds at
    //! that point of the queue, and `source` may die on return.
    //!
    //! - For a buffer or a view of one, the copy is simply queued.
    //! - Other host memory has been read when the call returns. The call first waits for queued work that was given
    //!   that memory as a writable View, and for a lambda task that has captured it by reference. It does not see a
    //!   write through a pointer or a buffer, and does not wait inside a non-blocking queue's task.
    //! - For other device memory the call waits for the queue, and so throws during `record`.
    //!
    //! It also throws as `allocBuf` does.
    template<concepts::Queue TQueue, concepts::View TView>
    [[nodiscard]] auto makeBuf(TQueue const& queue, TView const& source)
    {
        static_assert(detail::requireNoOrigin<TView>());
        auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TView>>>(alpaka::getDev(queue), source);
        auto task = alpaka::createTaskMemcpy(copy, source, alpaka::getExtents(source));
        auto const queueCopy = [&]<typename TSource>(TSource from)
        { detail::TaskCopy<decltype(task.target), TSource>{std::move(task.target), std::move(from)}.enqueueOn(queue); };
        // With an Owner in any case, so that a snapshot can take its place without a second kind of copy.
        auto& given = task.source;
        detail::OwnedAccessor<decltype(given.accessor), detail::Owner, decltype(given.dev)> from{
            given.accessor,
            detail::asOwner(std::move(given.owner)),
            given.dev,
            given.container};

        bool const isRecorded = detail::findRecording(detail::identityOf(queue)) != nullptr;
        bool const mayDieFirst
            = (!TQueue::isBlocking || isRecorded) && detail::keepsNothing(from.owner) && from.accessor.size() != 0;
        if constexpr(!accessibleFrom<DevCpu, MemorySpace<TView>>)
        {
            if(mayDieFirst)
                detail::requireNotRecording(queue, "makeBuf of device memory that is no buffer's");
            queueCopy(std::move(from));
            if(mayDieFirst)
                alpaka::wait(queue);
        }
        else if(!mayDieFirst || !detail::awaitWriters<!TQueue::isBlocking>(from))
            queueCopy(std::move(from));
        // A recording needs a queued copy, on CPUs too, so that each run of the graph sets the buffer again.
        else if constexpr(!TQueue::isBlocking && detail::CopiesAtOnce<TQueue, TView>)
            isRecorded ? queueCopy(detail::snapshotWindowOf(from))
                       : queue.copyAtOnce(task.target.accessor, from.accessor);
        else
            queueCopy(detail::snapshotWindowOf(from));
        return copy;
    }

    //! Returns a 1-D buffer with a copy of the elements from `first` to `last`.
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

    //! Returns a 1-D buffer with a copy of any input range.
    template<concepts::Queue TQueue, typename TRange>
        requires(!concepts::View<TRange>)
    [[nodiscard]] auto makeBuf(TQueue const& queue, TRange&& range)
    {
        static_assert(std::ranges::input_range<TRange>, "alpaka::makeBuf takes a View, a range or two iterators.");
        return alpaka::makeBuf(queue, std::ranges::begin(range), std::ranges::end(range));
    }

    //! Returns a 1-D buffer with these values, as in `makeBuf(queue, {1, 2, 3})`.
    template<concepts::Queue TQueue, typename TElem>
    [[nodiscard]] auto makeBuf(TQueue const& queue, std::initializer_list<TElem> values)
    {
        return alpaka::makeBuf(queue, std::span(values.begin(), values.size()));
    }
} // namespace alpaka
