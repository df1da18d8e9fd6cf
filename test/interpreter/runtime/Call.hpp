#pragma once

// What all calls of the runtime have in common. Their parameters have the names that NVIDIA's header gives them.

#include "machine/Failure.hpp"
#include "machine/Settings.hpp"
#include "standin/Call.hpp"

#include <cuda_runtime_api.h>

#include <array>
#include <atomic>
#include <bitset>
#include <cstdint>
#include <mutex>
#include <utility>

namespace ptxrun
{
    //! By device, the fault that has ended a kernel. It stays until the device is reset.
    inline std::array<std::atomic<cudaError_t>, maxDevices> deviceFaults{};

    inline auto faultOf(int device) -> std::atomic<cudaError_t>&
    {
        return deviceFaults[static_cast<std::size_t>(device)];
    }

    //! The devices on which the process has started a context. It needs `runtimeMutex` to be held.
    inline std::bitset<maxDevices> contexts;

    struct HostThread
    {
        static inline std::atomic<std::uint64_t> count{0};

        //! Unlike the system's, it is never given to a later thread.
        std::uint64_t id = ++count;
        int device = 0;
        cudaError_t lastError = cudaSuccess;
        cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;
        bool inCallback = false;
    };

    inline thread_local HostThread hostThread;

    using CallFailure = FailedCall<cudaError_t>;

    inline void require(bool condition, cudaError_t otherwise = cudaErrorInvalidValue)
    {
        if(!condition)
            throw CallFailure{otherwise};
    }

    inline void requireHealthy(int device)
    {
        auto const status = faultOf(device).load();
        require(status == cudaSuccess, status);
    }

    inline void requireDevice(int device)
    {
        require(device >= 0 && device < settings().devices, cudaErrorInvalidDevice);
    }

    inline void startContext()
    {
        contexts.set(static_cast<std::size_t>(hostThread.device));
    }

    //! For a call on a stream or an event of the device `owner`. The runtime would start a context on the thread's
    //! current device all the same, which takes memory there, or fails if that device is another process's.
    inline void refuseStrayContext(char const* kind, int owner)
    {
        if(owner != hostThread.device && !contexts.test(static_cast<std::size_t>(hostThread.device)))
            refuse(formatted(
                "a call on %s of device %d starts a context on device %d, which is the thread's current one but unused",
                kind,
                owner,
                hostThread.device));
    }

    //! Where a call stores its result.
    template<typename T>
    auto output(T* pointer) -> T&
    {
        require(pointer != nullptr);
        return *pointer;
    }

    //! Runs the body of a call that also works after a kernel has faulted.
    template<typename TBody>
    auto callDespiteFault(TBody const& body) -> cudaError_t
    {
        try
        {
            require(!hostThread.inCallback, cudaErrorNotPermitted);
            require(settings().devices != 0, cudaErrorNoDevice);
            std::scoped_lock const lock(runtimeMutex);
            body();
            return cudaSuccess;
        }
        catch(CallFailure const& failure)
        {
            if(failure.status != cudaErrorNotReady)
                hostThread.lastError = failure.status;
            return failure.status;
        }
    }

    //! Runs the body of a call, and returns its status.
    template<typename TBody>
    auto call(TBody const& body) -> cudaError_t
    {
        return callDespiteFault(
            [&]
            {
                requireHealthy(hostThread.device);
                body();
                startContext();
            });
    }
} // namespace ptxrun
