#pragma once

// Keeping the memory behind a View alive for queued work.

#include "alpaka/mem/accessor/AccessorsIn.hpp"
#include "alpaka/mem/view/Views.hpp"

namespace alpaka::detail
{
    struct Nothing
    {
    };

    //! Two things to keep alive. hipcc 5.2 crashes on a task that holds a `std::pair`.
    template<typename TFirst, typename TSecond>
    struct Both
    {
        TFirst first;
        TSecond second;
    };

    template<typename TFirst, typename TSecond>
    auto both(TFirst first, TSecond second) -> Both<TFirst, TSecond>
    {
        return {std::move(first), std::move(second)};
    }

    //! Converts each pair of Owner and Nothing to `Both<Owner, Owner>`, so that the code that takes it is compiled
    //! once.
    template<typename TOwners>
    auto inCommonForm(TOwners&& owners)
    {
        if constexpr(std::is_same_v<TOwners, Both<Owner, Nothing>>)
            return Both<Owner, Owner>{std::move(owners.first), {}};
        else if constexpr(std::is_same_v<TOwners, Both<Nothing, Owner>>)
            return Both<Owner, Owner>{{}, std::move(owners.second)};
        else if constexpr(std::is_same_v<TOwners, Both<Nothing, Nothing>>)
            return Both<Owner, Owner>{};
        else
            return std::forward<TOwners>(owners);
    }

    //! An accessor, with the object that keeps its memory alive (or `Nothing`) and the device of that memory.
    template<typename TAccessor, typename TOwner, typename TDev>
    struct OwnedAccessor
    {
        TAccessor accessor;
        [[no_unique_address]] TOwner owner;
        //! `Nothing` for memory that does not name its device.
        [[no_unique_address]] TDev dev;
        //! The address of the container whose elements these are, if nothing keeps that alive; else 0.
        std::uintptr_t container = 0;
    };

    //! Whether an `owner` leaves it to the caller to keep the memory alive.
    template<typename TOwner>
    auto keepsNothing([[maybe_unused]] TOwner const& owner) -> bool
    {
        if constexpr(std::is_same_v<TOwner, Owner>)
            return owner.use_count() == 0;
        else
            return std::is_same_v<TOwner, Nothing>;
    }

    //! From the first byte of a BasicAccessor to its last.
    template<typename TAccessor>
    auto spanBytesOf(TAccessor const& accessor) -> std::size_t
    {
        auto const last = alpaka::castVec<std::size_t>(accessor.extents()) - Sizes<Dim<TAccessor>>::ones();
        return accessor.size() == 0 ? 0 : (last * accessor.pitches()).sum() + sizeof(Elem<TAccessor>);
    }

    template<typename TAccessor>
    auto rangeOf(TAccessor const& accessor) -> AddressRange
    {
        return AddressRange::of(
            static_cast<void const*>(const_cast<std::remove_cv_t<Elem<TAccessor>> const*>(accessor.data())),
            detail::spanBytesOf(accessor));
    }

    //! Tells `use` of the memory, which the work may write unless that is const or `Writes` is false.
    template<bool Writes = true, typename TAccessor, typename TOwner, typename TDev>
    ALPAKA_FN_INLINE void noteUse(MemoryUse& use, OwnedAccessor<TAccessor, TOwner, TDev> const& owned)
    {
        if constexpr(std::is_same_v<TOwner, Owner>)
            if(owned.owner.stamp.revision)
                use.add(owned.owner.stamp);
        if constexpr(accessibleFrom<DevCpu, MemorySpace<TAccessor>>)
            if(detail::keepsNothing(owned.owner) && use.outlastsCall())
                AccessorsIn<TAccessor>::visit(
                    owned.accessor,
                    [&]<typename TPart>(TPart const& part)
                    {
                        auto const range = detail::rangeOf(part);
                        if(range.first == range.last)
                            return;
                        use.addHolder(owned.container != 0 ? owned.container : range.first);
                        if constexpr(Writes && !std::is_const_v<Elem<TPart>>)
                            use.addWritten(range);
                    });
    }

