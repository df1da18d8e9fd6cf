#pragma once

// How a step tells a graph about its indices and arrays. Every launch compiles its side of this, so that is kept small.

#include "alpaka/mem/accessor/AccessorsIn.hpp"
#include "alpaka/model/Addresses.hpp"
#include "alpaka/model/IndexBox.hpp"

namespace alpaka::detail
{
    //! The indices of a step whose Workload counts them in row-major order.
    struct StepIndices
    {
        IndexBox box;
        //! How many neighbours along the last dimension form one item of the Workload.
        std::ptrdiff_t lanes = 1;
    };

    //! An array that a step is given. The pointers last as long as the call that passes it.
    struct GivenArray
    {
        std::uintptr_t first;
        std::size_t elemBytes;
        bool isWritable;
        std::size_t rank;
        std::size_t const* extents;
        std::size_t const* pitches;
    };

    class ALPAKA_PROCESS_WIDE StepReader
    {
    public:
        enum class Kind
        {
            other,
            launch,
            //! A copy or a fill.
            transfer
        };

        Kind kind = Kind::other;
        StepIndices indices;
        //! The sizes of a `tiled` launch's tile, or null. Its items are in row-major order once those are its extents.
        std::size_t* tile = nullptr;
        //! Whether each index touches nothing but the elements with that index in the step's arrays.
        bool isElementWise = false;

        template<typename TDim, typename TIdx>
        [[gnu::cold]] ALPAKA_FN_OUTLINED void readIndices(
            Kind of,
            Vec<TDim, TIdx> const& first,
            Sizes<TDim> items,
            std::size_t lanes)
        {
            if constexpr(TDim::value != 0)
                items.back() = saturatingProduct(items.back(), lanes);
            kind = of;
            indices = {IndexBox::of(first, items), static_cast<std::ptrdiff_t>(lanes)};
        }

        template<typename TArgs>
        [[gnu::cold]] ALPAKA_FN_OUTLINED void readArrays(TArgs const& args) const
        {
            AccessorsIn<TArgs>::visit(args, *this);
        }

        //! For a copy or a fill.
        template<typename TTarget>
        void readTarget(TTarget const& target)
        {
            readIndices(Kind::transfer, Sizes<Dim<TTarget>>{}, castVec<std::size_t>(target.extents()), 1);
            (*this)(target);
            isElementWise = true;
        }

        template<typename TAccessor>
        [[gnu::cold]] ALPAKA_FN_OUTLINED void operator()(TAccessor const& accessor) const
        {
            auto const extents = castVec<std::size_t>(accessor.extents());
            auto const pitches = accessor.pitches();
            readArray(
                {reinterpret_cast<std::uintptr_t>(accessor.data()),
                 sizeof(Elem<TAccessor>),
                 !std::is_const_v<Elem<TAccessor>>,
                 TAccessor::rank,
                 extents.begin(),
                 pitches.begin()});
        }

        virtual void readArray(GivenArray const& array) const = 0;

    protected:
        ~StepReader() = default;
    };

    //! Whether no `T` can lead to other memory, as far as its type shows.
    template<typename T>
    inline constexpr bool holdsNoAddress = std::is_arithmetic_v<T> || std::is_empty_v<T> || alignof(T) < alignof(void*);

    template<typename TDim, typename T>
    inline constexpr bool holdsNoAddress<Vec<TDim, T>> = holdsNoAddress<T>;

    //! Whether a word of `value` lies in the range of addresses. Few floating-point numbers do.
    template<typename T>
    auto mayHoldAddress([[maybe_unused]] T const& value) -> bool
    {
        if constexpr(!holdsNoAddress<T>)
            for(std::uint64_t const word : detail::withoutPadding<std::uintptr_t, T>(__builtin_addressof(value)))
                if(word >= 4096 && word >> 57U == 0)
                    return true;
        return false;
    }
} // namespace alpaka::detail
