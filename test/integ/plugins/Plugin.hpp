#pragma once

#include <alpaka/alpaka.hpp>

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
using Tag = alpaka::TagGpuCudaRt;
#elif defined(ALPAKA_ACC_GPU_HIP_ENABLED)
using Tag = alpaka::TagGpuHipRt;
#elif defined(ALPAKA_ACC_GPU_EMU_ENABLED)
using Tag = alpaka::TagGpuEmu;
#else
using Tag = alpaka::TagCpuSerial;
#endif

using Queue = alpaka::Queue<Tag, alpaka::NonBlocking>;
using Buffer = alpaka::Buf<Tag, int, alpaka::DimInt<1>, int>;

// A real GPU's globals belong to one source file.
#if ALPAKA_DEVICE_COMPILER
using GlobalsTag = alpaka::TagCpuSerial;
#else
using GlobalsTag = Tag;
#endif
ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, long[2]> counters;

//! What a plugin does, each with its own copy of the library's code.
struct Plugin
{
    Queue (*makeQueue)();
    alpaka::QueueCpuNonBlocking (*makeHostQueue)();
    Buffer (*makeBuffer)(Queue const&, int value);
    void (*add)(Queue const&, Buffer&, int value);
    void (*enqueueFailure)(Queue const&);
    void (*wait)(Queue const&);
    void (*count)();
};
