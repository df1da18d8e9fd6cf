#pragma once

// Writes kernels for LayoutRunner.hpp. Each is a small filter from `in` to `out`. What varies is where the arrays lie,
// the integers around their pointers, and the copies, helpers and lambdas through which they reach the loop.

#include "Dice.hpp"

#include <array>
#include <iostream>

namespace differential
{
    //! One way to launch. `call` stands before the kernel, and `loop` gives the kernel the index `at` if it has none.
    struct Entry
    {
        char const* call;
        char const* index;
        char const* loop = "";
        bool reduces = false;
    };

    inline constexpr std::array entries{
        Entry{"alpaka::forEachSimd<Tag, T>(queue, count", "auto at, "},
        Entry{"alpaka::forEach<Tag>(queue, count", "auto at, "},
        Entry{"alpaka::forEach<Tag>(queue, alpaka::Vec{Idx{1}, count}", "auto index, ", "if(auto at = index[1]; true)"},
        Entry{"alpaka::forEachBlock<Tag>(queue, count", "auto at, ", "if(alpaka::oncePerBlock(acc))"},
        Entry{"alpaka::forEachSimd<Tag, T>(queue, alpaka::Box{Idx{1}, count}", "auto at, "},
        Entry{"alpaka::exec<Tag>(queue, WorkDiv<Idx>(2, 1, 9)", "", "for(auto at : alpaka::uniformElements(acc, 37))"},
        Entry{"total = alpaka::forEachReduce<Tag>(queue, count, total, std::plus{}", "auto at, ", "", true},
        Entry{
            "alpaka::exec<Tag>(queue, WorkDiv<Idx>(count, 1, 1)",
            "",
            "if(auto at = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; at < 33)"}};

    class LayoutWriter : Dice
    {
    public:
        LayoutWriter(Dice dice, unsigned long turn) : Dice(dice), m_entry(entries[turn % entries.size()])
        {
        }

        void write(unsigned long number)
        {
            auto const name = "Kernel" + std::to_string(number);
            std::cout << "struct " << name << "\n{\n    using T = " << oneOf({"float", "double", "double", "int"})
                      << ";\n    using Idx = " << oneOf({"int", "int", "std::size_t", "unsigned", "short"}) << ";\n";
            std::cout << "    // For decltype.\n    static T *outFirst, *inFirst;\n    static int two;\n";
            addIntegers();
            addMember("int", "taps", "two");
            auto const out = addArray("out");
            addIntegers();
            auto const in = addArray("in");
            std::cout << m_members << '\n';
            writeFilter();
            std::cout << "    auto forward(auto at, auto const& out, auto const& in) const\n    {\n"
                      << "        return filter(at, out, in);\n    }\n\n"
                      << "    auto operator()(auto const& acc, " << m_entry.index << m_parameters << "int) const\n"
                      << "    {\n        " << m_entry.loop << (m_entry.reduces ? "return " : " ")
                      << oneOf({"filter", "forward"}) << "(at, " << out << ", " << in << ");\n    }\n\n"
                      << "    static auto run(Queue const& queue, Idx count, int two) -> double\n    {\n"
                      << m_locals << "        double total = 0;\n        " << m_entry.call << ", " << name << "{"
                      << m_initializers << "}, " << m_arguments << "two);\n"
                      << "        return total + checksum(outData);\n    }\n};\n\nPrint<" << name << "> const run"
                      << number << "(\"" << name << "\");\n\n";
        }

    private:
        auto integerType() -> std::string
        {
            return oneOf({"int", "int", "int", "long", "long", "short", "char", "double"});
        }

        auto passing() -> std::string
        {
            return oneOf({"auto ", "auto ", "auto const& "});
        }

        void addMember(std::string const& type, std::string const& name, std::string const& value)
        {
            m_members += "    " + type + " " + name + ";\n";
            m_initializers += value + ", ";
        }

