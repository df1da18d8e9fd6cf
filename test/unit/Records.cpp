// Records in both layouts against a std::vector.

#include "Launching.hpp"
#include "Particle.hpp"

#include <alpaka/simd.hpp>

#include <functional>
#include <numeric>
#include <random>

namespace
{
    using namespace alpaka;
    using test::contentsOf;
    using test::Particle;
    using test::particlesFrom;

    //! The CPU back-ends share all code of records, so one of them stands for the rest.
    template<typename TTag>
    using RecordsTag = std::conditional_t<std::is_same_v<Dev<TTag>, DevCpu>, DefaultTag, TTag>;

    struct HasIdRemainder
    {
        int divisor;
        int remainder;

        ALPAKA_FN_HOST_ACC auto operator()(Particle const& particle) const -> bool
        {
            return particle.id % divisor == remainder;
        }
    };

    //! The same records in both layouts and in a vector, which each step changes alike.
    template<typename TTag>
    struct RecordsAndModel
    {
        Queue<TTag, NonBlocking> queue{test::deviceOf<TTag>()};
        Records<TTag, Particle, layout::SoA> soa = allocRecords<Particle, layout::SoA>(getDev(queue), 0);
        Records<TTag, Particle, layout::AoS> aos = allocRecords<Particle, layout::AoS>(getDev(queue), 0);
        std::vector<Particle> model;
        std::mt19937 engine;

        explicit RecordsAndModel(unsigned seed) : engine(seed)
        {
        }

        auto below(std::size_t bound) -> std::size_t
        {
            return engine() % bound;
        }

        void onBoth(auto const& change)
        {
            change(soa);
            change(aos);
        }

        void appendSome(std::size_t count)
        {
            auto const more = particlesFrom(static_cast<int>(below(1000)), count);
            onBoth([&](auto& records) { count == 1 ? append(queue, records, more[0]) : append(queue, records, more); });
            model.insert(model.end(), more.begin(), more.end());
        }

        void removeSome()
        {
            HasIdRemainder const goes{static_cast<int>(below(4)) + 1, static_cast<int>(below(3))};
            auto const expected = std::erase_if(model, goes);
            onBoth([&](auto& records) { CHECK(removeIf<TTag>(queue, records, goes) == expected); });
        }

        void shuffle()
        {
            std::vector<int> order(model.size());
            std::iota(order.begin(), order.end(), 0);
            std::shuffle(order.begin(), order.end(), engine);
            onBoth([&](auto& records) { permute<TTag>(queue, records, makeBuf(queue, order)); });
            auto const before = model;
            std::ranges::transform(order, model.begin(), [&](int i) { return before[static_cast<std::size_t>(i)]; });
        }

        //! By keys that are a member of the records, or a copy of that.
        void sortById(bool byCopy)
        {
            auto const sort = [&](auto& records)
            {
                if(byCopy)
                    sortByKey<TTag>(queue, makeBuf(queue, member<&Particle::id>(records)), records);
                else
                    sortByKey<TTag>(queue, member<&Particle::id>(records), records);
            };
            onBoth(sort);
            std::ranges::stable_sort(model, {}, &Particle::id);
        }

        //! Each takes the other's records after its own.
        void appendAcross()
        {
            auto const soaBefore = contentsOf(queue, soa);
            append(queue, soa, aos);
            append(queue, aos, soaBefore);
            auto const before = model;
            model.insert(model.end(), before.begin(), before.end());
        }

        void copyAround()
        {
            std::ranges::reverse(model);
            alpaka::memcpy(queue, soa, std::vector(model));
            alpaka::memcpy(queue, aos, soa);
            alpaka::fill(queue, soa, test::particleNumber(-1));
            alpaka::memcpy(queue, soa, aos);
        }

        void step()
        {
            switch(auto const kind = below(9))
            {
            case 0:
                model.resize(below(model.size() * 3 / 2 + 9));
                return onBoth([&](auto& records) { resize(queue, records, model.size()); });
            case 1:
                return appendSome(1);
            case 2:
                return appendSome(below(150));
            case 3:
                return removeSome();
            case 4:
                return shuffle();
            case 5:
            case 6:
                return sortById(kind == 5);
            case 7:
                return model.size() < 200 ? appendAcross() : void();
            default:
                return copyAround();
            }
        }

