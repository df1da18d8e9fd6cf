#pragma once

#include "machine/AddressSpaces.hpp"
#include "machine/Module.hpp"
#include "machine/Settings.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace ptxrun
{
    //! What the lanes of a warp operation have brought to it.
    struct WarpValues
    {
        std::uint32_t lanes = 0;
        std::uint32_t votes = 0; //!< The lanes whose value is a true predicate.
        std::array<Word, warpLanes> values{}; //!< Junk for the lanes that take no part.
    };

    //! One thread of a kernel: its registers, its local memory and its calls.
    class Thread
    {
    public:
        enum class State : std::uint8_t
        {
            running,
            ready, //!< Can go on, but lets the others have their turn.
            atBarrier,
            atWarpOperation,
            atActiveMask,
            finished
        };

        State state = State::finished;
        Instruction const* next = nullptr;
        //! The flag of extended-precision arithmetic. After a subtraction it holds the borrow.
        bool carry = false;

        void startLaunch(Launch const& launch, AddressSpaces& spaces, unsigned index)
        {
            m_launch = &launch;
            m_spaces = &spaces;
            m_registerStack.assign(launch.kernel->registerCount, junkWord);
            m_registers = m_registerStack.data();
            auto const size = launch.blockSize;
            setAxes(Reserved::threadIndex, {index % size.x, index / size.x % size.y, index / size.x / size.y});
            setAxes(Reserved::blockSize, size);
            setAxes(Reserved::gridSize, launch.gridSize);
            auto const lane = index % warpLanes;
            m_registers[Reserved::zero] = 0;
            m_registers[Reserved::frame] = baseOf(Space::local);
            m_registers[Reserved::lane] = lane;
            m_registers[Reserved::warp] = index / warpLanes;
            m_registers[Reserved::thisLane] = Word{1} << lane;
            m_registers[Reserved::lowerLanes] = lowBits(lane);
            m_registers[Reserved::thisAndLowerLanes] = lowBits(lane + 1);
            m_registers[Reserved::higherLanes] = ~lowBits(lane + 1);
            m_registers[Reserved::thisAndHigherLanes] = ~lowBits(lane);
            m_registers[Reserved::dynamicSharedBytes] = launch.dynamicSharedBytes;
            m_registers[Reserved::multiProcessorCount] = static_cast<Word>(settings().multiProcessors);
        }

        void startBlock(dim3 blockIndex)
        {
            m_calls.clear();
            m_registerStack.resize(m_launch->kernel->registerCount);
            m_registers = m_registerStack.data();
            m_stack.assign(m_launch->kernel->frameBytes, junkByte);
            setAxes(Reserved::blockIndex, blockIndex);
            // The blocks are dealt out to the multiprocessors in turn.
            auto const grid = m_launch->gridSize;
            auto const block = (Word{blockIndex.z} * grid.y + blockIndex.y) * grid.x + blockIndex.x;
            m_registers[Reserved::multiProcessor] = block % m_registers[Reserved::multiProcessorCount];
            next = m_launch->kernel->body.data();
            state = State::ready;
        }

        template<typename T = Word>
        [[nodiscard]] auto read(Operand const& operand) const -> T
        {
            return fromWord<T>(m_registers[operand.index] + operand.constant);
        }

        template<typename T>
        void write(Operand const& operand, T value)
        {
            m_registers[operand.index] = toWord(value);
        }

        [[nodiscard]] auto lane() const -> unsigned
        {
            return static_cast<unsigned>(m_registers[Reserved::lane]);
        }

        [[nodiscard]] auto module() const -> Module const&
        {
            return *m_launch->module;
        }

        //! The instruction at which the thread waits or has faulted.
        [[nodiscard]] auto current() const -> Instruction const&
        {
            return next[-1];
        }

        auto reach(Instruction const& instruction, Access access) -> std::byte*
        {
            return m_spaces->reach(instruction, access, m_stack);
        }

        template<typename T>
        auto load(Instruction const& instruction, Word address) -> T
        {
            T value;
            std::memcpy(&value, reach(instruction, {address, sizeof(T)}), sizeof(T));
            return value;
        }

        //! The operands of the current instruction are the callee, its arguments and its results.
        void call(Function const& callee)
        {
            if(m_calls.size() == maxCallDepth)
                fault(cudaErrorIllegalAddress, "overflows its stack");
            auto const* argument = &current().operands[1];
            Call const made{
                &callee,
                next,
                static_cast<std::size_t>(m_registers - m_registerStack.data()),
                m_stack.size()};
            m_calls.push_back(made);

            auto const frame = roundUp(m_stack.size(), frameAlignment);
            m_stack.resize(frame + callee.frameBytes, junkByte);
            for(auto const& parameter : callee.parameters)
                std::copy_n(inStack(read(*argument++)), parameter.bytes, m_stack.data() + frame + parameter.offset);

            auto const firstRegister = m_registerStack.size();
            m_registerStack.resize(firstRegister + callee.registerCount, junkWord);
            m_registers = &m_registerStack[firstRegister];
            std::copy_n(m_registerStack.data(), std::size_t{Reserved::count}, m_registers);
            m_registers[Reserved::frame] = baseOf(Space::local) + frame;
            next = callee.body.data();
        }

        //! Returns to the caller or, from the kernel, finishes.
        void leave()
        {
            if(m_calls.empty())
            {
                state = State::finished;
                return;
            }
            auto const left = m_calls.back();
            m_calls.pop_back();
            auto const* const frame = inStack(m_registers[Reserved::frame]);
            m_registerStack.resize(m_registerStack.size() - left.callee->registerCount);
            m_registers = &m_registerStack[left.callerRegisters];
            next = left.returnTo;

            auto const* target = current().operands.data() + 1 + left.callee->parameters.size();
            for(auto const& result : left.callee->results)
                std::copy_n(frame + result.offset, result.bytes, inStack(read(*target++)));
            m_stack.resize(left.callerStackBytes);
        }

    private:
        static constexpr std::size_t maxCallDepth = 1024;
        static constexpr Word frameAlignment = 256;

        struct Call
        {
            Function const* callee;
            Instruction const* returnTo;
            std::size_t callerRegisters;
            std::size_t callerStackBytes;
        };

        void setAxes(std::uint32_t first, dim3 value)
        {
            m_registers[first] = value.x;
            m_registers[first + 1] = value.y;
            m_registers[first + 2] = value.z;
        }

        auto inStack(Word localAddress) -> std::byte*
        {
            return m_stack.data() + (localAddress - baseOf(Space::local));
        }

        Word* m_registers = nullptr; //!< Those of the innermost call.
        Launch const* m_launch = nullptr;
        AddressSpaces* m_spaces = nullptr;
        std::vector<Word> m_registerStack;
        std::vector<std::byte> m_stack;
        std::vector<Call> m_calls;
    };
} // namespace ptxrun
