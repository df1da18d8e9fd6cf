#pragma once

// How every kernel argument reaches its kernel: see `trait::KernelArg`.

#include "alpaka/core/ValueList.hpp"
#include "alpaka/launch/Launch.hpp"
#include "alpaka/launch/UserCall.hpp"
#include "alpaka/mem/accessor/AccessorsIn.hpp"
#include "alpaka/model/Containers.hpp"
#include "alpaka/model/Mdspan.hpp"
#include "alpaka/model/PlainData.hpp"
#include "alpaka/target/Compiler.hpp"
#include "alpaka/target/NvccChecks.hpp"

#include <boost/mp11/list.hpp>

namespace alpaka
{
    namespace detail
    {
        //! Plain values, which are copied as they are.
        template<typename T>
        struct ValueArg
        {
            static_assert(
                isKernelArgumentTriviallyCopyable<T> || ALPAKA_IS_EXTENDED_LAMBDA(T),
                "A kernel argument must be trivially copyable or a View. Pass plain data or a buffer, group arguments "
                "with alpaka::bundle, or specialise alpaka::trait::KernelArg.");
        };

        //! Views, Accessors and records: they are kept alive, and arrive as their accessor.
        template<typename T>
        struct MemoryArg
        {
            static constexpr unsigned needs = modeOf<T>() == Mode::immutable ? need::aliasCheck : 0;

            template<typename TGiven>
            static auto capture(TGiven&& memory)
            {
                return detail::accessorWithOwner(
                    std::forward<TGiven>(memory),
                    [](auto& lasting) { return alpaka::access<false>(lasting); });
            }

            template<typename TLaunch, typename TOwned>
            static auto stage(TLaunch& launch, TOwned const& owned)
            {
                using TDev = Dev<typename TLaunch::Acc>;
                using Space = MemorySpace<T>;
                constexpr bool reaches = accessibleFrom<TDev, Space>;
                if constexpr(!reaches)
                    if constexpr(detail::requireDeclared<Space>())
                    {
                        static_assert(
                            reaches || std::is_same_v<MemorySpace<TDev>, space::Host>,
                            "A GPU kernel cannot read host memory: copy it to the device with alpaka::makeBuf or "
                            "memcpy, or use allocManagedBuf.");
                        static_assert(
                            reaches || !std::is_same_v<MemorySpace<TDev>, space::Host>,
                            "A CPU kernel cannot read device memory: copy it to a host buffer with alpaka::memcpy, or "
                            "use allocManagedBuf.");
                    }
                if constexpr(std::is_same_v<TransferSpace<T>, space::Global> && NamesItsDevice<T> && reaches)
                {
                    static_assert(
                        std::is_same_v<Dev<T>, TDev>,
                        "This memory belongs to another back-end's device: copy it by way of a host buffer.");
                    // Empty buffers and records name device 0 until they get memory.
                    if(owned.dev != launch.device && countOf(alpaka::getExtents(owned.accessor)) != 0)
                        fail(
                            "a kernel on device ",
                            launch.device.getNativeHandle(),
                            " was given memory of device ",
                            owned.dev.getNativeHandle(),
                            ": copy it over with memcpy");
                }
                detail::noteUse(launch.use, owned);
                if constexpr((TLaunch::needs & need::aliasCheck) != 0)
                    AccessorsIn<decltype(owned.accessor)>::visit(
                        owned.accessor,
                        [&](auto const& accessor) { launch.noteAccess(accessor); });
                return alpaka::access<TLaunch::checked>(owned.accessor);
            }
        };

        //! Spans and mdspans: `exec` passes them as they are, `forEach` as Views.
        template<typename T>
        struct BorrowedArg
        {
            static constexpr unsigned needs = MemoryArg<T>::needs;

