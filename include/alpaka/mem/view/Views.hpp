#pragma once

// The library's host views. None owns its memory; each remembers its buffer, if it has one, for queued work.

#include "alpaka/mem/copy/Footprint.hpp"
#include "alpaka/mem/view/Handle.hpp"
#include "alpaka/model/MemoryUse.hpp"

namespace alpaka
{
    //! A view for host code, as `slice` and its kin return it. It has the members that BasicBuf lists, but does not own
    //! its memory. It remembers its buffer, if it has one, so that queued work keeps that alive. Using the view after
    //! the buffer has been freed throws.
    template<typename TDev, typename TAccessor>
    class BasicView : public detail::Handle<TDev, TAccessor, detail::WeakOwner>
    {
    public:
        using detail::Handle<TDev, TAccessor, detail::WeakOwner>::Handle;
    };

    namespace detail
    {
        template<typename TView>
        auto weakOwnerOf([[maybe_unused]] TView const& view) -> WeakOwner
        {
            if constexpr(requires { trait::GetOwner<TView>{}(view); })
                return trait::GetOwner<TView>{}(view);
            else
            {
                WeakOwner none;
                if constexpr(trait::IsContainer<TView>::value)
                    if(auto const* const local = detail::stampOfLocal(detail::addressOf(std::addressof(view))))
                        none.stamp = *local;
                return none;
            }
        }

        //! Whether a view knows a buffer that queued work can keep alive.
        template<typename TView>
        auto hasOwner(TView const& view) -> bool
        {
            return detail::weakOwnerOf(view).isSet();
        }

        //! A view of `accessor`, which lies in the memory of `parent`.
        template<typename TParent, typename TAccessor>
        auto viewWithin(TParent const& parent, TAccessor const& accessor) -> BasicView<Dev<TParent>, TAccessor>
        {
            return {alpaka::getDev(parent), accessor, detail::weakOwnerOf(parent)};
        }

        template<typename TDev, typename TElem, typename TDim, typename TIdx>
        using PitchedAccessor
            = BasicAccessorFor<TElem, DynamicExtents<TIdx, TDim::value>, MemorySpace<TDev>, 1, Layout::rows>;

        //! Like BasicAccessorOf, but in the memory space of `TDev`.
        template<typename TDev, typename TView>
        using BasicAccessorOn = BasicAccessorFor<
            ElementOf<TView>,
            ExtentsOf<TView>,
            MemorySpace<TDev>,
            alignmentOf<TView>,
            layoutOf<TView>(),
            modeOf<TView>()>;

        //! Throws if rows could overlap: each pitch but the last must step over a row and all dimensions of smaller
        //! pitch.
        template<typename TDim, typename TIdx>
        void checkRowsApart(Vec<TDim, TIdx> const& extents, Sizes<TDim> const& pitches, std::size_t rowBytes)
        {
            if(!extents.all())
                return;
            for(std::size_t d = 0; d + 1 < TDim::value; ++d)
            {
                auto least = rowBytes;
                for(std::size_t other = 0; other + 1 < TDim::value; ++other)
                    if(other != d && pitches[other] <= pitches[d])
                        least += (static_cast<std::size_t>(extents[other]) - 1) * pitches[other];
                if(extents[d] > 1 && pitches[d] < least)
                    fail("the pitches ", pitches, " must be in bytes: pitch ", d, " of ", extents, " needs ", least);
            }
        }
    } // namespace detail

    //! A view of memory that somebody else owns, with contiguous rows. `createView` returns one for a pointer. BasicBuf
    //! lists the members that it inherits.
    template<typename TDev, typename TElem, typename TDim, typename TIdx>
    class ViewPlainPtr : public BasicView<Dev<TDev>, detail::PitchedAccessor<Dev<TDev>, TElem, TDim, TIdx>>
    {
        using Base = BasicView<Dev<TDev>, detail::PitchedAccessor<Dev<TDev>, TElem, TDim, TIdx>>;

    public:
        ViewPlainPtr() = default;

        template<typename TExtent = Vec<TDim, TIdx>>
        ViewPlainPtr(TElem* first, Dev<TDev> const& dev, TExtent const& extent = {})
            : ViewPlainPtr(first, dev, extent, detail::densePitches(alpaka::getExtents(extent), sizeof(TElem)))
        {
        }

        //! Throws if the last pitch is not the element's size, or if rows would overlap.
        template<typename TExtent, typename TPitches>
        ViewPlainPtr(TElem* first, Dev<TDev> const& dev, TExtent const& extent, TPitches const& pitchesInBytes)
            : Base(
                  dev,
                  accessorAt(first, detail::toExtents<TIdx>(extent).toVec(), alpaka::getExtents(pitchesInBytes)),
                  {})
        {
        }

        //! The same view, remembering the buffer that its memory belongs to.
        ViewPlainPtr(ViewPlainPtr view, detail::WeakOwner owner)
            : Base(view.device(), accessorAt(view.data(), view.extents(), view.pitches()), std::move(owner))
        {
        }

    private:
        template<typename TPitch>
        static auto accessorAt(TElem* first, Vec<TDim, TIdx> const& extents, Vec<TDim, TPitch> const& given) ->
            typename Base::BasicAccessorType
        {
            auto const pitches = detail::toExtents<std::size_t>(given).toVec();
            detail::checkPitches<TElem>(extents, pitches, true);
            if constexpr(TDim::value > 1)
                detail::checkRowsApart(extents, pitches, detail::rowBytesOf(extents, sizeof(TElem)));
            return {detail::Trusted{}, first, extents, pitches};
        }
    };

