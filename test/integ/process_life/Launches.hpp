#pragma once

// One launch of every kind, and the checks that the scenarios share.

#include <alpaka/algorithm.hpp>
#include <alpaka/alpaka.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace life
{
    //! Ends the process at once, so that it also works in destructors and children.
    inline void expect(bool holds, char const* what)
    {
        if(holds)
            return;
        std::fprintf(stderr, "expected: %s\n", what);
        std::_Exit(EXIT_FAILURE);
    }

    template<typename TCall>
    auto isRefused(std::string_view text, TCall const& call) -> bool
    try
    {
        call();
        return false;
    }
    catch(alpaka::Error const& error)
    {
        return std::string_view(error.what()).find(text) != std::string_view::npos;
    }

    template<typename TVisit>
    void forEachTag(TVisit const& visit)
    {
        std::apply([&](auto... tags) { (visit(tags), ...); }, alpaka::EnabledAccTags{});
    }

    //! Each thread stores its right-hand neighbour's entry of the table.
    struct Rotate
    {
        template<typename TAcc, typename TOut, typename TTable, typename TScratch>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TOut out, TTable table, TScratch scratch) const
        {
            int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
            int const threads = alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(acc)[0];
            int const at = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0];
            auto& shared = alpaka::declareSharedVar<int[2], 0>(acc);
            scratch[0] = table[at];
            shared[thread] = scratch[0];
            alpaka::syncBlockThreads(acc);
            out[at] = shared[(thread + 1) % threads];
        }
    };

    //! Uses shared memory, a barrier, scratch, constants and an algorithm.
    template<typename TTag, typename TQueue>
    void launchEveryKind(TQueue const& queue)
    {
        using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>;
        int const threads = alpaka::isSingleThreadAcc<Acc> ? 1 : 2;
        std::vector<int> const table{1, 2, 3, 4, 5, 6};
        auto out = alpaka::allocBuf<int>(alpaka::getDev(queue), 6);
        alpaka::exec<TTag>(
            queue,
            alpaka::makeWorkDiv(6 / threads, threads, 1),
            Rotate{},
            out,
            alpaka::asConstant(table),
            alpaka::threadScratch<int>(1));
        std::vector<int> result(6);
        alpaka::memcpy(queue, result, out);
        alpaka::wait(queue);
        expect(result == (threads == 1 ? table : std::vector{2, 1, 4, 3, 6, 5}), "the rotated table");
        expect(alpaka::reduce<TTag>(queue, out, 0) == 21, "the sum of the table");
    }

    template<typename TTag>
    void launchOnNewQueues()
    {
        launchEveryKind<TTag>(alpaka::makeQueue<TTag>());
        launchEveryKind<TTag>(alpaka::makeQueue<TTag, alpaka::NonBlocking>());
    }

    inline void launchOnEveryBackend()
    {
        forEachTag([]<typename TTag>(TTag) { launchOnNewQueues<TTag>(); });
    }
} // namespace life