            template<typename TLaunch>
            static auto stage([[maybe_unused]] TLaunch& launch, T const& span)
            {
                if constexpr(TLaunch::Acc::givesIndices)
                    return MemoryArg<T>::stage(launch, MemoryArg<T>::capture(span));
                else if constexpr(RunsDeviceCode<typename TLaunch::Acc>)
                    return HostSized<T>{span};
                else
                {
                    if constexpr(IsStandardRange<T>)
                        detail::noteUse(launch.use, MemoryArg<T>::capture(span));
                    return span;
                }
            }

            template<typename TSpan>
            ALPAKA_FN_HOT static auto bind(ThreadResources const& /*resources*/, HostSized<TSpan> const& span)
                -> TSpan const&
            {
                return span.value;
            }
        };

        //! C arrays: `exec` passes the pointer they decay to, `forEach` their accessor. Text stays a pointer.
        template<typename T>
        struct CArrayArg
        {
            template<typename TArray>
            static auto capture(TArray& array) -> TArray*
            {
                return &array;
            }

            template<typename TLaunch, typename TArray>
            static auto stage([[maybe_unused]] TLaunch& launch, TArray* array)
            {
                if constexpr(!TLaunch::Acc::givesIndices || std::is_same_v<std::decay_t<TArray>, char const*>)
                {
                    launch.use.addReferences(array);
                    return +*array;
                }
                else
                    return MemoryArg<T>::stage(launch, MemoryArg<T>::capture(*array));
            }
        };

        template<typename T>
        inline constexpr bool isStdArray = false;

        template<typename T, std::size_t N>
        inline constexpr bool isStdArray<std::array<T, N>> = true;

        template<typename T>
        auto chooseKernelArg()
        {
            if constexpr(std::is_array_v<T>)
                return CArrayArg<T>{};
            else if constexpr(Mdspan<T> || (IsStandardRange<T> && !trait::IsContainer<T>::value))
                return BorrowedArg<T>{};
            else if constexpr(HasAccessor<T> && !isStdArray<T>)
                return MemoryArg<T>{};
            else
                return ValueArg<std::decay_t<T>>{};
        }
    } // namespace detail

    namespace trait
    {
        //! Specialise it to decide what a kernel receives for an argument of type `T`.
        //! Every member is static and optional. A missing step passes its input on.
        //! - `needs` is a constant with flags from alpaka::need.
        //! - `capture(T&&)` runs on the host, when the task is made. The result lives until the kernel has run.
        //! - `stage(Launch&, captured)` runs on the host at each launch, and may throw. The result is trivially
        //!   copyable.
        //! - `bind(ThreadResources const&, staged)` runs in each thread. The kernel receives the result, as const.
        //!
        //! "Arguments" in docs/kernels.md lists the defaults. An array of `char const` counts as a string literal, and
        //! so arrives as a pointer in every launch.
        template<typename T, typename TSfinae = void>
        struct KernelArg : decltype(detail::chooseKernelArg<T>())
        {
        };
    } // namespace trait

    namespace detail
    {
        //! An argument after `capture` or `stage`, with the type that chose its trait.
        template<typename T, typename TState>
        struct ArgState
        {
            TState state;
        };

        template<typename TIndices, typename... TArgStates>
        struct StateList : std::type_identity<boost::mp11::mp_list<decltype(TArgStates::state)...>>
        {
        };

        //! The types of the states in a ValueList of ArgStates, as an MP11 list.
        template<typename TArgs>
        using StatesOf = typename boost::mp11::mp_apply<StateList, TArgs>::type;

        template<typename T>
        consteval auto needsOf() -> unsigned
        {
            if constexpr(requires { trait::KernelArg<T>::needs; })
                return trait::KernelArg<T>::needs;
            else
                return 0;
        }

        template<typename TGiven>
        auto captureArg(TGiven&& given)
        {
            using T = Bare<TGiven>;
            if constexpr(requires { trait::KernelArg<T>::capture(std::forward<TGiven>(given)); })
                return ArgState<T, decltype(trait::KernelArg<T>::capture(std::forward<TGiven>(given)))>{
                    trait::KernelArg<T>::capture(std::forward<TGiven>(given))};
            else
                return ArgState<T, std::decay_t<TGiven>>{std::forward<TGiven>(given)};
        }

