#include "Backend.hpp"

namespace framework
{
    struct AddSquares
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, std::uint32_t const* samples, Idx count, std::uint64_t* sum)
            const
        {
            for(Idx const i : alpaka::uniformElements(acc, count))
                alpaka::atomicAdd(acc, sum, std::uint64_t{samples[i]} * samples[i], alpaka::hierarchy::Blocks{});
        }
    };

    template<typename TAcc>
    void addSquares(Queue& queue, std::uint32_t const* samples, Idx count, std::uint64_t* sum)
    {
        alpaka::WorkDivMembers<Dim, Idx> const workDiv{2U, alpaka::isSingleThreadAcc<TAcc> ? 1U : 4U, 8U};
        alpaka::exec<TAcc>(queue, workDiv, AddSquares{}, samples, count, sum);
    }

    template void addSquares<Acc>(Queue&, std::uint32_t const*, Idx, std::uint64_t*);
} // namespace framework
