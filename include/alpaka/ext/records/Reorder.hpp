#pragma once

// Reordering and removing records in place.

#include "alpaka/ext/algorithm/Gather.hpp"
#include "alpaka/ext/algorithm/Reduce.hpp"
#include "alpaka/ext/algorithm/Select.hpp"
#include "alpaka/ext/records/Transfers.hpp"

namespace alpaka::detail
{
    template<auto... Pointers>
    auto storageForComponents(Members<Pointers...> list) -> StorageForAny<ArrayComponent<MemberValue<Pointers>>...>;

    //! What the temporary array holds for each record. The arrays of SoA records move one after the other, which needs
    //! less room and misses the cache less often.
    template<typename TRecords, typename T>
    struct GatheredAtOnce : std::type_identity<T>
    {
    };

    template<IsSoaBuf TRecords, typename T>
    struct GatheredAtOnce<TRecords, T> : std::type_identity<decltype(detail::storageForComponents(MembersOf<T>{}))>
    {
    };

    //! Makes record `i` the old record `order[i]` for each `i` below `count`, `batch` records at a time. No index in
    //! `order` may point into an earlier batch. `elements` are those of `records`.
    template<typename TTag, bool Checked, typename TQueue, typename TRecords, typename TElements, typename TOrder>
    void gatherRecords(
        TQueue const& queue,
        [[maybe_unused]] TRecords& records,
        [[maybe_unused]] TElements const& elements,
        TOrder const& order,
        std::size_t count,
        std::size_t batch)
    {
        using T = ValueIn<TElements>;
        CompoundStep const step(queue);
        Temporary<typename GatheredAtOnce<TRecords, T>::type> const room(queue, smaller(batch, count));
        for(std::size_t first = 0; first < count; first += batch)
        {
            auto const gather = [&](auto const& array)
            {
                detail::gatherInPlace<TTag, Checked>(
                    queue,
                    array,
                    order,
                    first,
                    smaller(batch, count - first),
                    room.data());
            };
            if constexpr(IsSoaBuf<TRecords>)
            {
                // Without its claim to alignment, each column of one type is the same kernel argument.
                auto const gatherColumn = [&](auto column, auto const& /*component*/)
                { gather(detail::elementsOf(alpaka::createSubView(column, column))); };
                detail::forEachColumn(records, T{}, gatherColumn, MembersOf<T>{});
            }
            else
                gather(elements);
        }
    }

    //! A negative index gives more than any count.
    struct IndexAsSize
    {
        template<typename TAcc, typename TOrder>
        ALPAKA_FN_HOT auto operator()(TAcc const&, std::size_t i, TOrder const& order) const -> std::size_t
        {
            return static_cast<std::size_t>(order[i]);
        }
    };

    template<>
    inline constexpr char const* operationNameOf<IndexAsSize> = "permute";

    //! The position of an index that is no record's, or else `order.size()`.
    struct PositionIfOutside
    {
        template<typename TAcc, typename TOrder>
        ALPAKA_FN_HOT auto operator()(TAcc const&, std::size_t i, TOrder const& order) const
        {
            Elem<TOrder> const index = order[i];
            bool const isOutside = detail::isNegative(index) || static_cast<std::size_t>(index) >= order.size();
            return Located{isOutside ? i : order.size(), index};
        }
    };

    template<>
    inline constexpr char const* operationNameOf<PositionIfOutside> = "permute";

    //! Waits for the queue.
    template<typename TTag, typename TQueue, typename TOrder>
    void requireIndicesOfRecords(TQueue const& queue, TOrder const& order)
    {
        auto const count = detail::lengthOf(order);
        // This pass vectorises, and the one that finds the culprit does not.
        if(alpaka::forEachReduce<TTag, false>(queue, count, std::size_t{0}, Maximum{}, IndexAsSize{}, order) < count)
            return;
        Located const none{count, ValueIn<TOrder>{}};
        auto const [position, index]
            = alpaka::forEachReduce<TTag, false>(queue, count, none, Minimum{}, PositionIfOutside{}, order);
        fail(
            "permute has the index ",
            +index,
            " at position ",
            position,
            " of its order, outside the ",
            count,
            " records");
    }

