#pragma once

#include "alpaka/mem/accessor/Indexing.hpp"
#include "alpaka/mem/accessor/Watch.hpp"
#include "alpaka/model/View.hpp"

namespace alpaka
{
    namespace detail
    {
        //! Whether the BasicAccessor `TFrom` converts to `TTo`: that must promise nothing more about extents,
        //! alignment, layout or space, so that no check is needed, and must not regain write access.
        template<typename TFrom, typename TTo>
        consteval auto weakens() -> bool
        {
            if(TFrom::rank != TTo::rank)
                return false;
            for(std::size_t d = 0; d != TTo::rank; ++d)
                if(TTo::Shape::static_extent(d) != dynamic
                   && TTo::Shape::static_extent(d) != TFrom::Shape::static_extent(d))
                    return false;
            return std::is_convertible_v<typename TFrom::Element(*)[1], typename TTo::Element(*)[1]>
                && std::is_same_v<typename TFrom::Shape::index_type, typename TTo::Shape::index_type>
                && (std::is_same_v<typename TFrom::Space, typename TTo::Space>
                    || (std::is_same_v<typename TFrom::Space, space::Managed>
                        && (std::is_same_v<typename TTo::Space, space::Host>
                            || std::is_same_v<typename TTo::Space, space::Global>)))
                && TFrom::alignment >= TTo::alignment && TFrom::layout <= TTo::layout
                && (TTo::firstPitch == dynamic || TTo::firstPitch == TFrom::firstPitch)
                && (TFrom::mode == TTo::mode || (TFrom::mode == Mode::immutable && TTo::mode == Mode::plain));
        }

        //! An empty base of each accessor's pointer to host memory. By it, a launch finds such pointers within a user's
        //! type, whose members it cannot name.
        struct HostPointerMark
        {
        };

        struct NoPointerMark
        {
        };

        //! The pointer of an accessor, at the same address as its mark.
        template<typename T, typename TSpace>
        struct MarkedPointer : std::conditional_t<std::is_same_v<TSpace, space::Host>, HostPointerMark, NoPointerMark>
        {
            T* value;
        };

        //! What a BasicAccessor stores. The pointer is first for g++'s sake, and the parts that may be empty are bases
        //! for nvcc's: see Undivided and target/NvccChecks.hpp.
        template<typename TPointer, typename TPitches, typename TExtents>
        struct AccessorState : TPointer, TPitches, TExtents
        {
        };
    } // namespace detail

