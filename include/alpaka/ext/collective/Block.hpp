#pragma once

// Collectives over one value from each thread of a block.

#include "alpaka/ext/collective/Combine.hpp"

//! What the threads of a block compute together, in a kernel of `forEachBlock` or `exec`.
//!
//! All threads of the block must make the same call, with the same extent and `init`. Each call but `perIndex` ends
//! with a barrier. None may stand inside the function of a block's loop or of `once`. Blocks have any size and rank,
//! and their threads are numbered in row-major order. Values are plain data. `op` must be associative, and need not
//! commute. Leave out `site`, which is the caller's line for error messages. The emulator and the CPUs' blocks of many
//! threads throw if the extents differ.
//!
//! If the block's size is static, GPUs use the block and warp algorithms of CUB or rocPRIM. Those also apply `op` to
//! values whose result they discard. Other blocks use shuffles, and so do types that are not trivially copyable or lack
//! a default constructor. Each type of value takes shared memory for one value a warp.
namespace alpaka::block
{
    using alpaka::detail::CallSite;

    //! Returns to each thread the values of all threads, combined in order by `op`. A sum of `bool`s does not compile.
    template<concepts::Acc TAcc, typename T, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto reduce(TAcc const& acc, T value, TOp op = {}, CallSite site = CallSite()) -> T
    {
        detail::requireWholeBlock(acc, site);
        return detail::reduceInBlock(acc, value, detail::combinerFor<T, TAcc>(op), detail::threadCount(acc), site);
    }

    //! Returns to each thread the values up to and including its own, combined in order by `op`.
    template<concepts::Acc TAcc, typename T, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto inclusiveScan(TAcc const& acc, T value, TOp op = {}, CallSite site = CallSite())
        -> T
    {
        detail::requireWholeBlock(acc, site);
        T const result = detail::inclusiveInBlock(acc, value, detail::combinerFor<T, TAcc>(op), site);
        detail::checkedBarrier(acc, site);
        return result;
    }

    //! Returns to each thread `init` and the values of the threads before it, combined in order by `op`. The result has
    //! the common type if both are numbers, and otherwise the type of `init`.
    template<concepts::Acc TAcc, typename TValue, typename TInit, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto exclusiveScan(
        TAcc const& acc,
        TValue value,
        TInit init,
        TOp op = {},
        CallSite site = CallSite()) -> detail::ScannedAs<TValue, TInit>
    {
        using T = detail::ScannedAs<TValue, TInit>;
        detail::requireWholeBlock(acc, site);
        T const result = detail::exclusiveInBlock(
            acc,
            detail::widen<T>(value),
            static_cast<T>(init),
            detail::combinerFor<T, TAcc>(op),
            detail::threadCount(acc),
            site);
        detail::checkedBarrier(acc, site);
        return result;
    }

    //! Returns to each thread the `value` of the thread with the number `thread`. CPUs and the emulator throw if the
    //! block has no such thread.
    template<concepts::Acc TAcc, typename T, std::integral TThread>
    [[nodiscard]] ALPAKA_FN_HOT auto broadcast(TAcc const& acc, T value, TThread thread, CallSite site = CallSite())
        -> T
    {
        static_assert(detail::requirePlainValue<T>());
        detail::requireWholeBlock(acc, site);
        auto const source = detail::checkedSource<TAcc>(thread, detail::threadCount(acc), " threads of a block");
        return detail::resultOfThread<T>(acc, source, [&] { return value; }, site);
    }

    //! Calls `function()` in one thread of the block, and returns its result, if any, to all threads.
    template<concepts::Acc TAcc, typename TFunction>
    ALPAKA_FN_HOT auto once(TAcc const& acc, TFunction const& function, CallSite site = CallSite())
    {
        using T = detail::Bare<std::invoke_result_t<TFunction const&>>;
        detail::requireWholeBlock(acc, site);
        auto const call = [&]() __attribute__((always_inline)) -> T
        {
            detail::DivergentScope const alone(acc);
            return detail::callUser<TAcc>(function);
        };
        if constexpr(std::is_void_v<T>)
        {
            if(detail::threadNumber(acc) == 0)
                call();
            detail::checkedBarrier(acc, site);
        }
        else
        {
            static_assert(detail::requirePlainValue<T>());
            return detail::resultOfThread<T>(acc, 0, call, site);
        }
    }
} // namespace alpaka::block
