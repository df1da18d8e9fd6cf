#pragma once

// Packs to and from memory.

#include "alpaka/core/PackArithmetic.hpp"
#include "alpaka/mem/accessor/Access.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    template<typename T, std::size_t N, std::size_t Alignment>
    struct alignas(Alignment) AlignedPack
    {
        T values[N];
    };

    //! Whether a pack can be moved at once, its elements being contiguous. Checked accessors go lane by lane, so that
    //! each element is checked for bounds and races.
    template<typename TAccessor>
    concept MovesWholePacks = IsBasicAccessor<TAccessor> && TAccessor::layout != Layout::strided && !TAccessor::checked
        && !std::is_volatile_v<Elem<TAccessor>>;

    //! What the address of a pack is aligned to, if it starts at a multiple of `N`.
    template<typename TAccessor, std::size_t N>
    consteval auto packAlignment() -> std::size_t
    {
        if constexpr(!MovesWholePacks<TAccessor>)
            return 1;
        else
        {
            using TElem = Elem<TAccessor>;
            auto const inRow = detail::commonAlignment(TAccessor::alignment, N * sizeof(TElem));
            auto const width = staticExtent<TAccessor, TAccessor::rank - 1>;
            if(TAccessor::rank == 1)
                return inRow;
            if(TAccessor::layout != Layout::dense)
                return alignof(TElem);
            return detail::commonAlignment(inRow, (width == dynamic ? 1 : width) * sizeof(TElem));
        }
    }

    template<std::size_t N, typename TAccessor, typename TIndex>
    ALPAKA_FN_HOT auto packIndex([[maybe_unused]] TAccessor const& accessor, TIndex const& given)
    {
        static_assert(Dim<TIndex>::value == Dim<TAccessor>::value, "A pack's index needs one component per dimension.");
        auto const index = castVec<std::ptrdiff_t>(alpaka::getExtents(given));
        if constexpr(TAccessor::checked && !HasOrigin<TAccessor>)
        {
            constexpr auto count = static_cast<std::ptrdiff_t>(N);
            if(index.back() % count != 0
               || index.back() + count > static_cast<std::ptrdiff_t>(alpaka::getWidth(accessor)))
                fail<IndexError>(
                    "a pack of ",
                    N,
                    " cannot start at ",
                    index,
                    " of the extents ",
                    alpaka::getExtents(accessor));
        }
        return index;
    }

    //! The `N` elements from `index` on. A GPU reads them in words of `Alignment` bytes, so their address must be
    //! aligned to that.
    template<std::size_t N, std::size_t Alignment, typename TAccessor>
    ALPAKA_FN_HOT auto readPack(TAccessor const& accessor, Offsets<Dim<TAccessor>> const& index)
    {
        using T = std::remove_cv_t<Elem<TAccessor>>;
        if constexpr(MovesWholePacks<TAccessor> && !ThisTarget::hasVectorRegisters)
        {
            auto const* const source = reinterpret_cast<AlignedPack<T, N, Alignment> const*>(accessor.address(index));
            auto const aligned = detail::elementAt<TAccessor::mode, MemorySpace<TAccessor>>(source);
            return detail::byLane<T, N>([&](std::size_t lane) { return aligned.values[lane]; });
        }
        else if constexpr(MovesWholePacks<TAccessor> && fitsRegisters<T, N>)
        {
            Pack<T, N> pack;
            detail::copyRegisters<T, N>(pack.values, accessor.address(index), RegistersOf<T, N>{});
            return pack;
        }
        else
            return detail::byLane<T, N>(
                [&](std::size_t lane) __attribute__((always_inline)) -> T
                {
                    auto at = index;
                    at.back() += static_cast<std::ptrdiff_t>(lane);
                    return accessor[at];
                });
    }

    //! Writes a pack where `readPack` would read it.
    template<std::size_t Alignment, typename TAccessor, typename T, std::size_t N>
    ALPAKA_FN_HOT void writePack(TAccessor const& accessor, Offsets<Dim<TAccessor>> index, Pack<T, N> const& pack)
    {
        if constexpr(MovesWholePacks<TAccessor> && !ThisTarget::hasVectorRegisters)
        {
            AlignedPack<Elem<TAccessor>, N, Alignment> aligned;
            for(std::size_t lane = 0; lane != N; ++lane)
                aligned.values[lane] = pack[lane];
            *reinterpret_cast<decltype(aligned)*>(accessor.address(index)) = aligned;
        }
        else if constexpr(MovesWholePacks<TAccessor> && std::is_same_v<Elem<TAccessor>, T> && fitsRegisters<T, N>)
            detail::copyRegisters<T, N>(accessor.address(index), pack.values, RegistersOf<T, N>{});
        else
            for(std::size_t lane = 0; lane != N; ++lane, ++index.back())
                accessor[index] = pack[lane];
    }

    template<bool Writes, typename TAccessor>
    consteval auto requirePackAccess() -> bool
    {
        static_assert(
            concepts::Accessor<TAccessor> || Writes,
            "alpaka::load takes an accessor: pass alpaka::access(view).");
        static_assert(
            concepts::Accessor<TAccessor> || !Writes,
            "alpaka::store takes an accessor: pass alpaka::access(view).");
        static_assert(
            !(Writes && std::is_const_v<Elem<TAccessor>>),
            "alpaka::store cannot write through a read-only accessor.");
        static_assert(modeOf<TAccessor>() != Mode::atomic, "Packs are not atomic: use the view without asAtomic.");
        return true;
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Returns the `N` elements of an accessor from `first` on, along the last dimension, as a Pack. `first` is an
    //! integer or a Vec. Its last component must be a multiple of `N`, and all `N` elements must be in range; checked
    //! mode throws otherwise. The result is right at any alignment and stride, and moves in one instruction where the
    //! accessor's type allows.
    template<std::size_t N, detail::HasElements TAccessor, typename TIndex>
    [[nodiscard]] ALPAKA_FN_HOT auto load(TAccessor const& given, TIndex const& first)
    {
        static_assert(detail::requirePackAccess<false, TAccessor>());
        auto const accessor = alpaka::access<false>(given);
        return detail::readPack<N, detail::packAlignment<TAccessor, N>()>(
            accessor,
            detail::packIndex<N>(accessor, first));
    }

    //! Writes a pack where `load<N>` would read it, under the same conditions.
    template<detail::HasElements TAccessor, concepts::Extent TIndex, typename T, std::size_t N>
    ALPAKA_FN_HOT void store(TAccessor const& given, TIndex const& first, Pack<T, N> const& pack)
    {
        static_assert(detail::requirePackAccess<true, TAccessor>());
        auto const accessor = alpaka::access<false>(given);
        detail::writePack<detail::packAlignment<TAccessor, N>()>(accessor, detail::packIndex<N>(accessor, first), pack);
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET
