#pragma once

// Where a back-end keeps the variable behind a DevGlobal.

#include "alpaka/model/Acc.hpp"
#include "alpaka/target/Intrinsics.hpp"
#include "alpaka/target/ProcessWide.hpp"

namespace alpaka::detail
{
    template<typename TTag, typename TDeclaration, typename T>
    struct GlobalSlot
    {
        T value;
    };

    //! Names a declaration in a way that all compilers spell alike.
    template<typename TTag, typename TLine, std::uint64_t FileHash, std::size_t Bytes>
    struct GlobalKey;

    //! The storage that the program and all its shared libraries use for a declaration.
    // The attribute `const` lets compilers hoist the call out of loops. Not a variable with `init_priority`: in a
    // precompiled header, that can hang g++ 12.
    template<typename TTag, template<std::uint64_t> class TLine, std::uint64_t FileHash, typename T>
    __attribute__((const)) ALPAKA_FN_OUTLINED auto commonSlot(GlobalSlot<TTag, TLine<FileHash>, T>* /*type*/) noexcept
        -> void*
    {
        static GlobalSlot<TTag, TLine<FileHash>, T> candidate;
        static Registration registration{spelling::of<GlobalKey<TTag, TLine<0>, FileHash, sizeof(T)>>(), &candidate};
        static void* const shared = detail::firstRegistered(registration);
        return shared;
    }

    //! The `TSlot` of one declaration in host memory, of which the process has one.
    template<typename TTag, typename TSlot>
    struct HostGlobalStorage
    {
        //! Each DevGlobal names this variable, so its initialiser can make the storage known when the program starts.
        static constexpr bool isEnrolled = true;
        //! Whether the compiler takes `&handle` for its own use, which then must not be the storage's address.
        static constexpr bool registersHandle = false;

        //! For kernels.
        ALPAKA_FN_HOT static auto slot() -> TSlot&
        {
            if constexpr(ThisTarget::reachesHost)
                return *static_cast<TSlot*>(detail::commonSlot(static_cast<TSlot*>(nullptr)));
            else
                __builtin_unreachable();
        }

        //! The device whose variable a copy in `queue` means.
        static auto deviceFor(auto const& /*queue*/)
        {
            static_assert(std::is_same_v<MemorySpace<TTag>, space::Host>, "This back-end has no GlobalStorage.");
            return Dev<TTag>{};
        }

        //! For copies.
        static auto address(auto const& /*dev*/) -> void*
        {
            return &slot();
        }

        //! Called once a copy to the variable has been enqueued.
        static void afterCopyTo(auto& /*queue*/)
        {
        }
    };

    //! A back-end with memory of its own specialises this, with the same members. `TSpace` is `space::Global` or
    //! `space::Constant`, and `TFile` is `FileOfHandles`.
    template<typename TTag, typename TSlot, typename TSpace, typename TFile>
    struct GlobalStorage : HostGlobalStorage<TTag, TSlot>
    {
    };
} // namespace alpaka::detail
