#pragma once

// Variables with static storage on a device. `g<Acc>` is an empty handle: the storage belongs to the declaration and
// the tag, so all accelerators of a back-end share it, also those of `forEach` and of static work divisions.

#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/model/Acc.hpp"
#include "alpaka/model/Containers.hpp"
#include "alpaka/target/ProcessWide.hpp"
#include "alpaka/target/ThisFile.hpp"

#if ALPAKA_DEVICE_COMPILER
#    include "alpaka/backend/gpu/device/GlobalCopies.hpp"
#endif

// Without relocatable device code each source file has its own copy of a GPU variable. hipcc needs the keyword as well.
#if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)
#    define ALPAKA_DEVICE_LINKAGE inline
#else
#    define ALPAKA_DEVICE_LINKAGE static
#endif

namespace alpaka::detail
{
    //! Hashes the path of a source file, but only the file name of a header, whose path depends on who includes it.
    constexpr auto hashOfFile(char const* path, int includeLevel) -> std::uint64_t
    {
        std::uint64_t hash = 0;
        for(; *path != '\0'; ++path)
            hash = *path == '/' && includeLevel != 0 ? 0 : hash * 1'000'003 + static_cast<unsigned char>(*path);
        return hash;
    }

    //! The type that `TAcc` names within the declaration of a DevGlobal. It still gives the accelerator's `Dim` and
    //! `Idx`.
    template<typename TAccOrTag, typename TDeclaration, typename TSpace, typename TFile>
    struct DeclaredFor : TAccOrTag
    {
    };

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

#if ALPAKA_DEVICE_COMPILER
    template<typename TSlot>
    ALPAKA_DEVICE_LINKAGE __device__ TSlot deviceGlobal;

    template<typename TSlot>
    ALPAKA_DEVICE_LINKAGE __constant__ TSlot deviceConstant;

    //! Another file's `deviceGlobal`, which kernels use in place of this file's. Null if there is none.
    template<typename TSlot>
    ALPAKA_DEVICE_LINKAGE __constant__ TSlot* deviceRedirection;

    template<typename TTag, typename TDeclaration, typename T>
    auto copiesOf(GlobalSlot<TTag, TDeclaration, T> const* /*type*/) -> GlobalCopies&
    {
        using Slot = GlobalSlot<GlobalKey<TTag, void, 0, sizeof(T)>, TDeclaration, GlobalCopies>;
        return static_cast<Slot*>(detail::commonSlot(static_cast<Slot*>(nullptr)))->value;
    }

    template<typename TTag, typename TSlot, typename TSpace, typename TFile>
    auto enrolCopyOfFile() -> bool
    {
        static GlobalCopy copy{.bytes = sizeof(TSlot)};
        if constexpr(std::is_same_v<TSpace, space::Constant>)
            copy.storage = &deviceConstant<TSlot>;
        else
        {
            copy.storage = &deviceGlobal<TSlot>;
            copy.redirection = static_cast<void const*>(&deviceRedirection<TSlot>);
        }
        LateGlobals<typename Dev<TTag>::Api>::enrol(detail::copiesOf(static_cast<TSlot*>(nullptr)), copy);
        return true;
    }
#endif

    template<typename TTag>
    concept RealGpuTag = (!Dev<TTag>::Api::emulated);

    //! To name `done` makes a file's copy of a GPU's variable known when the program starts.
    template<typename TTag, typename TSlot, typename TSpace, typename TFile>
    struct Enrolment
    {
        static constexpr bool done = true;
    };

#if ALPAKA_DEVICE_COMPILER
    template<RealGpuTag TTag, typename TSlot, typename TSpace, typename TFile>
    struct Enrolment<TTag, TSlot, TSpace, TFile>
    {
        static auto now() -> bool
        {
            static bool const once = detail::enrolCopyOfFile<TTag, TSlot, TSpace, TFile>();
            return once;
        }

        static inline bool const done = now();
    };
#endif
} // namespace alpaka::detail

#undef ALPAKA_DEVICE_LINKAGE

#if ALPAKA_DEVICE_COMPILER
#    define ALPAKA_GLOBAL_HANDLE [[maybe_unused]] static __device__
// Keeps the linker from merging a function that takes a handle with another file's, which would reach that file's
// variable.
#    define ALPAKA_GLOBAL_FILE ::alpaka::detail::ThisFile
#else
#    define ALPAKA_GLOBAL_HANDLE [[maybe_unused]] inline
#    define ALPAKA_GLOBAL_FILE void
#endif

