// Fused steps on CPUs: random chains against the same steps in order, and the shares of many threads.

#include "../../../example/cavity/Analysis.hpp"
#include "Launching.hpp"

#include <alpaka/simd.hpp>

#include <random>

#if defined(ALPAKA_ACC_CPU_B_OMP2_T_SEQ_ENABLED)
#    include <omp.h>

namespace chains
{
    using namespace alpaka;
    using Tag = TagCpuOmp2Blocks;
    using Word = std::uint32_t;

    //! Sets the number of threads, and makes the caches so small that arrays of a few KiB need tiles.
    class Machine
    {
    public:
        Machine(int threads, std::size_t cacheBytes)
        {
            omp_set_num_threads(threads);
            detail::Caches::ofThisMachine() = {cacheBytes, 0};
        }

        Machine(Machine const&) = delete;
        auto operator=(Machine const&) -> Machine& = delete;

        ~Machine()
        {
            omp_set_num_threads(m_threads);
            detail::Caches::ofThisMachine() = m_caches;
        }

    private:
        int m_threads = omp_get_max_threads();
        detail::Caches m_caches = detail::Caches::ofThisMachine();
    };

    class Dice
    {
    public:
        explicit Dice(unsigned seed) : m_engine(seed)
        {
        }

        auto operator()(int least, int most) -> int
        {
            return least + static_cast<int>(m_engine() % static_cast<unsigned>(most - least + 1));
        }

    private:
        std::mt19937 m_engine;
    };

    //! Notes whether any index has run after one of a later step, which only fusion brings about.
    struct Overtaking
    {
        std::atomic<int> latest{0};
        std::atomic<bool> wasSeen{false};

        //! Relaxed, so that it hides no race.
        void note(int step)
        {
            if(latest.load(std::memory_order_relaxed) > step)
                wasSeen.store(true, std::memory_order_relaxed);
            else
                latest.store(step, std::memory_order_relaxed);
        }
    };

    //! Updates `out` in place, so an index that runs twice shows too. `in` is read at two offsets, around its ends.
    template<typename TIndex>
    struct Mix
    {
        TIndex offsets[2];
        TIndex origin;
        int step;
        Overtaking* overtaking;

        void operator()(auto const& /*acc*/, TIndex const& index, auto out, auto in, auto... scratch) const
        {
            overtaking->note(step);
            Word sum = 3 * out[index - origin] + 1;
            for(auto const& offset : offsets)
            {
                auto at = index - origin + offset;
                for(std::size_t d = 0; d != at.size(); ++d)
                    at[d] = (at[d] + in.extents()[d]) % in.extents()[d];
                sum = 5 * sum + in[at];
            }
            ((scratch[scratch.size() - 1] = scratch[0] = sum, sum += scratch[0] * scratch[scratch.size() - 1]), ...);
            out[index - origin] = sum;
        }

        template<std::size_t N>
        void operator()(auto const& acc, Lanes<TIndex, N> lanes, auto out, auto in) const
        {
            for(auto index = lanes.first; index.back() != lanes.first.back() + static_cast<int>(N); ++index.back())
                (*this)(acc, index, out, in);
        }
    };

    template<std::size_t Rank>
    struct RandomChain
    {
        using Index = Vec<DimInt<Rank>, int>;
        using Array = BufCpu<Word, DimInt<Rank>, int>;

        Dice dice;
        Index extents{};
        Index origin{};
        Index reach{};
        std::vector<Array> arrays{};
        Overtaking overtaking{};
        Queue<Tag, Blocking> queue = makeQueue<Tag>();

        explicit RandomChain(unsigned seed) : dice(seed)
        {
            constexpr int longest[] = {0, 3000, 90, 22};
            for(std::size_t d = 0; d != Rank; ++d)
            {
                extents[d] = dice(longest[Rank] / 2, longest[Rank]);
                origin[d] = dice(0, 1) * dice(-50, 50);
                reach[d] = Rank > 1 && dice(0, 5) == 0 ? anyReach : dice(0, 2) * dice(0, 1) + dice(0, 1);
            }
            for(Word number = 0; arrays.size() != 3;)
                for(auto& value : arrays.emplace_back(allocBuf<Word>(DevCpu{}, extents)))
                    value = ++number * 2654435761U;
        }

