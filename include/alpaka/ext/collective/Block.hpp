#pragma once

// Collectives over one value from each thread of a block, in row-major order. All threads make the same call, and it
// ends with a barrier. `op` is associative.

#include "alpaka/ext/collective/Combine.hpp"

namespace alpaka::block
{
    using alpaka::detail::CallSite;

    template<concepts::Acc TAcc, typename T, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto reduce(TAcc const& acc, T value, TOp op = {}, CallSite site = CallSite()) -> T
    {
        detail::requireWholeBlock(acc, site);
        return detail::reduceInBlock(acc, value, detail::combinerFor<T, TAcc>(op), detail::threadCount(acc), site);
    }

    //! The fold of the values up to the thread's own.
    template<concepts::Acc TAcc, typename T, typename TOp = std::plus<>>
    [[nodiscard]] ALPAKA_FN_HOT auto inclusiveScan(TAcc const& acc, T value, TOp op = {}, CallSite site = CallSite())
        -> T
    {
        detail::requireWholeBlock(acc, site);
        T const result = detail::inclusiveInBlock(acc, value, detail::combinerFor<T, TAcc>(op), site);
        detail::checkedBarrier(acc, site);
        return result;
    }

    //! The fold of `init`, which is the same in all threads, and the earlier threads' values.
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

    //! The value of the thread with that row-major number.
    template<concepts::Acc TAcc, typename T, std::integral TThread>
    [[nodiscard]] ALPAKA_FN_HOT auto broadcast(TAcc const& acc, T value, TThread thread, CallSite site = CallSite())
        -> T
    {
        static_assert(detail::requirePlainValue<T>());
        detail::requireWholeBlock(acc, site);
        auto const source = detail::checkedSource<TAcc>(thread, detail::threadCount(acc), " threads of a block");
        return detail::resultOfThread<T>(acc, source, [&] { return value; }, site);
    }

    //! One thread calls `function()`. If that returns plain data, all get it.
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