        void checkAgreement()
        {
            CHECK(soa.capacity() >= soa.size());
            REQUIRE((contentsOf(queue, soa) == model));
            REQUIRE((contentsOf(queue, aos) == model));
        }
    };
} // namespace

BACKEND_TEST("random changes to records in either layout give what they do to a vector")
{
    for(unsigned seed = 1; seed != 4; ++seed)
    {
        RecordsAndModel<RecordsTag<TestType>> state(seed);
        for(int step = 0; step != 40; ++step)
        {
            INFO("seed " << seed << ", step " << step);
            state.step();
            // Several steps are then queued at once.
            if(step % 3 == 0)
                state.checkAgreement();
        }
    }
    // More than one batch of `removeIf`.
    if constexpr(std::is_same_v<Dev<TestType>, DevCpu>)
    {
        RecordsAndModel<RecordsTag<TestType>> state(4);
        state.appendSome(150001);
        for(int round = 0; round != 3; ++round)
            state.removeSome();
        state.checkAgreement();
    }
}

namespace
{
    struct NextId
    {
        ALPAKA_FN_HOST_ACC auto operator()(int id) const -> int
        {
            return id + 1;
        }
    };

    template<typename TTag, typename TLayout>
    void checkOneContainer()
    {
        auto const queue = makeQueue<TTag, NonBlocking>();
        Records<TTag, Particle, TLayout> records;
        auto copy = records;
        auto const isRefused = [](auto const& use) { test::checkRefused(use, {"number of records has changed"}); };
        std::function<void()> const changes[]
            = {[&] { append(queue, copy, particlesFrom(0, 6)); },
               [&] { removeIf<TTag>(queue, copy, HasIdRemainder{3, 0}); },
               [&] { append(queue, copy, test::particleNumber(9)); },
               [&] { resize(queue, copy, 2); }};
        for(auto const& change : changes)
        {
            auto ids = member<&Particle::id>(records);
            auto const part = slice(ids, whole);
            auto const readOnly = asConst(records);
            auto spare = allocBuf<int>(getDev(queue), records.size());
            auto const task = createTaskMemcpy(spare, ids, spare);
            auto const graph = record(queue, [&] { transform<TTag>(queue, ids, NextId{}, ids); });
            auto const outer = record(queue, [&] { enqueue(queue, graph); });
            auto const sorting = record(queue, [&] { sort<TTag>(queue, ids); });
            enqueue(queue, outer);
            change();
            CHECK(copy.size() == records.size());
            CHECK((contentsOf(queue, copy) == contentsOf(queue, records)));
            isRefused([&] { enqueue(queue, graph); });
            isRefused([&] { enqueue(queue, outer); });
            isRefused([&] { enqueue(queue, sorting); });
            isRefused([&] { enqueue(queue, task); });
            isRefused([&] { transform<TTag>(queue, ids, NextId{}, ids); });
            isRefused([&] { std::ignore = hostMirror(queue, readOnly); });
            isRefused([&] { std::ignore = access(part); });
            isRefused([&] { std::ignore = part.size(); });
            if constexpr(std::is_same_v<Dev<TTag>, DevCpu>)
            {
                isRefused([&] { ids[0] = 1; });
                isRefused([&] { std::ignore = readOnly.begin(); });
            }
        }
        // 0 to 5 have had a step, those that 3 divides have gone, and the first two of the rest have had two more.
        auto const left = contentsOf(queue, records);
        CHECK((left.size() == 2 && left[0].id == 3 && left[1].id == 4));

        auto ids = member<&Particle::id>(records);
        CHECK(removeIf<TTag>(queue, copy, HasIdRemainder{7, 0}) == 0);
        CHECK(hostMirror(queue, ids)[1] == 4);
    }
} // namespace

