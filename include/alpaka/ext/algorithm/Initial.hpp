#pragma once

// The value that a reduction or an exclusive scan starts from, on its way to a kernel.

#include "alpaka/ext/algorithm/Temporary.hpp"

namespace alpaka::detail
{
    template<typename T>
    inline constexpr bool passesByValue = sizeof(T) <= mostBytesByValue;

    //! The kernel's argument.
    template<typename T>
    struct Initial
    {
        std::conditional_t<passesByValue<T>, T, T const*> given;

        [[nodiscard]] ALPAKA_FN_HOT auto value() const -> T const&
        {
            if constexpr(passesByValue<T>)
                return given;
            else
                return *given;
        }
    };

    //! Makes an Initial, for the work that is queued while this lives.
    template<typename T>
    struct QueuedInitial
    {
        QueuedInitial(auto const& /*queue*/, T const& value) : initial{value}
        {
        }

        Initial<T> initial;
    };

    template<typename T>
        requires(!passesByValue<T>)
    struct QueuedInitial<T>
    {
        QueuedInitial(auto const& queue, T const& value) : memory(queue, 1)
        {
            Bytes bytes;
            std::memcpy(bytes.data(), static_cast<void const*>(std::addressof(value)), sizeof(T));
            auto* const first = reinterpret_cast<Bytes*>(memory.data());
            alpaka::fill(queue, alpaka::createView(alpaka::getDev(queue), first, 1), bytes);
        }

        using Bytes = std::array<std::byte, sizeof(T)>;
        Temporary<T> memory;
        Initial<T> initial{memory.data()};
    };
} // namespace alpaka::detail

template<typename T>
struct alpaka::IsKernelArgumentTriviallyCopyable<alpaka::detail::Initial<T>> : std::true_type
{
};
