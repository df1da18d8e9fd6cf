#pragma once

// What all calls of the runtime have in common. Their parameters have the names that AMD's header gives them.

#include "machine/Settings.hpp"
#include "standin/Call.hpp"
#include "standin/Handles.hpp"

#include <hip/hip_runtime_api.h>

namespace hiprun
{
    template<typename THandle, typename TObject>
    using Handles = HandleTable<THandle, TObject, hipErrorInvalidHandle>;

    inline thread_local int currentDevice = 0;
    inline thread_local hipError_t lastError = hipSuccess;

    inline void require(bool condition, hipError_t otherwise = hipErrorInvalidValue)
    {
        if(!condition)
            throw FailedCall<hipError_t>{otherwise};
    }

    inline void requireDevice(int device)
    {
        require(device >= 0 && device < settings().devices, hipErrorInvalidDevice);
    }

    //! Where a call stores its result.
    template<typename T>
    auto output(T* pointer) -> T&
    {
        require(pointer != nullptr);
        return *pointer;
    }

    //! For what some supported release of ROCm gets wrong without reporting an error.
    [[noreturn]] inline void unreliable(std::string const& use)
    {
        refuse("unreliable in ROCm: " + use);
    }

    //! Runs the body of a call, and returns its status. As before ROCm 7, success overwrites the last error too.
    template<typename TBody>
    auto call(TBody const& body) -> hipError_t
    {
        try
        {
            require(settings().devices != 0, hipErrorNoDevice);
            std::scoped_lock const lock(runtimeMutex);
            body();
            return lastError = hipSuccess;
        }
        catch(FailedCall<hipError_t> const& failure)
        {
            if(failure.status != hipErrorNotReady)
                lastError = failure.status;
            return failure.status;
        }
    }
} // namespace hiprun
