#pragma once

#include "alpaka/mem/accessor/Access.hpp"
#include "alpaka/model/Owner.hpp"

#include <stdexcept>

namespace alpaka::detail
{
    template<typename TSpace>
    consteval auto requireHostIndexable() -> bool
    {
        static_assert(
            accessibleFrom<DevCpu, TSpace>,
            "The host cannot index device memory, nor iterate over it: copy it to a host buffer with alpaka::memcpy "
            "first, or read it through alpaka::hostMirror. A vendor's library takes data().");
        return true;
    }

    //! The base of the library's buffers and host views: an accessor, its device, and an Owner or a WeakOwner of the
    //! memory. A view throws when it is used after its buffer has been freed or its records have changed in number.
    template<typename TDev, typename TAccessor, typename TOwner>
    class Handle
    {
        using TElem = typename TAccessor::Element;
        using TDim = typename TAccessor::Shape::Dim;
        using Index = Vec<TDim, typename TAccessor::Shape::index_type>;
        using ReadOnly
            = BasicAccessorFor<TElem const, typename TAccessor::Shape, typename TAccessor::Space, 1, TAccessor::layout>;

    public:
        using BasicAccessorType = TAccessor;
        using Device = TDev;
        using value_type = std::remove_cv_t<TElem>;

        Handle() = default;

        Handle(TDev const& dev, TAccessor const& accessor, TOwner owner)
            : m_accessor(accessor)
            , m_owner(std::move(owner))
            , m_dev(dev)
        {
        }

        Handle(Handle const&) = default;
        auto operator=(Handle const&) -> Handle& = default;
        ~Handle() = default;

        //! Leaves `other` empty, not pointing at memory that it no longer holds.
        Handle(Handle&& other) noexcept
            : Handle(other.m_dev, std::exchange(other.m_accessor, {}), std::move(other.m_owner))
        {
        }

        auto operator=(Handle&& other) noexcept -> Handle&
        {
            m_accessor = std::exchange(other.m_accessor, {});
            m_owner = std::exchange(other.m_owner, {});
            m_dev = other.m_dev;
            return *this;
        }

        [[nodiscard]] auto device() const -> TDev
        {
            return m_dev;
        }

        [[nodiscard]] auto owner() const -> TOwner const&
        {
            return m_owner;
        }

        [[nodiscard]] ALPAKA_FN_HOT auto extents() const -> Index
        {
            return sized().extents();
        }

        [[nodiscard]] ALPAKA_FN_HOT static constexpr auto rank() -> std::size_t
        {
            return TDim::value;
        }

        [[nodiscard]] auto extent(std::integral auto dimension) const -> Idx<Index>
        {
            if(isNegative(dimension) || static_cast<std::size_t>(dimension) >= rank())
                fail("a view of rank ", rank(), " has no dimension ", +dimension);
            return extents()[dimension];
        }

        [[nodiscard]] ALPAKA_FN_HOT auto pitches() const -> Sizes<TDim>
        {
            return m_accessor.pitches();
        }

