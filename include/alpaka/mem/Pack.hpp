#pragma once

#include "alpaka/mem/Access.hpp"

namespace alpaka
{
    //! `N` values that are loaded, computed and stored together.
    template<typename T, std::size_t N>
    struct Pack
    {
        static_assert(N > 0, "A Pack holds at least one value.");
        using value_type = T;

        T values[N];

        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
        {
            return N;
        }

        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto all(T const& value) -> Pack
        {
            Pack result{};
            for(auto& lane : result.values)
                lane = value;
            return result;
        }

        ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) -> T&
        {
            return values[lane];
        }

        ALPAKA_FN_HOT constexpr auto operator[](std::integral auto lane) const -> T const&
        {
            return values[lane];
        }

        ALPAKA_FN_HOT friend constexpr auto operator-(Pack pack) -> Pack
        {
            for(auto& lane : pack.values)
                lane = static_cast<T>(-lane);
            return pack;
        }

// Lane by lane; a scalar operand applies to every lane.
#define ALPAKA_PACK_OPERATOR(op)                                                     \
    ALPAKA_FN_HOT friend constexpr auto operator op(Pack a, Pack const& b)->Pack     \
    {                                                                                \
        for(std::size_t lane = 0; lane != N; ++lane)                                 \
            a[lane] = static_cast<T>(a[lane] op b[lane]);                            \
        return a;                                                                    \
    }                                                                                \
    ALPAKA_FN_HOT friend constexpr auto operator op(Pack const& a, T const& b)->Pack \
    {                                                                                \
        return a op all(b);                                                          \
    }                                                                                \
    ALPAKA_FN_HOT friend constexpr auto operator op(T const& a, Pack const& b)->Pack \
    {                                                                                \
        return all(a) op b;                                                          \
    }                                                                                \
    ALPAKA_FN_HOT constexpr auto operator op##=(auto const& other)->Pack&            \
    {                                                                                \
        return *this = *this op other;                                               \
    }
        ALPAKA_PACK_OPERATOR(+)
        ALPAKA_PACK_OPERATOR(-)
        ALPAKA_PACK_OPERATOR(*)
        ALPAKA_PACK_OPERATOR(/)
#undef ALPAKA_PACK_OPERATOR
    };
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T, std::size_t N, std::size_t Alignment>
    struct alignas(Alignment) AlignedPack
    {
        T values[N];
    };

    //! Host compilers vectorise a loop over the lanes, whereas g++ copies a whole struct through the stack.
    inline constexpr bool movesPacksWhole = ALPAKA_DEVICE_PASS;

    //! What the address of any pack of `N` is aligned to, or 0 if its elements are not side by side.
    template<typename TAccessor, std::size_t N>
    consteval auto packAlignment() -> std::size_t
    {
        // Checked accessors go lane by lane too, so that each element is watched.
        if constexpr(
            !StridedAccessor<TAccessor> || layoutOf<TAccessor>() == Layout::strided || insistsOnChecks<TAccessor>())
            return 0;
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
        static_assert(modeOf<TAccessor>() != Mode::atomic, "Packs are not atomic: use the view without asAtomic.");
        auto const index = castVec<std::ptrdiff_t>(alpaka::getExtents(given));
        if constexpr(TAccessor::checked)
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
} // namespace alpaka::detail

namespace alpaka
{
    //! The `N` neighbours from `index` on, along the last dimension. That component is a multiple of `N`.
    template<std::size_t N, detail::HasElements TAccessor, typename TIndex>
    [[nodiscard]] ALPAKA_FN_HOT auto load(TAccessor const& given, TIndex const& first)
    {
        static_assert(concepts::Accessor<TAccessor>, "alpaka::load takes an accessor: pass alpaka::access(view).");
        using T = std::remove_const_t<Elem<TAccessor>>;
        auto const accessor = alpaka::access<false>(given);
        auto index = detail::packIndex<N>(accessor, first);
        Pack<T, N> pack;
        constexpr auto alignment = detail::packAlignment<TAccessor, N>();
        if constexpr(detail::movesPacksWhole && alignment != 0)
        {
            auto const* const source
                = reinterpret_cast<detail::AlignedPack<T, N, alignment> const*>(accessor.address(index));
            auto const aligned = detail::elementAt<TAccessor::mode, MemorySpace<TAccessor>>(source);
            for(std::size_t lane = 0; lane != N; ++lane)
                pack[lane] = aligned.values[lane];
        }
        else
            for(std::size_t lane = 0; lane != N; ++lane, ++index.back())
                pack[lane] = accessor[index];
        return pack;
    }

    //! Writes a pack where `load` would read it.
    template<detail::HasElements TAccessor, typename TIndex, typename T, std::size_t N>
    ALPAKA_FN_HOT void store(TAccessor const& given, TIndex const& first, Pack<T, N> const& pack)
    {
        static_assert(concepts::Accessor<TAccessor>, "alpaka::store takes an accessor: pass alpaka::access(view).");
        static_assert(!std::is_const_v<Elem<TAccessor>>, "alpaka::store cannot write through a read-only accessor.");
        auto const accessor = alpaka::access<false>(given);
        auto index = detail::packIndex<N>(accessor, first);
        constexpr auto alignment = detail::packAlignment<TAccessor, N>();
        if constexpr(detail::movesPacksWhole && alignment != 0)
        {
            detail::AlignedPack<Elem<TAccessor>, N, alignment> aligned;
            for(std::size_t lane = 0; lane != N; ++lane)
                aligned.values[lane] = pack[lane];
            *reinterpret_cast<decltype(aligned)*>(accessor.address(index)) = aligned;
        }
        else
            for(std::size_t lane = 0; lane != N; ++lane, ++index.back())
                accessor[index] = pack[lane];
    }
} // namespace alpaka
