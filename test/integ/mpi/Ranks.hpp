#pragma once

// For test programs that run on four ranks. Each rank runs every case, in the same order.

#include "Gate.hpp"

#include <alpaka/mpi.hpp>

#if __has_include(<sanitizer/lsan_interface.h>) && defined(__has_feature)
#    if __has_feature(address_sanitizer)
#        include <sanitizer/lsan_interface.h>
#        define ALPAKA_TEST_FINDS_LEAKS
#    endif
#endif

namespace alpaka::test
{
    //! Open MPI leaks while it starts and ends, partly from plug-ins that it unloads, which no suppression can name.
    //! So the leak check leaves out those two calls, and covers all between them.
    class RunningMpi
    {
    public:
        RunningMpi()
        {
#if defined(ALPAKA_TEST_FINDS_LEAKS)
            __lsan::ScopedDisabler const disabled;
#endif
            m_environment.emplace();
        }

#if defined(ALPAKA_TEST_FINDS_LEAKS)
        ~RunningMpi()
        {
            __lsan_do_leak_check();
        }
#endif

    private:
        std::optional<mpi::Environment> m_environment;
    };

    inline auto world(mpi::GpuAware gpuAware = mpi::GpuAware::ask) -> mpi::Comm
    {
        static RunningMpi const running;
        mpi::Comm comm(MPI_COMM_WORLD, gpuAware);
        REQUIRE(comm.size() == 4);
        return comm;
    }

    //! The first `count` ranks form one communicator, and the rest another.
    inline auto groupOf(int count, mpi::GpuAware gpuAware = mpi::GpuAware::ask) -> mpi::Comm
    {
        int const rank = world().rank();
        MPI_Comm group = MPI_COMM_NULL;
        MPI_Comm_split(MPI_COMM_WORLD, rank < count ? 0 : 1, rank, &group);
        mpi::Comm comm(group, gpuAware);
        MPI_Comm_free(&group);
        return comm;
    }

    template<typename TDev>
    struct TagOn
    {
        using type = typename TDev::Api::Tag;
    };

    template<>
    struct TagOn<DevCpu>
    {
        using type = TagCpuSerial;
    };

    template<typename TDev>
    inline constexpr bool isEmulated = std::is_same_v<typename TagOn<TDev>::type, TagGpuEmu>;

    //! The emulator's memory has host addresses, so to it every MPI is GPU-aware: both ways really run.
    template<typename TDev>
    auto waysToMpi() -> std::vector<mpi::GpuAware>
    {
        if(isEmulated<TDev>)
            return {mpi::GpuAware::ask, mpi::GpuAware::yes};
        if(std::is_same_v<TDev, DevCpu>)
            return {mpi::GpuAware::ask};
        return {mpi::GpuAware::ask, mpi::GpuAware::no};
    }

    //! The elements of a view, in index order.
    template<typename TQueue, typename TView>
    auto elementsOf(TQueue const& queue, TView const& view) -> std::vector<std::remove_const_t<Elem<TView>>>
    {
        std::vector<std::remove_const_t<Elem<TView>>> elements(getExtents(view).prod());
        wait(queue);
        Queue<TView, Blocking> const reader(getDev(view));
        alpaka::memcpy(reader, createView(DevCpu{}, elements.data(), getExtents(view)), view);
        return elements;
    }
} // namespace alpaka::test