// A type in the user's namespace stands for the declaration. A second one on the same line is a redefinition.
#define ALPAKA_GLOBAL_HEAD_WITH(TSpace, Declaration, hash)                                                       \
    template<std::uint64_t>                                                                                      \
    struct Declaration;                                                                                          \
    template<>                                                                                                   \
    struct Declaration<hash>                                                                                     \
    {                                                                                                            \
    };                                                                                                           \
    template<                                                                                                    \
        typename TAccOrTag,                                                                                      \
        typename TAcc = ::alpaka::detail::DeclaredFor<TAccOrTag, Declaration<hash>, TSpace, ALPAKA_GLOBAL_FILE>> \
    ALPAKA_GLOBAL_HANDLE
#define ALPAKA_GLOBAL_DECLARATION(line) AlpakaAllowsOneDevGlobalOnLine##line
#define ALPAKA_GLOBAL_HEAD(TSpace, line) \
    ALPAKA_GLOBAL_HEAD_WITH(             \
        TSpace,                          \
        ALPAKA_GLOBAL_DECLARATION(line), \
        ::alpaka::detail::hashOfFile(__FILE__, __INCLUDE_LEVEL__))

//! Each precedes `alpaka::DevGlobal<TAcc, T> name;` at namespace scope. Kernels must not write a constant one.
#define ALPAKA_STATIC_ACC_MEM_GLOBAL ALPAKA_GLOBAL_HEAD(::alpaka::space::Global, __LINE__)
#define ALPAKA_STATIC_ACC_MEM_CONSTANT ALPAKA_GLOBAL_HEAD(::alpaka::space::Constant, __LINE__)

namespace alpaka
{
    template<typename TAcc, typename T>
    struct DevGlobal
    {
        static_assert(
            detail::alwaysFalse<TAcc>,
            "Declare a device global as ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, T> name;");
    };

    template<typename TAccOrTag, typename TDeclaration, typename TSpace, typename TFile, typename T>
    struct DevGlobal<detail::DeclaredFor<TAccOrTag, TDeclaration, TSpace, TFile>, T>
    {
        using Tag = detail::TagOf<TAccOrTag>;
        using Type = std::remove_const_t<T>;
        using Slot = detail::GlobalSlot<Tag, TDeclaration, Type>;
        static constexpr bool isConstant = std::is_same_v<TSpace, space::Constant>;
        using Enrolment = detail::Enrolment<Tag, Slot, TSpace, TFile>;
        // Part of the class, because nvcc's host compiler never sees the functions that only kernels call.
        using Enrolled = std::integral_constant<bool const*, &Enrolment::done>;

        //! For kernels. The host reaches the variable with `memcpy`.
        [[nodiscard]] ALPAKA_FN_HOT static auto get() -> T&
        {
            return slot().value;
        }

        ALPAKA_FN_HOT auto operator&() const -> T*
        {
#if defined(__NVCC__) && !ALPAKA_DEVICE_PASS
            // nvcc registers the handle with the runtime as `&handle`, which must not be the storage's address too.
            if constexpr(detail::RealGpuTag<Tag>)
                return reinterpret_cast<T*>(const_cast<DevGlobal*>(this));
            else
#endif
                return __builtin_addressof(get());
        }

        ALPAKA_FN_HOT static auto slot() -> Slot&
        {
#if ALPAKA_DEVICE_COMPILER
            if constexpr(detail::RealGpuTag<Tag> && isConstant)
                return detail::deviceConstant<Slot>;
            else if constexpr(detail::RealGpuTag<Tag>)
            {
                Slot* const other = ALPAKA_DEVICE_PASS ? detail::deviceRedirection<Slot> : nullptr;
                return other != nullptr ? *other : detail::deviceGlobal<Slot>;
            }
#else
            static_assert(
                !detail::RealGpuTag<Tag>,
                "Only files that nvcc or hipcc compiles can reach a GPU's globals.");
#endif
#if ALPAKA_DEVICE_PASS
            __builtin_unreachable();
#else
            if constexpr(!detail::RealGpuTag<Tag>)
                return *static_cast<Slot*>(detail::commonSlot(static_cast<Slot*>(nullptr)));
#endif
        }
    };

    namespace detail
    {
        template<typename T>
        inline constexpr bool isDevGlobal = false;

        template<typename TAcc, typename T>
        inline constexpr bool isDevGlobal<DevGlobal<TAcc, T>> = true;

        template<typename TA, typename TB>
        concept EitherIsDevGlobal = isDevGlobal<Bare<TA>> || isDevGlobal<Bare<TB>>;

        template<typename TOperand>
        auto extentsOfOperand([[maybe_unused]] TOperand const& operand)
        {
            if constexpr(isDevGlobal<TOperand>)
                return typename CArrayExtents<typename TOperand::Type>::type{}.toVec();
            else
                return alpaka::getExtents(operand);
        }

