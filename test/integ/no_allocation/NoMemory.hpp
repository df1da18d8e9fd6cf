#pragma once

// What happens when operator new fails.

#include <alpaka/algorithm.hpp>
#include <alpaka/alpaka.hpp>

#include <atomic>

namespace noMemory
{
    //! How many more of this thread's allocations succeed. Negative for all.
    inline thread_local long allowed = -1;
    inline std::atomic<bool> failsEverywhere{false};

    //! Of one allocation.
    inline thread_local std::size_t mostBytes = SIZE_MAX;

    inline auto mayAllocate(std::size_t bytes) -> bool
    {
        if(failsEverywhere || allowed == 0 || bytes > mostBytes)
            return false;
        allowed -= allowed > 0 ? 1 : 0;
        return true;
    }

    //! Fails each allocation of a sort in turn, and all that follow it.
    template<typename TTag, typename TKind>
    auto sortsWhollyOrNotAtAll() -> bool
    {
        using Ints = std::vector<int>;
        for(long succeeding = 0;; ++succeeding)
        {
            auto const queue = alpaka::makeQueue<TTag, TKind>();
            auto keys = alpaka::makeBuf(queue, {3, 1, 2});
            auto first = alpaka::makeBuf(queue, {3, 1, 2});
            auto second = alpaka::makeBuf(queue, {3, 1, 2});
            bool isSorted = true;
            try
            {
                allowed = succeeding;
                alpaka::sortByKey<TTag>(queue, keys, std::tie(first, second));
            }
            catch(std::exception const&)
            {
                isSorted = false;
            }
            allowed = -1;
            for(auto const* const buffer : {&keys, &first, &second})
            {
                Ints seen(3);
                alpaka::memcpy(queue, seen, *buffer);
                alpaka::wait(queue);
                if(seen != (isSorted ? Ints{1, 2, 3} : Ints{3, 1, 2}))
                    return false;
            }
            if(isSorted)
                return succeeding != 0 || decltype(queue)::isBlocking;
        }
    }

    //! Drops every kind of handle while work is pending, on the program's thread or in a task, with no memory left.
    template<typename TTag>
    auto finishesAndReleases(bool inTask) -> bool
    {
        auto const done = std::make_shared<std::atomic<int>>(0);
        auto const awaitLackOfMemory = []
        {
            while(!failsEverywhere)
                std::this_thread::yield();
        };
        {
            auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
            auto const dev = alpaka::getDev(queue);
            auto plain = alpaka::allocBuf<int>(dev, 4);
            auto ordered = alpaka::allocAsyncBuf<int>(queue, 4);
            auto const graph = alpaka::record(queue, [&] { alpaka::inclusiveScan<TTag>(queue, plain, plain); });
            alpaka::Event<TTag> const event(dev);
            alpaka::enqueue(queue, awaitLackOfMemory);
            alpaka::memset(queue, alpaka::adoptBuf(dev, plain.data(), 4, [plain, done](int*) { ++*done; }), 0);
            alpaka::enqueue(queue, event);
            if(inTask)
                alpaka::enqueue(
                    queue,
                    [handles = std::tuple(queue, plain, ordered, graph, event)]
                    {
                        while(std::get<0>(handles).m_spQueueImpl.use_count() != 1)
                            std::this_thread::yield();
                    });
            alpaka::enqueue(queue, [done] { ++*done; });
            failsEverywhere = true;
        }
        auto const limit = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        while(*done != 2 && std::chrono::steady_clock::now() < limit)
            std::this_thread::yield();
        failsEverywhere = false;
        return *done == 2;
    }

    template<typename TTag>
    auto copes() -> bool
    {
        return sortsWhollyOrNotAtAll<TTag, alpaka::Blocking>() && sortsWhollyOrNotAtAll<TTag, alpaka::NonBlocking>()
            && finishesAndReleases<TTag>(false) && finishesAndReleases<TTag>(true);
    }

    //! The other CPU back-ends have the queues of serial.
    inline auto copesEverywhere() -> bool
    {
        // LLVM's OpenMP runtime allocates when it starts, and hangs if that fails.
        alpaka::forEach<alpaka::DefaultTag>(alpaka::makeQueue<alpaka::DefaultTag>(), 64, [](auto const&, int) {});
        bool result = true;
#if defined(ALPAKA_ACC_CPU_B_SEQ_T_SEQ_ENABLED)
        result = copes<alpaka::TagCpuSerial>();
#endif
#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
        result = result && copes<alpaka::TagGpuEmu>();
#endif
        return result;
    }
} // namespace noMemory