        template<typename TLaunch, typename T, typename TState>
        auto stageArg([[maybe_unused]] TLaunch& launch, ArgState<T, TState> const& captured)
        {
            if constexpr(requires { trait::KernelArg<T>::stage(launch, captured.state); })
                return ArgState<T, decltype(trait::KernelArg<T>::stage(launch, captured.state))>{
                    trait::KernelArg<T>::stage(launch, captured.state)};
            else
            {
                launch.use.addReferences(captured.state);
                return captured;
            }
        }

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T, typename TState>
        ALPAKA_FN_HOT auto bindArg([[maybe_unused]] ThreadResources const& resources, ArgState<T, TState> const& staged)
            -> decltype(auto)
        {
            if constexpr(requires { trait::KernelArg<T>::bind(resources, staged.state); })
            {
                using Bound = decltype(trait::KernelArg<T>::bind(resources, staged.state));
                if constexpr(optimizer == Optimizer::gcc && std::is_class_v<Bound>)
                    return Undivided<Bound>{trait::KernelArg<T>::bind(resources, staged.state)};
                else
                    return trait::KernelArg<T>::bind(resources, staged.state);
            }
            else
                return (staged.state);
        }

        template<typename... TGiven>
        auto captureAll(TGiven&&... given)
        {
            return ValueList<decltype(detail::captureArg(std::declval<TGiven>()))...>{
                {detail::captureArg(std::forward<TGiven>(given))}...};
        }

        //! Whether a staged argument, or each one of a list, can be copied to a kernel.
        template<typename T>
        inline constexpr bool isCopyableToKernel = isKernelArgumentTriviallyCopyable<T> || ALPAKA_IS_EXTENDED_LAMBDA(T);

        template<typename TIndices, typename... Ts, typename... TStates>
        inline constexpr bool isCopyableToKernel<IndexedList<TIndices, ArgState<Ts, TStates>...>>
            = (isCopyableToKernel<TStates> && ...);

        template<typename TLaunch, std::size_t... Is, typename... TCaptured>
        auto stageAll(
            [[maybe_unused]] TLaunch& launch,
            IndexedList<std::index_sequence<Is...>, TCaptured...> const& captured)
        {
            using Staged = ValueList<decltype(detail::stageArg(launch, detail::entry<Is>(captured)))...>;
            static_assert(
                isCopyableToKernel<Staged>,
                "A specialisation of alpaka::trait::KernelArg needs a stage() that returns something trivially "
                "copyable.");
            return Staged{{detail::stageArg(launch, detail::entry<Is>(captured))}...};
        }

        template<typename TList>
        inline constexpr unsigned needsOfAll = 0;

        template<typename TIndices, typename... Ts, typename... TStates>
        inline constexpr unsigned needsOfAll<IndexedList<TIndices, ArgState<Ts, TStates>...>>
            = (needsOf<Ts>() | ... | 0U);

        template<typename T>
        ALPAKA_FN_HOT auto asConstRef(T const& value) -> T const&
        {
            return value; // NOLINT(bugprone-return-const-ref-from-parameter)
        }

        //! Rejects an argument that nvcc would silently miscompile, by laying it out differently on the GPU or by
        //! dropping the call of a trait that lacks ALPAKA_FN_ACC. For any other argument it compiles to nothing.
        template<typename T, typename TState>
        ALPAKA_FN_DEVICE ALPAKA_FN_INLINE void requireDeviceArg(
            [[maybe_unused]] ThreadResources const& resources,
            [[maybe_unused]] ArgState<T, TState> const& staged)
        {
            requireHostLayout<TState>();
            if constexpr(concepts::Accessor<TState>)
                requireHostLayout<Elem<TState>>();
            if(false) // nvcc checks these calls although they never run.
            {
                if constexpr(requires { trait::KernelArg<T>::bind(resources, staged.state); })
                    static_cast<void>(trait::KernelArg<T>::bind(resources, staged.state));
                if constexpr(IsAdapted<TState>)
                {
                    using Adapted = typename TState::WrappedAccessor;
                    auto const& adapted = reinterpret_cast<Adapted const&>(staged.state);
                    static_cast<void>(trait::GetExtents<Adapted>{}(adapted));
                    static_cast<void>(trait::GetElement<Adapted>{}(adapted, Vec<Dim<Adapted>, Idx<Adapted>>{}));
                }
            }
        }

