#pragma once

// Views, buffers and accessors.

#include "alpaka/model/HostDevice.hpp"

namespace alpaka
{
    namespace trait
    {
        //! Gives the address of a View's first element. Specialise it with `Elem* operator()(T const&) const`, with a
        //! const and a non-const overload, or with a static `getPtrNative`.
        template<typename T, typename TSfinae = void>
        struct GetPtrNative
        {
        };

        //! Gives the bytes between neighbours along each dimension. Specialise it with
        //! `Vec operator()(T const&) const`. By default the memory is dense and row-major.
        template<typename T, typename TSfinae = void>
        struct GetPitchesInBytes
        {
        };

        //! Gives an element of an Accessor, as a reference or a proxy. Specialise it with
        //! `operator()(T const&, Vec<Dim, Idx> const&) const`, and mark that with `ALPAKA_FN_HOST_ACC`.
        template<typename T, typename TSfinae = void>
        struct GetElement
        {
        };
    } // namespace trait

    namespace concepts
    {
        //! A trivially copyable handle that reaches elements inside a kernel. It has `trait::ElemType`,
        //! `trait::GetExtents` and `trait::GetElement`.
        template<typename T>
        concept Accessor = detail::HasElements<T> && Extent<T> && std::is_trivially_copyable_v<detail::Bare<T>>
            && requires(detail::Bare<T> const& accessor, Vec<Dim<T>, Idx<T>> const& index) {
                   trait::GetElement<detail::Bare<T>>{}(accessor, index);
               };
    } // namespace concepts

    namespace detail
    {
        template<typename T>
        concept HasOwnPitches = requires(Bare<T> const& view) { trait::GetPitchesInBytes<Bare<T>>{}(view); };

        template<typename T>
        concept HasStaticPtrNative = requires(T& view) { trait::GetPtrNative<T>::getPtrNative(view); };

        template<typename T>
        struct StaticPtrNative
        {
            ALPAKA_NO_HOST_ACC_WARNING
            template<typename TView>
            ALPAKA_FN_HOT auto operator()(TView& view) const -> decltype(trait::GetPtrNative<T>::getPtrNative(view))
            {
                return trait::GetPtrNative<T>::getPtrNative(view);
            }
        };

        //! `trait::GetPtrNative<T>` as a function object, whether it has an `operator()` or a static `getPtrNative`.
        template<typename T>
        using PtrNativeOf = std::conditional_t<HasStaticPtrNative<T>, StaticPtrNative<T>, trait::GetPtrNative<T>>;
    } // namespace detail

    namespace trait
    {
        //! Its `value` is the `LayoutKind` that the pitches are promised to have. Loops vectorise unless it is
        //! `strided`. The default is `dense` without `GetPitchesInBytes`, and `strided` with it.
        template<typename T, typename TSfinae = void>
        struct MemoryLayout
            : std::integral_constant<LayoutKind, detail::HasOwnPitches<T> ? LayoutKind::strided : LayoutKind::dense>
        {
        };

        //! Its `value` is the `AccessKind` with which the accessor of a View reaches its elements; `plain` by default.
        template<typename T, typename TSfinae = void>
        struct AccessMode : std::integral_constant<AccessKind, AccessKind::plain>
        {
        };

        //! A true `value` promises that copies share ownership of the memory. Queued work then keeps a copy.
        template<typename T, typename TSfinae = void>
        struct IsBuffer : std::false_type
        {
        };

        //! A true `value` says that the elements die with the object, as those of a `std::vector` do. A view of a
        //! temporary then does not compile.
        template<typename T, typename TSfinae = void>
        struct IsContainer : std::false_type
        {
        };

        //! A true `value` says that a const object still gives writable elements, as a `std::span` does. By default
        //! that holds only for Accessors.
        template<typename T, typename TSfinae = void>
        struct HasShallowConst : std::bool_constant<concepts::Accessor<T>>
        {
        };

        //! Gives an owner of the memory, which queued work locks. With it, slices of a Buffer keep that alive too.
        //! Specialise it with `std::weak_ptr<void const> operator()(T const&) const`.
        template<typename T, typename TSfinae = void>
        struct GetOwner
        {
        };

        //! Gives the Accessor of a container that is no View, such as one with an array for each member. Specialise it
        //! with `operator()(T&)` and `operator()(T const&)`. The container also needs `ElemType` and `GetExtents`, and
        //! `IsBuffer` or `GetOwner` for queued work to keep it alive.
        template<typename T, typename TSfinae = void>
        struct GetAccessor
        {
        };
    } // namespace trait

    namespace concepts
    {
        //! Strided memory, seen from the host. It has `trait::ElemType`, `trait::GetExtents` and `trait::GetPtrNative`.
        template<typename T>
        concept View = detail::HasElements<T> && Extent<T>
            && requires(detail::Bare<T>& view) { detail::PtrNativeOf<detail::Bare<T>>{}(view); };

        //! A View whose copies share ownership, as `trait::IsBuffer` says.
        template<typename T>
        concept Buffer = View<T> && trait::IsBuffer<detail::Bare<T>>::value;
    } // namespace concepts