    //! Returns a view of memory on `dev` that somebody else owns. The memory is dense unless `pitches` is given: a Vec
    //! of the bytes between neighbours along each dimension, of which the last is the element's size.
    //!
    //! It throws if a size is negative, if the pitches misalign elements, or if a pitch does not step over a row and
    //! all dimensions of smaller pitch.
    template<concepts::Device TDev, typename TElem, typename TExtent, typename... TPitches>
    [[nodiscard]] auto createView(TDev const& dev, TElem* first, TExtent const& extent, TPitches const&... pitches)
        -> ViewPlainPtr<TDev, TElem, Dim<TExtent>, Idx<TExtent>>
    {
        return {first, dev, extent, pitches...};
    }

    //! Returns a view that states that the memory of a container, span or mdspan is on `dev`.
    template<concepts::Device TDev, concepts::View TView>
    [[nodiscard]] auto createView(TDev const& dev, TView&& view)
    {
        static_assert(detail::requireNotTemporary<TView>());
        using OnDevice = detail::BasicAccessorOn<TDev, TView>;
        auto const accessor = detail::accessorAs<OnDevice>(view);
        if constexpr(
            trait::IsContainer<detail::Bare<TView>>::value && OnDevice::layout != LayoutKind::strided
            && OnDevice::mode == AccessKind::plain)
        {
            using Plain = ViewPlainPtr<TDev, typename OnDevice::Element, Dim<TView>, Idx<TView>>;
            return Plain(
                Plain(accessor.data(), dev, accessor.extents(), accessor.pitches()),
                detail::weakOwnerOf(view));
        }
        else
            return BasicView<TDev, OnDevice>(dev, accessor, detail::weakOwnerOf(view));
    }

    //! Returns the first elements of a dense View, in the shape of `extent`. It throws if the View has too few.
    template<concepts::Device TDev, concepts::View TView, typename TExtent>
        requires(!std::is_array_v<detail::Bare<TView>>)
    [[nodiscard]] auto createView(TDev const& dev, TView&& container, TExtent const& extent)
    {
        static_assert(detail::requireNotTemporary<TView>());
        static_assert(
            detail::BasicAccessorOf<TView>::layout == LayoutKind::dense,
            "alpaka::createView with an extent takes a dense container. For a window, use createSubView.");
        static_assert(
            detail::modeOf<TView>() != detail::Mode::atomic,
            "alpaka::createView with an extent gives a plain view: apply asAtomic to its result.");
        auto view
            = alpaka::createView(dev, detail::accessorAs<detail::BasicAccessorOf<TView>>(container).data(), extent);
        if(auto const available = detail::countOf(alpaka::getExtents(container));
           detail::countOf(view.extents()) > available)
            detail::fail("the extent ", view.extents(), " needs more than the container's ", available, " elements");
        return decltype(view)(view, detail::weakOwnerOf(container));
    }

    //! Returns the memory of a View from its first element on, with another extent and other pitches in bytes. It
    //! throws as for a pointer, and if the result would end after the View's last element.
    template<concepts::Device TDev, concepts::View TView, typename TExtent, typename TPitches>
        requires(!std::is_array_v<detail::Bare<TView>>)
    [[nodiscard]] auto createView(TDev const& dev, TView&& parent, TExtent const& extent, TPitches const& pitches)
    {
        static_assert(detail::requireNotTemporary<TView>());
        static_assert(
            detail::modeOf<TView>() != detail::Mode::atomic,
            "alpaka::createView with an extent gives a plain view: apply asAtomic to its result.");
        auto const whole = detail::accessorAs<detail::BasicAccessorOf<TView>>(parent);
        auto view = alpaka::createView(dev, whole.data(), extent, pitches);
        auto const needed = detail::Footprint(alpaka::access<false>(view)).spanBytes();
        if(auto const available = detail::Footprint(whole).spanBytes(); needed > available)
            detail::fail(
                "the extent ",
                view.extents(),
                " with these pitches needs ",
                needed,
                " bytes, but the view spans ",
                available);
        return decltype(view)(view, detail::weakOwnerOf(parent));
    }

    //! Returns the address at which kernels on `dev` see the first element. It throws unless they reach the memory, as
    //! they do their own and pinned or managed host memory.
    template<concepts::View TView, concepts::Device TDev>
    [[nodiscard]] auto getPtrDev(TView&& view, TDev const& dev)
    {
        auto* const first = alpaka::getPtrNative(view);
        if constexpr(std::is_same_v<Dev<TView>, TDev>)
        {
            if(alpaka::getDev(view) != dev)
                detail::fail(
                    "device ",
                    dev.getNativeHandle(),
                    " cannot see device ",
                    alpaka::getDev(view).getNativeHandle());
            return first;
        }
        else
        {
            static_assert(std::is_same_v<Dev<TView>, DevCpu>, "Only host memory can be mapped to another device.");
            bool const asIs
                = std::is_same_v<detail::TransferSpace<TView>, space::Managed> || !alpaka::getExtents(view).all();
            return asIs ? first : static_cast<decltype(first)>(dev.mapHostAddress(first));
        }
    }

    //! Returns a view of a buffer from `allocMappedBuf` that kernels on `dev` can take. It throws if a GPU cannot reach
    //! the memory, as when it is not pinned.
    template<concepts::Device TDev, concepts::View TView>
    [[nodiscard]] auto deviceView(TDev const& dev, TView&& pinned)
    {
        static_assert(detail::requireNotTemporary<TView>());
        using Seen = detail::BasicAccessorOn<TDev, TView>;
        auto const accessor = detail::accessorAs<detail::BasicAccessorOf<TView>>(pinned);
        Seen const seen(detail::Trusted{}, alpaka::getPtrDev(pinned, dev), accessor.extents(), accessor.pitches());
        return BasicView<TDev, Seen>(dev, seen, detail::weakOwnerOf(pinned));
    }
} // namespace alpaka
