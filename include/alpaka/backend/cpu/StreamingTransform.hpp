#pragma once

// A `transform` whose output is too large for the caches uses non-temporal stores, which do not read the output first.

#include "alpaka/launch/ForEach.hpp"
#include "alpaka/target/Streaming.hpp"

namespace alpaka::detail
{
    ALPAKA_BEGIN_OPTIONAL_VECTORIZATION
    //! Computes a stretch of a dense 1-D output one cache line at a time, and streams the lines to memory.
    template<typename TElementKernel, typename TStreaming = Streaming>
    struct StreamingKernel
    {
        //! In elements. Short enough to spread evenly over threads, long enough to hide the fence at its end.
        static constexpr std::size_t stretch = 16384;

        TElementKernel element;

        static auto paysFor(std::size_t bytes, std::size_t threads) -> bool
        {
            return TStreaming::paysFor(bytes, threads);
        }

        template<typename TAcc, typename TIdx, typename TOut, typename... TIns>
        void operator()(TAcc const& acc, TIdx index, TOut const& out, TIns const&... ins) const
        {
            using T = Elem<TOut>;
            constexpr std::size_t perLine = cacheLineBytes / sizeof(T);
            auto i = static_cast<std::size_t>(index) * stretch;
            auto const last = smaller(i + stretch, out.size());
            while(i != last)
                if(last - i < perLine || detail::addressOf(out.data() + i) % cacheLineBytes != 0)
                    element(acc, i++, out, ins...);
                else
                    for(; last - i >= perLine; i += perLine)
                    {
                        alignas(cacheLineBytes) T line[perLine];
                        ALPAKA_INDEPENDENT_LOOP
                        for(std::size_t lane = 0; lane != perLine; ++lane)
                            element(acc, i + lane, Lane<T>{line[lane]}, ins...);
                        TStreaming::storeLine(out.data() + i, line);
                    }
            TStreaming::finish();
        }

    private:
        //! Stands in for the output accessor: every index gives the same element of the cache line being computed.
        template<typename T>
        struct Lane
        {
            T& value;

            auto operator[](std::size_t /*index*/) const -> T&
            {
                return value;
            }
        };
    };

    ALPAKA_END_OPTIONAL_VECTORIZATION

    template<typename TElementKernel, typename TStreaming>
    inline constexpr bool isElementWise<StreamingKernel<TElementKernel, TStreaming>> = true;

    template<typename TAccessor>
    concept StreamableOutput = Streaming::exists && IsBasicAccessor<TAccessor> && TAccessor::rank == 1
        && TAccessor::layout == Layout::dense && std::is_arithmetic_v<Elem<TAccessor>>;

    //! The CPU back-ends' hook for `transform`.
    struct StreamsLargeTransforms
    {
        template<typename TTag, typename TQueue, typename TLabelled, typename TOut, typename... TIns>
            requires StreamableOutput<decltype(TOut::owned.accessor)>
        static auto tryTransform(TQueue const& queue, TLabelled const& element, TOut& out, TIns&... ins) -> bool
        {
            using Kernel = StreamingKernel<typename TLabelled::Kernel>;
            constexpr auto elementBytes
                = (sizeof(Elem<decltype(ins.owned.accessor)>) + ... + sizeof(Elem<decltype(out.owned.accessor)>));
            auto const count = out.owned.accessor.size();
            if(!Kernel::paysFor(count * elementBytes, BackendOf<TTag>::limits(alpaka::getDev(queue)).multiProcessors))
                return false;
            auto const stretches
                = static_cast<Idx<decltype(out.owned.accessor)>>(core::divCeil(count, Kernel::stretch));
            // If a graph fuses the transform, its output is wanted in the cache. So a recorder gets both forms.
            auto* const recorder = queue.recorder();
            if(recorder != nullptr)
                alpaka::forEach<TTag, false>(
                    queue,
                    alpaka::getExtents(out.owned.accessor),
                    element,
                    TOut(out),
                    TIns(ins)...);
            alpaka::forEach<TTag, false>(
                queue,
                stretches,
                element.on(Kernel{element.kernel}),
                std::move(out),
                std::move(ins)...);
            if(recorder != nullptr)
                recorder->keepLastIfAlone();
            return true;
        }
    };
} // namespace alpaka::detail

template<typename TElementKernel>
struct alpaka::IsKernelTriviallyCopyable<alpaka::detail::StreamingKernel<TElementKernel>>
    : IsKernelTriviallyCopyable<TElementKernel>
{
};