    namespace detail
    {
        //! A container that is no View but specialises `trait::GetAccessor`, such as records with an array for each
        //! member.
        template<typename T>
        concept IsMultiArray = requires(Bare<T>& container) { trait::GetAccessor<Bare<T>>{}(container); };

        //! What `alpaka::access` takes.
        template<typename T>
        concept HasAccessor = concepts::View<T> || concepts::Accessor<T> || IsMultiArray<T>;

        template<typename T>
        consteval auto requireView() -> bool
        {
            static_assert(
                concepts::View<T> || !IsMultiArray<T>,
                "These records are several arrays, and no View: take one with alpaka::member<&T::m>(records).");
            static_assert(
                concepts::View<T> || IsMultiArray<T>,
                "This type is not an alpaka View. Specialise alpaka::trait::ElemType, GetExtents and GetPtrNative for "
                "it, or wrap a pointer with alpaka::createView.");
            return concepts::View<T>;
        }

        template<typename TView>
        consteval auto layoutOf() -> Layout
        {
            return trait::MemoryLayout<Bare<TView>>::value;
        }

        template<typename TView>
        consteval auto modeOf() -> Mode
        {
            return trait::AccessMode<Bare<TView>>::value;
        }

        //! An argument, as deduced by `T&&`, whose memory may be gone at the end of the statement.
        template<typename T>
        concept TemporaryOwner
            = !std::is_lvalue_reference_v<T> && (trait::IsBuffer<Bare<T>>::value || trait::IsContainer<Bare<T>>::value);

        template<typename T>
        consteval auto requireNotTemporary() -> bool
        {
            static_assert(
                !TemporaryOwner<T>,
                "A view or accessor of a temporary buffer or container would dangle: give the owner a name first.");
            return true;
        }

        //! The pitches of dense row-major memory whose rows are `rowPitch` bytes apart.
        template<typename TDim, typename TIdx>
        ALPAKA_FN_HOT constexpr auto paddedPitches(
            Vec<TDim, TIdx> const& extents,
            std::size_t elemBytes,
            [[maybe_unused]] std::size_t rowPitch) -> Sizes<TDim>
        {
            Sizes<TDim> pitches;
            std::size_t pitch = elemBytes;
            for(std::size_t d = TDim::value; d-- != 0;)
            {
                pitches[d] = pitch;
                pitch = d + 1 == TDim::value ? rowPitch : pitch * static_cast<std::size_t>(extents[d]);
            }
            return pitches;
        }

        template<typename TDim, typename TIdx>
        ALPAKA_FN_HOT constexpr auto densePitches(Vec<TDim, TIdx> const& extents, std::size_t elemBytes) -> Sizes<TDim>
        {
            return detail::paddedPitches(
                extents,
                elemBytes,
                elemBytes * static_cast<std::size_t>(alpaka::getWidth(extents)));
        }
    } // namespace detail

    //! Returns the address of the first element. It points to const if the elements are read-only, or if the view is
    //! const and is not an accessor, span or mdspan.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TView>
    [[nodiscard]] ALPAKA_FN_HOT auto getPtrNative(TView&& view)
    {
        if constexpr(detail::requireView<TView>())
        {
            using View = detail::Bare<TView>;
            constexpr bool constView = std::is_const_v<std::remove_reference_t<TView>>;
            // If the trait has only a non-const overload, const is cast away for the call and restored below.
            using Ask = detail::PtrNativeOf<View>;
            using Asked = std::conditional_t<requires { Ask{}(view); }, decltype((view)), View&>;
            auto* const first = Ask{}(const_cast<Asked>(view));
            constexpr bool readOnly
                = std::is_const_v<Elem<View>> || trait::AccessMode<View>::value == AccessKind::immutable;
            if constexpr(readOnly || (constView && !trait::HasShallowConst<View>::value))
                return static_cast<Elem<View> const*>(first);
            else
                return first;
        }
    }

    //! Returns the distance in bytes between neighbours along each dimension, as a Vec of `size_t`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TView>
    [[nodiscard]] ALPAKA_FN_HOT auto getByteStrides(TView const& view) -> Vec<Dim<TView>, std::size_t>
    {
        if constexpr(detail::HasOwnPitches<TView>)
            return alpaka::castVec<std::size_t>(trait::GetPitchesInBytes<detail::Bare<TView>>{}(view));
        else
            return detail::densePitches(alpaka::getExtents(view), sizeof(Elem<TView>));
    }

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
                        ": use getByteStrides, or a wider index type");
            return castVec<TIdx>(bytes);
        }
    } // namespace detail

    //! Returns `getByteStrides` in the view's index type. It throws if that type cannot hold one of them. In a kernel,
    //! the launch fails.
    template<typename TView>
    [[nodiscard]] ALPAKA_FN_HOT auto getPitchesInBytes(TView const& view) -> Vec<Dim<TView>, Idx<TView>>
    {
        return detail::narrowPitches<Idx<TView>>(alpaka::getByteStrides(view));
    }
} // namespace alpaka
