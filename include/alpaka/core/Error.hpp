#pragma once

#include "alpaka/target/Config.hpp"

#if ALPAKA_DEVICE_COMPILER
#    include "alpaka/target/DeviceReport.hpp"
#endif

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace alpaka
{
    //! What the library throws for every failure that the host can know of.
    class ALPAKA_PROCESS_WIDE Error : public std::runtime_error
    {
    public:
        using std::runtime_error::runtime_error;
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! Calls `print(format, value)` for each piece of `part`, which is a text, an integer or a range of integers.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TPrint, typename TPart>
    ALPAKA_FN_HOST_ACC void printPart(TPrint& print, TPart const& part)
    {
        if constexpr(std::is_pointer_v<TPart>)
            print("%s", part);
        else if constexpr(std::is_same_v<TPart, std::string>)
            print("%s", part.c_str());
        else if constexpr(std::is_signed_v<TPart>)
            print("%lld", static_cast<long long>(part));
        else if constexpr(std::is_unsigned_v<TPart>)
            print("%llu", static_cast<unsigned long long>(part));
        else
        {
            print("%s", "(");
            for(auto const& value : part)
            {
                print("%s", &value == part.begin() ? "" : ", ");
                detail::printPart(print, value);
            }
            print("%s", ")");
        }
    }

    //! The host's printer for `printPart`. Its members are not inlined, so each of the many instances of `fail` is only
    //! a list of calls. It appends without `std::string`, which every program would have to compile.
    class StringPrinter
    {
    public:
        StringPrinter() = default;
        StringPrinter(StringPrinter const&) = delete;
        auto operator=(StringPrinter const&) -> StringPrinter& = delete;

        [[gnu::cold]] ALPAKA_FN_RARE ~StringPrinter()
        {
            std::free(m_text);
        }

        [[nodiscard]] ALPAKA_FN_INLINE auto text() const -> char const*
        {
            return m_text == nullptr ? "" : m_text;
        }

        template<typename TError>
        [[noreturn, gnu::cold]] ALPAKA_FN_OUTLINED void raise() const
        {
            throw TError(text());
        }

        //! Appends `piece`, or drops it if the allocation fails.
        [[gnu::cold]] ALPAKA_FN_RARE void operator()(char const*, char const* piece)
        {
            auto const bytes = __builtin_strlen(piece);
            if(void* const longer = std::realloc(m_text, m_length + bytes + 1))
            {
                m_text = static_cast<char*>(longer);
                __builtin_memcpy(m_text + m_length, piece, bytes + 1);
                m_length += bytes;
            }
        }

        template<typename TInteger>
        [[gnu::cold]] ALPAKA_FN_RARE void operator()(char const* format, TInteger value)
        {
            char digits[24];
            std::snprintf(digits, sizeof digits, format, value);
            (*this)(format, static_cast<char const*>(digits));
        }

    private:
        char* m_text = nullptr;
        std::size_t m_length = 0;
    };

    template<typename... TParts>
    [[gnu::cold]] auto message(TParts... parts) -> std::string
    {
        StringPrinter printer;
        (detail::printPart(printer, parts), ...);
        return printer.text();
    }

    //! Throws a `TError` made of the parts. On a GPU it prints them and stops the kernel.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TError = Error, typename... TParts>
#if defined(__clang__) || defined(__CUDACC__)
    [[noreturn, gnu::cold]] ALPAKA_FN_HOST_ACC ALPAKA_FN_OUTLINED void fail(TParts... parts)
#else
    [[noreturn, gnu::cold]] ALPAKA_FN_RARE void fail(TParts... parts)
#endif
    {
#if ALPAKA_DEVICE_PASS
        LinePrinter line;
        (detail::printPart(line, parts), ...);
        // Only checked mode throws a type other than Error, so only it pays for printing the kernel's name.
        detail::printWithPlace<!std::is_same_v<TError, Error>>(line);
#    if defined(__CUDA_ARCH__)
        __trap();
        __builtin_unreachable();
#    else
        __builtin_trap();
#    endif
#else
        StringPrinter printer;
        printer("%s", "alpaka: ");
        (detail::printPart(printer, parts), ...);
        printer.raise<TError>();
#endif
    }

    template<typename...>
    inline constexpr bool alwaysFalse = false;
} // namespace alpaka::detail
