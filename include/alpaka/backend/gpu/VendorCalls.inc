// The calls that CUDA and HIP spell alike, as members of their runtime tables. The includer defines
// ALPAKA_VENDOR(name) to put its prefix in front.

using Status = ALPAKA_VENDOR(Error_t);
using Stream = ALPAKA_VENDOR(Stream_t);
using Event = ALPAKA_VENDOR(Event_t);
using Graph = ALPAKA_VENDOR(Graph_t);
using GraphExec = ALPAKA_VENDOR(GraphExec_t);
using Callback = void (*)(Stream, Status, void*);

static constexpr bool emulated = false;
static constexpr Status success = ALPAKA_VENDOR(Success);
static constexpr Status notReady = ALPAKA_VENDOR(ErrorNotReady);
static constexpr Status outOfMemory = ALPAKA_VENDOR(ErrorMemoryAllocation);

static auto errorText(Status status) -> std::string
{
    return std::string(ALPAKA_VENDOR(GetErrorString)(status)) + " (" + ALPAKA_VENDOR(GetErrorName)(status) + ")";
}

//! So that the program's own error checks do not see a failure that has been dealt with.
static void clearError()
{
    static_cast<void>(ALPAKA_VENDOR(GetLastError)());
}

//! Every size is rounded up, because an atomic on the last byte swaps the word around it.
static auto inWholeWords(std::size_t bytes) -> std::size_t
{
    return detail::roundUp(bytes, 4);
}

#define ALPAKA_CALL(name, parameters, vendorName, ...) \
    static auto name parameters->Status                \
    {                                                  \
        return ALPAKA_VENDOR(vendorName)(__VA_ARGS__); \
    }
// clang-format off
ALPAKA_CALL(getDeviceCount, (int* count), GetDeviceCount, count)
ALPAKA_CALL(getDevice, (int* index), GetDevice, index)
ALPAKA_CALL(setDevice, (int index), SetDevice, index)
ALPAKA_CALL(deviceSynchronize, (), DeviceSynchronize, )
ALPAKA_CALL(enablePeerAccess, (int peer), DeviceEnablePeerAccess, peer, 0)
ALPAKA_CALL(deviceReset, (), DeviceReset, )

ALPAKA_CALL(malloc, (void** block, std::size_t bytes), Malloc, block, inWholeWords(bytes))
ALPAKA_CALL(mallocManaged, (void** block, std::size_t bytes), MallocManaged, block, inWholeWords(bytes),
            ALPAKA_VENDOR(MemAttachGlobal))
ALPAKA_CALL(free, (void* block), Free, block)
ALPAKA_CALL(mallocAsync, (void** block, std::size_t bytes, Stream stream), MallocAsync, block, inWholeWords(bytes), stream)
ALPAKA_CALL(freeAsync, (void* block, Stream stream), FreeAsync, block, stream)
ALPAKA_CALL(hostGetDevicePointer, (void** mapped, void* pinned), HostGetDevicePointer, mapped, pinned, 0)

ALPAKA_CALL(streamCreate, (Stream* stream), StreamCreateWithFlags, stream, ALPAKA_VENDOR(StreamNonBlocking))
ALPAKA_CALL(streamDestroy, (Stream stream), StreamDestroy, stream)
ALPAKA_CALL(streamSynchronize, (Stream stream), StreamSynchronize, stream)
ALPAKA_CALL(streamQuery, (Stream stream), StreamQuery, stream)
ALPAKA_CALL(streamWaitEvent, (Stream stream, Event event), StreamWaitEvent, stream, event, 0)
// Not LaunchHostFunc, which skips the function after a device error, and which HIP 5.2 does not export.
ALPAKA_CALL(streamAddCallback, (Stream stream, Callback call, void* data), StreamAddCallback, stream, call, data, 0)

ALPAKA_CALL(eventCreate, (Event* event, bool busyWait), EventCreateWithFlags, event,
            ALPAKA_VENDOR(EventDisableTiming) | (busyWait ? 0U : ALPAKA_VENDOR(EventBlockingSync)))
