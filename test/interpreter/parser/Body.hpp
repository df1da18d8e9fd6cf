#pragma once

// Reads the statements of one function.

#include "instruction/Decode.hpp"
#include "machine/Failure.hpp"
#include "parser/Declarations.hpp"
#include "parser/Lexer.hpp"
#include "parser/Names.hpp"

#include <map>
#include <vector>

namespace ptxrun
{
    class BodyParser
    {
    public:
        BodyParser(Lexer& lexer, Names& names, DeclarationParser& declarations, Module& module, Function& function)
            : m_lexer(lexer)
            , m_names(names)
            , m_declarations(declarations)
            , m_module(module)
            , m_function(function)
        {
        }

        void parse()
        {
            parseBlock();
            if(!m_jumps.empty())
                throw Unsupported(std::string("the label ").append(m_jumps.front().label));
            Statement end("ret");
            decode(end);
            m_function.body.push_back(std::move(end.instruction));
        }

    private:
        //! An operand that waits for the position of its label.
        struct Jump
        {
            std::string_view label;
            std::size_t instruction;
            std::size_t operand;
        };

        using Labels = std::map<std::string_view, std::size_t>;

        //! Labels belong to their block, because inline assembly repeats them.
        void parseBlock()
        {
            m_lexer.expect("{");
            m_names.openScope();
            Labels labels;
            auto const outerJumps = std::exchange(m_jumps, {});
            while(!m_lexer.accept("}"))
            {
                if(m_lexer.peek() == "{")
                    parseBlock();
                else if(m_lexer.accept(".pragma"))
                    m_lexer.skipPast(";");
                else if(m_lexer.atDirective())
                    m_declarations.parseVariables(m_function);
                else if(!m_lexer.accept(";"))
                    parseStatement(labels);
            }
            std::erase_if(m_jumps, [&](Jump const& jump) { return resolve(jump, labels); });
            m_jumps.insert(m_jumps.end(), outerJumps.begin(), outerJumps.end());
            m_names.closeScope();
        }

        auto resolve(Jump const& jump, Labels const& labels) -> bool
        {
            auto const target = labels.find(jump.label);
            if(target == labels.end())
                return false;
            m_function.body[jump.instruction].operands[jump.operand].constant = target->second - jump.instruction;
            return true;
        }

        void parseStatement(Labels& labels)
        {
            auto guard = trueOperand;
            if(m_lexer.accept("@"))
            {
                Word const negation = m_lexer.accept("!") ? 1 : 0;
                guard = {m_names.lookUp(m_function, m_lexer.take()).operand.index, negation};
            }
            auto const file = m_lexer.file;
            auto const line = m_lexer.line;
            auto const word = m_lexer.take();
            if(m_lexer.accept(":"))
            {
                parseLabel(word, labels);
                return;
            }
            auto& instruction = m_function.body.emplace_back(parseInstruction(word));
            instruction.guard = guard;
            instruction.file = file;
            instruction.line = line;
        }

        void parseLabel(std::string_view name, Labels& labels)
        {
            if(m_lexer.accept(".branchtargets"))
            {
                auto& table = m_branchTables[name] = {};
                do
                    table.push_back(m_lexer.take());
                while(m_lexer.accept(","));
            }
            else if(m_lexer.accept(".callprototype"))
                m_lexer.skipPast(";");
            else
                labels[name] = m_function.body.size();
        }

        //! An instruction that is not implemented ends the program only when a thread reaches it.
        auto parseInstruction(std::string_view text) -> Instruction
        {
            Statement statement(text);
            try
            {
                m_literalBits = 0;
                parseArguments(statement);
                decode(statement);
                auto const& decoded = statement.instruction;
                if(m_literalBits != 0 && m_literalBits != decoded.type.bits && m_literalBits != decoded.sourceType.bits)
                    throw Unsupported(std::string("a literal of another precision in ").append(text));
            }
            catch(Unsupported const& unsupported)
            {
                statement.instruction.text = *m_module.refusals.emplace(unsupported.what()).first;
                statement.instruction.execute
                    = [](Thread&, Instruction const& refused) { notImplemented(std::string(refused.text)); };
            }
            m_lexer.skipPast(";");
            return std::move(statement.instruction);
        }

        void parseArguments(Statement& statement)
        {
            if(statement.opcode() == "call")
            {
                parseCall(statement);
                return;
            }
            auto const& operands = statement.instruction.operands;
            while(m_lexer.peek() != ";")
            {
                if(!statement.argumentSizes.empty())
                    m_lexer.expect(",");
                auto const before = operands.size();
                if(statement.opcode() == "bra")
                    addJump(statement, m_lexer.take());
                else if(statement.opcode() == "brx" && before == 1)
                    for(auto const label : m_branchTables[m_lexer.take()])
                        addJump(statement, label);
                else
                    parseArgument(statement);
                statement.argumentSizes.push_back(operands.size() - before);
            }
        }

        //! Turns `(results), callee, (arguments), prototype` into the operands callee, arguments, results.
        void parseCall(Statement& statement)
        {
            auto& operands = statement.instruction.operands;
            if(m_lexer.peek() == "(")
            {
                parseArgument(statement);
                m_lexer.expect(",");
            }
            auto const resultCount = static_cast<std::ptrdiff_t>(operands.size());
            parseArgument(statement);
            if(m_lexer.accept(",") && m_lexer.peek() == "(")
                parseArgument(statement);
            std::rotate(operands.begin(), operands.begin() + resultCount, operands.end());
        }

        void addJump(Statement& statement, std::string_view label)
        {
            m_jumps.push_back({label, m_function.body.size(), statement.instruction.operands.size()});
            statement.instruction.operands.emplace_back();
        }

        void parseArgument(Statement& statement)
        {
            if(m_lexer.accept("{"))
                parseList(statement, "}");
            else if(m_lexer.accept("["))
                parseList(statement, "]");
            else if(m_lexer.accept("("))
                parseList(statement, ")");
            else
                parseValue(statement);
            if(m_lexer.accept("|"))
                parseValue(statement);
        }

        void parseList(Statement& statement, std::string_view closer)
        {
            if(m_lexer.accept(closer))
                return;
            do
                parseArgument(statement);
            while(m_lexer.accept(","));
            m_lexer.expect(closer);
        }

        void parseValue(Statement& statement)
        {
            auto& operands = statement.instruction.operands;
            if(m_lexer.atNumber())
            {
                m_literalBits = std::max(m_literalBits, m_lexer.floatingLiteralBits());
                operands.push_back({Reserved::zero, m_lexer.takeNumber()});
                return;
            }
            bool const isNegated = m_lexer.accept("!");
            auto const name = m_lexer.take();
            if(name == "%clock" || name == "%clock64" || name == "%globaltimer")
            {
                statement.readsClock = true;
                return;
            }
            auto const meaning = m_names.lookUp(m_function, name);
            auto operand = meaning.operand;
            operand.constant += isNegated ? 1 : 0;
            operand.constant += m_lexer.accept("+") ? m_lexer.takeNumber() : 0;
            operands.push_back(operand);
            if(meaning.isPair)
                operands.push_back({operand.index + 1, 0});
        }

        Lexer& m_lexer;
        Names& m_names;
        DeclarationParser& m_declarations;
        Module& m_module;
        Function& m_function;
        std::vector<Jump> m_jumps;
        std::map<std::string_view, std::vector<std::string_view>> m_branchTables;
        unsigned m_literalBits = 0; //!< The width of the current instruction's floating-point literals.
    };
} // namespace ptxrun
