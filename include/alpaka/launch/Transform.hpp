#pragma once

#include "alpaka/core/Streaming.hpp"
#include "alpaka/launch/ForEach.hpp"
#include "alpaka/mem/Copy.hpp"

namespace alpaka::detail
{
    //! Makes any View a kernel argument that arrives as its accessor, a `std::array` too.
    template<typename TView, typename THeld>
    struct Elements
    {
        THeld held;
    };

    template<typename TView>
    auto elementsOf(TView&& view)
    {
        auto held = MemoryArg<Bare<TView>>::capture(std::forward<TView>(view));
        return Elements<Bare<TView>, decltype(held)>{std::move(held)};
    }

    //! Input number `InPlace`, counted from 1, is the output itself and is read through it, so that a compiler sees
    //! that it need not test the two for overlap.
    template<typename TFunction, std::size_t InPlace>
    struct TransformKernel
    {
        TFunction function;

        template<typename TAcc, typename TIndex, typename TOut, typename... TIns>
        ALPAKA_FN_HOT void operator()(TAcc const& acc, TIndex const& index, TOut const& out, TIns const&... ins) const
        {
            apply(std::index_sequence_for<TIns...>{}, acc, index, out, ins...);
        }

    private:
        template<std::size_t... Is, typename TAcc, typename TIndex, typename TOut, typename... TIns>
        [[gnu::flatten]] ALPAKA_FN_HOT void apply(
            std::index_sequence<Is...>,
            [[maybe_unused]] TAcc const& acc,
            TIndex const& index,
            TOut const& out,
            TIns const&... ins) const
        {
            if constexpr(std::is_invocable_v<TFunction const&, Elem<TIns> const&...>)
                out[index] = detail::callUser<TAcc>(function, read<Is>(out, ins, index)...);
            else
                out[index] = detail::callUser<TAcc>(function, acc, read<Is>(out, ins, index)...);
        }

        template<std::size_t I, typename TOut, typename TIn, typename TIndex>
        ALPAKA_FN_HOT static auto read(
            [[maybe_unused]] TOut const& out,
            [[maybe_unused]] TIn const& in,
            TIndex const& index) -> Elem<TIn> const
        {
            if constexpr(I + 1 == InPlace)
                return out[index];
            else
                return in[index];
        }
    };

    ALPAKA_BEGIN_OPTIONAL_VECTORIZATION
    //! Computes a stretch of a dense 1-D output one cache line at a time, and streams the lines to memory.
    template<typename TFunction, typename TStreaming = Streaming>
    struct StreamingKernel
    {
        //! In elements. Short enough to spread evenly over threads, long enough to hide the fence at its end.
        static constexpr std::size_t stretch = 16384;

        TransformKernel<TFunction, 0> element;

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
            auto const last = lesser(i + stretch, out.size());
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
        //! Stands in for the output.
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

    template<typename TFunction, std::size_t InPlace>
    inline constexpr bool isElementWise<TransformKernel<TFunction, InPlace>> = true;

    template<typename TFunction, typename TStreaming>
    inline constexpr bool isElementWise<StreamingKernel<TFunction, TStreaming>> = true;

    template<typename TRegion>
    concept StreamableOutput = Streaming::exists && StridedAccessor<TRegion> && TRegion::rank == 1
        && TRegion::layout == Layout::dense && std::is_arithmetic_v<Elem<TRegion>>;

    //! Whether `in` is exactly `out`. Throws if their extents differ, or if they overlap in any other way.
    template<typename TOut, typename TIn>
    auto checkTransformInput(TOut const& out, TIn const& in) -> bool
    {
        static_assert(Dim<TOut>::value == Dim<TIn>::value, "alpaka::transform needs views of the same dimensions.");
        auto const extents = castVec<std::size_t>(alpaka::getExtents(out));
        if(castVec<std::size_t>(alpaka::getExtents(in)) != extents)
            fail("transform has an input of the extents ", alpaka::getExtents(in), " for an output of ", extents);
        auto const overlap = detail::overlapOf(out, in);
        if(overlap == Overlap::partial)
            fail("the output of a transform of ", extents, " elements overlaps an input without being that input");
        return overlap == Overlap::exact;
    }

