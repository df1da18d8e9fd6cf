#pragma once

#include "alpaka/target/intrinsics/Common.hpp"

#include <boost/core/demangle.hpp>

#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>

namespace alpaka::detail
{
    //! `T` as the compiler spells it, which needs no RTTI.
    template<typename T>
    auto typeSpelling() -> std::string_view
    {
        std::string_view const signature = detail::signatureWith<T>(); // "... [with T = int]" or "... [T = int]"
        auto const first = signature.find("= ") + 2;
        return signature.substr(first, signature.size() - first - 1);
    }

    template<typename T>
    auto typeName() -> std::string
    {
#if defined(__cpp_rtti) || defined(__GXX_RTTI)
        return boost::core::demangle(typeid(T).name());
#else
        // Index types are part of getAccName's result, and g++ would write "long unsigned int".
        using Signed = typename std::conditional_t<
            std::is_unsigned_v<T> && !std::is_same_v<T, bool>,
            std::make_signed<T>,
            std::type_identity<T>>::type;
        std::string const sign = std::is_unsigned_v<T> ? "unsigned " : "";
        if constexpr(std::is_same_v<Signed, short>)
            return sign + "short";
        else if constexpr(std::is_same_v<Signed, long>)
            return sign + "long";
        else if constexpr(std::is_same_v<Signed, long long>)
            return sign + "long long";
        else
            return std::string(detail::typeSpelling<T>());
#endif
    }
} // namespace alpaka::detail
