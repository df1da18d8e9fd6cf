#pragma once

// The runtime table of the emulated GPU. Where CUDA and HIP differ, it follows the stricter one. Of their rules for
// stream capture it has only those without which work would run out of order.

#include "alpaka/backend/Tags.hpp"
#include "alpaka/backend/emu/Inspector.hpp"
#include "alpaka/backend/emu/Transfers.hpp"

namespace alpaka
{
    struct ApiEmu
    {
        using Tag = TagGpuEmu;
        using Block = detail::EmuBlock;
        using Status = detail::EmuStatus;
        using Stream = detail::EmuStream*;
        using Event = detail::EmuEvent*;
        using Graph = detail::EmuGraph*;
        using GraphExec = detail::EmuGraphExec*;
        using Callback = void (*)(Stream, Status, void*);

        static constexpr char const* name = "emulated GPU";
        static constexpr bool emulated = true;
        static constexpr bool canRecordPendingEvent = false;
        //! As on CUDA, so that a wrong `concurrently` can show.
        static constexpr std::size_t mostGraphBranches = 32;
        static constexpr Status success = Status::success;
        static constexpr Status notReady = Status::notReady;
        static constexpr Status outOfMemory = Status::outOfMemory;
        static constexpr Status shutDown = Status::shutDown;

        static auto errorText(Status /*status*/) -> std::string
        {
            return detail::EmuCalls::thisThread().lastReason;
        }

        static void clearError()
        {
        }

        static auto getDeviceCount(int* count) -> Status
        {
            ALPAKA_EMU_CALL(*count = detail::emuDeviceCount);
        }

        static auto getDevice(int* index) -> Status
        {
            ALPAKA_EMU_CALL(*index = current());
        }

        static auto setDevice(int index) -> Status
        {
            ALPAKA_EMU_CALL(current() = existing(index));
        }

        //! Only checks its argument: emulated devices can always copy to each other, and their kernels never reach each
        //! other's memory.
        static auto enablePeerAccess(int peer) -> Status
        {
            ALPAKA_EMU_CALL(detail::require(existing(peer) != current(), "a device is not its own peer"));
        }

        static auto describe(detail::DeviceFacts& facts, int index) -> Status
        {
            ALPAKA_EMU_CALL(facts = detail::emuFacts(existing(index)));
        }

        static auto freeMemory(std::size_t* bytes) -> Status
        {
            ALPAKA_EMU_CALL(*bytes = memory().freeBytes(current()));
        }

        static auto deviceSynchronize() -> Status
        {
            ALPAKA_EMU_CALL(detail::finishStreams());
        }

        static auto deviceReset() -> Status
        {
            ALPAKA_EMU_CALL(detail::finishStreams());
        }

        static auto malloc(void** block, std::size_t bytes) -> Status
        {
            ALPAKA_EMU_CALL(*block = memory().allocate(bytes, Kind::device, current()));
        }

        static auto hostMalloc(void** block, std::size_t bytes) -> Status
        {
            ALPAKA_EMU_CALL(*block = memory().allocate(bytes, Kind::pinned, current()));
        }

        static auto mallocManaged(void** block, std::size_t bytes) -> Status
        {
            ALPAKA_EMU_CALL(*block = memory().allocate(bytes, Kind::managed, current()));
        }

        //! Allocates at once, during a capture too.
        static auto mallocAsync(void** block, std::size_t bytes, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(*block = memory().allocateFromPool(bytes, Streams::get(stream)->device));
        }

        static auto free(void* block) -> Status
        {
            ALPAKA_EMU_CALL(detail::keepUntilDone(memory().remove(block, Release::plain)));
        }

        static auto hostFree(void* block) -> Status
        {
            ALPAKA_EMU_CALL(detail::keepUntilDone(memory().remove(block, Release::pinned)));
        }

        static auto freeAsync(void* block, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(auto const target = Streams::get(stream);
                            detail::keepUntilDone(memory().remove(block, Release::toPool), target.get()));
        }

        //! Only checks its argument: the emulator's pools always keep freed memory.
        static auto keepFreedMemory(int device) -> Status
        {
            ALPAKA_EMU_CALL(existing(device));
        }

