#pragma once

// Copying and filling Views on a queue. All checks happen before anything is written.

#include "alpaka/mem/accessor/OwnedAccessor.hpp"
#include "alpaka/mem/copy/Footprint.hpp"
#include "alpaka/mem/view/SubView.hpp"
#include "alpaka/model/PlainData.hpp"
#include "alpaka/model/Queue.hpp"

namespace alpaka::detail
{
    template<typename TView>
    consteval auto requirePlainBytes() -> bool
    {
        static_assert(
            PlainData<Elem<TView>>,
            "Copies and fills write bytes, which would corrupt elements that own resources: use plain data. If the "
            "destructor frees nothing, specialise alpaka::IsKernelArgumentTriviallyCopyable as true.");
        return true;
    }

    //! An OwnedAccessor of the first `extent` elements of a view.
    template<typename TView, typename TExtent>
    auto windowWithOwner(TView&& view, TExtent const& extent)
    {
        using Window = WindowOf<TView, std::size_t, Mode::plain, TransferSpace<TView>>;
        return detail::accessorWithOwner(
            std::forward<TView>(view),
            [&](auto& lasting)
            { return detail::windowOf<Window>(detail::withoutOrigin(lasting), extent, Sizes<Dim<TView>>{}); });
    }

    template<typename TView>
    consteval auto requireWritable() -> bool
    {
        if constexpr(requireView<TView>())
            static_assert(
                !std::is_const_v<ElementOf<TView>>,
                "The target is read-only: pass a non-const view whose elements are not const.");
        return true;
    }

    template<typename TQueue, typename TOwned>
    consteval auto requireReachable() -> bool
    {
        using Space = typename decltype(TOwned::accessor)::Space;
        using MemoryDev = decltype(TOwned::dev);
        constexpr bool reaches = accessibleFrom<DevCpu, Space>
            || (accessibleFrom<Dev<TQueue>, Space>
                && (std::is_same_v<MemoryDev, Dev<TQueue>> || std::is_same_v<MemoryDev, Nothing>));
        if constexpr(!reaches)
            static_assert(
                reaches || !detail::requireDeclared<Space>(),
                "This queue cannot reach that device's memory: use a queue of the device that holds it.");
        return true;
    }

    //! Copies and fills of containers that keep each member of `T` in an array of its own. See
    //! ext/records/Transfers.hpp.
    template<typename T>
    struct MemberTransfers
    {
        static_assert(
            alwaysFalse<T>,
            "This container is no View, so it is copied member by member: include <alpaka/records.hpp>, and specialise "
            "alpaka::trait::RecordMembers for its elements.");
    };

