#pragma once

// PTX after parsing and decoding. Nothing here changes while kernels run.

#include "machine/Word.hpp"

#include <cfenv>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ptxrun
{
    //! The registers that come first in every function. PTX's special registers are among them.
    struct Reserved
    {
        enum : std::uint32_t
        {
            zero,
            sink, //!< Takes the results that nobody wants.
            frame, //!< The address of the function's local memory.
            threadIndex,
            blockSize = threadIndex + 3,
            blockIndex = blockSize + 3,
            gridSize = blockIndex + 3,
            lane = gridSize + 3,
            warp,
            thisLane,
            lowerLanes,
            thisAndLowerLanes,
            higherLanes,
            thisAndHigherLanes,
            dynamicSharedBytes,
            multiProcessor,
            multiProcessorCount,
            count
        };
    };

    //! The sum of a register and a constant. That one form covers immediates, `[register + offset]` and local
    //! variables without a branch, and adding 1 negates a predicate.
    struct Operand
    {
        std::uint32_t index = Reserved::zero;
        Word constant = 0;
    };

    inline constexpr Operand sinkOperand{Reserved::sink, 0};
    inline constexpr Operand trueOperand{Reserved::zero, 1};

    //! How an atomic, a reduction or a comparison merges two values.
    enum class Combination : std::uint8_t
    {
        none,
        add,
        minimum,
        maximum,
        increment,
        decrement,
        bitAnd,
        bitOr,
        bitXor,
        exchange,
        compareAndSwap
    };

    class Thread;
    struct Instruction;
    struct WarpValues;

    using Handler = void (*)(Thread&, Instruction const&);
    using WarpHandler = void (*)(Thread&, Instruction const&, WarpValues const&);

    struct Instruction
    {
        Handler execute = nullptr;
        Operand guard = trueOperand;
        //! In PTX's order, with the elements of a vector side by side.
        std::vector<Operand> operands;

        // The modifiers that the choice of `execute` does not express.
        Type type;
        Type sourceType{.bits = 0};
        Space space = Space::generic;
        Combination combination = Combination::none;
        std::uint8_t orderings = 0; //!< The outcomes of a comparison that make it true.
        bool flushesSubnormals = false;
        bool saturates = false;
        bool staysFinite = false; //!< .satfinite
        bool dropsNegative = false; //!< .relu
        bool polls = false; //!< The load may be waiting for another thread's store.
        int rounding = FE_TONEAREST;
        //! Gives one lane its result, once all lanes of a warp operation have arrived.
        WarpHandler complete = nullptr;

        //! The opcode with its modifiers or, if the instruction cannot run, what is not implemented.
        std::string_view text;
        int file = 0;
        int line = 0;
    };

    //! The place of a variable.
    struct Slot
    {
        Word offset = 0;
        Word bytes = 0;
    };

    struct Function
    {
        std::string_view name;
        std::vector<Slot> parameters;
        std::vector<Slot> results;
        //! Empty for a function that is only declared.
        std::vector<Instruction> body;
        std::uint32_t registerCount = Reserved::count;
        Word frameBytes = 0;
        //! Of a kernel. Other functions have their parameters in their frame.
        Word parameterBytes = 0;
        Word maxThreads = 1024;
        //! Indices into `Module::sharedVariables`.
        std::set<std::size_t> sharedVariables;
        std::set<Function const*> callees;
    };

    //! Each shared variable has a window of addresses to itself, so that an overrun does not reach the next one.
    struct SharedVariable
    {
        static constexpr Word windowBytes = Word{1} << 20;
        static constexpr std::size_t maxCount = 4096; //!< Shared addresses have 32 bits.
        static constexpr std::size_t dynamicIndex = 1; //!< Window 0 stays empty, for null pointers.

        //! Also the offset in the window, so that the variable is no better aligned than it asks to be.
        Word alignment = 1;
        Word bytes = 0;
    };

    //! One translation unit on one device.
    struct Module
    {
        int architecture = 0; //!< 90 for sm_90.
        std::map<std::string_view, Function> functions;
        std::map<Word, Function const*> functionsByAddress;
        //! The variables in global and constant memory. The offset is the address.
        std::map<std::string_view, Slot> variables;
        std::vector<SharedVariable> sharedVariables{{}, {.alignment = 1024}};
        Word dynamicSharedAlignment = 1;
        std::map<int, std::string_view> sourceFiles;
        //! Owns the text of the instructions that cannot run.
        std::set<std::string> refusals;
    };
} // namespace ptxrun
