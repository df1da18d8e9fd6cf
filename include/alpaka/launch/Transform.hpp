#pragma once

#include "alpaka/launch/Elements.hpp"
#include "alpaka/launch/ForEach.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/mem/copy/Overlap.hpp"

namespace alpaka::detail
{
    //! `function([acc,] elements...)`. `TUserAcc` has the dimensions of the views as the user gave them.
    template<typename TUserAcc, typename TFunction, typename... TElements>
    [[gnu::flatten]] ALPAKA_FN_HOT auto applyToElements(TFunction const& function, TElements const&... elements)
        -> decltype(auto)
    {
        if constexpr(std::is_invocable_v<TFunction const&, TElements const&...>)
            return detail::callUser<TUserAcc>(function, elements...);
        else
            return detail::callUser<TUserAcc>(function, TUserAcc{}, elements...);
    }

    //! The `forEach` kernel of `transform`. Unless `InPlace` is 0, the input of that number, counted from 1, is the
    //! output itself and is read through it, so that the compiler need not test the two for overlap. `TUserAcc` is as
    //! in `applyToElements`.
    template<typename TUserAcc, typename TFunction, std::size_t InPlace>
    struct TransformKernel
    {
        TFunction function;

        template<typename TAcc, typename TIndex, typename TOut, typename... TIns>
        ALPAKA_FN_HOT void operator()(TAcc const&, TIndex const& index, TOut const& out, TIns const&... ins) const
        {
            apply(std::index_sequence_for<TIns...>{}, index, out, ins...);
        }

