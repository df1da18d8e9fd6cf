// The algorithms against those of the standard library, on seeded input.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <cmath>
#include <random>

namespace
{
    using namespace alpaka;
    using test::checkRefused;
    using test::Ints;

    //! Around the lanes of a reduction, the runs of a merge and the parts of several threads.
    constexpr std::size_t sizes[] = {0, 1, 2, 9, 31, 64, 131, 1000, 20011};

    //! All CPU back-ends share the algorithms' code, so one of them stands for the rest in tests that compile slowly.
    template<typename TTag>
    constexpr bool representative = std::is_same_v<TTag, DefaultTag> || !std::is_same_v<Dev<TTag>, DevCpu>;

    auto randomInts(std::size_t count, int bound = 1000) -> Ints
    {
        std::mt19937 engine(static_cast<unsigned>(count));
        Ints values(count);
        for(auto& value : values)
            value = std::uniform_int_distribution(-bound, bound)(engine);
        return values;
    }

    template<typename TQueue, typename TView>
    auto download(TQueue const& queue, TView const& view) -> std::vector<Elem<TView>>
    {
        std::vector<Elem<TView>> host(view.size());
        alpaka::memcpy(queue, host, view);
        alpaka::wait(queue);
        return host;
    }

    //! `x -> scale * x + shift`. Composing them is associative but not commutative.
    struct Affine
    {
        unsigned scale;
        unsigned shift;

        auto operator==(Affine const&) const -> bool = default;
    };

    struct Compose
    {
        unsigned refusedScale = 0;

        ALPAKA_FN_HOST_ACC auto operator()(Affine first, Affine then) const -> Affine
        {
            if(then.scale == refusedScale)
                detail::fail("cannot compose");
            return {first.scale * then.scale, first.shift * then.scale + then.shift};
        }
    };

    struct ByShift
    {
        unsigned refusedScale = 0;

        ALPAKA_FN_HOST_ACC auto operator()(Affine left, Affine right) const -> bool
        {
            if(left.scale == refusedScale)
                detail::fail("cannot compare");
            return left.shift < right.shift;
        }
    };

    struct IsPositive
    {
        template<typename TAcc, typename TValues>
        ALPAKA_FN_ACC auto operator()(TAcc const&, std::size_t i, TValues values) const -> bool
        {
            return values[i] > 0;
        }
    };

    struct ProductInScratch
    {
        template<typename TAcc, typename TIndex, typename TScratch>
        ALPAKA_FN_ACC auto operator()(TAcc const&, TIndex index, TScratch scratch) const -> int
        {
            scratch[0] = index[0];
            return scratch[0] * index[1];
        }
    };

    //! As an input, it makes a short output large enough for streaming stores.
    struct Wide
    {
        int value;
        char rest[4092];
    };

    struct ValueOfWide
    {
        ALPAKA_FN_HOST_ACC auto operator()(Wide const& wide) const -> int
        {
            return wide.value;
        }
    };

    //! Their scales, and so those of their compositions, are 1 modulo 4.
    auto randomMaps(std::size_t count) -> std::vector<Affine>
    {
        std::vector<Affine> maps;
        for(int const value : randomInts(count, 20))
            maps.push_back({4 * static_cast<unsigned>(maps.size()) + 1, static_cast<unsigned>(value)});
        return maps;
    }

    template<typename TTag>
    void checkReductions()
    {
        auto const queue = makeQueue<TTag, NonBlocking>();
        auto const host = randomInts(7 * 100);
        auto const flat = makeBuf(queue, host);
        auto const window = slice(reshape(flat, Vec{7, 100}), Range{1, 6}, Range{3, 100, 2});
        long long squares = 5;
        for(int y = 1; y < 6; ++y)
            for(int x = 3; x < 100; x += 2)
                squares += host[100 * y + x] * host[100 * y + x];
        auto result = allocBuf<long long>(getDev(queue), 2);
        auto const dotInto = [&](int results, auto const& other)
        {
            transformReduceInto<TTag>(
                queue,
                slice(result, Range{0, results}),
                5LL,
                std::plus{},
                std::multiplies{},
                window,
                other);
        };
        dotInto(1, window);
        CHECK(download(queue, result)[0] == squares);
        checkRefused([&] { dotInto(2, window); }, {"one element", "(2)"});
        checkRefused(
            [&] { dotInto(1, slice(reshape(flat, Vec{7, 100}), Range{0, 5}, Range{0, 8, 2})); },
            {"(5, 49)", "(5, 4)"});

        Box const box{Vec{-2, 1}, Vec{5, 101}};
        CHECK(
            forEachReduce<TTag>(queue, box, 1, std::plus{}, ProductInScratch{}, threadScratch<int>(1)) == 1 + 7 * 5050);

        std::vector<float> reals;
        for(int const value : randomInts(20011))
            reals.push_back(std::exp(static_cast<float>(value) / 100));
        auto const terms = makeBuf(queue, reals);
        float const sum = alpaka::reduce<TTag>(queue, terms, 0.F);
        CHECK(std::abs(sum / std::accumulate(reals.begin(), reals.end(), 0.0) - 1) < 1e-5);
        for(int run = 0; run != 10; ++run)
            CHECK(alpaka::reduce<TTag>(queue, terms, 0.F) == sum);
    }

