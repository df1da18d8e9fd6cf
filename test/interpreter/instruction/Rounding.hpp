#pragma once

// The modifiers that floating-point instructions share: the rounding mode, .ftz and .sat.

#include "instruction/Statement.hpp"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace ptxrun
{
    //! Sets the host's rounding mode while it lives. Compilers move arithmetic across that, unless the sources and
    //! the result pass through `pinned`.
    class RoundingScope
    {
    public:
        explicit RoundingScope(int mode) : m_changed(mode != FE_TONEAREST)
        {
            if(m_changed)
                std::fesetround(mode);
        }

        RoundingScope(RoundingScope const&) = delete;
        auto operator=(RoundingScope const&) -> RoundingScope& = delete;

        ~RoundingScope()
        {
            if(m_changed)
                std::fesetround(FE_TONEAREST);
        }

        template<typename T>
        static auto pinned(T value) -> T
        {
            T const volatile copy = value;
            return copy;
        }

    private:
        bool m_changed;
    };

    template<typename T>
    auto roundToWhole(T value, int mode) -> T
    {
        switch(mode)
        {
        case FE_TOWARDZERO:
            return std::trunc(value);
        case FE_DOWNWARD:
            return std::floor(value);
        case FE_UPWARD:
            return std::ceil(value);
        default:
            return std::nearbyint(value);
        }
    }

    template<typename T>
    auto flushed(T value) -> T
    {
        return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(T{0}, value) : value;
    }

    template<typename T>
    auto flushedIfAsked(Instruction const& instruction, T value) -> T
    {
        return instruction.flushesSubnormals ? flushed(value) : value;
    }

    //! Applies .sat, which clamps to [0, 1] and turns a NaN into 0.
    template<typename T>
    auto saturatedIfAsked(Instruction const& instruction, T value) -> T
    {
        if(!instruction.saturates)
            return value;
        return value > 0 ? std::min(value, T{1}) : T{0};
    }

    //! Returns whether the instruction has a rounding mode.
    inline auto takeRounding(Statement& statement) -> bool
    {
        auto const mode = statement.takeChoice<int>(
            {{"rn", FE_TONEAREST}, {"rz", FE_TOWARDZERO}, {"rm", FE_DOWNWARD}, {"rp", FE_UPWARD}});
        statement.instruction.rounding = mode.value_or(FE_TONEAREST);
        return mode.has_value();
    }

    inline void takeFlush(Statement& statement)
    {
        statement.instruction.flushesSubnormals = statement.take("ftz");
    }
} // namespace ptxrun
