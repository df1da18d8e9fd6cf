#pragma once

// The kernel of reductions on CPUs.

#include "alpaka/backend/cpu/Disjoint.hpp"
#include "alpaka/ext/algorithm/Fold.hpp"

#include <optional>

namespace alpaka::detail
{
    //! Exposes the accessors of the user's kernel to the aliasing test. A reduction's kernel may write to its
    //! arguments, and then gains from restricted pointers as any other does.
    template<typename TJob>
    struct AccessorsIn<MappedJob<TJob>> : AccessorsOfJob<TJob>
    {
        ALPAKA_FN_INLINE static void visit(auto& mapped, auto const& visitor)
        {
            AccessorsOfJob<TJob>::visit(mapped.job.args, visitor);
        }
    };

    //! Folds one part, a range of consecutive positions, into `totals[part]`.
    struct FoldRows
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TAcc, typename T, typename TValues, typename TCombine>
        ALPAKA_FN_AROUND_USER void operator()(
            TAcc const&,
            std::size_t part,
            Parts const& parts,
            T* totals,
            TValues const& values,
            TCombine const& combine) const
        {
            totals[part] = foldPart<T>(values, parts.first(part), parts.last(part), combine);
        }

    private:
        //! As floats, they fill four AVX2 registers.
        static constexpr std::size_t lanes = 32;

        template<typename T, typename TValues, typename TCombine>
        ALPAKA_AROUND_USER static auto foldPart(
            TValues const& values,
            std::size_t first,
            std::size_t last,
            TCombine combine) -> T
        {
            std::optional<T> total;
            auto const addRow = [&](auto start, auto end) ALPAKA_AROUND_USER
            {
                auto const along = [&](auto x) ALPAKA_AROUND_USER
                {
                    auto index = start;
                    detail::fastest(index) = x;
                    return values.template at<T>(index);
                };
                T const row = detail::foldRange<T, lanes>(detail::fastest(start), end, along, combine);
                total.emplace(total ? combine(*total, row) : row);
            };
            auto const addBox = [&](auto const& box) ALPAKA_AROUND_USER
            { detail::forEachRow(values.job.indexAt(box.first), values.job.indexAt(box.last), addRow); };
            detail::forEachBoxOf(values.job, first, last, addBox);
            return *total; // NOLINT(bugprone-unchecked-optional-access): no part is empty.
        }
    };
} // namespace alpaka::detail
