#pragma once

// Views and records without their types, and their copies to and from contiguous elements.

#include "alpaka/ext/mpi/Shape.hpp"
#include "alpaka/mem/buffer/Buffer.hpp"
#include "alpaka/mem/copy/Copy.hpp"

#include <algorithm>

namespace alpaka::mpi::detail
{
    //! A View or records with the type erased, so that the code for messages is compiled once for each type of queue.
    //! It keeps their memory alive.
    template<typename TQueue>
    struct ErasedView
    {
        //! Queues a copy between the view's elements and the contiguous, row-major ones at `packed`.
        using Copy = void (*)(TQueue const&, ErasedView const&, std::shared_ptr<void> const& packed);

        Shape shape;
        PerDimension pitches{};
        std::byte* first = nullptr;
        Owner owner;
        std::size_t alignment = 1;
        bool onDevice = false;
        Copy pack = nullptr;
        //! Null unless the elements are writable.
        Copy unpack = nullptr;
        //! Set for records with an array for each member. They have no `first` and no pitches, and `owner` points at a
        //! copy of their handle.
        bool isMultiArray = false;

        [[nodiscard]] auto isDense() const -> bool
        {
            if(isMultiArray)
                return false;
            auto pitch = shape.elemBytes;
            for(auto d = shape.rank; d-- != 0; pitch *= shape.extents[d])
                if(shape.extents[d] != 1 && pitches[d] != pitch)
                    return false;
            return true;
        }

        [[nodiscard]] auto window(PerDimension const& offset, PerDimension const& extents) const -> ErasedView
        {
            auto part = *this;
            part.shape.extents = extents;
            for(std::size_t d = 0; d != shape.rank; ++d)
                part.first += offset[d] * pitches[d];
            return part;
        }
    };

    //! The owners of both sides of a copy.
    using Owners = Both<std::shared_ptr<void const>, std::shared_ptr<void const>>;

    //! Whether memory in `TSpace` must be handled on the queue's device, because the host may be unable to read it.
    template<typename TQueue, typename TSpace>
    inline constexpr bool needsDevice
        = !std::is_same_v<TSpace, space::Host> && !accessibleFrom<DevCpu, MemorySpace<TQueue>>;

    template<bool Packing, typename TQueue, typename TElem, std::size_t Rank, typename TSpace>
    void copyPacked(TQueue const& queue, ErasedView<TQueue> const& view, std::shared_ptr<void> const& packed)
    {
        if(view.shape.elements() == 0)
            return;
        Sizes<DimInt<Rank>> extents, pitches;
        std::copy_n(view.shape.extents.begin(), Rank, extents.begin());
        std::copy_n(view.pitches.begin(), Rank, pitches.begin());
        // Both accessors are declared strided, since a face across the rows is copied element by element anyway. One
        // kernel then serves every layout and both directions.
        using Size = DynamicExtents<std::size_t, Rank>;
        using PackedSpace = std::conditional_t<needsDevice<TQueue, TSpace>, space::Global, space::Host>;
        using Unpacked = BasicAccessorFor<TElem, Size, TSpace, 1, Layout::strided>;
        using Dense = BasicAccessorFor<TElem, Size, PackedSpace, 1, Layout::strided>;
        Unpacked const unpacked(Trusted{}, reinterpret_cast<TElem*>(view.first), extents, pitches);
        Dense const dense(Trusted{}, static_cast<TElem*>(packed.get()), extents, densePitches(extents, sizeof(TElem)));
        if constexpr(Packing)
            queue.copy(dense, unpacked, Owners{view.owner, packed});
        else
            queue.copy(unpacked, dense, Owners{view.owner, packed});
    }

