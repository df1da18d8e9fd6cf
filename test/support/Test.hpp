#pragma once

#include <alpaka/alpaka.hpp>

#if __has_include(<catch2/catch_all.hpp>)
#    include <catch2/catch_all.hpp>
#else
#    include <catch2/catch.hpp>
#endif

#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>

namespace alpaka::test
{
    //! The back-end's name in scripts and CTest labels.
    template<typename TTag>
    inline constexpr char const* backendName = nullptr;
    // clang-format off
    template<> inline constexpr char const* backendName<TagCpuSerial> = "serial";
    template<> inline constexpr char const* backendName<TagCpuOmp2Blocks> = "openmp";
    template<> inline constexpr char const* backendName<TagCpuThreads> = "threads";
    template<> inline constexpr char const* backendName<TagCpuOmp2Threads> = "omp-threads";
    template<> inline constexpr char const* backendName<TagCpuTbbBlocks> = "tbb";
    template<> inline constexpr char const* backendName<TagGpuEmu> = "emu";
    template<> inline constexpr char const* backendName<TagGpuCudaRt> = "cuda";
    template<> inline constexpr char const* backendName<TagGpuHipRt> = "hip";

    // clang-format on

    //! Ends the program with the status that CTest reports as skipped. Each back-end's cases run in a process of
    //! their own, so no other result is lost. Host back-ends always have a device, and fail if they claim otherwise.
    template<typename TTag>
    void skipWithoutDevice()
    {
        if(getDevCount(Platform<TagToAcc<TTag, DimInt<1>, int>>{}) != 0)
            return;
        constexpr bool isRealGpu = std::is_same_v<TTag, TagGpuCudaRt> || std::is_same_v<TTag, TagGpuHipRt>;
        std::printf("no %s device\n", backendName<TTag>);
        std::exit(isRealGpu ? 77 : EXIT_FAILURE);
    }

#if defined(ALPAKA_TEST_TAGS)
    using TestedTags = std::tuple<ALPAKA_TEST_TAGS>;
#else
    using TestedTags = EnabledAccTags;
#endif

    namespace detail
    {
        template<template<typename> class TCase, typename TTag>
        void runCase()
        {
            skipWithoutDevice<TTag>();
            TCase<TTag>::run();
        }

        inline void registerCase(void (*run)(), std::string name, std::string const& backend, Catch::SourceLineInfo at)
        {
            name += " - " + backend;
            auto const tag = "[" + backend + "]";
            Catch::AutoReg const registered(Catch::makeTestInvoker(run), at, "", Catch::NameAndTags{name, tag});
        }

        template<template<typename> class TCase, typename... TTags>
        auto registerCases(char const* name, Catch::SourceLineInfo at, std::tuple<TTags...> /*tags*/) -> bool
        {
            static_assert(((backendName<TTags> != nullptr) && ...), "Give the new back-end a backendName.");
            (registerCase(&runCase<TCase, TTags>, name, backendName<TTags>, at), ...);
            return true;
        }
    } // namespace detail
} // namespace alpaka::test

#define BACKEND_TEST_JOIN(a, b) a##b
#define BACKEND_TEST_AT(name, id)                                                        \
    namespace                                                                            \
    {                                                                                    \
        template<typename TestType>                                                      \
        struct BACKEND_TEST_JOIN(BackendTest, id)                                        \
        {                                                                                \
            static void run();                                                           \
        };                                                                               \
        [[maybe_unused]] bool const BACKEND_TEST_JOIN(backendTest, id)                   \
            = ::alpaka::test::detail::registerCases<BACKEND_TEST_JOIN(BackendTest, id)>( \
                name,                                                                    \
                {__FILE__, __LINE__},                                                    \
                ::alpaka::test::TestedTags{});                                           \
    }                                                                                    \
    template<typename TestType>                                                          \
    void BACKEND_TEST_JOIN(BackendTest, id)<TestType>::run()

//! Starts a test case that runs once per enabled back-end, with that back-end's tag as `TestType`.
#define BACKEND_TEST(name) BACKEND_TEST_AT(name, __COUNTER__)
