#pragma once

// What kernel arguments can ask of a launch, and what they are given in its threads.

#include "alpaka/kernel/Block.hpp"
#include "alpaka/mem/accessor/OwnedAccessor.hpp"
#include "alpaka/mem/copy/CopyPlan.hpp"
#include "alpaka/mem/copy/Footprint.hpp"
#include "alpaka/model/Queue.hpp"

namespace alpaka
{
    //! The most bytes that all asConstant arguments of one launch may have together, on every back-end.
    inline constexpr std::size_t constantMemBytes = 16384;

    //! Flags for `KernelArg::needs`. A launch pays only for what one of its arguments needs.
    namespace need
    {
        inline constexpr unsigned shared = 1; //!< Shared memory, in ThreadResources::shared.
        inline constexpr unsigned slots = 2; //!< A slot and scratch memory for each running thread.
        inline constexpr unsigned constants = 4; //!< Constant data, in ThreadResources::constants.
        inline constexpr unsigned aliasCheck = 8; //!< The check that no immutable argument overlaps a writable one.
    } // namespace need

    //! What `KernelArg::bind` is given in the kernel's thread. Only the members that the argument `needs` are set.
    struct ThreadResources
    {
        std::byte* shared = nullptr; //!< The block's dynamic shared memory.
        std::byte const* constants = nullptr; //!< The launch's constant data.
        //! This thread's scratch memory; or that of all slots, if the back-end `interleavesScratch`.
        std::byte* scratch = nullptr;
        std::size_t slot = 0; //!< A number that no other running thread of the launch has.
        std::size_t slotCount = 0; //!< The number of slots, which is above every `slot`.
    };

    namespace detail
    {
        //! The size and alignment of an area from which `take` hands out aligned offsets, in order.
        struct Reservations
        {
            std::size_t bytes = 0;
            std::size_t alignment = 1;

            auto take(std::size_t size, std::size_t pieceAlignment) -> std::size_t
            {
                auto const offset = size == 0 ? 0 : roundUp(bytes, pieceAlignment);
                bytes = larger(bytes, saturatingSum(offset, size));
                alignment = larger(alignment, pieceAlignment);
                return offset;
            }
        };

        //! A `TAccessor` whose address is not known until `bind`: its offset in an area of the launch, and its extents.
        template<typename TAccessor>
        struct PendingAccessor
        {
            std::size_t offset;
            typename TAccessor::Shape extents;
        };

        template<typename TAccessor>
        auto place(Reservations& area, typename TAccessor::Shape const& extents) -> PendingAccessor<TAccessor>
        {
            auto const bytes = saturatingProduct(countOf(extents.toVec()), sizeof(Elem<TAccessor>));
            return {area.take(bytes, TAccessor::alignment), extents};
        }

        template<typename TAccessor, typename TByte>
        ALPAKA_FN_HOT auto denseAt(TByte* area, PendingAccessor<TAccessor> const& pending) -> TAccessor
        {
            return {Trusted{}, reinterpret_cast<Elem<TAccessor>*>(area + pending.offset), pending.extents.toVec()};
        }

        //! A copy into the launch's constant data. The back-end sets the plan's target.
        struct ConstantUpload
        {
            std::size_t offset;
            CopyPlan plan;
        };

        //! Finds overlaps between the immutable and the writable arguments of a launch. Up to 16 take no allocation.
        class AliasChecker
        {
        public:
            //! Returns true if an earlier argument overlaps this one and only one of the two is immutable. Otherwise
            //! adds it.
            ALPAKA_FN_OUTLINED auto addOrFindConflict(Footprint const& footprint, bool immutable) -> bool
            {
                for(std::size_t i = 0; i != m_count; ++i)
                    if(auto const& earlier = i < inlineCapacity ? m_inline[i].argument : m_overflow[i - inlineCapacity];
                       earlier.immutable != immutable && earlier.footprint.provablyOverlaps(footprint))
                        return true;
                if(m_count < inlineCapacity)
                    std::construct_at(&m_inline[m_count].argument, Argument{footprint, immutable});
                else
                    m_overflow.push_back({footprint, immutable});
                ++m_count;
                return false;
            }

        private:
            struct Argument
            {
                Footprint footprint;
                bool immutable;
            };

            union ArgumentStorage
            {
                ArgumentStorage() // NOLINT(modernize-use-equals-default): that one would be deleted.
                {
                }

                Argument argument;
            };

            static constexpr std::size_t inlineCapacity = 16;

            std::size_t m_count = 0;
            ArgumentStorage m_inline[inlineCapacity];
            std::vector<Argument> m_overflow;
        };

        template<bool Wanted, typename T>
        using OnlyIf = std::conditional_t<Wanted, T, Nothing>;
    } // namespace detail

    //! What `KernelArg::stage` is given on the host, to learn about a launch and to reserve memory in it.
    template<typename TAcc, bool Checked, unsigned Needs>
    class Launch
    {
    public:
        using Acc = TAcc; //!< The accelerator that the kernel will receive.
        static constexpr bool checked = Checked || Dev<TAcc>::alwaysChecked; //!< Whether accessors check bounds.
        static constexpr unsigned needs = Needs; //!< The flags from alpaka::need of all arguments together.

        explicit Launch(Dev<TAcc> const& dev) : device(dev)
        {
        }

        template<concepts::Queue TQueue>
        explicit Launch(TQueue const& queue) : device(alpaka::getDev(queue))
                                             , use(queue)
        {
        }

        //! Throws if the same elements reach the kernel both writable and through `asImmutable`.
        template<typename TAccessor>
        void noteAccess([[maybe_unused]] TAccessor const& accessor)
        {
            constexpr bool immutable = TAccessor::mode == detail::Mode::immutable;
            if constexpr((Needs & need::aliasCheck) != 0 && (immutable || !std::is_const_v<Elem<TAccessor>>))
                if(m_aliasChecker.addOrFindConflict(detail::Footprint(accessor), immutable))
                    detail::fail(
                        "an argument of the extents ",
                        accessor.extents(),
                        " overlaps another, and one is immutable while the other is writable");
        }

        Dev<TAcc> device; //!< The device that will run the kernel.
        detail::MemoryUse use; //!< The memory that the arguments reach, for the queue to track.
        //! The launch's label, which the queue passes to the profiler.
        detail::Activity activity;
        //! The dynamic shared memory that is reserved for each block.
        detail::Reservations shared;
        //! The scratch memory that is reserved for each running thread.
        detail::Reservations scratch;
        //! The constant memory that is reserved for the launch.
        detail::Reservations constants;
        //! The copies that fill that constant memory.
        [[no_unique_address]] detail::OnlyIf<(Needs & need::constants) != 0, std::vector<detail::ConstantUpload>>
            uploads;
        //! An address in each of their sources that is host memory which earlier work may write.
        [[no_unique_address]] detail::OnlyIf<(Needs & need::constants) != 0, std::vector<void const*>> hostSources;

    private:
        detail::OnlyIf<(Needs & need::aliasCheck) != 0, detail::AliasChecker> m_aliasChecker;
    };
} // namespace alpaka
