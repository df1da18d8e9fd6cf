// Each way in which a kernel's thread reaches a user's function. With ANNOTATED the file must compile. Without it,
// check.sh expects an error for each type whose name starts with Plain, although the library is a system header.

#include <alpaka/algorithm.hpp>
#include <alpaka/alpaka.hpp>

#ifdef ANNOTATED
#    define MAYBE_ACC ALPAKA_FN_ACC
#else
#    define MAYBE_ACC
#endif

// Each function stands on the line of its type's name, which is how hipcc's notes tell them apart.
// clang-format off
struct PlainIndexKernel { MAYBE_ACC void operator()(auto const&, int i, auto x) const { x[i] = 1; } };
struct PlainGridKernel { MAYBE_ACC void operator()(auto const&, auto x) const { x[0] = 1; } };
struct PlainReducedKernel { MAYBE_ACC auto operator()(auto const&, int i) const -> int { return i; } };
struct PlainTransform { MAYBE_ACC auto operator()(int x) const -> int { return x + 1; } };
struct PlainTransformWithAcc { MAYBE_ACC auto operator()(auto const&, int x) const -> int { return x + 1; } };
struct PlainMap { MAYBE_ACC auto operator()(int x) const -> int { return 2 * x; } };
struct PlainOperator { MAYBE_ACC auto operator()(int x, int y) const -> int { return x + y; } };
struct PlainBind { MAYBE_ACC static auto bind(alpaka::ThreadResources const&, auto) -> int { return 1; } };
struct PlainElement { MAYBE_ACC auto operator()(auto const& cell, auto const&) const -> int& { return *cell.at; } };
struct PlainExtents { MAYBE_ACC auto operator()(auto const&) const { return alpaka::Vec{1}; } };
struct PlainSummand { int x; MAYBE_ACC auto operator+(PlainSummand b) const -> PlainSummand { return {x + b.x}; } };
struct PlainKey { int x; MAYBE_ACC auto operator<(PlainKey b) const -> bool { return x < b.x; } };
struct HostKernel { void operator()(auto const&, int i, auto x) const { x[i] = 1; } };
// clang-format on

struct Token
{
};

template<>
struct alpaka::trait::KernelArg<Token> : PlainBind
{
};

struct Cell
{
    int* at;
};

template<>
struct alpaka::trait::GetElement<Cell> : PlainElement
{
};

template<>
struct alpaka::trait::ElemType<Cell> : std::type_identity<int>
{
};

template<>
struct alpaka::trait::MemorySpace<Cell> : std::type_identity<alpaka::space::Global>
{
};

template<>
struct alpaka::trait::GetExtents<Cell> : PlainExtents
{
};

struct Store
{
    ALPAKA_FN_ACC void operator()(auto const&, int i, auto x, int value) const
    {
        x[i] = value * static_cast<int>(x.size());
    }
};

auto useAll() -> int
{
    using Tag = alpaka::DefaultTag;
    auto const queue = alpaka::makeQueue<Tag>();
    auto x = alpaka::allocBuf<int>(alpaka::getDev(queue), 1);
    alpaka::forEach<Tag>(queue, 1, PlainIndexKernel{}, x);
    alpaka::exec<Tag>(queue, alpaka::makeWorkDiv(1, 1, 1), PlainGridKernel{}, x);
    alpaka::transform<Tag>(queue, x, PlainTransform{}, x);
    alpaka::transform<Tag>(queue, x, PlainTransformWithAcc{}, x);
    alpaka::forEach<Tag>(queue, 1, Store{}, x, Token{});
    alpaka::forEach<Tag>(queue, 1, Store{}, Cell{x.data()}, 1);
    auto sums = alpaka::viewCast<PlainSummand>(x);
    auto keys = alpaka::viewCast<PlainKey>(x);
    alpaka::transform<Tag>(queue, x, std::less<PlainKey>{}, keys, keys);
    return alpaka::reduce<Tag>(queue, sums, PlainSummand{}).x
        + alpaka::forEachReduce<Tag>(queue, 1, 0, PlainOperator{}, PlainReducedKernel{})
        + alpaka::transformReduce<Tag>(queue, 0, PlainOperator{}, PlainMap{}, x);
}

//! A CPU back-end needs no annotation, whatever compiles it.
void runOnHost(std::vector<int>& x)
{
    alpaka::forEach<alpaka::TagCpuSerial>(alpaka::makeQueue<alpaka::TagCpuSerial>(), 1, HostKernel{}, x);
}
