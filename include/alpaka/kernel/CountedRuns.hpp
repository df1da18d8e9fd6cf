#pragma once

#include "alpaka/kernel/IndexRuns.hpp"

namespace alpaka::detail
{
    //! The indices of a range of runs, in the form that g++ vectorises however long the loop's body is. It splits a
    //! counted loop where a test of the counter changes, and so makes a plain loop of the first run. That is the only
    //! one if the grid covers the extent. Later runs stay scalar. With a `ShortRun`, a range of exactly one run of that
    //! length gets a loop without a remainder, if the body is short.
    template<typename TRuns, std::size_t ShortRun = 0>
    class CountedRuns
    {
    public:
        using value_type = typename TRuns::value_type;
        using difference_type = std::ptrdiff_t;

        CountedRuns() = default;

        ALPAKA_FN_HOT explicit CountedRuns(TRuns const& runs) : m_runs(runs)
        {
            auto const counts = runs.counts();
            m_inFirstRun = saturate<std::ptrdiff_t>(counts.first);
            m_count = saturate<std::ptrdiff_t>(counts.all);
            m_isShortRun = ((counts.first ^ ShortRun) | (counts.all ^ ShortRun)) == 0;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto begin() const -> CountedRuns
        {
            return *this;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto end() const -> RunsEnd
        {
            return {};
        }

        ALPAKA_FN_HOT auto operator*() const -> value_type
        {
            for(; m_untaken > 1; --m_untaken)
                take(true);
            if(m_untaken != 0)
                take(!isShortRun() && m_passed >= m_inFirstRun);
            m_untaken = 0;
            return m_current;
        }

        ALPAKA_FN_HOT auto operator++() -> CountedRuns&
        {
            ++m_passed;
            ++m_untaken;
            return *this;
        }

        ALPAKA_FN_HOT void operator++(int)
        {
            ++*this;
        }

        ALPAKA_FN_HOT auto operator==(RunsEnd) const -> bool
        {
            if(isShortRun())
                return m_passed == std::ptrdiff_t{ShortRun};
            return m_passed >= m_count;
        }

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto isShortRun() const -> bool
        {
            return ShortRun != 0 && m_isShortRun;
        }

        ALPAKA_FN_HOT void take(bool mayEndRun) const
        {
            if(detail::seldom(mayEndRun))
            {
                detail::keepPlace();
                if(m_runs.hasEndedRun())
                    m_runs.endsRange();
            }
            m_current = *m_runs;
            m_runs.endsRun();
        }

        //! Signed, so that g++ knows that it does not wrap.
        std::ptrdiff_t m_passed = 0;
        std::ptrdiff_t m_inFirstRun = 0;
        std::ptrdiff_t m_count = 0;
        bool m_isShortRun = false;
        //! The runs move when an index is asked for. The test of the counter then comes first in the loop, and the
        //! plain loop gets the whole first run. In a range-for, `m_untaken` is always 1.
        mutable TRuns m_runs;
        mutable value_type m_current{};
        mutable std::size_t m_untaken = 1;
    };

    //! A thread's elements, in the form that this compiler vectorises.
    template<std::size_t ShortRun = 0, typename TRuns>
    ALPAKA_FN_HOT auto elementRuns(TRuns const& runs)
    {
        if constexpr(optimizer == Optimizer::gcc)
            return CountedRuns<TRuns, ShortRun>(runs);
        else
            return runs;
    }
} // namespace alpaka::detail
