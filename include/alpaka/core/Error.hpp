#pragma once

#include "alpaka/target/Intrinsics.hpp"

#include <stdexcept>
#include <string>
#include <type_traits>

namespace alpaka
{
    //! The exception for every failure that the host can know of. Its text names the values and the limit. The
    //! library's destructors never throw, and need no memory.
    class ALPAKA_PROCESS_WIDE Error : public std::runtime_error
    {
    public:
        using std::runtime_error::runtime_error;
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! Not inlined, so that each of the many instances of `fail` is only a list of calls.
    [[gnu::cold]] ALPAKA_FN_OUTLINED void appendText(std::string& text, char const* piece)
    {
        text += piece;
    }

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TText>
    [[gnu::cold]] ALPAKA_FN_HOST_ACC ALPAKA_FN_OUTLINED void appendInteger(
        TText& text,
        unsigned long long bits,
        bool isSigned)
    {
        bool const isNegative = isSigned && static_cast<long long>(bits) < 0;
        char digits[21] = {};
        char* first = digits + sizeof digits - 1;
        for(auto rest = isNegative ? 0 - bits : bits; rest != 0 || *first == '\0'; rest /= 10)
            *--first = static_cast<char>('0' + rest % 10);
        if(isNegative)
            *--first = '-';
        detail::appendText(text, first);
    }

    //! Appends a text, an integer or a range of integers to a `std::string` or a FailureLine.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TText, typename TPart>
    ALPAKA_FN_HOST_ACC void appendPart(TText& text, TPart const& part)
    {
        if constexpr(std::is_pointer_v<TPart>)
            detail::appendText(text, part);
        else if constexpr(std::is_same_v<TPart, std::string>)
            detail::appendText(text, part.c_str());
        else if constexpr(std::is_arithmetic_v<TPart>)
            detail::appendInteger(
                text,
                static_cast<unsigned long long>(static_cast<long long>(part)),
                std::is_signed_v<TPart>);
        else
        {
            detail::appendText(text, "(");
            for(auto const& value : part)
            {
                detail::appendText(text, &value == part.begin() ? "" : ", ");
                detail::appendPart(text, value);
            }
            detail::appendText(text, ")");
        }
    }

    template<typename... TParts>
    [[gnu::cold]] auto message(TParts... parts) -> std::string
    {
        std::string text;
        (detail::appendPart(text, parts), ...);
        return text;
    }

    //! Throws a `TError` made of the parts. On a GPU it prints them and stops the kernel.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TError = Error, typename... TParts>
    ALPAKA_FN_FAILING void fail(TParts... parts)
    {
        ThisTarget::Text text;
        detail::appendText(text, "alpaka: ");
        (detail::appendPart(text, parts), ...);
        // Only checked mode throws a type other than Error, so only it pays for printing the kernel's name.
        ThisTarget::fail<TError, !std::is_same_v<TError, Error>>(text);
    }

    template<typename...>
    inline constexpr bool alwaysFalse = false;
} // namespace alpaka::detail
