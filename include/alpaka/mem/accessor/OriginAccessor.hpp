#pragma once

#include "alpaka/mem/accessor/Indexing.hpp"
#include "alpaka/model/View.hpp"

namespace alpaka
{
    //! An accessor whose first element has the index `origin()`. `withOrigin` makes one.
    template<typename TAccessor>
    class OriginAccessor
        : public detail::
              Indexing<OriginAccessor<TAccessor>, Dim<TAccessor>, detail::AdviceIf<std::is_const_v<Elem<TAccessor>>>>
    {
        using Index = detail::Offsets<Dim<TAccessor>>;

    public:
        using FromZero = TAccessor;
        static constexpr bool checked = TAccessor::checked;

        OriginAccessor() = default;

        ALPAKA_FN_HOT OriginAccessor(TAccessor const& accessor, Index const& origin)
            : m_accessor(accessor)
            , m_origin(origin)
        {
        }

        template<std::convertible_to<TAccessor> TOther>
        ALPAKA_FN_HOT OriginAccessor(OriginAccessor<TOther> const& other)
            : OriginAccessor(other.fromZero(), other.origin())
        {
        }

        [[nodiscard]] ALPAKA_FN_HOT auto origin() const -> Index
        {
            return m_origin;
        }

        //! The same elements, indexed from zero.
        [[nodiscard]] ALPAKA_FN_HOT auto fromZero() const -> TAccessor const&
        {
            return m_accessor;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto extents() const
        {
            return m_accessor.extents();
        }

        [[nodiscard]] ALPAKA_FN_HOT auto element(Index const& index) const -> decltype(auto)
        {
            if constexpr(checked)
                requireWithin(index);
            return m_accessor.element(index - m_origin);
        }

        template<typename TError = detail::IndexError>
        ALPAKA_FN_HOT void requireWithin(Index const& index) const
        {
            auto const steps = castVec<std::size_t>(index) - castVec<std::size_t>(m_origin);
            if(!(steps < castVec<std::size_t>(extents())).all())
                detail::fail<TError>("the index ", index, " is outside the extents ", extents(), " from ", m_origin);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto iteratorAt(std::size_t position) const
        {
            return m_accessor.iteratorAt(position);
        }

    private:
        TAccessor m_accessor;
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
        inline constexpr bool isOriginAccessor = false;

        template<typename TAccessor>
        inline constexpr bool isOriginAccessor<OriginAccessor<TAccessor>> = true;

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
        template<typename TAccessor>
        struct ElemType<OriginAccessor<TAccessor>> : ElemType<TAccessor>
        {
        };

        template<typename TAccessor>
        struct GetExtents<OriginAccessor<TAccessor>>
        {
            ALPAKA_FN_HOT auto operator()(OriginAccessor<TAccessor> const& accessor) const
            {
                return accessor.extents();
            }
        };

        template<typename TAccessor>
        struct GetElement<OriginAccessor<TAccessor>>
        {
            template<typename TIndex>
            ALPAKA_FN_HOT auto operator()(OriginAccessor<TAccessor> const& accessor, TIndex const& index) const
                -> decltype(auto)
            {
                return accessor[index];
            }
        };

        template<typename TAccessor>
        struct MemorySpace<OriginAccessor<TAccessor>> : MemorySpace<TAccessor>
        {
        };

        template<typename TAccessor>
        struct StaticExtents<OriginAccessor<TAccessor>> : StaticExtents<TAccessor>
        {
        };

        template<typename TAccessor>
        struct AccessMode<OriginAccessor<TAccessor>> : AccessMode<TAccessor>
        {
        };
    } // namespace trait
} // namespace alpaka