    private:
        template<std::size_t... Is, typename TIndex, typename TOut, typename... TIns>
        [[gnu::flatten]] ALPAKA_FN_HOT void apply(
            std::index_sequence<Is...>,
            TIndex const& index,
            TOut const& out,
            TIns const&... ins) const
        {
            out[index] = detail::applyToElements<TUserAcc>(function, read<Is>(out, ins, index)...);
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

    template<typename TUserAcc, typename TFunction, std::size_t InPlace>
    inline constexpr bool isElementWise<TransformKernel<TUserAcc, TFunction, InPlace>> = true;

    template<typename TUserAcc, typename TFunction, std::size_t InPlace>
    inline constexpr bool isTransform<TransformKernel<TUserAcc, TFunction, InPlace>> = true;

    //! A transform in which an index's last component counts groups of `N` elements.
    template<typename TUserAcc, typename TFunction, std::size_t N>
    struct WideTransformKernel
    {
        TFunction function;

        template<typename TAcc, typename TIndex, typename TOut, typename... TIns>
        ALPAKA_FN_HOT void operator()(TAcc const&, TIndex index, bool aligned, TOut const& out, TIns const&... ins)
            const
        {
            auto const width = static_cast<std::size_t>(out.extents().back());
            auto const group = index.back();
            if(aligned && (group + 1) * N <= width)
            {
                index.back() = group * N;
                return writeGroup(out, index, detail::readGroup<N>(ins, index)...);
            }
            // Where no group is aligned, neighbouring threads take neighbouring elements instead.
            auto const step = aligned ? 1 : core::divCeil(width, N);
            ALPAKA_UNROLL(1)
            for(index.back() = aligned ? group * N : group; index.back() < width; index.back() += step)
                out[index] = detail::applyToElements<TUserAcc>(function, ins[index]...);
        }

    private:
        template<typename TOut, typename TIndex, typename... TPacks>
        ALPAKA_FN_HOT void writeGroup(TOut const& out, TIndex const& first, TPacks const&... packs) const
        {
            Pack<Elem<TOut>, N> results;
            ALPAKA_UNROLL_ON_GPUS
            for(std::size_t lane = 0; lane != N; ++lane)
                results[lane] = detail::applyToElements<TUserAcc>(function, packs[lane]...);
            detail::writePack<sizeof results>(out, castVec<std::ptrdiff_t>(first), results);
        }
    };

    //! Whether `in` is exactly `out`. Throws if their extents differ, or if different indices share memory.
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

    //! `inPlace` is the input, counted from 1, that is the output; or 0. The views are moved from.
    template<typename TUserAcc, bool Checked, typename TQueue, typename TLabelled, typename TOut, typename... TIns>
    void launchTransform(TQueue const& queue, TLabelled const& function, std::size_t inPlace, TOut& out, TIns&... ins)
    {
        using Tag = AccToTag<TUserAcc>;
        using Function = typename TLabelled::Kernel;
        auto const element = function.on(TransformKernel<TUserAcc, Function, 0>{function.kernel});
        if constexpr(!Checked && requires { BackendOf<Tag>::template tryTransform<Tag>(queue, element, out, ins...); })
            if(inPlace == 0 && BackendOf<Tag>::template tryTransform<Tag>(queue, element, out, ins...))
                return;
        auto const extents = alpaka::getExtents(out.owned.accessor);
        auto const launch = [&](auto candidate)
        {
            using Target = Elem<decltype(out.owned.accessor)>;
            constexpr bool sameType[]
                = {false, std::is_same_v<Target const, Elem<decltype(ins.owned.accessor)> const>...};
            TransformKernel<TUserAcc, Function, sameType[candidate] ? candidate : 0> const kernel{function.kernel};
            alpaka::forEach<Tag, Checked>(queue, extents, function.on(kernel), std::move(out), std::move(ins)...);
        };
        if constexpr(BackendOf<Tag>::threadsTakeTurns && staysScalarInPlace)
            [&]<std::size_t... Is>(std::index_sequence<Is...>)
            {
                ((inPlace == Is ? launch(DimInt<Is>{}) : void()), ...);
            }(std::make_index_sequence<sizeof...(TIns) + 1>{});
        else
            launch(std::integral_constant<std::size_t, 0>{});
    }

    //! Launches a WideTransformKernel. The views are moved from.
    template<typename TUserAcc, typename TQueue, typename TLabelled, typename TOut, typename... TIns>
    void launchWideTransform(TQueue const& queue, TLabelled const& function, TOut& out, TIns&... ins)
    {
        using Tag = AccToTag<TUserAcc>;
        constexpr auto width = detail::groupWidth<Tag, false, OperandAccessor<TOut>, OperandAccessor<TIns>...>();
        bool const aligned
            = (detail::startsRowsAligned<width>(out.owned.accessor) && ...
               && detail::startsRowsAligned<width>(ins.owned.accessor));
        auto groups = castVec<std::size_t>(out.owned.accessor.extents());
        groups.back() = core::divCeil(groups.back(), width);
        WideTransformKernel<TUserAcc, typename TLabelled::Kernel, width> const kernel{function.kernel};
        alpaka::forEach<Tag, false>(queue, groups, function.on(kernel), aligned, std::move(out), std::move(ins)...);
    }

    template<typename TTag, bool Checked, typename TQueue, typename TLabelled, typename TOut, typename... TIns>
    void transformElements(TQueue const& queue, TLabelled const& function, TOut out, TIns... ins)
    {
        static_assert(requireKernel<TTag, typename TLabelled::Kernel>());
        std::size_t inPlace = 0;
        [[maybe_unused]] std::size_t position = 0;
        ((++position,
          inPlace = detail::checkTransformInput(out.owned.accessor, ins.owned.accessor) ? position : inPlace),
         ...);
        detail::inFewestDimensions(
            [&](auto&&... all)
            {
                if constexpr(detail::groupWidth<TTag, Checked, OperandAccessor<decltype(all)>...>() == 1)
                    detail::launchTransform<AccOverElements<TTag, TOut>, Checked>(queue, function, inPlace, all...);
                else
                    detail::launchWideTransform<AccOverElements<TTag, TOut>>(queue, function, all...);
            },
            out,
            ins...);
    }

    //! While it lives, a promise on the queue knows the indices of a transform's output. The launch has others: they
    //! start at 0, and are flattened if the arrays are dense.
    class ElementIndices
    {
    public:
        template<typename TQueue, typename TOut>
        ALPAKA_FN_OUTLINED ElementIndices(TQueue const& queue, TOut const& out)
        {
            auto const* const recorder = detail::recorderOf(queue);
            if(recorder == nullptr || recorder->promise == nullptr)
                return;
            auto const space = detail::indexSpaceOf(out);
            m_box = IndexBox::of(space.first, space.extents);
            m_promise = recorder->promise;
            m_promise->elementIndices = &m_box;
        }

        ElementIndices(ElementIndices const&) = delete;
        auto operator=(ElementIndices const&) -> ElementIndices& = delete;

        ~ElementIndices()
        {
            if(m_promise != nullptr)
                m_promise->elementIndices = nullptr;
        }

    private:
        Promise* m_promise = nullptr;
        IndexBox m_box;
    };
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TUserAcc, typename TFunction, std::size_t InPlace>
    struct IsKernelTriviallyCopyable<detail::TransformKernel<TUserAcc, TFunction, InPlace>>
        : IsKernelTriviallyCopyable<TFunction>
    {
    };

    template<typename TUserAcc, typename TFunction, std::size_t N>
    struct IsKernelTriviallyCopyable<detail::WideTransformKernel<TUserAcc, TFunction, N>>
        : IsKernelTriviallyCopyable<TFunction>
    {
    };

    //! Queues setting each element of `out` to `function(elements...)` of the inputs' elements at the same index.
    //! The function may take `acc` before the elements. `out` and `ins` are views or records. `out` may be exactly one
    //! of the inputs, or a member of one.
    //!
    //! It copies, waits and throws as forEach does. It also throws Error if the extents differ, or if `out` overlaps an
    //! input in any other way.
    template<
        typename TTag,
        bool Checked = ALPAKA_CHECKED,
        typename TQueue,
        typename TOut,
        typename TFunction,
        typename... TIns>
        requires(!std::is_convertible_v<TFunction, void const*>)
    void transform(TQueue const& queue, TOut&& out, TFunction const& function, TIns&&... ins)
    {
        static_assert(
            (detail::HasAccessor<TIns> && ... && detail::HasAccessor<TOut>),
            "alpaka::transform takes (queue, output, function, inputs...), all Views: capture scalars in the "
            "function.");
        static_assert(
            !std::is_const_v<Elem<AccessorOf<TOut>>>,
            "The target is read-only: pass a non-const view whose elements are not const.");
        [[maybe_unused]] auto const indices = [&]
        {
            if constexpr(detail::HasOrigin<TOut> || Dim<AccessorOf<TOut>>::value > 1)
                return detail::ElementIndices(queue, out);
            else
                return nullptr;
        }();
        detail::transformElements<TTag, Checked>(
            queue,
            detail::labelled(function),
            detail::elementsOf(std::forward<TOut>(out)),
            detail::elementsOf(std::forward<TIns>(ins))...);
    }
} // namespace alpaka