    //! The accessor of strided memory: a pointer, and only those extents and pitches that its type does not know. Name
    //! it with `AccessorOf`. It converts to any BasicAccessor whose type promises less.
    //!
    //! Index it as `a(y, x)`, `a[vec]`, or `a[i]` in 1-D. No offset is computed in the index type, so none overflows
    //! it. `size()` is the number of elements, and `begin()` and `end()` visit them in index order, without the
    //! padding. As with a `std::span`, making the accessor const does not make its elements const.
    template<
        typename TElem,
        typename TExtents,
        typename TSpace,
        std::size_t Alignment,
        detail::Layout TLayout,
        detail::Mode TMode,
        bool Checked,
        std::size_t FirstPitch = dynamic>
    class BasicAccessor : public detail::Indexing<
                              BasicAccessor<TElem, TExtents, TSpace, Alignment, TLayout, TMode, Checked, FirstPitch>,
                              typename TExtents::Dim,
                              detail::AdviceIf<std::is_const_v<TElem>>>
    {
        using TDim = typename TExtents::Dim;

    public:
        using Element = TElem; //!< The element type, which is const if the elements are read-only.
        using value_type = std::remove_cv_t<TElem>; //!< The element type without const.
        using Shape = TExtents; //!< An `Extents` with the index type and the static sizes.
        using Space = TSpace; //!< Where the memory lies.
        static constexpr std::size_t rank = TDim::value; //!< The number of dimensions.
        static constexpr std::size_t alignment = Alignment; //!< The bytes that the first element is aligned to.
        static constexpr detail::Layout layout = TLayout; //!< What is known of the pitches: a `LayoutKind`.
        static constexpr detail::Mode mode = TMode; //!< How elements are reached: an `AccessKind`.
        static constexpr bool checked = Checked; //!< Whether indices are checked.
        //! The bytes between neighbours along dimension 0, or `dynamic`. It is static for a view of one member of
        //! records.
        static constexpr std::size_t firstPitch = FirstPitch;

        BasicAccessor() = default;

        //! Unchecked: the caller guarantees all that the type promises.
        template<typename TSize>
        ALPAKA_FN_HOT BasicAccessor(
            detail::Trusted trusted,
            TElem* first,
            Vec<TDim, TSize> const& extents,
            [[maybe_unused]] detail::Sizes<TDim> const& pitches = {})
            : m_state{{{}, first}, {}, TExtents(trusted, extents)}
        {
            if constexpr(storedPitches > 0)
                m_state.Pitches::values = alpaka::subVecBegin<DimInt<storedPitches>>(pitches);
        }

        template<typename TOther>
            requires(
                std::is_same_v<TOther, typename TOther::BasicAccessorType> && detail::weakens<TOther, BasicAccessor>())
        ALPAKA_FN_HOT BasicAccessor(TOther const& other)
            : BasicAccessor(detail::Trusted{}, other.data(), other.extents(), other.pitches())
        {
        }

        using BasicAccessorType = BasicAccessor; //!< The library's traits recognise the type by this name.

        //! Returns the address of the first element.
        [[nodiscard]] ALPAKA_FN_HOT auto data() const -> TElem*
        {
            return m_state.value;
        }

        //! Returns the size of each dimension.
        [[nodiscard]] ALPAKA_FN_HOT auto extents() const -> Vec<TDim, typename TExtents::index_type>
        {
            return m_state.toVec();
        }

        //! Returns the bytes between neighbours along each dimension.
        [[nodiscard]] ALPAKA_FN_HOT auto pitches() const -> detail::Sizes<TDim>
        {
            if constexpr(TLayout == detail::Layout::dense)
                return detail::densePitches(extents(), sizeof(TElem));
            else if constexpr(TLayout == detail::Layout::rows)
                return alpaka::concatVec(m_state.Pitches::values, detail::Sizes<DimInt<1>>{sizeof(TElem)});
            else
                return m_state.Pitches::values;
        }

        //! Returns the address of the element at `index`.
        [[nodiscard]] ALPAKA_FN_HOT auto address(detail::Offsets<TDim> const& index) const -> TElem*
        {
            if constexpr(Checked)
                detail::checkIndex(index, extents());
            if constexpr(TLayout == detail::Layout::dense)
            {
                // Summed as unsigned, or g++ does not vectorise over size_t indices.
                auto const position = detail::flatten<std::size_t>(index, castVec<std::ptrdiff_t>(extents()));
                return m_state.value + static_cast<std::ptrdiff_t>(position);
            }
            else
            {
                std::ptrdiff_t bytes = 0;
                ALPAKA_FOR_EACH_DIMENSION(d, storedPitches, bytes += index[d] * pitchOf(d));
                return detail::advanceBytes(m_state.value, bytes)
                    + (TLayout == detail::Layout::rows ? index.back() : 0);
            }
        }

        //! Implements the indexing operators, which programs use instead.
        [[nodiscard]] ALPAKA_FN_HOT auto element(detail::Offsets<TDim> const& index) const -> decltype(auto)
        {
            auto* const at = address(index);
            if constexpr(Checked)
                detail::watchElement<TMode, TSpace>(at, index, castVec<std::ptrdiff_t>(extents()));
            return detail::elementAt<TMode, TSpace>(at);
        }

        //! Returns the iterator `begin() + position`.
        [[nodiscard]] ALPAKA_FN_HOT auto iteratorAt(std::size_t position) const
        {
            if constexpr(TLayout == detail::Layout::dense && TMode == detail::Mode::plain && !Checked)
                return m_state.value + position;
            else
                return detail::ElementIterator<BasicAccessor>(*this, position);
        }

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto pitchOf(std::size_t d) const -> std::ptrdiff_t
        {
            return static_cast<std::ptrdiff_t>(
                FirstPitch != dynamic && d == 0 ? FirstPitch : m_state.Pitches::values[d]);
        }

        static constexpr std::size_t storedPitches
            = TLayout == detail::Layout::dense ? 0 : rank - (TLayout == detail::Layout::rows ? 1 : 0);

        using Pitches = detail::VecOrEmpty<storedPitches, std::size_t, BasicAccessor>;

        detail::AccessorState<detail::MarkedPointer<TElem, TSpace>, Pitches, TExtents> m_state{};
    };

    namespace detail
    {
        //! Whether an accessor of these parameters is dense, whichever layout they name.
        template<typename TElem, typename TExtents, Layout TLayout, std::size_t FirstPitch>
        inline constexpr bool isTriviallyDense = TExtents::rank() == 0
            || (TExtents::rank() == 1 && (TLayout == Layout::rows || FirstPitch == sizeof(TElem)));

