#pragma once

#include "alpaka/mem/accessor/Indexing.hpp"

namespace alpaka
{
    //! Wraps a user's Accessor, which has only the traits, to give it the indexing and iterators of the library's own.
    template<typename TAccessor, bool Checked, bool ReadOnly = std::is_const_v<Elem<TAccessor>>>
    class AdaptedAccessor
        : public detail::
              Indexing<AdaptedAccessor<TAccessor, Checked, ReadOnly>, Dim<TAccessor>, detail::AdviceIf<ReadOnly>>
    {
    public:
        using Adapted = TAccessor;
        using Element = std::conditional_t<ReadOnly, Elem<TAccessor> const, Elem<TAccessor>>;
        static constexpr bool checked = Checked;

        AdaptedAccessor() = default;

        ALPAKA_FN_HOT explicit AdaptedAccessor(TAccessor const& accessor) : m_accessor(accessor)
        {
        }

        template<bool OtherChecked, bool OtherReadOnly>
            requires(ReadOnly || !OtherReadOnly)
        ALPAKA_FN_HOT AdaptedAccessor(AdaptedAccessor<TAccessor, OtherChecked, OtherReadOnly> const& other)
            : m_accessor(other.m_accessor)
        {
        }

        //! For kernels that name the adapted type as their parameter.
        ALPAKA_FN_HOT operator TAccessor() const
            requires(ReadOnly == std::is_const_v<Elem<TAccessor>>)
        {
            return m_accessor;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto adapted() const -> TAccessor const&
        {
            return m_accessor;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto extents() const -> Vec<Dim<TAccessor>, Idx<TAccessor>>
        {
            return alpaka::getExtents(m_accessor);
        }

        ALPAKA_NO_HOST_ACC_WARNING
        [[nodiscard]] ALPAKA_FN_HOT auto element(detail::Offsets<Dim<TAccessor>> const& index) const -> decltype(auto)
        {
            if constexpr(Checked)
                detail::checkIndex(index, extents());
            auto const narrow = castVec<Idx<TAccessor>>(index);
            using Result = decltype(trait::GetElement<TAccessor>{}(m_accessor, narrow));
            // If read-only, a proxy is converted to a value, so that nothing can be assigned through it. That value is
            // const if the proxy is.
            using Value = std::conditional_t<std::is_const_v<Result>, Element, std::remove_const_t<Element>>;
            using Read = std::conditional_t<std::is_reference_v<Result>, Element&, Value>;
            return static_cast<std::conditional_t<ReadOnly, Read, Result>>(
                trait::GetElement<TAccessor>{}(m_accessor, narrow));
        }

        [[nodiscard]] ALPAKA_FN_HOT auto iteratorAt(std::size_t position) const
        {
            return detail::ElementIterator<AdaptedAccessor>(*this, position);
        }

    private:
        template<typename, bool, bool>
        friend class AdaptedAccessor;

        TAccessor m_accessor;
    };

    namespace detail
    {
        template<typename T>
        concept IsAdapted = concepts::Accessor<typename Bare<T>::Adapted>;
    } // namespace detail

    namespace trait
    {
        template<detail::IsAdapted T>
        struct ElemType<T>
        {
            using type = typename T::Element;
        };

        template<detail::IsAdapted T>
        struct GetExtents<T>
        {
            ALPAKA_FN_HOT auto operator()(T const& accessor) const
            {
                return accessor.extents();
            }
        };

        template<detail::IsAdapted T>
        struct GetElement<T>
        {
            ALPAKA_FN_HOT auto operator()(T const& accessor, Vec<Dim<T>, Idx<T>> const& index) const -> decltype(auto)
            {
                return accessor[index];
            }
        };

        template<detail::IsAdapted T>
        struct MemorySpace<T> : MemorySpace<typename T::Adapted>
        {
        };

        template<detail::IsAdapted T>
        struct Alignment<T> : Alignment<typename T::Adapted>
        {
        };

        template<detail::IsAdapted T>
        struct StaticExtents<T> : StaticExtents<typename T::Adapted>
        {
        };
    } // namespace trait
} // namespace alpaka