        template<typename T, std::size_t... Is, typename... TStaged>
        ALPAKA_FN_DEVICE ALPAKA_FN_INLINE void requireDeviceArg(
            [[maybe_unused]] ThreadResources const& resources,
            [[maybe_unused]] ArgState<T, IndexedList<std::index_sequence<Is...>, TStaged...>> const& bundled)
        {
            (detail::requireDeviceArg(resources, detail::entry<Is>(bundled.state)), ...);
        }

        //! Returns a `bool_constant`: whether `callWithArgs` would compile. This is a host-device function because,
        //! from any other, clang finds a device-only kernel not callable.
        template<typename TKernel, std::size_t... Is, typename... TStaged, typename... TLeading>
        ALPAKA_FN_HOT auto acceptsArgs(
            [[maybe_unused]] TKernel const& kernel,
            [[maybe_unused]] IndexedList<std::index_sequence<Is...>, TStaged...> const& staged,
            [[maybe_unused]] TLeading const&... leading)
        {
            constexpr bool accepts = requires(ThreadResources const& resources) {
                kernel(leading..., detail::asConstRef(detail::bindArg(resources, detail::entry<Is>(staged)))...);
            };
            return std::bool_constant<accepts>{};
        }

        //! The result of a call that an assertion has refused. It converts to anything, so no other error follows.
        struct RefusedCall
        {
            template<typename T>
            ALPAKA_FN_HOST_ACC operator T() const;
        };

        //! Calls `function(leading..., what each staged argument becomes...)`, with `function` inlined. `TAcc` is the
        //! accelerator if `function` is its kernel, else void.
        template<typename TAcc, typename TFunction, std::size_t... Is, typename... TStaged, typename... TLeading>
        ALPAKA_FN_AROUND_USER auto callWithArgs(
            TFunction const& function,
            [[maybe_unused]] ThreadResources const& resources,
            [[maybe_unused]] IndexedList<std::index_sequence<Is...>, TStaged...> const& staged,
            TLeading const&... leading) -> decltype(auto)
        {
            constexpr bool accepts = requires {
                function(leading..., detail::asConstRef(detail::bindArg(resources, detail::entry<Is>(staged)))...);
            };
            constexpr bool indexIsVec = (isVec<TLeading> || ...);
            static_assert(
                accepts || indexIsVec,
                "The kernel does not accept these arguments. Give it a const operator() that takes the accelerator, "
                "in forEach the index, then each argument by value or const&; a View arrives as its accessor (auto).");
            static_assert(
                accepts || !indexIsVec,
                "The kernel does not accept these arguments. Its index is one Vec, unless the extent is an integer: "
                "take `auto index`, and write a[index] or auto [i, j] = index. Give it a const operator() that takes "
                "the accelerator, the index, then each argument by value or const&; a View arrives as its accessor.");
            if constexpr(miscompilesSilently && RunsDeviceCode<TAcc>)
                (requireHostLayout<TFunction>(), ..., detail::requireDeviceArg(resources, detail::entry<Is>(staged)));
            if constexpr(!accepts)
                return RefusedCall{};
            else
                return detail::callUser<TAcc>(
                    function,
                    leading...,
                    detail::asConstRef(detail::bindArg(resources, detail::entry<Is>(staged)))...);
        }
    } // namespace detail
} // namespace alpaka
