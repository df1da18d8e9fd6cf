#pragma once

// What an mdspan's accessor policy does with its data handle.

#include "alpaka/target/Config.hpp"

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! A policy whose data handle is a pointer, restricted or not, and whose reference is no proxy.
    template<typename TPolicy>
    concept PointerPolicy = std::is_same_v<typename TPolicy::reference, typename TPolicy::element_type&>
        && !std::is_class_v<typename TPolicy::data_handle_type> && requires(typename TPolicy::data_handle_type handle) {
               { *handle } -> std::same_as<typename TPolicy::element_type&>;
           };

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TPolicy, typename TElem>
    ALPAKA_FN_HOT constexpr auto indexesPlainly(TPolicy const& policy, TElem* first, std::size_t offset) -> bool
    {
        return __builtin_addressof(policy.access(first, offset)) == first + offset;
    }

    //! An array whose elements are never constructed: `probePolicy` needs only their addresses.
    template<typename TElem>
    union PolicyProbe
    {
        static constexpr std::size_t size = std::size_t{1} << 22U;

        constexpr PolicyProbe() : none()
        {
        }

        constexpr ~PolicyProbe() // NOLINT(modernize-use-equals-default): that would be deleted for some elements.
        {
        }

        char none;
        TElem elements[size];
    };

    template<typename TPolicy>
    constexpr auto probePolicy() -> bool
    {
        PolicyProbe<std::remove_cv_t<typename TPolicy::element_type>> probe;
        // Probe large offsets too: padded and swizzled tiles leave the first elements in place.
        for(std::size_t offset = 0; offset < probe.size / 4; offset += 1 + offset / 8)
            if(!detail::indexesPlainly(TPolicy{}, +probe.elements, offset))
                return false;
        return true;
    }

    //! A stateless policy that `probePolicy` can test at compile time.
    template<typename TPolicy>
    concept ProbeablePolicy = PointerPolicy<TPolicy> && std::is_empty_v<TPolicy> && std::default_initializable<TPolicy>
        && requires { typename std::bool_constant<detail::probePolicy<TPolicy>()>; };

    template<typename TPolicy>
    consteval auto seemsPlain() -> bool
    {
        if constexpr(ProbeablePolicy<TPolicy>)
            return detail::probePolicy<TPolicy>();
        else
            return PointerPolicy<TPolicy>;
    }

    template<typename TPolicy>
    consteval auto statedAlignment() -> std::size_t
    {
        if constexpr(requires { TPolicy::byte_alignment; })
            return TPolicy::byte_alignment;
        else
            return 1;
    }
} // namespace alpaka::detail

namespace alpaka::trait
{
    //! Tells whether an accessor policy of mdspan indexes as a pointer does, which makes a strided mdspan a View. A
    //! specialisation has `isPlain` and `alignment`.
    //!
    //! By default a policy is plain if its handle is a pointer, restricted or not, and its reference is no proxy,
    //! unless a trial at compile time, of a hundred offsets up to a million, shows otherwise. So `aligned_accessor` and
    //! `cuda::restrict_mdspan` need nothing. A policy that has state or is not `constexpr` is tried at run time on the
    //! first two elements and the last, and the call throws if it finds them elsewhere. Specialise the trait for a
    //! policy that the host must not call.
    template<typename TPolicy, typename TSfinae = void>
    struct MdspanPolicy
    {
        //! Whether the handle converts to a pointer `p`, and `access(handle, i)` is `p[i]`.
        static constexpr bool isPlain = detail::seemsPlain<TPolicy>();
        //! The bytes that `p` is aligned to. By default it is the policy's `byte_alignment`, if it has one.
        static constexpr std::size_t alignment = detail::statedAlignment<TPolicy>();

        //! Only the default has this member: `isPlain` is a guess, to be tested on each mdspan.
        static constexpr bool isGuessed = !detail::ProbeablePolicy<TPolicy>;
    };
} // namespace alpaka::trait
