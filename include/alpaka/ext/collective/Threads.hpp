#pragma once

// A block's threads in row-major order, and the checks that all of them reach a collective.

#include "alpaka/kernel/Block.hpp"
#include "alpaka/launch/UserCall.hpp"

namespace alpaka::detail
{
    //! The number of threads in a block if it is known at compile time, or `dynamic`.
    template<typename TAcc>
    inline constexpr std::size_t staticThreads
        = isSingleThreadAcc<TAcc> ? 1 : staticCount<typename TAcc::BlockThreads>();

    template<typename TAcc>
    ALPAKA_FN_HOT auto threadCount([[maybe_unused]] TAcc const& acc) -> unsigned
    {
        if constexpr(staticThreads<TAcc> != dynamic)
            return staticThreads<TAcc>;
        else
            return castVec<unsigned>(alpaka::getWorkDiv<Block, Threads>(acc)).prod();
    }

    template<typename TAcc>
    ALPAKA_FN_HOT auto threadNumber([[maybe_unused]] TAcc const& acc) -> unsigned
    {
        if constexpr(staticThreads<TAcc> == 1)
            return 0;
        else
        {
            auto const number
                = flatten<unsigned>(alpaka::getIdx<Block, Threads>(acc), alpaka::getWorkDiv<Block, Threads>(acc));
            detail::assumeOnGpus(number < staticThreads<TAcc>);
            return number;
        }
    }

    //! Fails within a DivergentScope. Every collective calls it first. On a GPU the test costs nothing, as the compiler
    //! knows its outcome.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOT void requireWholeBlock(TAcc const& acc, [[maybe_unused]] CallSite site)
    {
        static_assert(requireBlocks<TAcc>());
        if constexpr(requires { acc.m_block.isDivergent(); })
            if(acc.m_block.isDivergent())
                fail(
                    "the collective at ",
                    site.file,
                    ":",
                    site.line,
                    " is inside a block's loop or block::once, which not all threads run: move it out");
    }

    //! Marks divergent code: while it lives, the thread runs code that the others need not run, and so may call no
    //! collective.
    template<typename TAcc>
    class DivergentScope
    {
    public:
        ALPAKA_FN_HOT explicit DivergentScope(TAcc const& acc) : m_acc(acc)
        {
            note(true);
        }

        DivergentScope(DivergentScope const&) = delete;
        auto operator=(DivergentScope const&) -> DivergentScope& = delete;

        ALPAKA_FN_HOT ~DivergentScope()
        {
            note(false);
        }

    private:
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT void note([[maybe_unused]] bool alone) const
        {
            if constexpr(requires { m_acc.m_block.isDivergent(); })
                m_acc.m_block.isDivergent() = alone;
        }

        TAcc const& m_acc;
    };

    ALPAKA_FN_HOT void requireAllCame(int came, unsigned expected, char const* group, CallSite site)
    {
        if(static_cast<unsigned>(came) != expected)
            fail("only ", came, " of the ", expected, group, " reach the collective at ", site.file, ":", site.line);
    }

    //! A block's barrier. Where threads run on the host, it throws unless every thread reaches it; one that has
    //! returned from the kernel counts as missing.
    template<typename TAcc>
    ALPAKA_FN_HOT void checkedBarrier([[maybe_unused]] TAcc const& acc, [[maybe_unused]] CallSite site)
    {
        if constexpr(staticThreads<TAcc> == 1)
            return;
        else if constexpr(RunsDeviceCode<TAcc>)
            alpaka::syncBlockThreads(acc, site);
        else
            detail::requireAllCame(
                alpaka::syncBlockThreadsPredicate<BlockCount>(acc, 1, site),
                detail::threadCount(acc),
                " threads of a block",
                site);
    }

    //! The collectives' shared memory. Shared variables are identified by type and id, so a type of its own keeps it
    //! apart from the kernel's.
    template<typename T, std::size_t Count>
    struct SharedStorage : Uninitialized<T, Count>
    {
    };

    template<typename T, std::size_t Count = 1, typename TAcc>
    ALPAKA_FN_HOT auto sharedStorage(TAcc const& acc) -> T*
    {
        return reinterpret_cast<T*>(alpaka::declareSharedVar<SharedStorage<T, Count>, 0>(acc).bytes);
    }

    //! Copies plain data to where there may be no object yet.
    template<typename T>
    ALPAKA_FN_HOT void copyToRaw(T* target, T const& value)
    {
        __builtin_memcpy(static_cast<void*>(target), __builtin_addressof(value), sizeof(T));
    }
} // namespace alpaka::detail
