#pragma once

// Failing on all ranks or on none.

#include "alpaka/ext/mpi/Comm.hpp"

#include <optional>

namespace alpaka::mpi
{
    //! An error that every rank of the communicator throws with the same text. One rank may report it, and none is left
    //! waiting.
    class ALPAKA_PROCESS_WIDE SharedError : public Error
    {
    public:
        using Error::Error;
    };

    namespace detail
    {
        inline void broadcast(Comm const& comm, void* first, std::size_t bytes, int root)
        {
            auto const start = [&, native = comm.getNativeHandle()](MPI_Request* request)
            { return MPI_Ibcast(first, static_cast<int>(bytes), MPI_BYTE, root, native, request); };
            finishCall(comm.ring(), "broadcast", start);
        }

        inline void reduceValues(Comm const& comm, void* values, int count, MPI_Datatype type, MPI_Op op)
        {
            auto const start = [&, native = comm.getNativeHandle()](MPI_Request* request)
            { return MPI_Iallreduce(MPI_IN_PLACE, values, count, type, op, native, request); };
            finishCall(comm.ring(), "reduce", start);
        }

        //! Collective: if any rank has a failure, all throw a SharedError with the lowest such rank's text.
        inline void shareFailure(Comm const& comm, std::optional<std::string> failure)
        {
            int firstToFail = failure ? comm.rank() : comm.size();
            reduceValues(comm, &firstToFail, 1, MPI_INT, MPI_MIN);
            if(firstToFail == comm.size())
                return;
            auto text = std::move(failure).value_or("");
            auto length = text.size();
            broadcast(comm, &length, sizeof length, firstToFail);
            text.resize(length);
            broadcast(comm, text.data(), length, firstToFail);
            throw SharedError(text);
        }
    } // namespace detail

    //! Calls `work()`, and throws a `SharedError` on all ranks if that has thrown on any.
    //!
    //! It is collective, and waits for all ranks. The error has the text of the lowest rank that threw, or that rank's
    //! number if it threw neither a `std::exception` nor a string. Within `work`, no rank may wait for one that could
    //! have thrown by then.
    template<typename TWork>
    void together(Comm const& comm, TWork&& work)
    {
        std::optional<std::string> failure;
        try
        {
            std::forward<TWork>(work)();
        }
        catch(std::exception const& error)
        {
            failure = error.what();
        }
        catch(std::string const& text)
        {
            failure = text;
        }
        catch(char const* text) // NOLINT(misc-throw-by-value-catch-by-reference)
        {
            failure = text != nullptr ? text : "";
        }
        catch(...)
        {
            failure
                = alpaka::detail::message("alpaka: rank ", comm.rank(), " threw something that is no std::exception");
        }
        detail::shareFailure(comm, std::move(failure));
    }

    namespace detail
    {
        //! Collective: throws on all ranks unless `mine` is equal on all. `T` travels as bytes, and has `text()`.
        template<typename T>
        void requireSame(Comm const& comm, char const* rule, T const& mine)
        {
            auto first = mine;
            detail::broadcast(comm, &first, sizeof first, 0);
            mpi::together(
                comm,
                [&]
                {
                    if(mine != first)
                        fail(rule, ", but rank 0 has ", first.text(), " and rank ", comm.rank(), " has ", mine.text());
                });
        }
    } // namespace detail
} // namespace alpaka::mpi