        static auto trimPool(int device, std::size_t keptBytes, std::size_t* idleBytes) -> Status
        {
            ALPAKA_EMU_CALL(*idleBytes = memory().trimPool(existing(device), keptBytes));
        }

        static auto isPageable(void const* address) -> bool
        {
            return !memory().find(address, 0);
        }

        static auto hostGetDevicePointer(void** mapped, void* pinned) -> Status
        {
            ALPAKA_EMU_CALL(requireKind(pinned, 1, Kind::pinned); *mapped = pinned);
        }

        static auto ownerOf(int* index, void const* address) -> Status
        {
            ALPAKA_EMU_CALL(auto const found = memory().find(address, 1);
                            detail::require(found.has_value(), "a foreign pointer: it is not memory of a device");
                            *index = found->kind == Kind::device ? found->device : -1);
        }

        static auto prefetch(void const* first, std::size_t bytes, int index, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(existing(index); uncaptured(stream); requireKind(first, bytes, Kind::managed));
        }

        //! Device variables are host variables here; this makes one count as device memory.
        template<typename TSymbol>
        static auto symbolAddress(TSymbol const& symbol) -> void*
        {
            memory().addSymbol(std::addressof(symbol), sizeof symbol);
            return const_cast<void*>(static_cast<void const*>(std::addressof(symbol)));
        }

        //! Not a call of a real runtime: from now on, writes between the rows of this new buffer are reported.
        static void guardPadding(void* first, std::size_t rows, std::size_t rowBytes, std::size_t pitch)
        {
            if(auto const found = memory().find(first, rows * pitch))
                found->memory->guardPadding(first, rows, rowBytes, pitch);
        }

        //! Not a call of a real runtime: the stream's tasks, for HeldWork.
        static auto lineOf(Stream stream) -> detail::TaskQueue&
        {
            return *Streams::get(stream)->line;
        }

        static auto streamCreate(Stream* stream) -> Status
        {
            ALPAKA_EMU_CALL(*stream = Streams::create(current()));
        }

        static auto streamDestroy(Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(Streams::destroy(stream)->line->close());
        }

        //! Rethrows what a kernel has thrown.
        static auto streamSynchronize(Stream stream) -> Status
        {
            auto const end = detail::awaitQuietly([&] { return uncaptured(stream)->end(); });
            ALPAKA_EMU_CALL(uncaptured(stream); end.waitAndRethrow());
        }

        static auto streamQuery(Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(return uncaptured(stream)->end().isReached() ? success : notReady);
        }

        static auto streamIsCapturing(Stream stream, bool* capturing) -> Status
        {
            ALPAKA_EMU_CALL(*capturing = Streams::get(stream)->isCapturing());
        }

        static auto streamBeginCapture(Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(Streams::get(stream)->beginCapture());
        }

        static auto streamEndCapture(Stream stream, Graph* graph) -> Status
        {
            *graph = nullptr;
            ALPAKA_EMU_CALL(*graph = Graphs::create(Streams::get(stream)->endCapture()));
        }

        static auto graphInstantiate(GraphExec* exec, Graph graph) -> Status
        {
            ALPAKA_EMU_CALL(*exec = GraphExecs::create(*Graphs::get(graph)));
        }

        static auto graphLaunch(GraphExec exec, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(auto const target = uncaptured(stream);
                            GraphExecs::get(exec)->launch(target->line, target->device, {stream}));
        }

        static auto graphDestroy(Graph graph) -> Status
        {
            ALPAKA_EMU_CALL(Graphs::destroy(graph));
        }

        static auto graphExecDestroy(GraphExec exec) -> Status
        {
            ALPAKA_EMU_CALL(GraphExecs::destroy(exec));
        }

        static auto relaxCaptureMode() -> Status
        {
            return success;
        }

        static auto isPerThread(Stream /*stream*/) -> bool
        {
            return false;
        }

        static auto streamWaitEvent(Stream stream, Event event) -> Status
        {
            ALPAKA_EMU_CALL(Events::get(event)->holdUp(*Streams::get(stream)));
        }

