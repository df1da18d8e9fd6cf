#pragma once

// One View from one rank to another. Every call first waits for the work that is already in its queue.

#include "alpaka/ext/mpi/Messages.hpp"
#include "alpaka/ext/mpi/Staging.hpp"

#include <functional>
#include <optional>

namespace alpaka::mpi
{
    namespace detail
    {
        //! The state behind a Request.
        struct Transfer
        {
            Comm comm;
            Messages messages{};
            //! Only a receive has these two.
            std::optional<PendingReceive> pending{};
            std::function<void()> unpack{};
        };
    } // namespace detail

    //! A send or receive that has started, for `alpaka::wait` and `alpaka::isComplete`. It keeps its buffer alive, and
    //! can be moved but not copied.
    class [[nodiscard]] Request
    {
    public:
        Request() = default;

        explicit Request(std::unique_ptr<detail::Transfer> transfer) : m_transfer(std::move(transfer))
        {
        }

        Request(Request&&) = default;

        auto operator=(Request other) noexcept -> Request&
        {
            std::swap(m_transfer, other.m_transfer);
            return *this;
        }

        //! Waits, and drops any error. During an exception it does not wait for the other rank: a send goes on alone,
        //! and a receive that nothing has been sent to is withdrawn.
        ~Request()
        {
            if(!m_transfer)
                return;
            auto& pending = m_transfer->pending;
            bool const mayWait = std::uncaught_exceptions() <= m_exceptions && !detail::hasEnded();
            if(!mayWait && (!pending || detail::Inbox::instance().withdraw(*pending) || detail::hasEnded()))
                return;
            try
            {
                finish();
            }
            catch(...) // NOLINT(bugprone-empty-catch)
            {
            }
        }

        //! Waits until a source may be changed, or a target holds the elements. It throws what `receive` throws for a
        //! message that does not fit.
        void wait() const
        {
            if(!m_transfer)
                return;
            detail::requireCallable();
            finish();
        }

        //! Returns whether `wait` would no longer depend on the other rank. Call `wait` all the same.
        [[nodiscard]] auto isComplete() const -> bool
        {
            if(!m_transfer)
                return true;
            detail::requireCallable();
            detail::Inbox::instance().advance();
            auto const& pending = m_transfer->pending;
            if(pending && !pending->accepted)
                pending->remind();
            else if(m_transfer->messages.finished())
                return true;
            else
                m_transfer->messages.remind();
            return false;
        }

    private:
        void finish() const
        {
            auto const transfer = std::move(m_transfer);
            auto const& pending = transfer->pending;
            if(pending)
                detail::pollUntil([&] { return pending->accepted.load(); }, [&] { pending->remind(); });
            detail::finish(transfer->messages);
            if(pending && pending->error)
                std::rethrow_exception(pending->error);
            if(pending)
                transfer->unpack();
        }

        mutable std::unique_ptr<detail::Transfer> m_transfer;
        int m_exceptions = std::uncaught_exceptions();
    };

    namespace detail
    {
        inline auto addressAt(Comm const& comm, int peer, int tag) -> Address
        {
            if(peer != MPI_PROC_NULL && (peer < 0 || peer >= comm.size()))
                fail("there is no rank ", peer, " among ", comm.size(), ": name one, or MPI_PROC_NULL for none");
            if(tag < 0)
                fail("a tag cannot be negative or a wildcard, but is ", tag);
            return comm.addressOf(peer, tag);
        }

        template<typename TQueue>
        auto beginSend(Comm const& comm, TQueue const& queue, ErasedView<TQueue> source, Address const& to) -> Request
        {
            if(to.peer == MPI_PROC_NULL)
                return {};
            auto const staged = std::make_shared<StagedView<TQueue>>(comm, queue, std::move(source));
            staged->pack();
            std::unique_ptr<Transfer> transfer(new Transfer{comm});
            auto const& shape = staged->view.shape;
            transfer->messages.keepAlive(staged);
            transfer->messages.send(to, &shape, sizeof shape);
            transfer->messages.send(to, staged->staging.reachable().get(), shape.bytes());
            return Request(std::move(transfer));
        }

