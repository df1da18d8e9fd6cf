// Records beside hand-written loops over the same memory, and the force kernel of the molecular-dynamics example.

#include "Harness.hpp"
#include "md/Fluid.hpp"

#include <omp.h>

#include <random>

namespace
{
    struct Body
    {
        std::array<double, 3> x, v;
        int type;
    };
} // namespace

template<>
struct alpaka::trait::RecordMembers<Body> : Members<&Body::x, &Body::v, &Body::type>
{
};

namespace
{
    using alpaka::member;
    using alpaka::layout::AoS, alpaka::layout::SoA;
    using benchmark::Compare;
    using Tag = alpaka::TagCpuOmp2Blocks;

    template<typename TLayout>
    struct Bodies
    {
        explicit Bodies(int count) : n(count)
        {
            reset();
        }

        void reset()
        {
            alpaka::resize(queue, records, n);
            auto const set = [](auto const&, int i, auto all)
            {
                all[i] = Body{
                    {i + 0., i + 1., i + 2.},
                    {1, 2, 4},
                    static_cast<int>(
                        std::minstd_rand(static_cast<unsigned>(i * 7919LL % 1000003 * i % 1000003))() % 1000)};
            };
            alpaka::forEach<Tag>(queue, n, set, records);
        }

        [[nodiscard]] auto agree() -> benchmark::Check
        {
            auto const read = [this]
            {
                std::vector<double> values;
                for(Body const& body : records)
                    values.push_back(body.x[0] + body.x[2] + body.v[1] + body.type);
                return values;
            };
            return benchmark::sameResult([this] { reset(); }, read);
        }

        //! Calls `visit(pointer)` for each of the seven arrays of SoA records.
        void forEachArray(auto const& visit)
        {
            for(int d = 0; d != 3; ++d)
            {
                visit(&member<&Body::x>(records)(0, d));
                visit(&member<&Body::v>(records)(0, d));
            }
            visit(member<&Body::type>(records).data());
        }

        int n;
        alpaka::Queue<Tag, alpaka::Blocking> queue = alpaka::makeQueue<Tag>();
        alpaka::Records<Tag, Body, TLayout> records = alpaka::allocRecords<Body, TLayout>(alpaka::DevCpu{}, n);
    };

    struct MoveWhole
    {
        void operator()(auto const&, int i, auto bodies, double dt) const
        {
            Body body = bodies[i];
            for(std::size_t d = 0; d != 3; ++d)
                body.x[d] += dt * body.v[d];
            bodies[i] = body;
        }
    };

    struct MoveMembers
    {
        void operator()(auto const&, int i, auto bodies, double dt) const
        {
            for(int d = 0; d != 3; ++d)
                member<&Body::x>(bodies)(i, d) += dt * member<&Body::v>(bodies)(i, d);
        }
    };

    void moveByHand(Bodies<AoS>& bodies, double dt)
    {
        Body* const all = bodies.records.data();
#pragma omp parallel for
        for(int i = 0; i < bodies.n; ++i)
            for(std::size_t d = 0; d != 3; ++d)
                all[i].x[d] += dt * all[i].v[d];
    }

    void moveByHand(Bodies<SoA>& bodies, double dt)
    {
        auto x = member<&Body::x>(bodies.records), v = member<&Body::v>(bodies.records);
        double *const x0 = &x(0, 0), *const x1 = &x(0, 1), *const x2 = &x(0, 2);
        double const *const v0 = &v(0, 0), *const v1 = &v(0, 1), *const v2 = &v(0, 2);
        int const n = bodies.n;
#pragma omp parallel for simd
        for(int i = 0; i < n; ++i)
        {
            x0[i] += dt * v0[i];
            x1[i] += dt * v1[i];
            x2[i] += dt * v2[i];
        }
    }

    template<typename TLayout, typename TKernel, int Count>
    void compareMoves(Compare const& compare)
    {
        Bodies<TLayout> bodies(Count);
        compare(
            {.library = [&] { alpaka::forEach<Tag>(bodies.queue, Count, TKernel{}, bodies.records, 0.5); },
             .handWritten = [&] { moveByHand(bodies, 0.5); },
             .agree = bodies.agree()});
    }

    template<typename T>
    void permuteByHand(T* values, int const* order, int n, void* room)
    {
        auto* const gathered = static_cast<T*>(room);
#pragma omp parallel
        {
#pragma omp for
            for(int i = 0; i < n; ++i)
                gathered[i] = values[order[i]];
#pragma omp for
            for(int i = 0; i < n; ++i)
                values[i] = gathered[i];
        }
    }

