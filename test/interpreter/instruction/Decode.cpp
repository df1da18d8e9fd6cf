// The list of the opcodes that the interpreter knows.

#include "instruction/Bits.hpp"
#include "instruction/Comparison.hpp"
#include "instruction/Control.hpp"
#include "instruction/Conversion.hpp"
#include "instruction/Decode.hpp"
#include "instruction/Floating.hpp"
#include "instruction/Integer.hpp"
#include "instruction/LoadStore.hpp"
#include "instruction/Movement.hpp"
#include "instruction/Sampling.hpp"
#include "instruction/Warp.hpp"

#include <span>

namespace ptxrun
{
    namespace
    {
        struct Opcode
        {
            std::string_view name;
            Form (*decode)(Statement&);
        };
    } // namespace

    //! These go first for an instruction with a floating-point type.
    namespace floating
    {
        constexpr Opcode opcodes[] = {
            {"add", decodeRounded<add<float>, add<double>>},
            {"sub", decodeRounded<subtract<float>, subtract<double>>},
            {"mul", decodeRounded<multiply<float>, multiply<double>>},
            {"fma", decodeRounded<multiplyAdd<float>, multiplyAdd<double>>},
            {"mad", decodeRounded<multiplyAdd<float>, multiplyAdd<double>>},
            {"div", decodeRoundedOrApproximate<divide<float>, divide<double>>},
            {"sqrt", decodeRoundedOrApproximate<squareRoot<float>, squareRoot<double>>},
            {"rcp", decodeReciprocal<reciprocal<float>, reciprocal<double>>},
            {"rsqrt", decodeReciprocal<reciprocalRoot<float>, reciprocalRoot<double>>},
            {"abs", decodeExact<absolute<float>, absolute<double>>},
            {"neg", decodeExact<negate<float>, negate<double>>},
            {"min", decodeExtreme<false>},
            {"max", decodeExtreme<true>},
            {"ex2", decodeTranscendental<::exp2f>},
            {"lg2", decodeTranscendental<::log2f>},
            {"sin", decodeTranscendental<::sinf>},
            {"cos", decodeTranscendental<::cosf>},
            {"tanh", decodeTranscendental<::tanhf>},
            {"copysign", decodeCopySign},
            {"testp", decodeTest},
        };
    } // namespace floating

    namespace
    {
        constexpr Opcode opcodes[] = {
            {"mov", movement::decodeMove},
            {"cvta", movement::decodeConvertAddress},
            {"isspacep", movement::decodeIsInSpace},
            {"cvt", conversion::decode},

            {"ld", access::decodeLoad},
            {"st", access::decodeStore},
            {"atom", access::decodeAtomic},
            {"red", access::decodeAtomic},
            {"fence", access::decodeFence},
            {"membar", access::decodeFence},
            {"tex", sampling::decode},

            {"add", integer::decodeSum<integer::Chain::add>},
            {"addc", integer::decodeSum<integer::Chain::add>},
            {"sub", integer::decodeSum<integer::Chain::subtract>},
            {"subc", integer::decodeSum<integer::Chain::subtract>},
            {"mul", integer::decodeMultiply},
            {"mad", integer::decodeMultiplyAdd},
            {"madc", integer::decodeMultiplyAdd},
            {"dp2a", integer::decodeDotProduct},
            {"dp4a", integer::decodeDotProduct},
            {"div", integer::decodeDivide},
            {"rem", integer::decodeRemainder},
            {"min", integer::decodeMinimum},
            {"max", integer::decodeMaximum},
            {"abs", integer::decodeAbsolute},
            {"neg", integer::decodeNegate},

            {"and", bits::decodeLogic<bits::bitAnd>},
            {"or", bits::decodeLogic<bits::bitOr>},
            {"xor", bits::decodeLogic<bits::bitXor>},
            {"not", bits::decodeLogic<bits::bitNot>},
            {"lop3", bits::decodeLogic<bits::lookUp>},
            {"prmt", bits::decodeLogic<bits::permute>},
            {"bfi", bits::decodeLogic<bits::insertField>},
            {"shl", bits::decodeLogic<bits::shiftLeft>},
            {"shr", bits::decodeShiftRight},
            {"shf", bits::decodeFunnelShift},
            {"bmsk", bits::decodeMask},
            {"bfe", bits::decodeExtractField},
            {"bfind", bits::decodeFindHighest},
            {"popc", bits::decodeByWidth<bits::countOnes<std::uint32_t>, bits::countOnes<Word>>},
            {"clz", bits::decodeByWidth<bits::countLeadingZeros<std::uint32_t>, bits::countLeadingZeros<Word>>},
            {"brev", bits::decodeByWidth<bits::reverse<std::uint32_t>, bits::reverse<Word>>},

            {"setp", comparison::decodeSetPredicate},
            {"set", comparison::decodeSetValue},
            {"selp", comparison::decodeSelect},

            {"bra", control::decodeJump<control::branch, 1>},
            {"brx", control::decodeBranchByIndex},
            {"call", control::decodeCall},
            {"ret", control::decodeJump<control::leave, 0>},
            {"exit", control::decodeJump<control::finish, 0>},
            {"trap", control::decodeJump<control::trap, 0>},
            {"nanosleep", control::decodeSleep},
            {"griddepcontrol", control::decodeGridDependency},
            {"prefetch", control::decodePrefetch},

            {"bar", warp::decodeBarrier},
            {"barrier", warp::decodeBarrier},
            {"shfl", warp::decodeShuffle},
            {"vote", warp::decodeVote},
            {"match", warp::decodeMatch},
            {"redux", warp::decodeReduce},
            {"activemask", warp::decodeActiveMask},
        };

        auto findOpcode(std::span<Opcode const> table, std::string_view name) -> Opcode const*
        {
            auto const found = std::ranges::find(table, name, &Opcode::name);
            return found == table.end() ? nullptr : &*found;
        }
    } // namespace

    void decode(Statement& statement)
    {
        auto const* opcode = statement.hasFloatingType() ? findOpcode(floating::opcodes, statement.opcode()) : nullptr;
        if(opcode == nullptr)
            opcode = findOpcode(opcodes, statement.opcode());
        if(opcode == nullptr)
            statement.reject();

        auto const form = opcode->decode(statement);
        statement.requireNoModifierLeft();
        auto& instruction = statement.instruction;
        if(instruction.operands.size() != form.operandCount || statement.readsClock)
            throw Unsupported(std::string("these operands of ").append(instruction.text));
        instruction.execute = form.execute;
    }
} // namespace ptxrun
