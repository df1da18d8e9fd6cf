#pragma once

// What work needs to know of the memory that it is given: that it is current, that it outlives a graph, and that it is
// on loan until it has been written.

#include "alpaka/model/Backend.hpp"
#include "alpaka/model/Loans.hpp"
#include "alpaka/model/Owner.hpp"

namespace alpaka::detail
{
    //! The address of the state that all copies of the queue share.
    template<typename TQueue>
    ALPAKA_FN_INLINE auto identityOf(TQueue const& queue) -> void const*
    {
        return static_cast<void const*>(std::to_address(queue.m_spQueueImpl));
    }

    class ALPAKA_PROCESS_WIDE Recorder;

    //! A running call of `record`, which collects what its graph relies on; or an outermost call of `fused`.
    class ALPAKA_PROCESS_WIDE Recording
    {
    public:
        //! `identityOf` the queue.
        void const* queue = nullptr;
        //! The `spelling` of its device's type, and the device's number.
        char const* deviceType = nullptr;
        int device = 0;
        bool isOfFused = false;
        //! The enclosing recording of the same thread, if any.
        Recording* outer = nullptr;
        //! Null on a back-end that finds its recorder by itself.
        Recorder* recorder = nullptr;
        //! The recorded function's variables lie on the stack below this address.
        std::uintptr_t stackTop = 0;
        //! The recorded function itself, if it is a temporary.
        AddressRange temporary;
        //! Of those variables, so it is out of date once the function has returned.
        RevisionStamp locals;

        //! Whether the steps are queued as they come, and there is no graph.
        [[nodiscard]] auto isPassing() const -> bool
        {
            return isOfFused && recorder == nullptr;
        }

        //! The graph is refused once the stamp is out of date.
        virtual void dependOn(RevisionStamp const& stamp) = 0;
        //! Notes host memory that is no buffer's, and that a step may write.
        virtual void noteWritten(AddressRange range) = 0;
        [[nodiscard]] virtual auto writes(AddressRange range) const -> bool = 0;

    protected:
        ~Recording() = default;
    };

    //! The calling thread's innermost Recording on the queue with that `identityOf`, or null.
    ALPAKA_FN_OUTLINED auto findRecording(void const* queue) noexcept -> Recording*
    {
        auto* open = detail::threadRole().recording;
        while(open != nullptr && open->queue != queue)
            open = open->outer;
        return open;
    }

    //! Null unless the address lies in a variable that dies with one of the calling thread's recordings.
    ALPAKA_FN_OUTLINED auto stampOfLocal(std::uintptr_t address) noexcept -> RevisionStamp const*
    {
        auto const here = detail::addressOf(__builtin_frame_address(0));
        for(auto const* recording = detail::threadRole().recording; recording != nullptr; recording = recording->outer)
            if(AddressRange{here, recording->stackTop}.contains(address) || recording->temporary.contains(address))
                return &recording->locals;
        return nullptr;
    }

    //! Collects the memory of one piece of work while it is enqueued.
    class MemoryUse
    {
    public:
        //! For work that is only inspected.
        MemoryUse() = default;

        template<typename TQueue>
        ALPAKA_FN_INLINE explicit MemoryUse(TQueue const& queue) : m_queueState(detail::identityOf(queue))
        {
            if constexpr(!TQueue::isBlocking)
            {
                m_lend = &lend<TQueue>;
                m_queue = &queue;
            }
        }

        //! Whether `addHolder` and `addWritten` have anything to do.
        [[nodiscard]] ALPAKA_FN_INLINE auto outlastsCall() const -> bool
        {
            return m_lend != nullptr || recording() != nullptr;
        }

        //! Throws if the stamp is out of date.
        ALPAKA_FN_OUTLINED void add(RevisionStamp const& stamp) const
        {
            stamp.requireCurrent();
            if(auto* const open = recording())
                open->dependOn(stamp);
        }

        //! The work needs the object at this address to be alive.
        ALPAKA_FN_OUTLINED void addHolder(std::uintptr_t address) const
        {
            if(auto* const open = recording())
                if(auto const* const local = detail::stampOfLocal(address))
                    open->dependOn(*local);
        }

        //! The same for what a pointer points to, or a lambda has captured by reference.
        template<typename T>
        ALPAKA_FN_INLINE void addReferences([[maybe_unused]] T const& value) const
        {
            if constexpr(std::is_pointer_v<T>)
                addHolder(reinterpret_cast<std::uintptr_t>(value));
            else if constexpr(Closure<T> && std::is_trivially_copyable_v<T>) // Others may hold stale addresses.
                if(recording() != nullptr)
                    detail::forEachCapture(value, [this](std::uintptr_t address) { addHolder(address); });
        }

        //! Host memory that is no buffer's.
        ALPAKA_FN_OUTLINED void addWritten(AddressRange range)
        {
            if(auto* const open = recording(); open != nullptr && !open->isPassing())
                open->noteWritten(range);
            else if(m_lend != nullptr)
                m_lend(*this, range);
        }

        //! What the work must keep alive until it is done. It may be null.
        [[nodiscard]] auto takeLoan() -> std::shared_ptr<Loan>
        {
            return std::move(m_loan);
        }

    private:
        //! The calling thread's on this queue, or null. Work on buffers never asks.
        [[nodiscard]] auto recording() const noexcept -> Recording*
        {
            return detail::findRecording(m_queueState);
        }

        template<typename TQueue>
        static void lend(MemoryUse& use, AddressRange range)
        {
            // Nothing tells when work is done that the program has captured into a graph of its own.
            if constexpr(TellsIfInGraph<TQueue>)
                if(static_cast<TQueue const*>(use.m_queue)->isInGraph())
                    return;
            if(!use.m_loan)
                use.m_loan = std::make_shared<Loan>();
            use.m_loan->add(range);
        }

        void const* m_queueState = nullptr;
        //! Null on a blocking queue.
        void (*m_lend)(MemoryUse&, AddressRange) = nullptr;
        void const* m_queue = nullptr;
        std::shared_ptr<Loan> m_loan;
    };
} // namespace alpaka::detail
