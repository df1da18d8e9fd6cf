#pragma once

// Bytes in flight.
//
// A View travels as its Shape and then its elements, and these are received only once the shape is known to fit: Open
// MPI 4.1 writes past a buffer that is too small before it reports that. So whoever waits for anything also has to
// look after the receives that have not seen their shape yet, or their senders would wait for ever.

#include "alpaka/core/ProcessWide.hpp"
#include "alpaka/mpi/Shape.hpp"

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

        friend auto operator==(Address const&, Address const&) -> bool = default;
    };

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
                if(request != MPI_REQUEST_NULL)
                    MPI_Request_free(&request);
            keepForEver(std::move(m_memory));
        }

        void keepAlive(std::shared_ptr<void const> memory)
        {
            m_memory.push_back(std::move(memory));
        }

        //! The place for the request of another call.
        auto add() -> MPI_Request*
        {
            return &m_requests.emplace_back(MPI_REQUEST_NULL);
        }

        void send(Address const& to, void const* first, std::size_t bytes)
        {
            post(&MPI_Isend, "send to rank ", to, static_cast<std::byte const*>(first), bytes);
        }

        void receive(Address const& from, void* first, std::size_t bytes)
        {
            post(&MPI_Irecv, "receive from rank ", from, static_cast<std::byte*>(first), bytes);
        }

        //! Whether all have finished; with `block` they then have.
        auto finished(bool block = false) -> bool
        {
            for(; !m_requests.empty(); m_requests.pop_back())
            {
                int done = 1;
                auto* const last = &m_requests.back();
                succeed(
                    block ? MPI_Wait(last, MPI_STATUS_IGNORE) : MPI_Test(last, &done, MPI_STATUS_IGNORE),
                    "finish a message");
                if(done == 0)
                    return false;
            }
            return true;
        }

        //! Withdraws the only message, a receive. False if that has happened already.
        auto cancel() -> bool
        {
            if(m_requests.empty())
                return true;
            MPI_Status status;
            int cancelled = 0;
            MPI_Cancel(m_requests.data());
            MPI_Wait(m_requests.data(), &status);
            MPI_Test_cancelled(&status, &cancelled);
            m_requests.clear();
            return cancelled != 0;
        }

    private:
        using Memory = std::vector<std::shared_ptr<void const>>;

        static void keepForEver(Memory memory)
        {
            static std::mutex mutex;
            static auto* const kept = new std::vector<Memory>;
            std::lock_guard const lock(mutex);
            kept->push_back(std::move(memory));
        }

        template<typename TCall, typename TByte>
        void post(TCall call, char const* action, Address const& at, TByte* first, std::size_t bytes)
        {
            auto const postPiece = [&](std::size_t offset, int count)
            {
                int const status = call(first + offset, count, MPI_BYTE, at.peer, at.tag, at.comm, add());
                if(status != MPI_SUCCESS)
                    m_requests.pop_back();
                succeed(status, action, at.peer, " with the tag ", at.tag);
            };
            detail::forEachPiece(bytes, 1, postPiece);
        }

        std::vector<MPI_Request> m_requests;
        Memory m_memory;
    };

    //! A receive of one View.
    struct Arrival
    {
        Arrival(Address const& sender, Shape const& shape, void* first, Messages& posted)
            : from(sender)
            , expected(shape)
            , target(first)
            , messages(posted)
        {
        }

        Address from;
        Shape expected;
        void* target;
        //! First the shape, then the elements.
        Messages& messages;

        Shape sent;
        bool listening = false;
        std::exception_ptr error;
        //! It has left the inbox, and needs nothing more than that its messages finish.
        std::atomic<bool> accepted{false};

        void accept()
        {
            if(sent == expected)
                return messages.receive(from, target, sent.bytes());
            // Taken all the same, so that the sender finishes and its next message is not mistaken for this one.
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

        void add(Arrival& arrival)
        {
            std::lock_guard const lock(m_mutex);
            m_waiting.push_back(&arrival);
        }

        //! False if it is too late, because its message has begun to arrive.
        auto withdraw(Arrival& arrival) -> bool
        {
            std::lock_guard const lock(m_mutex);
            if(arrival.accepted || (!hasEnded() && !arrival.messages.cancel()))
                return false;
            std::erase(m_waiting, &arrival);
            return true;
        }

        //! Takes each receive as far as it can go now. False if none is left.
        auto advance() -> bool
        {
            std::lock_guard const lock(m_mutex);
            for(auto next = m_waiting.begin(); next != m_waiting.end();)
            {
                auto& arrival = **next;
                // One from the same address would take the elements that an earlier one has not asked for yet.
                auto const goesFirst = [&](Arrival const* earlier) { return earlier->from == arrival.from; };
                if((!arrival.listening && std::any_of(m_waiting.begin(), next, goesFirst)) || !tryToAccept(arrival))
                    ++next;
                else
                {
                    next = m_waiting.erase(next);
                    arrival.accepted = true;
                }
            }
            return !m_waiting.empty();
        }

    private:
        static auto tryToAccept(Arrival& arrival) -> bool
        try
        {
            if(!std::exchange(arrival.listening, true))
                arrival.messages.receive(arrival.from, &arrival.sent, sizeof(Shape));
            if(!arrival.messages.finished())
                return false;
            arrival.accept();
            return true;
        }
        catch(...)
        {
            arrival.error = std::current_exception();
            return true;
        }

        std::mutex m_mutex;
        std::vector<Arrival*> m_waiting;
    };

    inline void finish(Messages& messages)
    {
        while(!messages.finished(!Inbox::instance().advance()))
        {
        }
    }

    //! Finishes the one operation that `start(request)` begins.
    template<typename TStart>
    void finishCall(char const* action, TStart const& start)
    {
        Messages messages;
        detail::succeed(start(messages.add()), action);
        finish(messages);
    }
} // namespace alpaka::mpi::detail
