#pragma once

// Finds the host accessors within any type, even among a lambda's captures, at compile time.
//
// The pointer of a host accessor has the empty base HostPointerMark, and two objects of one type never share an
// address. So a member that follows an empty base class with marks at chosen offsets is moved from the start of its
// struct exactly if it has a mark of its own at one of them.

#include "alpaka/mem/MarkedPointer.hpp"

#include <bit>
#include <cstring>
#include <memory>

namespace alpaka::detail
{
    //! A base of both halves, which keeps them apart.
    template<std::size_t Distance>
    struct Repellent
    {
    };

    template<std::size_t Distance, typename... TContents>
    struct LowerHalf : Repellent<Distance>, TContents...
    {
    };

    //! After a LowerHalf, it lies at the offset `Distance`.
    template<std::size_t Distance, typename TContent>
    struct alignas(Distance) UpperHalf : Repellent<Distance>, TContent
    {
    };

    //! An empty class with a mark in each word of `Bytes` from `First` on. `Bytes` is a power of two that divides
    //! `First`.
    template<std::size_t First, std::size_t Bytes>
    struct Marks : LowerHalf<std::bit_floor(First)>,
                   UpperHalf<std::bit_floor(First), Marks<First - std::bit_floor(First), Bytes>>
    {
    };

    template<std::size_t Bytes>
    struct Marks<0, Bytes> : LowerHalf<Bytes / 2, Marks<0, Bytes / 2>>, UpperHalf<Bytes / 2, Marks<0, Bytes / 2>>
    {
    };

    template<>
    struct Marks<0, sizeof(void*)> : HostPointerMark
    {
    };

    //! The bytes to search in a `T`.
    template<typename T>
    inline constexpr std::size_t markSpan = std::bit_ceil(sizeof(T));

    //! It has twice the span's size, unless a mark moves `object`.
    template<typename T, typename TMarks>
    struct MarkProbe : TMarks
    {
        T object;
        char rest[2 * markSpan<T> - sizeof(T)];
    };

    //! False if `T` has no mark in these bytes. Long stretches are not probed: nvcc's time is quadratic in the marks.
    template<typename T, std::size_t First, std::size_t Bytes>
    consteval auto mayHaveMark() -> bool
    {
        if constexpr(alignof(T) < alignof(void*) || First + sizeof(void*) > sizeof(T))
            return false;
        else if constexpr(Bytes > 512)
            return true;
        else
            return sizeof(MarkProbe<T, Marks<First, Bytes>>) > 2 * markSpan<T>;
    }

    //! Calls `visit(pointer)` for each host accessor within `object`, the inactive members of unions included.
    template<typename T, std::size_t First = 0, std::size_t Bytes = markSpan<T>>
    void forEachHostPointer([[maybe_unused]] T const& object, [[maybe_unused]] auto const& visit)
    {
        if constexpr(!mayHaveMark<T, First, Bytes>())
            return;
        else if constexpr(Bytes == sizeof(void*))
        {
            void const* pointer = nullptr;
            std::memcpy(
                static_cast<void*>(&pointer),
                reinterpret_cast<char const*>(std::addressof(object)) + First,
                Bytes);
            visit(pointer);
        }
        else
        {
            detail::forEachHostPointer<T, First, Bytes / 2>(object, visit);
            detail::forEachHostPointer<T, First + Bytes / 2, Bytes / 2>(object, visit);
        }
    }
} // namespace alpaka::detail
