#pragma once

#include "alpaka/ext/simd/Memory.hpp"
#include "alpaka/target/VectorInstructions.hpp"

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! The floating-point type whose gather instruction moves the bits of a `T` of the same size.
    template<typename T>
    using FloatOfSize = std::conditional_t<sizeof(T) == sizeof(float), float, double>;

    template<typename TAccessor, typename TIdx, std::size_t N, typename T = std::remove_cv_t<Elem<TAccessor>>>
    concept GathersAtOnce
        = MovesWholePacks<TAccessor> && std::is_same_v<TIdx, int> && fitsRegisters<T, N>
        && sizeof(T) == sizeof(FloatOfSize<T>)
        && !std::is_void_v<
              decltype(detail::instruction(GatherLanes{}, std::declval<FloatOfSize<T> const*>(), Register<int, N>{}))>;

    template<typename TAccessor, typename TIdx, std::size_t N, typename... TRest>
    ALPAKA_FN_HOT auto gatherAt(TAccessor const& accessor, Pack<TIdx, N> const& indices, TRest const... rest)
    {
        using T = std::remove_cv_t<Elem<TAccessor>>;
        if constexpr(GathersAtOnce<TAccessor, TIdx, N>)
        {
            Pack<T, N> pack;
            auto const* const first = reinterpret_cast<FloatOfSize<T> const*>(accessor.data());
            auto const lanes = detail::instruction(GatherLanes{}, first, detail::readRegister<int, N>(indices.values));
            detail::writeRegister<FloatOfSize<T>, N>(pack.values, lanes);
            return pack;
        }
        else
            return detail::byLane<T, N>(
                [&](std::size_t lane) __attribute__((always_inline)) -> T
                { return accessor(detail::inScalarRegister(indices[lane]), rest...); });
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    //! Returns a pack of the elements of the accessor `given` at a pack of integers along its first dimension.
    //!
    //! `rest` has an integer for each further dimension, or for the component of `Vec` elements. Where `load` allows
    //! it, leave that integer out to get a `Vec` of packs. In checked mode it throws for an index out of bounds. There
    //! is no scatter: loop over the lanes.
    template<detail::HasElements TAccessor, typename TIdx, std::size_t N, std::integral... TRest>
    [[nodiscard]] ALPAKA_FN_HOT auto gather(TAccessor const& given, Pack<TIdx, N> const& indices, TRest const... rest)
    {
        if constexpr(detail::takesRows<TAccessor, Pack<TIdx, N>, TRest...>)
            return detail::rowOfPacks<TAccessor>([&](std::size_t d) __attribute__((always_inline))
                                                 { return alpaka::gather(given, indices, d); });
        else if constexpr(detail::IsLineOfVecs<TAccessor> && sizeof...(TRest) == 1)
            return alpaka::gather(detail::asComponents(given), indices, rest...);
        else
        {
            static_assert(
                concepts::Accessor<TAccessor> && Dim<TAccessor>::value == 1 + sizeof...(TRest)
                    && std::is_integral_v<TIdx>,
                "alpaka::gather takes a 1-D accessor and a pack of integers, or an integer for each further dimension "
                "too: use alpaka::slice and alpaka::convert<int>.");
            if constexpr(sizeof...(TRest) != 0 && detail::IsBasicAccessor<TAccessor>)
                return detail::gatherAt(alpaka::slice(given, Whole{}, rest...), indices);
            else
                return detail::gatherAt(detail::indexable(given), indices, rest...);
        }
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET
