// The uses that docs/api quotes and that no other program shows as briefly. Each runs, and its result is checked.

#include <alpaka/collective.hpp>
#include <alpaka/records.hpp>
#include <alpaka/simd.hpp>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), __LINE__)

namespace
{
    using alpaka::Vec;
    using Tag = alpaka::TagCpuSerial;
    using Acc = alpaka::TagToAcc<Tag, alpaka::DimInt<1>, int>;

    auto const queue = alpaka::makeQueue<Tag>();
    auto const dev = alpaka::getDev(queue);
    int failures = 0;

    void check(bool passed, int line)
    {
        if(passed)
            return;
        std::printf("Api.cpp:%d: wrong result\n", line);
        ++failures;
    }

    auto holds(auto const& view, std::initializer_list<int> expected) -> bool
    {
        return std::equal(view.begin(), view.end(), expected.begin(), expected.end());
    }

    auto numbers(std::initializer_list<int> values)
    {
        return alpaka::makeBuf(queue, values);
    }

    struct Particle
    {
        float mass;
        int cell;
    };

    struct Area
    {
        double squareMetres;
    };
} // namespace

template<typename TContext>
struct alpaka::math::trait::Sqrt<TContext, Area>
{
    ALPAKA_FN_HOST_ACC auto operator()(TContext const& context, Area area) const -> double
    {
        return math::sqrt(context, area.squareMetres);
    }
};

template<>
struct alpaka::trait::RecordMembers<Particle> : Members<&Particle::mass, &Particle::cell>
{
};

namespace
{
    void useShapes()
    {
        Vec const size{3, 4};
        auto const [rows, columns] = size * 2 + Vec{1, 0};
        CHECK(rows == 7 && columns == 8 && size.x() == 4 && size.prod() == 12);
        CHECK((Vec{2, 3} < size).all());

        CHECK(alpaka::castVec<double>(Vec{1, 2}) / 2 == Vec{0.5, 1.0});
        CHECK(alpaka::concatVec(Vec{1}, alpaka::reverseVec(Vec{3, 2})) == Vec{1, 2, 3});
        CHECK(alpaka::subVecEnd<alpaka::DimInt<2>>(Vec{1, 2, 3}) == Vec{2, 3});
        CHECK(alpaka::elementwise_min(Vec{1, 5}, Vec{4, 2}) == Vec{1, 2});

        using Points = alpaka::Extents<int, alpaka::dynamic, 3>;
        CHECK(Points{10}.toVec() == Vec{10, 3});

        static_assert(alpaka::Dim<Points>::value == 2 && alpaka::staticExtent<Points, 1> == 3);
        CHECK(alpaka::getExtents(Points{10}) == Vec{10, 3} && alpaka::getExtentProduct(Points{10}) == 30);

        CHECK(alpaka::mapIdx<1>(Vec{2, 1}, Vec{3, 4}) == Vec{9});
        CHECK(alpaka::mapIdx<2>(Vec{9}, Vec{3, 4}) == Vec{2, 1});
        CHECK(alpaka::core::divCeil(9, 4) == 3);
    }

    void useDevices()
    {
        static_assert(alpaka::AccIsEnabled<Tag>::value);
        static_assert(alpaka::accMatchesTags<Acc, alpaka::TagCpuSerial, alpaka::TagCpuOmp2Blocks>);
        CHECK(Tag::get_name() == "TagCpuSerial");

        using Plane = alpaka::TagToAcc<Tag, alpaka::DimInt<2>, int>;
        static_assert(std::is_same_v<alpaka::AccToTag<Plane>, Tag> && alpaka::isSingleThreadAcc<Plane>);
        CHECK(alpaka::getAccName<Plane>() == "AccCpuSerial<2,int>");

        alpaka::Platform<Tag> const platform{};
        alpaka::Dev<Tag> const first = alpaka::getDevByIdx(platform, 0);
        CHECK(alpaka::getDevCount(platform) == 1 && first == alpaka::getDev(queue));

        CHECK(!alpaka::getName(dev).empty() && alpaka::getMemBytes(dev) > 0);
        CHECK(alpaka::getPreferredWarpSize(dev) == 1);

        CHECK(alpaka::getNativeHandle(dev) == 0);
        alpaka::reset(dev);

        auto const background = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
        alpaka::Queue<Tag, alpaka::Blocking> const direct(dev);

        int answer = 0;
        alpaka::enqueue(background, [&] { answer = 42; });
        alpaka::wait(background);
        CHECK(answer == 42 && alpaka::empty(background));

        alpaka::Event<Tag> const done(dev);
        alpaka::enqueue(background, done);
        alpaka::wait(direct, done);
        alpaka::wait(direct);
        CHECK(alpaka::isComplete(done));

        try
        {
            static_cast<void>(alpaka::makeQueue<Tag>(7));
            CHECK(false);
        }
        catch(alpaka::Error const& error)
        {
            CHECK(std::string(error.what()).find("device 7") != std::string::npos);
        }
    }