        //! How far one step may reach. Two steps that write an element do so at the same index, so all may use it up.
        auto offset() -> Index
        {
            Index result{};
            for(std::size_t d = 0; d != Rank; ++d)
                result[d] = reach[d] == anyReach ? dice(0, extents[d]) : (dice(0, 1) * 2 - 1) * reach[d];
            return result;
        }

        //! An interior, a thinner one or a face. It keeps away from the ends along which nothing may wrap around.
        auto box() -> Box<Index>
        {
            Box<Index> result{};
            for(std::size_t d = 0; d != Rank; ++d)
            {
                int const margin = reach[d] == anyReach ? 0 : reach[d];
                result.first[d] = origin[d] + margin + dice(0, 3) / 3 * dice(0, 2);
                result.last[d] = origin[d] + extents[d] - margin - dice(0, 3) / 3 * dice(0, 2);
            }
            if(auto const d = static_cast<std::size_t>(dice(0, 5 * Rank)); d < Rank && dice(0, 1) == 0)
                result.last[d] = result.first[d] + dice(0, 1);
            else if(d < Rank)
                result.first[d] = result.last[d] - 1;
            return result;
        }

        void enqueueStep(int step)
        {
            auto const target = static_cast<std::size_t>(dice(0, 2));
            auto& out = arrays[target];
            auto& in = arrays[(target + static_cast<std::size_t>(dice(1, 2))) % 3];
            Mix<Index> const mix{{offset(), offset()}, origin, step, &overtaking};
            if(int const kind = dice(0, 19); kind < 8)
                forEach<Tag>(queue, box(), mix, out, in);
            else if(kind < 11)
                forEachSimd<Tag, Word>(queue, box(), mix, out, in);
            else if(kind < 14)
                forEach<Tag>(queue, box(), mix, out, in, threadScratch<Word>(1024 * dice(1, 3)));
            else if(kind < 16)
                forEach<Tag>(queue, tiled(box(), Index::all(3)), mix, out, in);
            else if(kind < 19)
                transform<Tag>(queue, withOrigin(out, origin), [](Word a, Word b) { return 7 * a + b; }, out, in);
            else
                alpaka::memcpy(queue, out, in);
        }

        void enqueueSteps()
        {
            for(int step = 0, steps = dice(2, 20); step != steps; ++step)
                enqueueStep(step);
        }

        [[nodiscard]] auto words() const -> std::vector<Word>
        {
            std::vector<Word> all;
            for(auto const& array : arrays)
                all.insert(all.end(), array.data(), array.data() + extents.prod());
            return all;
        }
    };

    template<std::size_t Rank>
    void checkRandomChains()
    {
        constexpr unsigned seeds = 48;
        unsigned fusedChains = 0;
        for(unsigned seed = 0; seed != seeds; ++seed)
        {
            RandomChain<Rank> plain(seed);
            {
                Machine const alone(1, 0);
                plain.enqueueSteps();
            }
            int const threads = seed % 3 == 0 ? 1 + static_cast<int>(seed / 3) : 1 + static_cast<int>(seed / 3 % 4);
            Machine const machine(threads, std::size_t{2048} << seed % 5);
            RandomChain<Rank> chain(seed);
            auto const steps = [&] { fused(chain.queue, chain.reach, [&] { chain.enqueueSteps(); }); };
            seed % 2 == 0 ? steps() : enqueue(chain.queue, record(chain.queue, steps));
            INFO("rank " << Rank << ", seed " << seed << ", threads " << threads);
            CHECK((chain.words() == plain.words()));
            fusedChains += chain.overtaking.wasSeen ? 1U : 0U;
        }
        CHECK(fusedChains > seeds / 3);
    }

    TEST_CASE("random fused chains give the bits of their steps in order", "[openmp]")
    {
        checkRandomChains<1>();
        checkRandomChains<2>();
        checkRandomChains<3>();
    }

    TEST_CASE("the cavity has the bits of single steps when it is cut into tiles", "[openmp]")
    {
        constexpr int steps = 7;
        cavity::Solver<Tag> single(cavity::makeStep(70, 100)), tiled(cavity::makeStep(70, 100));
        for(int step = 0; step != steps; ++step)
            single.advanceOnce();
        Machine const machine(3, 65536);
        tiled.advance(steps);
        CHECK(cavity::largestDifference(tiled.flow(), single.flow()) == 0);
    }

