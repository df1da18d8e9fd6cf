#pragma once

// The handle of records that have an array for each member.

#include "alpaka/ext/records/SoaAccessor.hpp"
#include "alpaka/mem/buffer/Alloc.hpp"
#include "alpaka/model/Addresses.hpp"
#include "alpaka/target/TypeName.hpp"

#include <algorithm>
#include <numeric>

namespace alpaka::detail
{
    //! The offset of the first byte of `T` that is neither padding nor part of a listed member, or else `sizeof(T)`.
    template<typename T, auto... Pointers>
    auto firstUnlistedByte(Members<Pointers...> /*list*/) -> std::size_t
    {
        std::array<unsigned char, sizeof(T)> bytes;
        bytes.fill(0xFF);
        bytes = detail::withoutPadding<unsigned char, T>(bytes.data());
        (std::fill_n(bytes.begin() + detail::offsetOfMember<Pointers, T>(), sizeof(MemberValue<Pointers>), 0), ...);
        return static_cast<std::size_t>(std::ranges::find_if(bytes, std::identity{}) - bytes.begin());
    }

    //! Throws if SoA records would lose a member of `T` that hides from the compile-time checks in what looks like
    //! padding.
    template<typename T>
    void requireEveryByteListed()
    {
        if constexpr(knowsPadding && std::is_trivially_copyable_v<T>)
            if(auto const offset = detail::firstUnlistedByte<T>(MembersOf<T>{}); offset != sizeof(T))
                fail(
                    "the member at byte ",
                    offset,
                    " of ",
                    typeName<T>(),
                    " is missing from alpaka::trait::RecordMembers: list all of them");
    }

    template<typename T>
    concept IsSoaBuf = concepts::Device<typename Bare<T>::SoaDevice>;

    //! Its copies own the memory together. As with a buffer, a const handle gives read-only elements.
    template<typename TDev, typename TElem, Mode TMode = Mode::plain>
    class SoaBuf
    {
    public:
        using Arrays = SoaAccessor<TElem, MemorySpace<TDev>, alignmentOf<TDev>, TMode, TDev::alwaysChecked>;
        using ConstArrays = typename Arrays::template Rebound<TElem const, TMode>;
        using SoaDevice = TDev;
        using value_type = std::remove_const_t<TElem>;
        static constexpr Mode mode = TMode;

        SoaBuf() = default;

        //! The first `size` records of `other`, which may be more than it has now.
        template<IsSoaBuf TOther>
        SoaBuf(TOther const& other, std::size_t size)
            : m_arrays(const_cast<TOther&>(other).arrays(), size)
            , m_owner(other.owner())
            , m_dev(other.device())
        {
        }

        //! Allocates `size` records.
        SoaBuf(TDev const& dev, std::size_t size) : m_dev(dev)
        {
            detail::requireEveryByteListed<std::remove_const_t<TElem>>();
            // Arrays a power of two apart would compete for the same sets of a cache, hence an odd number of units.
            constexpr auto unit = larger(alignmentOf<TDev>, alignof(TElem));
            constexpr auto sizes = detail::sizesIn(MembersOf<TElem>{});
            constexpr auto recordBytes = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
            auto const stride = size == 0 ? 0 : detail::saturatingProduct(core::divCeil(size, unit) | 1U, unit);
            auto const bytes = detail::saturatingProduct(stride, recordBytes);
            if(bytes == maxOf<std::size_t>)
                fail(size, " records of ", recordBytes, " bytes are more bytes than a size_t can count");
            auto memory = dev.allocate(bytes, alignof(TElem));
            m_arrays = Arrays(memory.get(), size, stride);
            m_owner = Owner(std::move(memory));
        }

        SoaBuf(SoaBuf const&) = default;
        auto operator=(SoaBuf const&) -> SoaBuf& = default;
        ~SoaBuf() = default;

        //! Leaves `other` empty.
        SoaBuf(SoaBuf&& other) noexcept
            : m_arrays(std::exchange(other.m_arrays, {}))
            , m_owner(std::move(other.m_owner))
            , m_dev(other.m_dev)
        {
        }

        auto operator=(SoaBuf&& other) noexcept -> SoaBuf&
        {
            m_arrays = std::exchange(other.m_arrays, {});
            m_owner = std::exchange(other.m_owner, {});
            m_dev = other.m_dev;
            return *this;
        }

