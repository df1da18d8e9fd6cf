#pragma once

#include "alpaka/backend/gpu/queue/Stream.hpp"

namespace alpaka::detail
{
    //! Several steps on a blocking queue as one: the caller keeps its turn, and waits once, at the end. The emulator
    //! also holds the work back until then.
    template<typename TApi>
    class HeldSteps
    {
    public:
        //! Does nothing for a null `stream`.
        explicit HeldSteps(Stream<TApi>* stream) : m_stream(stream)
        {
            if(stream == nullptr)
                return;
            m_turn.emplace(stream->takeTurn());
            if constexpr(TApi::emulated)
                m_held.emplace(TApi::lineOf(stream->native()));
            m_isOutermost = !std::exchange(stream->defersWaits, true);
        }

        HeldSteps(HeldSteps const&) = delete;
        auto operator=(HeldSteps const&) -> HeldSteps& = delete;

        //! Throws what a kernel has thrown, as the launch itself would have.
        ~HeldSteps() noexcept(false)
        {
            m_held.reset();
            if(!m_isOutermost)
                return;
            m_stream->defersWaits = false;
            if(std::uncaught_exceptions() > m_exceptionsBefore)
                detail::callPrintingErrors([&] { m_stream->waitIfPending(); });
            else
                m_stream->waitIfPending();
        }

    private:
        Stream<TApi>* m_stream;
        std::optional<Turns::Turn> m_turn;
        std::optional<HeldWork> m_held;
        bool m_isOutermost = false;
        int m_exceptionsBefore = std::uncaught_exceptions();
    };
} // namespace alpaka::detail