    TEST_CASE("an exception in a fused step reaches the caller once the earlier steps are complete", "[openmp]")
    {
        for(int const threads : {1, 2, 5})
        {
            Machine const machine(threads, 4096);
            auto const queue = makeQueue<Tag>();
            auto counts = allocBuf<int>(DevCpu{}, 4000);
            auto const kernel = [](auto const&, int i, auto done, int step)
            {
                if((step == 3 && i == 3500) || (step == 5 && i == 10))
                    throw Error("step " + std::to_string(step));
                done[i] += step < 3 ? 1 : 0;
            };
            auto const steps = [&]
            {
                for(int step = 0; step != 8; ++step)
                    forEach<Tag>(queue, 4000, kernel, counts, step);
            };
            auto const graph = record(queue, [&] { fused(queue, 1, steps); });
            fill(queue, counts, 0);
            test::checkRefused([&] { enqueue(queue, graph); }, {"step 3"});
            test::checkRefused([&] { enqueue(queue, graph); }, {"step 3"});
            test::checkAllAre(test::Ints(counts.begin(), counts.end()), 6);
        }
    }

    TEST_CASE("threads that are in different fused steps never share scratch", "[openmp]")
    {
        Machine const machine(3, 4096);
        auto const queue = makeQueue<Tag>();
        // For each step and slot.
        detail::AddressRange used[3][3];
        auto const note = [](auto const&, int, detail::AddressRange* own, std::size_t slot, auto scratch)
        { own[slot] = detail::AddressRange::of(scratch.data(), scratch.size()); };
        auto const steps = [&]
        {
            for(int step = 0; step != 3; ++step)
                forEach<Tag>(queue, 300, note, +used[step], threadSlot, threadScratch<char>(20000 >> step));
        };
        fused(queue, 0, steps);
        for(int a = 0; a != 9; ++a)
            for(int b = 0; b != 9; ++b)
                if(a % 3 != b % 3)
                    CHECK_FALSE(used[a / 3][a % 3].contains(used[b / 3][b % 3].first));
    }

    // A graph uses it only with a core for each thread.
    TEST_CASE("the spinning barrier holds any number of threads")
    {
        for(std::size_t const threads : {3U, 4U, 7U})
        {
            std::vector<detail::SpinBarrier::Progress> progress(threads);
            detail::SpinBarrier barrier(progress.data());
            std::atomic<std::size_t> arrivals{0};
            std::atomic<bool> hasLeaked{false};
            auto const run = [&](std::size_t thread)
            {
                std::uint64_t rounds = 0;
                for(std::size_t meeting = 1; meeting != 20; ++meeting)
                {
                    ++arrivals;
                    barrier.arriveAndWait(thread, threads, rounds);
                    if(arrivals < meeting * threads)
                        hasLeaked = true;
                }
                barrier.leave(thread, rounds);
            };
            std::vector<std::thread> team;
            while(team.size() != threads)
                team.emplace_back(run, team.size());
            for(auto& thread : team)
                thread.join();
            CHECK_FALSE(hasLeaked);
        }
    }

    TEST_CASE("a graph's barrier holds while a thread is far behind", "[openmp]")
    {
        Machine const machine(2, 4096);
        auto const queue = makeQueue<Tag>();
        auto values = makeBuf(queue, {0, 0, 0, 0});
        auto const takeOthers = [](auto const&, int i, auto all, int step)
        {
            if(i == step / 2 % 2)
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
            all[step % 2 * 2 + i] = all[3 - step % 2 * 2 - i] + 1;
        };
        auto const steps = [&]
        {
            for(int step = 0; step != 4; ++step)
                forEach<Tag>(queue, 2, takeOthers, values, step);
        };
        auto const graph = record(queue, steps);
        enqueue(queue, graph), enqueue(queue, graph);
        CHECK(test::Ints(values.begin(), values.end()) == test::Ints{7, 7, 8, 8});
    }

    // NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a function that captures is not fused.
    Overtaking transforms;
    int namedTable[4096];
    // NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

    template<int Step>
    struct Scramble
    {
        auto operator()(int a, int b) const -> int
        {
            transforms.note(Step);
            return (3 * a + b + Step) % 4096;
        }
    };

