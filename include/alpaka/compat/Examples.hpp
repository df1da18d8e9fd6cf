#pragma once

// Helpers for programs that run on whatever is enabled. They are not part of alpaka.hpp.

#include "alpaka/core/HideMacros.inc"
// The macros stay hidden to the end of this file.
#include "alpaka/alpaka.hpp"

#include <boost/mp11/algorithm.hpp>

namespace alpaka
{
    namespace detail
    {
        template<typename TDim, typename TIdx>
        struct AccOfTag
        {
            template<typename TTag>
            using fn = TagToAcc<TTag, TDim, TIdx>;
        };

        template<typename TTag>
        using IsEnabledTag = AccIsEnabled<TTag>;

        using ExampleTags = std::tuple<
            TagGpuCudaRt,
            TagGpuHipRt,
            TagCpuOmp2Blocks,
            TagCpuTbbBlocks,
            TagCpuOmp2Threads,
            TagCpuThreads,
            TagCpuSerial,
            TagGpuEmu>;
    } // namespace detail

    //! Calls `function(tag)` for each enabled tag until one result is not zero, and returns that result or zero.
    template<typename TFunction, typename TTags = EnabledAccTags>
    auto executeForEachAccTag(TFunction&& function) -> int
    {
        int status = 0;
        boost::mp11::mp_for_each<TTags>(
            [&](auto const& tag)
            {
                if(status == 0)
                    status = static_cast<int>(function(tag));
            });
        return status;
    }

    //! The accelerator of the first enabled back-end, in the order that alpaka's examples expect.
    template<typename TDim, typename TIdx>
    using ExampleDefaultAcc = TagToAcc<
        boost::mp11::mp_front<boost::mp11::mp_copy_if<detail::ExampleTags, detail::IsEnabledTag>>,
        TDim,
        TIdx>;

    //! Helpers for tests that run on every enabled back-end.
    namespace test
    {
        //! A `std::tuple` of the accelerators of all enabled back-ends, with this rank and index type.
        template<typename TDim, typename TIdx>
        using EnabledAccs = boost::mp11::mp_transform_q<alpaka::detail::AccOfTag<TDim, TIdx>, EnabledAccTags>;
    } // namespace test
} // namespace alpaka

// This comes last.
#include "alpaka/core/RestoreMacros.inc"
