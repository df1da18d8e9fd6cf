#pragma once

// Copies and fills of records, which go member by member unless both sides are Views.

#include "alpaka/ext/records/Records.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/mem/view/Slice.hpp"

namespace alpaka::detail
{
    //! `count` records from `first` on, of a 1-D view or of a member. Its type claims no more than `TLayout`, so that
    //! the copies between all layouts are compiled once.
    template<typename TElem, Layout TLayout = Layout::strided, typename TView>
    auto recordsFrom(TView&& view, std::size_t first, std::size_t count)
    {
        using Window
            = BasicAccessorFor<TElem, DynamicExtents<std::size_t, Dim<TView>::value>, TransferSpace<TView>, 1, TLayout>;
        auto extents = castVec<std::size_t>(alpaka::getExtents(view));
        decltype(extents) offset;
        extents[0] = count;
        offset[0] = first;
        return detail::viewWithin(view, detail::windowOf<Window>(detail::withoutOrigin(view), extents, offset));
    }

    //! Calls `visit(column, component)` with the 1-D view of each component of each member, and that of `record`.
    template<typename TRecords, typename T, typename TVisit, auto... Pointers>
    void forEachColumn(TRecords& records, T const& record, TVisit const& visit, Members<Pointers...> /*list*/)
    {
        auto const visitMember = [&](auto member, auto const& value)
        {
            auto const visitComponent = [&](auto const& component, auto... indices)
            { visit(alpaka::slice(member, Whole{}, indices...), component); };
            detail::forEachComponent(value, visitComponent);
        };
        (visitMember(alpaka::member<Pointers>(records), record.*Pointers), ...);
    }

    //! Anything that `member` takes, and that keeps a temporary container alive.
    template<typename TQueue, typename TRecords>
    auto withMembers([[maybe_unused]] TQueue const& queue, TRecords&& records) -> decltype(auto)
    {
        if constexpr(IsMultiArray<TRecords>)
            return static_cast<TRecords&>(records);
        else
        {
            auto const extents = alpaka::getExtents(records);
            auto owned = detail::windowWithOwner(std::forward<TRecords>(records), extents);
            auto owner = detail::asOwner(std::move(owned.owner));
            if(auto const* const local = owned.container == 0 ? nullptr : detail::stampOfLocal(owned.container))
                owner.stamp = *local;
            auto const on = [&](auto const& dev) -> BasicBuf<Bare<decltype(dev)>, decltype(owned.accessor)>
            { return {dev, owned.accessor, std::move(owner)}; };
            if constexpr(NamesItsDevice<TRecords>)
                return on(owned.dev);
            else
                return on(alpaka::getDev(queue));
        }
    }

    //! Whether a GPU should rearrange the records in its own memory: its bus moves small strided pieces very slowly.
    template<typename TQueue, typename TView, typename TArrays>
    concept CrossesBus = !IsMultiArray<TView> && std::is_same_v<TransferSpace<TView>, space::Host>
        && std::is_same_v<TransferSpace<TArrays>, space::Global> && std::is_same_v<Dev<TQueue>, Dev<TArrays>>;

    template<typename TQueue, typename TTarget, typename TSource, auto... Pointers>
    void copyMembers(
        TQueue const& queue,
        TTarget& target,
        std::size_t first,
        TSource& source,
        std::size_t count,
        Members<Pointers...> /*list*/)
    {
        // Each task has made its checks before the first one is queued.
        auto const enqueueAll = [&](auto... tasks) { (alpaka::enqueue(queue, std::move(tasks)), ...); };
        auto const taskFor = [&]<typename TTo>(TTo to, auto from)
        {
            auto window = detail::recordsFrom<Elem<TTo>>(to, first, count);
            return alpaka::createTaskMemcpy(window, detail::recordsFrom<Elem<TTo> const>(from, 0, count), window);
        };
        enqueueAll(taskFor(alpaka::member<Pointers>(target), alpaka::member<Pointers>(source))...);
    }

