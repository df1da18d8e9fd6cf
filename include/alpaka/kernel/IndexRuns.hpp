#pragma once

// The ranges behind uniformElements and its kin: runs of neighbouring indices, a fixed stride apart.

#include "alpaka/core/Vec.hpp"

namespace alpaka::detail
{
    struct RunsEnd
    {
    };

    //! The iterator of a range of runs, which is also the range itself. `TSelf` has `endsRun()`, which steps within the
    //! run, and `endsRange()`, which moves to the next run; both tell whether there was nowhere to go.
    //!
    //! A range-for is one loop, and is vectorised only if the compiler splits it into a loop over runs around a loop
    //! within a run. That depends on every detail of `++`: run the benchmark after any change.
    template<typename TSelf>
    class RunsIterator
    {
    public:
        using difference_type = std::ptrdiff_t;

        [[nodiscard]] ALPAKA_FN_HOT auto begin() const -> TSelf
        {
            return static_cast<TSelf const&>(*this);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto end() const -> RunsEnd
        {
            return {};
        }

        ALPAKA_FN_HOT auto operator++() -> TSelf&
        {
            auto& self = static_cast<TSelf&>(*this);
            auto const endsRange = [&]() __attribute__((always_inline))
            {
                bool const ends = self.endsRange();
                keepBranch();
                return ends;
            };
            if(m_hasOneIndex)
                m_done = true;
            else if constexpr(optimizer == Optimizer::clang)
            {
                // clang splits the loop if its end test branches on the bool that the two paths merge into.
                bool const done = self.isOneWholeRun() ? self.endsWholeRun() : self.endsRun() && endsRange();
                m_done = done;
                m_secondUse = done;
            }
            else if(self.isOneWholeRun())
                m_done = self.endsWholeRun();
            else if(detail::seldom(self.endsRun())) // g++ aligns only a loop that it expects to be long.
                m_done = endsRange(); // g++ splits it if only the rare path sets the flag.
            return self;
        }

        ALPAKA_FN_HOT void operator++(int)
        {
            ++*this;
        }

        ALPAKA_FN_HOT auto operator==(RunsEnd) const -> bool
        {
            return m_done;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto hasOneIndex() const -> bool
        {
            return m_hasOneIndex;
        }

    protected:
        //! `TSelf` may replace these two, to run some ranges as a single loop of constant length.
        ALPAKA_FN_HOT static constexpr auto isOneWholeRun() -> bool
        {
            return false;
        }

        ALPAKA_FN_HOT static constexpr auto endsWholeRun() -> bool
        {
            return true;
        }

        bool m_done = true;
        //! Set only where the compiler is likely to know it, and can then drop the loop.
        bool m_hasOneIndex = false;

    private:
        //! Never read. If `done` has only one use, clang 14 merges its two paths as a byte, not as a bool.
        int m_secondUse = 0;
    };

    //! How the loop within a run ends. The indices are the same; the last two are for a short, constant run length.
    enum class RunLoop
    {
        //! At an index.
        general,
        //! Likewise, but a range that is exactly one whole run gets a second loop, without a remainder.
        split,
        //! After a count with a visible upper bound, so that the compiler takes no more vectors at a time than fit.
        counted
    };

    struct RunCounts
    {
        std::size_t first;
        std::size_t all;
    };

    //! A 1-D range of runs. No step can overflow, however near the end is to the index type's maximum.
    template<typename TIdx, RunLoop Loop = RunLoop::general>
    class IndexRuns : public RunsIterator<IndexRuns<TIdx, Loop>>
    {
        using Count = std::make_unsigned_t<TIdx>;
        //! g++ does not vectorise over an index that might wrap, so such a one is kept in 64 bits.
        using Position = std::conditional_t<
            optimizer == Optimizer::gcc && !std::is_same_v<TIdx, int>,
            std::conditional_t<std::is_signed_v<TIdx>, std::ptrdiff_t, std::size_t>,
            TIdx>;

    public:
        using value_type = TIdx;

        IndexRuns() = default;

        ALPAKA_FN_HOT explicit IndexRuns(TIdx only) : m_index(only), m_runEnd(m_index + 1), m_end(only + 1), m_length(1)
        {
            this->m_done = false;
            this->m_hasOneIndex = true;
        }

        //! Runs of `length` indices below `end`, starting at `first + offset` and then every `stride`.
        ALPAKA_FN_HOT IndexRuns(TIdx first, TIdx end, std::size_t offset, TIdx length, std::size_t stride)
            : m_end(end)
            , m_length(static_cast<Count>(length))
            , m_gap(stride - static_cast<std::size_t>(length))
        {
            if constexpr(Loop == RunLoop::split)
            {
                std::size_t const total = first < end ? leftFrom(first) : 0;
                m_oneWholeRun = (stride >= total) & (offset + m_length <= total);
                // Unrolled early, the loop would stay scalar: only clang's loop vectoriser tests for overlap.
                m_wholeLength = static_cast<Count>(m_length + lateZero());
            }
            if(m_oneWholeRun)
            {
                m_index = static_cast<Position>(static_cast<std::size_t>(first) + offset);
                this->m_done = false;
            }
            else if(first < end)
                this->m_done = startRun(first, offset);
        }

        ALPAKA_FN_HOT auto operator*() const -> TIdx
        {
            if constexpr(sizeof(Position) > sizeof(TIdx))
                if(m_index >= maxOf<TIdx> || (isNegative(m_index) && ~m_index > maxOf<TIdx>))
                    ALPAKA_UNREACHABLE();
            return static_cast<TIdx>(m_index);
        }

        ALPAKA_FN_HOT auto endsRun() -> bool
        {
            ++m_index;
            if constexpr(Loop == RunLoop::counted)
                return ++m_visited >= smaller(m_leftAtRunStart, m_length);
            else
                return m_index >= m_runEnd;
        }

        ALPAKA_FN_HOT auto endsRange() -> bool
        {
            return startRun(m_runEnd, m_gap);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto isOneWholeRun() const -> bool
        {
            return Loop == RunLoop::split && m_oneWholeRun;
        }

        ALPAKA_FN_HOT auto endsWholeRun() -> bool
        {
            ++m_index;
            return ++m_visited == m_wholeLength;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto hasEndedRun() const -> bool
        {
            return m_index >= m_runEnd;
        }

        //! The length of the first run, and the number of all indices. Only for a range that has not moved.
        [[nodiscard]] ALPAKA_FN_HOT auto counts() const -> RunCounts
        {
            if(this->m_done)
                return {0, 0};
            std::size_t const left = leftFrom(m_index), length = m_length, stride = length + m_gap;
            auto const first = smaller(left, length);
            return {first, left <= stride ? first : left / stride * length + smaller(left % stride, length)};
        }

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto leftFrom(Position from) const -> Count
        {
            return static_cast<Count>(static_cast<Count>(m_end) - static_cast<Count>(from));
        }

        //! Starts a run `skipped` indices after `from`. Returns true if that is past the end; the run's bounds then
        //! mean nothing.
        ALPAKA_FN_HOT auto startRun(Position from, std::size_t skipped) -> bool
        {
            auto const left = leftFrom(from);
            auto const start = static_cast<std::size_t>(from) + skipped;
            m_index = static_cast<Position>(start);
            m_runEnd = static_cast<Position>(start + smaller(m_length, static_cast<Count>(left - skipped)));
            if constexpr(Loop == RunLoop::counted)
            {
                m_visited = 0;
                m_leftAtRunStart = static_cast<Count>(left - skipped);
            }
            return skipped >= left;
        }

        Position m_index{};
        Position m_runEnd{};
        TIdx m_end{};
        Count m_length{};
        std::size_t m_gap = 0;
        bool m_oneWholeRun = false;
        Count m_visited{};
        Count m_wholeLength{};
        Count m_leftAtRunStart{};
    };

    //! Every combination of one IndexRuns for each dimension, the last one fastest.
    template<typename TDim, typename TIdx>
    class IndexRunsND : public RunsIterator<IndexRunsND<TDim, TIdx>>
    {
    public:
        using value_type = Vec<TDim, TIdx>;

        ALPAKA_FN_HOT explicit IndexRunsND(Vec<TDim, IndexRuns<TIdx>> const& runs) : m_start(runs), m_at(runs)
        {
            this->m_done = anyEmpty(std::make_index_sequence<TDim::value>{});
            this->m_hasOneIndex = allHaveOneIndex(std::make_index_sequence<TDim::value>{});
        }

        ALPAKA_FN_HOT auto operator*() const -> value_type
        {
            return current(std::make_index_sequence<TDim::value>{});
        }

        ALPAKA_FN_HOT auto endsRun() -> bool
        {
            if constexpr(TDim::value == 0)
                return true;
            else
                return m_at[TDim::value - 1].endsRun();
        }

        //! Call it when the run along dimension `Count - 1` has ended. Moves on, and returns whether the range has
        //! ended too.
        template<std::size_t Count = TDim::value>
        ALPAKA_FN_HOT auto endsRange() -> bool
        {
            if constexpr(Count != 0)
                if(!m_at[Count - 1].endsRange())
                    return false;
            if constexpr(Count < 2)
                return true;
            else
            {
                m_at[Count - 1] = m_start[Count - 1];
                return m_at[Count - 2].endsRun() && endsRange<Count - 1>();
            }
        }

        [[nodiscard]] ALPAKA_FN_HOT auto hasEndedRun() const -> bool
        {
            return m_at.back().hasEndedRun();
        }

        [[nodiscard]] ALPAKA_FN_HOT auto counts() const -> RunCounts
        {
            return counts(std::make_index_sequence<TDim::value>{});
        }

    private:
        // Fold expressions, not loops: the members have to be in registers before g++ unrolls any loop.
        template<std::size_t... Ds>
        [[nodiscard]] ALPAKA_FN_HOT auto anyEmpty(std::index_sequence<Ds...>) const -> bool
        {
            return ((m_start[Ds] == RunsEnd{}) || ...);
        }

        template<std::size_t... Ds>
        [[nodiscard]] ALPAKA_FN_HOT auto allHaveOneIndex(std::index_sequence<Ds...>) const -> bool
        {
            return (m_start[Ds].hasOneIndex() && ...);
        }

        template<std::size_t... Ds>
        [[nodiscard]] ALPAKA_FN_HOT auto current(std::index_sequence<Ds...>) const -> value_type
        {
            return {*m_at[Ds]...};
        }

        template<std::size_t... Ds>
        [[nodiscard]] ALPAKA_FN_HOT auto counts(std::index_sequence<Ds...>) const -> RunCounts
        {
            std::size_t all = 1;
            ((all = saturatingProduct(all, m_start[Ds].counts().all)), ...);
            return {m_start.back().counts().first, all};
        }

        Vec<TDim, IndexRuns<TIdx>> m_start;
        Vec<TDim, IndexRuns<TIdx>> m_at;
    };
} // namespace alpaka::detail