    void useBuffers()
    {
        alpaka::Buf<Tag, int, alpaka::DimInt<2>, int> image;
        image = alpaka::allocBuf<int>(dev, Vec{2, 3});
        image(1, 2) = 7;
        CHECK(image.at(Vec{1, 2}) == 7 && image.size() == 6);

        auto line = alpaka::allocBuf<int>(dev, 100);
        auto wide = alpaka::allocBuf<int, std::size_t>(dev, 100);
        auto brief = alpaka::allocAsyncBuf<int>(queue, 100);
        CHECK(line.size() == 100 && wide.size() == 100 && brief.size() == 100);

        auto pinned = alpaka::allocMappedBuf<int>(alpaka::DevCpu{}, alpaka::Platform<Tag>{}, 2);
        auto seen = alpaka::deviceView(dev, pinned);
        alpaka::fill(queue, seen, 5);
        CHECK(holds(pinned, {5, 5}));

        auto managed = alpaka::allocManagedBuf<int>(alpaka::DevCpu{}, alpaka::Platform<Tag>{}, 2);
        managed[0] = managed[1] = 6;
        alpaka::prefetch(queue, managed);
        CHECK(holds(managed, {6, 6}));

        auto copy = alpaka::makeBuf(queue, {1, 2, 3});
        CHECK(holds(copy, {1, 2, 3}));

        auto adopted = alpaka::adoptBuf(std::vector{1, 2, 3});
        auto owned = alpaka::adoptBuf(alpaka::DevCpu{}, new int[2]{4, 5}, 2, std::default_delete<int[]>{});
        CHECK(holds(adopted, {1, 2, 3}) && holds(owned, {4, 5}));

        alpaka::setPoolLimitBytes(4096);
        CHECK(alpaka::getPoolLimitBytes() == 4096 && alpaka::getPoolIdleBytes() <= 4096);

        auto target = numbers({0, 0, 0}), source = numbers({1, 2, 3});
        alpaka::memcpy(queue, target, source, 2);
        CHECK(holds(target, {1, 2, 0}));

        alpaka::fill(queue, target, 9);
        alpaka::memset(queue, target, 0, 1);
        CHECK(holds(target, {0, 9, 9}));

        auto const restore = alpaka::createTaskMemcpy(target, source, 3);
        alpaka::enqueue(queue, restore);
        CHECK(holds(target, {1, 2, 3}));

        auto const onHost = alpaka::hostMirror(queue, source);
        CHECK(onHost[2] == 3);
    }

