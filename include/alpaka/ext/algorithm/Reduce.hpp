#pragma once

// A reduction computes partial totals, and then combines them with `init`.
// - On a CPU each thread takes one part, and folds it in 32 lanes, which vectorises without fast-math.
// - A GPU gets as many blocks as the kernel's occupancy lets run at once. Each thread keeps up to four loads of each
//   input in flight, and each block folds with CUB or rocPRIM. One more block folds the blocks' totals.
// - The emulator uses no blocks, and writes one total for each thread. A GPU does that too for types above 1 KiB.

#include "alpaka/ext/algorithm/FoldInBlocks.hpp"
#include "alpaka/ext/algorithm/Mapped.hpp"
#include "alpaka/ext/algorithm/host/FoldRows.hpp"

namespace alpaka::detail
{
    //! Two launches: in the first each block writes a total, and in the second one block folds `init` and those.
    template<typename TTag, bool Checked, typename TQueue, typename T, typename TMapped>
    auto reduceInBlocks(TQueue const& queue, T const& init, auto const& combine, TMapped& mapped, auto const& deliver)
    {
        constexpr auto width = TMapped::groupWidth;
        FoldItems<width> const items{mapped.groups, mapped.count - mapped.groups * (width - 1)};
        auto const mostBlocks = detail::mostAlgorithmBlocks<TTag>(alpaka::getDev(queue), items.count);
        Temporary<T> const memory(queue, mostBlocks + 1);
        T* const totals = memory.data();
        Initial<T> const initial{init};
        auto const kernel = mapped.runBy(FoldInBlocks{});
        auto const blocks = detail::forResidentBlocks<TTag, Checked>(
            queue,
            mostBlocks,
            0,
            kernel,
            items,
            totals,
            initial,
            std::move(mapped),
            combine);
        auto const finish = [&](auto const& target)
        {
            alpaka::forEachBlock<TTag, algorithmThreads, false>(
                queue,
                std::size_t{1},
                FoldTotalsInBlock{},
                target,
                totals,
                blocks,
                initial,
                combine);
        };
        return deliver(totals + blocks, finish);
    }

    //! Folds each part into a total, and then `init` and the totals, without blocks.
    template<typename TTag, bool Checked, typename TQueue, typename T, typename TMapped, typename TDeliver>
    auto reduceInParts(
        TQueue const& queue,
        T const& init,
        auto const& combine,
        TMapped& mapped,
        TDeliver const& deliver)
    {
        constexpr bool isBalanced = TMapped::Space::isBalanced;
        auto const parts
            = HooksOf<TTag>::template partsOfReduction<TTag>(alpaka::getDev(queue), mapped.count, isBalanced);
        Temporary<T> const memory(queue, parts.count + 1);
        T* const totals = memory.data();
        QueuedInitial<T> const start(queue, init);
        auto const kernel
            = mapped.runBy(std::conditional_t<HooksOf<TTag>::hasWideThreads, FoldRows, FoldInterleaved>{});
        auto const fold = [&](auto const& extent)
        {
            auto const space = detail::maybeBrief(extent, parts.total);
            alpaka::forEach<TTag, Checked>(queue, space, kernel, parts, totals, std::move(mapped), combine);
        };
        if constexpr(isBalanced)
            fold(alpaka::balanced(parts.count));
        else
            fold(parts.count);
        auto const finish = [&](auto const& target)
        {
            if constexpr(HooksOf<TTag>::template callerRuns<TQueue> && TDeliver::waits)
                FoldTotals{}(Nothing{}, 0, target, totals, parts.count, start.initial, combine);
            else
                alpaka::forEach<TTag, false>(
                    queue,
                    std::size_t{1},
                    FoldTotals{},
                    target,
                    totals,
                    parts.count,
                    start.initial,
                    combine);
        };
        return deliver(totals + parts.count, finish);
    }

    //! Queues the reduction, and returns `deliver(spare, finish)`. `spare` is room for the result on the device, and
    //! `finish(target)` queues the last pass, which writes it there or to an operand.
    template<typename TTag, bool Checked, typename TQueue, typename T, typename TDeliver>
    auto reduceMapped(TQueue const& queue, T const& init, auto const& op, auto mapped, TDeliver const& deliver)
    {
        if constexpr(TDeliver::waits)
            detail::requireNotRecording(queue, "a reduction that returns its result, unlike its ...Into form,");
        auto const combine = detail::binaryOf<TTag, T>(op);
        CompoundStep const step(queue);
        // A block keeps only the totals of its warps in shared memory.
        if constexpr(WorksInBlocks<TTag> && passesByValue<T>)
            return detail::reduceInBlocks<TTag, Checked>(queue, init, combine, mapped, deliver);
        else
            return detail::reduceInParts<TTag, Checked>(queue, init, combine, mapped, deliver);
    }

