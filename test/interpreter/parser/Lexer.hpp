#pragma once

#include "instruction/Statement.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <string>
#include <string_view>

namespace ptxrun
{
    //! Splits PTX into words, strings and single characters. A word includes its dots, as in `ld.global.u32`.
    //! The debug directives .loc and .file end with their line and may stand anywhere, so they are handled here.
    class Lexer
    {
    public:
        //! From the latest .loc.
        int file = 0;
        int line = 0;
        std::map<int, std::string_view> sourceFiles;

        explicit Lexer(std::string_view text) : m_rest(text)
        {
            advance();
        }

        //! Empty at the end.
        [[nodiscard]] auto peek() const -> std::string_view
        {
            return m_token;
        }

        [[nodiscard]] auto atDirective() const -> bool
        {
            return m_token.starts_with('.');
        }

        [[nodiscard]] auto atNumber() const -> bool
        {
            return m_token == "-" || m_token == "WARP_SZ" || (!m_token.empty() && isDigit(m_token[0]));
        }

        //! 32 or 64 at a floating-point literal, and otherwise 0.
        [[nodiscard]] auto floatingLiteralBits() const -> unsigned
        {
            if(m_token.starts_with("0f") || m_token.starts_with("0F"))
                return 32;
            return m_token.starts_with("0d") || m_token.starts_with("0D") ? 64 : 0;
        }

        auto take() -> std::string_view
        {
            if(m_token.empty())
                throw Unsupported("PTX that ends early");
            auto const token = m_token;
            advance();
            return token;
        }

        auto accept(std::string_view token) -> bool
        {
            if(m_token != token)
                return false;
            advance();
            return true;
        }

        void expect(std::string_view token)
        {
            if(!accept(token))
                throw Unsupported(std::string("the PTX `")
                                      .append(m_token)
                                      .append(restOfLine())
                                      .append("`, for want of ")
                                      .append(token));
        }

        void skipPast(std::string_view token)
        {
            while(take() != token)
                ;
        }

        //! An integer, or the bits of a floating-point literal in hexadecimal.
        auto takeNumber() -> Word
        {
            if(accept("-"))
            {
                if(floatingLiteralBits() != 0)
                    throw Unsupported("a negated floating-point literal");
                return -takeNumber();
            }
            if(accept("WARP_SZ"))
                return warpLanes;
            bool const isHexadecimal
                = floatingLiteralBits() != 0 || m_token.starts_with("0x") || m_token.starts_with("0X");
            auto const literal = take();
            auto digits = literal.substr(isHexadecimal ? 2 : 0);
            if(digits.ends_with('U'))
                digits.remove_suffix(1);
            int const base = isHexadecimal ? 16 : digits.starts_with('0') ? 8 : 10;
            Word value = 0;
            auto const parsed = std::from_chars(digits.begin(), digits.end(), value, base);
            if(parsed.ec != std::errc{} || parsed.ptr != digits.end())
                throw Unsupported(std::string("the literal ").append(literal));
            return value;
        }

    private:
        static auto isDigit(char character) -> bool
        {
            return character >= '0' && character <= '9';
        }

        static auto isInWord(char character) -> bool
        {
            return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z')
                || isDigit(character) || character == '_' || character == '$' || character == '%' || character == '.';
        }

        [[nodiscard]] auto restOfLine() const -> std::string_view
        {
            return m_rest.substr(0, m_rest.find('\n'));
        }

        //! The length of the text up to the end of `closer`, or of all that is left.
        [[nodiscard]] auto lengthThrough(std::string_view closer) const -> std::size_t
        {
            auto const position = m_rest.find(closer, 1);
            return position == std::string_view::npos ? m_rest.size() : position + closer.size();
        }

        void skipSpaceAndComments()
        {
            while(!m_rest.empty())
            {
                if(m_rest[0] == ' ' || m_rest[0] == '\t' || m_rest[0] == '\n' || m_rest[0] == '\r')
                    m_rest.remove_prefix(1);
                else if(m_rest.starts_with("//"))
                    m_rest.remove_prefix(lengthThrough("\n"));
                else if(m_rest.starts_with("/*"))
                    m_rest.remove_prefix(lengthThrough("*/"));
                else
                    return;
            }
        }

        [[nodiscard]] auto tokenLength() const -> std::size_t
        {
            if(m_rest.starts_with('"'))
                return lengthThrough("\"");
            std::size_t length = 0;
            while(length != m_rest.size())
            {
                if(isInWord(m_rest[length]))
                    ++length;
                else if(m_rest.substr(length).starts_with("::"))
                    length += 2;
                else
                    return std::max<std::size_t>(length, 1);
            }
            return length;
        }

        auto scan() -> std::string_view
        {
            skipSpaceAndComments();
            auto const token = m_rest.substr(0, tokenLength());
            m_rest.remove_prefix(token.size());
            return token;
        }

        auto scanInteger() -> int
        {
            auto const digits = scan();
            int value = 0;
            std::from_chars(digits.begin(), digits.end(), value);
            return value;
        }

        void advance()
        {
            for(m_token = scan(); m_token == ".loc" || m_token == ".file"; m_token = scan())
            {
                auto const index = scanInteger();
                if(m_token == ".loc")
                {
                    file = index;
                    line = scanInteger();
                }
                else
                {
                    auto const quoted = scan();
                    sourceFiles[index] = quoted.substr(1, quoted.size() - 2);
                }
                m_rest.remove_prefix(restOfLine().size());
            }
        }

        std::string_view m_rest;
        std::string_view m_token;
    };
} // namespace ptxrun
