#pragma once

// Exceptions that cannot reach a caller are printed, so that none is lost in silence.

#include <cstdio>
#include <exception>

namespace alpaka::detail
{
    [[gnu::cold]] inline void printUnread(std::exception_ptr const& error) noexcept
    {
        constexpr char format[] = "alpaka: an exception has reached no caller: %s\n";
        try
        {
            std::rethrow_exception(error);
        }
        catch(std::exception const& known)
        {
            std::fprintf(stderr, format, known.what());
        }
        catch(...)
        {
            std::fprintf(stderr, format, "(not a std::exception)");
        }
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
            detail::printUnread(std::current_exception());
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
