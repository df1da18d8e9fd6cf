#pragma once

#include "alpaka/ext/mpi/FaceCopies.hpp"

namespace alpaka::mpi
{
    //! Fills the outer cells of each rank's field from its neighbours' own cells.
    //!
    //! Cells beyond an edge that is not periodic stay as they are. The field's extents include the halo. Its last
    //! dimensions are the grid's axes, and any before them are components. An exchange sends one message to each
    //! neighbour. On a GPU one launch packs all faces, and another unpacks them.
    template<typename TQueue>
    class Halo
    {
    public:
        //! Plans and allocates for all fields with the shape and memory space of `field`. It is collective. All ranks
        //! throw a `SharedError` if a width is negative, a rank's own cells are thinner than its neighbour's halo, or
        //! two neighbours' faces differ.
        template<typename TDim, typename TView>
        Halo(
            Cartesian<TDim> const& grid,
            TQueue queue,
            TView const& field,
            std::type_identity_t<Widths<TDim>> const& widths,
            Corners corners = Corners::exchange)
            : m_comm(grid.comm().derive(&MPI_Comm_dup))
            , m_queue(std::move(queue))
        {
            static_assert(Dim<TView>::value >= TDim::value, "The field needs a dimension for each axis of the grid.");
            detail::LocalField<TDim> block{{}, widths, corners};
            mpi::together(
                m_comm,
                [&]
                {
                    auto const like = detail::eraseView<false, TQueue>(field);
                    m_shape = block.shape = like.shape;
                    m_onDevice = like.onDevice;
                    block.requireRoom(grid);
                    detail::Faces outgoing, incoming;
                    block.listFaces(grid, outgoing, incoming);
                    m_outgoing = {m_queue, std::type_identity<TView>{}, outgoing};
                    m_incoming = {m_queue, std::type_identity<TView>{}, incoming};
                    m_sent = {m_comm, m_queue, like, outgoing.bytes, false};
                    m_received = {m_comm, m_queue, like, incoming.bytes, false};
                });
            mpi::together(m_comm, [&] { block.requireFit(grid, m_comm); });
            m_messages->keepAlive(m_sent.reachable());
            m_messages->keepAlive(m_received.reachable());
        }

        //! Waits for the queue's earlier work, and begins to send a copy of the field's faces.
        //!
        //! Until `finish`, queued work may use all cells but those of the halo. It throws if the field has another
        //! shape or memory space than was planned, or if an exchange has started already. A buffer is kept alive as by
        //! a queue.
        template<typename TView>
        void start(TView&& field)
        {
            alpaka::detail::requireNotRecording(m_queue, "a halo exchange");
            auto view = detail::eraseView<true, TQueue>(std::forward<TView>(field));
            detail::requireCallable();
            if(m_started)
                detail::fail("this Halo has started already: finish it first, or give each field its own");
            if(view.shape != m_shape)
                detail::fail("this Halo is for ", m_shape.text(), ", but the field has ", view.shape.text());
            if(view.onDevice != m_onDevice)
                detail::fail(
                    "this Halo is for a field in ",
                    m_onDevice ? "device" : "host",
                    " memory, unlike this one");

            m_outgoing.copy(m_queue, view, m_sent, true);
            // This waits for the queue, so the last exchange has been unpacked before `m_received` is overwritten.
            m_sent.publish(m_queue);
            for(auto const& [peer, tag, offset, shape, packedAt] : m_incoming.faces().all)
                m_messages->receive(m_comm.addressOf(peer, tag), m_received.reachable(packedAt).get(), shape.bytes());
            for(auto const& [peer, tag, offset, shape, packedAt] : m_outgoing.faces().all)
                m_messages->send(m_comm.addressOf(peer, tag), m_sent.reachable(packedAt).get(), shape.bytes());
            m_started = std::move(view);
        }

        //! Waits for the messages, and queues their copy into the halo, so that later work on the queue finds it
        //! filled. It throws unless an exchange has started.
        void finish()
        {
            detail::requireCallable();
            alpaka::detail::requireNotRecording(m_queue, "a halo exchange");
            auto const view = std::exchange(m_started, std::nullopt);
            if(!view)
                detail::fail("this Halo has nothing to finish: call start first");
            detail::finish(*m_messages);
            m_received.collect(m_queue);
            m_incoming.copy(m_queue, *view, m_received, false);
        }

        //! Calls `start(field)` and `finish()`.
        template<typename TView>
        void exchange(TView&& field)
        {
            start(std::forward<TView>(field));
            finish();
        }

    private:
        Comm m_comm;
        TQueue m_queue;
        detail::Shape m_shape;
        bool m_onDevice = false;
        detail::FaceCopies<TQueue> m_outgoing;
        detail::FaceCopies<TQueue> m_incoming;
        detail::Staging<TQueue> m_sent;
        detail::Staging<TQueue> m_received;
        //! The field between `start` and `finish`.
        std::optional<detail::ErasedView<TQueue>> m_started;
        std::unique_ptr<detail::Messages> m_messages = std::make_unique<detail::Messages>();
    };
} // namespace alpaka::mpi