        [[nodiscard]] auto device() const -> TDev
        {
            return m_dev;
        }

        [[nodiscard]] auto owner() const -> Owner const&
        {
            return m_owner;
        }

        [[nodiscard]] auto size() const -> std::size_t
        {
            m_owner.stamp.requireCurrent();
            return m_arrays.size();
        }

        template<typename TArrays>
        using Unchecked = decltype(alpaka::access<false>(std::declval<TArrays>()));

// Each way to reach records exists for a writable and for a const handle.
// clang-format off
#define ALPAKA_SOA_ACCESS(qualifier, TArrays)                                               \
    [[nodiscard]] auto arrays() qualifier -> TArrays                                        \
    {                                                                                       \
        return TArrays(m_arrays, size());                                                   \
    }                                                                                       \
    template<typename TIndex = std::size_t>                                                 \
    auto operator[](TIndex const& index) qualifier -> decltype(auto)                        \
    {                                                                                       \
        return onHost(arrays())[index];                                                     \
    }                                                                                       \
    template<typename TLater = TArrays>                                                     \
    [[nodiscard]] auto begin() qualifier -> decltype(std::declval<Unchecked<TLater>>().begin())\
    {                                                                                       \
        return onHost(arrays()).begin();                                                    \
    }                                                                                       \
    template<typename TLater = TArrays>                                                     \
    [[nodiscard]] auto end() qualifier -> decltype(std::declval<Unchecked<TLater>>().end()) \
    {                                                                                       \
        return onHost(arrays()).end();                                                      \
    }
        // clang-format on
        ALPAKA_SOA_ACCESS(, Arrays)
        ALPAKA_SOA_ACCESS(const, ConstArrays)
#undef ALPAKA_SOA_ACCESS

    private:
        template<typename TArrays>
        static auto onHost(TArrays const& arrays) -> Unchecked<TArrays>
        {
            static_assert(detail::requireHostIndexable<MemorySpace<TDev>>());
            return alpaka::access<false>(TArrays(arrays));
        }

        Arrays m_arrays;
        Owner m_owner;
        TDev m_dev;
    };
} // namespace alpaka::detail

namespace alpaka
{
    namespace trait
    {
        template<detail::IsSoaBuf T>
        struct ElemType<T> : ElemType<typename T::Arrays>
        {
        };

        template<detail::IsSoaBuf T>
        struct GetExtents<T>
        {
            auto operator()(T const& records) const -> detail::Sizes<DimInt<1>>
            {
                return records.size();
            }
        };

        template<detail::IsSoaBuf T>
        struct GetDev<T>
        {
            auto operator()(T const& records) const -> typename T::SoaDevice
            {
                return records.device();
            }
        };

        template<detail::IsSoaBuf T>
        struct IsBuffer<T> : std::true_type
        {
        };

        template<detail::IsSoaBuf T>
        struct GetOwner<T>
        {
            auto operator()(T const& records) const -> detail::WeakOwner
            {
                return records.owner();
            }
        };

        template<detail::IsSoaBuf T>
        struct AccessMode<T> : std::integral_constant<AccessKind, T::mode>
        {
        };

        template<detail::IsSoaBuf T>
        struct GetAccessor<T>
        {
            auto operator()(auto& records) const
            {
                return records.arrays();
            }
        };

        template<detail::IsSoaBuf T>
        struct GetMember<T>
        {
            template<auto Pointer>
            static auto get(auto& records)
            {
                return detail::viewWithin(records, records.arrays().template member<Pointer>());
            }
        };
    } // namespace trait

    //! Returns the same SoA records, read-only.
    template<detail::IsSoaBuf T>
    [[nodiscard]] auto asConst(T&& records) -> detail::SoaBuf<Dev<T>, Elem<T> const, detail::Bare<T>::mode>
    {
        return {records, records.size()};
    }

    //! Returns the same SoA records, read-only, with your promise that nothing writes them while a kernel runs.
    template<detail::IsSoaBuf T>
    [[nodiscard]] auto asImmutable(T&& records) -> detail::SoaBuf<Dev<T>, Elem<T> const, AccessKind::immutable>
    {
        return {records, records.size()};
    }
} // namespace alpaka
