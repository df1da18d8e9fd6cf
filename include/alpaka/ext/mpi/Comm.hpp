#pragma once

#include "alpaka/ext/mpi/Messages.hpp"
#include "alpaka/runtime/MemoryPool.hpp"

// These follow MPI's own headers, whose macros say what it can be asked.
#define ALPAKA_USES_MPI
#include "alpaka/backend/Enabled.hpp"
#include "alpaka/backend/Hooks.hpp"

namespace alpaka::mpi
{
    //! Whether MPI can read and write a GPU's memory.
    enum class GpuAware
    {
        //! Asks Open MPI by `MPIX_Query_cuda_support` or `MPIX_Query_rocm_support`, and MPICH by
        //! `MPIX_GPU_query_support`, which has only been compiled. Any other MPI counts as `no`.
        ask,
        //! MPI gets a dense part of a buffer from `allocBuf` or `makeBuf` as it is. Anything else is first packed on
        //! the device, since MPI cannot map a pool's memory into another process.
        yes,
        //! Messages pass through pinned host buffers, which the pool keeps for later ones.
        no
    };

    namespace detail
    {
        struct CommState
        {
            explicit CommState(GpuAware stated) : gpuAware(stated)
            {
            }

            CommState(CommState const&) = delete;
            auto operator=(CommState const&) -> CommState& = delete;

            ~CommState()
            {
                if(native != MPI_COMM_NULL && whyNotCallable() == nullptr)
                    MPI_Comm_free(&native);
            }

            GpuAware gpuAware;
            MPI_Comm native = MPI_COMM_NULL;
            int rank = 0;
            int size = 0;
            Ring ring;
            //! By their ranks here: those that messages have been addressed to.
            std::map<int, Peer*> peers;
            alpaka::detail::PoolClient pool;
        };
    } // namespace detail

    //! A private duplicate of a communicator, so that neither its messages nor its error handler touch the program's.
    //! Copies share it, and one thread at a time may use them.
    class Comm
    {
    public:
        //! Duplicates `original`, which may be freed afterwards. It is collective, and throws if MPI is not running, or
        //! for `MPI_COMM_NULL` or an intercommunicator.
        explicit Comm(MPI_Comm original = MPI_COMM_WORLD, GpuAware gpuAware = GpuAware::ask)
            : Comm(
                  gpuAware,
                  [original](MPI_Comm* made)
                  {
                      requireUsable(original);
                      detail::meet(original, detail::Ring(original));
                      return MPI_Comm_dup(original, made);
                  })
        {
        }

        //! Returns the communicator that `make(native, &result)` derives from this one. It is collective. `make` is a
        //! call such as `MPI_Comm_dup`, and returns MPI's status.
        template<typename TMake>
        [[nodiscard]] auto derive(TMake const& make) const -> Comm
        {
            MPI_Comm native = getNativeHandle();
            detail::meet(native, ring());
            return Comm(m_state->gpuAware, [&](MPI_Comm* made) { return make(native, made); });
        }

        //! Returns the number of this process, from 0 to `size() - 1`.
        [[nodiscard]] auto rank() const -> int
        {
            return m_state->rank;
        }

        //! Returns the number of processes.
        [[nodiscard]] auto size() const -> int
        {
            return m_state->size;
        }

        //! Whether that GPU's memory goes to MPI as it is, not through pinned host memory.
        template<typename TDev>
        [[nodiscard]] auto isGpuAware(TDev const& /*dev*/) const -> bool
        {
            if(m_state->gpuAware == GpuAware::ask)
                return alpaka::detail::MpiSupport<TDev>::ask();
            return m_state->gpuAware == GpuAware::yes;
        }

        //! The duplicate, whose calls return their errors. Send your own messages on the original.
        [[nodiscard]] auto getNativeHandle() const -> MPI_Comm
        {
            detail::requireCallable();
            return m_state->native;
        }

        //! For the library's messages. `peer` is a rank or MPI_PROC_NULL.
        [[nodiscard]] auto addressOf(int peer, int tag) const -> detail::Address
        {
            MPI_Comm native = getNativeHandle();
            auto*& process = m_state->peers[peer];
            if(process == nullptr && peer != MPI_PROC_NULL)
                process = &detail::Departure::instance().peerAt(native, peer);
            return {native, peer, tag, process};
        }

        //! For the library's collective calls.
        [[nodiscard]] auto ring() const -> detail::Ring const&
        {
            return m_state->ring;
        }

        //! Pooled memory from `allocate(bytes, alignment)`, which later messages reuse once no copy of the result
        //! lives. Pinning pages or freeing a GPU's memory takes longer than most messages.
        template<typename TAllocate>
        [[nodiscard]] auto borrow(
            alpaka::detail::BlockKind const& kind,
            std::size_t bytes,
            std::size_t alignment,
            TAllocate const& allocate) const -> std::shared_ptr<void>
        {
            auto const fresh = [&](std::size_t size) { return allocate(size, alignment); };
            auto const lease
                = std::make_shared<alpaka::detail::PoolLease>(m_state->pool.borrow(kind, bytes, alignment, fresh));
            return {lease, lease->get()};
        }

    private:
        template<typename TMake>
        Comm(GpuAware gpuAware, TMake const& make) : m_state(std::make_shared<detail::CommState>(gpuAware))
        {
            MPI_Comm made = MPI_COMM_NULL;
            detail::checkMpi(make(&made), "make a communicator");
            requireUsable(made);
            m_state->native = made;
            MPI_Comm_set_errhandler(made, MPI_ERRORS_RETURN);
            MPI_Comm_rank(made, &m_state->rank);
            MPI_Comm_size(made, &m_state->size);
            m_state->ring = detail::Ring(made);
        }

        //! MPI itself would end the process if it is not running or `native` is null.
        static void requireUsable(MPI_Comm native)
        {
            if(!detail::hasStarted() || detail::hasEnded())
                detail::fail("MPI is not running: make an alpaka::mpi::Environment first, and keep it");
            detail::requireCallable();
            if(native == MPI_COMM_NULL)
                detail::fail("this rank's communicator is MPI_COMM_NULL");
            int joinsTwoGroups = 0;
            detail::checkMpi(MPI_Comm_test_inter(native, &joinsTwoGroups), "describe a communicator");
            if(joinsTwoGroups != 0)
                detail::fail("an intercommunicator has no single group of ranks: join it with MPI_Intercomm_merge");
        }

        std::shared_ptr<detail::CommState> m_state;
    };

    //! Returns a communicator of those ranks that run on the same machine as this one. It is collective.
    [[nodiscard]] inline auto nodeOf(Comm const& comm) -> Comm
    {
        return comm.derive([](MPI_Comm all, MPI_Comm* node)
                           { return MPI_Comm_split_type(all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, node); });
    }

    //! Returns the index of this rank's device, for `makeQueue`: its place among its machine's ranks, modulo the number
    //! of devices. It is collective. Without a device it returns 0, for which `makeQueue` throws.
    template<typename TTag>
    [[nodiscard]] auto deviceIndex(Comm const& comm) -> std::size_t
    {
        auto const devices = detail::larger<std::size_t>(alpaka::getDevCount(Platform<TTag>{}), 1);
        return static_cast<std::size_t>(nodeOf(comm).rank()) % devices;
    }
} // namespace alpaka::mpi
