#pragma once

#include "alpaka/ext/mpi/Calls.hpp"
#include "alpaka/mem/copy/CopyPlan.hpp"

#include <array>

namespace alpaka::mpi::detail
{
    using PerDimension = std::array<std::size_t, CopyPlan::maxRank>;

    //! What two ranks must agree on about a View. It travels as bytes.
    struct Shape
    {
        enum class Kind : std::size_t
        {
            signedInteger,
            unsignedInteger,
            floatingPoint,
            other
        };

        Kind kind = Kind::other;
        std::size_t elemBytes = 0;
        std::size_t rank = 0;
        PerDimension extents{};

        template<typename TElem>
        static constexpr Kind kindOf = std::is_floating_point_v<TElem> ? Kind::floatingPoint
            : std::is_signed_v<TElem>                                  ? Kind::signedInteger
            : std::is_unsigned_v<TElem>                                ? Kind::unsignedInteger
                                                                       : Kind::other;

        [[nodiscard]] auto elements() const -> std::size_t
        {
            std::size_t count = 1;
            for(std::size_t d = 0; d != rank; ++d)
                count = saturatingProduct(count, extents[d]);
            return count;
        }

        [[nodiscard]] auto bytes() const -> std::size_t
        {
            return saturatingProduct(elements(), elemBytes);
        }

        //! Such as "(2, 3) floating-point elements of 4 bytes".
        [[nodiscard]] auto text() const -> std::string
        {
            constexpr char const* kinds[] = {"signed ", "unsigned ", "floating-point ", ""};
            std::string list;
            for(std::size_t d = 0; d != rank; ++d)
                list += message(d == 0 ? "" : ", ", extents[d]);
            return message("(", list, ") ", kinds[static_cast<std::size_t>(kind)], "elements of ", elemBytes, " bytes");
        }

        friend auto operator==(Shape const&, Shape const&) -> bool = default;
    };
} // namespace alpaka::mpi::detail
