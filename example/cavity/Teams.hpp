#pragma once

// The processes that solve one cavity: this one alone, or all that mpirun has started.

#include "Solver.hpp"

#if defined(CAVITY_HAS_MPI)
#    include "Distributed.hpp"

#    include <thread>
#    if defined(_OPENMP)
#        include <omp.h>
#    endif
#endif

#include <cstdlib>

namespace cavity
{
    //! The rank that an MPI launcher has given this process, or null. Asking MPI would start it, which takes long.
    inline auto launchedAs() -> char const*
    {
        char const* const rank = std::getenv("PMIX_RANK");
        return rank != nullptr ? rank : std::getenv("PMI_RANK");
    }

    struct Alone
    {
        //! Whether this process prints and writes files.
        static auto leads() -> bool
        {
            return true;
        }

        //! If `work` throws in one process, it does in all.
        static void together(auto const& work)
        {
            work();
        }

        template<typename TTag>
        static auto solver(Step const& step) -> Solver<TTag>
        {
            return Solver<TTag>(step);
        }

        static auto largest(double value) -> double
        {
            return value;
        }

        //! The leader's result has the rows of all processes.
        static auto wholeOf(Flow const& flow) -> Flow
        {
            return flow;
        }

        static auto description() -> std::string
        {
            return "";
        }
    };

#if defined(CAVITY_HAS_MPI)
    class Ranks
    {
    public:
        //! Unless OMP_NUM_THREADS is set, the ranks of a machine share its cores: threads beyond them would spin.
        Ranks()
        {
#    if defined(_OPENMP)
            int const share
                = static_cast<int>(std::thread::hardware_concurrency()) / alpaka::mpi::nodeOf(m_comm).size();
            if(std::getenv("OMP_NUM_THREADS") == nullptr)
                omp_set_num_threads(std::clamp(share, 1, omp_get_num_procs()));
#    endif
        }

        [[nodiscard]] auto leads() const -> bool
        {
            return m_comm.rank() == 0;
        }

        void together(auto const& work) const
        {
            alpaka::mpi::together(m_comm, work);
        }

        template<typename TTag>
        [[nodiscard]] auto solver(Step const& step) const -> DistributedSolver<TTag>
        {
            return {m_comm, step};
        }

        [[nodiscard]] auto largest(double value) const -> double
        {
            return alpaka::mpi::allReduce(m_comm, value, MPI_MAX);
        }

        [[nodiscard]] auto wholeOf(Flow const& flow) const -> Flow
        {
            return gather(m_comm, flow);
        }

        [[nodiscard]] auto description() const -> std::string
        {
            return ", " + std::to_string(m_comm.size()) + (m_comm.size() == 1 ? " rank" : " ranks");
        }

    private:
        alpaka::mpi::Comm m_comm;
    };
#endif
} // namespace cavity
