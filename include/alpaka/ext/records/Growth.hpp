#pragma once

// Changing the number of records. A call that throws leaves them as they were.

#include "alpaka/ext/records/Transfers.hpp"
#include "alpaka/mem/buffer/MakeBuf.hpp"

namespace alpaka::detail
{
    //! Default-constructed and moved-from records belong to no device yet, and take the queue's.
    template<typename TQueue, typename TRecords>
    auto deviceToGrowOn([[maybe_unused]] TQueue const& queue, TRecords const& records) -> Dev<TRecords>
    {
        if constexpr(std::is_same_v<Dev<TQueue>, Dev<TRecords>>)
            if(!records.hasDevice())
                return alpaka::getDev(queue);
        return alpaka::getDev(records);
    }

    //! Memory for at least `size` records, and for `wanted` or as many as can be had.
    template<typename TStorage>
    auto allocateUpTo(Dev<TStorage> const& dev, std::size_t size, std::size_t wanted) -> TStorage
    {
        for(auto spare = wanted - smaller(wanted, size); spare != 0; spare /= 4)
            try
            {
                return TStorage(dev, size + spare);
            }
            catch(Error const&) // NOLINT(bugprone-empty-catch): the last attempt reports the failure.
            {
            }
        return TStorage(dev, size);
    }

    //! Grows `records` to `size`. `writeNew(grown)` queues the work that sets the added ones.
    template<typename TQueue, typename TRecords, typename TWrite>
    void grow(TQueue const& queue, TRecords& records, std::size_t size, TWrite const& writeNew)
    {
        using Storage = typename TRecords::Storage;
        bool const moves = !records.growsInPlaceTo(size);
        auto const room = moves ? detail::allocateUpTo<Storage>(
                                      detail::deviceToGrowOn(queue, records),
                                      size,
                                      detail::saturatingProduct(records.capacity(), 2))
                                : Storage(records.storage(), records.capacity());
        Storage grown(room, size);
        if(moves)
            detail::copyRecords(queue, grown, 0, records.storage(), records.size());
        writeNew(grown);
        records.moveTo(Trusted{}, std::move(grown), room.size());
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Changes the number of records. It keeps the first ones, and makes new ones `T{}`. The size changes at once, and
    //! the writes are queued. The capacity doubles when it is too small, or grows by less where memory is short.
    //!
    //! Views, tasks and graphs that were made at another size are refused from then on. It throws for a negative count,
    //! if the memory cannot be had, and during `record`. The records then stay as they were.
    template<concepts::Queue TQueue, typename TDev, typename T, typename TLayout>
    void resize(TQueue const& queue, BasicRecords<TDev, T, TLayout>& records, std::integral auto count)
    {
        detail::requireNotRecording(queue, "resize, which changes its records at once,");
        auto const size = detail::recordCount(count), before = records.size();
        if(size <= before)
            records.setSize(detail::Trusted{}, size);
        else
            detail::grow(
                queue,
                records,
                size,
                [&](auto& grown) { detail::fillRecords(queue, grown, T{}, before, size - before); });
    }

    //! Adds other records, or a 1-D View of `T`, at the end. It grows and throws as `resize` does. Memory that is no
    //! buffer's is read as by `makeBuf`, and may die on return.
    template<concepts::Queue TQueue, typename TDev, typename T, typename TLayout, typename TMore>
        requires(detail::HasAccessor<TMore>)
    void append(TQueue const& queue, BasicRecords<TDev, T, TLayout>& records, TMore const& more)
    {
        detail::requireNotRecording(queue, "append, which changes its records at once,");
        auto const before = records.size(), count = static_cast<std::size_t>(alpaka::getWidth(more));
        if(count == 0)
            return;
        auto const copyMore = [&](auto& grown)
        {
            constexpr bool mayDieFirst = !TQueue::isBlocking && concepts::View<TMore> && !concepts::Buffer<TMore>;
            if constexpr(mayDieFirst && accessibleFrom<DevCpu, MemorySpace<TMore>>)
                if(!detail::hasOwner(more) && detail::awaitWriters(detail::windowWithOwner(more, count)))
                    return detail::copyRecords(queue, grown, before, detail::snapshotOf(more), count);
            detail::copyRecords(queue, grown, before, more, count);
            if constexpr(mayDieFirst && !accessibleFrom<DevCpu, MemorySpace<TMore>>)
                if(!detail::hasOwner(more))
                    alpaka::wait(queue);
        };
        detail::grow(queue, records, detail::saturatingSum(before, count), copyMore);
    }

    //! Adds one record at the end.
    template<concepts::Queue TQueue, typename TDev, typename T, typename TLayout>
    void append(TQueue const& queue, BasicRecords<TDev, T, TLayout>& records, std::type_identity_t<T> const record)
    {
        alpaka::append(queue, records, std::span(&record, 1));
    }
} // namespace alpaka