BACKEND_TEST("copies of records are one container, and what was made of them at another size is refused")
{
    checkOneContainer<RecordsTag<TestType>, layout::SoA>();
    checkOneContainer<RecordsTag<TestType>, layout::AoS>();
}

BACKEND_TEST("append has read memory that is no buffer's when it returns")
{
    using Tag = RecordsTag<TestType>;
    Queue<Tag, NonBlocking> const later(test::deviceOf<TestType>());
    Queue<Tag, Blocking> const atOnce(getDev(later));
    auto source = makeBuf(atOnce, {test::particleNumber(7)});
    Records<Tag, Particle, layout::AoS> records;
    enqueue(later, [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    append(later, records, createView(getDev(later), source.data(), 1));
    memset(atOnce, source, 0);
    CHECK(hostMirror(later, records)[0].id == 7);
}

namespace
{
    struct SwapNeighbours
    {
        ALPAKA_FN_ACC void operator()(auto const&, int pair, auto records, auto before) const
        {
            auto first = records[2 * pair];
            records[2 * pair] = records[2 * pair + 1];
            first.id = static_cast<int>(records.size());
            records[2 * pair + 1] = first;
            Particle const old = before[2 * pair];
            member<&Particle::stress>(records)(2 * pair, 1, 0) = old.x[2];
            member<&test::Spin::down>(member<&Particle::spin>(records))[2 * pair]
                = member<&Particle::cell>(before)[0][1];
        }
    };

    struct MoveInPacks
    {
        ALPAKA_FN_ACC void operator()(auto const&, auto i, auto records, auto x) const
        {
            auto const last = static_cast<int>(records.size()) - 1;
            auto const ids = load(member<&Particle::id>(records), i);
            auto const to = member<&Particle::x>(records);
            store(to, i, load(x, i) - gather(x, last - ids));
            store(to, i, 1, load(x, i, 2) + gather(x, last - ids, 0));
            auto const cells = member<&Particle::cell>(records);
            store(cells, i, 0, load(cells, i, 1) + gather(cells, ids, 0));
        }
    };

    template<typename TTag, typename TLayout>
    void checkRecordsInKernels()
    {
        auto const queue = makeQueue<TTag>();
        auto const start = particlesFrom(0, 38);
        auto records = allocRecords<Particle, TLayout>(getDev(queue), start.size()), before = records;
        before = allocRecords<Particle, TLayout>(getDev(queue), start.size());
        alpaka::memcpy(queue, before, start);
        alpaka::memcpy(queue, records, before);
        static_assert(concepts::Accessor<AccessorOf<decltype(records)>> && trait::IsBuffer<decltype(records)>::value);
        static_assert(concepts::View<decltype(member<&Particle::x>(records))>);

        auto expected = start;
        forEachSimd<TTag, double>(queue, 38, MoveInPacks{}, records, member<&Particle::x>(std::as_const(before)));
        for(std::size_t i = 0; i != 38; ++i)
        {
            auto const &own = start[i].x, &other = start[37 - i].x;
            expected[i].x = {own[0] - other[0], own[2] + other[0], own[2] - other[2]};
            expected[i].cell[0] = start[i].cell.sum();
        }
        CHECK((contentsOf(queue, records) == expected));

        forEach<TTag>(queue, 19, SwapNeighbours{}, records, asImmutable(before));
        for(std::size_t i = 0; i != 38; i += 2)
        {
            std::swap(expected[i], expected[i + 1]);
            expected[i + 1].id = 38;
            expected[i].stress[1][0] = start[i].x[2];
            expected[i].spin.down = start[0].cell[1];
        }
        CHECK((contentsOf(queue, records) == expected));
        CHECK(hostMirror(queue, member<&Particle::stress>(records))(5, 0, 1) == expected[5].stress[0][1]);
    }
} // namespace

BACKEND_TEST("a kernel reads and writes records, their members and packs of those alike in either layout")
{
    checkRecordsInKernels<TestType, layout::SoA>();
    checkRecordsInKernels<TestType, layout::AoS>();
}
