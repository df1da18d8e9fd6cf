#pragma once

// Memory for each running thread, which grows with the device and not with the problem.

#include "alpaka/launch/KernelArg.hpp"

namespace alpaka
{
    //! The type of threadSlot.
    struct ThreadSlot
    {
    };

    //! A kernel argument that arrives as a `size_t` which no other running thread of the launch holds.
    //! The number is below getThreadSlotCount, so it can select a thread's part of a buffer of yours.
    //!
    //! With this argument or threadScratch, a GPU starts only as many blocks as run at once, and these take turns as
    //! all blocks of the grid. getIdx and shared memory work as usual, but the native `blockIdx` differs. Blocks must
    //! not wait for each other, and every thread must reach every barrier and warp operation of its block.
    inline constexpr ThreadSlot threadSlot{};

    //! Returns the number that every threadSlot on this device is below.
    //! On a CPU it follows the calling thread's OpenMP or oneTBB thread count.
    template<typename TTag>
    [[nodiscard]] auto getThreadSlotCount(Dev<TTag> const& dev) -> std::size_t
    {
        return detail::BackendOf<TTag>::slotCount(dev);
    }

    template<>
    struct trait::KernelArg<ThreadSlot>
    {
        static constexpr unsigned needs = need::slots;

        ALPAKA_FN_HOT static auto bind(ThreadResources const& resources, ThreadSlot) -> std::size_t
        {
            return resources.slot;
        }
    };

    namespace detail
    {
        template<typename TElem, typename TExtents>
        struct ThreadScratch
        {
            TExtents extents;
        };

        //! Whether neighbouring threads' elements lie side by side, so that a warp's accesses coalesce.
        template<typename TAcc>
        concept InterleavesScratch = requires { requires BackendOf<TAcc>::interleavesScratch; };

        //! Takes `stride` bytes for each of `threads` from the queue. Keep the result until the launch is queued.
        template<typename TQueue>
        auto takeScratch(
            TQueue const& queue,
            std::size_t bytesPerThread,
            std::size_t stride,
            std::size_t alignment,
            std::size_t threads)
        {
            try
            {
                using Lease = decltype(queue.scratch(0, 0));
                return bytesPerThread == 0 ? Lease{} : queue.scratch(saturatingProduct(stride, threads), alignment);
            }
            catch(Error const& error)
            {
                fail(
                    "no scratch of ",
                    bytesPerThread,
                    " bytes per thread for ",
                    threads,
                    " threads (",
                    error.what(),
                    ")");
            }
        }
    } // namespace detail

    //! Returns a kernel argument that arrives as an accessor of uninitialised memory which is the running thread's own.
    //! The memory grows with the threads that run at once, not with the problem, and the rules of threadSlot apply.
    //! Index it only through the accessor: GPUs interleave the elements of neighbouring threads, so that their accesses
    //! coalesce. Later launches on the same queue reuse the memory, and no two queues share any. It throws Error if a
    //! size is negative.
    template<typename TElem, typename TExtent>
    [[nodiscard]] auto threadScratch(TExtent const& extent)
    {
        return detail::ThreadScratch<TElem, detail::ExtentsOf<TExtent>>{detail::toExtents<Idx<TExtent>>(extent)};
    }

    template<typename TElem, typename TExtents>
    struct trait::KernelArg<detail::ThreadScratch<TElem, TExtents>>
    {
        static constexpr unsigned needs = need::slots;

        template<typename TLaunch>
        static auto stage(TLaunch& launch, detail::ThreadScratch<TElem, TExtents> const& scratch)
        {
            using Space = alpaka::MemorySpace<typename TLaunch::Acc>;
            constexpr auto layout
                = detail::InterleavesScratch<typename TLaunch::Acc> ? detail::Layout::strided : detail::Layout::dense;
            using Accessor
                = detail::BasicAccessorFor<TElem, TExtents, Space, 1, layout, detail::Mode::plain, TLaunch::checked>;
            return detail::place<Accessor>(launch.scratch, scratch.extents);
        }

        template<typename TAccessor>
        ALPAKA_FN_HOT static auto bind(
            ThreadResources const& resources,
            detail::PendingAccessor<TAccessor> const& pending)
        {
            if constexpr(TAccessor::layout == detail::Layout::dense)
                return detail::denseAt(resources.scratch, pending);
            else
            {
                auto* const first = reinterpret_cast<TElem*>(resources.scratch + pending.offset * resources.slotCount);
                auto const extents = pending.extents.toVec();
                auto const pitches = detail::densePitches(extents, sizeof(TElem) * resources.slotCount);
                return TAccessor(detail::Trusted{}, first + resources.slot, extents, pitches);
            }
        }
    };
} // namespace alpaka
