#pragma once

// Copies and fills of host memory as workloads. Large ones are split as `forEach` splits their extents, so that each
// page is first touched by the thread that will use it, and lands on that thread's NUMA node.

#include "alpaka/launch/Parts.hpp"
#include "alpaka/mem/copy/HostCopy.hpp"
#include "alpaka/runtime/Workload.hpp"

namespace alpaka::detail
{
    //! The smallest copy or fill that is worth spreading over threads.
    inline constexpr std::size_t leastSharedBytes = std::size_t{1} << 20U;

    //! The elements of `accessor` within `box`.
    template<typename TAccessor>
    auto boxOf(TAccessor const& accessor, Box<Sizes<Dim<TAccessor>>> const& box)
    {
        using Result = BasicAccessorFor<
            Elem<TAccessor>,
            DynamicExtents<std::size_t, TAccessor::rank>,
            typename TAccessor::Space,
            1,
            larger(TAccessor::layout, Layout::rows)>;
        using Byte = std::conditional_t<std::is_const_v<Elem<TAccessor>>, std::byte const, std::byte>;
        auto* const first = reinterpret_cast<Byte*>(accessor.data()) + (box.first * accessor.pitches()).sum();
        return Result(Trusted{}, reinterpret_cast<Elem<TAccessor>*>(first), box.last - box.first, accessor.pitches());
    }

    struct HostTransfer : Workload
    {
        ALPAKA_FN_OUTLINED HostTransfer(
            decltype(runChunk) run,
            std::size_t elements,
            std::size_t elemBytes,
            AnyScheduler const* threads)
            : Workload{run, elements, 1, threads}
        {
            if(threads != nullptr && elements * elemBytes >= leastSharedBytes)
                workers = threads->workers();
            suitsAnyScheduler = workers == 1;
        }

        void operator()() const
        {
            workers == 1 ? runChunk(*this, 0, 0, count) : scheduler->run(*this);
        }
    };

    //! One type for all copies without gaps, so that a program compiles it once.
    struct DenseCopy : HostTransfer
    {
        std::byte* target;
        std::byte const* source;
        std::size_t elemBytes;

        template<typename TTarget, typename TSource>
        DenseCopy(TTarget const& to, TSource const& from, AnyScheduler const* threads)
            : HostTransfer(&copyChunk, to.size(), sizeof(Elem<TTarget>), threads)
            , target(reinterpret_cast<std::byte*>(to.data()))
            , source(reinterpret_cast<std::byte const*>(from.data()))
            , elemBytes(sizeof(Elem<TTarget>))
        {
        }

        void describe(StepReader& reader) const
        {
            reader.kind = StepReader::Kind::transfer;
            reader.indices = {IndexBox::line(count)};
            reader.readArray({detail::addressOf(target), elemBytes, true, 1, &count, &elemBytes});
            reader.readArray({detail::addressOf(source), elemBytes, false, 1, &count, &elemBytes});
            reader.isElementWise = true;
        }

        static void copyChunk(Workload const& base, std::size_t /*worker*/, std::size_t first, std::size_t last)
        {
            auto const& self = static_cast<DenseCopy const&>(base);
            auto const offset = first * self.elemBytes;
            std::memcpy(self.target + offset, self.source + offset, (last - first) * self.elemBytes);
        }
    };

    //! Target and source have the same extents, none of them 0. `threads` may be null.
    template<typename TTarget, typename TSource>
    struct StridedCopy : HostTransfer
    {
        TTarget target;
        TSource source;

        StridedCopy(TTarget const& to, TSource const& from, AnyScheduler const* threads)
            : HostTransfer(&copyChunk, to.size(), sizeof(Elem<TTarget>), threads)
            , target(to)
            , source(from)
        {
        }

        //! A copy that transposes is fast only in large boxes.
        void describe([[maybe_unused]] StepReader& reader) const
        {
            if constexpr(TTarget::rank != 0)
                if(target.pitches().back() == source.pitches().back())
                {
                    reader.readTarget(target);
                    reader(source);
                }
        }

        static void copyChunk(Workload const& base, std::size_t /*worker*/, std::size_t first, std::size_t last)
        {
            auto const& self = static_cast<StridedCopy const&>(base);
            detail::forEachBox(
                castVec<std::size_t>(self.target.extents()),
                first,
                last,
                [&](auto const& box)
                { detail::copyOnHost(detail::boxOf(self.target, box), detail::boxOf(self.source, box)); });
        }
    };

    template<typename TTarget, typename TSource>
    using HostCopy = std::conditional_t<
        larger(TTarget::layout, TSource::layout) == Layout::dense,
        DenseCopy,
        StridedCopy<TTarget, TSource>>;

    //! `TValue` is the element type, or `std::byte` to set every byte.
    template<typename TTarget, typename TValue>
    struct HostFill : HostTransfer
    {
        TTarget target;
        TValue value;

        HostFill(TTarget const& to, TValue const& given, AnyScheduler const* threads)
            : HostTransfer(&fillChunk, to.size(), sizeof(Elem<TTarget>), threads)
            , target(to)
            , value(given)
        {
        }

        void describe(StepReader& reader) const
        {
            reader.readTarget(target);
        }

        static void fillChunk(Workload const& base, std::size_t /*worker*/, std::size_t first, std::size_t last)
        {
            auto const& self = static_cast<HostFill const&>(base);
            if constexpr(TTarget::layout == Layout::dense)
                std::uninitialized_fill_n(
                    reinterpret_cast<TValue*>(self.target.data() + first),
                    (last - first) * sizeof(Elem<TTarget>) / sizeof(TValue),
                    TValue(self.value));
            else
                detail::forEachBox(
                    castVec<std::size_t>(self.target.extents()),
                    first,
                    last,
                    [&](auto const& box) { detail::fillOnHost(detail::boxOf(self.target, box), self.value); });
        }
    };
} // namespace alpaka::detail
