#pragma once

#include "alpaka/core/Unread.hpp"
#include "alpaka/mem/view/Handle.hpp"

namespace alpaka
{
    //! A buffer: its copies share the memory, and the last one frees it. A default-constructed or moved-from buffer is
    //! empty. It converts to any buffer type that promises less.
    //!
    //! The library's buffers and views all have these members:
    //! - `size()` is the number of elements.
    //! - `extents()`, `pitches()`, `data()` and `device()` give what `getExtents`, `getByteStrides`, `getPtrNative` and
    //!   `getDev` do.
    //! - `(y, x)`, `[vec]`, `[i]` in 1-D, and `*` and `->` in 0-D give an element. `at(index)` does too, but throws
    //!   `std::out_of_range` for an index outside.
    //! - `begin()`, `end()`, `cbegin()` and `cend()` visit the elements in index order.
    //! - `value_type` is the element type without const, and `Device` is the type of the device.
    //!
    //! Elements and iterators compile only if the host reaches the memory. A 1-D host buffer converts to `std::span`. A
    //! const buffer or view gives const elements, but a non-const copy of it is writable again.
    template<typename TDev, typename TAccessor>
    class BasicBuf : public detail::Handle<TDev, TAccessor, detail::Owner>
    {
        using Base = detail::Handle<TDev, TAccessor, detail::Owner>;

    public:
        using Base::Base;

        template<typename TOtherAccessor>
            requires(detail::weakens<TOtherAccessor, TAccessor>())
        BasicBuf(BasicBuf<TDev, TOtherAccessor> const& other) : Base(other)
        {
        }
    };

    namespace detail
    {
        //! The accessor of memory that the library allocates on `TDev`. All that its type claims comes from the
        //! back-end's traits.
        template<
            typename TDev,
            typename TElem,
            typename TExtents,
            typename TSpace = MemorySpace<Allocation<TDev, TExtents>>>
        using AllocatedAccessor = BasicAccessorFor<
            TElem,
            ExtentsOf<Allocation<TDev, TExtents>>,
            TSpace,
            alignmentOf<Allocation<TDev, TExtents>>,
            TDev::padsRows ? Layout::rows : Layout::dense>;

        template<typename TDev, typename TElem, typename TDim, typename TIdx>
        using DynamicBuf = BasicBuf<TDev, AllocatedAccessor<TDev, TElem, DynamicExtents<TIdx, TDim::value>>>;

        //! Takes ownership before it checks anything, so that the deleter also runs if a check throws.
        template<typename TBuf, typename TElem, typename TDeleter, typename TExtent>
        auto adopt(Dev<TBuf> const& dev, TElem* first, TDeleter deleter, TExtent const& extent, std::size_t rowPitch)
            -> TBuf
        {
            auto release = [given = std::move(deleter)](TElem* memory) mutable
            { detail::callPrintingErrors([&] { given(memory); }); };
            Owner owner(first, std::move(release));
            auto const extents = detail::toExtents<Idx<TBuf>>(extent).toVec();
            auto const rowBytes = detail::rowBytesOf(extents, sizeof(TElem));
            rowPitch = rowPitch == dynamic || Dim<TBuf>::value < 2 ? rowBytes : rowPitch;
            if(rowPitch < rowBytes || rowPitch % alignof(TElem) != 0)
                fail("a row pitch of ", rowPitch, " bytes cannot hold aligned rows of ", rowBytes, " bytes");
            return {
                dev,
                {Trusted{}, first, extents, detail::paddedPitches(extents, sizeof(TElem), rowPitch)},
                std::move(owner)};
        }
    } // namespace detail

    //! The buffer that `allocBuf` gives for run-time extents. Name it with `Buf`. BasicBuf lists the members that it
    //! inherits.
    template<typename TDev, typename TElem, typename TDim, typename TIdx>
    class DeviceBuf : public detail::DynamicBuf<TDev, TElem, TDim, TIdx>
    {
        using Base = detail::DynamicBuf<TDev, TElem, TDim, TIdx>;

    public:
        using Base::Base;

        DeviceBuf() = default;

        DeviceBuf(Base buffer) : Base(std::move(buffer))
        {
        }

        //! Adopts dense memory; `deleter(first)` runs with the last copy. Its accessor throws if it is under-aligned.
        template<std::invocable<TElem*> TDeleter, typename TExtent>
        DeviceBuf(TDev const& dev, TElem* first, TDeleter deleter, TExtent const& extent)
            : Base(detail::adopt<Base>(dev, first, std::move(deleter), extent, dynamic))
        {
        }

        template<std::invocable<TElem*> TDeleter, typename TExtent>
            requires TDev::padsRows
        DeviceBuf(TDev const& dev, TElem* first, TDeleter deleter, TExtent const& extent, std::size_t rowPitchBytes)
            : Base(detail::adopt<Base>(dev, first, std::move(deleter), extent, rowPitchBytes))
        {
        }
    };

    //! The type of a buffer with run-time extents, where `T` is a tag or a device. BasicBuf lists its members.
    template<typename T, typename TElem, typename TDim, typename TIdx>
    using Buf = DeviceBuf<Dev<T>, TElem, TDim, TIdx>;

    //! A `Buf` in the host's memory.
    template<typename TElem, typename TDim, typename TIdx>
    using BufCpu = DeviceBuf<DevCpu, TElem, TDim, TIdx>;

    //! Returns a buffer that owns the dense memory at `first` on `dev`, without a copy. Its type claims only the
    //! element's alignment. `deleter(first)` runs when the last copy of the buffer goes, perhaps on a thread of the
    //! library, and what it throws is printed. For a negative size the call runs the deleter and throws.
    template<concepts::Device TDev, typename TElem, typename TExtent, std::invocable<TElem*> TDeleter>
    [[nodiscard]] auto adoptBuf(TDev const& dev, TElem* first, TExtent const& extent, TDeleter deleter)
    {
        using Adopted = BasicBuf<TDev, detail::BasicAccessorFor<TElem, detail::ExtentsOf<TExtent>, MemorySpace<TDev>>>;
        return detail::adopt<Adopted>(dev, first, std::move(deleter), extent, dynamic);
    }

    //! Returns a host buffer that takes over the vector's elements, without a copy.
    template<typename TElem, typename TAllocator>
    [[nodiscard]] auto adoptBuf(std::vector<TElem, TAllocator>&& vector)
    {
        auto* const first = vector.data();
        auto const size = vector.size();
        auto release = [elements = std::move(vector)](TElem*) mutable { auto const freed = std::move(elements); };
        return alpaka::adoptBuf(DevCpu{}, first, size, std::move(release));
    }

    template<typename TElem, typename TAllocator>
    auto adoptBuf(std::vector<TElem, TAllocator> const& /*vector*/)
    {
        static_assert(
            detail::alwaysFalse<TElem>,
            "alpaka::adoptBuf empties the vector: pass it with std::move, or copy it with alpaka::makeBuf.");
    }
} // namespace alpaka
