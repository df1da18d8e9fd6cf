#pragma once

#include "alpaka/model/Extent.hpp"

namespace alpaka
{
    //! The pitches of a view whose index type is not `size_t`. They read as a `Vec` of `size_t`, and convert to one.
    //! Existing kernels take pitches as a `Vec` of the index type, so that is the base class, with narrowed values.
    template<typename TDim, typename TIdx>
    class Pitches : public Vec<TDim, TIdx>
    {
        using Wide = Vec<TDim, std::size_t>;

    public:
        using value_type = std::size_t;

        ALPAKA_FN_HOT explicit Pitches(Wide const& bytes) : Vec<TDim, TIdx>(castVec<TIdx>(bytes)), m_bytes(bytes)
        {
        }

        ALPAKA_FN_HOT operator Wide() const
        {
            return m_bytes;
        }

        template<typename TIndex>
        ALPAKA_FN_HOT auto operator[](TIndex d) const -> std::size_t
        {
            return m_bytes[d];
        }

        template<std::size_t D>
        [[nodiscard]] ALPAKA_FN_HOT auto get() const -> std::size_t
        {
            return m_bytes.template get<D>();
        }

#define ALPAKA_WIDE_MEMBER(name)                  \
    [[nodiscard]] ALPAKA_FN_HOT auto name() const \
    {                                             \
        return m_bytes.name();                    \
    }
        ALPAKA_WIDE_MEMBER(begin)
        ALPAKA_WIDE_MEMBER(end)
        ALPAKA_WIDE_MEMBER(front)
        ALPAKA_WIDE_MEMBER(back)
        ALPAKA_WIDE_MEMBER(x)
        ALPAKA_WIDE_MEMBER(y)
        ALPAKA_WIDE_MEMBER(z)
        ALPAKA_WIDE_MEMBER(w)
#undef ALPAKA_WIDE_MEMBER

        template<typename TOtherIdx>
        ALPAKA_FN_HOT friend auto operator==(Pitches const& a, Pitches<TDim, TOtherIdx> const& b) -> bool
        {
            return a.m_bytes == static_cast<Wide>(b);
        }

        template<typename TCharTraits>
        friend auto operator<<(std::basic_ostream<char, TCharTraits>& out, Pitches const& pitches)
            -> std::basic_ostream<char, TCharTraits>&
        {
            return out << pitches.m_bytes;
        }

    private:
        Wide m_bytes;
    };

    template<typename TTo, typename TDim, typename TIdx>
    [[nodiscard]] ALPAKA_FN_HOT auto castVec(Pitches<TDim, TIdx> const& pitches) -> Vec<TDim, TTo>
    {
        return castVec<TTo>(static_cast<Vec<TDim, std::size_t>>(pitches));
    }

    template<typename TDim, typename TIdx>
    struct trait::GetExtents<Pitches<TDim, TIdx>> : GetExtents<Vec<TDim, std::size_t>>
    {
    };

    namespace detail
    {
        template<typename TIdx, typename TDim>
        ALPAKA_FN_HOT auto narrowPitches(Sizes<TDim> const& bytes) -> Vec<TDim, TIdx>
        {
            for(auto const pitch : bytes)
                if(!fits<TIdx>(pitch))
                    fail(
                        "the pitches ",
                        bytes,
                        " exceed the index type's limit of ",
                        +maxOf<TIdx>,
                        ": use a wider one");
            return castVec<TIdx>(bytes);
        }
    } // namespace detail
} // namespace alpaka

template<typename TDim, typename TIdx>
struct std::tuple_size<alpaka::Pitches<TDim, TIdx>> : std::integral_constant<std::size_t, TDim::value>
{
};

template<std::size_t D, typename TDim, typename TIdx>
struct std::tuple_element<D, alpaka::Pitches<TDim, TIdx>>
{
    using type = std::size_t;
};
