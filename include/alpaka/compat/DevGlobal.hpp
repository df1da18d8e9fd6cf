#pragma once

// Variables with static storage on a device. `g<Acc>` is an empty handle: the storage belongs to the declaration and
// the tag, so all accelerators of a back-end share it, also those of `forEach` and of static work divisions.

#include "alpaka/backend/GlobalStorage.hpp"
#include "alpaka/mem/copy/Copy.hpp"
#include "alpaka/model/Acc.hpp"
#include "alpaka/model/Containers.hpp"
#include "alpaka/target/Linkage.hpp"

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

} // namespace alpaka::detail

// A type in the user's namespace stands for the declaration. A second one on the same line is a redefinition.
#define ALPAKA_GLOBAL_HEAD_WITH(TSpace, Declaration, hash)                                                      \
    template<std::uint64_t>                                                                                     \
    struct Declaration;                                                                                         \
    template<>                                                                                                  \
    struct Declaration<hash>                                                                                    \
    {                                                                                                           \
    };                                                                                                          \
    template<                                                                                                   \
        typename TAccOrTag,                                                                                     \
        typename TAcc                                                                                           \
        = ::alpaka::detail::DeclaredFor<TAccOrTag, Declaration<hash>, TSpace, ::alpaka::detail::FileOfHandles>> \
    ALPAKA_GLOBAL_HANDLE
#define ALPAKA_GLOBAL_DECLARATION(line) AlpakaAllowsOneDevGlobalOnLine##line
#define ALPAKA_GLOBAL_HEAD(TSpace, line) \
    ALPAKA_GLOBAL_HEAD_WITH(             \
        TSpace,                          \
        ALPAKA_GLOBAL_DECLARATION(line), \
        ::alpaka::detail::hashOfFile(__FILE__, __INCLUDE_LEVEL__))

//! Precedes `alpaka::DevGlobal<TAcc, T> name;` at namespace scope, for a variable that kernels may write.
#define ALPAKA_STATIC_ACC_MEM_GLOBAL ALPAKA_GLOBAL_HEAD(::alpaka::space::Global, __LINE__)
//! Precedes `alpaka::DevGlobal<TAcc, T> name;` at namespace scope, for a variable that kernels must not write.
#define ALPAKA_STATIC_ACC_MEM_CONSTANT ALPAKA_GLOBAL_HEAD(::alpaka::space::Constant, __LINE__)

namespace alpaka
{
    //! A variable with static storage on a device. Declare it after `ALPAKA_STATIC_ACC_MEM_GLOBAL` or
    //! `ALPAKA_STATIC_ACC_MEM_CONSTANT`, on a line of its own and without an initialiser. A kernel reaches it as
    //! `name<TAcc>.get()`, and the host passes `name<TAcc>` to `memcpy`.
    //!
    //! There is one variable for each back-end, whatever the accelerator's rank and index type, and the emulator's two
    //! devices share one. All source files share it, on a GPU also without relocatable device code. On CPUs and the
    //! emulator, shared libraries and plugins share it too. Two declarations are one variable if they agree in
    //! namespace, size, line and file; of a header only the name counts.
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
        using Storage = detail::GlobalStorage<Tag, detail::GlobalSlot<Tag, TDeclaration, Type>, TSpace, TFile>;
        // Part of the class, because nvcc's host compiler never sees the functions that only kernels call.
        using Enrolled = std::integral_constant<bool const*, &Storage::isEnrolled>;

        //! For kernels. The host reaches the variable with `memcpy`.
        [[nodiscard]] ALPAKA_FN_HOT static auto get() -> T&
        {
            return Storage::slot().value;
        }

        ALPAKA_FN_HOT auto operator&() const -> T*
        {
            if constexpr(Storage::registersHandle)
                return reinterpret_cast<T*>(const_cast<DevGlobal*>(this));
            else
                return __builtin_addressof(get());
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
                using Storage = typename Bare<TOperand>::Storage;
                auto const dev = Storage::deviceFor(queue);
                void* const first = Storage::address(dev);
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

    //! Queues a copy of the first `extent` elements, where one side is a `DevGlobal`.
    template<concepts::Queue TQueue, typename TTarget, typename TSource, typename TExtent>
        requires detail::EitherIsDevGlobal<TTarget, TSource>
    void memcpy(TQueue&& queue, TTarget&& target, TSource&& source, TExtent const& extent)
    {
        alpaka::memcpy(
            queue,
            detail::operandAsView(queue, std::forward<TTarget>(target), extent),
            detail::operandAsView(queue, std::forward<TSource>(source), extent),
            extent);
        if constexpr(detail::isDevGlobal<detail::Bare<TTarget>>)
            detail::Bare<TTarget>::Storage::afterCopyTo(queue);
    }

    //! Queues a copy of all of `source`, where one side is a `DevGlobal`. If that is the source, and has another number
    //! of dimensions than `target`, the copy takes as many elements as `target` holds.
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
