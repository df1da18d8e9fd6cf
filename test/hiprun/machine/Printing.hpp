#pragma once

// printf and assert. The device library hands over the format and the operands piece by piece.

#include "machine/Accesses.hpp"

#include <bit>
#include <cstring>

namespace hiprun
{
    enum class Message : U64
    {
        toOutput = 1,
        toErrors
    };

    //! `operand` is a text, or the 8 bytes of a number.
    inline auto formatField(std::string const& field, std::string const& operand) -> std::string
    {
        if(field.back() == 's')
            return formatted(field.c_str(), operand.c_str());
        U64 bits = 0;
        operand.copy(reinterpret_cast<char*>(&bits), sizeof(bits));
        if(std::strchr("fFeEgGaA", field.back()) != nullptr)
            return formatted(field.c_str(), std::bit_cast<double>(bits));
        return formatted(field.c_str(), bits);
    }

    //! The first part is the format.
    inline auto formatMessage(std::vector<std::string> const& parts) -> std::string
    {
        auto const& format = parts.front();
        auto operand = parts.begin() + 1;
        std::string text;
        for(std::size_t at = 0; at < format.size(); ++at)
            if(format[at] != '%')
                text += format[at];
            else if(format[at + 1] == '%')
                text += format[++at];
            else
            {
                auto const last = format.find_first_of("diouxXcpsfFeEgGaA*n", at);
                if(last == std::string::npos || format[last] == '*' || format[last] == 'n' || operand == parts.end())
                    notImplemented("the printf format " + format + whereAmI());
                text += formatField(format.substr(at, last + 1 - at), *operand++);
                at = last;
            }
        return text;
    }

    inline auto printIfComplete(Message message, U32 isComplete) -> Message
    {
        if(isComplete != 0)
        {
            auto const text = formatMessage(std::exchange(now.lane->printed, {}));
            std::fwrite(text.data(), 1, text.size(), message == Message::toErrors ? stderr : stdout);
        }
        return message;
    }

    inline auto appendText(Message message, char const* text, U64 bytes, U32 isLast) -> Message
    {
        checkAccess<false>(text, bytes, 1);
        now.lane->printed.emplace_back(text != nullptr ? text : "(null)");
        return printIfComplete(message, isLast);
    }

    inline auto appendNumbers(Message message, U32 count, U64 a, U64 b, U64 c, U64 d, U64 e, U64 f, U64 g, U32 isLast)
        -> Message
    {
        std::array const numbers{a, b, c, d, e, f, g};
        for(U32 i = 0; i != count; ++i)
            now.lane->printed.emplace_back(reinterpret_cast<char const*>(&numbers.at(i)), sizeof(U64));
        return printIfComplete(message, isLast);
    }

    inline void exportPrinting(Exports& exports)
    {
        exports.add("__ockl_printf_begin", [] { return Message::toOutput; });
        exports.add("__ockl_fprintf_stderr_begin", [] { return Message::toErrors; });
        for(std::string const family : {"__ockl_printf", "__ockl_fprintf"})
        {
            exports.add(family + "_append_string_n", appendText);
            exports.add(family + "_append_args", appendNumbers);
        }
    }
} // namespace hiprun
