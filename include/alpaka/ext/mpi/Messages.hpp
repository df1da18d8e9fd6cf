#pragma once

// Non-blocking sends and receives of bytes.
//
// A View travels as its Shape and then its elements. The receive for the elements is posted only once the shape is
// known to fit, because Open MPI 4.1 writes past a buffer that is too small before it reports that. So every wait must
// also advance the receives that have not seen their shape yet (Inbox), or their senders would wait for ever.

#include "alpaka/ext/mpi/Departure.hpp"
#include "alpaka/ext/mpi/Shape.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <mutex>
#include <vector>

namespace alpaka::mpi::detail
{
    //! The other end of a message.
    struct Address
    {
        MPI_Comm comm;
        int peer;
        int tag;
        //! Null for MPI_PROC_NULL.
        Peer* process;

        friend auto operator==(Address const&, Address const&) -> bool = default;
    };

    //! A set of MPI requests, and the memory that they use.
    class Messages
    {
    public:
        Messages() = default;
        Messages(Messages const&) = delete;
        auto operator=(Messages const&) -> Messages& = delete;

        //! Never waits. MPI may go on with unfinished messages, so their memory stays until the process ends.
        ~Messages()
        {
            if(m_requests.empty() || hasEnded())
                return;
            for(auto& request : m_requests)
                if(request.native != MPI_REQUEST_NULL)
                {
                    request.peer->isOutOfStep = true;
                    MPI_Request_free(&request.native);
                }
            keepForEver(std::move(m_memory));
        }

        void keepAlive(std::shared_ptr<void const> memory)
        {
            m_memory.push_back(std::move(memory));
        }

        //! Adds a null request, for a collective call to fill in.
        auto join(Ring const& ring) -> MPI_Request*
        {
            ++ring.follower->begun(Role::leads);
            return add(*ring.leader, Role::follows);
        }

        void send(Address const& to, void const* first, std::size_t bytes)
        {
            post(&MPI_Isend, Role::sends, to, static_cast<std::byte const*>(first), bytes);
        }

        void receive(Address const& from, void* first, std::size_t bytes)
        {
            post(&MPI_Irecv, Role::receives, from, static_cast<std::byte*>(first), bytes);
        }

        //! Whether all requests have finished.
        auto finished() -> bool
        {
            for(; !m_requests.empty(); m_requests.pop_back())
            {
                int done = 0;
                checkMpi(MPI_Test(&m_requests.back().native, &done, MPI_STATUS_IGNORE), "finish a message");
                if(done == 0)
                    return false;
            }
            return true;
        }

        //! Reminds the rank that `finished` has last waited for.
        void remind() const
        {
            if(!m_requests.empty())
                Departure::instance().remind(*m_requests.back().peer, m_requests.back().role);
        }

        //! Cancels the only request, which is a receive. False if a message has matched it already.
        auto cancel() -> bool
        {
            if(m_requests.empty())
                return true;
            MPI_Status status;
            int cancelled = 0;
            auto& request = m_requests.front();
            MPI_Cancel(&request.native);
            MPI_Wait(&request.native, &status);
            MPI_Test_cancelled(&status, &cancelled);
            if(cancelled != 0)
                --request.peer->begun(Role::receives);
            m_requests.clear();
            return cancelled != 0;
        }

    private:
        using Memory = std::vector<std::shared_ptr<void const>>;

        struct Posted
        {
            MPI_Request native;
            Peer* peer;
            Role role;
        };

        auto add(Peer& peer, Role role) -> MPI_Request*
        {
            m_requests.push_back({MPI_REQUEST_NULL, &peer, role});
            ++peer.begun(role);
            return &m_requests.back().native;
        }

        static void keepForEver(Memory memory)
        {
            static std::mutex mutex;
            static auto* const kept = new std::vector<Memory>;
            std::lock_guard const lock(mutex);
            kept->push_back(std::move(memory));
        }

        template<typename TCall, typename TByte>
        void post(TCall call, Role role, Address const& at, TByte* first, std::size_t bytes)
        {
            auto const postPiece = [&](std::size_t offset, int count)
            {
                auto* const request = add(*at.process, role);
                int const status = call(first + offset, count, MPI_BYTE, at.peer, at.tag, at.comm, request);
                if(status != MPI_SUCCESS)
                {
                    m_requests.pop_back();
                    --at.process->begun(role);
                }
                char const* const action = role == Role::sends ? "send to rank " : "receive from rank ";
                checkMpi(status, action, at.peer, " with the tag ", at.tag);
            };
            if(at.peer != MPI_PROC_NULL)
                detail::forEachPiece(bytes, 1, postPiece);
        }

