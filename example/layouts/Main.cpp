// One kernel over three layouts of the same raw bytes.

#include "common/Backends.hpp"
#include "common/CommandLine.hpp"

namespace
{
    constexpr int count = 1001;

    struct Particle
    {
        double position;
        float velocity;
    };

    struct ArrayOfStructs
    {
        static constexpr std::size_t bytesPerParticle = sizeof(Particle);

        ALPAKA_FN_HOST_ACC static auto over(auto bytes)
        {
            return alpaka::viewCast<Particle>(bytes);
        }
    };

    //! The middle column of a table with three particles in a row.
    struct Column
    {
        static constexpr std::size_t bytesPerParticle = 3 * sizeof(Particle);

        ALPAKA_FN_HOST_ACC static auto over(auto bytes)
        {
            auto const table = alpaka::reshape(alpaka::viewCast<Particle>(bytes), alpaka::Extents<int, count, 3>{});
            return alpaka::slice(table, alpaka::whole, 1);
        }
    };

    //! All positions, then all velocities, with no padding.
    struct StructOfArrays
    {
        static constexpr std::size_t bytesPerParticle = sizeof(double) + sizeof(float);

        struct Reference
        {
            double& position;
            float& velocity;
        };

        template<typename TPositions, typename TVelocities>
        struct Fields
        {
            TPositions positions;
            TVelocities velocities;

            ALPAKA_FN_HOST_ACC auto operator[](int i) const -> Reference
            {
                return {positions[i], velocities[i]};
            }
        };

        ALPAKA_FN_HOST_ACC static auto over(auto bytes)
        {
            constexpr auto split = count * sizeof(double);
            auto positions = alpaka::viewCast<double>(alpaka::slice(bytes, alpaka::Range{0, split}));
            auto velocities = alpaka::viewCast<float>(alpaka::slice(bytes, alpaka::Range{split, bytes.size()}));
            return Fields<decltype(positions), decltype(velocities)>{positions, velocities};
        }
    };

    template<typename TLayout>
    struct Drift
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto bytes) const
        {
            auto&& particle = TLayout::over(bytes)[i];
            particle.position += particle.velocity;
        }
    };

    template<typename TTag, typename TLayout>
    void drift(char const* backend, char const* layout)
    {
        auto hostBytes = alpaka::allocBuf<std::byte>(alpaka::DevCpu{}, count * TLayout::bytesPerParticle);
        auto const particles = TLayout::over(alpaka::access(hostBytes));
        for(int i = 0; i < count; ++i)
        {
            particles[i].position = i;
            particles[i].velocity = 0.5F * static_cast<float>(i);
        }

        auto const queue = alpaka::makeQueue<TTag>();
        auto bytes = alpaka::makeBuf(queue, hostBytes);
        alpaka::forEach<TTag>(queue, count, Drift<TLayout>{}, bytes);
        alpaka::memcpy(queue, hostBytes, bytes);

        for(int i = 0; i < count; ++i)
            if(particles[i].position != 1.5 * i)
                throw std::runtime_error(std::string(layout) + ": particle " + std::to_string(i) + " is misplaced");
        std::printf("%s: moved %d particles in %zu bytes as %s\n", backend, count, bytes.size(), layout);
    }

    void run(example::Arguments const& arguments)
    {
        example::runOnBackends(
            arguments.text("backend"),
            []<typename TTag>(TTag, char const* backend)
            {
                drift<TTag, ArrayOfStructs>(backend, "an array of structs");
                drift<TTag, Column>(backend, "a column of a table");
                drift<TTag, StructOfArrays>(backend, "a struct of arrays");
            });
    }
} // namespace

auto main(int argc, char** argv) -> int
{
    return example::runProgram({"layouts", "Runs one kernel over three memory layouts.", {}, run}, argc, argv);
}
