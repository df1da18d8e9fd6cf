#pragma once

#include "alpaka/core/Vec.hpp"
#include "alpaka/ext/simd/Convert.hpp"
#include "alpaka/target/VectorInstructions.hpp"

namespace alpaka::detail
{
    //! Selects the constructor of Mask that takes lanes of all ones or all zeros.
    struct FromBits
    {
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! A truth value for each lane, as a comparison of two `Pack<T, N>` gives it. By default all are false.
    //!
    //! Masks have the operators `&& || ! & | ^ == != &= |=`, which always compute both sides. Masks of different `T`
    //! mix, and a `bool` stands for all lanes. A mask does not convert to `bool`: ask `any` or `all`. Nor is a pack of
    //! `bool`s a mask: load one as `convert<int>(load(flags, i)) != 0`, and store `select(mask, 1, 0)`.
    template<typename T, std::size_t N>
    struct Mask
    {
        //! The signed integer of the size of `T`, in which a lane is stored.
        using Bits = detail::SignedOfSize<sizeof(T)>;

        //! All ones or all zeros in each lane, as the vector instructions have it.
        Pack<Bits, N> bits = Pack<Bits, N>::all(0);

        constexpr Mask() = default;

        //! Gives every lane that value.
        template<std::same_as<bool> TBool>
        ALPAKA_FN_HOT explicit(false) Mask(TBool value) : bits(Pack<Bits, N>::all(value ? -1 : 0))
        {
        }

        ALPAKA_FN_HOT Mask(detail::FromBits /*tag*/, Pack<Bits, N> const& given) : bits(given)
        {
        }

        //! Returns the number of lanes.
        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto size() -> std::size_t
        {
            return N;
        }

        //! Returns the mask with `value` in every lane.
        [[nodiscard]] ALPAKA_FN_HOT static auto all(bool value) -> Mask
        {
            return value;
        }

        ALPAKA_FN_HOT auto operator[](std::integral auto lane) const -> bool
        {
            return bits[lane] != 0;
        }

        //!@{
        //! A mask converts to that of any other element type. Its conversion to `bool` does not compile, with a message
        //! that names `select`, `any` and `all`.
        template<typename TOther>
        ALPAKA_FN_HOT explicit(false) operator Mask<TOther, N>() const
        {
            return {detail::FromBits{}, alpaka::convert<typename Mask<TOther, N>::Bits>(bits)};
        }

        template<std::same_as<bool> TBool>
        ALPAKA_FN_HOT explicit(false) operator TBool() const
        {
            static_assert(
                detail::alwaysFalse<TBool>,
                "A kernel cannot branch on a Mask, whose lanes may differ: choose by lane with alpaka::select(mask, a, "
                "b), or ask alpaka::any(mask) or alpaka::all(mask).");
            return false;
        }

        //!@}
    };
} // namespace alpaka

namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET
{
    //! The mask of `isSet(lanes...)`, computed one by one.
    template<typename TIsSet, typename T, std::size_t N, typename... TOthers>
    ALPAKA_FN_HOT auto maskByLane(TIsSet const& isSet, Pack<T, N> const& pack, TOthers const&... others) -> Mask<T, N>
    {
        auto const bitsOf = [&](auto const&... lanes) { return isSet(lanes...) ? -1 : 0; };
        return {detail::FromBits{}, detail::laneByLane<typename Mask<T, N>::Bits>(bitsOf, pack, others...)};
    }

    //! The Vec of `operation(a[d], b[d])`.
    template<typename TOperation, typename TA, typename TB>
    ALPAKA_FN_HOT auto byComponent(TOperation const& operation, TA const& a, TB const& b)
    {
        static_assert(TA::size() == TB::size(), "These Vecs differ in their number of components.");
        Vec<typename TA::Dim, decltype(operation(a[0], b[0]))> result;
        for(std::size_t d = 0; d != TA::size(); ++d)
            result[d] = operation(a[d], b[d]);
        return result;
    }
} // namespace alpaka::detail::inline ALPAKA_INSTRUCTION_SET

namespace alpaka::inline ALPAKA_INSTRUCTION_SET
{
    template<typename T, std::size_t N>
    ALPAKA_FN_HOT auto operator!(Mask<T, N> const& mask) -> Mask<T, N>
    {
        using Bits = typename Mask<T, N>::Bits;
        return {detail::FromBits{}, detail::laneWise<Bits, Bits>([](auto x) { return ~x; }, mask.bits)};
    }

// Both operands are evaluated. A `bool` applies to every lane.
#define ALPAKA_MASK_OPERATOR(op, ofBits)                                                       \
    template<typename T, typename TOther, std::size_t N>                                       \
    ALPAKA_FN_HOT auto operator op(Mask<T, N> const& a, Mask<TOther, N> const& b)->Mask<T, N>  \
    {                                                                                          \
        using Bits = typename Mask<T, N>::Bits;                                                \
        auto const combine = [](auto x, auto y) { return ofBits; };                            \
        return {detail::FromBits{}, detail::laneWise<Bits, Bits>(combine, a.bits, b.bits)};    \
    }                                                                                          \
    template<typename T, std::size_t N>                                                        \
    ALPAKA_FN_HOT auto operator op(Mask<T, N> const& a, std::same_as<bool> auto b)->Mask<T, N> \
    {                                                                                          \
        return a op Mask<T, N>::all(b);                                                        \
    }                                                                                          \
    template<typename T, std::size_t N>                                                        \
    ALPAKA_FN_HOT auto operator op(std::same_as<bool> auto a, Mask<T, N> const& b)->Mask<T, N> \
    {                                                                                          \
        return b op a;                                                                         \
    }
    ALPAKA_MASK_OPERATOR(&&, x& y)
    ALPAKA_MASK_OPERATOR(&, x& y)
    ALPAKA_MASK_OPERATOR(||, x | y)
    ALPAKA_MASK_OPERATOR(|, x | y)
    ALPAKA_MASK_OPERATOR(^, x ^ y)
    ALPAKA_MASK_OPERATOR(!=, x ^ y)
    ALPAKA_MASK_OPERATOR(==, ~(x ^ y))
#undef ALPAKA_MASK_OPERATOR

