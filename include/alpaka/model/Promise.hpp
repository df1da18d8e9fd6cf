#pragma once

// What a call of `fused` tells a recorder.

#include "alpaka/model/IndexBox.hpp"

#include <memory>

namespace alpaka
{
    //! A reach for `fused` that promises nothing along its dimension, as for periodic edges or line solves.
    inline constexpr int anyReach = detail::maxOf<int>;
} // namespace alpaka

namespace alpaka::detail
{
    //! How far apart the indices of two steps may be that touch one element.
    struct Reach
    {
        //! 0 if it holds for steps of any rank.
        std::size_t rank = 0;
        //! From 0 to `anyReach`.
        Coordinates along{};

        [[nodiscard]] auto covers(IndexBox const& box) const -> bool
        {
            return box.rank != 0 && (rank == 0 || rank == box.rank);
        }
    };

    //! A running call of `fused`.
    struct Promise
    {
        Reach reach;
        //! Tells it from the other promises of its recorder. It is never 0.
        std::size_t number = 0;
        //! The recorder's `position` when it was made.
        std::size_t start = 0;
        //! While a `transform` queues its launch, which may be flattened, the indices of its output. Otherwise null.
        IndexBox const* elementIndices = nullptr;
        //! For a back-end that checks the promise.
        std::shared_ptr<void> check{};
    };
} // namespace alpaka::detail
