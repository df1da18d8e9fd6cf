#pragma once

// What CUB and rocPRIM have in common.

#include "alpaka/backend/Hooks.hpp"
#include "alpaka/backend/gpu/Runtime.hpp"

namespace alpaka::detail
{
    //! The `Vendor` of a library whose functions are called twice. `TLibrary` has `canScan`, and `scan`, `select` and
    //! `sort` that start with `(memory, bytes, stream)`. With null memory they only set the bytes that they need.
    template<typename TLibrary>
    struct VendorOver : TLibrary
    {
        static constexpr bool exists = true;

        static void scan(auto const& queue, auto const& prepare, auto const&... args)
        {
            callTwice(queue, "scan", prepare, [&](auto&... call) { return TLibrary::scan(call..., args...); });
        }

        static void select(auto const& queue, auto const& prepare, auto const&... args)
        {
            auto const run = [&](auto&... call) { return TLibrary::select(call..., args...); };
            callTwice(queue, "selectIndices", prepare, run);
        }

        //! The library sets `sorted`, which starts as `spare`, to where the result is.
        template<bool Reversed, typename TQueue, typename TArrays>
        static auto sort(TQueue const& queue, TArrays items, TArrays spare, std::size_t count) -> TArrays
        {
            auto sorted = spare;
            auto const run = [&](auto&... call)
            { return TLibrary::template sort<Reversed>(call..., items, sorted = spare, count); };
            callTwice(queue, "sort", [] {}, run);
            return sorted;
        }

    private:
        template<typename TQueue, typename TPrepare, typename TRun>
        static void callTwice(TQueue const& queue, char const* action, TPrepare const& prepare, TRun const& run)
        {
            using Api = typename Dev<TQueue>::Api;
            void* memory = nullptr;
            std::size_t bytes = 0;
            auto const call
                = [&](typename Api::Stream stream) { detail::check<Api>(run(memory, bytes, stream), action); };
            alpaka::getDev(queue).makeCurrent();
            call(queue.native());
            auto const lease = queue.scratch(larger<std::size_t>(bytes, 1), 1);
            memory = lease.get();
            prepare();
            queue.submit(call, Nothing{}, {Activity::Kind::label, action});
        }
    };
} // namespace alpaka::detail