    template<typename TTag, bool Checked, typename TQueue, typename TFunction, typename TOut, typename... TIns>
    void transformElements(TQueue const& queue, TFunction const& function, TOut out, TIns... ins)
    {
        auto const extents = alpaka::getExtents(out.held.region);
        std::size_t inPlace = 0;
        [[maybe_unused]] std::size_t position = 0;
        ((++position, inPlace = detail::checkTransformInput(out.held.region, ins.held.region) ? position : inPlace),
         ...);
        if constexpr(std::is_same_v<Dev<TTag>, DevCpu> && !Checked && StreamableOutput<decltype(out.held.region)>)
        {
            using Kernel = StreamingKernel<TFunction>;
            constexpr auto elementBytes
                = (sizeof(Elem<decltype(ins.held.region)>) + ... + sizeof(Elem<decltype(out.held.region)>));
            auto const threads = BackendOf<TTag>::limits(alpaka::getDev(queue)).multiProcessors;
            // In place, the line has been read anyway.
            if(auto const count = out.held.region.size();
               inPlace == 0 && Kernel::paysFor(count * elementBytes, threads))
            {
                auto const stretches = static_cast<Idx<decltype(extents)>>(core::divCeil(count, Kernel::stretch));
                return alpaka::forEach<TTag, false>(
                    queue,
                    stretches,
                    Kernel{{function}},
                    std::move(out),
                    std::move(ins)...);
            }
        }
        auto const launch = [&](auto candidate)
        {
            using Target = Elem<decltype(out.held.region)>;
            constexpr bool sameType[] = {false, std::is_same_v<Target const, Elem<decltype(ins.held.region)> const>...};
            TransformKernel<TFunction, sameType[candidate] ? candidate : 0> const kernel{function};
            alpaka::forEach<TTag, Checked>(queue, extents, kernel, std::move(out), std::move(ins)...);
        };
        if constexpr(BackendOf<TTag>::threadsTakeTurns && staysScalarInPlace)
            [&]<std::size_t... Is>(std::index_sequence<Is...>)
            {
                ((inPlace == Is ? launch(DimInt<Is>{}) : void()), ...);
            }(std::make_index_sequence<sizeof...(TIns) + 1>{});
        else
            launch(std::integral_constant<std::size_t, 0>{});
    }
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TView, typename THeld>
    struct trait::KernelArg<detail::Elements<TView, THeld>>
    {
        static constexpr unsigned needs = detail::MemoryArg<TView>::needs;

        template<typename TLaunch>
        static auto stage(TLaunch& launch, detail::Elements<TView, THeld> const& elements)
        {
            return detail::MemoryArg<TView>::stage(launch, elements.held);
        }
    };

    template<typename TFunction, std::size_t InPlace>
    struct IsKernelTriviallyCopyable<detail::TransformKernel<TFunction, InPlace>> : IsKernelTriviallyCopyable<TFunction>
    {
    };

    template<typename TFunction>
    struct IsKernelTriviallyCopyable<detail::StreamingKernel<TFunction>> : IsKernelTriviallyCopyable<TFunction>
    {
    };

    //! `out = function([acc,] elements...)` for each index. `out` may be exactly one of the inputs.
    template<
        typename TTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TOut,
        typename TFunction,
        typename... TIns>
    void transform(TQueue const& queue, TOut&& out, TFunction const& function, TIns&&... ins)
    {
        static_assert(
            ((concepts::View<TIns> || concepts::Accessor<TIns>) && ...
             && (concepts::View<TOut> || concepts::Accessor<TOut>)),
            "alpaka::transform takes (queue, output, function, inputs...), all Views: capture scalars in the "
            "function.");
        static_assert(
            !std::is_const_v<Elem<AccessorOf<TOut>>>,
            "The target is read-only: pass a non-const view whose elements are not const.");
        static_assert(detail::requireKernel<TTag, std::decay_t<TFunction>>());
        detail::transformElements<TTag, Checked, TQueue, std::decay_t<TFunction>>(
            queue,
            function,
            detail::elementsOf(std::forward<TOut>(out)),
            detail::elementsOf(std::forward<TIns>(ins))...);
    }
} // namespace alpaka
