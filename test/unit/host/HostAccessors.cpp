// The emulator refuses host accessors that a kernel gets in any other way than as an argument.

#include "Launching.hpp"

#ifdef ALPAKA_ACC_GPU_EMU_ENABLED
#    include <alpaka/algorithm.hpp>

#    include <array>
#    include <span>
#    include <tuple>

namespace host_accessors
{
    using namespace alpaka;
    using test::checkRefused;
    using test::Ints;
    using Line = AccessorOf<std::span<int>, false>;

    static_assert(sizeof(Line) == sizeof(int*) + sizeof(std::size_t) && std::is_trivially_copyable_v<Line>);

    struct Fixture : test::Report<Dev<TagGpuEmu>>
    {
        Fixture() : Report(test::deviceOf<TagGpuEmu>(), 4)
        {
        }

        Ints host = Ints(4);
        //! Three accessors of one type.
        Line pageable = access<false>(std::span(host));
        Buf<DevCpu, int, DimInt<1>, int> pinnedBuffer = allocMappedBuf<int>(DevCpu{}, PlatformEmu{}, 4);
        Line pinned = access<false>(std::span(pinnedBuffer.data(), 4));
        Line onDevice = access<false>(std::span(values.data(), 4));
    };

    template<typename T>
    auto hostPointersIn(T const& object) -> std::vector<void const*>
    {
        std::vector<void const*> found;
        detail::forEachHostPointer(object, [&](void const* pointer) { found.push_back(pointer); });
        return found;
    }

    TEST_CASE("host accessors are told from all else in any type", "[emu]")
    {
        using Pointers = std::vector<void const*>;
        Fixture my;
        std::array<int, 6> fixed{};
        auto image = allocBuf<int>(DevCpu{}, Vec{3, 5});
        auto const whole = access<true>(fixed);
        auto const rows = asConst(access(image));
        auto const part = slice(my.pageable, Range{1, 3});
        auto const device = access(my.values);
        auto const number = detail::addressOf(my.host.data());

        auto const inner = [number, whole, device] { return number + whole.size() + device.size(); };
        auto const outer = [rows, inner, part] { return inner() + rows.size() + part.size(); };
        CHECK(hostPointersIn(inner) == Pointers{fixed.data()});
        CHECK(hostPointersIn(outer) == Pointers{image.data(), fixed.data(), my.host.data() + 1});
        CHECK(hostPointersIn(std::tuple{'a', asAtomic(whole), number}) == Pointers{fixed.data()});
        CHECK(hostPointersIn(std::array{number, number}).empty());

        struct alignas(64) Large
        {
            char text[1001];
            Line lines[2];
        };

        CHECK(hostPointersIn(Large{{}, {my.pinned, my.pageable}}) == Pointers{my.pinned.data(), my.host.data()});
    }

    TEST_CASE("a captured accessor is refused unless the device reaches its memory", "[emu]")
    {
        Fixture my;
        auto const fillThrough = [&](Line line)
        {
            auto const number = detail::addressOf(my.host.data());
            auto const kernel = [number, line](auto const&, int i)
            {
                std::array<int, 1> local{number == 0 ? 0 : 7};
                line.data()[i] = access(local)[0];
            };
            forEach<TagGpuEmu>(my.queue, static_cast<int>(line.size()), kernel);
        };
        checkRefused(
            [&] { fillThrough(my.pageable); },
            {"a capture or member of the kernel", "host memory", "makeBuf"});
        CHECK(my.host == Ints(4, 0));
        fillThrough(my.pinned);
        CHECK(my.pinned[3] == 7);
        fillThrough(my.onDevice);
        CHECK(my.read() == Ints(4, 7));
        auto managed = allocManagedBuf<int>(DevCpu{}, PlatformEmu{}, 4);
        fillThrough(access<false>(std::span(managed.data(), 4)));
        CHECK(managed.data()[3] == 7);
    }

    struct Particles
    {
        int count;
        Line fields[2];
    };

    struct Species
    {
        Particles particles;
    };

    struct MarkFirst
    {
        void operator()(auto const&, Particles plain, Species bundled) const
        {
            plain.fields[1][0] = 1;
            bundled.particles.fields[1][1] = 2;
        }
    };

    TEST_CASE("a host accessor within an argument is refused, and a null one is not", "[emu]")
    {
        Fixture my;
        auto const launch = [&](Line plain, Line bundled)
        {
            auto const species = bundle<Species>(Particles{4, {{}, bundled}});
            exec<TagGpuEmu>(my.queue, test::WorkDiv1(1, 1, 1), MarkFirst{}, Particles{4, {{}, plain}}, species);
        };
        checkRefused(
            [&] { launch(my.pageable, my.onDevice); },
            {"argument 1 of the kernel", "MarkFirst", "host memory"});
        checkRefused([&] { launch(my.onDevice, my.pageable); }, {"argument 2 of the kernel"});
        CHECK(my.host == Ints(4, 0));
        launch(my.onDevice, my.onDevice);
        CHECK(my.read() == Ints{1, 2, 0, 0});
    }

    struct LookUp
    {
        Line table;

        auto operator()(int key) const -> int
        {
            return table[key];
        }

        auto operator()(int a, int b) const -> int
        {
            return a + b + table[1];
        }
    };

    TEST_CASE("a host accessor in the function of an algorithm is refused", "[emu]")
    {
        Fixture my;
        my.pinned[0] = 3;
        my.pinned[1] = 0;
        auto const lookUp = [&](Line table) { transform<TagGpuEmu>(my.queue, my.values, LookUp{table}, my.values); };
        auto const sum = [&](Line table) { return reduce<TagGpuEmu>(my.queue, my.values, 0, LookUp{table}); };
        checkRefused([&] { lookUp(my.pageable); }, {"LookUp", "host memory"});
        checkRefused([&] { static_cast<void>(sum(my.pageable)); }, {"host memory"});
        lookUp(my.pinned);
        CHECK(sum(my.pinned) == 12);
    }
} // namespace host_accessors
#endif