    template<typename TTag>
    void checkUserTypes(std::size_t count)
    {
        auto const queue = makeQueue<TTag, NonBlocking>();
        auto maps = randomMaps(2 * count + 1);
        auto all = makeBuf(queue, maps);
        auto odd = slice(all, Range{std::size_t{1}, maps.size(), std::size_t{2}});
        exclusiveScan<TTag>(queue, odd, odd, {3, 4}, Compose{});
        Affine carry{3, 4};
        for(std::size_t i = 1; i < maps.size(); i += 2)
            maps[i] = std::exchange(carry, Compose{}(carry, maps[i]));
        CHECK((download(queue, all) == maps));

        maps = randomMaps(count);
        auto keys = makeBuf(queue, maps);
        auto copies = makeBuf(queue, maps);
        auto const every = slice(all, Range{std::size_t{0}, 2 * count, std::size_t{2}});
        auto column = every;
        alpaka::memcpy(queue, column, keys);
        sortByKey<TTag>(queue, keys, std::tie(copies, column), ByShift{});
        std::stable_sort(maps.begin(), maps.end(), ByShift{});
        CHECK((download(queue, keys) == maps && download(queue, copies) == maps && download(queue, every) == maps));
    }

    template<typename TTag>
    void checkFloatKeys(std::size_t count)
    {
        auto const queue = makeQueue<TTag, NonBlocking>();
        std::vector<float> reals;
        for(int const value : randomInts(count, 20))
            reals.push_back(value == 1 ? -0.F : value == 2 ? -HUGE_VALF : static_cast<float>(value) / 7);
        Ints order(count);
        std::iota(order.begin(), order.end(), 0);
        auto values = makeBuf(queue, order);
        // The keys are dropped while the sort is still queued.
        sortByKey<TTag>(queue, makeBuf(queue, reals), values, std::greater{});
        std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return reals[a] > reals[b]; });
        CHECK(download(queue, values) == order);
        if(count > 1)
            checkRefused(
                [&] { sortByKey<TTag>(queue, makeBuf(queue, std::vector{1.F}), values, std::greater{}); },
                {"(1)"});
    }
} // namespace