    template<typename TTarget>
    consteval auto requireWritableRecords() -> bool
    {
        static_assert(
            !std::is_const_v<Elem<AccessorOf<TTarget>>>,
            "The target is read-only: pass a non-const view whose elements are not const.");
        return true;
    }

    //! Copies the first `count` records of `source` to `target` from `first` on. Either may be a View.
    template<typename TQueue, typename TTarget, typename TSource>
    void copyRecords(TQueue const& queue, TTarget& target, std::size_t first, TSource&& source, std::size_t count)
    {
        using T = std::remove_const_t<Elem<TTarget>>;
        static_assert(
            std::is_same_v<T const, Elem<TSource> const> && Dim<TTarget>::value == 1 && Dim<TSource>::value == 1,
            "Records are copied to and from records or 1-D Views of the same struct.");
        static_assert(requireWritableRecords<TTarget>());
        auto const room = static_cast<std::size_t>(alpaka::getWidth(target)) - first;
        if(auto const given = static_cast<std::size_t>(alpaka::getWidth(source)); count > smaller(room, given))
            fail("cannot copy ", count, " records from ", given, " to ", room);
        if(count == 0)
        {
            // A graph relies on the number of records even if it copies none.
            for(auto const& owner : {detail::weakOwnerOf(target), detail::weakOwnerOf(source)})
                if(owner.stamp.revision)
                    MemoryUse(queue).add(owner.stamp);
            return;
        }
        CompoundStep const step(queue);
        if constexpr(!IsMultiArray<TTarget> && !IsMultiArray<TSource>)
            alpaka::memcpy(
                queue,
                detail::recordsFrom<T, layoutOf<TTarget>()>(target, first, count),
                std::forward<TSource>(source),
                count);
        else if constexpr(CrossesBus<TQueue, TSource, TTarget> || CrossesBus<TQueue, TTarget, TSource>)
        {
            auto structs = alpaka::allocAsyncBuf<T>(queue, count);
            detail::copyRecords(queue, structs, 0, std::forward<TSource>(source), count);
            detail::copyRecords(queue, target, first, structs, count);
        }
        else
        {
            decltype(auto) to = detail::withMembers(queue, target);
            decltype(auto) from = detail::withMembers(queue, std::forward<TSource>(source));
            detail::copyMembers(queue, to, first, from, count, MembersOf<T>{});
        }
    }

    template<typename TQueue, typename TTarget, typename T>
    void fillRecords(TQueue const& queue, TTarget& target, T const& value, std::size_t first, std::size_t count)
    {
        static_assert(requireWritableRecords<TTarget>());
        auto const fillPart = [&]<typename TView, typename TElem>(TView&& view, TElem const& element)
        { alpaka::fill(queue, detail::recordsFrom<TElem, layoutOf<TView>()>(view, first, count), element); };
        CompoundStep const step(queue);
        if constexpr(IsMultiArray<TTarget>)
            detail::forEachColumn(target, value, fillPart, MembersOf<T>{});
        else
            fillPart(target, value);
    }

    template<IsRecord T>
    struct MemberTransfers<T>
    {
        static void copy(auto const& queue, auto& target, auto&& source, auto const& extent)
        {
            detail::copyRecords(queue, target, 0, std::forward<decltype(source)>(source), countIn(extent));
        }

        static void fill(auto const& queue, auto& target, T const& value, auto const& extent)
        {
            auto const count = countIn(extent);
            if(auto const room = countIn(target); count > room)
                fail("cannot fill ", count, " records of ", room);
            detail::fillRecords(queue, target, value, 0, count);
        }

    private:
        template<typename TExtent>
        static auto countIn(TExtent const& extent) -> std::size_t
        {
            static_assert(Dim<TExtent>::value == 1, "Records are 1-D: give their count as one integer.");
            return detail::recordCount(alpaka::getWidth(extent));
        }
    };
} // namespace alpaka::detail