        void addArgument(std::string const& name, std::string const& value)
        {
            bool const nestsOwn = value.find("asOwn") != std::string::npos && !value.starts_with("asOwn");
            m_parameters += (nestsOwn ? "NESTED_OWN " : passing()) + name + ", ";
            m_arguments += value + ", ";
        }

        void addIntegers()
        {
            for(auto left = below(4); left != 0; --left)
            {
                auto const type = integerType();
                auto const name = "number" + std::to_string(m_integers++);
                if(below(2) == 0)
                    addMember(type, name, type + "(two)");
                else
                    addArgument(name, type + "(two)");
            }
        }

        //! Declares an array, and gives it to the kernel. Returns how the kernel's call operator names it.
        auto addArray(std::string const& name) -> std::string
        {
            auto const data = name + "Data";
            std::string value = data;
            std::string path = name;
            bool isPlain = below(6) != 0;
            if(isPlain)
            {
                declareNumbers(name);
                value = oneOf({"asAccessor", "asAccessor", "asRows", "asShifted", "asSpan", "asOwn", "asOwn"});
                value += "<Idx>(" + name + "First)";
            }
            else
                m_locals += "        auto " + data + " = someRecords<T, alpaka::layout::" + oneOf({"SoA", "SoA", "AoS"})
                    + ">(queue);\n";
            for(; below(3) == 0; path += ".inner")
            {
                isPlain = isPlain && below(2) == 0;
                std::string outer = isPlain ? "nested(" : "alpaka::bundle<Nested>(";
                for(int field = 0; field != 2; ++field)
                    outer += integerType() + "(two), ";
                value.insert(0, outer);
                value += ")";
            }
            if(isPlain && below(5) == 0)
                addMember("decltype(" + value + ")", name, value);
            else
                addArgument(name, value);
            return path;
        }

        void declareNumbers(std::string const& name)
        {
            auto const data = name + "Data";
            switch(below(4))
            {
            case 0:
                m_members += "    static inline " + oneOf({"", "thread_local "}) + "T " + data + "[capacity];\n";
                m_isOutNamed = m_isOutNamed || name == "out";
                break;
            case 1:
                m_locals += "        T " + data + "[capacity];\n";
                break;
            default:
                m_locals += "        std::vector<T> " + data + "(capacity);\n";
            }
            m_locals += "        T* const " + name + "First = setSmall(&" + data + "[0]);\n";
        }

        void writeFilter()
        {
            std::cout << "    auto filter(auto at, " << passing() << "out, " << passing() << "in) const\n    {\n"
                      << "        auto const sumOf = " << oneOf({"[&]", "[&]", "[&]", "[=]"})
                      << "(int count)\n        {\n"
                      << "            decltype(valueOf(in, at)) sum{};\n"
                      << "            for(int j = 0; j < count; ++j)\n"
                      << "                sum += valueOf(in, at + j);\n"
                      << "            assign(out, at, " << oneOf({"sum", "sum", "sum + valueOf(out, at)"})
                      << ");\n        };\n";
            if(m_isOutNamed)
                std::cout << "        auto const before = valueOf(outData, at);\n";
            if(below(3) != 0)
                std::cout << "        sumOf(" << below(2) << ");\n";
            std::cout << oneOf(
                {"        sumOf(taps);\n",
                 "        sumOf(taps);\n",
                 "        [&] { sumOf(taps); }();\n",
                 "        for(int pass = 0; pass != taps; ++pass)\n            sumOf(pass + 1);\n"});
            if(m_isOutNamed)
                std::cout << "        assign(out, at, valueOf(out, at) + (valueOf(outData, at) - before));\n";
            std::cout << "        return valueOf(out, at);\n    }\n\n";
        }

        Entry m_entry;
        std::string m_members;
        std::string m_initializers;
        std::string m_parameters;
        std::string m_arguments;
        std::string m_locals;
        int m_integers = 0;
        //! Whether `out` is a static array, which the kernel then also reads by its name.
        bool m_isOutNamed = false;
    };
} // namespace differential