    template<typename TTarget, typename TSource>
    struct TaskCopy
    {
        TTarget target;
        TSource source;

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) &&
        {
            MemoryUse use(queue);
            detail::noteUse(use, target);
            detail::noteUse<false>(use, source);
            if constexpr(requireReachable<TQueue, TTarget>() && requireReachable<TQueue, TSource>())
                if(target.accessor.size() != 0)
                    queue.copy(
                        target.accessor,
                        source.accessor,
                        detail::withLoan<TQueue, decltype(target.accessor)>(
                            Both<decltype(target.owner), decltype(source.owner)>{
                                std::move(target.owner),
                                std::move(source.owner)},
                            use));
        }
    };

    //! `TValue` is `std::byte` to set every byte, or the element type.
    template<typename TTarget, typename TValue>
    struct TaskFill
    {
        TTarget target;
        TValue value;

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) &&
        {
            MemoryUse use(queue);
            detail::noteUse(use, target);
            if constexpr(requireReachable<TQueue, TTarget>())
                if(target.accessor.size() != 0)
                    queue.fill(
                        target.accessor,
                        value,
                        detail::withLoan<TQueue, decltype(target.accessor)>(std::move(target.owner), use));
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! Returns the `memcpy` of two Views as a task, which can be enqueued any number of times. It throws at once for
    //! the arguments that `memcpy` refuses.
    template<typename TTarget, typename TSource, typename TExtent>
    [[nodiscard]] auto createTaskMemcpy(TTarget&& target, TSource&& source, TExtent const& extent)
    {
        static_assert(detail::requireWritable<TTarget>() && detail::requireView<TSource>());
        static_assert(detail::requirePlainBytes<TTarget>() && detail::requirePlainBytes<TSource>());
        static_assert(
            std::is_same_v<Elem<TTarget> const, Elem<TSource> const>,
            "alpaka::memcpy needs the same element type on both sides: convert with transform, or use viewCast.");
        static_assert(
            Dim<TTarget>::value == Dim<TSource>::value,
            "alpaka::memcpy needs the same number of dimensions on both sides: slice one, or reshape the host's.");
        auto to = detail::windowWithOwner(std::forward<TTarget>(target), extent);
        auto from = detail::windowWithOwner(std::forward<TSource>(source), extent);
        if(detail::provablyOverlap(to.accessor, from.accessor))
            detail::fail("the source and the target of a copy of ", to.accessor.extents(), " elements overlap");
        return detail::TaskCopy<decltype(to), decltype(from)>{std::move(to), std::move(from)};
    }

    //! Returns a `memset` as a task, which can be enqueued any number of times. It throws at once if `extent` exceeds
    //! `target`.
    template<typename TTarget, typename TExtent>
    [[nodiscard]] auto createTaskMemset(TTarget&& target, std::uint8_t byte, TExtent const& extent)
    {
        static_assert(detail::requireWritable<TTarget>() && detail::requirePlainBytes<TTarget>());
        auto to = detail::windowWithOwner(std::forward<TTarget>(target), extent);
        return detail::TaskFill<decltype(to), std::byte>{std::move(to), std::byte{byte}};
    }

    //! Queues a copy of the first `extent` elements of `source` to `target`.
    //!
    //! The sides are Views or records of one element type and one rank, which is at most 16. They may have any strides,
    //! and lie in any memory that the queue reaches. They may be two parts of one buffer, even interleaved ones, if
    //! they share no byte. A GPU's copy of pageable host memory may block even on a non-blocking queue.
    //!
    //! It throws, before anything is written, if `extent` exceeds either side or if the sides overlap.
    template<concepts::Queue TQueue, typename TTarget, typename TSource, typename TExtent>
    void memcpy(TQueue&& queue, TTarget&& target, TSource&& source, TExtent const& extent)
    {
        if constexpr(detail::IsMultiArray<TTarget> || detail::IsMultiArray<TSource>)
            detail::MemberTransfers<std::remove_const_t<Elem<TTarget>>>::copy(
                queue,
                target,
                std::forward<TSource>(source),
                extent);
        else
            alpaka::enqueue(
                queue,
                alpaka::createTaskMemcpy(std::forward<TTarget>(target), std::forward<TSource>(source), extent));
    }

    //! Queues a copy of all of `source`. `target` may be larger.
    template<concepts::Queue TQueue, typename TTarget, typename TSource>
    void memcpy(TQueue&& queue, TTarget&& target, TSource&& source)
    {
        if constexpr(!detail::IsMultiArray<TSource>)
            static_assert(detail::requireView<TSource>());
        auto const extents = alpaka::getExtents(source);
        alpaka::memcpy(queue, std::forward<TTarget>(target), std::forward<TSource>(source), extents);
    }

    //! Queues work that sets every byte of the first `extent` elements. It throws if `extent` exceeds `target`.
    template<concepts::Queue TQueue, typename TTarget, typename TExtent>
    void memset(TQueue&& queue, TTarget&& target, std::uint8_t byte, TExtent const& extent)
    {
        alpaka::enqueue(queue, alpaka::createTaskMemset(std::forward<TTarget>(target), byte, extent));
    }

    //! Queues work that sets every byte of all elements.
    template<concepts::Queue TQueue, typename TTarget>
    void memset(TQueue&& queue, TTarget&& target, std::uint8_t byte)
    {
        auto const extents = alpaka::getExtents(target);
        alpaka::memset(queue, std::forward<TTarget>(target), byte, extents);
    }

    //! Queues work that assigns `value` to the first `extent` elements of a View or records. It throws if `extent`
    //! exceeds `target`.
    template<concepts::Queue TQueue, typename TTarget, typename TExtent>
    void fill(TQueue&& queue, TTarget&& target, std::remove_const_t<Elem<TTarget>> const& value, TExtent const& extent)
    {
        if constexpr(detail::IsMultiArray<TTarget>)
            detail::MemberTransfers<std::remove_const_t<Elem<TTarget>>>::fill(queue, target, value, extent);
        else
        {
            static_assert(detail::requireWritable<TTarget>() && detail::requirePlainBytes<TTarget>());
            auto to = detail::windowWithOwner(std::forward<TTarget>(target), extent);
            alpaka::enqueue(queue, detail::TaskFill<decltype(to), Elem<TTarget>>{std::move(to), value});
        }
    }

    //! Queues work that assigns `value` to all elements.
    template<concepts::Queue TQueue, typename TTarget>
    void fill(TQueue&& queue, TTarget&& target, std::remove_const_t<Elem<TTarget>> const& value)
    {
        auto const extents = alpaka::getExtents(target);
        alpaka::fill(queue, std::forward<TTarget>(target), value, extents);
    }

    //! Queues a move of managed memory to the queue's GPU, ahead of its use. On a CPU queue it does nothing.
    template<concepts::Queue TQueue, concepts::View TView>
    void prefetch(TQueue const& queue, TView const& view)
    {
        static_assert(
            std::is_same_v<MemorySpace<TView>, space::Managed>,
            "alpaka::prefetch takes memory from allocManagedBuf; move other memory with memcpy.");
        auto owned = detail::windowWithOwner(view, alpaka::getExtents(view));
        if(auto const bytes = detail::Footprint(owned.accessor).spanBytes(); bytes != 0)
            queue.prefetch(owned.accessor.data(), bytes, std::move(owned.owner));
    }
} // namespace alpaka