        std::vector<Posted> m_requests;
        Memory m_memory;
    };

    //! The receive of one View: first of its Shape, then of its elements.
    struct PendingReceive
    {
        PendingReceive(Address const& sender, Shape const& shape, void* first, Messages& posted)
            : from(sender)
            , expected(shape)
            , target(first)
            , messages(posted)
        {
        }

        Address from;
        Shape expected;
        void* target;
        //! Holds the request for the shape, and later those for the elements.
        Messages& messages;

        Shape sent;
        //! Whether the receive for the shape has been posted.
        bool listening = false;
        std::exception_ptr error;
        //! Set when it leaves the Inbox. It then only remains to finish `messages`.
        std::atomic<bool> accepted{false};

        void remind() const
        {
            Departure::instance().remind(*from.process, Role::receives);
        }

        //! Posts the receive for the elements, once `sent` has arrived. Throws if that is not the expected shape.
        void accept()
        {
            if(sent == expected)
                return messages.receive(from, target, sent.bytes());
            // Receive and discard them, so that the sender finishes and its next message is not mistaken for this one.
            auto const unwanted = std::make_shared<std::vector<std::byte>>(sent.bytes());
            messages.keepAlive(unwanted);
            messages.receive(from, unwanted->data(), unwanted->size());
            fail("rank ", from.peer, " sent ", sent.text(), ", but the target has ", expected.text());
        }
    };

    //! The process's receives that wait for their shape, oldest first.
    class ALPAKA_PROCESS_WIDE Inbox
    {
    public:
        static auto instance() -> Inbox&
        {
            return alpaka::detail::processWide<Inbox>();
        }

        void add(PendingReceive& pending)
        {
            std::lock_guard const lock(m_mutex);
            m_waiting.push_back(&pending);
        }

        //! Cancels a receive. False if it is too late, because its message has begun to arrive.
        auto withdraw(PendingReceive& pending) -> bool
        {
            std::lock_guard const lock(m_mutex);
            if(pending.accepted || (!hasEnded() && !pending.messages.cancel()))
                return false;
            std::erase(m_waiting, &pending);
            return true;
        }

        //! Advances each receive as far as it can without blocking. Returns whether any still waits for its shape.
        auto advance() -> bool
        {
            std::lock_guard const lock(m_mutex);
            for(auto next = m_waiting.begin(); next != m_waiting.end();)
            {
                auto& pending = **next;
                // Receives from one address go in order: a later one would take an earlier one's elements for its
                // shape.
                auto const goesFirst = [&](PendingReceive const* earlier) { return earlier->from == pending.from; };
                if((!pending.listening && std::any_of(m_waiting.begin(), next, goesFirst)) || !tryToAccept(pending))
                    ++next;
                else
                {
                    next = m_waiting.erase(next);
                    pending.accepted = true;
                }
            }
            return !m_waiting.empty();
        }

    private:
        static auto tryToAccept(PendingReceive& pending) -> bool
        try
        {
            if(!std::exchange(pending.listening, true))
                pending.messages.receive(pending.from, &pending.sent, sizeof(Shape));
            if(!pending.messages.finished())
                return false;
            pending.accept();
            return true;
        }
        catch(...)
        {
            pending.error = std::current_exception();
            return true;
        }

        std::mutex m_mutex;
        std::vector<PendingReceive*> m_waiting;
    };

    //! The library's one way to wait for other ranks: advances the Inbox until `isDone()`, and now and then calls
    //! `remind()`.
    template<typename TIsDone, typename TRemind>
    void pollUntil(TIsDone const& isDone, TRemind const& remind)
    {
        constexpr unsigned pollsPerReminder = 1024;
        Waiting const waiting;
        auto& inbox = Inbox::instance();
        for(unsigned polls = 1; inbox.advance(), !isDone(); ++polls)
            if(polls % pollsPerReminder == 0)
                remind();
    }

    inline void finish(Messages& messages)
    {
        detail::pollUntil([&] { return messages.finished(); }, [&] { messages.remind(); });
    }

    //! Finishes the collective operation that `start(request)` begins.
    template<typename TStart>
    void finishCall(Ring const& ring, char const* action, TStart const& start)
    {
        Messages messages;
        detail::checkMpi(start(messages.join(ring)), action);
        finish(messages);
    }

    //! Returns once all ranks have called it. A blocking collective call may follow: it advances no receive, but no
    //! rank can now be waiting for one.
    inline void meet(MPI_Comm comm, Ring const& ring)
    {
        detail::finishCall(
            ring,
            "wait for all ranks",
            [&](MPI_Request* request) { return MPI_Ibarrier(comm, request); });
    }
} // namespace alpaka::mpi::detail
