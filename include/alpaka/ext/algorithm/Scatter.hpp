#pragma once

// Histograms and deposition, where many indices add to few bins. To avoid contention, threads add to zeroed copies of
// the bins, which are summed afterwards. Each CPU thread has a copy of its own, and needs no atomics; with few indices
// it keeps a log instead. GPUs and the emulator add atomically to shared copies. A GPU first collects bins of up to
// 48 KiB in each block's shared memory.

#include "alpaka/ext/algorithm/FoldInBlocks.hpp"
#include "alpaka/ext/algorithm/host/BinLogs.hpp"
#include "alpaka/launch/SharedView.hpp"

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool isBinValue = AtomicValue<T> && sizeof(T) >= 4;

    template<typename T>
    inline constexpr bool isBinValue<Complex<T>> = AtomicValue<T>;

    //! The memory space of the library's own GPU allocations, which are known not to be mapped or managed host memory.
    struct LibraryDeviceMemory
    {
    };

    //! An element in that memory, on a target that adds faster there.
    template<typename T>
    struct DeviceAtomicElement : AtomicElement<T>
    {
        using AtomicElement<T>::AtomicElement;
        using AtomicElement<T>::operator=;

        ALPAKA_FN_HOT void operator+=(T value) const
        {
            detail::atomicUpdate<AtomicAddInDeviceMemory>(this->m_target, value);
        }

        ALPAKA_FN_HOT void operator-=(T value) const
        {
            *this += -value;
        }
    };

    template<typename T>
        requires HasAtomicInstruction<AtomicAddInDeviceMemory, T>
    struct AtomicElementIn<LibraryDeviceMemory, T> : std::type_identity<DeviceAtomicElement<T>>
    {
    };

    //! BinCopies without its `trait::KernelArg`, so that a kernel receives all copies.
    template<typename T, typename TShape>
    struct AllBinCopies : BinCopies<T, TShape>
    {
    };

    //! What a scatter's kernel receives.
    template<typename TAcc, typename T, typename TShape, bool Checked>
    using BinAccessor = BasicAccessorFor<
        T,
        TShape,
        std::conditional_t<RunsDeviceCode<TAcc>, LibraryDeviceMemory, alpaka::MemorySpace<TAcc>>,
        1,
        Layout::dense,
        HooksOf<TAcc>::sharesBinCopies ? Mode::atomic : Mode::plain,
        Checked>;

    template<typename TAccessor>
    struct StagedBinCopies : BinCopies<Elem<TAccessor>, typename TAccessor::Shape>
    {
    };

    //! Wraps a kernel so that it indexes its copy of the bins from the origin of the caller's bins.
    template<typename TKernel, typename TOrigin>
    struct BinsFromOrigin
    {
        TKernel kernel;
        TOrigin origin;

        template<typename TAcc, typename TIndex, typename TBins, typename... TArgs>
        ALPAKA_FN_AROUND_USER void operator()(
            TAcc const& acc,
            TIndex const& index,
            TBins const& bins,
            TArgs const&... args) const
        {
            OriginAccessor<TBins> const shifted(bins, origin);
            detail::callUser<TAcc>(kernel, acc, index, shifted, args...);
        }
    };

    template<typename TBins, typename TKernel>
    auto withBinOrigin([[maybe_unused]] TBins const& bins, TKernel const& kernel)
    {
        auto labelled = detail::labelled(kernel);
        if constexpr(HasOrigin<TBins>)
            return labelled.on(BinsFromOrigin<typename LabelledOf<TKernel>::type::Kernel, Offsets<Dim<TBins>>>{
                labelled.kernel,
                bins.origin()});
        else
            return labelled;
    }

    //! The shared memory that a block gets on every GPU without opting in to more.
    inline constexpr std::size_t mostSharedBinBytes = std::size_t{48} * 1024;

    //! As a kernel argument, it arrives as a `TAccessor` of the launch's first shared view.
    template<typename TAccessor>
    struct SharedBins
    {
        typename TAccessor::Shape shape;
    };

    //! Each block scatters its share of the indices to `bins` in shared memory, then adds those to one of the copies in
    //! device memory.
    template<typename TAccessor>
    struct ScatterInBlocks
    {
        template<typename TAcc, typename TBins, typename TCopies, typename TValues>
        ALPAKA_FN_HOT void operator()(
            TAcc const& acc,
            std::size_t block,
            TBins const& bins,
            TCopies const& copies,
            TValues const& scatter) const
        {
            auto const thread = detail::threadNumber(acc);
            auto const size = static_cast<unsigned>(bins.size());
            for(auto i = thread; i < size; i += algorithmThreads)
                bins[i] = Elem<TBins>{};
            alpaka::syncBlockThreads(acc);

            auto const stride = alpaka::getWorkDiv<Grid, Blocks>(acc)[0] * algorithmThreads;
            auto position = block * algorithmThreads + thread;
            StridedSteps steps(scatter.job.extents, position, stride);
            for(auto const count = scatter.job.extents.prod(); position < count; position += stride)
                scatter.run(scatter.job.indexAt(steps.next()));
            alpaka::syncBlockThreads(acc);

            auto* const copy = copies.copy(block);
            for(auto i = thread; i < size; i += algorithmThreads)
                if(bins[i] != Elem<TBins>{})
                    detail::elementAt<Mode::atomic, typename TAccessor::Space>(copy + i) += bins[i];
        }
    };

    template<typename TTag, bool Checked, typename TQueue, typename T, typename TShape, typename... TArgs>
    void scatterTo(
        TQueue const& queue,
        BinCopies<T, TShape> const& copies,
        auto const& extent,
        auto const& kernel,
        TArgs&&... args)
    {
        if constexpr(WorksInBlocks<TTag> && HooksOf<TTag>::sharesBinCopies)
            if(auto const size = countOf(copies.shape.toVec()); size <= mostSharedBinBytes / sizeof(T))
            {
                using Accessor = BinAccessor<TTag, T, TShape, Checked>;
                auto mapped = detail::mapIndices<TTag, Checked, TQueue>(
                    extent,
                    kernel,
                    SharedBins<Accessor>{copies.shape},
                    std::forward<TArgs>(args)...);
                // A block zeroes and reads all bins, which pays only if it has as many indices.
                auto const indicesPerThread = core::divCeil(larger<std::size_t>(size, 1), algorithmThreads);
                auto const threads = core::divCeil(mapped.count, indicesPerThread);
                auto const inBlocks = mapped.runBy(ScatterInBlocks<Accessor>{});
                detail::forResidentBlocks<TTag, Checked>(
                    queue,
                    detail::mostAlgorithmBlocks<TTag>(alpaka::getDev(queue), threads),
                    size * sizeof(T),
                    inBlocks,
                    alpaka::declareSharedView<T>(size),
                    AllBinCopies<T, TShape>{copies},
                    std::move(mapped));
                return;
            }
        alpaka::forEach<TTag, Checked>(queue, extent, kernel, copies, std::forward<TArgs>(args)...);
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! A complex bin of `forEachScatter`. Each of its two parts is updated atomically, which is all that a sum needs.
    template<typename T>
    class AtomicElement<Complex<T>>
    {
    public:
        ALPAKA_FN_HOT explicit AtomicElement(Complex<T>* target) : m_parts(reinterpret_cast<T*>(target))
        {
        }

        ALPAKA_FN_HOT void operator+=(Complex<T> const& value) const
        {
            detail::elementAt<AccessKind::atomic, detail::LibraryDeviceMemory>(m_parts) += value.real();
            detail::elementAt<AccessKind::atomic, detail::LibraryDeviceMemory>(m_parts + 1) += value.imag();
        }

        ALPAKA_FN_HOT void operator-=(Complex<T> const& value) const
        {
            *this += -value;
        }

    private:
        T* m_parts;
    };

    template<typename TKernel, typename TOrigin>
    struct IsKernelTriviallyCopyable<detail::BinsFromOrigin<TKernel, TOrigin>> : IsKernelTriviallyCopyable<TKernel>
    {
    };

    template<typename T, typename TShape>
    struct trait::KernelArg<detail::BinCopies<T, TShape>>
    {
        static constexpr unsigned needs = need::slots;

        template<typename TLaunch>
        static auto stage(TLaunch& /*launch*/, detail::BinCopies<T, TShape> const& copies)
        {
            using Accessor = detail::BinAccessor<typename TLaunch::Acc, T, TShape, TLaunch::checked>;
            return detail::StagedBinCopies<Accessor>{copies};
        }

        template<typename TAccessor>
        ALPAKA_FN_HOT static auto bind(
            ThreadResources const& resources,
            detail::StagedBinCopies<TAccessor> const& copies) -> TAccessor
        {
            constexpr bool shared = TAccessor::mode == detail::Mode::atomic;
            auto* const first = shared ? copies.copy(resources.slot) : copies.first + resources.slot * copies.stride;
            return {detail::Trusted{}, first, copies.shape.toVec()};
        }
    };

    template<typename TAccessor>
    struct trait::KernelArg<detail::SharedBins<TAccessor>>
    {
        ALPAKA_FN_HOT static auto bind(ThreadResources const& resources, detail::SharedBins<TAccessor> const& bins)
            -> TAccessor
        {
            return {detail::Trusted{}, reinterpret_cast<Elem<TAccessor>*>(resources.shared), bins.shape.toVec()};
        }
    };

    //! Queues a `forEach` of `kernel(acc, index, bins, args...)`, in which any index may add to any element of `bins`.
    //!
    //! The kernel may use `+=`, `-=`, `++` and `--` on those elements, and nothing else. The sums are added to what
    //! `bins` holds. `bins` is a view of any rank and strides, and keeps its origin. Its elements are integers or
    //! floats of 32 or 64 bits, or `Complex`.
    //!
    //! It zeroes and sums temporary copies of the bins. A CPU takes one copy for each thread; with fewer indices than
    //! bins, it also takes a pointer and a value for each bin, and its time grows with the updates alone. A GPU takes
    //! up to 64 copies, which fit within 2 MiB if there are several. There `asAtomic` is faster for few updates.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TQueue, typename TBins, typename... TArgs>
    void forEachScatter(TQueue const& queue, TBins&& bins, auto const& extent, auto const& kernel, TArgs&&... args)
    {
        using namespace detail;
        auto const scatter = detail::withBinOrigin(bins, kernel);
        auto const target = detail::outputOf<TTag>(queue, std::forward<TBins>(bins));
        using T = ValueIn<decltype(target)>;
        static_assert(
            isBinValue<T>,
            "alpaka::forEachScatter needs bins of integers or floats of 32 or 64 bits, or Complex ones.");
        auto const shape = detail::toExtents<Idx<OperandAccessor<decltype(target)>>>(target.owned.accessor);
        using Shape = Bare<decltype(shape)>;

        // Against false sharing. Copies that threads share anyway need only keep pairs of cache lines apart.
        constexpr auto gap = (HooksOf<TTag>::sharesBinCopies ? 128 : prefetchReachBytes) / sizeof(T);
        auto const dev = alpaka::getDev(queue);
        auto const size = countOf(shape.toVec());
        auto const stride = roundUp(size, gap) + gap;
        auto const count = HooksOf<TTag>::template countOfBinCopies<TTag>(dev, stride * sizeof(T));
        CompoundStep const step(queue);
        Temporary<T> const memory(queue, saturatingProduct(count, stride));
        BinCopies<T, Shape> const copies{memory.data(), count, stride, shape};

        if constexpr(!HooksOf<TTag>::sharesBinCopies && !Checked)
            if(auto const space = detail::indexSpaceOf(extent); space.count() < size)
                return detail::scatterThroughLogs<TTag>(
                    queue,
                    target,
                    copies,
                    space,
                    scatter,
                    std::forward<TArgs>(args)...);

        auto const zeroed = HooksOf<TTag>::template partsOfBins<TTag>(dev, count * stride, 1);
        auto const summed = HooksOf<TTag>::template partsOfBins<TTag>(dev, size, count);
        alpaka::forEach<TTag, false>(queue, zeroed.count, ZeroBinCopies{}, zeroed, memory.data());
        detail::scatterTo<TTag, Checked>(queue, copies, extent, scatter, std::forward<TArgs>(args)...);
        alpaka::forEach<TTag, Checked>(queue, summed.count, SumBinCopies<T, Shape>{copies}, summed, target);
    }
} // namespace alpaka
