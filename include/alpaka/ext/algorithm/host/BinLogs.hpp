#pragma once

// A CPU's scatter with fewer indices than bins. Each thread notes its updates in a log, and turns to its copy of the
// bins only if that fills up. The logs are then applied in the order of the threads.

#include "alpaka/ext/algorithm/BinCopies.hpp"
#include "alpaka/ext/algorithm/Temporary.hpp"

namespace alpaka::detail
{
    //! One thread's updates, on cache lines of its own.
    template<typename T>
    struct alignas(2 * cacheLineBytes) BinLog
    {
        struct Update
        {
            //! In `copy`.
            T* bin;
            T value;
        };

        ALPAKA_FN_INLINE void add(T* bin, T const& value)
        {
            if(next != end)
                ::new(next++) Update{bin, value};
            else
            {
                if(detail::seldom(!usesCopy))
                    zeroCopy();
                *bin += value;
            }
        }

        ALPAKA_FN_OUTLINED void zeroCopy()
        {
            std::uninitialized_fill_n(copy, size, T{});
            usesCopy = true;
        }

        //! That of the index which this thread is running. A bin is only an address, so that bins can be sliced.
        static auto current() -> BinLog*&
        {
            thread_local BinLog* log = nullptr;
            return log;
        }

        Update* first;
        Update* next;
        Update* end;
        T* copy;
        std::size_t size;
        bool usesCopy;
    };

    //! The memory space of bins whose updates go to a BinLog.
    struct LoggedMemory
    {
    };

    template<typename T>
    class LoggedElement : public CountingElement<LoggedElement<T>>
    {
    public:
        ALPAKA_FN_HOT explicit LoggedElement(T* bin) : m_bin(bin)
        {
        }

        ALPAKA_FN_HOT void operator+=(T const& value) const
        {
            // A GPU's compiler parses this too, but has no `thread_local`.
            if constexpr(optimizer != Optimizer::gpu)
                BinLog<T>::current()->add(m_bin, value);
        }

        ALPAKA_FN_HOT void operator-=(T const& value) const
        {
            if constexpr(std::is_integral_v<T>)
                *this += static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(value));
            else
                *this += -value;
        }

        using CountingElement<LoggedElement>::operator=;

    private:
        T* const m_bin;
    };

    template<typename T>
    struct AtomicElementIn<LoggedMemory, T> : std::type_identity<LoggedElement<T>>
    {
    };

    //! Wraps a scatter's kernel, and gives it the bins of its thread's log.
    template<typename TKernel, typename T, typename TShape>
    struct WithBinLog
    {
        TKernel kernel;
        BinLog<T>* logs;
        TShape shape;

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename TIndex, typename TSlot, typename... TArgs>
        ALPAKA_FN_AROUND_USER void operator()(TAcc const& acc, TIndex const& index, TSlot slot, TArgs const&... args)
            const
        {
            Current const current(logs + slot);
            using Bins = BasicAccessorFor<T, TShape, LoggedMemory, 1, Layout::dense, Mode::atomic>;
            detail::callUser<TAcc>(kernel, acc, index, Bins(Trusted{}, logs[slot].copy, shape.toVec()), args...);
        }

    private:
        //! Restores the outer log, since a kernel may itself scatter.
        class Current
        {
        public:
            explicit Current(BinLog<T>* log) : m_outer(std::exchange(BinLog<T>::current(), log))
            {
            }

            Current(Current const&) = delete;
            auto operator=(Current const&) -> Current& = delete;

            ~Current()
            {
                BinLog<T>::current() = m_outer;
            }

        private:
            BinLog<T>* m_outer;
        };
    };

    template<typename T, typename TShape>
    struct OpenBinLogs
    {
        BinCopies<T, TShape> copies;
        typename BinLog<T>::Update* updates;
        std::size_t capacity;

        template<typename TAcc>
        ALPAKA_FN_HOT void operator()(TAcc const&, int /*only*/, BinLog<T>* logs) const
        {
            auto const size = castVec<std::size_t>(copies.shape.toVec()).prod();
            for(std::size_t slot = 0; slot != copies.count; ++slot)
            {
                auto* const first = updates + slot * capacity;
                ::new(logs + slot)
                    BinLog<T>{first, first, first + capacity, copies.first + slot * copies.stride, size, false};
            }
        }
    };

    template<typename T, typename TShape>
    inline constexpr char const* operationNameOf<OpenBinLogs<T, TShape>> = "forEachScatter";

    template<typename T>
    ALPAKA_FN_HOT auto anyUsesCopy(BinLog<T> const* logs, std::size_t count) -> bool
    {
        while(count != 0 && !logs[count - 1].usesCopy)
            --count;
        return count != 0;
    }

    //! Adds to one part of the bins what all logs hold for it.
    struct ApplyBinLogs
    {
        template<typename TAcc, typename T, typename TBins>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            BinLog<T>* logs,
            std::size_t count,
            TBins const& bins) const
        {
            auto first = parts.first(part), length = parts.last(part) - first;
            // Each thread would read all logs, which pays only if there are copies to add as well.
            if(!detail::anyUsesCopy(logs, count))
            {
                first = 0;
                length = part == 0 ? parts.total : 0;
            }
            for(auto const* log = logs; length != 0 && log != logs + count; ++log)
            {
                T const* const copy = log->copy;
                for(auto const *update = log->first, *end = log->next; update != end; ++update)
                    if(auto const i = static_cast<std::size_t>(update->bin - copy); i - first < length)
                        detail::binAt(bins, i) += update->value;
                if(log->usesCopy)
                    for(auto i = first; i != first + length; ++i)
                        detail::binAt(bins, i) += copy[i];
            }
        }
    };

    template<>
    inline constexpr char const* operationNameOf<ApplyBinLogs> = "forEachScatter";

    //! `copies` need not be zeroed.
    template<typename TTag, typename TQueue, typename T, typename TShape, typename TLabelled, typename... TArgs>
    void scatterThroughLogs(
        TQueue const& queue,
        auto const& target,
        BinCopies<T, TShape> const& copies,
        auto const& space,
        TLabelled const& scatter,
        TArgs&&... args)
    {
        auto const size = countOf(copies.shape.toVec());
        auto const capacity = core::divCeil(size, copies.count);
        Temporary<BinLog<T>> const logs(queue, copies.count);
        Temporary<typename BinLog<T>::Update> const updates(queue, capacity * copies.count);
        alpaka::forEach<TTag, false>(queue, 1, OpenBinLogs<T, TShape>{copies, updates.data(), capacity}, logs.data());
        alpaka::forEach<TTag, false>(
            queue,
            detail::maybeBrief(space, space.count()),
            scatter.on(WithBinLog<typename TLabelled::Kernel, T, TShape>{scatter.kernel, logs.data(), copies.shape}),
            alpaka::threadSlot,
            std::forward<TArgs>(args)...);

        bool const mayUseCopies = !detail::runsAtOnce(queue) || detail::anyUsesCopy(logs.data(), copies.count);
        auto const parts = mayUseCopies
            ? HooksOf<TTag>::template partsOfBins<TTag>(alpaka::getDev(queue), size, copies.count)
            : Parts(size, 1);
        alpaka::forEach<TTag, false>(queue, parts.count, ApplyBinLogs{}, parts, logs.data(), copies.count, target);
    }
} // namespace alpaka::detail

template<typename TKernel, typename T, typename TShape>
struct alpaka::IsKernelTriviallyCopyable<alpaka::detail::WithBinLog<TKernel, T, TShape>>
    : IsKernelTriviallyCopyable<TKernel>
{
};
