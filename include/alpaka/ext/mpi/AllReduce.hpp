#pragma once

#include "alpaka/ext/mpi/Staging.hpp"
#include "alpaka/ext/mpi/Together.hpp"

#include <bit>

namespace alpaka::mpi
{
    namespace detail
    {
        template<typename T>
        concept ComplexNumber = std::floating_point<typename T::value_type> && requires(T z) { z.imag(); };

        template<typename T, typename TType>
        auto byPrecision(TType single, TType twice, TType extended) -> MPI_Datatype
        {
            return std::is_same_v<T, float> ? single : std::is_same_v<T, double> ? twice : extended;
        }

        template<typename T>
        auto datatypeOf() -> MPI_Datatype
        {
            if constexpr(std::is_same_v<T, bool>)
                return MPI_CXX_BOOL;
            else if constexpr(std::is_integral_v<T> && sizeof(T) <= 8)
            {
                MPI_Datatype const types[2][4]
                    = {{MPI_UINT8_T, MPI_UINT16_T, MPI_UINT32_T, MPI_UINT64_T},
                       {MPI_INT8_T, MPI_INT16_T, MPI_INT32_T, MPI_INT64_T}};
                return types[std::is_signed_v<T> ? 1 : 0][std::countr_zero(sizeof(T))];
            }
            else if constexpr(ComplexNumber<T>)
                return detail::byPrecision<typename T::value_type>(
                    MPI_C_FLOAT_COMPLEX,
                    MPI_C_DOUBLE_COMPLEX,
                    MPI_C_LONG_DOUBLE_COMPLEX);
            else
            {
                static_assert(
                    std::is_floating_point_v<T>,
                    "alpaka::mpi::allReduce takes a number, or a queue and a View of numbers. For a struct of "
                    "numbers, use viewCast.");
                return detail::byPrecision<T>(MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE);
            }
        }

        //! Collective: throws on all ranks unless `T` has the same kind and size on all. If it has, that costs one
        //! reduction; `requireSame` runs only to word the error.
        template<typename T>
        void requireSameType(Comm const& comm)
        {
            Shape const shape{Shape::kindOf<T>, sizeof(T), 1, {1}};
            int const code = static_cast<int>(sizeof(T) * 4 + static_cast<std::size_t>(shape.kind));
            int extremes[] = {code, -code};
            reduceValues(comm, extremes, 2, MPI_INT, MPI_MAX);
            if(extremes[0] != -extremes[1])
                requireSame(comm, "allReduce needs one type of number on all ranks", shape);
        }
    } // namespace detail

    //! Returns the values of all ranks, combined by `op`, such as `MPI_MAX`.
    //!
    //! It is collective. `T` is a number, a `bool` or a `Complex`. One more small reduction compares the ranks' types,
    //! and all throw a `SharedError` if those differ.
    template<typename T>
    [[nodiscard]] auto allReduce(Comm const& comm, T value, MPI_Op op = MPI_SUM) -> T
    {
        detail::requireSameType<T>(comm);
        detail::reduceValues(comm, &value, 1, detail::datatypeOf<T>(), op);
        return value;
    }

    //! Combines each element of `view` over all ranks, in place. It is collective, and waits for the queue and then for
    //! the result. If the ranks' types or shapes differ, all throw a `SharedError` and nothing is written.
    template<concepts::Queue TQueue, typename TView>
    void allReduce(Comm const& comm, TQueue const& queue, TView&& view, MPI_Op op = MPI_SUM)
    {
        detail::StagedView const staged(comm, queue, detail::eraseView<true, TQueue>(std::forward<TView>(view)));
        auto const& shape = staged.view.shape;
        staged.pack();
        detail::requireSame(comm, "allReduce needs one shape on all ranks", shape);
        // Every rank has passed `requireSame`, so a blocking call, which does not advance the Inbox, cannot deadlock.
        auto const reducePiece = [&](std::size_t offset, int count)
        {
            auto* const first = staged.staging.reachable(offset).get();
            detail::checkMpi(
                MPI_Allreduce(
                    MPI_IN_PLACE,
                    first,
                    count,
                    detail::datatypeOf<Elem<TView>>(),
                    op,
                    comm.getNativeHandle()),
                "reduce");
        };
        detail::forEachPiece(shape.elements(), shape.elemBytes, reducePiece);
        staged.unpack();
    }
} // namespace alpaka::mpi
