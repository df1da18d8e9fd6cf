#pragma once

// What the calls of a stand-in runtime are made of.

#include <mutex>

namespace standin
{
    //! State that is never destroyed, because static destructors and the streams' threads may use it to the end.
    template<typename T>
    auto lasting() -> T&
    {
        static auto* const instance = new T{};
        return *instance;
    }

    //! Guards all state of the runtime. A call holds it throughout, except while it waits. Work in streams runs
    //! without it.
    inline std::mutex runtimeMutex;

    //! Ends a call, which returns `status`.
    template<typename TStatus>
    struct FailedCall
    {
        TStatus status;
    };
} // namespace standin
