#pragma once

#include "alpaka/backend/emu/HostPointers.hpp"
#include "alpaka/backend/emu/Memory.hpp"
#include "alpaka/launch/Job.hpp"

namespace alpaka::detail
{
    //! Refuses a launch that has pointers which its device cannot dereference. It checks the raw pointers among the
    //! arguments and within bundles, and the host accessors anywhere in the kernel object or its arguments.
    struct PointerCheck
    {
        std::string const& kernelName;
        int device;
        //! Receives the pointers that have passed.
        std::vector<void const*>& pointers;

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

            ALPAKA_FN_OUTLINED void operator()(void const* pointer) const
            {
                if(launch.canFollow(pointer))
                    return launch.pointers.push_back(pointer);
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

        ALPAKA_FN_OUTLINED void checkPointer(void const* pointer, std::size_t number) const
        {
            if(canFollow(pointer))
                return pointers.push_back(pointer);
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
