#pragma once

// Writes kernels for AliasingRunner.hpp: random loads and stores of three arrays that may share memory.

#include "Dice.hpp"

#include <array>
#include <iostream>

namespace differential
{
    //! Which of an array's elements belong to the index `i`.
    enum class Ownership
    {
        single,
        record,
        neighbours,
        rows
    };

    //! To draw from. The first three give an index one element.
    inline constexpr std::array ownerships{
        Ownership::single,
        Ownership::record,
        Ownership::record,
        Ownership::neighbours,
        Ownership::neighbours,
        Ownership::rows};

    struct Launcher
    {
        char const* name;
        //! It passes the kernel one element of each array.
        bool byElement = false;
    };

    inline constexpr std::array launchers{
        Launcher{"ForEach"},
        Launcher{"ForEachReduce"},
        Launcher{"ForEach2D"},
        Launcher{"ExecUniform"},
        Launcher{"Transform", true},
        Launcher{"ForEachBlock"},
        Launcher{"SharedArrays"},
        Launcher{"ForEachReducePair"},
        Launcher{"ExecGuarded"},
        Launcher{"ForEachScatter"},
        Launcher{"TransformReduce", true},
        Launcher{"ExecOneElement"}};

    class AliasingWriter : Dice
    {
    public:
        AliasingWriter(Dice dice, unsigned long turn)
            : Dice(dice)
            , m_launcher(launchers[turn % launchers.size()])
            , m_ownership(ownerships[below(m_launcher.byElement ? 3 : ownerships.size())])
            , m_width(m_ownership == Ownership::single ? 1 : 2 + below(3) / 2 * 2)
        {
        }

        void write(unsigned long number)
        {
            auto const name = "Kernel" + std::to_string(number);
            std::cout << "struct " << name << "\n{\n    using T = "
                      << oneOf(
                             {"float", "float", "double", "unsigned", "std::uint64_t", "std::uint16_t", "std::uint8_t"})
                      << ";\n    using Idx = "
                      << oneOf({"int", "int", "std::size_t", "unsigned", "std::int64_t", "short", "std::uint16_t"})
                      << ";\n    using Element = "
                      << (m_ownership == Ownership::record ? "Record<T, " + std::to_string(m_width) + ">" : "T")
                      << ";\n    static constexpr int width = " << m_width
                      << ";\n    static constexpr int step = " << (below(5) == 0 ? 2 : 1)
                      << ";\n    static constexpr auto passing = Passing::"
                      << oneOf({"accessors", "accessors", "bundled", "pointerInStruct", "pointerInKernel"})
                      << ";\n\n    ALPAKA_FN_INLINE static auto body(Idx i, Shape s, auto a, auto b, auto c) -> T\n"
                      << "    {\n        T local[4] = {1, 2, 3, 4};\n";
            bool const sweeps = below(3) != 0;
            if(sweeps)
                writeSweep();
            for(auto left = sweeps ? below(2) : 2 + below(4); left != 0; --left)
                writeStatement();
            std::cout << "        return " << cell() << ";\n    }\n};\n\nRun<" << name << ", " << m_launcher.name
                      << "> const run" << number << "(\"" << name << " in " << m_launcher.name << "\");\n\n";
        }

    private:
        //! One of the index's own numbers.
        [[nodiscard]] auto cellAt(std::string const& array, std::string const& part) const -> std::string
        {
            if(m_ownership == Ownership::single)
                return array + "[i]";
            if(m_ownership == Ownership::record)
                return array + "[i].parts[" + part + "]";
            if(m_ownership == Ownership::rows)
                return array + "[s.count * " + part + " + i]";
            return array + "[width * i + " + part + "]";
        }

        auto cell() -> std::string
        {
            auto const array = oneOf({"a", "a", "b", "b", "c"});
            return cellAt(array, below(4) == 0 ? "s.offset" : std::to_string(below(m_width)));
        }

        //! Assigns all of the index's numbers in one array. A vectoriser merges such stores, and so moves them.
        void writeSweep()
        {
            for(std::size_t part = 0; part != m_width; ++part)
            {
                std::cout << "        " << cellAt("a", std::to_string(part)) << " = ";
                writeValue();
                std::cout << ";\n";
            }
        }

        void writeValue()
        {
            std::cout << "T(" << cell() << oneOf({" + ", " - ", " * 2 + "}) << (below(3) == 0 ? "1" : cell()) << ")";
        }

        void writeStatement()
        {
            std::cout << "        ";
            switch(below(10))
            {
            case 0:
                std::cout << "if(" << cell() << " > 40)\n            return 7;\n";
                return;
            case 1:
                std::cout << "local[(i + s.offset) % 4] = " << cell() << ";\n        " << cell()
                          << " += local[i % 3];\n";
                return;
            case 2:
                std::cout << "local[1] = " << cell() << ";\n        " << cell() << " -= local[s.offset];\n";
                return;
            case 3:
                std::cout << "if(" << cell() << " < 30)\n            ";
                break;
            default:
                break;
            }
            std::cout << cell() << oneOf({" = ", " = ", " += "});
            writeValue();
            std::cout << ";\n";
        }

        Launcher m_launcher;
        Ownership m_ownership;
        std::size_t m_width;
    };
} // namespace differential
