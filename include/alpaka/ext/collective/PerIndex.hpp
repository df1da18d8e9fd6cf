#pragma once

#include "alpaka/ext/collective/Threads.hpp"

namespace alpaka::detail
{
    //! One thread's share of `N` values. `ThreadCount` may be `dynamic`.
    template<typename T, std::size_t N, std::size_t ThreadCount, bool Checked>
    class PerIndex
    {
    public:
        ALPAKA_FN_HOT PerIndex(unsigned thread, unsigned threads) : m_thread(thread), m_threads(threads)
        {
        }

        template<typename TIndex>
        ALPAKA_FN_HOT auto operator[](TIndex const& index) -> T&
        {
            return m_values[slotOf(index)];
        }

        template<typename TIndex>
        ALPAKA_FN_HOT auto operator[](TIndex const& index) const -> T const&
        {
            return m_values[slotOf(index)];
        }

    private:
        template<typename TIndex>
        [[nodiscard]] ALPAKA_FN_HOT auto slotOf(TIndex const& index) const
        {
            static_assert(Dim<TIndex>::value == 1, "block::perIndex is 1-D: number the indices.");
            auto const i = alpaka::getExtents(index)[0];
            unsigned const threads = ThreadCount == dynamic ? m_threads : static_cast<unsigned>(ThreadCount);
            if constexpr(Checked)
            {
                if(isNegative(i) || static_cast<std::size_t>(i) >= N)
                    fail<IndexError>("the index ", i, " is outside the ", N, " values of a block::perIndex");
                if(static_cast<unsigned>(i) % threads != m_thread)
                    fail<IndexError>("the index ", i, " of a block::perIndex is not the loop's own");
            }
            if constexpr(ThreadCount == 1)
                return i;
            else if constexpr(ThreadCount != dynamic && N <= ThreadCount)
                return 0;
            else // The subtraction leaves the quotient as it is, but makes it a constant in an unrolled loop.
                return (static_cast<unsigned>(i) - ThisTarget::threadRegister()) / threads;
        }

        T m_values[ThreadCount == dynamic ? N : core::divCeil(N, ThreadCount)]{};
        unsigned m_thread;
        unsigned m_threads;
    };
} // namespace alpaka::detail

namespace alpaka::block
{
    //! Returns `N` values `x[i]`, zero at first, that last from one loop of the block to the next.
    //!
    //! Only the call for `i`, in a 1-D loop from 0 up to at most `N`, may use `x[i]`. In checked mode and on the
    //! emulator, `x[i]` throws if it is out of bounds or another thread's.
    //!
    //! On a GPU the values are registers if the block's size is static, the loops run over `Extents<int, N>{}`, and `N`
    //! is at most 32 times the threads. In a block of run-time size, each thread has room for all `N`.
    template<typename T, std::size_t N, concepts::Acc TAcc, bool Checked = ALPAKA_CHECKED>
    [[nodiscard]] ALPAKA_FN_HOT auto perIndex(TAcc const& acc)
    {
        static_assert(detail::requireBlocks<TAcc>());
        static_assert(N > 0 && N <= detail::maxOf<int>, "block::perIndex needs a static count from 1 on.");
        return detail::PerIndex<T, N, detail::staticThreads<TAcc>, detail::checksDeclared<TAcc, Checked>>(
            detail::threadNumber(acc),
            detail::threadCount(acc));
    }
} // namespace alpaka::block