    //! The `deliver` of a reduction that waits and returns its result.
    template<typename TQueue>
    struct ReturnResult
    {
        static constexpr bool waits = true;

        TQueue const& queue;

        template<typename T>
        auto operator()(T* spare, auto const& finish) const -> T
        {
            finish(spare);
            return detail::fetch(queue, spare);
        }
    };

    //! The `deliver` of the `...Into` forms, which queues a write to the one element of `target`.
    template<typename TElements>
    struct StoreInView
    {
        static constexpr bool waits = false;

        TElements target;

        template<typename T>
        void operator()(T* /*spare*/, auto const& finish) const
        {
            static_assert(
                widens<T, ValueIn<TElements>>(),
                "The result view would narrow the accumulator: give its element the type of init.");
            finish(target);
        }
    };

    template<typename TTag, typename TQueue, typename TResult>
    auto storeIn(TQueue const& queue, TResult&& result)
    {
        auto target = detail::outputOf<TTag>(queue, std::forward<TResult>(result));
        if(target.owned.accessor.size() != 1)
            fail(
                "the result of a reduction needs one element, but has the extents ",
                alpaka::getExtents(target.owned.accessor));
        return StoreInView<decltype(target)>{std::move(target)};
    }

    //! The identity function, labelled so that errors and profiles call it "reduce".
    using ReduceIdentity = Labelled<TypeLabel<FoldTotals>, std::identity>;

    //! The kernel of `transformReduce`. `TUserAcc` is the accelerator that the function sees: it has the dimensions of
    //! the views as the user gave them, even if they are walked as one row.
    template<typename TUserAcc, typename TFunction>
    struct ApplyToElements
    {
        TFunction function;

        template<typename TAcc, typename TIndex, typename... TIns>
        ALPAKA_FN_AROUND_USER auto operator()(TAcc const&, TIndex const& index, TIns const&... ins) const
        {
            return detail::applyToElements<TUserAcc>(function, static_cast<Elem<TIns> const&>(ins[index])...);
        }

        template<typename TAcc, std::size_t Width, typename T, typename TCombine, typename... TIns>
        ALPAKA_FN_HOT auto operator()(TAcc const&, GroupAt<Width, T, TCombine> const& group, TIns const&... ins) const
            -> T
        {
            return foldLanes<T, Width>(group.combine, detail::readGroup<Width>(ins, Vec{group.first})...);
        }

    private:
        template<typename T, std::size_t Width, typename TCombine, typename... TPacks>
        ALPAKA_FN_HOT auto foldLanes(TCombine const& combine, TPacks const&... packs) const -> T
        {
            T total = detail::widen<T>(detail::applyToElements<TUserAcc>(function, packs[0]...));
            ALPAKA_UNROLL_ON_GPUS
            for(std::size_t lane = 1; lane != Width; ++lane)
                total = combine(total, detail::widen<T>(detail::applyToElements<TUserAcc>(function, packs[lane]...)));
            return total;
        }
    };

    template<typename TTag, bool Checked, typename TQueue, typename TLabelled, typename TFirst, typename... TOthers>
    auto reduceElements(
        TQueue const& queue,
        auto const& init,
        auto const& op,
        auto const& deliver,
        TLabelled const& function,
        TFirst first,
        TOthers... others)
    {
        (detail::requireSameExtents("transformReduce", first, others), ...);
        using Function = typename TLabelled::Kernel;
        static_assert(requireKernel<TTag, Function>());
        auto const kernel = function.on(ApplyToElements<AccOverElements<TTag, TFirst>, Function>{function.kernel});
        auto const reduceAll = [&](auto&& head, auto&&... rest)
        {
            constexpr auto width = Dim<OperandAccessor<decltype(head)>>::value == 1
                ? detail::
                      groupWidth<TTag, Checked, OperandAccessor<decltype(head)>, OperandAccessor<decltype(rest)>...>()
                : 1;
            std::size_t groups = 0;
            if constexpr(width != 1)
                if((detail::startsRowsAligned<width>(head.owned.accessor) && ...
                    && detail::startsRowsAligned<width>(rest.owned.accessor)))
                    groups = head.owned.accessor.size() / width;
            auto const extents = alpaka::getExtents(head.owned.accessor);
            auto mapped = detail::mapIndices<TTag, Checked, TQueue>(
                extents,
                kernel,
                std::forward<decltype(head)>(head),
                std::forward<decltype(rest)>(rest)...);
            Mapped<decltype(mapped.task), width> grouped{std::move(mapped.task), mapped.count, groups};
            return detail::reduceMapped<TTag, Checked>(queue, init, op, std::move(grouped), deliver);
        };
        return detail::inFewestDimensions(reduceAll, first, others...);
    }
} // namespace alpaka::detail

