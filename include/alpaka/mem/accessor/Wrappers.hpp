#pragma once

// The accessors that wrap another one.

#include "alpaka/mem/accessor/Indexing.hpp"
#include "alpaka/model/View.hpp"

namespace alpaka
{
    namespace detail
    {
        //! The base of an accessor that holds a `TAccessor`, and has its traits but for the constness of `TElem`.
        //! `TSelf` has `element`, `iteratorAt` and `checked`.
        template<typename TSelf, typename TAccessor, typename TElem = Elem<TAccessor>>
        class AccessorWrapper : public Indexing<TSelf, Dim<TAccessor>, AdviceIf<std::is_const_v<TElem>>>
        {
        public:
            using WrappedAccessor = TAccessor;
            using Element = TElem;

            AccessorWrapper() = default;

            ALPAKA_FN_HOT explicit AccessorWrapper(TAccessor const& accessor) : m_wrapped(accessor)
            {
            }

            [[nodiscard]] ALPAKA_FN_HOT auto wrapped() const -> TAccessor const&
            {
                return m_wrapped;
            }

            [[nodiscard]] ALPAKA_FN_HOT auto extents() const -> Vec<Dim<TAccessor>, Idx<TAccessor>>
            {
                return alpaka::getExtents(m_wrapped);
            }

        private:
            template<typename>
            friend struct AccessorsIn;

            TAccessor m_wrapped;
        };

        template<typename T>
        concept IsWrapper = concepts::Accessor<typename Bare<T>::WrappedAccessor>;
    } // namespace detail

    //! Wraps a user's Accessor, which has only the traits, to give it the indexing and iterators of the library's own.
    //! It has `(y, x)`, `[vec]`, `[i]` in 1-D, `size()`, `extents()`, `begin()` and `end()`, as a BasicAccessor does.
    template<typename TAccessor, bool Checked, bool ReadOnly = std::is_const_v<Elem<TAccessor>>>
    class AdaptedAccessor : public detail::AccessorWrapper<
                                AdaptedAccessor<TAccessor, Checked, ReadOnly>,
                                TAccessor,
                                std::conditional_t<ReadOnly, Elem<TAccessor> const, Elem<TAccessor>>>
    {
    public:
        static constexpr bool checked = Checked; //!< Whether indices are checked.

        AdaptedAccessor() = default;

        ALPAKA_FN_HOT explicit AdaptedAccessor(TAccessor const& accessor) : AdaptedAccessor::AccessorWrapper(accessor)
        {
        }

        template<bool OtherChecked, bool OtherReadOnly>
            requires(ReadOnly || !OtherReadOnly)
        ALPAKA_FN_HOT AdaptedAccessor(AdaptedAccessor<TAccessor, OtherChecked, OtherReadOnly> const& other)
            : AdaptedAccessor(other.wrapped())
        {
        }

        //! For kernels that name the adapted type as their parameter.
        ALPAKA_FN_HOT operator TAccessor() const
            requires(ReadOnly == std::is_const_v<Elem<TAccessor>>)
        {
            return this->wrapped();
        }

        //! Implements the indexing operators, which programs use instead.
        ALPAKA_NO_HOST_ACC_WARNING
        [[nodiscard]] ALPAKA_FN_HOT auto element(detail::Offsets<Dim<TAccessor>> const& index) const -> decltype(auto)
        {
            if constexpr(Checked)
                detail::checkIndex(index, this->extents());
            auto const narrow = castVec<Idx<TAccessor>>(index);
            using Result = decltype(trait::GetElement<TAccessor>{}(this->wrapped(), narrow));
            // If read-only, a proxy is converted to a value, so that nothing can be assigned through it. That value is
            // const if the proxy is.
            using Value = std::
                conditional_t<std::is_const_v<Result>, Elem<TAccessor> const, std::remove_const_t<Elem<TAccessor>>>;
            using Read = std::conditional_t<std::is_reference_v<Result>, Elem<TAccessor> const&, Value>;
            return static_cast<std::conditional_t<ReadOnly, Read, Result>>(
                trait::GetElement<TAccessor>{}(this->wrapped(), narrow));
        }

        //! Returns the iterator `begin() + position`.
        [[nodiscard]] ALPAKA_FN_HOT auto iteratorAt(std::size_t position) const
        {
            return detail::ElementIterator<AdaptedAccessor>(*this, position);
        }
    };

