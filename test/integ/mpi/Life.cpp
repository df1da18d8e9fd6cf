// Life CASE: how a job of three ranks starts and ends. life.sh knows which cases must fail.

#include <alpaka/mpi.hpp>

#include <cstdio>
#include <filesystem>
#include <future>
#include <string_view>

namespace
{
    namespace mpi = alpaka::mpi;

    //! Prints the sum of a 1 from each rank, or why this thread cannot have it.
    void countRanks(mpi::Comm const& comm)
    try
    {
        std::printf("%d ranks\n", mpi::allReduce(comm, 1));
    }
    catch(alpaka::Error const& error)
    {
        std::puts(error.what());
    }

    void countOnAnotherThread(mpi::Comm const& comm)
    {
        std::async(std::launch::async, [&] { countRanks(comm); }).get();
    }

    //! Rank 0 calls MPI while another of its threads waits for rank 1, which sends only once it finds the file
    //! `counted`.
    void countDuringWait(mpi::Comm const& world)
    {
        mpi::Comm const self(MPI_COMM_SELF);
        auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
        std::vector<int> values(1);
        if(world.rank() == 0)
        {
            auto const receiving = std::async(std::launch::async, [&] { mpi::receive(world, queue, values, 1); });
            while(mpi::detail::Waiting::threads() == 0)
                std::this_thread::yield();
            countRanks(self);
            std::fclose(std::fopen("counted", "w"));
            receiving.wait();
        }
        else if(world.rank() == 1)
        {
            while(!std::filesystem::exists("counted"))
                std::this_thread::yield();
            mpi::send(world, queue, values, 0);
        }
    }

    //! Rank 1 returns early, while the others go on to the call that `name` stands for.
    void leaveBefore(std::string_view name, mpi::Comm const& world)
    {
        auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
        std::vector<int> values(100'000);
        mpi::Halo halo(mpi::Cartesian(world, alpaka::Vec{0}), queue, values, 1);
        halo.exchange(values);
        if(world.rank() == 1)
            return;
        if(name == "reduce")
            mpi::allReduce(world, queue, values);
        else if(name == "halo")
            halo.exchange(values);
        else if(name == "send")
            mpi::send(world, queue, values, 1);
        else if(name == "receive")
            mpi::receive(world, queue, values, 1);
        else // The two need no third.
            for(int step = 0; step != 100; ++step)
                mpi::exchange(world, queue, values, 2 - world.rank(), values, 2 - world.rank());
    }
} // namespace

auto main(int /*count*/, char** arguments) -> int
{
    std::string_view const name = arguments[1];
    auto const environment = name == "funneled" ? mpi::Environment(MPI_THREAD_FUNNELED)
        : name == "multiple"                    ? mpi::Environment(MPI_THREAD_MULTIPLE)
                                                : mpi::Environment();
    mpi::Comm const world;
    if(name == "thread" || name == "funneled")
        countOnAnotherThread(world);
    else if(name == "overlap" || name == "multiple")
        countDuringWait(world);
    else
        leaveBefore(name, world);
    if(name == "finalize" && world.rank() == 0)
        MPI_Finalize();
}