    template<typename TLayout>
    void comparePermutes(Compare const& compare)
    {
        Bodies<TLayout> bodies(1 << 20);
        std::vector<int> order(bodies.records.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, std::mt19937{});
        auto room = alpaka::allocBuf<Body>(alpaka::DevCpu{}, bodies.n);
        auto const permuteArray = [&](auto* values) { permuteByHand(values, order.data(), bodies.n, room.data()); };
        auto const byHand = [&]
        {
            if constexpr(std::is_same_v<TLayout, SoA>)
                bodies.forEachArray(permuteArray);
            else
                permuteArray(bodies.records.data());
        };
        compare(
            {.library = [&] { alpaka::permute<Tag>(bodies.queue, bodies.records, order); },
             .handWritten = byHand,
             .agree = bodies.agree()});
    }

    //! Each thread counts what it keeps, copies that to its place in the spare records, and then back.
    auto removeByHand(int n, auto const& isKept, auto const& toSpare, auto const& back) -> int
    {
        std::vector<int> ends(static_cast<std::size_t>(omp_get_max_threads()) + 1);
#pragma omp parallel
        {
            long const thread = omp_get_thread_num(), threads = omp_get_num_threads();
            auto const first = static_cast<int>(n * thread / threads),
                       last = static_cast<int>(n * (thread + 1) / threads);
            int count = 0;
            for(int i = first; i < last; ++i)
                count += isKept(i) ? 1 : 0;
            ends.begin()[thread + 1] = count;
#pragma omp barrier
            int const start = std::reduce(ends.begin(), ends.begin() + thread + 1);
            for(int i = first, at = start; i < last; ++i)
                if(isKept(i))
                    toSpare(at++, i);
#pragma omp barrier
            back(start, count);
        }
        return std::reduce(ends.begin(), ends.end());
    }

    auto removeByHand(Bodies<AoS>& bodies, Bodies<AoS>& spare) -> int
    {
        Body *const all = bodies.records.data(), *const room = spare.records.data();
        return removeByHand(
            bodies.n,
            [=](int i) { return all[i].type >= 100; },
            [=](int to, int from) { room[to] = all[from]; },
            [=](int first, int count) { std::copy_n(room + first, count, all + first); });
    }

    auto removeByHand(Bodies<SoA>& bodies, Bodies<SoA>& spare) -> int
    {
        auto const realsOf = [](Bodies<SoA>& some)
        {
            auto x = member<&Body::x>(some.records), v = member<&Body::v>(some.records);
            return std::array{&x(0, 0), &x(0, 1), &x(0, 2), &v(0, 0), &v(0, 1), &v(0, 2)};
        };
        auto const all = realsOf(bodies), room = realsOf(spare);
        int *const types = member<&Body::type>(bodies.records).data(),
                   *const typeRoom = member<&Body::type>(spare.records).data();
        auto const toSpare = [=](int to, int from)
        {
            for(std::size_t array = 0; array != 6; ++array)
                room[array][to] = all[array][from];
            typeRoom[to] = types[from];
        };
        auto const back = [=](int first, int count)
        {
            for(std::size_t array = 0; array != 6; ++array)
                std::copy_n(room[array] + first, count, all[array] + first);
            std::copy_n(typeRoom + first, count, types + first);
        };
        return removeByHand(bodies.n, [=](int i) { return types[i] >= 100; }, toSpare, back);
    }

    //! A random tenth goes. Both runs first restore the size and the types, which takes a small part of their time.
    template<typename TLayout>
    void compareRemovals(Compare const& compare)
    {
        Bodies<TLayout> bodies(1 << 20), spare(1 << 20);
        auto const types = alpaka::makeBuf(bodies.queue, member<&Body::type>(bodies.records));
        auto const restore = [&]
        {
            bodies.records.setSize({}, types.size());
            alpaka::memcpy(bodies.queue, member<&Body::type>(bodies.records), types);
        };
        auto const library = [&]
        {
            restore();
            alpaka::removeIf<Tag>(bodies.queue, bodies.records, [](Body const& body) { return body.type < 100; });
        };
        auto const byHand = [&]
        {
            restore();
            alpaka::resize(bodies.queue, bodies.records, removeByHand(bodies, spare));
        };
        compare({.library = library, .handWritten = byHand, .agree = bodies.agree()});
    }

