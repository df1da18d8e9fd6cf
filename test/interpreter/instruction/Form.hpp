#pragma once

// What a decoder returns, and how a plain function becomes an instruction.

#include "instruction/Statement.hpp"
#include "machine/Thread.hpp"

#include <utility>

namespace ptxrun
{
    //! The code that runs an instruction, and the number of operands that it expects.
    struct Form
    {
        Handler execute = nullptr;
        std::size_t operandCount = 0;
    };

    template<typename TResult, typename... TSources>
    constexpr auto sourceCount(TResult (* /*function*/)(TSources...)) -> std::size_t
    {
        return sizeof...(TSources);
    }

    template<typename TResult, typename... TSources, std::size_t... Indices>
    [[gnu::always_inline]] inline auto callWithSources(
        TResult (*function)(TSources...),
        Thread const& thread,
        Operand const* sources,
        std::index_sequence<Indices...> /*indices*/) -> TResult
    {
        return function(thread.read<TSources>(sources[Indices])...);
    }

    template<auto Function>
    void compute(Thread& thread, Instruction const& instruction)
    {
        auto const* const operands = instruction.operands.data();
        constexpr std::make_index_sequence<sourceCount(Function)> indices;
        thread.write(operands[0], callWithSources(Function, thread, operands + 1, indices));
    }

    //! The instruction `destination = Function(sources...)`. The parameters' types say how the sources are read.
    template<auto Function>
    inline constexpr Form formOf{compute<Function>, 1 + sourceCount(Function)};

    //! Calls `select` with a value of the C++ type for an integer type of 16 to 64 bits.
    template<typename TSelect>
    auto forInteger(Type type, TSelect select) -> Form
    {
        if(type.bits == 16)
            return type.isSigned() ? select(std::int16_t{}) : select(std::uint16_t{});
        if(type.bits == 32)
            return type.isSigned() ? select(std::int32_t{}) : select(std::uint32_t{});
        return type.isSigned() ? select(std::int64_t{}) : select(std::uint64_t{});
    }

    template<typename TSelect>
    auto forFloating(Type type, TSelect select) -> Form
    {
        return type.bits == 32 ? select(float{}) : select(double{});
    }
} // namespace ptxrun
