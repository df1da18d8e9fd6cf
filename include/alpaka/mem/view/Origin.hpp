#pragma once

// Views whose indices do not start at zero.

#include "alpaka/mem/view/Derive.hpp"

namespace alpaka
{
    //! A view whose first element has the index `origin()`, on the host and in kernels. `withOrigin` makes one.
    //! BasicBuf lists the members that it inherits.
    template<typename TDev, typename TAccessor>
    class OriginView : public BasicView<TDev, TAccessor>
    {
        using Index = detail::Offsets<Dim<TAccessor>>;

    public:
        using FromZero = BasicView<TDev, TAccessor>; //!< The view without the origin.

        OriginView() = default;

        OriginView(FromZero view, Index const& origin) : FromZero(std::move(view)), m_origin(origin)
        {
        }

        //! Returns the index of the first element.
        [[nodiscard]] auto origin() const -> Index
        {
            return m_origin;
        }

// Each way to reach elements exists for a writable and for a const view.
// clang-format off
#define ALPAKA_ORIGIN_ACCESS(qualifier)                                                     \
    [[nodiscard]] auto fromZero() qualifier -> FromZero qualifier&                          \
    {                                                                                       \
        return *this;                                                                       \
    }                                                                                       \
    template<typename TIndex = Index>                                                       \
    auto operator[](TIndex const& index) qualifier -> decltype(auto)                        \
    {                                                                                       \
        return fromZero()[castVec<std::ptrdiff_t>(alpaka::getExtents(index)) - m_origin];   \
    }                                                                                       \
    template<std::integral... TIndices>                                                     \
    auto operator()(TIndices... indices) qualifier -> decltype(auto)                        \
    {                                                                                       \
        return (*this)[Index{indices...}];                                                  \
    }                                                                                       \
    template<typename TIndex = Index>                                                       \
    auto at(TIndex const& index) qualifier -> decltype(auto)                                \
    {                                                                                       \
        alpaka::access<false>(*this).template requireWithin<std::out_of_range>(             \
            castVec<std::ptrdiff_t>(alpaka::getExtents(index)));                            \
        return (*this)[index];                                                              \
    }
        // clang-format on
        //!@{
        //! Reaches the elements. Indices count from the origin, and `at` throws `std::out_of_range` for one outside.
        //! `fromZero()` is the plain view of the same memory.
        ALPAKA_ORIGIN_ACCESS()
        ALPAKA_ORIGIN_ACCESS(const)
        //!@}
#undef ALPAKA_ORIGIN_ACCESS

    private:
        Index m_origin;
    };

    namespace detail
    {
        //! The type of the indices of a view with an origin. It is signed, since an origin is often negative.
        template<typename T>
        using IdxFromOrigin = std::make_signed_t<std::common_type_t<Idx<T>, int>>;

        template<typename TIdx, typename TDim, typename TOrigin, typename TSize>
        ALPAKA_FN_HOT void checkOrigin(Vec<TDim, TOrigin> const& origin, Vec<TDim, TSize> const& extents)
        {
            for(std::size_t d = 0; d != TDim::value; ++d)
            {
                auto const first = static_cast<std::ptrdiff_t>(origin[d]);
                auto const room = static_cast<std::size_t>(maxOf<TIdx>) - static_cast<std::size_t>(first);
                if(!fits<int>(origin[d]) || first < -maxOf<int> || static_cast<std::size_t>(extents[d]) > room)
                    fail("the origin ", origin, " must fit an int, and the extents ", extents, " after it their type");
            }
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T, typename TOrigin>
        ALPAKA_FN_HOT auto shifted(std::remove_reference_t<T>& source, TOrigin const& origin)
        {
            if constexpr(concepts::Accessor<T> && !concepts::View<T>)
                return OriginAccessor(alpaka::access<false>(source), origin);
            else if constexpr(DerivesAccessor<T>)
                return OriginAccessor(detail::sourceOf<T>(source), origin);
            else
                return OriginView(detail::viewWithin(source, detail::sourceOf<T>(source)), origin);
        }
    } // namespace detail

    template<typename TDev, typename TAccessor, typename TOrigin>
    OriginView(BasicView<TDev, TAccessor>, TOrigin) -> OriginView<TDev, TAccessor>;

    //! Returns the same memory with its first element at the index `origin`, which replaces any earlier origin. A view
    //! gives a view, and an accessor an accessor. Use signed indices with it.
    //!
    //! - Kernels, packs, `forEachScatter` and the host index it from the origin. As the extent of a `forEach` or
    //!   `block::forEach` it stands for those indices.
    //! - Copies, fills, messages and algorithms over elements ignore the origin.
    //! - `asConst`, `asImmutable`, `asAtomic`, `member` and `hostMirror` keep the origin. Slices, `makeBuf` and other
    //!   new views do not compile: give them `fromZero()`.
    //!
    //! On the host it throws unless `origin` fits an `int`, and each index fits the view's index type, made signed.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, typename TOrigin = detail::Offsets<Dim<T>>>
    [[nodiscard]] ALPAKA_FN_HOT auto withOrigin(T&& source, TOrigin const& origin)
    {
        static_assert(Dim<TOrigin>::value == Dim<T>::value, "The origin needs one component per dimension.");
        static_assert(detail::requireNotTemporary<T>());
        auto const first = alpaka::getExtents(origin);
        if constexpr(detail::ThisTarget::canThrow)
            detail::checkOrigin<detail::IdxFromOrigin<T>>(first, alpaka::getExtents(source));
        auto& plain = detail::withoutOrigin(source);
        return detail::shifted<decltype(plain)>(plain, castVec<std::ptrdiff_t>(first));
    }
} // namespace alpaka
