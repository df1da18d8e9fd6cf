// What records promise about memory, handles and mistakes.

#include "Gate.hpp"
#include "Launching.hpp"
#include "Particle.hpp"

namespace
{
    using namespace alpaka;
    using test::checkRefused;
    using test::contentsOf;
    using test::Particle;
    using test::particlesFrom;

    template<typename TLayout, typename TQueue>
    auto recordsOf(TQueue const& queue, std::vector<Particle> const& particles)
    {
        auto records = allocRecords<Particle, TLayout>(getDev(queue), 0);
        append(queue, records, particles);
        return records;
    }

    struct Tracer
    {
        float weight;
        int id;
    };

    struct Flagged
    {
        enum State
        {
            cold,
            warm
        };

        bool isAlive;
        State state;
    };

    //! Its id lies in the padding of the other two members. Only the complete one lists it.
    template<bool IsComplete>
    struct Constructed
    {
        Constructed() = default;

        explicit Constructed(double at) : x(at)
        {
        }

        double x = 0;
        float mass = 0;
        short id = 0;
    };

    //! A program's own container with an array for each member, and its accessor.
    struct OwnTracers
    {
        std::shared_ptr<std::vector<float>> weights;
        std::shared_ptr<std::vector<int>> ids;
    };

    struct OwnTracerAccessor
    {
        struct Reference
        {
            float& weight;
            int& id;

            operator Tracer() const
            {
                return {weight, id};
            }

            void operator=(Tracer value) const
            {
                weight = value.weight;
                id = value.id;
            }
        };

        float* weights;
        int* ids;
        std::size_t count;
    };

    template<typename T>
    concept IsOwnTracers = std::is_same_v<T, OwnTracers> || std::is_same_v<T, OwnTracerAccessor>;
} // namespace

namespace alpaka::trait
{
    template<>
    struct RecordMembers<Tracer> : Members<&Tracer::weight, &Tracer::id>
    {
    };

    template<>
    struct RecordMembers<Flagged> : Members<&Flagged::isAlive, &Flagged::state>
    {
    };

    template<>
    struct RecordMembers<Constructed<true>>
        : Members<&Constructed<true>::x, &Constructed<true>::mass, &Constructed<true>::id>
    {
    };

    template<>
    struct RecordMembers<Constructed<false>> : Members<&Constructed<false>::x, &Constructed<false>::mass>
    {
    };

    template<IsOwnTracers T>
    struct ElemType<T> : std::type_identity<Tracer>
    {
    };

    template<IsOwnTracers T>
    struct GetExtents<T>
    {
        auto operator()(T const& tracers) const -> Vec<DimInt<1>, std::size_t>
        {
            if constexpr(std::is_same_v<T, OwnTracers>)
                return tracers.ids->size();
            else
                return tracers.count;
        }
    };

    template<>
    struct GetElement<OwnTracerAccessor>
    {
        auto operator()(OwnTracerAccessor const& tracers, auto const& i) const -> OwnTracerAccessor::Reference
        {
            return {tracers.weights[i[0]], tracers.ids[i[0]]};
        }
    };

    template<>
    struct IsBuffer<OwnTracers> : std::true_type
    {
    };

    template<>
    struct GetAccessor<OwnTracers>
    {
        auto operator()(OwnTracers const& tracers) const -> OwnTracerAccessor
        {
            return {tracers.weights->data(), tracers.ids->data(), tracers.ids->size()};
        }
    };

    template<>
    struct GetMember<OwnTracers>
    {
        template<auto Pointer>
        static auto get(OwnTracers const& tracers)
        {
            if constexpr(std::is_same_v<decltype(Pointer), int Tracer::*>)
                return std::span(*tracers.ids);
            else
                return std::span(*tracers.weights);
        }
    };
} // namespace alpaka::trait

#define FOR_BOTH_LAYOUTS(name) TEMPLATE_TEST_CASE(name, "", layout::SoA, layout::AoS)

TEST_CASE("each array of SoA records is aligned and contiguous")
{
    for(std::size_t const count : {1U, 63U, 64U, 1024U})
    {
        auto records = allocRecords<Particle, layout::SoA>(DevCpu{}, count);
        auto const isAligned
            = [](auto const& element) { return detail::addressOf(&element) % getAlignment(DevCpu{}) == 0; };
        CHECK(isAligned(member<&Particle::species>(records)[0]));
        CHECK(isAligned(member<&Particle::spin>(records)[0]));
        CHECK(isAligned(member<&Particle::x>(records)(0, 1)));
        CHECK(isAligned(member<&Particle::stress>(records)(0, 1, 1)));
        CHECK(getByteStrides(member<&Particle::x>(records))[0] == sizeof(double));
        CHECK(getExtents(member<&Particle::stress>(records)) == Vec<DimInt<3>, std::size_t>{count, 2, 2});
    }
    using Soa = Records<DevCpu, Particle, layout::SoA>;
    using Column = decltype(slice(member<&Particle::x>(std::declval<Soa&>()), whole, 1));
    STATIC_REQUIRE(trait::MemoryLayout<Column>::value == LayoutKind::dense);
}

