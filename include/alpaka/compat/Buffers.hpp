#pragma once

// Names that existing programs use for read-only memory, for sizes and for optional kinds of allocation.

#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/mem/view/Modes.hpp"
#include "alpaka/mem/view/SubView.hpp"

namespace alpaka
{
    namespace detail
    {
        template<typename TView>
        using ReadOnlyAccessor = typename decltype(alpaka::asConst(std::declval<TView&>()))::BasicAccessorType;

        template<typename TView>
        using ReadOnlyHandle = std::conditional_t<
            IsHandle<TView> && concepts::Buffer<TView>,
            BasicBuf<Dev<TView>, ReadOnlyAccessor<TView>>,
            BasicView<Dev<TView>, ReadOnlyAccessor<TView>>>;
    } // namespace detail

    //! A buffer that shares the ownership of a `Buf`, but of which no copy is writable.
    template<typename T, typename TElem, typename TDim, typename TIdx>
    using ConstBuf = Buf<T, TElem const, TDim, TIdx>;

    //! A `ConstBuf` in the host's memory.
    template<typename TElem, typename TDim, typename TIdx>
    using ConstBufCpu = ConstBuf<DevCpu, TElem, TDim, TIdx>;

    //! The same as `getExtents`.
    template<typename T>
    [[nodiscard]] ALPAKA_FN_HOST_ACC constexpr auto getExtentVec(T const& sized)
    {
        return alpaka::getExtents(sized);
    }

    //! The bytes that a view's dimensions from `D` on take together, with their padding. For `D` above 0 that is
    //! `getPitchesInBytes(view)[D - 1]`.
    template<std::size_t D, typename TView>
    [[nodiscard]] auto getPitchBytes(TView const& view) -> Idx<TView>
    {
        if constexpr(D >= Dim<TView>::value)
            return sizeof(Elem<TView>);
        else if constexpr(D != 0)
            return alpaka::getPitchesInBytes(view)[D - 1];
        else
        {
            auto const bytes = static_cast<std::size_t>(alpaka::getExtents(view)[0]) * alpaka::getByteStrides(view)[0];
            if(!detail::fits<Idx<TView>>(bytes))
                detail::fail("the index type of a view cannot hold its ", bytes, " bytes: use getByteStrides");
            return static_cast<Idx<TView>>(bytes);
        }
    }

    //! A read-only buffer that shares the ownership of `buffer`.
    template<typename TDev, typename TAccessor>
    [[nodiscard]] auto makeConstBuf(BasicBuf<TDev, TAccessor> const& buffer)
    {
        using ReadOnly = detail::ReadOnlyAccessor<BasicBuf<TDev, TAccessor>>;
        using Compatible = ConstBuf<TDev, typename ReadOnly::Element, Dim<ReadOnly>, Idx<ReadOnly>>;
        constexpr bool isCompatible = std::is_same_v<typename Compatible::BasicAccessorType, ReadOnly>;
        return std::conditional_t<isCompatible, Compatible, BasicBuf<TDev, ReadOnly>>(buffer);
    }

    //! For a class derived from a buffer, whose own traits say which elements it has.
    template<concepts::Buffer TBuf>
        requires(detail::IsHandle<TBuf> && !(detail::ClaimsHold<TBuf> && detail::Keeps<TBuf, trait::GetPtrNative>))
    [[nodiscard]] auto makeConstBuf(TBuf const& buffer) -> detail::ReadOnlyHandle<TBuf>
    {
        return {alpaka::getDev(buffer), detail::accessorAs<detail::ReadOnlyAccessor<TBuf>>(buffer), buffer.owner()};
    }

    //! A read-only view of all of `TView`. Made from one of the library's buffers, it shares the ownership. BasicBuf
    //! lists the members that it inherits.
    template<typename TView>
    class ViewConst : public detail::ReadOnlyHandle<TView>
    {
        using Base = detail::ReadOnlyHandle<TView>;

    public:
        ViewConst(TView const& view)
            : Base(alpaka::getDev(view), detail::accessorAs<typename Base::BasicAccessorType>(view), ownerOf(view))
            , m_offset(alpaka::getOffsets(view))
        {
        }

        //! The elements of a temporary container or foreign buffer would dangle.
        ViewConst(TView const&&)
            requires(detail::TemporaryOwner<TView> && !detail::IsHandle<TView>)
        = delete;

        //! The offsets of the view that this one was made from, for `getOffsets`.
        [[nodiscard]] auto offsetInParent() const -> Vec<Dim<TView>, Idx<TView>>
        {
            return m_offset;
        }

    private:
        static auto ownerOf(TView const& view)
        {
            if constexpr(detail::IsHandle<TView> && concepts::Buffer<TView>)
                return view.owner();
            else
                return detail::weakOwnerOf(view);
        }

        Vec<Dim<TView>, Idx<TView>> m_offset;
    };

    //! True for every platform, since all have `allocMappedBuf`.
    template<typename TPlatform>
    inline constexpr bool hasMappedBufSupport = concepts::Platform<TPlatform>;

    //! True for every device, since all have `allocAsyncBuf`.
    template<typename TDev, typename TDim>
    inline constexpr bool hasAsyncBufSupport = concepts::Device<TDev>;

    //! The same as `allocMappedBuf`, which every platform supports.
    template<typename TElem, typename TIdx = void, typename TExtent, concepts::Platform TPlatform>
    [[nodiscard]] auto allocMappedBufIfSupported(DevCpu const& host, TPlatform const& platform, TExtent const& extent)
    {
        return alpaka::allocMappedBuf<TElem, TIdx>(host, platform, extent);
    }

    //! The same as `allocAsyncBuf`, which every device supports.
    template<typename TElem, typename TIdx = void, typename TExtent, concepts::Queue TQueue>
    [[nodiscard]] auto allocAsyncBufIfSupported(TQueue const& queue, TExtent const& extent)
    {
        return alpaka::allocAsyncBuf<TElem, TIdx>(queue, extent);
    }
} // namespace alpaka
