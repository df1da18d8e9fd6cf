#pragma once

// Steps that a CPU may take through one tile after the other.

#include "alpaka/core/Unread.hpp"
#include "alpaka/launch/Graph.hpp"

namespace alpaka::detail
{
    template<typename T>
    concept IsReach = std::integral<T> || (isVec<T> && std::integral<Idx<T>> && Dim<T>::value != 0);

    template<typename TReach>
    auto reachOf(TReach const& given) -> Reach
    {
        auto const components = alpaka::getExtents(given);
        for(auto const component : components)
            if(detail::isNegative(component))
                detail::fail("the reach ", given, " of fused is negative: give 0 or more, or anyReach");
        Reach reach{std::integral<TReach> ? 0 : Dim<TReach>::value};
        for(std::size_t d = 0; d != mostFusedRank; ++d)
            reach.along[d] = saturate<int>(static_cast<std::size_t>(components[smaller(d, Dim<TReach>::value - 1)]));
        return reach;
    }

    //! The recorder's promise while it lives. The recorder may be null.
    class OpenPromise
    {
    public:
        OpenPromise(Recorder* recorder, Reach const& reach) : m_recorder(recorder), m_promise{reach}
        {
            if(recorder == nullptr)
                return;
            m_promise.number = ++recorder->promisesMade;
            m_promise.start = recorder->position();
            m_outer = std::exchange(recorder->promise, &m_promise);
        }

        OpenPromise(OpenPromise const&) = delete;
        auto operator=(OpenPromise const&) -> OpenPromise& = delete;

        ~OpenPromise()
        {
            if(m_recorder != nullptr)
                m_recorder->promise = m_outer;
        }

    private:
        Recorder* m_recorder;
        Promise m_promise;
        Promise* m_outer = nullptr;
    };

    //! Whether the back-end gains from seeing all fused steps before it runs the first.
    template<typename TQueue>
    concept RecordsFusedSteps
        = CanRecord<TQueue> && requires { requires trait::GraphType<Dev<TQueue>>::type::usesPromises; };

    //! Runs `steps` outside any recording. It opens one all the same, so that every back-end refuses the same calls.
    template<typename TQueue, typename TSteps>
    void runFused(TQueue const& queue, TSteps const& steps)
    {
        std::exception_ptr error;
        auto const attempt = [&]
        {
            detail::findRecording(detail::identityOf(queue))->isOfFused = true;
            try
            {
                steps();
            }
            catch(...)
            {
                error = std::current_exception();
            }
        };
        if constexpr(RecordsFusedSteps<TQueue>)
            try
            {
                alpaka::enqueue(queue, alpaka::record(queue, attempt));
            }
            catch(...)
            {
                error = error ? error : std::current_exception();
            }
        else
        {
            GraphMemoryUse unused;
            OpenRecording<decltype(attempt)>(queue, nullptr, {}, unused).run(attempt);
        }
        detail::rethrowIfAny(error);
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Runs the steps that `function()` enqueues on `queue`, with your promise: if indices of two different steps touch
    //! one element, and either writes it, they differ by at most `reach` in each dimension. A CPU may then take all
    //! steps through one tile while that is in its cache. No index runs twice, and the results are those of running the
    //! steps in order, as GPUs do. The emulator throws `Error` if the promise is broken.
    //!
    //! `reach` is an integer, or a Vec whose components may be `anyReach`. Neighbouring steps of `forEach`,
    //! `forEachSimd` and `transform` are fused if they have one rank, which is that of a Vec `reach`. A transform has
    //! the indices of its output. Any other step runs whole, after all before it and before all after it. So does a
    //! launch that is `balanced` or has an `asConstant` argument, and an inner call of `fused`.
    //!
    //! Steps may run as late as the end of the call, so `function` must not read their results. Within `record` they
    //! become steps of the graph. If `function` throws, the steps so far still run. If a step throws, those before it
    //! are completed, and later ones may have run in part.
    //!
    //! Throws `Error` for a negative reach, for what would wait, and for a step that uses a local variable of
    //! `function`, all as `record` does.
    template<concepts::Queue TQueue, typename TReach, typename TFunction>
    void fused(TQueue const& queue, TReach const& reach, TFunction&& function)
    {
        static_assert(std::is_invocable_v<TFunction&>, "alpaka::fused takes a callable without parameters.");
        static_assert(
            detail::IsReach<TReach>,
            "The reach of alpaka::fused is an integer, or a Vec with one for each dimension.");
        if constexpr(detail::IsReach<TReach>)
        {
            auto const promised = detail::reachOf(reach);
            auto const steps = [&]
            {
                detail::OpenPromise const open(detail::recorderOf(queue), promised);
                function();
            };
            if(detail::findRecording(detail::identityOf(queue)) != nullptr)
                steps();
            else
                detail::runFused(queue, steps);
        }
    }
} // namespace alpaka