    TEST_CASE("a graph fuses transforms, fills and copies only where their arrays prove it right", "[openmp]")
    {
        constexpr int n = 4096;
        auto const queue = makeQueue<Tag>();
        auto a = allocBuf<int>(DevCpu{}, n);
        auto b = allocBuf<int>(DevCpu{}, n);
        auto c = allocBuf<int>(DevCpu{}, n);
        auto const isFused = [&](std::function<void()> const& between)
        {
            auto const steps = [&]
            {
                transform<Tag>(queue, a, Scramble<1>{}, a, b);
                between();
                transform<Tag>(queue, c, Scramble<2>{}, a, b);
            };
            auto const after = [&](std::function<void()> const& run)
            {
                for(int i = 0; i != n; ++i)
                    a[i] = i, b[i] = n - 1 - i, c[i] = namedTable[i] = 0;
                transforms.latest = 0;
                transforms.wasSeen = false;
                run();
                return test::Ints(c.begin(), c.end());
            };
            Machine const machine(2, 4096);
            auto const expected = after(steps);
            CHECK((after([&] { enqueue(queue, record(queue, steps)); }) == expected));
            return transforms.wasSeen.load();
        };
        auto const square = [](auto& line) { return reshape(line, Vec{64, 64}); };
        CHECK(isFused([] {}));
        CHECK(isFused([&] { fill(queue, c, 5), alpaka::memcpy(queue, b, c); }));
        CHECK(isFused([&] { transform<Tag>(queue, square(b), [s = 2.5](int x) { return int(x / s); }, square(a)); }));
        CHECK_FALSE(isFused([&] { alpaka::memcpy(queue, square(b), transpose(square(a))); }));
        CHECK_FALSE(isFused([&] { alpaka::memcpy(queue, slice(b, Range{0, n / 2}), slice(a, Range{n / 2, n})); }));
        CHECK_FALSE(isFused([&] { transform<Tag>(queue, b, [table = a.data()](int x) { return table[x]; }, b); }));
        CHECK_FALSE(isFused(
            [&]
            {
                alpaka::memcpy(queue, namedTable, a);
                transform<Tag>(queue, b, [](int x) { return namedTable[x]; }, b);
            }));

        // Windows of one size that overlap, but do not coincide.
        Machine const machine(2, 4096);
        auto const low = [](auto& line) { return slice(line, Range{0, 3000}); };
        auto const high = [](auto& line) { return slice(line, Range{1000, 4000}); };
        auto const shift = [&]
        {
            transform<Tag>(queue, low(a), Scramble<1>{}, low(a), low(b)),
                transform<Tag>(queue, low(b), Scramble<2>{}, high(a), low(b));
        };
        transforms.latest = 0;
        transforms.wasSeen = false;
        enqueue(queue, record(queue, shift));
        CHECK_FALSE(transforms.wasSeen);
    }

    TEST_CASE("a transform that would stream its output runs once in a graph, alone or fused", "[openmp]")
    {
        Machine const machine(2, 4096);
        detail::Caches::ofThisMachine().shared = 4096;
        auto const queue = makeQueue<Tag>();
        auto a = makeBuf(queue, test::Ints(40000, 1));
        auto b = allocBuf<int>(DevCpu{}, a);
        static std::atomic<int> calls{0};
        auto const twice = [](int x) { return ++calls, 2 * x; };
        auto const there = [&] { transform<Tag>(queue, b, twice, a); };
        enqueue(queue, record(queue, there));
        test::checkAllAre(test::Ints(b.begin(), b.end()), 2);
        enqueue(queue, record(queue, [&] { transform<Tag>(queue, a, twice, b), there(); }));
        test::checkAllAre(test::Ints(b.begin(), b.end()), 8);
        CHECK(calls == 3 * 40000);
    }

    auto clipped(detail::IndexBox box, detail::IndexBox const& hull) -> detail::IndexBox
    {
        for(std::size_t d = 0; d != box.rank; ++d)
        {
            box.first[d] = std::clamp(box.first[d], hull.first[d], hull.last[d]);
            box.last[d] = std::clamp(box.last[d], box.first[d], hull.last[d]);
        }
        return box;
    }

    //! When an index has run: threads are ordered only by phases.
    struct Moment
    {
        std::size_t phase = 0;
        std::size_t thread = 0;
        //! Counted from 1.
        std::size_t call = 0;
    };