        static auto streamAddCallback(Stream stream, Callback callback, void* data) -> Status
        {
            auto const run = [=, &mutex = detail::emuCallbackMutex()]
            {
                std::lock_guard const oneAtATime(mutex);
                detail::EmuCalls::thisThread().inCallback = true;
                callback(stream, success, data);
                detail::EmuCalls::thisThread().inCallback = false;
            };
            ALPAKA_EMU_CALL(uncaptured(stream)->line->push(run));
        }

        static auto eventCreate(Event* event, bool /*busyWait*/) -> Status
        {
            ALPAKA_EMU_CALL(*event = Events::create(current(), false));
        }

        static auto eventCreateTimed(Event* event) -> Status
        {
            ALPAKA_EMU_CALL(*event = Events::create(current(), true));
        }

        //! `notReady` while either event is pending.
        static auto eventElapsed(float* milliseconds, Event start, Event end) -> Status
        {
            ALPAKA_EMU_CALL(*milliseconds = Events::get(end)->millisecondsSince(*Events::get(start)));
        }

        static auto eventDestroy(Event event) -> Status
        {
            ALPAKA_EMU_CALL(Events::destroy(event));
        }

        static auto eventRecord(Event event, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(Events::get(event)->record(*Streams::get(stream)));
        }

        static auto eventQuery(Event event) -> Status
        {
            ALPAKA_EMU_CALL(return Events::get(event)->mark().isReached() ? success : notReady);
        }

        static auto eventSynchronize(Event event) -> Status
        {
            auto const mark = detail::awaitQuietly([&] { return Events::get(event)->mark(); });
            ALPAKA_EMU_CALL(Events::get(event); mark.waitAndRethrow());
        }

        static auto copy(void* to, void const* from, std::size_t bytes, detail::CopyKind kind, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(detail::emuCopy(
                {to, bytes, 1},
                {const_cast<void*>(from), bytes, 1},
                {bytes, 1, 1, false},
                kind,
                stream));
        }

        static auto copy2D(
            void* to,
            std::size_t toPitch,
            void const* from,
            std::size_t fromPitch,
            std::size_t widthBytes,
            std::size_t rows,
            detail::CopyKind kind,
            Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(detail::emuCopy(
                {to, toPitch, rows},
                {const_cast<void*>(from), fromPitch, rows},
                {widthBytes, rows},
                kind,
                stream));
        }

        static auto copy3D(
            detail::PitchedMemory const& to,
            detail::PitchedMemory const& from,
            std::size_t widthBytes,
            std::size_t rows,
            std::size_t slices,
            detail::CopyKind kind,
            Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(detail::emuCopy(to, from, {widthBytes, rows, slices}, kind, stream));
        }

        static auto set(void* to, int byte, std::size_t bytes, Stream stream) -> Status
        {
            ALPAKA_EMU_CALL(detail::emuSet(to, byte, bytes, stream));
        }

    private:
        using Kind = detail::EmuMemory::Kind;
        using Release = detail::EmuMemory::Release;
        using Streams = detail::EmuHandles<detail::EmuStream>;
        using Events = detail::EmuHandles<detail::EmuEvent>;
        using Graphs = detail::EmuHandles<detail::EmuGraph>;
        using GraphExecs = detail::EmuHandles<detail::EmuGraphExec>;

        //! Looks up the stream for a call that cannot be captured, and refuses the call during a capture.
        static auto uncaptured(Stream handle) -> std::shared_ptr<detail::EmuStream>
        {
            auto stream = Streams::get(handle);
            detail::require(
                !stream->isCapturing(),
                "a stream that is being captured gets a wait, query, callback, prefetch or graph");
            return stream;
        }

        static auto memory() -> detail::EmuMemory&
        {
            return detail::EmuMemory::instance();
        }

        static auto current() -> int&
        {
            return detail::EmuCalls::thisThread().device;
        }

        static auto existing(int index) -> int
        {
            detail::require(index >= 0 && index < detail::emuDeviceCount, "there is no device ", index);
            return index;
        }

        static void requireKind(void const* first, std::size_t bytes, Kind kind)
        {
            auto const found = memory().find(first, bytes);
            detail::require(found && found->kind == kind, "a foreign pointer: it is not that kind of memory");
        }
    };
} // namespace alpaka
