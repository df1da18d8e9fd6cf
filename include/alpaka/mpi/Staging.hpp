#pragma once

// From any View to contiguous bytes that MPI can reach, and back.

#include "alpaka/mem/Buffer.hpp"
#include "alpaka/mem/Copy.hpp"
#include "alpaka/mpi/Comm.hpp"
#include "alpaka/mpi/Shape.hpp"

#include <algorithm>

namespace alpaka::mpi::detail
{
    //! A View, kept alive, without its type: all that follows is compiled once for a type of queue.
    template<typename TQueue>
    struct ErasedView
    {
        //! Queues a copy between the elements and the row-major ones at `packed`.
        using Copy = void (*)(TQueue const&, ErasedView const&, std::shared_ptr<void> const& packed);

        Shape shape;
        PerDimension pitches{};
        std::byte* first = nullptr;
        Owner owner;
        std::size_t alignment = 1;
        bool onDevice = false;
        Copy pack = nullptr;
        //! Only if the elements are writable.
        Copy unpack = nullptr;
        //! Records with an array for each member have no `first` and no pitches. `owner` points at their handle.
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

    //! Of both sides of a copy.
    using Owners = Both<std::shared_ptr<void const>, std::shared_ptr<void const>>;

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
        // Both are called strided, since a face across the rows is copied element by element. One kernel then serves
        // every layout and both directions.
        using Size = DynamicExtents<std::size_t, Rank>;
        using Packed = std::conditional_t<needsDevice<TQueue, TSpace>, space::Global, space::Host>;
        using Spread = BasicAccessorFor<TElem, Size, TSpace, 1, Layout::strided>;
        using Dense = BasicAccessorFor<TElem, Size, Packed, 1, Layout::strided>;
        Spread const spread(Trusted{}, reinterpret_cast<TElem*>(view.first), extents, pitches);
        Dense const dense(Trusted{}, static_cast<TElem*>(packed.get()), extents, densePitches(extents, sizeof(TElem)));
        if constexpr(Packing)
            queue.copy(dense, spread, Owners{view.owner, packed});
        else
            queue.copy(spread, dense, Owners{view.owner, packed});
    }