    //! `TUserAcc` is what a predicate may take first.
    template<typename TUserAcc, typename TPredicate>
    struct IsKept
    {
        TPredicate removes;

        template<typename TAcc, typename TRecords>
        ALPAKA_FN_HOT auto operator()(TAcc const&, std::size_t i, TRecords const& records) const -> bool
        {
            return !detail::applyToElements<TUserAcc>(removes, static_cast<Elem<TRecords> const&>(records[i]));
        }
    };
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TUserAcc, typename TPredicate>
    struct IsKernelTriviallyCopyable<detail::IsKept<TUserAcc, TPredicate>> : IsKernelTriviallyCopyable<TPredicate>
    {
    };

    //! Queues work that makes record `i` the old record `order[i]`, in place. `records` may also be any 1-D View.
    //! `order` is a view of integers, which may repeat. It needs room for a copy of one array: of all records for AoS,
    //! and of one component for SoA.
    //!
    //! It throws if the extents differ or the two overlap. In checked mode, on the emulator and on a CPU's blocking
    //! queue, it also waits for the queue and throws for an index out of range, before anything moves. During `record`
    //! and `fused` it leaves that test out.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename TRecords, typename TOrder>
    void permute(TQueue const& queue, TRecords&& records, TOrder&& order)
    {
        auto const target = detail::outputOf<TTag>(queue, std::forward<TRecords>(records));
        auto const indices = detail::operandOf<TTag>(queue, std::forward<TOrder>(order));
        static_assert(
            std::integral<detail::ValueIn<decltype(indices)>>,
            "The order of alpaka::permute is a view of integers.");
        detail::requireSameExtents("permute", target, indices);
        auto const count = detail::lengthOf(target);
        if(detail::overlapOf(target.owned.accessor, indices.owned.accessor) != detail::Overlap::none)
            detail::fail("the order of a permute of ", count, " records overlaps them: copy it first");
        if constexpr(Checked || Dev<TTag>::alwaysChecked || detail::HooksOf<TQueue>::template callerRuns<TQueue>)
            if(count != 0 && detail::findRecording(detail::identityOf(queue)) == nullptr)
                detail::requireIndicesOfRecords<TTag>(queue, indices);
        detail::gatherRecords<TTag, Checked>(queue, records, target, indices, count, count);
    }

    //! Removes the records for which `predicate([acc,] record)` holds, and returns how many went. The others keep their
    //! order. It asks once for each record and waits for the answers; the moves are queued. It needs 9 bytes a record,
    //! and at most the room that `permute` needs.
    //!
    //! It throws during `record`, and inside a task of its own non-blocking queue. If it throws, no record has moved.
    //! If any record goes, earlier views, tasks and graphs of the records are refused from then on.
    template<
        typename TTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TDev,
        typename T,
        typename TLayout,
        typename TPredicate>
    auto removeIf(TQueue const& queue, BasicRecords<TDev, T, TLayout>& records, TPredicate const& predicate)
        -> std::size_t
    {
        detail::requireNotRecording(queue, "removeIf, which waits,");
        auto const target = detail::outputOf<TTag>(queue, records);
        auto const count = records.size();
        auto const labelled = detail::labelled(predicate);
        using IsKept
            = detail::IsKept<detail::AccOverElements<TTag, decltype(target)>, typename decltype(labelled)::Kernel>;

        detail::Temporary<std::size_t> const memory(queue, count);
        auto indices = alpaka::createView(alpaka::getDev(queue), memory.data(), count);
        auto const kept = alpaka::selectIndices<TTag, Checked>(
            queue,
            indices,
            count,
            labelled.on(IsKept{labelled.kernel}),
            std::as_const(records));
        // A batch stays in the cache of the CPU thread that moves it. A GPU's threads take all in one.
        auto const batch = detail::threadsFor<TTag>(alpaka::getDev(queue), count)
            * (std::size_t{1} << (std::is_same_v<TLayout, layout::SoA> ? 15 : 13));
        if(kept != count)
            detail::gatherRecords<TTag, false>(
                queue,
                records,
                target,
                static_cast<std::size_t const*>(memory.data()),
                kept,
                batch);
        records.setSize(detail::Trusted{}, kept);
        return count - kept;
    }
} // namespace alpaka