FOR_BOTH_LAYOUTS("appending one record at a time moves each record a constant number of times")
{
    auto const queue = makeQueue<TagCpuSerial>();
    auto records = allocRecords<Tracer, TestType>(DevCpu{}, 0);
    std::size_t moved = 0;
    for(int id = 0; id != 5000; ++id)
    {
        auto const* const before = member<&Tracer::id>(records).data();
        append(queue, records, {1.F, id});
        moved += member<&Tracer::id>(records).data() == before ? 0 : records.size();
    }
    CHECK(moved <= 2 * records.size());
    CHECK(member<&Tracer::id>(records)[4999] == 4999);
}

FOR_BOTH_LAYOUTS("growth changes nothing that queued work holds")
{
    Queue<DevCpu, NonBlocking> const queue(DevCpu{});
    auto other = recordsOf<TestType>(queue, particlesFrom(0, 8));
    std::vector<Particle> seen(8);
    test::Gate gate(queue);
    alpaka::memcpy(queue, seen, other);
    resize(queue, other, 1000);
    append(queue, other, other);
    gate.open();
    CHECK(contentsOf(queue, other)[1007].id == 7);
    CHECK((seen == particlesFrom(0, 8)));

    auto const taken = std::move(other);
    CHECK(other.size() + other.capacity() == 0); // NOLINT(bugprone-use-after-move)
    append(queue, other, particlesFrom(3, 1));
    CHECK((contentsOf(queue, other) == particlesFrom(3, 1) && taken.size() == 2000));
}

FOR_BOTH_LAYOUTS("append adds what earlier work of the queue writes to a vector")
{
    Queue<DevCpu, NonBlocking> const queue(DevCpu{});
    Records<DevCpu, Tracer, TestType> records;
    std::vector<Tracer> more(2);
    enqueue(queue, test::pause);
    alpaka::fill(queue, more, Tracer{1, 7});
    append(queue, records, more);
    CHECK(hostMirror(queue, records)[1].id == 7);
}

TEST_CASE("assigning a fresh SoA record loads no undefined value")
{
    auto records = allocRecords<Flagged, layout::SoA>(DevCpu{}, 2);
    std::memset(member<&Flagged::isAlive>(records).data(), 0x7F, 2);
    std::memset(member<&Flagged::state>(records).data(), 0x7F, 2 * sizeof(Flagged::State));
    auto const revive = [](auto const&, int i, auto all) { all[i] = Flagged{true, Flagged::warm}; };
    forEach<TagCpuSerial>(makeQueue<TagCpuSerial>(), 2, revive, records);
    CHECK((records[1].isAlive && records[1].state == Flagged::warm));
}

TEST_CASE("SoA records refuse a member that is missing where padding could be")
{
    CHECK(allocRecords<Constructed<true>, layout::SoA>(DevCpu{}, 1).size() == 1);
    // Other compilers refuse it at compile time: see test/compile_fail.
#if __has_builtin(__builtin_clear_padding)
    checkRefused([] { std::ignore = allocRecords<Constructed<false>, layout::SoA>(DevCpu{}, 1); }, {"byte 12"});
#endif
}

