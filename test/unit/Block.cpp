// Threads that cooperate: shared memory, barriers and warps.

#include "Launching.hpp"

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    ALPAKA_FN_ACC auto isAlignedInKernel(void const* address, std::size_t bytes) -> bool
    {
        return reinterpret_cast<std::uintptr_t>(address) % bytes == 0;
    }

    struct alignas(128) CacheLine
    {
        int value;
    };

    struct ShareMemory
    {
        template<typename TAcc, typename TReport, typename TBytes, typename TGrid>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, TBytes bytes, TGrid grid) const
        {
            Checks const check(acc, report);
            int const block = getIdx<Grid, Blocks>(acc)[0];
            int const thread = getIdx<Block, Threads>(acc)[0];
            int const threads = getWorkDiv<Block, Threads>(acc)[0];
            auto& letter = declareSharedVar<char, 0>(acc);
            auto& wide = declareSharedVar<CacheLine, 0>(acc);
            auto& first = declareSharedVar<int, 0>(acc);
            auto& second = declareSharedVar<int, 1>(acc);
            auto& large = declareSharedVar<int[10 * 1024], 2>(acc);
            auto const array = declareSharedArray<int, 3, 2, 8>(acc);
            auto* const own = getDynSharedMem<int>(acc);
            for(int round = 0; round != 2000; ++round)
                check(&declareSharedVar<int, 1>(acc) == &second);
            check(isAlignedInKernel(&wide, 128) && isAlignedInKernel(grid.data(), alignof(double)));
            check(getExtents(array) == Vec{2, 8} && getExtents(grid) == Vec{2, 8} && bytes.size() == 3);

            if(thread == threads - 1)
            {
                letter = 'a';
                wide.value = block + 1;
                first = block + 2;
                second = block + 3;
                large[0] = large[10 * 1024 - 1] = block + 4;
                bytes[0] = bytes[2] = 'b';
            }
            own[thread] = block + 100 * thread;
            array(0, thread) = array(1, thread) = block + 200 * thread;
            grid(0, thread) = grid(1, thread) = block + 300 * thread;
            syncBlockThreads(acc);

            int const next = (thread + 1) % threads;
            check(letter == 'a' && wide.value == block + 1 && first == block + 2 && second == block + 3);
            check(large[0] == block + 4 && large[10 * 1024 - 1] == block + 4 && bytes[0] == 'b' && bytes[2] == 'b');
            check(own[next] == block + 100 * next);
            check(array(0, next) == block + 200 * next && array(1, next) == array(0, next));
            check(grid(0, next) == block + 300 * next && grid(1, next) == grid(0, next));
        }
    };

    struct Meet
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report, int staying) const
        {
            Checks const check(acc, report);
            int const thread = getIdx<Block, Threads>(acc)[0];
            int const all = getWorkDiv<Block, Threads>(acc)[0];
            int const threads = staying < all ? staying : all;
            if(thread >= threads)
                return;
            auto& ring = declareSharedVar<int[1024], 0>(acc);
            int value = thread;
            for(int round = 0; round != 5; ++round)
            {
                ring[thread] = value;
                syncBlockThreads(acc);
                value = ring[(thread + 1) % threads];
                syncBlockThreads(acc);
            }
            check(value == (thread + 5) % threads);
            if(threads != all)
                return;
            check(syncBlockThreadsPredicate<BlockCount>(acc, thread % 3 == 0 ? 7 : 0) == (threads + 2) / 3);
            check(syncBlockThreadsPredicate<BlockAnd>(acc, 7) == 1);
            check(syncBlockThreadsPredicate<BlockAnd>(acc, thread) == 0);
            check(syncBlockThreadsPredicate<BlockOr>(acc, thread == threads - 1 ? -7 : 0) == 1);
            check(syncBlockThreadsPredicate<BlockOr>(acc, 0) == 0);
            // Neither the block's first thread nor a warp's has to take part.
            if(thread % 32 != 0)
                check(syncBlockThreadsPredicate<BlockCount>(acc, 1) == threads - (threads + 31) / 32);
        }
    };

    //! The first thread waits for the last, which is in another warp, first on an atomic and then on fences.
    struct Spin
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report) const
        {
            Checks const check(acc, report);
            int const thread = getIdx<Block, Threads>(acc)[0];
            auto& flag = declareSharedVar<int, 0>(acc);
            auto& message = declareSharedVar<int, 1>(acc);
            int volatile* const polled = &flag;
            for(int way = 0; way != 4; ++way)
            {
                if(thread == 0)
                    flag = message = 0;
                syncBlockThreads(acc);
                // The threads resume in the order of their arrival, so the reader starts before the writer.
                if(thread == getWorkDiv<Block, Threads>(acc)[0] - 1)
                {
                    message = 42;
                    mem_fence(acc, memory_scope::Block{});
                    atomicExch(acc, &flag, 1);
                }
                for(int spins = 0; thread == 0 && spins != 1000000 && *polled == 0; ++spins)
                    if(way == 0)
                        atomicAdd(acc, &flag, 0, hierarchy::Threads{});
                    else if(way == 1)
                        atomicCas(acc, &flag, 2, 3);
                    else if(way == 2)
                        mem_fence(acc, memory_scope::Grid{});
                    else
                        mem_fence(acc, memory_scope::Device{});
                mem_fence(acc, memory_scope::Block{});
                check(thread != 0 || message == 42);
                syncBlockThreads(acc);
            }
        }
    };

    //! The lanes of the calling thread's warp that the block has.
    ALPAKA_FN_ACC auto presentLanes(auto const& acc) -> std::uint64_t
    {
        int const size = warp::getSize(acc);
        int const left = getWorkDiv<Block, Threads>(acc)[0] - getIdx<Block, Threads>(acc)[0] / size * size;
        return ~std::uint64_t{0} >> (64 - (left < size ? left : size));
    }

    struct UseWarps
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report) const
        {
            Checks const check(acc, report);
            int const thread = getIdx<Block, Threads>(acc)[0];
            int const size = warp::getSize(acc);
            int const lane = thread % size;
            std::uint64_t const present = presentLanes(acc);
            int const lanes = popcount(acc, present);
            constexpr bool wideMasks = accMatchesTags<TAcc, TagGpuHipRt, TagGpuEmu>;
            static_assert(sizeof(decltype(warp::ballot(acc, 0))) == (wideMasks ? 8 : 4));
            check(std::is_same_v<Dev<TAcc>, DevCpu> ? size == 1 : size == 32 || size == 64);

            check(warp::ballot(acc, -1) == present);
            check((warp::activemask(acc) & ~present) == 0 && (warp::activemask(acc) >> lane & 1U) == 1);
            check(warp::ballot(acc, lane % 2) == (present & 0xAAAAAAAAAAAAAAAAU));
            check(warp::all(acc, 5) == 1);
            check(warp::all(acc, lane) == 0);
            check(warp::any(acc, lane == lanes - 1 ? 5 : 0) == 1);
            check(warp::any(acc, 0) == 0);

            // What comes from an absent lane is undefined.
            auto const comesFrom = [&](int source, int value) { return source >= lanes || value == 100 + source; };
            for(int width = size < 16 ? size : 16; width <= size; width *= 2)
            {
                int const first = lane / width * width;
                int const given = width == size ? 0 : width;
                check(comesFrom(first + 19 % width, warp::shfl(acc, 100 + lane, 19, given)));
                check(comesFrom(lane - 3 < first ? lane : lane - 3, warp::shfl_up(acc, 100 + lane, 3, given)));
                check(
                    comesFrom(lane + 3 < first + width ? lane + 3 : lane, warp::shfl_down(acc, 100 + lane, 3, given)));
                check(comesFrom(size == 1 ? lane : lane ^ 5, warp::shfl_xor(acc, 100 + lane, 5, given)));
            }
            check(warp::shfl(acc, lane + 0.1, lanes - 1) == lanes - 1 + 0.1);
            check(warp::shfl(acc, lane, 0, 1) == lane);

            if(lane % 3 != 0)
                return;
            check(warp::ballot(acc, 1) == (present & 0x9249249249249249U));
        }
    };

    //! Repeats each operation with the same operands, while more and more lanes return.
    struct OutliveLanes
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report) const
        {
            Checks const check(acc, report);
            int const lane = getIdx<Block, Threads>(acc)[0] % warp::getSize(acc);
            std::uint64_t const present = presentLanes(acc);
            bool const has25 = (present >> 25 & 1U) == 1;
            bool const is25 = lane == 25;
            check(warp::ballot(acc, is25) == (present & 1U << 25));
            check(warp::any(acc, is25) == has25 && warp::all(acc, !is25) == !has25);
            // Used only once their source has returned.
            auto const early = warp::ballot(acc, lane > 3);
            int const from25 = warp::shfl(acc, 100 + lane, 25);
            int const fromAbove = warp::shfl_down(acc, 100 + lane, 6);
            if(lane >= 20)
                return;
            check(warp::ballot(acc, is25) == 0 && warp::any(acc, is25) == 0 && warp::all(acc, !is25) == 1);
            check(early == (present & ~std::uint64_t{15}));
            check(!has25 || (from25 == 125 && fromAbove == 106 + lane));

            for(int staying = 20; lane < staying; --staying)
                check(warp::ballot(acc, 1) == (present & ((1U << staying) - 1)));
        }
    };

    ALPAKA_FN_ACC auto lanesInHelper(auto const& acc) -> std::uint64_t
    {
        return warp::activemask(acc);
    }

    struct AskWhoIsHere
    {
        template<typename TAcc, typename TReport>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TReport report) const
        {
            Checks const check(acc, report);
            int const lane = getIdx<Block, Threads>(acc)[0] % warp::getSize(acc);
            std::uint64_t const present = presentLanes(acc);
            // NVIDIA's lanes may come in several groups.
            auto const isRight = [&](std::uint64_t found, std::uint64_t here)
            {
                if constexpr(accMatchesTags<TAcc, TagGpuCudaRt>)
                    return (found & ~(present & here)) == 0 && (found >> lane & 1U) == 1;
                else
                    return found == (present & here);
            };
            std::uint64_t const alike = std::uint64_t{0x5555555555555555U} << lane % 2;

            std::uint64_t found = 0;
            if(lane % 2 == 0) // NOLINT(bugprone-branch-clone): that is what tempts a compiler.
                found = warp::activemask(acc);
            else
                found = warp::activemask(acc);
            check(isRight(found, alike));

            if(lane % 2 == 0)
                check(isRight(lanesInHelper(acc), alike));
            // The emulator tells calls apart by their lines.
            if constexpr(!accMatchesTags<TAcc, TagGpuEmu>)
            {
                if(lane % 2 == 0) // NOLINT(bugprone-branch-clone)
                    found = lanesInHelper(acc);
                else
                    found = lanesInHelper(acc);
                check(isRight(found, alike));
            }

            syncBlockThreads(acc);
            // NVIDIA's lanes may also be here in different rounds.
            constexpr bool keepsStep = !accMatchesTags<TAcc, TagGpuCudaRt>;
            for(int round = 0; round <= lane; ++round)
                check(isRight(warp::activemask(acc), ~std::uint64_t{0} << (keepsStep ? round : 0)));
        }
    };
} // namespace

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<ShareMemory, TAcc>
{
    template<typename TVec, typename... TArgs>
    static auto getBlockSharedMemDynSizeBytes(ShareMemory const&, TVec const& threads, TVec const&, TArgs const&...)
    {
        return static_cast<std::size_t>(threads[0]) * sizeof(int);
    }
};