    template<bool Writable, typename TQueue, typename TView>
    auto eraseView(TView&& view) -> ErasedView<TQueue>
    {
        static_assert(concepts::Queue<TQueue>, "alpaka::mpi takes a queue before the view.");
        static_assert(requireView<TView>());
        if constexpr(Writable)
            static_assert(requireWritable<TView>());
        using TElem = std::remove_const_t<Elem<TView>>;
        using TSpace = alpaka::detail::TransferSpace<TView>;
        constexpr auto rank = Dim<TView>::value;
        static_assert(rank <= CopyPlan::maxRank, "Messages have at most 16 dimensions: reshape the view.");
        static_assert(
            std::is_trivially_copy_constructible_v<TElem> && std::is_trivially_destructible_v<TElem>,
            "MPI sends bytes, which would corrupt elements that own resources: use plain data.");

        auto const extents = alpaka::getExtents(view);
        auto owned = detail::windowWithOwner(std::forward<TView>(view), extents);
        static_assert(requireReachable<TQueue, decltype(owned)>());
        ErasedView<TQueue> result;
        result.shape = {Shape::kindOf<TElem>, sizeof(TElem), rank};
        std::ranges::copy(castVec<std::size_t>(extents), result.shape.extents.begin());
        std::ranges::copy(owned.accessor.pitches(), result.pitches.begin());
        result.first = reinterpret_cast<std::byte*>(const_cast<TElem*>(owned.accessor.data()));
        result.owner = alpaka::detail::asOwner(std::move(owned.owner));
        result.alignment = alignof(TElem);
        result.onDevice = needsDevice<TQueue, TSpace>;
        result.pack = &copyPacked<true, TQueue, TElem, rank, TSpace>;
        if constexpr(Writable)
            result.unpack = &copyPacked<false, TQueue, TElem, rank, TSpace>;
        return result;
    }

    template<bool Packing, typename TQueue, typename TRecords>
    void copyPackedRecords(TQueue const& queue, ErasedView<TQueue> const& view, std::shared_ptr<void> const& packed)
    {
        using T = std::remove_const_t<Elem<TRecords>>;
        void* const handle = const_cast<void*>(view.owner.get());
        auto& records = *static_cast<TRecords*>(handle);
        using Structs = BasicAccessorFor<
            T,
            DynamicExtents<std::size_t, 1>,
            std::conditional_t<
                needsDevice<TQueue, alpaka::detail::TransferSpace<TRecords>>,
                space::Global,
                space::Host>>;
        Structs const packedStructs(Trusted{}, static_cast<T*>(packed.get()), Vec{view.shape.elements()});
        BasicBuf<Dev<TQueue>, Structs> structs(alpaka::getDev(queue), packedStructs, packed);
        if constexpr(Packing)
            alpaka::memcpy(queue, structs, records);
        else
            alpaka::memcpy(queue, records, structs);
    }

    //! `eraseView`, also for records. Those travel as an array of structs, so the other rank may have any layout.
    template<bool Writable, typename TQueue, typename TView>
    auto eraseViewOrRecords(TView&& view) -> ErasedView<TQueue>
    {
        if constexpr(!alpaka::detail::IsMultiArray<TView>)
            return detail::eraseView<Writable, TQueue>(std::forward<TView>(view));
        else
        {
            using TRecords = std::remove_reference_t<TView>;
            using T = std::remove_const_t<Elem<TView>>;
            static_assert(
                trait::IsBuffer<std::remove_const_t<TRecords>>::value,
                "A message keeps a copy of its records' handle, so that needs alpaka::trait::IsBuffer.");
            ErasedView<TQueue> result;
            result.shape = {Shape::kindOf<T>, sizeof(T), 1, {static_cast<std::size_t>(alpaka::getWidth(view))}};
            result.owner = Owner(std::make_shared<std::remove_const_t<TRecords>>(view));
            result.owner.stamp = alpaka::detail::weakOwnerOf(view).stamp;
            result.alignment = alignof(T);
            result.onDevice = needsDevice<TQueue, alpaka::detail::TransferSpace<TView>>;
            result.isMultiArray = true;
            result.pack = &copyPackedRecords<true, TQueue, TRecords>;
            if constexpr(Writable)
                result.unpack = &copyPackedRecords<false, TQueue, TRecords>;
            return result;
        }
    }
} // namespace alpaka::mpi::detail
