#pragma once

// The functions that the driver supplies to kernels: those behind printf and assert.

#include "machine/Thread.hpp"

#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>

namespace ptxrun
{
    //! One call of such a function. The instruction's operands are the callee, the arguments and the result.
    class SystemCall
    {
    public:
        SystemCall(Thread& thread, Instruction const& instruction) : m_thread(thread), m_instruction(instruction)
        {
        }

        void run(std::string_view name)
        {
            if(name == "vprintf")
                print();
            else if(name == "__assertfail")
                failAssertion();
            else
                notImplemented("the device function " + std::string(name));
        }

    private:
        [[noreturn]] void failAssertion()
        {
            auto const condition = stringAt(argument<Word>(0));
            auto const file = stringAt(argument<Word>(1));
            fault(
                cudaErrorAssert,
                "%s:%u: assertion `%s` failed",
                file.c_str(),
                argument<unsigned>(2),
                condition.c_str());
        }

        //! Unlike the host's printf, it returns the number of values that it has used.
        void print()
        {
            auto const format = stringAt(argument<Word>(0));
            m_nextValue = argument<Word>(1);
            std::string text;
            for(std::size_t first = 0; first != format.size();)
            {
                if(format[first] != '%')
                {
                    text += format[first++];
                    continue;
                }
                auto const last = format.find_first_not_of("#-+ .0123456789hl", first + 1);
                auto const specification = format.substr(first, last == std::string::npos ? last : last + 1 - first);
                text += convert(specification);
                first += specification.size();
            }
            std::fwrite(text.data(), 1, text.size(), stdout);
            auto const result = m_thread.read(m_instruction.operands.at(3));
            std::memcpy(m_thread.reach(m_instruction, {result, sizeof(int), true}), &m_valueCount, sizeof(int));
        }

        auto convert(std::string const& specification) -> std::string
        {
            auto const isAmong = [&](std::string_view letters)
            { return letters.find(specification.back()) != std::string_view::npos; };
            char const* const format = specification.c_str();
            if(specification == "%%")
                return "%";
            if(isAmong("s"))
            {
                auto const address = nextValue<Word>();
                return formatted(format, address == 0 ? "(null)" : stringAt(address).c_str());
            }
            if(isAmong("p"))
                return formatted(format, pointerTo(nextValue<Word>()));
            if(isAmong("eEfgGaA"))
                return formatted(format, nextValue<double>());
            if(!isAmong("cdiouxX"))
                notImplemented("the conversion " + specification + " in a kernel's printf");
            bool const isLong = specification.find('l') != std::string::npos;
            return isLong ? formatted(format, nextValue<Word>()) : formatted(format, nextValue<int>());
        }

        template<typename T>
        auto argument(std::size_t index) -> T
        {
            return m_thread.load<T>(m_instruction, m_thread.read(m_instruction.operands.at(1 + index)));
        }

        //! printf's values lie in one buffer, each at its natural alignment.
        template<typename T>
        auto nextValue() -> T
        {
            auto const address = roundUp(m_nextValue, sizeof(T));
            m_nextValue = address + sizeof(T);
            ++m_valueCount;
            return m_thread.load<T>(m_instruction, address);
        }

        auto stringAt(Word address) -> std::string
        {
            std::string text;
            while(auto const character = m_thread.load<char>(m_instruction, address++))
                text += character;
            return text;
        }

        Thread& m_thread;
        Instruction const& m_instruction;
        Word m_nextValue = 0;
        int m_valueCount = 0;
    };
} // namespace ptxrun
