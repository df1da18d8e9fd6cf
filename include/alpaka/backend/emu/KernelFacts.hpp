#pragma once

// What the emulator's checks know of a launch, without its types.

#include "alpaka/launch/Job.hpp"

namespace alpaka::detail
{
    //! Names a kernel and its *invocations* in messages. An invocation is one call of the kernel: a thread of the grid,
    //! or an index of `forEach`. Invocations are numbered in row-major order.
    struct KernelFacts
    {
        using Numbers = std::vector<std::ptrdiff_t>;

        std::string name;
        bool hasBlocks = false;
        Numbers blocks;
        //! The extents of a block, or of the index space of `forEach`.
        Numbers extents;
        Numbers firstIndex;
        //! Whether the kernel has a `threadSlot` or `threadScratch`, so that one thread runs several invocations.
        bool hasSlots = false;
        //! In `forEachSimd` an invocation is this many indices of a row, and the row's first invocation lacks `skipped`
        //! of them.
        std::ptrdiff_t lanes = 1;
        std::ptrdiff_t skipped = 0;

        template<typename TJob>
        static auto of(TJob const& job) -> KernelFacts
        {
            auto const name = detail::kernelNameOf(job);
            constexpr bool slots = (TJob::needs & need::slots) != 0;
            if constexpr(TJob::Acc::hasBlocks)
                return {name, true, numbers(job.blocks.toVec()), numbers(job.threads.toVec()), {}, slots};
            else
            {
                KernelFacts facts{name, false, {}, numbers(job.extents), numbers(job.first), slots};
                if constexpr(TJob::lanes != 0)
                {
                    facts.lanes = TJob::lanes;
                    facts.skipped = static_cast<std::ptrdiff_t>(job.skipped());
                }
                return facts;
            }
        }

        [[nodiscard]] auto describe(std::uint64_t invocation) const -> std::string
        {
            if(!hasBlocks)
                return "index " + text(indexOf(invocation));
            auto const thread = peel(invocation, extents);
            return message("block ", text(peel(invocation, blocks)), ", thread ", text(thread));
        }

        //! Of a `forEach`. In `forEachSimd` it is the invocation's first.
        [[nodiscard]] auto indexOf(std::uint64_t invocation) const -> Numbers
        {
            auto inner = peel(invocation, extents);
            if(!inner.empty() && inner.back() != 0)
                inner.back() = inner.back() * lanes - skipped;
            for(std::size_t d = 0; d != inner.size(); ++d)
                inner[d] += firstIndex[d];
            return inner;
        }

        static auto text(Numbers const& values) -> std::string
        {
            std::string list;
            for(auto const value : values)
                list += message(list.empty() ? "" : ", ", value);
            return "(" + list + ")";
        }

    private:
        template<typename TVec>
        static auto numbers(TVec const& vec) -> Numbers
        {
            auto const wide = castVec<std::ptrdiff_t>(vec);
            return Numbers(wide.begin(), wide.end());
        }

        //! Returns the index within `sizes` of a row-major position, and divides the position by their product.
        static auto peel(std::uint64_t& position, Numbers sizes) -> Numbers
        {
            for(auto d = sizes.size(); d-- != 0;)
            {
                auto const size = static_cast<std::uint64_t>(sizes[d]);
                sizes[d] = static_cast<std::ptrdiff_t>(position % size);
                position /= size;
            }
            return sizes;
        }
    };
} // namespace alpaka::detail
