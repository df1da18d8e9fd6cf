// Host threads that share one queue, and so its scratch, its constant data and the algorithms' temporary memory.

#include "Test.hpp"

#include <alpaka/algorithm.hpp>

#include <numeric>
#include <thread>
#include <vector>

namespace
{
    struct AddThroughScratch
    {
        template<typename TAcc, typename TOut, typename TTable, typename TScratch>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TOut out, TTable table, TScratch scratch) const
        {
            scratch[0] = out[i];
            scratch[1] = table[0];
            out[i] = scratch[0] + scratch[1];
        }
    };

    struct IsAtLeast
    {
        template<typename TAcc, typename TValues>
        ALPAKA_FN_ACC auto operator()(TAcc const&, int i, TValues values, int least) const -> bool
        {
            return values[i] >= least;
        }
    };

    struct CountByParity
    {
        template<typename TAcc, typename TBins, typename TValues>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TBins bins, TValues values) const
        {
            bins[values[i] % 2] += 1;
        }
    };

    //! It asserts nothing, so that any host thread may call it.
    template<typename TTag, typename TQueue>
    auto computesItsOwnResults(TQueue const& queue, int salt) -> bool
    {
        bool right = true;
        // The sizes grow, so that blocks are replaced while work is pending.
        for(int count = 300; count <= 600; count += 100)
        {
            std::vector<int> host(static_cast<std::size_t>(count));
            std::iota(host.rbegin(), host.rend(), 0);
            auto values = alpaka::makeBuf(queue, host);
            auto const scratch = alpaka::threadScratch<int>(count / 100);
            alpaka::forEach<TTag>(
                queue,
                count,
                AddThroughScratch{},
                values,
                alpaka::asConstant(std::vector{salt}),
                scratch);
            alpaka::sort<TTag>(queue, values);
            right = right && alpaka::reduce<TTag>(queue, values, 0) == count * (count - 1) / 2 + count * salt;
            auto chosen = alpaka::allocAsyncBuf<int>(queue, count);
            right = right
                && alpaka::selectIndices<TTag>(queue, chosen, count, IsAtLeast{}, values, salt + count - 7) == 7;
            auto bins = alpaka::makeBuf(queue, {0, 0});
            alpaka::forEachScatter<TTag>(queue, bins, count, CountByParity{}, values);
            right = right && alpaka::reduce<TTag>(queue, bins, 0) == count;
            alpaka::inclusiveScan<TTag>(queue, values, values);
            alpaka::memcpy(queue, host, values);
            alpaka::wait(queue);
            for(int i = 0; i != count; ++i)
                right = right && host[static_cast<std::size_t>(i)] == i * (i + 1) / 2 + (i + 1) * salt;
        }
        return right;
    }
} // namespace

BACKEND_TEST("threads that share a queue each get their own scratch, constants and results of algorithms")
{
    // The other CPU back-ends have the queues of serial.
    if constexpr(
        std::is_same_v<TestType, alpaka::TagCpuSerial> || !std::is_same_v<alpaka::Dev<TestType>, alpaka::DevCpu>)
    {
        auto const shared = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
        auto const apart = alpaka::makeQueue<TestType, alpaka::NonBlocking>();
        bool right[3] = {};
        std::thread first([&] { right[0] = computesItsOwnResults<TestType>(shared, 1000); });
        std::thread second([&] { right[1] = computesItsOwnResults<TestType>(apart, 2000); });
        right[2] = computesItsOwnResults<TestType>(shared, 3000);
        first.join();
        second.join();
        CHECK(right[0]);
        CHECK(right[1]);
        CHECK(right[2]);
    }
}