        //! BasicAccessor with defaults and normalised arguments, so that equivalent layouts and alignments give one
        //! type.
        template<
            typename TElem,
            typename TExtents,
            typename TSpace,
            std::size_t Alignment = alignof(TElem),
            Layout TLayout = Layout::dense,
            Mode TMode = Mode::plain,
            bool Checked = false,
            std::size_t FirstPitch = dynamic>
        using BasicAccessorFor = BasicAccessor<
            TElem,
            TExtents,
            TSpace,
            (Alignment > alignof(TElem) ? Alignment : alignof(TElem)),
            (isTriviallyDense<TElem, TExtents, TLayout, FirstPitch> ? Layout::dense : TLayout),
            TMode,
            Checked,
            (isTriviallyDense<TElem, TExtents, TLayout, FirstPitch> ? dynamic : FirstPitch)>;

        template<typename T>
        concept IsBasicAccessor = std::is_same_v<Bare<T>, typename Bare<T>::BasicAccessorType>;

        //! The library's accessors, views and buffers. Each describes its memory by its `BasicAccessorType`.
        template<typename T>
        concept LibraryView = IsBasicAccessor<typename Bare<T>::BasicAccessorType>;

        //! Whether `T` uses the library's specialisation of `TTrait`. A class derived from a library view may have its
        //! own, and then the promises of its base that rest on that trait no longer apply.
        template<typename T, template<typename, typename> class TTrait>
        concept Keeps = std::is_same_v<typename TTrait<T, void>::LibraryTraitFor, T>;

        template<typename T>
        concept KeepsPitches
            = Keeps<T, trait::GetPitchesInBytes> && sizeof(Elem<T>) == sizeof(typename T::BasicAccessorType::Element);

        template<typename T>
        inline constexpr std::size_t firstPitchOf = dynamic;

        template<LibraryView T>
            requires KeepsPitches<T>
        inline constexpr std::size_t firstPitchOf<T> = T::BasicAccessorType::firstPitch;

        //! A library view whose extents and pitches need no new check: its traits promise no more than was checked when
        //! it was made.
        template<typename T>
        concept ClaimsHold = KeepsPitches<T> && Keeps<T, trait::GetExtents>
            && trait::MemoryLayout<T>::value >= T::BasicAccessorType::layout
            && std::is_same_v<typename trait::StaticExtents<T>::type, typename T::BasicAccessorType::Shape>
            && std::is_same_v<Idx<T>, typename T::BasicAccessorType::Shape::index_type>;
    } // namespace detail

    namespace trait
    {
        template<detail::LibraryView T>
        struct ElemType<T>
        {
            using type = typename T::BasicAccessorType::Element;
        };

        template<detail::LibraryView T>
        struct GetExtents<T>
        {
            using LibraryTraitFor = T;

            ALPAKA_FN_HOT auto operator()(T const& view) const
                -> Vec<typename T::BasicAccessorType::Shape::Dim, typename T::BasicAccessorType::Shape::index_type>
            {
                return view.extents();
            }
        };

        template<detail::LibraryView T>
        struct GetPtrNative<T>
        {
            using LibraryTraitFor = T;

            ALPAKA_FN_HOT auto operator()(T const& view) const -> typename T::BasicAccessorType::Element*
            {
                // getPtrNative makes it const again where the view's const matters.
                return const_cast<typename T::BasicAccessorType::Element*>(view.data());
            }
        };

        template<detail::LibraryView T>
        struct GetPitchesInBytes<T>
        {
            using LibraryTraitFor = T;

            ALPAKA_FN_HOT auto operator()(T const& view) const
                -> detail::Sizes<typename T::BasicAccessorType::Shape::Dim>
            {
                return view.pitches();
            }
        };

        template<detail::LibraryView T>
        struct MemoryLayout<T>
        {
            static constexpr LayoutKind value = !detail::KeepsPitches<T> ? LayoutKind::strided
                : detail::Keeps<T, GetExtents>                           ? T::BasicAccessorType::layout
                                               : detail::larger(T::BasicAccessorType::layout, LayoutKind::rows);
        };

        template<detail::LibraryView T>
        struct AccessMode<T> : std::integral_constant<AccessKind, T::BasicAccessorType::mode>
        {
        };

        template<detail::LibraryView T>
        struct MemorySpace<T>
        {
            using type = typename T::BasicAccessorType::Space;
        };

        template<detail::LibraryView T>
        struct Alignment<T> : std::integral_constant<
                                  std::size_t,
                                  detail::Keeps<T, GetPtrNative> ? T::BasicAccessorType::alignment : alignof(Elem<T>)>
        {
        };

        template<detail::LibraryView T>
            requires detail::Keeps<T, GetExtents>
        struct StaticExtents<T>
        {
            using type = typename T::BasicAccessorType::Shape;
        };

        template<detail::IsBasicAccessor T>
        struct GetElement<T>
        {
            template<typename TIndex>
            ALPAKA_FN_HOT auto operator()(T const& accessor, TIndex const& index) const -> decltype(auto)
            {
                return accessor[index];
            }
        };
    } // namespace trait
} // namespace alpaka
