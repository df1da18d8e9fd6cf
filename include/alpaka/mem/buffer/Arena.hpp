#pragma once

// Many typed arrays in one allocation.

#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/mem/view/Views.hpp"

#include <tuple>

namespace alpaka
{
    //! The element type and shape of one dense array, as `section` returns them.
    template<typename TElem, typename TExtents>
    struct Section
    {
        TExtents extents; //!< The array's sizes.
    };

    //! Describes one array for `allocBufs` or `arenaBytes`. It throws if a size is negative or does not fit the index
    //! type.
    template<typename TElem, typename TIdx = void, typename TExtent>
    [[nodiscard]] auto section(TExtent const& extent)
    {
        static_assert(detail::requireExtent<TExtent>());
        auto const extents = detail::toExtents<detail::IdxOr<TIdx, TExtent>>(extent);
        return Section<TElem, detail::Bare<decltype(extents)>>{extents};
    }

    namespace detail
    {
        //! Appends a section to the `used` bytes and returns its offset. Sizing and carving both go through here.
        template<typename TDev, typename TElem, typename TExtents>
        auto placeSection(std::size_t& used, Section<TElem, TExtents> const& section) -> std::size_t
        {
            auto const extents = section.extents.toVec();
            auto const bytes = detail::bytesOf(extents, sizeof(TElem), detail::rowBytesOf(extents, sizeof(TElem)));
            if(bytes == 0)
                return 0;
            auto const offset = roundUp(used, larger(alignmentOf<TDev>, alignof(TElem)));
            if(saturatingSum(offset, bytes) == maxOf<std::size_t>)
                fail(bytes, " bytes after ", used, " are more than a size_t can count");
            used = offset + bytes;
            return offset;
        }

        template<typename TAccessor, typename TElem, typename TExtents>
        auto sectionAt(void* base, std::size_t offset, Section<TElem, TExtents> const& section) -> TAccessor
        {
            auto const extents = typename TAccessor::Shape(section.extents.toVec()).toVec();
            auto* const first = reinterpret_cast<TElem*>(static_cast<std::byte*>(base) + offset);
            return {Trusted{}, first, extents, densePitches(extents, sizeof(TElem))};
        }
    } // namespace detail

    //! Returns the size of the smallest Arena from which these sections can be taken in this order.
    template<concepts::Device TDev, typename... TElems, typename... TExtents>
    [[nodiscard]] auto arenaBytes(TDev const& /*dev*/, Section<TElems, TExtents> const&... sections) -> std::size_t
    {
        std::size_t used = 0;
        (detail::placeSection<TDev>(used, sections), ...);
        return used;
    }

    //! Returns a tuple of dense buffers in one allocation, each aligned as if allocated alone. The last of them frees
    //! the memory. It throws as `allocBuf` does.
    template<concepts::Device TDev, typename... TElems, typename... TExtents>
    [[nodiscard]] auto allocBufs(TDev const& dev, Section<TElems, TExtents> const&... sections)
        -> std::tuple<detail::BufFor<TDev, TElems, TExtents>...>
    {
        std::size_t alignment = alignmentOf<TDev>;
        ((alignment = detail::larger(alignment, alignof(TElems))), ...);
        auto const memory = dev.allocate(alpaka::arenaBytes(dev, sections...), alignment);
        [[maybe_unused]] std::size_t used = 0;
        return {detail::BufFor<TDev, TElems, TExtents>(
            dev,
            detail::sectionAt<detail::AllocatedAccessor<TDev, TElems, TExtents>>(
                memory.get(),
                detail::placeSection<TDev>(used, sections),
                sections),
            memory)...};
    }

    //! One allocation that hands out dense views, each aligned as if allocated alone. It can be moved but not copied,
    //! and only one host thread at a time may use it.
    template<concepts::Device TDev>
    class Arena
    {
    public:
        //! Allocates `bytes` on `dev`, and throws if they cannot be had.
        Arena(TDev const& dev, std::size_t bytes)
            : m_dev(dev)
            , m_memory(dev.allocate(bytes, detail::larger(maxAlignment, alignmentOf<TDev>)))
            , m_capacity(bytes)
        {
        }

        Arena(Arena&&) noexcept = default;
        auto operator=(Arena&&) noexcept -> Arena& = default;
        ~Arena() = default;
        //! Two copies would hand out the same memory.
        Arena(Arena const&) = delete;
        auto operator=(Arena const&) -> Arena& = delete;

        //! Returns a view of the next free part, uninitialised. It throws, and takes nothing, if the rest is too small.
        template<typename TElem, typename TIdx = void, typename TExtent>
        [[nodiscard]] auto alloc(TExtent const& extent) &
        {
            static_assert(alignof(TElem) <= maxAlignment, "An Arena aligns to at most 4096 bytes: use allocBufs.");
            auto const wanted = alpaka::section<TElem, TIdx>(extent);
            auto used = m_used;
            auto const offset = detail::placeSection<TDev>(used, wanted);
            if(used > capacity())
                detail::fail(
                    "the arena is full: ",
                    used - offset,
                    " bytes at offset ",
                    offset,
                    " exceed its ",
                    capacity(),
                    " bytes");
            m_used = used;
            using Carved = detail::BasicAccessorFor<
                TElem,
                detail::ExtentsOf<detail::Allocation<TDev, decltype(wanted.extents)>>,
                MemorySpace<TDev>,
                alignmentOf<TDev>>;
            return BasicView<TDev, Carved>(m_dev, detail::sectionAt<Carved>(m_memory.get(), offset, wanted), m_memory);
        }

        template<typename TElem, typename TIdx = void, typename TExtent>
        auto alloc(TExtent const& /*extent*/) &&
        {
            static_assert(
                detail::alwaysFalse<TElem>,
                "A view of a temporary Arena would dangle: give it a name first.");
        }

        //! Waits for `queue`, then hands out the memory from the start again.
        template<concepts::Queue TQueue>
        void reset(TQueue const& queue)
        {
            alpaka::wait(queue);
            m_used = 0;
        }

        //! Returns the size of the allocation in bytes, or 0 after a move.
        [[nodiscard]] auto capacity() const -> std::size_t
        {
            return m_memory ? m_capacity : 0;
        }

        //! Returns the bytes handed out since the last `reset`, with the gaps that align them.
        [[nodiscard]] auto used() const -> std::size_t
        {
            return m_used;
        }

    private:
        static constexpr std::size_t maxAlignment = 4096;

        TDev m_dev;
        std::shared_ptr<void> m_memory;
        std::size_t m_capacity;
        std::size_t m_used = 0;
    };
} // namespace alpaka
