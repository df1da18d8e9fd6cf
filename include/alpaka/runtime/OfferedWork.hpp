#pragma once

// A blocking queue runs work straight from the caller's stack, and needs a Task only for a graph or the profiler. A
// Task type for each kernel would slow the compilation of programs that use neither. So the usual work is offered to
// those two as plain data, from which `taskOf` builds a Task.

#include "alpaka/launch/KernelArg.hpp"
#include "alpaka/runtime/Task.hpp"

#include <cstring>

namespace alpaka::detail
{
    //! Work on the caller's stack, which may be moved from.
    struct OfferedWork
    {
        void* work;
        Activity activity;
        //! These six describe a trivially copyable Workload that keeps only Owners alive.
        std::size_t bytes = 0;
        std::size_t alignment = 0;
        void (*run)(void const* work) = nullptr;
        Workload const* workload = nullptr;
        Owner const* const* owners = nullptr;
        Owner const* const* ownersEnd = nullptr;
        //! These two describe any other work.
        void* keptAlive = nullptr;
        std::unique_ptr<Task> (*moveToTask)(OfferedWork const&) = nullptr;
    };

    //! The number of Owners in a `T`, or at least 2^16 if `T` also has other members with destructors.
    template<typename T>
    inline constexpr std::size_t ownersIn = std::is_same_v<T, Owner> ? 1
        : std::is_trivially_destructible_v<T>                        ? 0
                                                                     : 1U << 16U;

    template<typename TFirst, typename TSecond>
    inline constexpr std::size_t ownersIn<Both<TFirst, TSecond>> = ownersIn<TFirst> + ownersIn<TSecond>;

    template<typename TAccessor, typename TOwner, typename TDev>
    inline constexpr std::size_t ownersIn<OwnedAccessor<TAccessor, TOwner, TDev>>
        = ownersIn<TOwner> + (ownersIn<TAccessor> << 16U);

    template<typename TIndices, typename... Ts, typename... TStates>
    inline constexpr std::size_t ownersIn<IndexedList<TIndices, ArgState<Ts, TStates>...>>
        = (ownersIn<TStates> + ... + 0);

    //! Appends the address of each Owner within `kept` at `next`, and advances that.
    template<typename T>
    ALPAKA_FN_INLINE void listOwners([[maybe_unused]] T const& kept, [[maybe_unused]] Owner const**& next)
    {
        if constexpr(std::is_same_v<T, Owner>)
            *next++ = &kept;
        else if constexpr(ownersIn<T> == 0)
            return;
        else if constexpr(requires { kept.owner; })
            detail::listOwners(kept.owner, next);
        else if constexpr(requires { kept.first; })
        {
            detail::listOwners(kept.first, next);
            detail::listOwners(kept.second, next);
        }
        else
            [&]<std::size_t... Is>(std::index_sequence<Is...>) __attribute__((always_inline))
            { (detail::listOwners(detail::entry<Is>(kept).state, next), ...); }(detail::indicesOf(kept));
    }

    //! Describes `work` as OfferedWork and passes it to `take(queue, offered)`. Returns whether `take` has accepted it.
    template<typename TWork, typename TKeptAlive, typename TTake, typename TQueue>
    ALPAKA_FN_INLINE auto offer(TWork& work, TKeptAlive& keptAlive, Activity const& activity, TTake take, TQueue& queue)
        -> bool
    {
        OfferedWork offered{&work, activity};
        if constexpr(
            std::is_base_of_v<Workload, TWork> && std::is_trivially_copyable_v<TWork>
            && ownersIn<TKeptAlive> < 1U << 16U)
        {
            Owner const* owners[ownersIn<TKeptAlive> + 1];
            auto** end = owners;
            detail::listOwners(keptAlive, end);
            offered.bytes = sizeof(TWork);
            offered.alignment = alignof(TWork);
            offered.run = [](void const* copy) { (*static_cast<TWork const*>(copy))(); };
            offered.workload = &work;
            offered.owners = owners;
            offered.ownersEnd = end;
            return take(queue, offered);
        }
        else
        {
            offered.keptAlive = &keptAlive;
            offered.moveToTask = [](OfferedWork const& given)
            {
                return detail::makeTask(
                    std::move(*static_cast<TWork*>(given.work)),
                    std::move(*static_cast<TKeptAlive*>(given.keptAlive)));
            };
            return take(queue, offered);
        }
    }

    // A template, so that programs without graphs or a profiler never compile it.
    template<std::same_as<OfferedWork> TOffered>
    auto taskOf(TOffered const& offered) -> std::unique_ptr<Task>
    {
        if(offered.moveToTask != nullptr)
            return offered.moveToTask(offered);
        auto const free
            = [boundary = std::align_val_t{offered.alignment}](void* bytes) { ::operator delete(bytes, boundary); };
        std::unique_ptr<void, decltype(free)> copy(
            ::operator new(offered.bytes, std::align_val_t{offered.alignment}),
            free);
        auto* const work = static_cast<std::byte*>(std::memcpy(copy.get(), offered.work, offered.bytes));
        std::vector<Bare<decltype(**offered.owners)>> owners;
        for(auto const* const* owner = offered.owners; owner != offered.ownersEnd; ++owner)
            owners.push_back(**owner);
        auto task = detail::makeTask(
            [run = offered.run, work] { run(work); },
            detail::both(std::move(copy), std::move(owners)));
        task->workload = reinterpret_cast<Workload const*>(
            work + (detail::addressOf(offered.workload) - detail::addressOf(offered.work)));
        return task;
    }
} // namespace alpaka::detail