        [[nodiscard]] auto size() const -> std::size_t
        {
            return sized().size();
        }

// Each way to reach elements exists for a writable and for a const handle. The iterators name their
// types, so that asking whether device memory is a range is no error.
// clang-format off
#define ALPAKA_HANDLE_ACCESS(qualifier, TIterated)                                          \
    [[nodiscard]] ALPAKA_FN_HOT auto data() qualifier -> TElem qualifier*                   \
    {                                                                                       \
        return current().data();                                                            \
    }                                                                                       \
    template<typename TIndex = Index>                                                       \
    auto operator[](TIndex const& index) qualifier -> decltype(auto)                        \
    {                                                                                       \
        return onHost()[index];                                                             \
    }                                                                                       \
    template<std::integral... TIndices>                                                     \
        requires(sizeof...(TIndices) > 0)                                                   \
    auto operator()(TIndices... indices) qualifier -> decltype(auto)                        \
    {                                                                                       \
        return onHost()(indices...);                                                        \
    }                                                                                       \
    template<typename TIndex = Index>                                                       \
    auto at(TIndex const& index) qualifier -> decltype(auto)                                \
    {                                                                                       \
        detail::checkIndex<std::out_of_range>(castVec<std::ptrdiff_t>(alpaka::getExtents(index)), extents());\
        return onHost()[index];                                                             \
    }                                                                                       \
    auto operator*() qualifier -> TElem qualifier& requires(TDim::value == 0)               \
    {                                                                                       \
        return *onHost().data();                                                            \
    }                                                                                       \
    auto operator->() qualifier -> TElem qualifier* requires(TDim::value == 0)              \
    {                                                                                       \
        return onHost().data();                                                             \
    }                                                                                       \
    template<typename TLater = TIterated>                                                   \
    [[nodiscard]] auto begin() qualifier -> decltype(std::declval<TLater>().begin())        \
    {                                                                                       \
        return onHost().begin();                                                            \
    }                                                                                       \
    template<typename TLater = TIterated>                                                   \
    [[nodiscard]] auto end() qualifier -> decltype(std::declval<TLater>().end())            \
    {                                                                                       \
        return onHost().end();                                                              \
    }
        // clang-format on
        ALPAKA_HANDLE_ACCESS(, TAccessor)
        ALPAKA_HANDLE_ACCESS(const, ReadOnly)
#undef ALPAKA_HANDLE_ACCESS

        [[nodiscard]] auto cbegin() const
        {
            return begin();
        }

        [[nodiscard]] auto cend() const
        {
            return end();
        }

    protected:
        //! The same memory under a type that promises less. Like any copy, it is writable even if `other` is const.
        template<typename TOtherAccessor>
        explicit Handle(Handle<TDev, TOtherAccessor, TOwner> const& other)
            : Handle(other.m_dev, other.m_accessor, other.m_owner)
        {
        }

    private:
        template<typename, typename, typename>
        friend class Handle;

        //! The accessor, if its extents still hold. They outlast the buffer.
        [[nodiscard]] ALPAKA_FN_HOT auto sized() const -> TAccessor const&
        {
            if constexpr(ThisTarget::reachesHost && std::is_same_v<TOwner, WeakOwner>)
                m_owner.stamp.requireCurrent();
            return m_accessor;
        }

        //! The accessor, if its elements still exist.
        [[nodiscard]] ALPAKA_FN_HOT auto current() const -> TAccessor const&
        {
            if constexpr(ThisTarget::reachesHost && std::is_same_v<TOwner, WeakOwner>)
                m_owner.requireCurrent();
            return m_accessor;
        }

        [[nodiscard]] auto accessor() -> TAccessor
        {
            return current();
        }

        [[nodiscard]] auto accessor() const -> ReadOnly
        {
            return {Trusted{}, data(), m_accessor.extents(), pitches()};
        }

        [[nodiscard]] auto onHost() -> TAccessor
        {
            static_assert(detail::requireHostIndexable<typename TAccessor::Space>());
            return accessor();
        }

        [[nodiscard]] auto onHost() const -> ReadOnly
        {
            static_assert(detail::requireHostIndexable<typename TAccessor::Space>());
            return accessor();
        }

        TAccessor m_accessor;
        TOwner m_owner;
        [[no_unique_address]] TDev m_dev;
    };

    template<typename T>
    concept IsHandle = LibraryView<T> && concepts::Device<typename Bare<T>::Device>;
} // namespace alpaka::detail

namespace alpaka::trait
{
    template<detail::IsHandle T>
    struct GetDev<T>
    {
        auto operator()(T const& handle) const -> typename T::Device
        {
            return handle.device();
        }
    };

    //! A derived class that names another kind of device lies in that device's memory.
    template<detail::IsHandle T>
        requires(!std::is_same_v<Dev<T>, typename T::Device>)
    struct MemorySpace<T> : MemorySpace<Dev<T>>
    {
    };

    template<detail::IsHandle T>
    struct GetOwner<T>
    {
        using LibraryTraitFor = T;

        auto operator()(T const& handle) const -> detail::WeakOwner
        {
            return handle.owner();
        }
    };

    template<detail::IsHandle T>
    struct IsBuffer<T> : std::is_same<decltype(std::declval<T>().owner()), detail::Owner const&>
    {
    };
} // namespace alpaka::trait