        template<typename TQueue>
        auto beginReceive(
            Comm const& comm,
            TQueue const& queue,
            ErasedView<TQueue> target,
            Address const& from,
            bool mayBeInPlace = true) -> Request
        {
            if(from.peer == MPI_PROC_NULL)
                return {};
            auto const staged = std::make_shared<StagedView<TQueue>>(comm, queue, std::move(target), mayBeInPlace);
            alpaka::wait(queue);
            std::unique_ptr<Transfer> transfer(new Transfer{comm});
            transfer->messages.keepAlive(staged);
            transfer->unpack = [staged] { staged->unpack(); };
            Inbox::instance().add(
                transfer->pending
                    .emplace(from, staged->view.shape, staged->staging.reachable().get(), transfer->messages));
            return Request(std::move(transfer));
        }
    } // namespace detail

    //! Begins a `send`, and waits only for the queue. `source` must not change until the request has been waited for.
    template<typename TQueue, typename TView>
    auto startSend(Comm const& comm, TQueue const& queue, TView&& source, int to, int tag = 0) -> Request
    {
        auto const address = detail::addressAt(comm, to, tag);
        return detail::beginSend(
            comm,
            queue,
            detail::eraseViewOrRecords<false, TQueue>(std::forward<TView>(source)),
            address);
    }

    //! Begins a `receive`, and waits only for the queue. `target` is in use until the request has been waited for.
    //!
    //! The elements arrive only while this process waits or asks in `alpaka::mpi`, which includes collective
    //! constructors and the destructor of the `Environment`. They do not arrive during MPI's own calls.
    template<typename TQueue, typename TView>
    auto startReceive(Comm const& comm, TQueue const& queue, TView&& target, int from, int tag = 0) -> Request
    {
        auto const address = detail::addressAt(comm, from, tag);
        return detail::beginReceive(
            comm,
            queue,
            detail::eraseViewOrRecords<true, TQueue>(std::forward<TView>(target)),
            address);
    }

    //! Sends a view or records to the rank `to`, and returns once `source` may change.
    //!
    //! It first waits for the queue, and may block until the other rank receives. The source has any size, layout and
    //! memory. With `MPI_PROC_NULL` it does nothing. It throws for a rank that does not exist or a negative tag, so
    //! there are no wildcards.
    template<typename TQueue, typename TView>
    void send(Comm const& comm, TQueue const& queue, TView&& source, int to, int tag = 0)
    {
        mpi::startSend(comm, queue, std::forward<TView>(source), to, tag).wait();
    }

    //! Waits for the queue, and then until `target` holds what the rank `from` sends.
    //!
    //! Ranks and tags are as for `send`. The two sides may differ in layout and memory. If they differ in extents, or
    //! in the size or kind of element, it throws and names both shapes. `target` is then unchanged, and the sender
    //! finishes.
    template<typename TQueue, typename TView>
    void receive(Comm const& comm, TQueue const& queue, TView&& target, int from, int tag = 0)
    {
        mpi::startReceive(comm, queue, std::forward<TView>(target), from, tag).wait();
    }

    //! Does a `send` and a `receive` at once, so that pairs and rings of ranks cannot deadlock. The views may overlap.
    template<typename TQueue, typename TSource, typename TTarget>
    void exchange(
        Comm const& comm,
        TQueue const& queue,
        TSource&& source,
        int to,
        TTarget&& target,
        int from,
        int tag = 0)
    {
        auto const receiver = detail::addressAt(comm, to, tag);
        auto const sender = detail::addressAt(comm, from, tag);
        auto const out = detail::eraseViewOrRecords<false, TQueue>(std::forward<TSource>(source));
        auto const in = detail::eraseViewOrRecords<true, TQueue>(std::forward<TTarget>(target));
        // A target that overlaps the source must not be received in place. This test need only be right if both are
        // dense: any other source is packed first, and any other target unpacked last.
        auto const endsBefore = [](auto const& a, auto const& b)
        { return detail::addressOf(a.first) + a.shape.bytes() <= detail::addressOf(b.first); };
        auto const sending = detail::beginSend(comm, queue, out, receiver);
        auto const receiving
            = detail::beginReceive(comm, queue, in, sender, endsBefore(in, out) || endsBefore(out, in));
        sending.wait();
        receiving.wait();
    }
} // namespace alpaka::mpi