ALPAKA_CALL(eventDestroy, (Event event), EventDestroy, event)
ALPAKA_CALL(eventRecord, (Event event, Stream stream), EventRecord, event, stream)
ALPAKA_CALL(eventQuery, (Event event), EventQuery, event)
ALPAKA_CALL(eventSynchronize, (Event event), EventSynchronize, event)
ALPAKA_CALL(eventCreateTimed, (Event* event), EventCreateWithFlags, event, ALPAKA_VENDOR(EventDefault))
ALPAKA_CALL(eventElapsed, (float* milliseconds, Event start, Event end), EventElapsedTime, milliseconds, start, end)

// Relaxed, so that no thread is forbidden to allocate or to wait for other streams meanwhile.
ALPAKA_CALL(streamBeginCapture, (Stream stream), StreamBeginCapture, stream, ALPAKA_VENDOR(StreamCaptureModeRelaxed))
ALPAKA_CALL(streamEndCapture, (Stream stream, Graph* graph), StreamEndCapture, stream, graph)
ALPAKA_CALL(graphInstantiate, (GraphExec* exec, Graph graph), GraphInstantiateWithFlags, exec, graph, 0)
ALPAKA_CALL(graphLaunch, (GraphExec exec, Stream stream), GraphLaunch, exec, stream)
ALPAKA_CALL(graphDestroy, (Graph graph), GraphDestroy, graph)
ALPAKA_CALL(graphExecDestroy, (GraphExec exec), GraphExecDestroy, exec)

// The runtimes tell the direction by address, which also covers pinned memory that `deviceView` shows as a device's.
ALPAKA_CALL(copy, (void* to, void const* from, std::size_t bytes, detail::CopyKind, Stream stream),
            MemcpyAsync, to, from, bytes, ALPAKA_VENDOR(MemcpyDefault), stream)
ALPAKA_CALL(copy2D, (void* to, std::size_t toPitch, void const* from, std::size_t fromPitch, std::size_t widthBytes,
                     std::size_t rows, detail::CopyKind, Stream stream),
            Memcpy2DAsync, to, toPitch, from, fromPitch, widthBytes, rows, ALPAKA_VENDOR(MemcpyDefault), stream)
ALPAKA_CALL(set, (void* to, int byte, std::size_t bytes, Stream stream), MemsetAsync, to, byte, bytes, stream)
// clang-format on
#undef ALPAKA_CALL

static auto copy3D(
    detail::PitchedMemory const& to,
    detail::PitchedMemory const& from,
    std::size_t widthBytes,
    std::size_t rows,
    std::size_t slices,
    detail::CopyKind /*kind*/,
    Stream stream) -> Status
{
    ALPAKA_VENDOR(Memcpy3DParms) copy{};
    copy.dstPtr = {to.first, to.rowPitch, widthBytes, to.rowsPerSlice};
    copy.srcPtr = {from.first, from.rowPitch, widthBytes, from.rowsPerSlice};
    copy.extent = {widthBytes, rows, slices};
    copy.kind = ALPAKA_VENDOR(MemcpyDefault);
    return ALPAKA_VENDOR(Memcpy3DAsync)(&copy, stream);
}

static auto freeMemory(std::size_t* bytes) -> Status
{
    std::size_t total = 0;
    return ALPAKA_VENDOR(MemGetInfo)(bytes, &total);
}

//! By default a device's pool returns its idle memory at every wait.
static auto keepFreedMemory(int device) -> Status
{
    ALPAKA_VENDOR(MemPool_t) pool{};
    auto keptBytes = detail::maxOf<std::uint64_t>;
    auto const status = ALPAKA_VENDOR(DeviceGetMemPool)(&pool, device);
    return status != success
        ? status
        : ALPAKA_VENDOR(MemPoolSetAttribute)(pool, ALPAKA_VENDOR(MemPoolAttrReleaseThreshold), &keptBytes);
}

