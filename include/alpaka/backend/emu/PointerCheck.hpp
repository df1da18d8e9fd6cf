#pragma once

// Refuses launches whose kernel or arguments point to memory that the device cannot reach.

#include "alpaka/backend/emu/Devices.hpp"
#include "alpaka/launch/Job.hpp"
#include "alpaka/mem/accessor/BasicAccessor.hpp"

#include <bit>

namespace alpaka::detail
{
    // The following finds the host accessors within any type, even among a lambda's captures, at compile time.
    // So integers and padding are never taken for accessors, and kernels on other back-ends pay nothing.
    //
    // The pointer of a host accessor has the empty base HostPointerMark, and two objects of one type never share an
    // address. A probe derives from an empty class that has such marks at chosen offsets, and has a `T` as its first
    // member. The compiler must move that member from offset 0, and so enlarge the probe, exactly if `T` has a mark at
    // one of those offsets.

    //! A base of both halves, which therefore cannot share an address.
    template<std::size_t Distance>
    struct Separator
    {
    };

    template<std::size_t Distance, typename... TContents>
    struct LowerHalf : Separator<Distance>, TContents...
    {
    };

    //! As a base that follows a LowerHalf, it lies at the offset `Distance`.
    template<std::size_t Distance, typename TContent>
    struct alignas(Distance) UpperHalf : Separator<Distance>, TContent
    {
    };

    // Doxygen takes the recursion of these bases for a cycle.
    //! @cond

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

    //! @endcond

    //! The bytes to search in a `T`.
    template<typename T>
    inline constexpr std::size_t markSpan = std::bit_ceil(sizeof(T));

    //! Its size is `2 * markSpan<T>`, unless a mark in `T` collides with one in `TMarks` and so moves `object`.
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

    //! Refuses a launch that has pointers which its device cannot dereference. It checks the raw pointers among the
    //! arguments and within bundles, and the host accessors anywhere in the kernel object or its arguments.
    struct PointerCheck
    {
        std::string const& kernelName;
        int device;

        template<typename TJob>
        void checkJob(TJob const& job) const
        {
            detail::forEachHostPointer(job.kernel, AccessorCheck{*this, 0});
            checkArgument(job.args, 0);
        }

    private:
        struct AccessorCheck
        {
            PointerCheck const& launch;
            //! Counted from 1; 0 is the kernel itself.
            std::size_t argument;

            void operator()(void const* pointer) const
            {
                if(launch.canFollow(pointer))
                    return;
                fail(
                    argument == 0 ? std::string("a capture or member") : message("argument ", argument),
                    " of the kernel ",
                    launch.kernelName,
                    " holds an accessor of host memory, which device ",
                    launch.device,
                    " cannot reach: copy the memory to the device with alpaka::makeBuf or memcpy, or use "
                    "allocManagedBuf");
            }
        };

        template<std::size_t... Is, typename... TStaged>
        void checkArgument(
            IndexedList<std::index_sequence<Is...>, TStaged...> const& args,
            [[maybe_unused]] std::size_t within) const
        {
            (checkArgument(detail::entry<Is>(args).state, within == 0 ? Is + 1 : within), ...);
        }

        template<typename T>
        void checkArgument(T const& state, std::size_t number) const
        {
            if constexpr(std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>)
                checkPointer(const_cast<void const*>(static_cast<void const volatile*>(state)), number);
            else
                detail::forEachHostPointer(state, AccessorCheck{*this, number});
        }

        [[nodiscard]] auto canFollow(void const* pointer) const -> bool
        {
            auto const found = EmuMemory::instance().findNear(addressOf(pointer));
            return pointer == nullptr || (found && (found->kind != EmuMemory::Kind::device || found->device == device));
        }

        void checkPointer(void const* pointer, std::size_t number) const
        {
            if(canFollow(pointer))
                return;
            fail(
                "argument ",
                number,
                " of the kernel ",
                kernelName,
                EmuMemory::instance().findNear(addressOf(pointer)) ? " points to memory of another device"
                                                                   : " is a host pointer, or points to freed memory",
                ": pass memory of device ",
                device,
                ", or of allocManagedBuf");
        }
    };
} // namespace alpaka::detail
