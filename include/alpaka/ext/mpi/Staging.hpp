#pragma once

// The contiguous memory through which a view's elements reach MPI, and come back.

#include "alpaka/ext/mpi/Comm.hpp"
#include "alpaka/ext/mpi/ErasedView.hpp"

namespace alpaka::mpi::detail
{
    //! The memory of messages: `packed()` is contiguous bytes in the view's memory space, and `reachable()` what MPI
    //! reads or writes. They are the same memory, except for device memory without GPU-aware MPI, where `reachable()`
    //! is a pinned host copy.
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

        //! Copies the packed bytes to the reachable ones and waits for the queue, after which MPI may read them.
        void publish(TQueue const& queue) const
        {
            copy<space::Host, space::Global>(queue, m_reachable, m_packed);
            alpaka::wait(queue);
        }

        //! Queues the copy back, so that later work on the queue finds in the packed bytes what MPI has written.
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

    //! A whole view with its Staging, on its way to or from MPI. A dense view is used in place where MPI allows it.
    //! Both directions wait for the queue.
    template<typename TQueue>
    struct StagedView
    {
        StagedView(Comm const& comm, TQueue const& onQueue, ErasedView<TQueue> whole, bool mayBeInPlace = true)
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

        //! Throws if the view is of records whose number has changed meanwhile.
        void unpack() const
        {
            view.owner.stamp.requireCurrent();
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
        //! Whether MPI can work on the view's own memory. GPU-aware MPI maps device memory into other processes, which
        //! fails for memory from a pool; and memory that the library has not allocated may be from one.
        [[nodiscard]] auto suitsMpi([[maybe_unused]] Comm const& comm) const -> bool
        {
            if constexpr(needsDevice<TQueue, space::Global>)
                if(view.onDevice && comm.isGpuAware(alpaka::getDev(queue)))
                {
                    if constexpr(KnowsItsAllocations<Dev<TQueue>>)
                        return Dev<TQueue>::hasAllocated(view.owner);
                    else
                        return false;
                }
            return true;
        }
    };
} // namespace alpaka::mpi::detail
