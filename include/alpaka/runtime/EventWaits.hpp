#pragma once

#include "alpaka/runtime/TaskLine.hpp"

namespace alpaka::detail
{
    //! What `wait(dev, event)` waits for: a position in a queue, or one recording of a GPU's event.
    // A template, like the list below, so that programs without such waits never compile it.
    template<typename TSource>
    struct Awaited
    {
        //! The TaskLine or the GPU's Marker. Weak, because queues may wait for each other. A destroyed TaskLine has run
        //! all its tasks.
        std::weak_ptr<TSource> source;
        TaskLine::Ticket position;
        bool (*hasReached)(TSource* source, TaskLine::Ticket position);
        void (*await)(TSource* source, TaskLine::Ticket position);
        //! Set if nothing else keeps the source alive while it is pending.
        std::shared_ptr<TSource> owner;

        //! Takes no TaskLine's lock, so it may be called under one.
        [[nodiscard]] auto isOver() const -> bool
        {
            auto const living = source.lock();
            return !living || hasReached(living.get(), position);
        }

        void operator()() const
        {
            if(auto const living = source.lock())
                await(living.get(), position);
        }
    };

    //! The events that `wait(dev, event)` has told one TaskLine to wait for. Waits for the same source are merged, and
    //! completed ones are pruned as the list grows.
    template<typename TAwaited>
    class ALPAKA_PROCESS_WIDE EventWaits
    {
    public:
        [[nodiscard]] auto covers(TAwaited const& awaited) -> bool
        {
            auto const* const known = find(awaited);
            return known != nullptr && known->position >= awaited.position;
        }

        void add(TAwaited const& awaited)
        {
            if(auto* const known = find(awaited))
            {
                known->position = known->position < awaited.position ? awaited.position : known->position;
                return;
            }
            if(m_waits.size() >= m_pruneAt)
            {
                std::erase_if(m_waits, [](TAwaited const& earlier) { return earlier.isOver(); });
                m_pruneAt = 2 * m_waits.size() + 8;
            }
            m_waits.push_back(awaited);
        }

        void run() const
        {
            for(auto const& awaited : m_waits)
                awaited();
        }

    private:
        //! The wait with the same source, or null. It searches only the latest waits, to bound the cost of a long list.
        auto find(TAwaited const& awaited) -> TAwaited*
        {
            constexpr std::size_t searched = 256;
            for(auto i = m_waits.size(); i != 0 && m_waits.size() - i != searched; --i)
                if(auto& known = m_waits[i - 1];
                   !known.source.owner_before(awaited.source) && !awaited.source.owner_before(known.source))
                    return &known;
            return nullptr;
        }

        std::vector<TAwaited> m_waits;
        std::size_t m_pruneAt = 8;
    };
} // namespace alpaka::detail
