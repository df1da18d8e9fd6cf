#pragma once

// Compares the library with hand-written code. A case sets up its data, then hands two runs and a check to `compare`:
//
//     benchmark::Case const triad{"triad", 1.05, [](benchmark::Compare const& compare) {
//         std::vector<float> out = ...;
//         compare({.library = [&] { ... }, .handWritten = [&] { ... }, .agree = benchmark::sameOutput(out)});
//     }};

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace benchmark
{
    using Run = std::function<void()>;

    //! Calls both runs and tells whether they computed the same.
    using Check = std::function<bool(Run const& library, Run const& handWritten)>;

    //! Each run is repeated many times, so it must cost the same every time.
    struct Runs
    {
        Run library;
        Run handWritten;
        Check agree;
        //! Waits for runs that return before their work is done. Timed once for each batch of them.
        Run finish = [] {};
        //! Seconds that are added to each hand-written time, for a target that is a difference.
        double allowance = 0;
    };

    using Compare = std::function<void(Runs const&)>;

    struct Entry
    {
        std::string name;
        //! The most that the library's time may be, as a multiple of the hand-written time.
        double target;
        //! Calls `compare` once.
        std::function<void(Compare const& compare)> setUp;
    };

    inline auto entries() -> std::vector<Entry>&
    {
        static std::vector<Entry> all;
        return all;
    }

    inline void add(std::string name, double target, std::function<void(Compare const&)> setUp)
    {
        entries().push_back({std::move(name), target, std::move(setUp)});
    }

    //! At namespace scope, registers one case, or those that a function passes to `add`.
    struct Case
    {
        Case(std::string name, double target, std::function<void(Compare const&)> setUp)
        {
            add(std::move(name), target, std::move(setUp));
        }

        explicit Case(Run const& addCases)
        {
            addCases();
        }
    };

    //! Starts each run from `reset()` and compares the vectors of numbers that `read()` then gives. They may differ by
    //! `tolerance`, which is relative for values above 1. Runs that change nothing do not agree.
    template<typename TRead>
    auto sameResult(Run reset, TRead read, double tolerance = 0) -> Check
    {
        return [reset = std::move(reset), read, tolerance](Run const& library, Run const& handWritten)
        {
            auto const after = [&](Run const& run)
            {
                reset();
                run();
                return read();
            };
            auto const close
                = [&](double a, double b) { return std::abs(a - b) <= tolerance * std::max(1.0, std::abs(b)); };
            auto const expected = after(handWritten);
            return !std::ranges::equal(after([] {}), expected, close)
                && std::ranges::equal(after(library), expected, close);
        };
    }

    //! The same for runs that write the `count` host elements at `output`. Both start from their present values.
    template<typename T>
    auto sameOutput(T* output, std::size_t count, double tolerance = 0) -> Check
    {
        auto const read = [=] { return std::vector<T>(output, output + count); };
        return sameResult([output, initial = read()] { std::ranges::copy(initial, output); }, read, tolerance);
    }

    template<typename T>
    auto sameOutput(std::vector<T>& output, double tolerance = 0) -> Check
    {
        return sameOutput(output.data(), output.size(), tolerance);
    }
} // namespace benchmark
