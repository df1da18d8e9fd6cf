// Explicit steps of the 2-D heat equation on pitched memory. Each block stages its tile in dynamic shared memory.

#include "Established.hpp"

using Dim = alpaka::DimInt<2>;
using Idx = std::uint32_t;
using Vec = alpaka::Vec<Dim, Idx>;

constexpr double diffusion = 0.2;

template<typename T, typename TDim, typename TIdx>
ALPAKA_FN_HOST_ACC auto cellAt(T* first, alpaka::Vec<TDim, TIdx> const& at, alpaka::Vec<TDim, TIdx> const& pitches)
    -> T&
{
    using Byte = std::conditional_t<std::is_const_v<T>, char const, char>;
    return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(first) + (at * pitches).sum());
}

struct Step
{
    template<typename TAcc, typename TDim, typename TIdx>
    ALPAKA_FN_ACC void operator()(
        TAcc const& acc,
        double const* now,
        double* next,
        alpaka::Vec<TDim, TIdx> const tile,
        alpaka::Vec<TDim, TIdx> const pitches) const
    {
        auto* const staged = alpaka::getDynSharedMem<double>(acc);
        auto const withHalo = tile + Vec::all(2);
        auto const corner = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc) * tile;
        auto const threads = alpaka::getWorkDiv<alpaka::Block, alpaka::Threads>(acc);
        Idx const thread = alpaka::mapIdx<1>(alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc), threads)[0];

        for(Idx i = thread; i < withHalo.prod(); i += threads.prod())
            staged[i] = cellAt(now, corner + alpaka::mapIdx<2>(alpaka::Vec{i}, withHalo), pitches);
        alpaka::syncBlockThreads(acc);
        for(Idx i = thread; i < tile.prod(); i += threads.prod())
        {
            auto const at = alpaka::mapIdx<2>(alpaka::Vec{i}, tile) + Vec::ones();
            double const* const centre = staged + alpaka::mapIdx<1>(at, withHalo)[0];
            double const around = centre[-1] + centre[1] + *(centre - withHalo.x()) + centre[withHalo.x()];
            cellAt(next, corner + at, pitches) = *centre + diffusion * (around - 4 * *centre);
        }
    }
};

namespace alpaka::trait
{
    template<typename TAcc>
    struct BlockSharedMemDynSizeBytes<Step, TAcc>
    {
        template<typename TVec>
        ALPAKA_FN_HOST_ACC static auto getBlockSharedMemDynSizeBytes(
            Step const& /*kernel*/,
            TVec const& /*threads*/,
            TVec const& /*elems*/,
            double const* /*now*/,
            double* /*next*/,
            TVec const& tile,
            ::Vec const& /*pitches*/)
        {
            return (tile + TVec::all(2)).prod() * sizeof(double);
        }
    };
} // namespace alpaka::trait

//! Starts from the lowest sine mode, which each step only scales by a known factor.
template<typename TAcc>
auto modeDecays(TAcc* /*acc*/, alpaka::Dev<TAcc> const& dev) -> bool
{
    constexpr int steps = 20;
    constexpr Vec tile{4, 8};
    constexpr Vec tiles{3, 5};
    constexpr Vec cells = tile * tiles + Vec::all(2);
    double const waveY = alpaka::math::constants::pi / (cells.y() - 1);
    double const waveX = alpaka::math::constants::pi / (cells.x() - 1);
    auto const mode = [&](Vec at) { return std::sin(waveY * at.y()) * std::sin(waveX * at.x()); };
    auto const cell = [&](Idx i) { return alpaka::mapIdx<2>(alpaka::Vec{i}, Vec{cells}); };

    auto onHost = alpaka::allocBuf<double, Idx>(getDevByIdx(alpaka::PlatformCpu{}, 0), cells);
    for(Idx i = 0; i < cells.prod(); ++i)
        onHost[cell(i)] = mode(cell(i));
    alpaka::Queue<TAcc, alpaka::NonBlocking> queue(dev);
    auto now = alpaka::allocBuf<double, Idx>(dev, cells);
    auto next = alpaka::allocBuf<double, Idx>(dev, cells);
    alpaka::memcpy(queue, now, onHost);
    alpaka::memset(queue, next, 0);

    alpaka::WorkDivMembers const workDiv{tiles, alpaka::isSingleThreadAcc<TAcc> ? Vec::ones() : Vec{2, 8}, Vec::ones()};
    for(int step = 0; step < steps; ++step)
    {
        alpaka::exec<TAcc>(queue, workDiv, Step{}, now.data(), next.data(), tile, getPitchesInBytes(now));
        std::swap(now, next);
    }
    alpaka::memcpy(queue, onHost, now);
    alpaka::wait(queue);

    double const decay = std::pow(1 + diffusion * (2 * std::cos(waveY) + 2 * std::cos(waveX) - 4), steps);
    bool right = true;
    for(Idx i = 0; i < cells.prod(); ++i)
        right = right && std::abs(onHost[cell(i)] - decay * mode(cell(i))) < 1e-13;
    return right;
}

auto main() -> int
{
    return established::checkOnEveryBackend<Dim, Idx>([](auto acc, auto dev) { return modeDecays(acc, dev); });
}