//! Has the device's pool return its idle memory down to `keptBytes`, as far as it can, and tells what stays idle.
static auto trimPool(int device, std::size_t keptBytes, std::size_t* idleBytes) -> Status
{
    ALPAKA_VENDOR(MemPool_t) pool{};
    std::uint64_t used = 0, reserved = 0;
    auto status = ALPAKA_VENDOR(DeviceGetMemPool)(&pool, device);
    if(status == success)
        status = ALPAKA_VENDOR(MemPoolGetAttribute)(pool, ALPAKA_VENDOR(MemPoolAttrUsedMemCurrent), &used);
    if(status == success)
        status = ALPAKA_VENDOR(MemPoolTrimTo)(pool, detail::saturatingSum(used, keptBytes));
    if(status == success)
        status = ALPAKA_VENDOR(MemPoolGetAttribute)(pool, ALPAKA_VENDOR(MemPoolAttrReservedMemCurrent), &reserved);
    *idleBytes = reserved - detail::smaller(reserved, used);
    return status;
}

static auto streamIsCapturing(Stream stream, bool* capturing) -> Status
{
    auto state = ALPAKA_VENDOR(StreamCaptureStatusNone);
    auto const status = ALPAKA_VENDOR(StreamIsCapturing)(stream, &state);
    *capturing = state != ALPAKA_VENDOR(StreamCaptureStatusNone);
    return status;
}

//! Lets the calling thread make the calls that other threads' captures would forbid.
static auto relaxCaptureMode() -> Status
{
    auto mode = ALPAKA_VENDOR(StreamCaptureModeRelaxed);
    return ALPAKA_VENDOR(ThreadExchangeStreamCaptureMode)(&mode);
}

//! Whether the handle means another stream on each host thread.
static auto isPerThread(Stream stream) -> bool
{
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
    if(stream == nullptr)
        return true;
#endif
    return stream == ALPAKA_VENDOR(StreamPerThread); // NOLINT(performance-no-int-to-ptr)
}

//! The address of a device variable on the current device. Throws on failure.
template<typename TSymbol>
static auto symbolAddress(TSymbol const& symbol) -> void*
{
    void* address = nullptr;
    auto const status = ALPAKA_VENDOR(GetSymbolAddress)(&address, static_cast<void const*>(std::addressof(symbol)));
    if(status != success)
        detail::fail("cannot find a device variable: ", errorText(status));
    return address;
}

//! The facts that both runtimes keep in their device properties.
template<typename TProperties>
static void copyFacts(detail::DeviceFacts& facts, TProperties const& device)
{
    auto const size = [](auto value) { return static_cast<std::size_t>(value); };
    facts.name = device.name;
    facts.memBytes = device.totalGlobalMem;
    facts.warpSize = size(device.warpSize);
    facts.residentThreads = size(device.multiProcessorCount) * size(device.maxThreadsPerMultiProcessor);
    facts.maxCopyPitch = device.memPitch;
    facts.defaultSharedBytes = facts.limits.sharedBytes = device.sharedMemPerBlock;
    facts.canPrefetch = device.concurrentManagedAccess != 0;
    facts.limits.multiProcessors = size(device.multiProcessorCount);
    facts.limits.blockThreadCount = size(device.maxThreadsPerBlock);
    facts.maxTexture[0][0] = size(device.maxTexture1D);
    facts.maxTexture[1][0] = size(device.maxTexture2D[0]);
    facts.maxTexture[1][1] = size(device.maxTexture2D[1]);
    for(int axis = 0; axis != 3; ++axis)
    {
        facts.maxTexture[2][axis] = size(device.maxTexture3D[axis]);
        facts.limits.gridBlocks[axis] = size(device.maxGridSize[axis]);
        facts.limits.blockThreads[axis] = size(device.maxThreadsDim[axis]);
    }
}