    void useViews()
    {
        std::array cells{0, 1, 2, 3, 4, 5};
        auto table = alpaka::createView(alpaka::DevCpu{}, cells.data(), Vec{2, 3});
        CHECK(table(1, 0) == 3);

        auto window = alpaka::createSubView(table, Vec{2, 2}, Vec{0, 1});
        CHECK(holds(window, {1, 2, 4, 5}) && alpaka::getOffsets(window) == Vec{0, 1});

        CHECK(holds(alpaka::slice(table, alpaka::whole, 2), {2, 5}));
        CHECK(holds(alpaka::slice(table, 1, alpaka::Range{0, 3, 2}), {3, 5}));

        CHECK(alpaka::transpose(table)(2, 1) == table(1, 2));
        CHECK(alpaka::reshape(table, Vec{3, 2})(2, 0) == 4);

        CHECK(alpaka::getExtents(alpaka::viewCast<std::byte>(table)) == Vec{2, 12});

        auto shifted = alpaka::withOrigin(table, {-1, -1});
        CHECK(shifted(-1, -1) == 0 && shifted.fromZero()(0, 0) == 0);

        alpaka::AccessorOf<decltype(table)> const a = alpaka::access(table);
        CHECK(a(1, 2) == 5 && a[Vec{0, 1}] == 1 && a.size() == 6);

        CHECK(alpaka::getPtrNative(table) == cells.data());
        CHECK(alpaka::getByteStrides(table)[0] == 3 * sizeof(int));

        static_assert(std::is_same_v<alpaka::MemorySpace<decltype(table)>, alpaka::space::Host>);
        static_assert(!alpaka::accessibleFrom<alpaka::TagGpuCudaRt, alpaka::space::Host>);

        static_assert(alpaka::concepts::View<std::vector<int>> && !alpaka::concepts::Buffer<std::vector<int>>);
        static_assert(alpaka::concepts::Accessor<decltype(a)> && alpaka::concepts::Extent<int>);

        static_assert(std::is_same_v<alpaka::Elem<decltype(alpaka::asConst(table))>, int const>);
        static_assert(std::is_same_v<alpaka::Elem<decltype(alpaka::asImmutable(table))>, int const>);

        auto counts = numbers({0, 0});
        auto const count = ALPAKA_LAMBDA(auto const&, int i, auto bins)
        {
            bins[i % 2] += 1;
        };
        alpaka::forEach<Tag>(queue, 5, count, alpaka::asAtomic(counts));
        CHECK(holds(counts, {3, 2}));

        auto line = numbers({0, 1, 2, 3, 4, 5, 6, 7});
        auto tail = alpaka::slice(line, alpaka::Range{1, 8});
        auto [head, rest] = alpaka::alignTo<16>(tail);
        static_assert(alpaka::alignmentOf<decltype(tail)> == 4 && alpaka::alignmentOf<decltype(rest)> == 16);
        CHECK(holds(head, {1, 2, 3}) && holds(rest, {4, 5, 6, 7}));
    }

    template<typename TTo, typename TFrom>
    struct Move
    {
        TTo to;
        TFrom from;
    };

    void useLaunches()
    {
        auto x = numbers({1, 2, 3}), y = numbers({0, 0, 0});
        auto const scale = ALPAKA_LAMBDA(auto const&, int i, auto out, auto in, int by)
        {
            out[i] = by * in[i];
        };
        alpaka::forEach<Tag>(queue, 3, scale, y, x, 10);
        CHECK(holds(y, {10, 20, 30}));

        alpaka::forEach<Tag>(queue, alpaka::Box{1, 3}, scale, y, x, 2);
        CHECK(holds(y, {10, 4, 6}));
        alpaka::forEach<Tag>(queue, alpaka::balanced(alpaka::tiled(3, 2)), scale, y, x, 3);
        CHECK(holds(y, {3, 6, 9}));

        alpaka::transform<Tag>(queue, y, std::plus{}, x, y);
        CHECK(holds(y, {4, 8, 12}));

        auto const carry = ALPAKA_LAMBDA(auto const&, int i, auto move)
        {
            move.to[i] = move.from[i];
        };
        alpaka::forEach<Tag>(queue, 3, carry, alpaka::bundle<Move>(y, x));
        CHECK(holds(y, {1, 2, 3}));

        auto const useOwn = ALPAKA_LAMBDA(auto const&, int i, auto out, std::size_t slot, auto own)
        {
            own[0] = static_cast<int>(slot);
            out[i] = own[0];
        };
        alpaka::forEach<Tag>(queue, 3, useOwn, y, alpaka::threadSlot, alpaka::threadScratch<int>(16));
        CHECK(std::cmp_less(y[2], alpaka::getThreadSlotCount<Tag>(dev)));

        auto const number = ALPAKA_LAMBDA(auto const& acc, auto out)
        {
            for(int const i : alpaka::uniformElements(acc, out.size()))
                out[i] = i;
        };
        alpaka::exec<Tag>(queue, alpaka::WorkDivMembers{2, 1, 1}, number, y);
        CHECK(holds(y, {0, 1, 2}));

        auto const byHand = alpaka::makeWorkDiv(8, 1, alpaka::Extents<int, 4>{});
        auto const tiles = alpaka::tileWorkDiv<Tag>(30, alpaka::Extents<int, 4>{});
        CHECK(alpaka::WorkDivMembers<alpaka::DimInt<1>, int>(tiles) == alpaka::WorkDivMembers{8, 1, 4});

        CHECK(alpaka::getWorkDiv<alpaka::Grid, alpaka::Elems>(byHand) == Vec{32});
        static_assert(alpaka::staticWorkDiv<alpaka::Thread, alpaka::Elems, decltype(byHand)> == 4);

        auto const chosen = alpaka::getValidWorkDiv(alpaka::KernelCfg<Acc>{Vec{12}, Vec{4}}, dev, number, y);
        CHECK(alpaka::getWorkDiv<alpaka::Grid, alpaka::Threads>(chosen) == Vec{3});

        CHECK(!alpaka::isValidWorkDiv<Acc>(alpaka::WorkDivMembers{1, 2, 1}, dev));

        CHECK(alpaka::getAccDevProps<Acc>(dev).m_blockThreadCountMax == 1);
        CHECK(alpaka::getFunctionAttributes<Acc>(dev, number, y).maxThreadsPerBlock == 1);

        auto const clearBoth = [&]
        {
            alpaka::fill(queue, x, 0);
            alpaka::fill(queue, y, 0);
        };
        alpaka::GraphOf<Tag> const graph = alpaka::record(queue, [&] { alpaka::concurrently(queue, clearBoth); });
        CHECK(holds(x, {1, 2, 3}));
        alpaka::enqueue(queue, graph);
        CHECK(holds(x, {0, 0, 0}));
    }