        //! The address of a global on the current device.
        template<typename TGlobal>
        auto addressOfGlobal() -> void*
        {
            using TDev = Dev<typename TGlobal::Tag>;
            if constexpr(std::is_same_v<TDev, DevCpu>)
                return std::addressof(TGlobal::slot());
#if ALPAKA_DEVICE_COMPILER
            else if constexpr(RealGpuTag<typename TGlobal::Tag>)
            {
                TGlobal::Enrolment::now(); // This may run before the file's static variables are initialised.
                auto const& copies = detail::copiesOf(static_cast<typename TGlobal::Slot*>(nullptr));
                return copies.first.load()->template address<typename TDev::Api>();
            }
#endif
            else
                return TDev::Api::symbolAddress(TGlobal::slot());
        }

        //! After a copy to a GPU's constant global: passes its value on to the other files' copies.
        template<typename TTarget, typename TQueue>
        void spreadConstant([[maybe_unused]] TQueue& queue)
        {
#if ALPAKA_DEVICE_COMPILER
            if constexpr(requires {
                             requires isDevGlobal<TTarget> && TTarget::isConstant && RealGpuTag<typename TTarget::Tag>;
                         })
            {
                auto& copies = detail::copiesOf(static_cast<typename TTarget::Slot*>(nullptr));
                copies.hasBeenWritten = true;
                auto const dev = alpaka::getDev(queue);
                auto const bytesOf = [&](GlobalCopy const& copy)
                {
                    dev.makeCurrent();
                    auto* const first = copy.address<typename Dev<TQueue>::Api>();
                    return alpaka::createView(dev, static_cast<std::byte*>(first), copy.bytes);
                };
                GlobalCopy const& first = *copies.first;
                for(GlobalCopy const* copy = first.next; copy != nullptr; copy = copy->next)
                    if(copy->storage != first.storage)
                        alpaka::memcpy(queue, bytesOf(*copy), bytesOf(first));
            }
#endif
        }

        //! The source or target of a copy as a View. A global keeps its array's shape if `extent` has that rank; else
        //! it takes the shape of `extent`, so that a scalar can be copied to a buffer of one element.
        template<typename TQueue, typename TOperand, typename TExtent>
        auto operandAsView(
            [[maybe_unused]] TQueue const& queue,
            TOperand&& operand,
            [[maybe_unused]] TExtent const& extent) -> decltype(auto)
        {
            if constexpr(!isDevGlobal<Bare<TOperand>>)
                return std::forward<TOperand>(operand);
            else
            {
                using T = typename Bare<TOperand>::Type;
                using TElem = std::remove_all_extents_t<T>;
                using TDev = Dev<typename Bare<TOperand>::Tag>;
                TDev dev;
                if constexpr(!std::is_same_v<TDev, DevCpu>)
                {
                    static_assert(std::is_same_v<TDev, Dev<TQueue>>, "A GPU's global needs a queue of that back-end.");
                    dev = alpaka::getDev(queue);
                    dev.makeCurrent();
                }
                void* const first = detail::addressOfGlobal<Bare<TOperand>>();
                auto const own = detail::extentsOfOperand(operand);
                if constexpr(std::rank_v<T> == Dim<TExtent>::value)
                    return alpaka::createView(dev, static_cast<TElem*>(first), own);
                else
                {
                    auto const wanted = alpaka::getExtents(extent);
                    if(countOf(wanted) > own.prod())
                        fail("the extent ", wanted, " needs more than the global's ", own.prod(), " elements");
                    return alpaka::createView(dev, static_cast<TElem*>(first), wanted);
                }
            }
        }
    } // namespace detail

    template<concepts::Queue TQueue, typename TTarget, typename TSource, typename TExtent>
        requires detail::EitherIsDevGlobal<TTarget, TSource>
    void memcpy(TQueue&& queue, TTarget&& target, TSource&& source, TExtent const& extent)
    {
        alpaka::memcpy(
            queue,
            detail::operandAsView(queue, std::forward<TTarget>(target), extent),
            detail::operandAsView(queue, std::forward<TSource>(source), extent),
            extent);
        detail::spreadConstant<detail::Bare<TTarget>>(queue);
    }

    //! Copies all of `source`; from a global of another rank, as much as `target` holds.
    template<concepts::Queue TQueue, typename TTarget, typename TSource>
        requires detail::EitherIsDevGlobal<TTarget, TSource>
    void memcpy(TQueue&& queue, TTarget&& target, TSource&& source)
    {
        auto const to = detail::extentsOfOperand(target);
        auto const from = detail::extentsOfOperand(source);
        if constexpr(
            detail::isDevGlobal<detail::Bare<TSource>> && Dim<decltype(to)>::value != Dim<decltype(from)>::value)
            alpaka::memcpy(queue, std::forward<TTarget>(target), source, to);
        else
            alpaka::memcpy(queue, std::forward<TTarget>(target), std::forward<TSource>(source), from);
    }
} // namespace alpaka
