#pragma once

// The ranges behind uniformElements and its kin: runs of neighbouring indices, a fixed stride apart.

#include "alpaka/core/VecFunctions.hpp"

namespace alpaka::detail
{
    struct RunsEnd
    {
    };

    //! A range and its own iterator. No step can overflow, however near the end is to the index type's maximum.
    template<typename TIdx>
    class IndexRuns
    {
        using Count = std::make_unsigned_t<TIdx>;

    public:
        using value_type = TIdx;
        using difference_type = std::ptrdiff_t;

        IndexRuns() = default;

        //! Runs of `length` indices below `end`, starting at `first + offset` and then every `stride`.
        ALPAKA_FN_HOT IndexRuns(TIdx first, TIdx end, std::size_t offset, TIdx length, std::size_t stride)
            : m_end(end)
            , m_length(static_cast<Count>(length))
            , m_gap(stride - static_cast<std::size_t>(length))
        {
            if(first < end)
                startRun(first, offset);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto begin() const -> IndexRuns
        {
            return *this;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto end() const -> RunsEnd
        {
            return {};
        }

        ALPAKA_FN_HOT auto operator*() const -> TIdx
        {
            return m_index;
        }

        // Only the rare path sets the flag that the end test reads, so compilers see one counted loop per run.
        ALPAKA_FN_HOT auto operator++() -> IndexRuns&
        {
            if(++m_index < m_runEnd)
                return *this;
            startRun(m_runEnd, m_gap);
            return *this;
        }

        ALPAKA_FN_HOT void operator++(int)
        {
            ++*this;
        }

        ALPAKA_FN_HOT auto operator==(RunsEnd) const -> bool
        {
            return m_done;
        }

    private:
        ALPAKA_FN_HOT void startRun(TIdx from, std::size_t skipped)
        {
            auto const left = static_cast<Count>(static_cast<Count>(m_end) - static_cast<Count>(from));
            m_done = skipped >= left;
            if(m_done)
                return;
            auto const length = lesser(m_length, static_cast<Count>(left - skipped));
            m_index = static_cast<TIdx>(static_cast<Count>(from) + static_cast<Count>(skipped));
            m_runEnd = static_cast<TIdx>(static_cast<Count>(m_index) + length);
        }

        TIdx m_index{};
        TIdx m_runEnd{};
        TIdx m_end{};
        Count m_length{};
        std::size_t m_gap = 0;
        bool m_done = true;
    };

    //! Every combination of one IndexRuns for each dimension, the last one fastest.
    template<typename TDim, typename TIdx>
    class IndexRunsND
    {
    public:
        using value_type = Vec<TDim, TIdx>;
        using difference_type = std::ptrdiff_t;

        ALPAKA_FN_HOT explicit IndexRunsND(Vec<TDim, IndexRuns<TIdx>> const& runs) : m_start(runs), m_at(runs)
        {
            for(auto const& along : runs)
                m_done = m_done || along == RunsEnd{};
        }

        [[nodiscard]] ALPAKA_FN_HOT auto begin() const -> IndexRunsND
        {
            return *this;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto end() const -> RunsEnd
        {
            return {};
        }

        ALPAKA_FN_HOT auto operator*() const -> value_type
        {
            value_type index;
            for(std::size_t d = 0; d != TDim::value; ++d)
                index[d] = *m_at[d];
            return index;
        }

        ALPAKA_FN_HOT auto operator++() -> IndexRunsND&
        {
            step<TDim::value>();
            return *this;
        }

        ALPAKA_FN_HOT void operator++(int)
        {
            ++*this;
        }

        ALPAKA_FN_HOT auto operator==(RunsEnd) const -> bool
        {
            return m_done;
        }

    private:
        template<std::size_t Remaining>
        ALPAKA_FN_HOT void step()
        {
            if constexpr(Remaining == 0)
                m_done = true;
            else if(++m_at[Remaining - 1] == RunsEnd{})
            {
                m_at[Remaining - 1] = m_start[Remaining - 1];
                step<Remaining - 1>();
            }
        }

        Vec<TDim, IndexRuns<TIdx>> m_start;
        Vec<TDim, IndexRuns<TIdx>> m_at;
        bool m_done = false;
    };
} // namespace alpaka::detail
