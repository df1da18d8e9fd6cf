#pragma once

#include "alpaka/launch/ValidWorkDiv.hpp"

namespace alpaka
{
    //! The form without a kernel. It knows only the device's limits, so a demanding kernel may refuse the result.
    template<typename TAcc, typename TGrid = Vec<Dim<TAcc>, Idx<TAcc>>, typename TElems = Vec<Dim<TAcc>, Idx<TAcc>>>
    [[nodiscard]] auto getValidWorkDiv(
        Dev<TAcc> const& dev,
        TGrid const& gridElems,
        TElems const& threadElems,
        bool exactCover = true,
        GridBlockExtentSubDivRestrictions shape = GridBlockExtentSubDivRestrictions::Unrestricted)
        -> WorkDivMembers<Dim<TAcc>, Idx<TAcc>>
    {
        KernelCfg<TAcc> const config{
            detail::toExtents<Idx<TAcc>>(gridElems).toVec(),
            detail::toExtents<Idx<TAcc>>(threadElems).toVec(),
            exactCover,
            shape};
        return detail::divideWork(config, detail::BackendOf<TAcc>::limits(dev));
    }
} // namespace alpaka