    // The kernels below run as one block of one thread.

    void useIndices(auto const& acc)
    {
        auto const thread = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc);
        CHECK(alpaka::oncePerGrid(acc) == (thread[0] == 0));

        int sum = 0;
        for(int const i : alpaka::uniformElements(acc, 2, 5))
            sum += i;
        for(auto const at : alpaka::uniformElementsND(acc, Vec{3}))
            sum += at.x();
        CHECK(sum == (2 + 3 + 4) + (0 + 1 + 2));

        auto tile = alpaka::declareSharedArray<int, __COUNTER__, 4>(acc);
        for(int const group : alpaka::uniformGroups(acc, 6))
        {
            for(auto const [global, local] : alpaka::uniformGroupElements(acc, group, 6))
                tile[local] = global;
            alpaka::syncBlockThreads(acc);
        }
        CHECK(holds(tile, {4, 5, 2, 3}));

        int visits = 0;
        for(int const row : alpaka::independentGroups(acc, 3))
            for(int const column : alpaka::independentGroupElementsAlongX(acc, 2))
                visits += row * column;
        CHECK(visits == 3);
    }

    void useCooperation(auto const& acc)
    {
        auto& total = alpaka::declareSharedVar<unsigned, __COUNTER__>(acc);
        if(alpaka::oncePerBlock(acc))
            total = 0;
        alpaka::syncBlockThreads(acc);

        CHECK(alpaka::syncBlockThreadsPredicate<alpaka::BlockCount>(acc, total == 0) == 1);

        alpaka::mem_fence(acc, alpaka::memory_scope::Device{});

        CHECK(alpaka::atomicAdd(acc, &total, 7, alpaka::hierarchy::Threads{}) == 0);
        CHECK(alpaka::atomicSub(acc, &total, 1) == 7 && alpaka::atomicExch(acc, &total, 3) == 6);
        CHECK(alpaka::atomicMin(acc, &total, 2) == 3 && alpaka::atomicMax(acc, &total, 5) == 2);
        CHECK(alpaka::atomicInc(acc, &total, 5) == 5 && alpaka::atomicDec(acc, &total, 6) == 0);
        CHECK(alpaka::atomicAnd(acc, &total, 3) == 6 && alpaka::atomicOr(acc, &total, 4) == 2);
        CHECK(alpaka::atomicXor(acc, &total, 7) == 6 && alpaka::atomicCas(acc, &total, 1, 9) == 1 && total == 9);

        CHECK(alpaka::popcount(acc, alpaka::warp::ballot(acc, 1)) == alpaka::warp::getSize(acc));
        CHECK(alpaka::warp::all(acc, 1) == 1 && alpaka::warp::any(acc, 0) == 0);

        CHECK(alpaka::warp::shfl(acc, 7, 0) == 7 && alpaka::warp::shfl_xor(acc, 7, 0) == 7);
        CHECK(alpaka::warp::shfl_up(acc, 7, 1) == 7 && alpaka::warp::shfl_down(acc, 7, 1) == 7);
    }

    void useCollectives(auto const& acc)
    {
        auto squares = alpaka::block::perIndex<int, 4>(acc);
        alpaka::block::forEach(acc, 4, [&](int i) { squares[i] = i * i; });
        auto const add = alpaka::commutative([](int a, int b) { return a + b; });
        CHECK(alpaka::block::forEachReduce(acc, 4, 0, add, [&](int i) { return squares[i]; }) == 14);

        CHECK(alpaka::block::once(acc, [] { return 42; }) == 42);

        int const threads = alpaka::block::reduce(acc, 1);
        int const place = alpaka::block::exclusiveScan(acc, 1, 0);
        CHECK(alpaka::block::inclusiveScan(acc, 1) == place + 1);
        CHECK(alpaka::block::broadcast(acc, place, threads - 1) == threads - 1);

        int const lane = alpaka::warp::exclusiveScan(acc, 1, 0);
        CHECK(alpaka::warp::reduce(acc, lane, alpaka::Minimum{}) == 0 && alpaka::warp::broadcast(acc, lane, 0) == 0);
        alpaka::warp::sync(acc);
    }

    void useMath(auto const& acc)
    {
        namespace math = alpaka::math;
        CHECK(math::sqrt(acc, 9.F) == 3 && math::pow(acc, 2.0, 3) == 8 && math::fma(acc, 2.0, 3.0, 1.0) == 7);
        CHECK(math::max(acc, 2, 3) == 3 && math::isfinite(math::MathStdLib{}, 1.0));

        CHECK(math::sqrt(acc, Area{4}) == 2);

        double sine = 0, cosine = 0;
        math::sincos(acc, math::constants::pi, sine, cosine);
        CHECK(math::abs(acc, sine) < 1e-15 && cosine == -1);

        alpaka::Complex<double> const z(3, 4);
        CHECK(z * conj(z) == alpaka::Complex<double>(25) && math::abs(acc, z) == 5);

        CHECK(alpaka::popcount(acc, 0b1100) == 2 && alpaka::ffs(acc, 0b1100) == 3);

        alpaka::rand::Philox4x32x10 engine(42, 7);
        alpaka::rand::Philox4x32x10Vector inFours(42, 7);
        auto const words = alpaka::rand::PhiloxStateless4x32x10Vector::generate({0, 0, 7, 0}, {42, 0});
        CHECK(engine() == words[0] && inFours() == words);

        float const uniform = alpaka::rand::UniformReal<float>(-1, 1)(engine);
        double const normal = alpaka::rand::NormalReal<double>(100, 1)(engine);
        CHECK(-1 <= uniform && uniform < 1 && 90 < normal && normal < 110);
    }

    struct Stage
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto view) const
        {
            int* const area = alpaka::getDynSharedMem<int>(acc);
            area[0] = 1;
            view[0] = 2;
            ALPAKA_ASSERT_ACC(view.size() == 16);
            if(area[0] != 1)
                ALPAKA_THROW_ACC("the two share memory");
        }
    };
} // namespace

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<Stage, TAcc>
{
    static auto getBlockSharedMemDynSizeBytes(Stage const&, auto threads, auto /*elems*/, auto /*view*/) -> std::size_t
    {
        return threads.prod() * sizeof(int);
    }
};