BACKEND_TEST("shared variables, arrays, views and the dynamic area are distinct, aligned and one per block")
{
    checkInBlocksOf<TestType>(7, ShareMemory{}, declareSharedView<char>(3), declareSharedView<double>(Vec{2, 8}));
}

BACKEND_TEST("barriers order memory and count votes")
{
    for(int const threads : {1, 2, 48, 1024})
        checkInBlocksOf<TestType>(threads, Meet{}, threads);
}

BACKEND_TEST("a barrier does not wait for threads that have returned")
{
    checkInBlocksOf<TestType>(100, Meet{}, 37);
    checkInBlocksOf<TestType>(100, Meet{}, 1);
}

BACKEND_TEST("a thread that spins on an atomic or a fence lets its neighbours run")
{
    checkInBlocksOf<TestType>(128, Spin{});
}

BACKEND_TEST("warps vote and shuffle, and absent lanes vote 0")
{
    checkInBlocksOf<TestType>(48, UseWarps{});
    checkInBlocksOf<TestType>(128, UseWarps{});
}

BACKEND_TEST("a vote counts the lanes that are there now, not those of an earlier one")
{
    checkInBlocksOf<TestType>(80, OutliveLanes{});
}

BACKEND_TEST("activemask gives the lanes of its own branch, also in a helper and in a loop")
{
    checkInBlocksOf<TestType>(80, AskWhoIsHere{});
}