    template<bool Writable, typename TQueue, typename TView>
    auto describe(TView&& view) -> ErasedView<TQueue>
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
        auto& records = *static_cast<TRecords*>(const_cast<void*>(view.owner.get()));
        using Structs = BasicAccessorFor<
            T,
            DynamicExtents<std::size_t, 1>,
            std::conditional_t<
                needsDevice<TQueue, alpaka::detail::TransferSpace<TRecords>>,
                space::Global,
                space::Host>>;
        Structs const accessor(Trusted{}, static_cast<T*>(packed.get()), Vec{view.shape.elements()});
        BasicBuf<Dev<TQueue>, Structs> structs(alpaka::getDev(queue), accessor, packed);
        if constexpr(Packing)
            alpaka::memcpy(queue, structs, records);
        else
            alpaka::memcpy(queue, records, structs);
    }

    //! `describe`, also for records. Those travel as an array of structs, so the other rank may have any layout.
    template<bool Writable, typename TQueue, typename TView>
    auto describeMessage(TView&& view) -> ErasedView<TQueue>
    {
        if constexpr(!alpaka::detail::IsMultiArray<TView>)
            return detail::describe<Writable, TQueue>(std::forward<TView>(view));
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
            result.alignment = alignof(T);
            result.onDevice = needsDevice<TQueue, alpaka::detail::TransferSpace<TView>>;
            result.isMultiArray = true;
            result.pack = &copyPackedRecords<true, TQueue, TRecords>;
            if constexpr(Writable)
                result.unpack = &copyPackedRecords<false, TQueue, TRecords>;
            return result;
        }
    }

    //! Contiguous bytes where a view's memory is, and the same bytes where MPI can reach them.
    template<typename TQueue>
    class Staging
    {
    public:
        Staging() = default;

        //! `inPlace` takes the view's own memory, which must be dense.
        Staging(Comm const& comm, TQueue const& queue, ErasedView<TQueue> const& view, std::size_t bytes, bool inPlace)
            : m_bytes(bytes)
        {
            if(bytes == 0)
                return;
            auto const borrowFrom = [&]<typename TDev>(TDev const& dev)
            {
                auto const allocate = [&](std::size_t size, std::size_t at) { return dev.allocate(size, at); };
                alpaka::detail::BlockKind const kind{
                    &alpaka::detail::blockSource<TDev>,
                    dev.getNativeHandle(),
                    !accessibleFrom<DevCpu, MemorySpace<TDev>>};
                return comm.borrow(kind, bytes, view.alignment, allocate);
            };
            if(inPlace)
                m_packed = std::shared_ptr<void>(view.owner, view.first);
            else
                m_packed = view.onDevice ? borrowFrom(alpaka::getDev(queue)) : borrowFrom(DevCpu{});
            m_reachable = m_packed;
            if constexpr(onGpu)
                if(view.onDevice && !comm.isGpuAware(alpaka::getDev(queue)))
                    m_reachable = comm.borrow(
                        {&alpaka::detail::blockSource<Platform<TQueue>>, 0, true},
                        bytes,
                        view.alignment,
                        &Platform<TQueue>::allocateMapped);
        }

        [[nodiscard]] auto packed(std::size_t offset = 0) const -> std::shared_ptr<void>
        {
            return {m_packed, static_cast<std::byte*>(m_packed.get()) + offset};
        }

        [[nodiscard]] auto reachable(std::size_t offset = 0) const -> std::shared_ptr<void>
        {
            return {m_reachable, static_cast<std::byte*>(m_reachable.get()) + offset};
        }

        //! Waits for the queue, after which MPI may read the bytes.
        void publish(TQueue const& queue) const
        {
            copy<space::Host, space::Global>(queue, m_reachable, m_packed);
            alpaka::wait(queue);
        }

        //! Later work on the queue finds in the packed bytes what MPI has written.
        void collect(TQueue const& queue) const
        {
            copy<space::Global, space::Host>(queue, m_packed, m_reachable);
        }

    private:
        static constexpr bool onGpu = needsDevice<TQueue, space::Global>;

        template<typename TSpace>
        [[nodiscard]] auto bytesAt(std::shared_ptr<void> const& memory) const
            -> BasicAccessorFor<std::byte, DynamicExtents<std::size_t, 1>, TSpace>
        {
            return {Trusted{}, static_cast<std::byte*>(memory.get()), Vec{m_bytes}};
        }

        template<typename TTo, typename TFrom>
        void copy(TQueue const& queue, std::shared_ptr<void> const& to, std::shared_ptr<void> const& from) const
        {
            if constexpr(onGpu)
                if(to != from)
                    queue.copy(bytesAt<TTo>(to), bytesAt<TFrom>(from), Owners{to, from});
        }

        std::size_t m_bytes = 0;
        std::shared_ptr<void> m_packed;
        std::shared_ptr<void> m_reachable;
    };

    //! A whole View on its way to or from MPI. Both directions wait for the queue.
    template<typename TQueue>
    struct Parcel
    {
        Parcel(Comm const& comm, TQueue const& onQueue, ErasedView<TQueue> whole, bool mayBeInPlace = true)
            : queue(onQueue)
            , view(std::move(whole))
            , inPlace(mayBeInPlace && view.isDense() && suitsMpi(comm))
            , staging(comm, queue, view, view.shape.bytes(), inPlace)
        {
            alpaka::detail::requireNotRecording(queue, "a message");
        }

        void pack() const
        {
            if(!inPlace)
                view.pack(queue, view, staging.packed());
            staging.publish(queue);
        }

        void unpack() const
        {
            if(inPlace && staging.reachable() == staging.packed())
                return;
            staging.collect(queue);
            if(!inPlace)
                view.unpack(queue, view, staging.packed());
            alpaka::wait(queue);
        }

        TQueue queue;
        ErasedView<TQueue> view;
        bool inPlace;
        Staging<TQueue> staging;

    private:
        //! GPU-aware MPI maps device memory into other processes, and fails on a pool's, which unknown memory may be.
        [[nodiscard]] auto suitsMpi([[maybe_unused]] Comm const& comm) const -> bool
        {
            if constexpr(needsDevice<TQueue, space::Global>)
                return !view.onDevice || !comm.isGpuAware(alpaka::getDev(queue))
                    || Dev<TQueue>::hasAllocated(view.owner);
            else
                return true;
        }
    };
} // namespace alpaka::mpi::detail
