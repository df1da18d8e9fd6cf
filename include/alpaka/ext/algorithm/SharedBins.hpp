#pragma once

// A scatter on a GPU, to bins that fit a block's shared memory.

#include "alpaka/ext/algorithm/FoldInBlocks.hpp"
#include "alpaka/launch/SharedView.hpp"

namespace alpaka::detail
{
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
} // namespace alpaka::detail

template<typename TAccessor>
struct alpaka::trait::KernelArg<alpaka::detail::SharedBins<TAccessor>>
{
    ALPAKA_FN_HOT static auto bind(ThreadResources const& resources, detail::SharedBins<TAccessor> const& bins)
        -> TAccessor
    {
        return {detail::Trusted{}, reinterpret_cast<Elem<TAccessor>*>(resources.shared), bins.shape.toVec()};
    }
};
