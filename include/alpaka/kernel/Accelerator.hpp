#pragma once

// What a kernel's first parameter holds.

#include "alpaka/model/Acc.hpp"
#include "alpaka/target/Linkage.hpp"

namespace alpaka::detail
{
    //! Where a thread is in its grid.
    template<typename TDim, typename TIdx>
    struct Place
    {
        Vec<TDim, TIdx> gridBlocks;
        Vec<TDim, TIdx> blockThreads;
        Vec<TDim, TIdx> threadElems;
        Vec<TDim, TIdx> block;
        Vec<TDim, TIdx> thread;
    };

    //! The base of every accelerator: the thread's Place, and a `TBlock` with the back-end's barriers, shared memory,
    //! atomics and warps. Launches build it next to the inlined kernel, so the members that a kernel does not use cost
    //! nothing.
    template<typename TTag, typename TDim, typename TIdx, typename TBlock>
    struct AccBase
    {
        static_assert(
            IndexType<TIdx>,
            "An index type must be an integer of 16 bits or more, and no wider than size_t.");

        using AccTag = TTag;
        using AccDim = TDim;
        using AccIdx = TIdx;
        using AccBlock = TBlock;
        using GridBlocks = DynamicExtents<TIdx, TDim::value>;
        using BlockThreads = GridBlocks;
        using ThreadElems = GridBlocks;
        static constexpr bool hasBlocks = true;
        //! Whether the kernel is called with an index, as in `forEach`. Spans and C arrays then arrive as accessors
        //! too.
        static constexpr bool givesIndices = false;

        ALPAKA_FN_HOT AccBase(Place<TDim, TIdx> const& place, TBlock const& block) : m_place(place), m_block(block)
        {
        }

        Place<TDim, TIdx> m_place;
        TBlock m_block;
    };

    //! The accelerator of a launch with static sizes.
    template<typename TAcc, typename TBlocks, typename TThreads, typename TElems>
    struct StaticAcc : TAcc
    {
        using GridBlocks = TBlocks;
        using BlockThreads = TThreads;
        using ThreadElems = TElems;

        ALPAKA_FN_HOT StaticAcc(Place<Dim<TAcc>, Idx<TAcc>> const& place, typename TAcc::AccBlock const& block)
            : TAcc(place, block)
        {
        }
    };

    //! The accelerator of `forEach`.
    template<typename TAcc, typename = KernelInstructionSet>
    struct ForEachAcc : TAcc
    {
        static constexpr bool hasBlocks = false;
        static constexpr bool givesIndices = true;

        ALPAKA_FN_HOT ForEachAcc() : TAcc({}, {})
        {
        }
    };

    //! The accelerator that users name: `TAcc` without a wrapper such as StaticAcc or ForEachAcc.
    template<typename TAcc>
    using PlainAcc = TagToAcc<AccToTag<TAcc>, Dim<TAcc>, Idx<TAcc>>;

    template<typename TAcc>
    consteval auto requireBlocks() -> bool
    {
        static_assert(
            TAcc::hasBlocks,
            "forEach has no blocks, so no thread indices, barriers, warps, collectives or shared memory: launch with "
            "alpaka::exec or forEachBlock.");
        return true;
    }

    template<typename TAcc>
    ALPAKA_FN_HOT auto blockOf(TAcc const& acc) -> auto const&
    {
        static_assert(requireBlocks<TAcc>());
        return acc.m_block;
    }
} // namespace alpaka::detail

namespace alpaka::trait
{
    template<concepts::Acc TAcc, typename TOrigin, typename TUnit>
    struct GetWorkDiv<TAcc, TOrigin, TUnit>
    {
        ALPAKA_FN_HOT auto operator()(TAcc const& acc) const
        {
            static_assert(detail::requireBlocks<TAcc>());
            if constexpr(std::is_same_v<TUnit, Blocks>)
                return typename TAcc::GridBlocks(detail::Trusted{}, acc.m_place.gridBlocks);
            else if constexpr(std::is_same_v<TUnit, Threads>)
                return typename TAcc::BlockThreads(detail::Trusted{}, acc.m_place.blockThreads);
            else
                return typename TAcc::ThreadElems(detail::Trusted{}, acc.m_place.threadElems);
        }
    };
} // namespace alpaka::trait

namespace alpaka
{
    //! Returns the position of the calling thread or of its block, as a Vec.
    //! `<Grid, Blocks>` gives the block's position in the grid. `<Grid, Threads>` and `<Block, Threads>` give the
    //! thread's position in the grid and in its block. getWorkDiv gives the counts. It does not compile in forEach.
    template<typename TOrigin, typename TUnit, concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto getIdx(TAcc const& acc) -> Vec<Dim<TAcc>, Idx<TAcc>>
    {
        static_assert(detail::requireBlocks<TAcc>());
        using Counted = detail::Levels<TOrigin, TUnit>;
        static_assert(!Counted::elems, "A kernel runs once per thread: for element indices, use uniformElements.");
        if constexpr(!Counted::threads)
            return acc.m_place.block;
        else if constexpr(!Counted::blocks)
            return acc.m_place.thread;
        else
            return acc.m_place.block * alpaka::getWorkDiv<Block, Threads>(acc) + acc.m_place.thread;
    }

    //! Returns true in the first thread of each block. It is not a barrier.
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto oncePerBlock(TAcc const& acc) -> bool
    {
        return alpaka::getIdx<Block, Threads>(acc).none();
    }

    //! Returns true in the first thread of the first block. It is not a barrier.
    template<concepts::Acc TAcc>
    [[nodiscard]] ALPAKA_FN_HOT auto oncePerGrid(TAcc const& acc) -> bool
    {
        return alpaka::oncePerBlock(acc) && alpaka::getIdx<Grid, Blocks>(acc).none();
    }
} // namespace alpaka

namespace alpaka::detail
{
    //! As a default argument, the file and line of the call. A return address would not do: optimisers duplicate calls.
    struct CallSite
    {
        ALPAKA_FN_HOT constexpr explicit CallSite(char const* inFile = __builtin_FILE(), int atLine = __builtin_LINE())
            : file(inFile)
            , line(atLine)
        {
        }

        char const* file;
        int line;
    };

    //! The accelerator's block, for a call that all its threads must make. A block that checks this has a member
    //! `site`, which is set here.
    template<typename TAcc>
    ALPAKA_FN_HOT auto blockAt(TAcc const& acc, [[maybe_unused]] CallSite site) -> decltype(auto)
    {
        if constexpr(requires { acc.m_block.site; })
        {
            auto block = detail::blockOf(acc);
            block.site = site;
            return block;
        }
        else
            return detail::blockOf(acc);
    }
} // namespace alpaka::detail
