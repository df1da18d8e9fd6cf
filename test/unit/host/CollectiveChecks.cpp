// Collectives that not all threads reach.

#include "Launching.hpp"

#include <alpaka/collective.hpp>

namespace
{
    enum class Misuse
    {
        othersReturn,
        othersAtLoop,
        otherLanesReturn,
        insideLoop,
        insideOnce,
        barrierInLoop,
        foreignIndex,
        absentSource,
        ownExtent,
        ownExtentOfSum,
        none
    };

    struct MisuseCollective
    {
        void operator()(auto const& acc, Misuse misuse) const
        {
            using namespace alpaka;
            bool const isEarly = getIdx<Block, Threads>(acc)[0] < 5;
            auto const add = [&] { static_cast<void>(block::reduce(acc, 1, std::plus{})); };
            auto own = block::perIndex<int, 64>(acc);
            auto const visit = [&](int i)
            {
                if(misuse == Misuse::insideLoop)
                    add();
                else if(misuse == Misuse::barrierInLoop)
                    syncBlockThreads(acc);
                else if(misuse == Misuse::foreignIndex)
                    own[i ^ 1] = 1;
            };
            if(misuse == Misuse::othersReturn || misuse == Misuse::othersAtLoop)
            {
                if(isEarly)
                    return add();
                for(int round = 0; round != 3 && misuse == Misuse::othersAtLoop; ++round)
                    block::forEach(acc, 64, visit);
            }
            else if(misuse == Misuse::otherLanesReturn && isEarly)
                static_cast<void>(warp::reduce(acc, 1, std::plus{}));
            else if(misuse == Misuse::insideOnce)
                block::once(acc, add);
            else if(misuse == Misuse::absentSource)
                static_cast<void>(block::broadcast(acc, 1, 64));
            else if(misuse == Misuse::ownExtent)
                block::forEach(acc, isEarly ? 200 : 500, [](int) {});
            else if(misuse == Misuse::ownExtentOfSum)
                block::forEachReduce(acc, isEarly ? 200 : 500, 0, std::plus{}, [](int) { return 1; });
            else if(misuse != Misuse::otherLanesReturn)
                block::forEach(acc, 64, visit);
        }
    };
} // namespace

BACKEND_TEST("a collective that not all threads reach throws, and leaves the queue usable")
{
    auto const queue = alpaka::makeQueue<TestType>();
    alpaka::test::WorkDiv1 const workDiv(2, alpaka::test::threadsOf<TestType>(64), 1);
    auto const run = [&](Misuse misuse) { alpaka::exec<TestType>(queue, workDiv, MisuseCollective{}, misuse); };
    auto const refuses = [&](Misuse misuse, std::initializer_list<std::string> parts)
    {
        alpaka::test::checkRefused([&] { run(misuse); }, parts);
        run(Misuse::none);
    };
    refuses(Misuse::insideLoop, {"CollectiveChecks.cpp", "inside a block's loop"});
    refuses(Misuse::insideOnce, {"CollectiveChecks.cpp", "block::once"});
    refuses(Misuse::absentSource, {"broadcast", "number 64"});
    if constexpr(alpaka::isMultiThreadAcc<TestType>)
    {
        refuses(Misuse::othersReturn, {"only 5 of the 64 threads", "CollectiveChecks.cpp"});
        refuses(Misuse::othersAtLoop, {"only", "CollectiveChecks.cpp"});
        refuses(Misuse::ownExtent, {"different extents", "CollectiveChecks.cpp"});
        refuses(Misuse::ownExtentOfSum, {"different extents"});
    }
    if constexpr(std::is_same_v<TestType, alpaka::TagGpuEmu>)
    {
        refuses(Misuse::otherLanesReturn, {"only 5 of the 32 lanes"});
        refuses(Misuse::barrierInLoop, {"barrier", "inside a block's loop"});
        refuses(Misuse::foreignIndex, {"not the loop's own", "perIndex"});
    }
}

TEST_CASE("a checked forEachBlock checks the indices of perIndex and of shared arrays")
{
    using Tag = alpaka::TagCpuSerial;
    auto const overrun = [](auto const& acc, int)
    {
        auto own = alpaka::block::perIndex<int, 8>(acc);
        alpaka::block::forEach(acc, 9, [&](int i) { own[i] = i; });
    };
    alpaka::test::checkRefused(
        [&] { alpaka::forEachBlock<Tag, 32, true>(alpaka::makeQueue<Tag>(), 1, overrun); },
        {"index 8 is outside the 8 values"});
    auto const overrunShared
        = [](auto const& acc, int i) { alpaka::declareSharedArray<int, __COUNTER__, 8>(acc)[i] = i; };
    alpaka::test::checkRefused(
        [&] { alpaka::forEachBlock<Tag, 32, true>(alpaka::makeQueue<Tag>(), 9, overrunShared); },
        {"outside the extents (8)"});
}
