#pragma once

// What the tests of views and buffers share.

#include "Gate.hpp"

#include <numeric>
#include <string_view>
#include <vector>

namespace alpaka::test
{
    using Ints = std::vector<int>;

    inline DevCpu const host;

    inline auto countingInts(std::size_t count) -> Ints
    {
        Ints values(count);
        std::iota(values.begin(), values.end(), 0);
        return values;
    }

    //! The elements in index order, once the queue is done.
    template<typename TQueue, typename TView>
    auto valuesOf(TQueue const& queue, TView const& view)
    {
        std::vector<std::remove_const_t<Elem<TView>>> values(castVec<std::size_t>(getExtents(view)).prod());
        alpaka::memcpy(queue, createView(DevCpu{}, values.data(), getExtents(view)), view);
        alpaka::wait(queue);
        return values;
    }

    //! The elements of host memory, as its iterators give them.
    template<typename TRange>
    auto visited(TRange const& range) -> Ints
    {
        Ints values;
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): the characters are small numbers.
        for(int const value : range)
            values.push_back(value);
        return values;
    }

    //! A buffer on the queue's device that holds 0, 1, 2, ... in index order.
    template<typename TQueue, typename TExtent>
    auto countingBuf(TQueue const& queue, TExtent const& extent)
    {
        auto buffer = allocBuf<int>(getDev(queue), extent);
        auto const values = countingInts(buffer.size());
        alpaka::memcpy(queue, buffer, createView(DevCpu{}, values.data(), getExtents(extent)));
        alpaka::wait(queue);
        return buffer;
    }

    inline auto bytesBetween(void const* first, void const* second) -> std::ptrdiff_t
    {
        return static_cast<std::ptrdiff_t>(
            reinterpret_cast<std::uintptr_t>(second) - reinterpret_cast<std::uintptr_t>(first));
    }

    inline auto isAligned(void const* address, std::size_t alignment) -> bool
    {
        return reinterpret_cast<std::uintptr_t>(address) % alignment == 0;
    }

    //! Checks that `message` has the pieces of `pattern` in order; `*` separates them.
    inline void checkRefusal(std::string const& message, std::string_view pattern, int line)
    {
        CAPTURE(line, message, pattern);
        std::size_t found = 0;
        for(std::size_t first = 0; first < pattern.size() && found != std::string::npos;)
        {
            auto const last = std::min(pattern.find('*', first), pattern.size());
            found = message.find(pattern.substr(first, last - first), found);
            first = last + 1;
        }
        CHECK(found != std::string::npos);
    }
} // namespace alpaka::test

//! The expression must throw an `alpaka::Error` whose message matches the pattern.
#define CHECK_REFUSED(pattern, ...)                               \
    do                                                            \
    {                                                             \
        std::string refusal;                                      \
        try                                                       \
        {                                                         \
            static_cast<void>(__VA_ARGS__);                       \
        }                                                         \
        catch(::alpaka::Error const& error)                       \
        {                                                         \
            refusal = error.what();                               \
        }                                                         \
        ::alpaka::test::checkRefusal(refusal, pattern, __LINE__); \
    } while(false)