namespace alpaka
{
    template<typename TUserAcc, typename TFunction>
    struct IsKernelTriviallyCopyable<detail::ApplyToElements<TUserAcc, TFunction>>
        : IsKernelTriviallyCopyable<TFunction>
    {
    };

    //! Runs a `forEach`, and returns the reduction of `init` and of what `kernel(acc, index, args...)` returns.
    //!
    //! `extent`, `kernel` and `args` are those of a `forEach`, so the kernel may also write. `init` and `op` are those
    //! of `reduce`. It waits for the queue.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename T, typename... TArgs>
    auto forEachReduce(auto const& queue, auto const& extent, T init, auto op, auto kernel, TArgs&&... args) -> T
    {
        using TQueue = detail::Bare<decltype(queue)>;
        auto mapped = detail::mapIndices<TTag, Checked, TQueue>(extent, kernel, std::forward<TArgs>(args)...);
        if constexpr(detail::checksKernelEarly)
        {
            using Task = decltype(mapped.task);
            using Result = decltype(detail::callWithArgs<typename Task::Acc>(
                mapped.task.labelled.kernel,
                {},
                detail::stageAll(std::declval<typename Task::Setup&>(), mapped.task.captured),
                typename Task::Acc{},
                typename decltype(mapped.task.coverage)::KernelIndex{}));
            static_assert(detail::requireValue<Result>());
        }
        return detail::reduceMapped<TTag, Checked>(
            queue,
            init,
            op,
            std::move(mapped),
            detail::ReturnResult<TQueue>{queue});
    }

    //! Queues a `forEachReduce` that writes its value to `result`. It throws unless that view has exactly one element.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename TResult, typename... TArgs>
    void forEachReduceInto(
        TQueue const& queue,
        TResult&& result,
        auto const& extent,
        auto init,
        auto op,
        auto kernel,
        TArgs&&... args)
    {
        auto const store = detail::storeIn<TTag>(queue, std::forward<TResult>(result));
        auto mapped = detail::mapIndices<TTag, Checked, TQueue>(extent, kernel, std::forward<TArgs>(args)...);
        detail::reduceMapped<TTag, Checked>(queue, init, op, std::move(mapped), store);
    }

    //! Returns the reduction of `init` and of `function([acc,] elements...)` at each index of `views`.
    //!
    //! `init` and `op` are those of `reduce`. It waits for the queue, and throws if the views differ in their extents.
    //! Views without gaps count as one row, so short rows cost nothing. Unless it is checked, a GPU reads the numbers
    //! of such a row 16 bytes at a time, if every view starts at a multiple of that.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename T, typename... TViews>
    [[nodiscard]] auto transformReduce(TQueue const& queue, T init, auto op, auto function, TViews&&... views) -> T
    {
        return detail::reduceElements<TTag, Checked>(
            queue,
            init,
            op,
            detail::ReturnResult<TQueue>{queue},
            detail::labelled(function),
            detail::operandOf<TTag>(queue, std::forward<TViews>(views))...);
    }

    //! Queues a `transformReduce` that writes its value to `result`. It throws unless that view has exactly one
    //! element.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename TResult, typename... TViews>
    void transformReduceInto(
        TQueue const& queue,
        TResult&& result,
        auto init,
        auto op,
        auto function,
        TViews&&... views)
    {
        auto const store = detail::storeIn<TTag>(queue, std::forward<TResult>(result));
        detail::reduceElements<TTag, Checked>(
            queue,
            init,
            op,
            store,
            detail::labelled(function),
            detail::operandOf<TTag>(queue, std::forward<TViews>(views))...);
    }

    //! Combines `init` and all elements of `view` with `op`, and returns the result.
    //!
    //! The view has any rank and strides. `op` must be associative and commutative, and needs no identity: `init`
    //! counts once, and is the result for an empty view. It waits for the queue.
    //!
    //! The type of `init` is that of the accumulator. It must hold every value, or be the type that arithmetic on the
    //! two gives, or the call does not compile. That rule applies to each number in a `Vec`, `Complex`, `Located` or
    //! `std::pair`. A `bool` cannot hold a sum.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TView, typename T, typename TOp = std::plus<>>
    [[nodiscard]] auto reduce(auto const& queue, TView&& view, T init, TOp op = {}) -> T
    {
        return alpaka::transformReduce<TTag, Checked>(
            queue,
            init,
            op,
            detail::ReduceIdentity{},
            std::forward<TView>(view));
    }

    //! Queues a `reduce` that writes its value to `result`. It throws unless that view has exactly one element.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TResult, typename TView, typename TOp = std::plus<>>
    void reduceInto(auto const& queue, TResult&& result, TView&& view, auto init, TOp op = {})
    {
        alpaka::transformReduceInto<TTag, Checked>(
            queue,
            std::forward<TResult>(result),
            init,
            op,
            detail::ReduceIdentity{},
            std::forward<TView>(view));
    }
} // namespace alpaka
