#pragma once

// Reads the declarations of registers, variables and parameters, and gives each its place.

#include "machine/Memory.hpp"
#include "parser/Lexer.hpp"
#include "parser/Names.hpp"

#include <bit>
#include <cstring>

namespace ptxrun
{
    class DeclarationParser
    {
    public:
        DeclarationParser(Lexer& lexer, Names& names, Module& module, int device)
            : m_lexer(lexer)
            , m_names(names)
            , m_module(module)
            , m_device(device)
        {
        }

        //! Reads through the semicolon.
        void parseVariables(Function& owner)
        {
            auto const attributes = parseAttributes();
            do
            {
                auto const name = m_lexer.take();
                if(attributes.space == ".reg")
                    declareRegisters(owner, name, attributes);
                else if(attributes.space == ".shared")
                    declareShared(name, attributes);
                else if(attributes.space == ".global" || attributes.space == ".const")
                    declareGlobal(owner, name, attributes);
                else
                    declareInFrame(owner, name, attributes);
            } while(m_lexer.accept(","));
            m_lexer.expect(";");
        }

        auto parseParameter(Function& owner, bool ofKernel) -> Slot
        {
            auto const attributes = parseAttributes();
            if(attributes.space != ".param")
                throw Unsupported(std::string("a parameter in ").append(attributes.space));
            auto const name = m_lexer.take();
            if(!ofKernel)
                return declareInFrame(owner, name, attributes);
            auto const slot = append(owner.parameterBytes, attributes);
            m_names.declare(name, {.operand = {Reserved::zero, baseOf(Space::parameter) + slot.offset}});
            return slot;
        }

    private:
        struct Attributes
        {
            std::string_view space;
            Word elementBytes = 0;
            Word alignment = 1;
        };

        auto parseAttributes() -> Attributes
        {
            Attributes attributes;
            // What follows .ptr describes the memory that a parameter points to.
            bool describesPointee = false;
            while(m_lexer.atDirective())
            {
                // Inline assembly may leave out the spaces, as in `.reg.b32`.
                for(auto rest = m_lexer.take(); !rest.empty();)
                {
                    auto const word = rest.substr(0, rest.find('.', 1));
                    rest.remove_prefix(word.size());
                    describesPointee = describesPointee || word == ".ptr";
                    if(!describesPointee)
                        apply(word, attributes);
                    else if(word == ".align")
                        m_lexer.takeNumber();
                }
            }
            if(attributes.space.empty())
                throw Unsupported(std::string("the PTX at ").append(m_lexer.peek()));
            attributes.alignment = std::max(attributes.alignment, attributes.elementBytes);
            return attributes;
        }

        void apply(std::string_view word, Attributes& attributes)
        {
            constexpr std::string_view spaces[] = {".reg", ".param", ".local", ".shared", ".global", ".const"};
            if(std::ranges::find(spaces, word) != std::end(spaces))
                attributes.space = word;
            else if(word == ".align")
                attributes.alignment = m_lexer.takeNumber();
            else if(auto const type = typeNamed(word.substr(1)))
                attributes.elementBytes = type->bits / 8;
            // Half precision is declared and converted, but no other instruction takes it.
            else if(word == ".f16" || word == ".f16x2")
                attributes.elementBytes = word == ".f16" ? 2 : 4;
            else
                throw Unsupported(std::string("the directive ").append(word));
        }

        //! Reads the extents after a name, and returns the variable's size. That is 0 for `[]`.
        auto parseBytes(Attributes const& attributes) -> Word
        {
            auto bytes = attributes.elementBytes;
            while(m_lexer.accept("["))
            {
                bytes *= m_lexer.peek() == "]" ? 0 : m_lexer.takeNumber();
                m_lexer.expect("]");
            }
            return bytes;
        }

        auto append(Word& usedBytes, Attributes const& attributes) -> Slot
        {
            Slot const slot{roundUp(usedBytes, attributes.alignment), parseBytes(attributes)};
            usedBytes = slot.offset + slot.bytes;
            return slot;
        }

        void declareRegisters(Function& owner, std::string_view name, Attributes const& attributes)
        {
            bool const isPair = attributes.elementBytes > sizeof(Word);
            if(!m_lexer.accept("<"))
            {
                m_names.declareRegister(owner, name, isPair);
                return;
            }
            m_names.declareRegisters(name, m_lexer.takeNumber(), isPair);
            m_lexer.expect(">");
        }

        auto declareInFrame(Function& owner, std::string_view name, Attributes const& attributes) -> Slot
        {
            auto const slot = append(owner.frameBytes, attributes);
            m_names.declare(name, {.operand = {Reserved::frame, slot.offset}});
            return slot;
        }

        void declareShared(std::string_view name, Attributes const& attributes)
        {
            auto& variables = m_module.sharedVariables;
            auto index = SharedVariable::dynamicIndex;
            if(auto const bytes = parseBytes(attributes); bytes != 0)
            {
                index = variables.size();
                variables.push_back({attributes.alignment, bytes});
            }
            else
                m_module.dynamicSharedAlignment = std::max(m_module.dynamicSharedAlignment, attributes.alignment);
            if(index == SharedVariable::maxCount)
                throw Unsupported(formatted("more than %zu shared variables in one translation unit", index - 2));
            auto const address = index * SharedVariable::windowBytes + variables[index].alignment;
            m_names.declare(name, {.operand = {Reserved::zero, address}, .sharedVariable = index});
        }

        void declareGlobal(Function& owner, std::string_view name, Attributes const& attributes)
        {
            auto const bytes = parseBytes(attributes);
            auto const allocation = memory().allocate(bytes + paddingFor(attributes), Origin::variable, m_device);
            if(allocation == nullptr)
                refuse(std::string("no memory is left for the device variable ").append(name));
            auto const address = roundUp(allocation->address, attributes.alignment);
            m_module.variables[name] = {address, bytes};
            m_names.declare(name, {.operand = {Reserved::zero, address}});

            auto* const storage = allocation->storageAt(address);
            std::memset(storage, 0, bytes);
            if(!m_lexer.accept("="))
                return;
            bool const isList = m_lexer.accept("{");
            Word offset = 0;
            do
            {
                auto const value = parseInitialValue(owner);
                if(offset == bytes || attributes.elementBytes > sizeof(value))
                    throw Unsupported(std::string("the initialiser of ").append(name));
                std::memcpy(storage + offset, &value, attributes.elementBytes);
                offset += attributes.elementBytes;
            } while(isList && m_lexer.accept(","));
            if(isList)
                m_lexer.expect("}");
        }

        static auto paddingFor(Attributes const& attributes) -> Word
        {
            return attributes.alignment > Memory::alignment ? attributes.alignment : 0;
        }

        //! A number, an address with an offset, or `mask(address)`, which picks one byte of the address.
        auto parseInitialValue(Function& owner) -> Word
        {
            if(m_lexer.atNumber())
            {
                auto const number = m_lexer.takeNumber();
                if(!m_lexer.accept("("))
                    return number;
                auto const address = parseInitialValue(owner);
                m_lexer.expect(")");
                return (address & number) >> std::countr_zero(number);
            }
            bool const isGeneric = m_lexer.accept("generic");
            if(isGeneric)
                m_lexer.expect("(");
            auto const address = m_names.lookUp(owner, m_lexer.take()).operand.constant;
            if(isGeneric)
                m_lexer.expect(")");
            return address + (m_lexer.accept("+") ? m_lexer.takeNumber() : 0);
        }

        Lexer& m_lexer;
        Names& m_names;
        Module& m_module;
        int m_device;
    };
} // namespace ptxrun
