#pragma once

#include "alpaka/mem/accessor/ElementIterator.hpp"

namespace alpaka::detail
{
    //! An index out of bounds in checked mode. The launch that catches it adds the kernel, block and thread.
    class ALPAKA_PROCESS_WIDE IndexError : public Error
    {
    public:
        using Error::Error;
    };

    //! Indices are widened before any arithmetic, so that an offset never wraps in the index type.
    template<typename TDim>
    using Offsets = Vec<TDim, std::ptrdiff_t>;

    template<typename TError = IndexError, typename TDim, typename TIdx>
    ALPAKA_FN_HOT void checkIndex(Offsets<TDim> const& index, Vec<TDim, TIdx> const& extents)
    {
        if(!(castVec<std::size_t>(index) < castVec<std::size_t>(extents)).all())
            fail<TError>("the index ", index, " is outside the extents ", extents);
    }

    //! An element is a plain reference, so the library cannot word the error of writing to a const one. But compilers
    //! quote the indexing operator's template arguments in their own error, so this name is one of them.
    struct read_only_so_to_write_pass_a_buffer_that_is_not_const;

    template<bool ReadOnly>
    using AdviceIf = std::conditional_t<ReadOnly, read_only_so_to_write_pass_a_buffer_that_is_not_const, void>;

    //! The ways to index that all accessors share. `TSelf` has `element(Offsets<TDim>)` and `extents()`.
    template<typename TSelf, typename TDim, typename TAdvice = void>
    class Indexing
    {
    public:
        template<typename... TIndices, typename = TAdvice>
        ALPAKA_FN_HOT auto operator()(TIndices... indices) const -> decltype(auto)
        {
            constexpr bool areIndices = sizeof...(TIndices) == TDim::value
                && (std::is_convertible_v<TIndices, std::ptrdiff_t> && ...)
                && !(std::is_floating_point_v<TIndices> || ...);
            static_assert(
                areIndices,
                "Index an accessor with one integer per dimension, a(y, x), or with a Vec, a[index]. For Lanes, "
                "write load(a, lanes) or store(a, lanes, pack); for a pack of indices, gather(a, pack).");
            if constexpr(areIndices && sizeof...(TIndices) > 0 && !TSelf::checked)
                detail::assumeLastIsValid<Idx<decltype(self().extents())>>(indices...);
            if constexpr(areIndices)
                return self().element(Offsets<TDim>{indices...});
            else // Keeps the assertion the only error.
                return self().element(Offsets<TDim>{});
        }

        //! By value, because nvcc's device code cannot refer to a `constexpr` variable at namespace scope.
        template<typename TIndex, typename = TAdvice>
            requires(!isVec<TIndex>)
        ALPAKA_FN_HOT auto operator[](TIndex index) const -> decltype(auto)
        {
            return (*this)(index);
        }

        template<typename TIndex, typename = TAdvice>
            requires isVec<TIndex>
        ALPAKA_FN_HOT auto operator[](TIndex const& index) const -> decltype(auto)
        {
            static_assert(Dim<TIndex>::value == TDim::value, "The Vec needs one component per dimension.");
            return self().element(castVec<std::ptrdiff_t>(index));
        }

        //! The number of elements.
        [[nodiscard]] ALPAKA_FN_HOT auto size() const -> std::size_t
        {
            return castVec<std::size_t>(self().extents()).prod();
        }

        [[nodiscard]] ALPAKA_FN_HOT auto begin() const
        {
            return self().iteratorAt(0);
        }

        [[nodiscard]] ALPAKA_FN_HOT auto end() const
        {
            return self().iteratorAt(size());
        }

    private:
        ALPAKA_FN_HOT auto self() const -> TSelf const&
        {
            return static_cast<TSelf const&>(*this);
        }
    };
} // namespace alpaka::detail
