#pragma once

// An accelerator is a back-end with a dimension and an index type.

#include "alpaka/model/Backend.hpp"
#include "alpaka/model/HostDevice.hpp"
#include "alpaka/model/Queue.hpp"
#include "alpaka/model/WorkDiv.hpp"
#include "alpaka/target/TypeName.hpp"

namespace alpaka
{
    //! The accelerator of a back-end for launches with the rank `TDim` and the index type `TIdx`.
    //! An accelerator is the type of a kernel's first parameter, `acc`.
    template<typename TTag, typename TDim, typename TIdx>
    using TagToAcc = typename trait::Backend<TTag>::template Acc<TDim, TIdx>;

    //! Whether an accelerator belongs to one of these back-ends. Unlike `std::is_same_v`, it suits every kernel's
    //! `acc`.
    template<typename TAcc, typename... TTags>
    inline constexpr bool accMatchesTags = (std::is_same_v<AccToTag<TAcc>, TTags> || ...);

    namespace detail
    {
        //! `TAccOrTag` if that is an accelerator; else the tag's accelerator with the dimension and index type of
        //! `TShape`.
        template<typename TAccOrTag, typename TShape>
        using AccFor = std::
            conditional_t<concepts::Acc<TAccOrTag>, TAccOrTag, TagToAcc<TagOf<TAccOrTag>, Dim<TShape>, Idx<TShape>>>;

        //! The largest launch that a back-end can run on a device, whatever its dimension and index type. Axis 0 varies
        //! fastest.
        struct Limits
        {
            std::size_t multiProcessors = 1;
            std::size_t gridBlocks[3] = {dynamic, dynamic, dynamic};
            std::size_t gridBlockCount = dynamic;
            std::size_t gridThreadsPerAxis = dynamic;
            std::size_t blockThreads[3] = {1, 1, 1};
            std::size_t blockThreadCount = 1;
            std::size_t sharedBytes = 0;
        };
    } // namespace detail

    //! Whether `T` models concepts::Acc.
    template<typename T>
    inline constexpr bool isAccelerator = concepts::Acc<T>;

    //! Whether the blocks of an accelerator or tag always have one thread, as on serial, OpenMP blocks and oneTBB.
    template<typename TAcc>
    inline constexpr bool isSingleThreadAcc = detail::BackendOf<TAcc>::maxBlockThreads == 1;

    //! Whether the blocks of an accelerator or tag can have several threads.
    template<typename TAcc>
    inline constexpr bool isMultiThreadAcc = !isSingleThreadAcc<TAcc>;

    namespace trait
    {
        template<concepts::Acc TAcc>
        struct DimType<TAcc>
        {
            using type = typename TAcc::AccDim;
        };

        template<concepts::Acc TAcc>
        struct IdxType<TAcc>
        {
            using type = typename TAcc::AccIdx;
        };

        template<typename T>
            requires(concepts::Acc<T> || concepts::Tag<T>)
        struct DevType<T>
        {
            using type = typename detail::BackendOf<T>::Device;
        };

        //! Specialise it to change what alpaka::getAccName returns.
        template<typename TAcc, typename TSfinae = void>
        struct GetAccName
        {
            //! Builds the name from the tag's name, the rank and the index type.
            static auto getAccName() -> std::string
            {
                auto const stem = AccToTag<TAcc>::get_name().substr(sizeof "Tag" - 1);
                return detail::message("Acc", stem, "<", Dim<TAcc>::value, ",", detail::typeName<Idx<TAcc>>(), ">");
            }
        };
    } // namespace trait

    //! Returns an accelerator's name, such as `AccCpuSerial<1,int>`.
    template<typename TAcc>
    [[nodiscard]] auto getAccName() -> std::string
    {
        return trait::GetAccName<TAcc>::getAccName();
    }

    //! Returns a new queue on the back-end's device number `deviceIndex`. It throws Error if there is no such device.
    //! `TKind` is Blocking or NonBlocking. On a CPU, the queue runs large copies and fills on the back-end's threads,
    //! whereas a queue that is constructed from a device uses one thread.
    template<typename TTag, typename TKind = Blocking>
    [[nodiscard]] auto makeQueue(std::size_t deviceIndex = 0) -> Queue<TTag, TKind>
    {
        Queue<TTag, TKind> queue(alpaka::getDevByIdx(Platform<TTag>{}, deviceIndex));
        if constexpr(concepts::Tag<detail::TagOf<TTag>>)
            if constexpr(detail::AdoptsQueues<TTag, Queue<TTag, TKind>>)
                detail::BackendOf<TTag>::adopt(queue);
        return queue;
    }
} // namespace alpaka