namespace
{
    void useKernels()
    {
        auto const kernel = [](auto const& acc)
        {
            useIndices(acc);
            useCooperation(acc);
            useCollectives(acc);
            useMath(acc);
        };
        alpaka::exec<Tag>(queue, alpaka::WorkDivMembers{1, 1, 4}, kernel);

        alpaka::exec<Tag>(queue, alpaka::WorkDivMembers{1, 1, 1}, Stage{}, alpaka::declareSharedView<int>(16));
    }

    void useAlgorithms()
    {
        auto x = numbers({3, 1, 2}), total = numbers({0});
        CHECK(alpaka::reduce<Tag>(queue, x, 0) == 6);
        alpaka::reduceInto<Tag>(queue, total, x, 10);
        CHECK(holds(total, {16}));

        CHECK(alpaka::transformReduce<Tag>(queue, 0, std::plus{}, std::multiplies{}, x, x) == 14);

        auto const locate = ALPAKA_LAMBDA(auto const&, int i, auto in)
        {
            return alpaka::Located{in[i], i};
        };
        auto const least = alpaka::forEachReduce<Tag>(queue, 3, alpaka::Located{99, 0}, alpaka::Minimum{}, locate, x);
        CHECK(least.value == 1 && least.index == 1);

        auto histogram = numbers({0, 0});
        auto const tally = ALPAKA_LAMBDA(auto const&, int i, auto bins, auto in)
        {
            bins[in[i] % 2] += 1;
        };
        alpaka::forEachScatter<Tag>(queue, histogram, 3, tally, x);
        CHECK(holds(histogram, {1, 2}));

        auto out = numbers({0, 0, 0});
        auto const isLarge = ALPAKA_LAMBDA(auto const&, int i, auto in)
        {
            return in[i] > 1;
        };
        CHECK(alpaka::selectIndices<Tag>(queue, out, 3, isLarge, x) == 2 && out[0] == 0 && out[1] == 2);

        alpaka::inclusiveScan<Tag>(queue, out, x);
        CHECK(holds(out, {3, 4, 6}));
        alpaka::exclusiveScan<Tag>(queue, out, x, 0);
        CHECK(holds(out, {0, 3, 4}));

        auto keys = numbers({3, 1, 2}), values = numbers({30, 10, 20});
        alpaka::sortByKey<Tag>(queue, keys, values);
        CHECK(holds(keys, {1, 2, 3}) && holds(values, {10, 20, 30}));
        alpaka::sort<Tag>(queue, keys, std::greater{});
        CHECK(holds(keys, {3, 2, 1}));

        CHECK(alpaka::Minimum{}(Vec{1, 5}, Vec{4, 2}) == Vec{1, 2});
        CHECK(alpaka::Maximum{}(alpaka::Located{7, 3}, alpaka::Located{7, 1}).index == 1);
    }