FOR_BOTH_LAYOUTS("a call that fails leaves the records as they were")
{
    using Tag = TagCpuSerial;
    auto const queue = makeQueue<Tag>();
    auto records = recordsOf<TestType>(queue, particlesFrom(0, 3));
    auto const capacity = records.capacity();
    checkRefused([&] { resize(queue, records, std::size_t{1} << 55); }, {"cannot allocate"});
    checkRefused([&] { resize(queue, records, ~std::size_t{0}); }, {"more bytes than a size_t"});
    checkRefused([&] { resize(queue, records, -1); }, {"negative", "-1"});
    checkRefused([&] { permute<Tag, true>(queue, records, std::vector{2, 3, 0}); }, {"index 3", "position 1"});
    checkRefused([&] { permute<Tag, false>(queue, records, std::vector{2, 1, -1}); }, {"index -1", "position 2"});
    checkRefused([&] { permute<Tag, true>(queue, records, std::vector{1, 0}); }, {"same extents"});
    checkRefused([&] { permute<Tag, true>(queue, records, member<&Particle::id>(records)); }, {"overlaps"});
    checkRefused([&] { alpaka::memcpy(queue, records, particlesFrom(9, 4)); }, {"4", "3"});
    checkRefused([&] { alpaka::memcpy(queue, records, records); }, {"overlap"});
    checkRefused([&] { alpaka::fill(queue, records, Particle{}, 4); }, {"4", "3"});
    checkRefused([&] { static_cast<void>(record(queue, [&] { resize(queue, records, 9); })); }, {"resize", "graph"});
    auto const failing = [](Particle const& particle) { return particle.id == 0 ? true : throw Error("no answer"); };
    checkRefused([&] { removeIf<Tag>(queue, records, failing); }, {"no answer"});
    auto const overrun = [](auto const&, int i, auto all) { all[i] = all[0]; };
    checkRefused([&] { forEach<Tag, true>(queue, Box{3, 4}, overrun, records); }, {"index (3)", "extents (3)"});
    auto const overrunMember = [](auto const&, int d, auto all) { member<&Particle::x>(all)(0, d) = 0; };
    checkRefused([&] { forEach<Tag, true>(queue, Box{3, 4}, overrunMember, records); }, {"(0, 3)", "(3, 3)"});
    auto const idle = [](auto const&, int, auto, auto) {};
    checkRefused(
        [&] { forEach<Tag>(queue, 1, idle, asImmutable(records), member<&Particle::x>(records)); },
        {"immutable"});
    CHECK(records.capacity() == capacity);
    CHECK((contentsOf(queue, records) == particlesFrom(0, 3)));
}

FOR_BOTH_LAYOUTS("the algorithms take records, and write to a member of their input")
{
    using Tag = TagCpuSerial;
    auto const queue = makeQueue<Tag>();
    auto records = allocRecords<Tracer, TestType>(DevCpu{}, 3);
    alpaka::memcpy(queue, records, std::array<Tracer, 3>{{{1, 3}, {2, 1}, {4, 2}}});
    transform<Tag>(queue, member<&Tracer::weight>(records), [](Tracer t) { return t.weight * 2; }, records);
    CHECK(transformReduce<Tag>(queue, 0.F, std::plus{}, [](Tracer t) { return t.weight; }, records) == 14);
    sortByKey<Tag>(queue, member<&Tracer::id>(records), records);
    CHECK((records[0].weight == 4 && records[0].id == 1 && records[2].weight == 2 && records[2].id == 3));

    auto const rotate = record(queue, [&] { permute<Tag>(queue, records, makeBuf(queue, {1, 2, 0})); });
    enqueue(queue, rotate);
    enqueue(queue, rotate);
    CHECK((records[0].weight == 2 && records[0].id == 3 && records[2].id == 2));
}

TEST_CASE("a program's own container with several arrays joins by traits")
{
    using Tag = TagCpuSerial;
    Queue<Tag, NonBlocking> const queue(DevCpu{});
    OwnTracers tracers{std::make_shared<std::vector<float>>(3), std::make_shared<std::vector<int>>(3)};
    alpaka::fill(queue, tracers, Tracer{2, 0});
    auto const number = [](auto const&, int i, auto all) { all[i] = Tracer{Tracer(all[i]).weight + 1, i}; };
    forEach<Tag>(queue, 3, number, tracers);
    permute<Tag>(queue, tracers, std::vector{2, 0, 0});
    auto records = allocRecords<Tracer, layout::SoA>(DevCpu{}, 0);
    append(queue, records, tracers);
    wait(queue);
    CHECK(Tracer(hostMirror(queue, tracers)[0]).id == 2);
    CHECK(*tracers.ids == std::vector{2, 0, 0});
    CHECK((records.size() == 3 && records[0].id == 2 && records[2].weight == 3));

    std::weak_ptr const ids = tracers.ids;
    test::Gate gate(queue);
    forEach<Tag>(queue, 3, number, std::move(tracers));
    tracers = {};
    CHECK_FALSE(ids.expired());
    gate.open();
}

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
TEST_CASE("default-constructed records grow on the queue's device", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu>(1);
    Records<TagGpuEmu, Tracer, layout::SoA> records;
    resize(queue, records, 2);
    CHECK(getDev(records) == getDev(queue));
}

TEST_CASE("the emulator finds a race on SoA records", "[emu]")
{
    auto const queue = makeQueue<TagGpuEmu>();
    auto records = allocRecords<Tracer, layout::SoA>(getDev(queue), 1);
    auto const overwrite = [](auto const&, int i, auto all) { all[0] = Tracer{1, i + 1}; };
    checkRefused([&] { forEach<TagGpuEmu>(queue, 2, overwrite, records); }, {"race"});
}
#endif
