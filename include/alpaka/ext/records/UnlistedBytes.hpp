#pragma once

// The check at run time for a member that hides from the compile-time checks in what looks like padding.

#include "alpaka/ext/records/Member.hpp"
#include "alpaka/model/Addresses.hpp"
#include "alpaka/target/TypeName.hpp"

#include <algorithm>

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

    //! Throws if SoA records would lose a member of `T`.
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
} // namespace alpaka::detail
