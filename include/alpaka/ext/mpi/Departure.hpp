#pragma once

// Finds a rank that ends while another still waits for it, which would otherwise hang the job in MPI_Finalize.
//
// Each process counts what it has begun with each other one. A rank that has to wait sends its count to the rank that
// it waits for, and sends the next only once that one has been taken. Ranks take these only as they end, so a sound job
// pays for one small message between neighbours. An ending rank whose own count is lower will never do its part.

#include "alpaka/ext/mpi/Calls.hpp"
#include "alpaka/target/ProcessWide.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

namespace alpaka::mpi::detail
{
    //! What a process begins with another. In a collective call each rank leads one and follows another, as in a ring.
    enum class Role : std::uint64_t
    {
        sends,
        receives,
        leads,
        follows
    };

    inline auto counterpartOf(Role role) -> Role
    {
        return static_cast<Role>(static_cast<std::uint64_t>(role) ^ 1U);
    }

    //! Another process of the job.
    struct Peer
    {
        struct Reminder
        {
            Role role;
            std::uint64_t begun;
        };

        auto begun(Role role) -> std::atomic<std::uint64_t>&
        {
            return counts[static_cast<std::size_t>(role)];
        }

        int worldRank = MPI_UNDEFINED;
        std::atomic<std::uint64_t> counts[4]{};
        //! Set once this process has given up a message, after which the counts need not agree.
        std::atomic<bool> isOutOfStep{false};
        Reminder reminder{};
        MPI_Request reminding = MPI_REQUEST_NULL;
        bool hasReminded = false;
    };

    class ALPAKA_PROCESS_WIDE Departure
    {
    public:
        static auto instance() -> Departure&
        {
            return alpaka::detail::processWide<Departure>();
        }

        //! Collective over the whole job. Without it, ranks only count.
        void watch()
        {
            checkMpi(MPI_Comm_dup(MPI_COMM_WORLD, &m_comm), "make a communicator");
        }

        [[nodiscard]] auto isWatched() const -> bool
        {
            return m_comm != MPI_COMM_NULL;
        }

        auto peerAt(MPI_Comm comm, int rank) -> Peer&
        {
            MPI_Group group = MPI_GROUP_NULL;
            MPI_Group world = MPI_GROUP_NULL;
            int worldRank = MPI_UNDEFINED;
            MPI_Comm_group(comm, &group);
            MPI_Comm_group(MPI_COMM_WORLD, &world);
            MPI_Group_translate_ranks(group, 1, &rank, world, &worldRank);
            MPI_Group_free(&group);
            MPI_Group_free(&world);
            std::lock_guard const lock(m_mutex);
            return peerOf(worldRank);
        }

        //! Tells `peer` that this rank waits for it, unless the last reminder is still on its way.
        void remind(Peer& peer, Role role)
        {
            std::lock_guard const lock(m_mutex);
            if(!isWatched() || peer.worldRank == MPI_UNDEFINED || peer.isOutOfStep || !hasFinished(peer.reminding))
                return;
            peer.reminder = {role, peer.begun(role)};
            MPI_Issend(&peer.reminder, sizeof peer.reminder, MPI_BYTE, peer.worldRank, 0, m_comm, &peer.reminding);
        }

        //! For a rank that will begin nothing more: takes the reminders that have come. Gives a rank that waits for
        //! this one in vain, or MPI_PROC_NULL.
        auto findAbandoned() -> int
        {
            std::lock_guard const lock(m_mutex);
            for(;;)
            {
                int found = 0;
                MPI_Status status;
                MPI_Iprobe(MPI_ANY_SOURCE, 0, m_comm, &found, &status);
                if(found == 0)
                    return MPI_PROC_NULL;
                Peer::Reminder reminder{};
                MPI_Recv(&reminder, sizeof reminder, MPI_BYTE, status.MPI_SOURCE, 0, m_comm, MPI_STATUS_IGNORE);
                auto& peer = peerOf(status.MPI_SOURCE);
                // A rank's first reminder may be of a wait that is long over.
                if(std::exchange(peer.hasReminded, true) && reminder.begun > peer.begun(counterpartOf(reminder.role)))
                    return peer.worldRank;
            }
        }

        //! Whether all ranks have come to their end, and taken all reminders. That ends the watch.
        auto haveAllEnded() -> bool
        {
            std::lock_guard const lock(m_mutex);
            if(m_barrier == MPI_REQUEST_NULL)
            {
                for(auto& [rank, peer] : m_peers)
                    if(!hasFinished(peer.reminding))
                        return false;
                MPI_Ibarrier(m_comm, &m_barrier);
            }
            if(hasFinished(m_barrier))
                MPI_Comm_free(&m_comm);
            return !isWatched();
        }

    private:
        static auto hasFinished(MPI_Request& request) -> bool
        {
            int done = 0;
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        }

        auto peerOf(int worldRank) -> Peer&
        {
            auto const [entry, isNew] = m_peers.try_emplace(worldRank);
            if(isNew)
                entry->second.worldRank = worldRank;
            return entry->second;
        }

        std::mutex m_mutex;
        MPI_Comm m_comm = MPI_COMM_NULL;
        MPI_Request m_barrier = MPI_REQUEST_NULL;
        std::map<int, Peer> m_peers;
    };

    //! This rank's two neighbours in the collective calls of a communicator.
    struct Ring
    {
        Ring() = default;

        explicit Ring(MPI_Comm comm)
        {
            int rank = 0;
            int size = 0;
            MPI_Comm_rank(comm, &rank);
            MPI_Comm_size(comm, &size);
            leader = &Departure::instance().peerAt(comm, (rank + 1) % size);
            follower = &Departure::instance().peerAt(comm, (rank == 0 ? size : rank) - 1);
        }

        Peer* leader = nullptr;
        Peer* follower = nullptr;
    };
} // namespace alpaka::mpi::detail
