#pragma once

// `fill` and `memset` of device memory. Neither uses the runtimes' 2-D memset: ROCm cannot capture that before 6.2, and
// sets only the first row of memory that the host can reach.

#include "alpaka/backend/gpu/copy/Copies.hpp"
#include "alpaka/runtime/ElementKernels.hpp"

namespace alpaka::detail
{
    //! The value as plain words: by itself if a kernel or a memset can take it, or else on the heap, for a copy.
    template<typename TApi, typename TValue>
    auto fillValueOf(TValue const& value)
    {
        using Raw = RawOf<TValue>;
        if constexpr(sizeof(Raw) == 1 || (RunsLibraryKernels<DevGpu<TApi>> && passesByValue<Raw>))
            return detail::bitCast<Raw>(value);
        else
            return std::make_shared<Raw const>(detail::bitCast<Raw>(value));
    }

    //! What a queued fill must keep alive of that.
    template<typename TGiven>
    auto ownerOfFillValue([[maybe_unused]] TGiven const& given)
    {
        if constexpr(std::is_trivially_copyable_v<TGiven>)
            return Nothing{};
        else
            return given;
    }

    //! Queues copies of the first `bytes` of the plan's target over all the rest. Each copy doubles what is done.
    template<typename TQueue>
    void repeatStart(TQueue const& queue, CopyPlan const& plan, std::size_t bytes)
    {
        CopyPlan done{plan.target, plan.target, bytes};
        auto const extend = [&](std::size_t count, std::size_t pitch)
        {
            auto const times = [&](std::size_t copies)
            {
                auto repeated = done;
                repeated.add({copies, pitch, pitch});
                repeated.simplify();
                return repeated;
            };
            for(std::size_t filled = 1; filled < count; filled *= 2)
            {
                auto next = times(smaller(filled, count - filled));
                next.target += filled * pitch;
                detail::issueCopy(queue.device(), queue.native(), next, CopyKind::byAddress);
            }
            done = times(count);
        };
        extend(plan.runBytes / bytes, bytes);
        for(std::size_t axis = 0; axis != plan.rank; ++axis)
            extend(plan.axes[axis].count, plan.axes[axis].targetPitch);
    }

    //! Queues a fill with the result of `fillValueOf`, which for a memset is one byte. Nothing is kept alive.
    template<typename TQueue, typename TTarget, typename TGiven>
    void issueFill(TQueue const& queue, TTarget const& target, TGiven const& value)
    {
        using Api = typename Dev<TQueue>::Api;
        constexpr bool isDense = TTarget::layout == Layout::dense || TTarget::rank == 0;
        auto const plan = detail::planCopy(target, target);
        if constexpr(!std::is_trivially_copyable_v<TGiven>)
        {
            CopyPlan const first{plan.target, reinterpret_cast<std::byte const*>(value.get()), sizeof *value};
            detail::issueCopy(queue.device(), queue.native(), first, CopyKind::byAddress);
            detail::repeatStart(queue, plan, sizeof *value);
        }
        else if constexpr(sizeof(TGiven) != 1)
            detail::fillElements<isDense ? 1 : TTarget::rank>(queue, plan, value);
        else
        {
            // The bytes of a strided element are one more dimension.
            constexpr auto rank = isDense ? 1 : TTarget::rank + (TTarget::layout == Layout::strided ? 1 : 0);
            if constexpr(RunsLibraryKernels<Dev<TQueue>> && rank > 1)
                if(plan.rank != 0)
                    return detail::fillElements<rank>(queue, plan, value);
            detail::check<Api>(Api::set(plan.target, value.words[0], plan.runBytes, queue.native()), "set memory");
            detail::repeatStart(queue, plan, plan.runBytes);
        }
    }
} // namespace alpaka::detail
