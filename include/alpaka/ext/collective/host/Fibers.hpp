#pragma once

#include "alpaka/ext/collective/Shuffles.hpp"

namespace alpaka::detail
{
    //! A block's threads are fibers on one host thread, so the first does the whole scan, through pointers to the
    //! others' local variables.
    template<>
    struct BlockScanner<DevCpu>
    {
        struct ThreadVariable
        {
            void* address;
            std::size_t bytes;
        };

        template<typename TAcc, typename T, typename TCombine>
        ALPAKA_FN_HOT static auto scan(TAcc const& acc, T value, TCombine const& combine, unsigned count, CallSite site)
            -> ScanResult<T>
        {
            ScanResult<T> own{value, value};
            auto* const all = detail::sharedStorage<ThreadVariable, BackendOf<TAcc>::maxBlockThreads>(acc);
            auto const threads = detail::threadCount(acc);
            bool const isFirst = detail::threadNumber(acc) == 0;
            for(unsigned thread = 0; isFirst && thread != threads; ++thread)
                all[thread] = {};
            detail::checkedBarrier(acc, site);
            all[detail::threadNumber(acc)] = {&own, sizeof own};
            detail::checkedBarrier(acc, site);
            if(isFirst)
            {
                // Another thread may have passed these barriers in a different collective, and left no such variable.
                int came = 0;
                for(unsigned thread = 0; thread != threads; ++thread)
                    came += all[thread].bytes == sizeof own ? 1 : 0;
                detail::requireAllCame(came, threads, " threads of a block", site);

                auto const of = [&](unsigned thread) { return static_cast<ScanResult<T>*>(all[thread].address); };
                for(unsigned thread = 1; thread != count; ++thread)
                {
                    of(thread)->before = value;
                    value = combine(value, of(thread)->total);
                }
                for(unsigned thread = 0; thread != threads; ++thread)
                    of(thread)->total = value;
            }
            alpaka::syncBlockThreads(acc, site);
            return own;
        }
    };
} // namespace alpaka::detail
