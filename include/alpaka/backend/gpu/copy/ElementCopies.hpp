#pragma once

// Which copies are left to a kernel, because a copy engine is slow at single elements.

#include "alpaka/backend/gpu/copy/Copies.hpp"
#include "alpaka/runtime/ElementKernels.hpp"

namespace alpaka::detail
{
    //! Whether the elements are contiguous along some dimension.
    template<typename TAccessor>
    auto hasNeighbours(TAccessor const& accessor) -> bool
    {
        for(std::size_t d = 0; d != TAccessor::rank; ++d)
            if(accessor.extents()[d] > 1 && accessor.pitches()[d] == sizeof(Elem<TAccessor>))
                return true;
        return false;
    }

    //! The pitches of dense memory whose dimensions nest as those of `accessor` do.
    template<typename TAccessor>
    auto densePitchesLike(TAccessor const& accessor) -> Sizes<Dim<TAccessor>>
    {
        auto const given = accessor.pitches();
        auto pitches = Sizes<Dim<TAccessor>>::all(sizeof(Elem<TAccessor>));
        for(std::size_t d = 0; d != TAccessor::rank; ++d)
            for(std::size_t inner = 0; inner != TAccessor::rank; ++inner)
                if(given[inner] < given[d] || (given[inner] == given[d] && inner > d))
                    pitches[d] *= static_cast<std::size_t>(accessor.extents()[inner]);
        return pitches;
    }

    //! A strided copy between host and device, through a dense device buffer that is laid out like the host's side. The
    //! copy engine fills or empties that buffer, and a kernel rearranges the elements.
    template<typename TQueue, typename TTarget, typename TSource>
    void copyRearranged(TQueue const& queue, TTarget const& target, TSource const& source)
    {
        using T = Elem<TTarget>;
        using Staged = BasicAccessorFor<T, typename TTarget::Shape, space::Global, 1, Layout::strided>;
        auto memory = queue.allocateForStep(saturatingProduct(target.size(), sizeof(T)), alignof(T));
        auto const stagedLike = [&](auto const& onHost)
        {
            return Staged(Trusted{}, static_cast<T*>(memory.get()), target.extents(), detail::densePitchesLike(onHost));
        };
        if constexpr(std::is_same_v<MemorySpace<TSource>, space::Host>)
        {
            auto const staged = stagedLike(source);
            detail::issueCopy(queue.device(), queue.native(), detail::planCopy(staged, source), CopyKind::hostToDevice);
            detail::copyElements<RawOf<T>, TTarget::rank>(queue, detail::planCopy(target, staged));
        }
        else
        {
            auto const staged = stagedLike(target);
            detail::copyElements<RawOf<T>, TTarget::rank>(queue, detail::planCopy(staged, source));
            detail::issueCopy(queue.device(), queue.native(), detail::planCopy(target, staged), CopyKind::deviceToHost);
        }
        queue.dropInOrder(std::move(memory));
    }

    //! Queues a copy in the way that suits its strides.
    template<typename TQueue, typename TTarget, typename TSource>
    void issueByStrides(TQueue const& queue, TTarget const& target, TSource const& source)
    {
        using To = MemorySpace<TTarget>;
        using From = MemorySpace<TSource>;
        constexpr bool upload = std::is_same_v<From, space::Host>;
        auto const dev = queue.device();
        auto const plan = detail::planCopy(target, source);
        if constexpr(larger(TTarget::layout, TSource::layout) == Layout::strided && RunsLibraryKernels<Dev<TQueue>>)
        {
            if(plan.rank != 0 && plan.runBytes == sizeof(Elem<TTarget>))
            {
                if constexpr(inDeviceMemory<To> && inDeviceMemory<From>)
                {
                    if(dev.reaches(target.data()) && dev.reaches(source.data()))
                        return detail::copyElements<RawOf<Elem<TTarget>>, larger<std::size_t>(TTarget::rank, 1)>(
                            queue,
                            plan);
                }
                // From two axes on, the copy engine would need a call for each line.
                else if constexpr(TTarget::rank >= 2 && (upload || std::is_same_v<To, space::Host>))
                    if(plan.rank >= 2
                       && (upload ? detail::hasNeighbours(source) && dev.reaches(target.data())
                                  : detail::hasNeighbours(target) && dev.reaches(source.data())))
                        return detail::copyRearranged(queue, target, source);
            }
        }
        if constexpr(std::is_same_v<To, space::Global> && std::is_same_v<From, space::Global>)
            if(auto const peers = detail::peersOf<typename Dev<TQueue>::Api>(target.data(), source.data()))
            {
                detail::connectPeers(dev, *peers);
                if(!queue.isInGraph())
                    return detail::issueCopy(dev, queue.native(), plan, CopyKind::deviceToDevice, peers);
            }
        detail::issueCopy(dev, queue.native(), plan, copyKindOf<To, From>());
    }

    //! Queues a copy with at least one side off the host. Nothing is kept alive.
    template<typename TQueue, typename TTarget, typename TSource>
    void issueAnyCopy(TQueue const& queue, TTarget const& target, TSource const& source)
    {
        auto const issue = [&] { detail::issueByStrides(queue, target, source); };
        [[maybe_unused]] auto* const recording = queue.recorder();
        if constexpr(std::is_same_v<MemorySpace<TSource>, space::Host>)
            recording != nullptr ? recording->noteCopyFrom(source.data())
                                 : queue.stream().beforeCopyFrom(source.data());
        else if constexpr(std::is_same_v<MemorySpace<TTarget>, space::Host>)
        {
            if(recording == nullptr)
                return queue.stream().copyTo(target.data(), issue);
            recording->noteCopyTo(target.data());
        }
        issue();
    }
} // namespace alpaka::detail
