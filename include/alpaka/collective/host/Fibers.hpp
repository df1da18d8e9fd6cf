#pragma once

#include "alpaka/collective/Shuffles.hpp"

namespace alpaka::detail
{
    //! A block's threads take turns on one host thread, so the first can work on the others' own variables.
    template<>
    struct BlockScanner<DevCpu>
    {
        struct Offer
        {
            void* variable;
            std::size_t bytes;
        };

        template<typename TAcc, typename T, typename TCombine>
        ALPAKA_FN_HOT static auto scan(TAcc const& acc, T value, TCombine const& combine, unsigned count, CallSite site)
            -> Scanned<T>
        {
            Scanned<T> own{value, value};
            auto* const all = detail::sharedRoom<Offer, BackendOf<TAcc>::maxBlockThreads>(acc);
            auto const threads = detail::threadCount(acc);
            bool const isFirst = detail::threadNumber(acc) == 0;
            for(unsigned thread = 0; isFirst && thread != threads; ++thread)
                all[thread] = {};
            detail::meet(acc, site);
            all[detail::threadNumber(acc)] = {&own, sizeof own};
            detail::meet(acc, site);
            if(isFirst)
            {
                // The others may have met these barriers in another collective.
                int came = 0;
                for(unsigned thread = 0; thread != threads; ++thread)
                    came += all[thread].bytes == sizeof own ? 1 : 0;
                detail::requireAllCame(came, threads, " threads of a block", site);

                auto const of = [&](unsigned thread) { return static_cast<Scanned<T>*>(all[thread].variable); };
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
