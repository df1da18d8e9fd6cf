#pragma once

#include "alpaka/backend/emu/Memory.hpp"
#include "alpaka/launch/Job.hpp"

namespace alpaka::detail
{
    //! Refuses the pointers among a kernel's staged arguments, and within bundles, that its device cannot follow.
    struct PointerCheck
    {
        std::string (*kernelName)();
        int device;

        template<std::size_t... Is, typename... TStaged>
        void operator()(
            IndexedList<std::index_sequence<Is...>, TStaged...> const& args,
            [[maybe_unused]] std::size_t within = 0) const
        {
            ((*this)(entry<Is>(args).state, within == 0 ? Is + 1 : within), ...);
        }

        template<typename T>
        void operator()([[maybe_unused]] T const& state, [[maybe_unused]] std::size_t number) const
        {
            if constexpr(std::is_pointer_v<T> && !std::is_function_v<std::remove_pointer_t<T>>)
                check(const_cast<void const*>(static_cast<void const volatile*>(state)), number);
        }

    private:
        ALPAKA_FN_OUTLINED void check(void const* pointer, std::size_t number) const
        {
            if(pointer == nullptr)
                return;
            auto const found = EmuMemory::instance().findNear(addressOf(pointer));
            if(found && (found->kind != EmuMemory::Kind::device || found->device == device))
                return;
            fail(
                "argument ",
                number,
                " of the kernel ",
                kernelName(),
                found ? " points to memory of another device" : " is a host pointer, or points to freed memory",
                ": pass memory of device ",
                device,
                ", or of allocManagedBuf");
        }
    };
} // namespace alpaka::detail
