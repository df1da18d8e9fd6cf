// The steps of docs/tutorial.md, from a vector add to a block for each row. Each is checked against plain host code.

#include <alpaka/alpaka.hpp>
#include <alpaka/collective.hpp>
#include <alpaka/profile.hpp>
#include <alpaka/simd.hpp>

#include <cstdlib>
#include <stdexcept>

namespace
{
    using Vec2 = alpaka::Vec<alpaka::DimInt<2>, int>;

    constexpr int rows = 37, columns = 50, steps = 20;
    using HostPlate = float[rows][columns];

    void expect(bool right, char const* step)
    {
        if(!right)
            throw std::runtime_error(std::string(step) + " gave the wrong result");
        std::cout << "  " << step << ": right\n";
    }

    struct Add
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto sum, auto a, auto b) const
        {
            sum[i] = a[i] + b[i];
        }
    };

    template<typename Tag>
    void addVectors()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto a = alpaka::makeBuf(queue, std::vector{1, 2, 3});
        auto b = alpaka::makeBuf(queue, std::vector{10, 20, 30});
        auto sum = alpaka::allocBuf<int>(alpaka::getDev(queue), 3);
        alpaka::forEach<Tag>(queue, 3, Add{}, sum, a, b);

        std::vector<int> result(3);
        alpaka::memcpy(queue, result, sum);
        expect(result == std::vector{11, 22, 33}, "vector add");
    }

    auto makePlate(auto const& queue)
    {
        auto plate = alpaka::allocBuf<float>(alpaka::getDev(queue), Vec2{rows, columns});
        alpaka::fill(queue, plate, 0.F);
        alpaka::fill(queue, alpaka::slice(plate, 0, alpaka::whole), 100.F);
        alpaka::fill(queue, alpaka::slice(plate, alpaka::Range{20, 33}, alpaka::Range{30, 47}), 50.F);
        return plate;
    }

    //! Compares with the same plate, diffused without the library.
    void expectDiffused(HostPlate const& result, int stepCount, char const* step)
    {
        std::array<std::array<double, columns>, rows> now{};
        now[0].fill(100);
        for(int y = 20; y < 33; ++y)
            std::fill(&now[y][30], &now[y][47], 50);
        for(int done = 0; done < stepCount; ++done)
        {
            auto const old = now;
            for(int y = 1; y < rows - 1; ++y)
                for(int x = 1; x < columns - 1; ++x)
                    now[y][x] = (old[y][x] + old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 5;
        }
        bool right = true;
        for(int y = 0; y < rows; ++y)
            for(int x = 0; x < columns; ++x)
                right = right && std::abs(result[y][x] - now[y][x]) < 1e-3;
        expect(right, step);
    }

    ALPAKA_FN_ACC auto diffused(auto heat, int y, int x) -> float
    {
        return (heat(y, x) + heat(y - 1, x) + heat(y + 1, x) + heat(y, x - 1) + heat(y, x + 1)) / 5;
    }

    struct Diffuse
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, Vec2 at, auto next, auto now) const
        {
            next[at] = diffused(now, at.y(), at.x());
        }
    };

    constexpr alpaka::Box interior{Vec2{1, 1}, Vec2{rows - 1, columns - 1}};

    template<typename Tag>
    void diffuse()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto now = makePlate(queue), next = makePlate(queue);
        for(int step = 0; step < steps; ++step)
        {
            alpaka::forEach<Tag>(queue, interior, Diffuse{}, next, now);
            std::swap(now, next);
        }
        float result[rows][columns];
        alpaka::memcpy(queue, result, now);
        expectDiffused(result, steps, "stencil");
    }

    template<typename Tag>
    void copyWhileComputing()
    {
        HostPlate before{}, after{};
        auto compute = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
        auto transfer = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
        alpaka::Event<decltype(compute)> ready(alpaka::getDev(compute));

        auto now = makePlate(compute), next = makePlate(compute);
        alpaka::enqueue(compute, ready);
        alpaka::forEach<Tag>(compute, interior, Diffuse{}, next, now);

        alpaka::wait(transfer, ready);
        alpaka::memcpy(transfer, before, now);
        alpaka::enqueue(transfer, [&] { std::printf("  the edge is at %g\n", before[0][0]); });
        alpaka::wait(transfer);

        alpaka::memcpy(compute, after, next);
        alpaka::wait(compute);
        expectDiffused(before, 0, "copy on a second queue");
        expectDiffused(after, 1, "step beside it");
    }

    struct DiffuseTiles
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, auto next, auto now) const
        {
            constexpr int side = alpaka::staticWorkDiv<alpaka::Block, alpaka::Elems, TAcc>;
            auto tile = alpaka::declareSharedArray<float, __COUNTER__, side + 2, side + 2>(acc);
            Vec2 const corner = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc) * Vec2::all(side);
            Vec2 const size = alpaka::elementwise_min(Vec2::all(side + 2), alpaka::getExtents(now) - corner);

            for(int y : alpaka::independentGroupElementsAlongY(acc, size.y()))
                for(int x : alpaka::independentGroupElementsAlongX(acc, size.x()))
                    tile(y, x) = now[corner + Vec2{y, x}];
            alpaka::syncBlockThreads(acc);
            for(int y : alpaka::independentGroupElementsAlongY(acc, 1, size.y() - 1))
                for(int x : alpaka::independentGroupElementsAlongX(acc, 1, size.x() - 1))
                    next[corner + Vec2{y, x}] = diffused(tile, y, x);
        }
    };

    template<typename Tag>
    void diffuseInTiles()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto now = makePlate(queue), next = makePlate(queue);
        for(int step = 0; step < steps; ++step)
        {
            auto tiles = alpaka::tileWorkDiv<Tag>(Vec2{rows - 2, columns - 2}, alpaka::Extents<int, 16, 16>{});
            alpaka::exec<Tag>(queue, tiles, DiffuseTiles{}, next, now);
            std::swap(now, next);
        }
        HostPlate result;
        alpaka::memcpy(queue, result, now);
        expectDiffused(result, steps, "stencil in tiles");
    }

    template<typename Tag>
    void diffuseRecorded()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto now = makePlate(queue), next = makePlate(queue);
        auto const twoSteps = alpaka::record(
            queue,
            [&]
            {
                alpaka::forEach<Tag>(queue, interior, alpaka::named("there", Diffuse{}), next, now);
                alpaka::forEach<Tag>(queue, interior, alpaka::named("back", Diffuse{}), now, next);
            });
        for(int step = 0; step < steps; step += 2)
            alpaka::enqueue(queue, twoSteps);
        HostPlate result;
        alpaka::memcpy(queue, result, now);
        expectDiffused(result, steps, "stencil as a graph");
    }

    template<typename Tag>
    void diffuseFused()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto now = makePlate(queue), next = makePlate(queue);
        auto const allSteps = [&]
        {
            for(int step = 0; step < steps; ++step, std::swap(now, next))
                alpaka::forEach<Tag>(queue, interior, Diffuse{}, next, now);
        };
        alpaka::fused(queue, 1, allSteps);
        HostPlate result;
        alpaka::memcpy(queue, result, now);
        expectDiffused(result, steps, "stencil in fused steps");
    }

    struct React
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, auto at, auto rates, auto plate) const
        {
            auto const heat = load(plate, at);
            store(rates, at, select(heat > 60, 1, alpaka::math::exp(acc, heat / 20 - 3)));
        }
    };

    template<typename Tag>
    void react()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto plate = makePlate(queue), rates = makePlate(queue);
        alpaka::forEachSimd<Tag, float>(queue, alpaka::getExtents(plate), React{}, rates, plate);
        HostPlate heat, result;
        alpaka::memcpy(queue, heat, plate);
        alpaka::memcpy(queue, result, rates);
        bool right = true;
        for(int y = 0; y < rows; ++y)
            for(int x = 0; x < columns; ++x)
                right = right && std::abs(result[y][x] - std::min(1.F, std::exp(heat[y][x] / 20 - 3))) < 1e-6;
        expect(right, "rates in vector lanes");
    }

    struct SubtractRowMean
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int y, auto plate) const
        {
            auto const heatAt = [&](int x) { return plate(y, x); };
            float const mean = alpaka::block::forEachReduce(acc, columns, 0.F, std::plus{}, heatAt) / columns;
            alpaka::block::forEach(acc, columns, [&](int x) { plate(y, x) -= mean; });
        }
    };

    template<typename Tag>
    void centreRows()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto plate = makePlate(queue);
        alpaka::forEachBlock<Tag>(queue, rows, SubtractRowMean{}, plate);
        HostPlate result;
        alpaka::memcpy(queue, result, plate);
        expect(result[0][7] == 0 && result[20][29] == -17 && result[32][30] == 33, "a block for each row");
    }

    template<typename Tag>
    void runSteps()
    {
        std::cout << Tag::get_name() << '\n';
        addVectors<Tag>();
        diffuse<Tag>();
        copyWhileComputing<Tag>();
        diffuseInTiles<Tag>();
        diffuseRecorded<Tag>();
        diffuseFused<Tag>();
        react<Tag>();
        centreRows<Tag>();
    }

#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
    void findMistake()
    {
        std::string finding;
        try
        {
            auto queue = alpaka::makeQueue<alpaka::TagGpuEmu>();
            auto now = makePlate(queue), next = makePlate(queue);
            alpaka::forEach<alpaka::TagGpuEmu>(queue, alpaka::getExtents(now), Diffuse{}, next, now);
        }
        catch(alpaka::Error const& error)
        {
            finding = error.what();
        }
        std::cout << "  " << finding << '\n';
        expect(finding.find("(-1, 0)") != std::string::npos, "the check of a stencil that forgets the edge");
    }
#endif
} // namespace

auto main(int argc, char** /*argv*/) -> int
try
{
    if(argc > 1)
        throw std::invalid_argument("this example takes no arguments");
    runSteps<alpaka::DefaultTag>();
#if defined(ALPAKA_ACC_GPU_EMU_ENABLED)
    runSteps<alpaka::TagGpuEmu>();
    findMistake();
#endif
}
catch(std::exception const& error)
{
    std::cerr << "tutorial: " << error.what() << '\n';
    return EXIT_FAILURE;
}
