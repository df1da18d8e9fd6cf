#pragma once

// From the value of `--backend` to tags.

#include <alpaka/alpaka.hpp>

#include <boost/mp11/tuple.hpp>

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>

namespace example
{
    template<typename TTag>
    struct Backend
    {
        using Tag = TTag;

        char const* name;
        //! The fibers and the emulator are for finding bugs, so they run only when named.
        bool fast;
    };

    //! From the slowest to the fastest.
    inline constexpr std::tuple backends{
        Backend<alpaka::TagGpuEmu>{"emu", false},
        Backend<alpaka::TagCpuThreads>{"threads", false},
        Backend<alpaka::TagCpuOmp2Threads>{"omp-threads", false},
        Backend<alpaka::TagCpuSerial>{"serial", true},
        Backend<alpaka::TagCpuTbbBlocks>{"tbb", true},
        Backend<alpaka::TagCpuOmp2Blocks>{"openmp", true},
        Backend<alpaka::TagGpuHipRt>{"hip", true},
        Backend<alpaka::TagGpuCudaRt>{"cuda", true}};

    //! False on the PTX interpreter and on hiprun, whose speed says nothing about a GPU's.
    template<typename TTag>
    auto isWorthTiming() -> bool
    {
        auto const name = alpaka::getName(alpaka::getDevByIdx(alpaka::Platform<TTag>{}, 0));
        return name != "PTX interpreter" && name != "hiprun";
    }

    //! Calls `run(tag, name)` for the back-ends that `choice` stands for, the fastest last. Throws if there is none.
    template<typename TRun>
    void runOnBackends(std::string const& choice, TRun const& run)
    {
        std::string built;
        std::vector<std::function<void()>> chosen;
        boost::mp11::tuple_for_each(
            backends,
            [&](auto backend)
            {
                using Tag = typename decltype(backend)::Tag;
                if constexpr(alpaka::AccIsEnabled<Tag>::value)
                {
                    built += std::string(backend.name) + ", ";
                    bool const named = choice == backend.name;
                    if(!named && choice != "fastest" && !(choice == "all" && backend.fast))
                        return;
                    if(alpaka::getDevCount(alpaka::Platform<Tag>{}) != 0)
                        chosen.emplace_back([&run, backend] { run(Tag{}, backend.name); });
                    else if(named)
                        throw std::runtime_error("the back-end " + choice + " has no device here");
                }
            });
        if(chosen.empty() && (choice == "all" || choice == "fastest"))
            throw std::runtime_error("no fast back-end has a device here; --backend takes " + built + "fastest or all");
        if(chosen.empty())
            throw std::runtime_error("in this build --backend takes " + built + "fastest or all, not '" + choice + "'");
        for(auto const& start : std::span(chosen).last(choice == "all" ? chosen.size() : 1))
            start();
    }
} // namespace example