    //! `keptAlive`, with the loan if the work may write host memory after the call. `TWritten` has the memory space
    //! of what it writes.
    template<typename TQueue, typename TWritten = TQueue, typename TKeptAlive>
        requires(!std::is_reference_v<TKeptAlive>)
    ALPAKA_FN_INLINE auto withLoan(TKeptAlive&& keptAlive, [[maybe_unused]] MemoryUse& use) -> decltype(auto)
    {
        if constexpr(TQueue::isBlocking || !accessibleFrom<DevCpu, MemorySpace<TWritten>>)
            return std::forward<TKeptAlive>(keptAlive);
        else
            return detail::both(std::forward<TKeptAlive>(keptAlive), use.takeLoan());
    }

    //! A library buffer, or a class derived from one, whose `owner()` is enough to keep its elements alive.
    template<typename T>
    concept KeptByItsOwner = IsHandle<T> && std::is_same_v<decltype(std::declval<T>().owner()), Owner const&>
        && ((Keeps<T, trait::GetOwner> && Keeps<T, trait::GetPtrNative>) || !std::is_copy_constructible_v<T>);

    //! What keeps the memory of `view` alive: an Owner, a copy of the buffer, or `Nothing`.
    template<typename TView>
    auto strongOwnerOf([[maybe_unused]] TView const& view)
    {
        if constexpr(concepts::Buffer<TView> && KeptByItsOwner<TView>)
            return view.owner();
        else if constexpr(concepts::Buffer<TView>)
            return view; // NOLINT(bugprone-branch-clone): only a multi-array prefers its owner to a copy.
        else if constexpr(requires { trait::GetOwner<TView>{}(view); })
            return detail::lockOwner(trait::GetOwner<TView>{}(view));
        else if constexpr(trait::IsBuffer<TView>::value)
            return view;
        else
            return Nothing{};
    }

    //! Any result of `strongOwnerOf` as one type.
    template<typename TOwner>
    auto asOwner([[maybe_unused]] TOwner owner) -> Owner
    {
        if constexpr(std::is_same_v<TOwner, Owner>)
            return owner;
        else if constexpr(std::is_same_v<TOwner, Nothing>)
            return {};
        else
            return std::make_shared<TOwner>(std::move(owner));
    }

    template<typename TView>
    auto knownDeviceOf([[maybe_unused]] TView const& view)
    {
        if constexpr(NamesItsDevice<TView>)
            return alpaka::getDev(view);
        else
            return Nothing{};
    }

    //! An OwnedAccessor of `makeAccessor(view)`. A temporary container is first moved to the heap, and the result owns
    //! it.
    template<typename TView, typename TMakeAccessor>
    auto accessorWithOwner(TView&& view, TMakeAccessor makeAccessor)
    {
        using View = Bare<TView>;
        if constexpr(TemporaryOwner<TView> && !trait::IsBuffer<View>::value && !std::is_array_v<View>)
        {
            auto const moved = std::make_shared<View>(std::forward<TView>(view));
            auto const owned = detail::accessorWithOwner(static_cast<TView&>(*moved), makeAccessor);
            return OwnedAccessor<decltype(owned.accessor), Owner, decltype(owned.dev)>{
                owned.accessor,
                moved,
                owned.dev};
        }
        else
        {
            using Result = OwnedAccessor<
                decltype(makeAccessor(view)),
                decltype(detail::strongOwnerOf(view)),
                decltype(detail::knownDeviceOf(view))>;
            Result owned{makeAccessor(view), detail::strongOwnerOf(view), detail::knownDeviceOf(view)};
            if constexpr(trait::IsContainer<View>::value)
                owned.container = detail::addressOf(std::addressof(view));
            if constexpr(IsBasicAccessor<decltype(owned.accessor)>)
                if(owned.accessor.data() == nullptr && owned.accessor.size() != 0)
                    fail("a view or buffer of the extents ", owned.accessor.extents(), " has no memory");
            return owned;
        }
    }
} // namespace alpaka::detail
