#pragma once

#include "alpaka/mem/accessor/BasicAccessor.hpp"

#include <cmath>

namespace alpaka
{
    //! How a texture computes its value at a position.
    enum class Filter
    {
        //! Takes the texel in which the position lies.
        nearest,
        //! Weights the two nearest texels of each dimension. The texture units of CUDA and HIP round the weights to
        //! 1/256; elsewhere they are exact.
        linear
    };

    //! What lies outside a texture.
    enum class Address
    {
        clamp, //!< Its nearest edge.
        wrap, //!< The texture again.
        border //!< Zeros.
    };
} // namespace alpaka

namespace alpaka::detail
{
    //! The TextureUnit of a device that cannot sample this element type in hardware.
    struct NoTextureUnit
    {
        static constexpr bool mayExist = false;
        static constexpr bool mustExist = false;
    };

    template<typename T>
    concept Blendable = !std::integral<T> && requires(T value) { T(value * 0.5F + value * 0.5F); };

    //! The texel that a whole-numbered position reads, or -1 for the border. It stays in range even for NaN.
    ALPAKA_FN_HOT auto texelAt(float position, std::ptrdiff_t size, Address address) -> std::ptrdiff_t
    {
        auto const end = static_cast<float>(size);
        if(address == Address::wrap && !(position >= 0 && position < end))
        {
            position = std::fmod(position, end);
            position += position < 0 ? end : 0;
        }
        if(position >= 0 && position < end)
            return smaller(static_cast<std::ptrdiff_t>(position), size - 1);
        if(address == Address::border)
            return -1;
        return position >= end ? size - 1 : 0;
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! What a kernel receives for a Texture. getExtents gives its sizes.
    template<typename TTexels, typename TUnit>
    struct Sampler
    {
        using Value = std::remove_const_t<Elem<TTexels>>; //!< The type of a texel.
        using Position = Vec<Dim<TTexels>, float>; //!< A coordinate for each dimension.

        //! Returns the texture's value at a position, which has one coordinate for each dimension: `t.sample(y, x)`.
        //! Texel `i` covers the coordinates from `i` to `i + 1`, so its centre is at `i + 0.5`.
        template<typename... TCoordinates>
        [[nodiscard]] ALPAKA_FN_HOT auto sample(TCoordinates... coordinates) const -> Value
        {
            static_assert(
                sizeof...(TCoordinates) == TTexels::rank,
                "sample takes one coordinate per dimension: t.sample(y, x).");
            Position const position{coordinates...};
            if constexpr(TUnit::mayExist)
                if(TUnit::mustExist || object != 0)
                    return TUnit::template fetch<Value>(object, position * scale);
            if constexpr(detail::Blendable<Value>)
                if(filter == Filter::linear)
                    return blend<0>(position - Position::all(0.5F), {});
            detail::Offsets<Dim<TTexels>> index;
            for(std::size_t d = 0; d != TTexels::rank; ++d)
                index[d] = texelAlong(d, std::floor(position[d]));
            return read(index);
        }

        //! The accessor of the texels. If the hardware samples, it has the extents but no memory.
        TTexels texels;
        Filter filter; //!< As given to allocTexture.
        Address address; //!< As given to allocTexture.
        std::uint64_t object; //!< The runtime's texture object, if the hardware samples.
        Position scale; //!< The factor from texels to that object's coordinates.

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto texelAlong(std::size_t d, float position) const -> std::ptrdiff_t
        {
            return detail::texelAt(position, static_cast<std::ptrdiff_t>(texels.extents()[d]), address);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto read(detail::Offsets<Dim<TTexels>> const& index) const -> Value
        {
            return (index < index.zeros()).any() ? Value{} : Value(texels[index]);
        }

        template<std::size_t D>
        [[nodiscard]] ALPAKA_FN_HOT auto blend(Position const& position, detail::Offsets<Dim<TTexels>> index) const
            -> Value
        {
            if constexpr(D == TTexels::rank)
                return read(index);
            else
            {
                auto const below = std::floor(position[D]);
                auto const weight = position[D] - below;
                index[D] = texelAlong(D, below);
                auto const lower = blend<D + 1>(position, index);
                index[D] = texelAlong(D, below + 1);
                return Value(lower * (1 - weight) + blend<D + 1>(position, index) * weight);
            }
        }
    };

    template<typename TTexels, typename TUnit>
    struct trait::GetExtents<Sampler<TTexels, TUnit>>
    {
        ALPAKA_FN_HOT auto operator()(Sampler<TTexels, TUnit> const& sampler) const
        {
            return sampler.texels.extents();
        }
    };
} // namespace alpaka
