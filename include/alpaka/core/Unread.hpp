#pragma once

// Exceptions that cannot reach a caller are printed, so that none is lost in silence.

#include <cstddef>
#include <cstdio>
#include <exception>

namespace alpaka::detail
{
    //! The result lasts as long as the exception.
    [[gnu::cold]] inline auto textOf(std::exception_ptr const& error) noexcept -> char const*
    {
        try
        {
            std::rethrow_exception(error);
        }
        catch(std::exception const& known)
        {
            return known.what();
        }
        catch(...)
        {
            return "(not a std::exception)";
        }
    }

    [[gnu::cold]] inline void printUnread(char const* text, std::size_t count = 1) noexcept
    {
        if(count == 1)
            std::fprintf(stderr, "alpaka: an exception has reached no caller: %s\n", text);
        else
            std::fprintf(stderr, "alpaka: %zu exceptions have reached no caller: %s\n", count, text);
    }

    //! Calls `work`, and prints what it throws. For destructors and deleters.
    template<typename TWork>
    void callPrintingErrors(TWork const& work) noexcept
    {
        try
        {
            work();
        }
        catch(...)
        {
            detail::printUnread(detail::textOf(std::current_exception()));
        }
    }

    inline void rethrowIfAny(std::exception_ptr const& error)
    {
        if(error)
            std::rethrow_exception(error);
    }

    //! Runs steps that must all happen although one throws. It keeps the first exception, and prints the others.
    class FirstError
    {
    public:
        template<typename TWork>
        void attempt(TWork const& work) noexcept
        {
            if(m_error)
                return detail::callPrintingErrors(work);
            try
            {
                work();
            }
            catch(...)
            {
                m_error = std::current_exception();
            }
        }

        void rethrow() const
        {
            detail::rethrowIfAny(m_error);
        }

    private:
        std::exception_ptr m_error;
    };
} // namespace alpaka::detail
