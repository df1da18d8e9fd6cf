#pragma once

// Allocation. The memory is uninitialised, and no constructor or destructor runs.

#include "alpaka/mem/buffer/Buffer.hpp"
#include "alpaka/model/Backend.hpp"
#include "alpaka/model/Queue.hpp"

namespace alpaka::detail
{
    //! `Buf`, unless static extents or another memory space need a type that says more.
    template<typename TDev, typename TElem, typename TExtents, typename TSpace = MemorySpace<TDev>>
    using BufFor = std::conditional_t<
        ExtentsOf<Allocation<TDev, TExtents>>::rank_dynamic() == TExtents::rank()
            && std::is_same_v<TSpace, MemorySpace<TDev>>,
        DeviceBuf<TDev, TElem, typename TExtents::Dim, typename TExtents::index_type>,
        BasicBuf<TDev, AllocatedAccessor<TDev, TElem, TExtents, TSpace>>>;

    //! The bytes of `extents` with rows `rowPitch` apart. Throws if a `size_t` cannot count them.
    template<typename TDim, typename TIdx>
    auto bytesOf(Vec<TDim, TIdx> const& extents, std::size_t elemBytes, std::size_t rowPitch) -> std::size_t
    {
        auto const rows = countOf(alpaka::subVecBegin<DimInt<larger<std::size_t>(TDim::value, 1) - 1>>(extents));
        auto const bytes = saturatingProduct(rows, rowPitch);
        if(bytes == maxOf<std::size_t>)
            fail(extents, " elements of ", elemBytes, " bytes are more bytes than a size_t can count");
        return bytes;
    }

    //! Lays out a buffer of `dev` and takes its memory from `allocate(bytes, alignment)`.
    template<typename TElem, typename TIdx, typename TSpace, typename TDev, typename TExtent, typename TAllocate>
    auto allocWith(TDev const& dev, TExtent const& extent, TAllocate allocate)
    {
        static_assert(requireExtent<TExtent>());
        using Asked = ExtentsOf<TExtent, IdxOr<TIdx, TExtent>>;
        auto const extents = ExtentsOf<Allocation<TDev, Asked>>(alpaka::getExtents(extent)).toVec();
        auto const rowBytes = detail::rowBytesOf(extents, sizeof(TElem));
        auto const rowPitch = Dim<TExtent>::value < 2 ? rowBytes : dev.rowPitch(rowBytes, sizeof(TElem));
        auto const bytes = detail::bytesOf(extents, sizeof(TElem), rowPitch);
        auto memory = allocate(bytes, larger(alignmentOf<TDev>, alignof(TElem)));
        auto* const first = static_cast<TElem*>(memory.get());
        if constexpr(NotesPadding<TDev>)
            if(first != nullptr && rowPitch != rowBytes)
                dev.notePadding(memory.get(), detail::bytesOf(extents, 1, 1), rowBytes, rowPitch);
        auto const pitches = detail::paddedPitches(extents, sizeof(TElem), rowPitch);
        return BufFor<TDev, TElem, Asked, TSpace>(dev, {Trusted{}, first, extents, pitches}, std::move(memory));
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Allocates a buffer on `dev`. Its elements are uninitialised, and no constructor or destructor runs. The buffer's
    //! type keeps the static sizes of `extent`, and its index type unless `TIdx` names another.
    //!
    //! A GPU may pad rows. Host memory is dense. From 4 MiB on it asks for transparent huge pages, and successive
    //! buffers start at different offsets in them, so that arrays of one size do not compete for the same cache sets.
    //!
    //! It throws if a size is negative or does not fit the index type, or if the memory cannot be had.
    template<typename TElem, typename TIdx = void, typename TExtent, typename TDev>
    auto allocBuf(TDev const& dev, TExtent const& extent)
    {
        static_assert(concepts::Device<TDev>, "alpaka::allocBuf takes a device: pass alpaka::getDev(queue).");
        auto const allocate = [&](std::size_t bytes, std::size_t alignment) { return dev.allocate(bytes, alignment); };
        return detail::allocWith<TElem, TIdx, MemorySpace<TDev>>(dev, extent, allocate);
    }

    //! Allocates as `allocBuf` does, but from a pool, and orders the allocation and the release on `queue`. The memory
    //! is reused only after the work that was queued before its release. On a GPU the release is itself queued work, so
    //! after the program drops the buffer, `empty(queue)` may be false until the next `wait`.
    template<typename TElem, typename TIdx = void, typename TExtent, concepts::Queue TQueue>
    [[nodiscard]] auto allocAsyncBuf(TQueue const& queue, TExtent const& extent)
    {
        auto const allocate
            = [&](std::size_t bytes, std::size_t alignment) { return queue.allocate(bytes, alignment); };
        return detail::allocWith<TElem, TIdx, MemorySpace<TQueue>>(alpaka::getDev(queue), extent, allocate);
    }

    //! Allocates pinned host memory, which the platform's devices copy to and from without blocking the caller. Their
    //! kernels reach it through `deviceView`. It throws as `allocBuf` does.
    template<typename TElem, typename TIdx = void, typename TExtent, concepts::Platform TPlatform>
    [[nodiscard]] auto allocMappedBuf(DevCpu const& host, TPlatform const& /*platform*/, TExtent const& extent)
    {
        return detail::allocWith<TElem, TIdx, space::Host>(host, extent, &TPlatform::allocateMapped);
    }

    //! Allocates unified memory, which the host and the platform's devices all reach. `prefetch` moves it ahead of its
    //! use. It throws as `allocBuf` does.
    template<typename TElem, typename TIdx = void, typename TExtent, concepts::Platform TPlatform>
    [[nodiscard]] auto allocManagedBuf(DevCpu const& host, TPlatform const& /*platform*/, TExtent const& extent)
    {
        return detail::allocWith<TElem, TIdx, space::Managed>(host, extent, &TPlatform::allocateManaged);
    }
} // namespace alpaka