    void useRecords()
    {
        auto particles = alpaka::allocRecords<Particle, alpaka::layout::SoA>(dev, 2);
        alpaka::fill(queue, particles, Particle{1.F, 7});
        CHECK(particles.size() == 2 && particles[1].cell == 7);

        alpaka::member<&Particle::cell>(particles)[1] = 8;
        CHECK(holds(alpaka::member<&Particle::cell>(particles), {7, 8}));

        alpaka::append(queue, particles, Particle{2.F, 9});
        alpaka::resize(queue, particles, 4);
        CHECK(holds(alpaka::member<&Particle::cell>(particles), {7, 8, 9, 0}));

        CHECK(alpaka::removeIf<Tag>(queue, particles, ALPAKA_LAMBDA(Particle p) { return p.mass == 0; }) == 1);
        CHECK(holds(alpaka::member<&Particle::cell>(particles), {7, 8, 9}));

        alpaka::permute<Tag>(queue, particles, numbers({2, 0, 0}));
        CHECK(holds(alpaka::member<&Particle::cell>(particles), {9, 7, 7}));
    }

    void useLanes()
    {
        alpaka::Lanes<int, 4> const lanes{1};
        CHECK((lanes + 1).first == 2 && lanes.indices()[3] == 4);

        auto buffer = numbers({0, 10, 20, 30, 40, 50});
        auto const a = alpaka::access(buffer);
        store(a, lanes, load(a, lanes + 1) + 1);
        CHECK(holds(a, {0, 21, 31, 41, 51, 50}));

        CHECK(gather(a, alpaka::Pack<int, 2>{5, 1})[1] == 21);

        alpaka::forEachLanes<4>(0, 6, [&](auto i) { store(a, i, i.indices()); });
        CHECK(alpaka::sumOverLanes<4>(0, 6, [&](auto i) { return load(a, i); }) == 15);

        alpaka::Pack<int, 4> const pack{1, 2, 3, 4};
        auto const isEven = pack % 2 == 0;
        CHECK(any(isEven) && !all(isEven) && isEven[1]);

        CHECK(select(isEven, pack, 0)[2] == 0);

        CHECK(sum(alpaka::convert<float>(pack) / 2) == 5);

        auto const [one] = alpaka::rand::uniforms<float, 1>(42, 3, 0);
        auto const [four] = alpaka::rand::uniforms<float, 1>(42, lanes, 0);
        CHECK(four[2] == one);
    }
} // namespace

auto main() -> int
{
    useShapes();
    useDevices();
    useBuffers();
    useViews();
    useLaunches();
    useKernels();
    useAlgorithms();
    useRecords();
    useLanes();
    return failures == 0 ? 0 : 1;
}
