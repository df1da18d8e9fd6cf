#pragma once

// How checked accessors show their elements to a back-end that looks for races.

#include "alpaka/mem/accessor/Element.hpp"

namespace alpaka::detail
{
    //! An element that a kernel has indexed. The kernel gets a reference, so whether it reads or writes is not known
    //! yet.
    struct IndexedElement
    {
        void const* address;
        std::size_t bytes;
        bool shared;
        //! Threads may work on different members of it.
        bool hasMembers;
        bool atomic;
        std::size_t rank;
        std::ptrdiff_t const* index;
        std::ptrdiff_t const* extents;
    };

    //! The race detector's callback. It is set while this host thread runs a kernel that is checked for races.
    ALPAKA_PROCESS_WIDE inline thread_local void (*elementWatcher)(IndexedElement const&) = nullptr;

    //! The same for read-only elements outside shared memory, which matter only to the check of `fused`.
    ALPAKA_PROCESS_WIDE inline thread_local void (*readWatcher)(IndexedElement const&) = nullptr;

    //! A host function of its own: a device's compiler may refuse the variable even in a discarded statement.
    template<bool Shared, bool Atomic, typename T, typename TOffsets>
    ALPAKA_FN_INLINE void tellWatcher(T* address, TOffsets const& index, TOffsets const& extents)
    {
        if(auto* const watcher = std::is_const_v<T> && !Shared ? readWatcher : elementWatcher)
            watcher(
                {const_cast<std::remove_cv_t<T>*>(address),
                 sizeof(T),
                 Shared,
                 !std::is_scalar_v<T>,
                 Atomic,
                 static_cast<std::size_t>(index.end() - index.begin()),
                 index.begin(),
                 extents.begin()});
    }

    //! Reports an element to its watcher.
    template<Mode TMode, typename TSpace, typename T, typename TOffsets>
    ALPAKA_FN_HOT void watchElement(
        [[maybe_unused]] T* address,
        [[maybe_unused]] TOffsets const& index,
        [[maybe_unused]] TOffsets const& extents)
    {
        constexpr bool shared = std::is_same_v<TSpace, space::Shared>;
        if constexpr(ThisTarget::reachesHost && (shared || inDeviceMemory<TSpace>))
            detail::tellWatcher<shared, TMode == Mode::atomic>(address, index, extents);
    }
} // namespace alpaka::detail