    //! An accessor whose first element has the index `origin()`. `withOrigin` makes one. It has the indexing operators,
    //! `size()`, `extents()` and the iterators of a BasicAccessor.
    template<typename TAccessor>
    class OriginAccessor : public detail::AccessorWrapper<OriginAccessor<TAccessor>, TAccessor>
    {
        using Index = detail::Offsets<Dim<TAccessor>>;

    public:
        using FromZero = TAccessor; //!< The accessor without the origin.
        static constexpr bool checked = TAccessor::checked; //!< Whether indices are checked.

        OriginAccessor() = default;

        ALPAKA_FN_HOT OriginAccessor(TAccessor const& accessor, Index const& origin)
            : OriginAccessor::AccessorWrapper(accessor)
            , m_origin(origin)
        {
        }

        template<std::convertible_to<TAccessor> TOther>
        ALPAKA_FN_HOT OriginAccessor(OriginAccessor<TOther> const& other)
            : OriginAccessor(other.fromZero(), other.origin())
        {
        }

        //! Returns the index of the first element.
        [[nodiscard]] ALPAKA_FN_HOT auto origin() const -> Index
        {
            return m_origin;
        }

        //! Returns the same elements, indexed from zero.
        [[nodiscard]] ALPAKA_FN_HOT auto fromZero() const -> TAccessor const&
        {
            return this->wrapped();
        }

        //! Implements the indexing operators, which programs use instead.
        [[nodiscard]] ALPAKA_FN_HOT auto element(Index const& index) const -> decltype(auto)
        {
            if constexpr(checked)
                requireWithin(index);
            return fromZero().element(index - m_origin);
        }

        //! Throws a `TError` unless `index` is that of an element.
        template<typename TError = detail::IndexError>
        ALPAKA_FN_HOT void requireWithin(Index const& index) const
        {
            auto const extents = this->extents();
            auto const steps = castVec<std::size_t>(index) - castVec<std::size_t>(m_origin);
            if(!(steps < castVec<std::size_t>(extents)).all())
                detail::fail<TError>("the index ", index, " is outside the extents ", extents, " from ", m_origin);
        }

        //! Returns the iterator `begin() + position`.
        [[nodiscard]] ALPAKA_FN_HOT auto iteratorAt(std::size_t position) const
        {
            return fromZero().iteratorAt(position);
        }

    private:
        Index m_origin;
    };

    template<typename TAccessor, typename TOrigin>
    ALPAKA_FN_GUIDE OriginAccessor(TAccessor, TOrigin) -> OriginAccessor<TAccessor>;

    namespace detail
    {
        //! What `withOrigin` gives: an OriginAccessor or an OriginView.
        template<typename T>
        concept HasOrigin = concepts::Extent<typename Bare<T>::FromZero>;

        template<typename T>
        concept IsAdapted = IsWrapper<T> && !HasOrigin<T>;

        //! `memory.fromZero()` if it has an origin, else `memory`. For operations that treat all elements alike.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        ALPAKA_FN_HOT auto withoutOrigin(T& memory) -> auto&
        {
            if constexpr(HasOrigin<T>)
                return memory.fromZero();
            else
                return memory;
        }

        template<typename T>
        consteval auto requireNoOrigin() -> bool
        {
            static_assert(
                !HasOrigin<T>,
                "This would lose the origin: apply it to the plain view, v.fromZero(), and then withOrigin to the "
                "result, in the kernel if need be.");
            return !HasOrigin<T>;
        }
    } // namespace detail

    namespace trait
    {
        template<detail::IsWrapper T>
        struct ElemType<T>
        {
            using type = typename T::Element;
        };

        template<detail::IsWrapper T>
        struct GetExtents<T>
        {
            ALPAKA_FN_HOT auto operator()(T const& accessor) const
            {
                return accessor.extents();
            }
        };

        template<detail::IsWrapper T>
        struct GetElement<T>
        {
            template<typename TIndex = Vec<Dim<T>, Idx<T>>>
            ALPAKA_FN_HOT auto operator()(T const& accessor, TIndex const& index) const -> decltype(auto)
            {
                return accessor[index];
            }
        };

        template<detail::IsWrapper T>
        struct MemorySpace<T> : MemorySpace<typename T::WrappedAccessor>
        {
        };

        template<detail::IsWrapper T>
        struct Alignment<T> : Alignment<typename T::WrappedAccessor>
        {
        };

        template<detail::IsWrapper T>
        struct StaticExtents<T> : StaticExtents<typename T::WrappedAccessor>
        {
        };

        template<detail::IsWrapper T>
        struct AccessMode<T> : AccessMode<typename T::WrappedAccessor>
        {
        };
    } // namespace trait
} // namespace alpaka
