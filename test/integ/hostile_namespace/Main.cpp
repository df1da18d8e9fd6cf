// A program whose types live beside a function of each name that the library uses. It does not compile if
// argument-dependent lookup so much as considers one of them.

#include <alpaka/algorithm.hpp>
#include <alpaka/alpaka.hpp>

namespace hostile
{
    template<typename... Ts>
    struct Found
    {
        static_assert(alpaka::detail::alwaysFalse<Ts...>, "The library makes a call that a program can divert.");
        using type = void;
    };

#define TRAP(name)           \
    template<typename... Ts> \
    auto name(Ts&&...) -> typename Found<Ts...>::type;
#include "Names.inc"

    struct Hit
    {
        int id;

        void operator&() const = delete;

        friend auto operator<=>(Hit, Hit) = default;

        friend auto operator+(Hit a, Hit b) -> Hit
        {
            return {a.id + b.id};
        }
    };

    template<typename THits, typename TTable>
    struct Both
    {
        THits hits;
        TTable table;
    };

    struct AddTable
    {
        void operator()(auto const&, int i, auto both, auto scratch, Hit offset) const
        {
            scratch[0] = both.table[i] + offset;
            both.hits[i] = both.hits[i] + scratch[0];
        }
    };

    struct ReverseInBlock
    {
        void operator()(auto const& acc, auto hits, auto tile) const
        {
            for(auto const i : alpaka::uniformElements(acc, 3))
                tile[i] = alpaka::warp::shfl(acc, hits[i], 0);
            alpaka::syncBlockThreads(acc);
            for(auto const i : alpaka::uniformElements(acc, 3))
                hits[i] = alpaka::asConst(alpaka::slice(tile, alpaka::Range{0, 3}))[2 - i];
        }
    };

    struct IsOdd
    {
        auto operator()(auto const&, int i, auto hits) const -> bool
        {
            return hits[i].id % 2 == 1;
        }
    };

    struct CountParity
    {
        void operator()(auto const&, int i, auto bins, auto hits) const
        {
            bins[hits[i].id % 2] += 1;
        }
    };

    struct Double
    {
        auto operator()(Hit hit) const -> Hit
        {
            return hit + hit;
        }
    };

    struct Step
    {
        int* count;

        void operator()() const
        {
            ++*count;
        }
    };
} // namespace hostile

namespace
{
    using hostile::Hit;
    using Hits = std::vector<Hit>;

    template<typename TTag>
    auto isRight() -> bool
    {
        auto const queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
        auto const dev = alpaka::getDev(queue);
        Hits host{{3}, {1}, {2}};
        auto hits = alpaka::makeBuf(queue, host);
        auto plane = alpaka::allocBuf<Hit>(dev, alpaka::Vec{3, 2});
        auto spare = alpaka::allocAsyncBuf<Hit>(queue, std::size_t{3});
        auto [numbers, tags] = alpaka::allocBufs(dev, alpaka::section<int>(3), alpaka::section<Hit>(3));

        alpaka::sort<TTag>(queue, hits); // 1 2 3
        alpaka::fill(queue, alpaka::transpose(plane), Hit{10});
        alpaka::memcpy(queue, spare, alpaka::slice(plane, alpaka::whole, 1));
        alpaka::wait(queue); // asConstant reads a CPU's buffer at once.
        alpaka::forEach<TTag>(
            queue,
            3,
            hostile::AddTable{},
            alpaka::bundle<hostile::Both>(hits, alpaka::asConstant(spare)),
            alpaka::threadScratch<Hit>(1),
            Hit{100}); // 111 112 113
        alpaka::exec<TTag>(
            queue,
            alpaka::makeWorkDiv(1, 1, 3),
            hostile::ReverseInBlock{},
            hits,
            alpaka::declareSharedView<Hit>(3)); // 113 112 111
        alpaka::transform<TTag>(queue, tags, hostile::Double{}, alpaka::asImmutable(hits));
        alpaka::inclusiveScan<TTag>(queue, spare, tags); // 226 450 672
        alpaka::sortByKey<TTag>(queue, hits, std::tie(spare, tags)); // 111 112 113, and 672 450 226
        auto const odd = alpaka::selectIndices<TTag>(queue, numbers, 3, hostile::IsOdd{}, hits);
        alpaka::memset(queue, numbers, 0);
        alpaka::forEachScatter<TTag>(queue, numbers, 3, hostile::CountParity{}, hits);

        int steps = 0;
        std::vector<int> parities(3);
        alpaka::enqueue(queue, hostile::Step{&steps});
        alpaka::memcpy(queue, host, alpaka::reshape(spare, 3));
        alpaka::memcpy(queue, parities, numbers);
        auto const sum = alpaka::reduce<TTag>(queue, hits, Hit{0});
        return sum.id == 336 && odd == 2 && steps == 1 && parities == std::vector{1, 2, 0}
        && host == Hits{{672}, {450}, {226}};
    }
} // namespace

auto main() -> int
{
    return isRight<alpaka::TagCpuSerial>() && isRight<alpaka::TagGpuEmu>() ? 0 : 1;
}