    //! Whether a pass over a plane runs each index once, and after those of earlier steps that are within the skew.
    auto keepsOrder(detail::Tiling const& tiling) -> bool
    {
        std::vector<Moment> moments(tiling.depth * static_cast<std::size_t>(tiling.hull.volume()));
        auto const at = [&](std::size_t step, std::ptrdiff_t y, std::ptrdiff_t x) -> Moment&
        { return moments[static_cast<std::size_t>(y * tiling.hull.last[1] + x) * tiling.depth + step]; };
        auto const forEachIn = [&](detail::IndexBox const& box, auto const& visit)
        {
            auto const within = clipped(box, tiling.hull);
            for(auto y = within.first[0]; y != within.last[0]; ++y)
                for(auto x = within.first[1]; x != within.last[1]; ++x)
                    visit(y, x);
        };
        bool isRight = true;
        Moment now;
        auto const run = [&](std::size_t step, detail::IndexBox const& box)
        {
            ++now.call;
            forEachIn(box, [&](auto y, auto x) { isRight = std::exchange(at(step, y, x), now).call == 0 && isRight; });
        };
        for(; now.phase != tiling.phases(); ++now.phase)
            for(now.thread = 0; now.thread != static_cast<std::size_t>(tiling.slabs[0] * tiling.slabs[1]); ++now.thread)
                tiling.forEachBox(now.phase, now.thread, tiling.depth, run);
        for(std::size_t step = 1; step != tiling.depth; ++step)
            forEachIn(
                tiling.hull,
                [&](auto y, auto x)
                {
                    auto const later = at(step, y, x);
                    auto const requireBefore = [&](auto nearY, auto nearX)
                    {
                        auto const earlier = at(step - 1, nearY, nearX);
                        isRight = isRight && earlier.call != 0 && earlier.call < later.call
                            && (earlier.phase < later.phase || earlier.thread == later.thread);
                    };
                    auto const& skew = tiling.skew;
                    forEachIn({2, {y - skew[0], x - skew[1]}, {y + skew[0] + 1, x + skew[1] + 1}}, requireBefore);
                });
        return isRight;
    }

    TEST_CASE("any tiling that fits keeps the order of indices within its skew")
    {
        Dice dice(1);
        for(int tried = 0; tried != 60;)
        {
            detail::Tiling tiling{{2, {}, {dice(1, 24), dice(1, 24)}}, static_cast<std::size_t>(dice(2, 4))};
            tiling.skew = {dice(0, 2), dice(0, 2)};
            tiling.slabs = {dice(1, 4), dice(1, 4)};
            tiling.tile = {dice(0, 3), dice(0, 7)};
            if(!tiling.fitsAlong(0) || !tiling.fitsAlong(1))
                continue;
            ++tried;
            INFO("tiling " << tried);
            CHECK(keepsOrder(tiling));
        }
    }

    //! Plans 16 steps over a cube of doubles, and counts each thread's indices between the barriers.
    void checkShares(std::size_t rank, std::ptrdiff_t side, std::size_t threads)
    {
        detail::StepIndices step{{rank}};
        step.box.last.fill(side);
        std::vector const steps(16, step);
        detail::Coordinates reach{};
        reach.fill(1);
        auto const tiling
            = detail::TilingChoice<detail::StepIndices>::best({steps, reach, 16, 16}, threads, {1 << 20, 256 << 20});
        INFO("rank " << rank << ", side " << side << ", threads " << threads << ", depth " << tiling.depth);
        REQUIRE(tiling.depth >= 4);
        double all = 0;
        double ofSlowest = 0;
        for(std::size_t phase = 0; phase != tiling.phases(); ++phase)
        {
            double most = 0;
            for(std::size_t thread = 0; thread != threads; ++thread)
            {
                double own = 0;
                auto const count = [&](std::size_t /*step*/, detail::IndexBox const& box)
                { own += clipped(box, step.box).volume(); };
                tiling.forEachBox(phase, thread, tiling.depth, count);
                all += own;
                most = std::max(most, own);
            }
            ofSlowest += most;
        }
        CHECK(all == static_cast<double>(tiling.depth) * step.box.volume());
        CHECK(ofSlowest * static_cast<double>(threads) <= 1.1 * all);
    }

    TEST_CASE("fused steps are balanced on 128 threads, whose slabs would be thinner than the chain is deep")
    {
        checkShares(1, 1 << 26, 128);
        checkShares(2, 8190, 128);
        checkShares(3, 510, 128);
        checkShares(3, 700, 128);
        checkShares(3, 510, 96);
    }
} // namespace chains
#endif
