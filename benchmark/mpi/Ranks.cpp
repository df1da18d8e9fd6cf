// Runs the distributed cavity on the commands that rank 0 reads.

#include "Problem.hpp"
#include "cavity/Distributed.hpp"

#include <semaphore.h>

#include <iostream>

namespace
{
    //! Hands each command to the other of two ranks, which sleeps until then. Inside MPI it would spin.
    class Commands
    {
    public:
        explicit Commands(int rank) : m_reads(rank == 0)
        {
            MPI_Aint bytes = m_reads ? sizeof(Shared) : 0;
            int unit = 1;
            void* memory = nullptr;
            MPI_Win_allocate_shared(bytes, unit, MPI_INFO_NULL, MPI_COMM_WORLD, static_cast<void*>(&memory), &m_window);
            MPI_Win_shared_query(m_window, 0, &bytes, &unit, static_cast<void*>(&memory));
            m_shared = static_cast<Shared*>(memory);
            if(m_reads)
                sem_init(&m_shared->given, 1, 0);
            MPI_Barrier(MPI_COMM_WORLD);
        }

        Commands(Commands const&) = delete;
        auto operator=(Commands const&) -> Commands& = delete;

        ~Commands()
        {
            if(std::uncaught_exceptions() == 0)
                MPI_Win_free(&m_window);
        }

        //! 0 after the last.
        auto next() -> char
        {
            if(m_reads)
            {
                m_shared->command = 0;
                std::cin >> m_shared->command;
                sem_post(&m_shared->given);
            }
            else
                while(sem_wait(&m_shared->given) != 0)
                {
                }
            return m_shared->command;
        }

    private:
        struct Shared
        {
            sem_t given;
            char command;
        };

        bool m_reads;
        MPI_Win m_window = MPI_WIN_NULL;
        Shared* m_shared = nullptr;
    };
} // namespace

auto main() -> int
{
    namespace ranks = benchmark::ranks;
    alpaka::mpi::Environment const environment;
    alpaka::mpi::Comm const comm;
    cavity::DistributedSolver<alpaka::TagCpuSerial> solver(comm, ranks::problem());
    ranks::stir(solver.band());
    Commands commands(comm.rank());
    while(char const command = commands.next())
    {
        if(command == ranks::runCommand)
            solver.advance(ranks::stepsPerRun);
        auto const part = command == ranks::checksumCommand ? ranks::checksum(solver.flow()) : 0;
        if(auto const sum = alpaka::mpi::allReduce(comm, part); comm.rank() == 0)
            std::cout << sum << std::endl;
    }
}