    template<typename T, std::size_t N, typename TOther>
    ALPAKA_FN_HOT auto operator&=(Mask<T, N>& mask, TOther const other) -> Mask<T, N>&
    {
        return mask = mask & other;
    }

    template<typename T, std::size_t N, typename TOther>
    ALPAKA_FN_HOT auto operator|=(Mask<T, N>& mask, TOther const other) -> Mask<T, N>&
    {
        return mask = mask | other;
    }

    //! Returns whether at least one lane is true. A `bool` counts as one lane.
    template<typename T, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto any(Mask<T, N> const& mask) -> bool
    {
        using Bits = typename Mask<T, N>::Bits;
        constexpr auto bytes = N * sizeof(Bits);
        if constexpr(bytes <= detail::registerBytes && detail::HasInstruction<detail::AnyBit, bytes, std::int8_t>)
            return detail::instruction(detail::AnyBit{}, detail::readRegister<std::int8_t, bytes>(mask.bits.values));
        else if constexpr(N % 2 == 0)
        {
            using Half = Mask<T, N / 2>;
            return alpaka::any(Half{{}, detail::halfOf<0>(mask.bits)} || Half{{}, detail::halfOf<1>(mask.bits)});
        }
        else
        {
            bool found = false;
            for(std::size_t lane = 0; lane != N; ++lane)
                found |= mask[lane];
            return found;
        }
    }

    //! Returns whether every lane is true. A `bool` counts as one lane.
    template<typename T, std::size_t N>
    [[nodiscard]] ALPAKA_FN_HOT auto all(Mask<T, N> const& mask) -> bool
    {
        return !alpaka::any(!mask);
    }

    [[nodiscard]] ALPAKA_FN_HOT auto any(std::same_as<bool> auto condition) -> bool
    {
        return condition;
    }

    [[nodiscard]] ALPAKA_FN_HOT auto all(std::same_as<bool> auto condition) -> bool
    {
        return condition;
    }

    //! Returns `a` in the lanes where `mask` is true, and `b` in the others.
    //!
    //! Each of the two is a pack or a number, or both are `Vec`s of those. Two numbers keep their common type, so write
    //! `select(mask, 0.5F, 1.F)` for floats. A `bool` may stand in place of the mask.
    template<typename TCompared, std::size_t N, typename TA, typename TB>
    [[nodiscard]] ALPAKA_FN_HOT auto select(Mask<TCompared, N> const& mask, TA const& a, TB const& b)
    {
        if constexpr(isVec<TA> && isVec<TB>)
            return detail::byComponent([&](auto const& x, auto const& y) { return alpaka::select(mask, x, y); }, a, b);
        else if constexpr(!detail::isPack<TA> && !detail::isPack<TB>)
        {
            static_assert(
                std::is_scalar_v<TA> && std::is_scalar_v<TB>,
                "alpaka::select takes packs and numbers, or two Vecs of those: select each member of anything else.");
            return alpaka::select(mask, detail::asPack<std::common_type_t<TA, TB>, N>(a), b);
        }
        else
        {
            using Common = detail::CommonPack<TA, TB>;
            using T = typename Common::Value;
            static_assert(detail::commonWidth<Pack<T, N>, TA, TB>() == N);
            auto const chosen = Common::of(a);
            auto const other = Common::of(b);
            if constexpr(detail::fitsRegisters<T, N>)
            {
                using Bits = typename Mask<T, N>::Bits;
                auto const blend = [](auto bits, auto x, auto y) { return detail::blended(bits, x, y); };
                return detail::byRegister<T, Bits>(blend, alpaka::convert<Bits>(mask.bits), chosen, other);
            }
            else
                return detail::byLane<T, N>([&](std::size_t lane)
                                            { return mask[lane] ? T(chosen[lane]) : T(other[lane]); });
        }
    }

    template<std::same_as<bool> TBool, typename TA, typename TB>
    [[nodiscard]] ALPAKA_FN_HOT auto select(TBool condition, TA a, TB b)
    {
        if constexpr(isVec<TA> && isVec<TB>)
            return detail::byComponent([&](auto x, auto y) { return alpaka::select(condition, x, y); }, a, b);
        else if constexpr(detail::isPack<TA> || detail::isPack<TB>)
            return condition ? detail::CommonPack<TA, TB>::of(a) : detail::CommonPack<TA, TB>::of(b);
        else
            return condition ? static_cast<std::common_type_t<TA, TB>>(a) : static_cast<std::common_type_t<TA, TB>>(b);
    }
} // namespace alpaka::inline ALPAKA_INSTRUCTION_SET
