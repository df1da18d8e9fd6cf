#pragma once

// The emulator's stream capture, which is always in the relaxed mode.

#include "alpaka/backend/emu/Graph.hpp"
#include "alpaka/backend/emu/Pool.hpp"

namespace alpaka::detail
{
    struct EmuCapture
    {
        EmuStream const* origin;
        //! In the order of their capture.
        std::vector<EmuNode> nodes{};
        std::vector<EmuMemory::Allocation> allocations{};
        std::vector<EmuMemory::Allocation> survivors{};
        //! The first rule that a call has broken, which invalidates the capture.
        char const* breach = nullptr;
        bool hasEnded = false;
    };

    //! The rules of stream capture for each runtime call. One mutex guards all captures, and the `captured` member of
    //! all streams and events.
    class ALPAKA_PROCESS_WIDE EmuCaptures
    {
    public:
        //! After this, destroying a stream needs no memory.
        static void prepare()
        {
            mutex();
        }

        static auto isCapturing(EmuStream const& stream) -> bool
        {
            std::lock_guard const lock(mutex());
            return ongoing(stream.captured) != nullptr;
        }

        static void begin(EmuStream& stream)
        {
            std::lock_guard const lock(mutex());
            require(ongoing(stream.captured) == nullptr, "the stream is being captured already");
            stream.captured = {std::make_shared<EmuCapture>(EmuCapture{&stream}), {}};
        }

        //! If `stream` began the capture, all streams leave it, even if this call fails.
        ALPAKA_FN_OUTLINED static auto end(EmuStream& stream) -> EmuGraph*
        {
            auto [capture, last] = close(stream);
            auto const order = detail::latestFirst(capture.nodes, std::move(last));
            requireValid(capture);
            require(
                order.size() == capture.nodes.size(),
                "a stream that the capture has forked to is not joined again");
            EmuGraphContent content{{}, std::move(capture.allocations), std::move(capture.survivors)};
            for(auto const index : order)
                content.nodes.push_back(std::move(capture.nodes[index]));
            return EmuHandles<EmuGraph>::create(stream.device, std::make_shared<EmuGraphContent>(std::move(content)));
        }

        //! Invalidates the capture, if any, of a stream that is being destroyed, and ends it if it began there.
        static void abandon(EmuStream& stream)
        {
            std::unique_lock<std::mutex> lock(mutex());
            auto* const capture = ongoing(stream.captured);
            if(capture == nullptr)
                return;
            invalidate(*capture, "one of its streams is destroyed");
            bool const isOrigin = capture->origin == &stream;
            lock.unlock();
            if(isOrigin)
                close(stream);
        }

        static void add(EmuStream& stream, EmuNode node)
        {
            std::lock_guard const lock(mutex());
            append(stream, std::move(node));
        }

        //! If the stream is being captured, invalidates the capture and refuses the call.
        static void forbid(EmuStream const& stream, char const* breach)
        {
            std::lock_guard const lock(mutex());
            if(auto* const capture = ongoing(stream.captured))
                refuse(*capture, breach);
        }

        //! Like `forbid`, for the streams of all devices. On ROCm a wait for one device conflicts with them all.
        static void forbidAll()
        {
            constexpr char const* breach = "a device is waited for while a stream is being captured";
            auto const streams = EmuHandles<EmuStream>::all();
            std::lock_guard const lock(mutex());
            bool isFree = true;
            for(auto const& stream : streams)
                if(auto* const capture = ongoing(stream->captured); capture != nullptr)
                {
                    invalidate(*capture, breach);
                    isFree = false;
                }
            require(isFree, breach);
        }

        //! The event's mark, for a wait or query by the host. Refuses an event that was recorded in a capture.
        static auto observe(EmuEvent& event) -> LineMark
        {
            std::lock_guard const lock(mutex());
            if(event.captured.capture)
                refuse(*event.captured.capture, "the host waits for or asks about an event recorded in a capture");
            return event.mark.get();
        }

        //! Records the event in the stream's capture. Returns false if there is none: the caller must then record it.
        static auto record(EmuEvent& event, EmuStream const& stream) -> bool
        {
            std::lock_guard const lock(mutex());
            auto const* const capture = ongoing(stream.captured);
            if(capture != nullptr)
                requireValid(*capture);
            event.captured = capture != nullptr ? stream.captured : EmuCapturePoint{};
            return capture != nullptr;
        }

        //! Adds a wait for the event to the capture of either. Returns false if neither has one: the caller must then
        //! queue the wait.
        ALPAKA_FN_OUTLINED static auto wait(EmuStream& stream, EmuEvent& event) -> bool
        {
            std::lock_guard const lock(mutex());
            auto* const ofStream = ongoing(stream.captured);
            auto* const ofEvent = ongoing(event.captured);
            if(ofEvent == nullptr)
            {
                if(ofStream == nullptr)
                {
                    require(!event.captured.capture, "the event was recorded in a capture that has ended");
                    return false;
                }
                if(event.captured.capture || event.mark.get().line)
                    refuse(*ofStream, "a stream that is being captured waits for an event from outside the capture");
                requireValid(*ofStream);
                return true;
            }
            if(ofStream != nullptr && ofStream != ofEvent)
            {
                constexpr char const* breach = "a wait for an event would merge two captures";
                invalidate(*ofEvent, breach);
                refuse(*ofStream, breach);
            }
            requireValid(*ofEvent);
            if(ofStream == nullptr)
            {
                stream.captured = event.captured;
                append(stream, {}); // So that even a fork without work has to be joined.
                return true;
            }
            auto& last = stream.captured.last;
            for(auto const index : event.captured.last)
                if(auto const place = std::lower_bound(last.begin(), last.end(), index);
                   place == last.end() || *place != index)
                    last.insert(place, index);
            return true;
        }

        //! Until the capture ends or frees it, the memory counts as allocated, so that nodes can be checked against it.
        ALPAKA_FN_OUTLINED static auto allocate(std::size_t bytes, EmuStream& stream) -> void*
        {
            void* const block = EmuPools::instance().allocate(bytes, stream.device);
            auto const allocation = EmuMemory::instance().findNear(addressOf(block)).value_or(EmuMemory::Allocation{});
            EmuNode node;
            node.run = [memory = allocation.memory](EmuReplay const&) { memory->fillElements(emuPoison); };
            node.allocates = allocation.memory.get();
            try
            {
                std::lock_guard const lock(mutex());
                auto& capture = append(stream, std::move(node));
                capture.allocations.push_back(allocation);
                capture.survivors.push_back(allocation);
            }
            catch(EmuRefusal const&)
            {
                EmuMemory::instance().remove(block, false);
                throw;
            }
            return block;
        }

        ALPAKA_FN_OUTLINED static void free(void const* block, EmuStream& stream)
        {
            std::unique_lock<std::mutex> lock(mutex());
            auto& capture = append(stream, {});
            auto& survivors = capture.survivors;
            auto const isBlock = [&](auto const& allocation) { return allocation.memory->first() == block; };
            auto const found = std::find_if(survivors.begin(), survivors.end(), isBlock);
            if(found == survivors.end())
                refuse(capture, "a capture frees memory that it has not allocated");
            auto& node = capture.nodes.back();
            node.name = "a node that frees it";
            node.needed = {found->memory};
            node.frees = found->memory.get();
            survivors.erase(found);
            lock.unlock();
            EmuMemory::instance().remove(block, false);
        }

    private:
        static auto mutex() -> ForkSafeMutex&
        {
            return detail::processWide<EmuCaptures>().m_mutex;
        }

        static auto ongoing(EmuCapturePoint const& point) -> EmuCapture*
        {
            return point.capture && !point.capture->hasEnded ? point.capture.get() : nullptr;
        }

        static void invalidate(EmuCapture& capture, char const* breach)
        {
            if(capture.breach == nullptr)
                capture.breach = breach;
        }

        [[noreturn]] static void refuse(EmuCapture& capture, char const* breach)
        {
            invalidate(capture, breach);
            throw EmuRefusal{EmuStatus::misuse, breach}; // NOLINT(hicpp-exception-baseclass)
        }

        static void requireValid(EmuCapture const& capture)
        {
            if(capture.breach != nullptr)
                require(false, "the capture is invalid, because ", capture.breach);
        }

        static auto append(EmuStream& stream, EmuNode node) -> EmuCapture&
        {
            auto* const capture = ongoing(stream.captured);
            require(capture != nullptr, "another thread has ended the capture during this call");
            requireValid(*capture);
            node.after = std::exchange(stream.captured.last, {capture->nodes.size()});
            capture->nodes.push_back(std::move(node));
            return *capture;
        }

        //! Ends the capture, and returns it with the origin's last nodes.
        static auto close(EmuStream& stream) -> std::pair<EmuCapture, std::vector<std::size_t>>
        {
            std::unique_lock<std::mutex> lock(mutex());
            auto* const shared = ongoing(stream.captured);
            require(shared != nullptr, "the stream is not being captured");
            if(shared->origin != &stream)
                refuse(*shared, "a capture is ended on another stream than the one where it began");
            auto capture = std::exchange(*shared, {.origin = nullptr, .hasEnded = true});
            auto last = std::exchange(stream.captured, {}).last;
            lock.unlock();
            // Memory that the graph allocates does not exist until the graph is launched.
            for(auto const& survivor : capture.survivors)
                if(EmuMemory::instance().holds(*survivor.memory))
                    EmuMemory::instance().remove(survivor.memory->first(), false);
            return {std::move(capture), std::move(last)};
        }

        ForkSafeMutex m_mutex;
    };
} // namespace alpaka::detail
