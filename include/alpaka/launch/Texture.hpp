#pragma once

#include "alpaka/kernel/Sampler.hpp"
#include "alpaka/launch/KernelArg.hpp"
#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/mem/copy/Copy.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A back-end with sampling hardware specialises it with `Image`, `create`, `upload` and `fetch`.
        template<typename TDev, typename TElem, typename TSfinae = void>
        struct TextureUnit : NoTextureUnit
        {
            using Image = Nothing;
        };
    } // namespace detail

    //! An array of values, its texels, that kernels sample at any position. `allocTexture` makes one, and `memcpy`
    //! fills it. Its copies share the texels. A kernel receives it as a Sampler.
    template<typename TDev, typename TElem, typename TDim, typename TIdx>
    struct Texture
    {
        using Unit = detail::TextureUnit<TDev, TElem>; //!< The device's sampling hardware, for the library's use.

        Vec<TDim, TIdx> extents; //!< The number of texels along each dimension.
        Filter filter; //!< How a position between texels is sampled.
        Address address; //!< What lies outside the texture.
        //! The texels if they are sampled in software, and otherwise empty.
        Buf<TDev, TElem, TDim, TIdx> texels;
        std::shared_ptr<typename Unit::Image> image; //!< The texels if hardware samples them, and otherwise null.
    };

    //! Allocates a texture of 1 to 3 dimensions. CUDA and HIP use their texture units for `float` and for integers of
    //! up to 32 bits, and round the weights to 1/256. Other types and other back-ends follow the same rules with exact
    //! weights.
    //!
    //! It throws for an empty extent, for one beyond the limits of a GPU's texture units (on the emulator too), and for
    //! `Filter::linear` without floating-point texels.
    template<typename TElem, typename TIdx = void, concepts::Device TDev, typename TExtent>
    [[nodiscard]] auto allocTexture(
        TDev const& dev,
        TExtent const& extent,
        Filter filter = Filter::nearest,
        Address address = Address::clamp)
    {
        static_assert(Dim<TExtent>::value >= 1 && Dim<TExtent>::value <= 3, "A texture has 1 to 3 dimensions.");
        using Result = Texture<TDev, TElem, Dim<TExtent>, detail::IdxOr<TIdx, TExtent>>;
        auto const extents = detail::toExtents<detail::IdxOr<TIdx, TExtent>>(extent).toVec();
        if(!extents.all())
            detail::fail("a texture of the extents ", extents, " has no texel to sample");
        if(filter == Filter::linear && !detail::Blendable<TElem>)
            detail::fail("Filter::linear needs floating-point texels, not ", detail::typeName<TElem>());
        Result texture{extents, filter, address, {}, {}};
        if constexpr(detail::ChecksTextures<TDev, TElem, Dim<TExtent>>)
            dev.template checkTexture<TElem>(castVec<std::size_t>(extents));
        if constexpr(Result::Unit::mayExist)
            texture.image = Result::Unit::create(dev, castVec<std::size_t>(extents), filter, address);
        texture.texels = alpaka::allocBuf<TElem>(dev, texture.image ? extents.zeros() : extents);
        return texture;
    }

    namespace detail
    {
        template<typename T>
        inline constexpr bool isTexture = false;

        template<typename TDev, typename TElem, typename TDim, typename TIdx>
        inline constexpr bool isTexture<Texture<TDev, TElem, TDim, TIdx>> = true;
    } // namespace detail

    //! Queues a copy that replaces all texels of a texture. It throws unless `source` has the texture's extents.
    template<concepts::Queue TQueue, typename TTarget, typename TSource>
        requires detail::isTexture<detail::Bare<TTarget>>
    void memcpy(TQueue&& queue, TTarget&& texture, TSource&& source)
    {
        static_assert(detail::requireView<TSource>() && detail::requirePlainBytes<TSource>());
        if(castVec<std::size_t>(alpaka::getExtents(source)) != castVec<std::size_t>(texture.extents))
            detail::fail(
                "cannot fill a texture of the extents ",
                texture.extents,
                " from ",
                alpaka::getExtents(source));
        using Unit = typename detail::Bare<TTarget>::Unit;
        detail::CompoundStep const step(queue);
        if constexpr(Unit::mayExist)
            if(texture.image)
                return Unit::upload(queue, texture.image, std::forward<TSource>(source));
        alpaka::memcpy(queue, texture.texels, std::forward<TSource>(source));
    }

    namespace trait
    {
        template<typename TDev, typename TElem, typename TDim, typename TIdx>
        struct GetExtents<Texture<TDev, TElem, TDim, TIdx>>
        {
            auto operator()(Texture<TDev, TElem, TDim, TIdx> const& texture) const -> Vec<TDim, TIdx>
            {
                return texture.extents;
            }
        };

        template<typename TDev, typename TElem, typename TDim, typename TIdx>
        struct GetDev<Texture<TDev, TElem, TDim, TIdx>>
        {
            auto operator()(Texture<TDev, TElem, TDim, TIdx> const& texture) const -> TDev
            {
                return alpaka::getDev(texture.texels);
            }
        };

        template<typename TDev, typename TElem, typename TDim, typename TIdx>
        struct KernelArg<Texture<TDev, TElem, TDim, TIdx>>
        {
            template<typename TLaunch>
            static auto stage(TLaunch& launch, Texture<TDev, TElem, TDim, TIdx> const& texture)
            {
                using Texels = detail::MemoryArg<decltype(texture.texels)>;
                using Unit = detail::TextureUnit<TDev, TElem>;
                auto const stored = Texels::stage(launch, Texels::capture(texture.texels));
                using Accessor = detail::Bare<decltype(stored)>;
                Accessor const texels(detail::Trusted{}, stored.data(), texture.extents, stored.pitches());
                Sampler<Accessor, Unit> sampler{texels, texture.filter, texture.address, 0, Vec<TDim, float>::ones()};
                if constexpr(Unit::mayExist)
                    if(texture.image)
                        texture.image->attachTo(sampler);
                return sampler;
            }
        };
    } // namespace trait
} // namespace alpaka