BACKEND_TEST("algorithms on integers agree with the standard library")
{
    auto const queue = makeQueue<TestType, NonBlocking>();
    for(auto const count : sizes)
    {
        INFO(count << " elements");
        auto host = randomInts(count, 100'000);
        auto in = makeBuf(queue, host);
        auto out = makeBuf(queue, host);
        CHECK(alpaka::reduce<TestType>(queue, in, 7LL) == std::accumulate(host.begin(), host.end(), 7LL));

        Ints expected(count);
        std::inclusive_scan(host.begin(), host.end(), expected.begin());
        inclusiveScan<TestType>(queue, out, in);
        CHECK(download(queue, out) == expected);

        std::size_t selected = 0;
        for(std::size_t i = 0; i != count; ++i)
            if(host[i] > 0)
                expected[selected++] = static_cast<int>(i);
        CHECK(selectIndices<TestType>(queue, out, count, IsPositive{}, in) == selected);
        CHECK(download(queue, out) == expected);
        auto justEnough = makeBuf(queue, Ints(selected));
        CHECK(selectIndices<TestType>(queue, justEnough, count, IsPositive{}, in) == selected);
        CHECK(download(queue, justEnough) == Ints(expected.begin(), expected.begin() + std::ptrdiff_t(selected)));

        // A GPU loads groups of elements only where they are aligned.
        auto const skipped = std::min<std::size_t>(count, 1);
        auto const shifted = createView(getDev(queue), in.data() + skipped, count - skipped);
        if constexpr(representative<TestType>)
            CHECK(
                alpaka::reduce<TestType>(queue, shifted, 0, Minimum{})
                == std::accumulate(host.begin() + std::ptrdiff_t(skipped), host.end(), 0, Minimum{}));

        std::sort(host.begin(), host.end());
        alpaka::sort<TestType>(queue, in);
        CHECK(download(queue, in) == host);
    }

    auto ones = makeBuf(queue, Ints(5, 1));
    auto few = makeBuf(queue, Ints(4, -1));
    checkRefused([&] { inclusiveScan<TestType>(queue, few, ones); }, {"(4)", "(5)"});
    checkRefused(
        [&] { selectIndices<TestType>(queue, few, std::size_t{5}, IsPositive{}, ones); },
        {"5 indices", "only 4"});
    CHECK(download(queue, few) == Ints(4, -1));

    enqueue(queue, [] { throw Error("from earlier work"); });
    checkRefused([&] { selectIndices<TestType>(queue, few, std::size_t{0}, IsPositive{}, ones); }, {"earlier work"});
}

BACKEND_TEST("algorithms take strided views, user types and operators")
{
    if constexpr(representative<TestType>)
    {
        checkReductions<TestType>();
        for(auto const count : sizes)
        {
            INFO(count << " elements");
            checkUserTypes<TestType>(count);
            checkFloatKeys<TestType>(count);
        }
    }
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
namespace
{
    struct Steeper
    {
        unsigned refusedScale;

        ALPAKA_FN_HOST_ACC auto operator()(Affine left, Affine right) const -> Affine
        {
            if(right.scale == refusedScale)
                detail::fail("cannot choose");
            return left.scale < right.scale ? right : left;
        }
    };
} // namespace

TEST_CASE("reductions in a steady loop allocate nothing", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu, NonBlocking>();
    auto const values = makeBuf(queue, Ints(1000, 1));
    auto const allocations = [] { return emu::callCount("malloc") + emu::callCount("mallocAsync"); };
    CHECK(alpaka::reduce<TagGpuEmu>(queue, values, 7LL) == 1007);
    auto const before = allocations();
    for(int round = 0; round != 3; ++round)
        CHECK(alpaka::reduce<TagGpuEmu>(queue, values, 7LL) == 1007);
    CHECK(allocations() == before);
}

// The emulator poisons fresh memory, so that it shows in the results.
TEST_CASE("after an operator has thrown, the rest of an algorithm sees no raw memory", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu, NonBlocking>();
    // More than its threads, so that each of them calls the operator.
    auto const maps = randomMaps(9001);
    auto const check = [&](char const* message, auto const& result)
    {
        checkRefused([&] { alpaka::wait(queue); }, {message});
        CHECK(std::ranges::all_of(download(queue, result), [](Affine map) { return map.scale % 4 == 1; }));
    };
    auto keys = makeBuf(queue, maps);
    auto copies = makeBuf(queue, maps);
    auto all = makeBuf(queue, randomMaps(2 * maps.size()));
    auto column = slice(all, Range{std::size_t{0}, all.size(), std::size_t{2}});

    reduceInto<TagGpuEmu>(queue, slice(copies, Range{0, 1}), all, Affine{1, 0}, Steeper{maps.back().scale});
    check("cannot choose", copies);
    exclusiveScan<TagGpuEmu>(queue, column, column, {1, 0}, Compose{maps[2].scale});
    check("cannot compose", column);
    sortByKey<TagGpuEmu>(queue, keys, std::tie(copies, column), ByShift{maps[1].scale});
    check("cannot compare", keys);
}
#endif

TEST_CASE("algorithms refuse overlap and report what goes wrong in a kernel")
{
    using Tag = TagCpuSerial;
    auto const queue = makeQueue<Tag>();
    Ints values{1, 2, 3, 4, 5, 6, 7};
    std::span const all(values);
    checkRefused([&] { exclusiveScan<Tag>(queue, all.first(6), all.last(6), 0); }, {"overlaps"});
    exclusiveScan<Tag>(queue, all, all, 10);
    CHECK(values == Ints{10, 11, 13, 16, 20, 25, 31});
    checkRefused(
        [&] { forEachReduce<Tag, true>(queue, std::size_t{8}, 0, std::plus{}, IsPositive{}, all); },
        {"IsPositive", "index (7)"});
}

TEST_CASE("a blocking host queue reduces alike, and a task cannot wait for its own queue")
{
    using Tag = TagCpuSerial;
    auto const values = randomInts(1000);
    auto const sumOn = [&](auto const& queue) { return alpaka::reduce<Tag>(queue, values, 3); };
    CHECK(sumOn(makeQueue<Tag>()) == std::accumulate(values.begin(), values.end(), 3));
    auto const queue = makeQueue<Tag, NonBlocking>();
    enqueue(queue, [&] { sumOn(queue); });
    checkRefused([&] { alpaka::wait(queue); }, {"its own queue"});
    alpaka::wait(queue);
}

TEST_CASE("a transform far beyond the cache writes exactly its output")
{
    constexpr std::size_t count = 20011;
    auto in = allocBuf<Wide>(DevCpu{}, count);
    Ints expected(count + 2, -1);
    auto out = expected;
    for(std::size_t i = 0; i != count; ++i)
        expected[i + 1] = in.data()[i].value = static_cast<int>(i);
    alpaka::transform<TagCpuSerial>(makeQueue<TagCpuSerial>(), std::span(out).subspan(1, count), ValueOfWide{}, in);
    CHECK(out == expected);
}

namespace
{
    //! Moves each index's weight from one bin to another.
    struct MoveWeight
    {
        template<typename TAcc, typename TBins, typename TWeights>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TBins bins, TWeights weights, int rows) const
        {
            bins(i % rows, i % 3) += weights[i];
            bins(rows - 1, 2) -= weights[i];
        }
    };
} // namespace

BACKEND_TEST("a scatter adds to strided bins and loses nothing")
{
    auto const queue = makeQueue<TestType, NonBlocking>();
    // The largest bins take several threads to sum, and on a GPU fewer copies and too much shared memory.
    for(auto const& [count, rows] :
        std::vector<std::pair<int, int>>{{1, 2}, {2, 1}, {5003, 7}, {5003, 4096}, {5003, 4097}})
    {
        INFO(count << " indices, " << rows << " rows");
        auto const weights = randomInts(count);
        auto expected = randomInts(3 * rows);
        auto bins = makeBuf(queue, expected);
        for(int i = 1; i != count; ++i)
        {
            expected[i % 3 * rows + i % rows] += weights[i];
            expected.back() -= weights[i];
        }
        auto columns = transpose(reshape(bins, Vec{3, rows}));
        forEachScatter<TestType>(queue, columns, Box{1, count}, MoveWeight{}, makeBuf(queue, weights), rows);
        CHECK(download(queue, bins) == expected);
    }
}

TEST_CASE("a checked scatter names a bin that does not exist, and leaves the others")
{
    using Tag = TagCpuSerial;
    int bins[2][3] = {};
    Ints const weights(4, 1);
    checkRefused(
        [&] { forEachScatter<Tag, true>(makeQueue<Tag>(), bins, 4, MoveWeight{}, weights, 3); },
        {"MoveWeight", "(2, 2)", "extents (2, 3)"});
    CHECK(bins[0][0] == 0);
}

#if ALPAKA_DEVICE_COMPILER
TEST_CASE("a vendor's library gets no scan that it would count wrongly")
{
    using Library = detail::Vendor<DefaultTag>;
    constexpr std::size_t huge = (std::size_t{1} << 32U) + 2;
    CHECK(Library::canScan(0x7FFF'FFFF, true));
#    if defined(__HIP__)
    CHECK(Library::canScan(huge, false));
    CHECK_FALSE(Library::canScan(huge, true));
#    else
    CHECK(Library::canScan(huge, false) == (CUDART_VERSION >= 12080));
#    endif
}
#endif

namespace
{
    struct DepositPhases
    {
        ALPAKA_FN_HOST_ACC void operator()(auto const&, int i, auto bins) const
        {
            bins[i % 3 - 1] += Complex<double>(i % 5, 1);
            bins[0] -= 0.5;
        }
    };
} // namespace

BACKEND_TEST("a scatter adds to complex bins, and from their origin")
{
    auto const queue = makeQueue<TestType>();
    // The larger bins do not fit a GPU's shared memory.
    for(std::size_t const size : {3U, 4000U})
    {
        std::vector<Complex<double>> expected(size, Complex<double>(1, -1));
        auto bins = makeBuf(queue, expected);
        forEachScatter<TestType>(queue, withOrigin(bins, -1), 1000, DepositPhases{});
        for(int i = 0; i != 1000; ++i)
            DepositPhases{}(0, i, access(withOrigin(expected, -1)));
        CHECK((download(queue, bins) == expected));
    }
}

BACKEND_TEST("one block folds the totals of more blocks than it has threads, as on a large GPU")
{
    auto const queue = makeQueue<TestType>();
    for(int const count : {0, 1, 256, 700})
    {
        std::vector<int> counting(static_cast<std::size_t>(count) + 1);
        std::iota(counting.begin(), counting.end(), 1);
        auto totals = makeBuf(queue, counting);
        forEachBlock<TestType, detail::algorithmThreads>(
            queue,
            std::size_t{1},
            detail::FoldTotalsInBlock{},
            totals.data() + count,
            totals.data(),
            counting.size() - 1,
            detail::Initial<int>{5},
            detail::binaryOf<TestType, int>(std::plus{}));
        CHECK(download(queue, totals).back() == 5 + count * (count + 1) / 2);
    }
}