    //! Ten times the appends, over ten runs of a tenth. A ratio near 1 means linear time.
    void compareAppends(Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<Tag>();
        std::vector<double> total(1);
        auto const appendTo = [&](int count)
        {
            auto records = alpaka::allocRecords<Body, SoA>(alpaka::DevCpu{}, 0);
            for(int i = 0; i != count; ++i)
                alpaka::append(queue, records, Body{{}, {}, 1});
            total[0] += alpaka::reduce<Tag>(queue, member<&Body::type>(records), 0);
        };
        auto const inTenths = [&]
        {
            for(int run = 0; run != 10; ++run)
                appendTo(100'000);
        };
        compare(
            {.library = [&] { appendTo(1'000'000); }, .handWritten = inTenths, .agree = benchmark::sameOutput(total)});
    }

    void forcesByHand(md::Fluid<Tag, SoA>& fluid)
    {
        auto positions = member<&md::Atom::x>(fluid.atoms), forces = member<&md::Atom::force>(fluid.atoms);
        double const *const x = &positions(0, 0), *const y = &positions(0, 1), *const z = &positions(0, 2);
        double *const fx = &forces(0, 0), *const fy = &forces(0, 1), *const fz = &forces(0, 2);
        int const *const lists = fluid.neighbourIndex.data(), *const counts = fluid.neighbourCount.data();
        long const pitch = alpaka::getWidth(fluid.neighbourIndex);
        int const n = fluid.count;
#pragma omp parallel for
        for(int i = 0; i < n; ++i)
        {
            double const side = fluid.grid.side, half = side / 2, xi = x[i], yi = y[i], zi = z[i];
            int const* const list = lists + i * pitch;
            int const count = counts[i];
            double sx = 0, sy = 0, sz = 0;
#pragma omp simd reduction(+ : sx, sy, sz)
            for(int k = 0; k < count; ++k)
            {
                int const j = list[k];
                double dx = xi - x[j], dy = yi - y[j], dz = zi - z[j];
                dx -= (dx > half ? side : 0) - (dx < -half ? side : 0);
                dy -= (dy > half ? side : 0) - (dy < -half ? side : 0);
                dz -= (dz > half ? side : 0) - (dz < -half ? side : 0);
                double const r2 = dx * dx + dy * dy + dz * dz;
                double const inverse2 = (r2 < md::cutoff * md::cutoff ? 1.0 : 0.0) / r2;
                double const inverse6 = inverse2 * inverse2 * inverse2;
                double const pull = inverse6 * (48 * inverse6 - 24) * inverse2;
                sx += dx * pull;
                sy += dy * pull;
                sz += dz * pull;
            }
            fx[i] = sx;
            fy[i] = sy;
            fz[i] = sz;
        }
    }

    void compareForces(Compare const& compare)
    {
        md::Fluid<Tag, SoA> fluid(0.8442, 1.44, 20);
        for(int step = 0; step != 30; ++step)
            fluid.step();
        auto forces = member<&md::Atom::force>(fluid.atoms);
        auto const read = [&] { return std::vector<double>(forces.begin(), forces.end()); };
        compare(
            {.library = [&] { fluid.computeForces(); },
             .handWritten = [&] { forcesByHand(fluid); },
             .agree = benchmark::sameResult([&] { alpaka::fill(fluid.queue, forces, 0); }, read, 1e-10)});
    }

    benchmark::Case const recordCases{
        []
        {
            using benchmark::add;
            add("records SoA, whole, in cache", 1.05, compareMoves<SoA, MoveWhole, 1 << 15>);
            add("records SoA, whole, in memory", 1.05, compareMoves<SoA, MoveWhole, 1 << 22>);
            add("records SoA, by member, in cache", 1.05, compareMoves<SoA, MoveMembers, 1 << 15>);
            add("records AoS, whole, in cache", 1.05, compareMoves<AoS, MoveWhole, 1 << 15>);
            add("records AoS, whole, in memory", 1.05, compareMoves<AoS, MoveWhole, 1 << 22>);
            add("records AoS, by member, in cache", 1.05, compareMoves<AoS, MoveMembers, 1 << 15>);
            add("records SoA, permute", 1.1, comparePermutes<SoA>);
            add("records AoS, permute", 1.1, comparePermutes<AoS>);
            add("records SoA, removeIf", 1.1, compareRemovals<SoA>);
            add("records AoS, removeIf", 1.1, compareRemovals<AoS>);
            add("records, 10^6 appends / 10 x 10^5", 1.5, compareAppends);
            add("md forces", 1.15, compareForces);
        }};
} // namespace
