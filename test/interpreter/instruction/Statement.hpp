#pragma once

#include "machine/Module.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ptxrun
{
    //! PTX that the interpreter does not know. The message names it.
    struct Unsupported : std::runtime_error
    {
        using std::runtime_error::runtime_error;
    };

    //! The type with a name such as "u32". Half precision is not among them.
    inline auto typeNamed(std::string_view name) -> std::optional<Type>
    {
        if(name == "pred")
            return Type{Type::Kind::predicate, 1};
        if(name == "b128")
            return Type{Type::Kind::untyped, 128};
        if(name.empty() || std::string_view("busf").find(name[0]) == std::string_view::npos)
            return {};
        auto const kind = static_cast<Type::Kind>(name[0]);
        auto const width = name.substr(1);
        if(width == "32" || width == "64")
            return Type{kind, width == "32" ? 32U : 64U};
        if(kind != Type::Kind::floating && (width == "8" || width == "16"))
            return Type{kind, width == "8" ? 8U : 16U};
        return {};
    }

    //! An instruction while it is decoded. The decoder takes each modifier that it acts on, and one that is left
    //! over has the instruction refused. So no modifier is ignored by accident.
    class Statement
    {
    public:
        Instruction instruction;
        //! How many operands each argument has: more than one for `{a, b}`, `p|q` and a 128-bit register.
        std::vector<std::size_t> argumentSizes;
        //! The source is %clock or one of its kin, and has no operand.
        bool readsClock = false;

        explicit Statement(std::string_view text)
        {
            instruction.text = text;
            auto end = text.find('.');
            m_opcode = text.substr(0, end);
            while(end != std::string_view::npos)
            {
                auto const first = end + 1;
                end = text.find('.', first);
                m_modifiers.push_back(text.substr(first, end - first));
            }
        }

        [[nodiscard]] auto opcode() const -> std::string_view
        {
            return m_opcode;
        }

        //! Returns whether the modifier was there.
        auto take(std::string_view modifier) -> bool
        {
            auto const found = std::ranges::find(m_modifiers, modifier);
            if(found == m_modifiers.end())
                return false;
            m_modifiers.erase(found);
            return true;
        }

        //! Takes at most one.
        auto takeAny(std::initializer_list<std::string_view> modifiers) -> bool
        {
            return std::ranges::any_of(modifiers, [this](auto modifier) { return take(modifier); });
        }

        //! Takes at most one, and returns its meaning.
        template<typename T>
        auto takeChoice(std::initializer_list<std::pair<std::string_view, T>> choices) -> std::optional<T>
        {
            for(auto const& [modifier, meaning] : choices)
                if(take(modifier))
                    return meaning;
            return {};
        }

        //! As `takeChoice`, where the instruction needs one of them.
        template<typename T>
        auto choose(std::initializer_list<std::pair<std::string_view, T>> choices) -> T
        {
            if(auto const choice = takeChoice(choices))
                return *choice;
            reject();
        }

        //! Takes the first modifier that is left and that `named` knows as a type.
        auto takeType(std::optional<Type> (*named)(std::string_view) = typeNamed) -> Type
        {
            for(auto const modifier : m_modifiers)
                if(auto const type = named(modifier))
                {
                    take(modifier);
                    return *type;
                }
            reject();
        }

        //! Takes the instruction's type, which must have one of these names.
        auto takeType(std::initializer_list<std::string_view> names) -> Type
        {
            for(auto const name : names)
                if(auto const type = typeNamed(name); type && take(name))
                    return instruction.type = *type;
            reject();
        }

        [[nodiscard]] auto hasFloatingType() const -> bool
        {
            return std::ranges::any_of(
                m_modifiers,
                [](auto modifier) { return modifier == "f32" || modifier == "f64"; });
        }

        [[nodiscard]] auto argumentSize(std::size_t argument) const -> std::size_t
        {
            require(argument < argumentSizes.size());
            return argumentSizes[argument];
        }

        void insertOperand(std::size_t position, Operand operand)
        {
            require(position <= instruction.operands.size());
            instruction.operands.insert(instruction.operands.begin() + static_cast<std::ptrdiff_t>(position), operand);
        }

        //! Turns the destination `a` into `a|_`, so that a handler can write both.
        void completeDestinationPair()
        {
            if(argumentSize(0) == 1)
                insertOperand(1, sinkOperand);
        }

        void require(bool isSupported) const
        {
            if(!isSupported)
                reject();
        }

        void requireNoModifierLeft() const
        {
            if(!m_modifiers.empty())
                throw Unsupported(
                    std::string("the modifier .").append(m_modifiers.front()).append(" of ").append(instruction.text));
        }

        [[noreturn]] void reject() const
        {
            throw Unsupported(std::string("the instruction ").append(instruction.text));
        }

    private:
        std::string_view m_opcode;
        std::vector<std::string_view> m_modifiers;
    };
} // namespace ptxrun
