// An index may reach its own elements in several ways, and then sees its own writes in order.

#include "Launching.hpp"

#if !ALPAKA_DEVICE_COMPILER
#    include <alpaka/algorithm.hpp>

namespace
{
    using Serial = alpaka::TagCpuSerial;
    constexpr int aliasedCount = 1003;

    struct Oscillator
    {
        float position;
        float speed;

        auto operator==(Oscillator const&) const -> bool = default;
    };

    template<typename TOut, typename TIn>
    struct OutAndIn
    {
        TOut out;
        TIn in;
    };

    constexpr auto stepOscillator = [](auto const&, int i, auto out, auto in)
    {
        out[i].position = in[i].position + in[i].speed;
        out[i].speed = in[i].speed - in[i].position;
        return out[i].speed;
    };

    //! Runs `launch(queue, oscillators)`, which must step them in place.
    void checkStepInPlace(auto launch)
    {
        std::vector oscillators(aliasedCount, Oscillator{1, 1});
        launch(alpaka::makeQueue<Serial>(), oscillators);
        CHECK((oscillators == std::vector(aliasedCount, Oscillator{2, -1})));
    }

    void addBetween(int i, auto a, auto b, int* pointer)
    {
        a[i] = 2;
        pointer[i] += 3;
        b[i] = a[i];
    }

    //! Runs `launch(queue, a, b)`, which must call `addBetween` with a pointer to `a`.
    void checkWriteThroughPointer(auto launch)
    {
        std::vector<int> a(aliasedCount);
        std::vector<int> b(aliasedCount);
        launch(alpaka::makeQueue<Serial>(), a, b);
        CHECK((b == std::vector(aliasedCount, 5)));
    }
} // namespace

TEST_CASE("an index reads its own element at a run-time offset after it has written it")
{
    std::vector<float> pairs(2 * aliasedCount, 1.F);
    auto const kernel = [](auto const&, int i, auto a, int offset)
    {
        a[2 * i] += 1;
        a[2 * i + 1] = a[2 * i + offset] * 2;
    };
    alpaka::forEach<Serial>(alpaka::makeQueue<Serial>(), aliasedCount, kernel, pairs, 0);
    CHECK(std::ranges::count(pairs, 4.F) == aliasedCount);
}

TEST_CASE("one buffer may be given twice")
{
    checkStepInPlace([](auto const& queue, auto& all)
                     { alpaka::forEach<Serial>(queue, aliasedCount, stepOscillator, all, all); });
    checkStepInPlace(
        [](auto const& queue, auto& all)
        {
            auto const kernel = [](auto const& acc, int i, auto both) { stepOscillator(acc, i, both.out, both.in); };
            alpaka::forEach<Serial>(queue, aliasedCount, kernel, alpaka::bundle<OutAndIn>(all, std::as_const(all)));
        });
    checkStepInPlace(
        [](auto const& queue, auto& all)
        {
            CHECK(
                alpaka::forEachReduce<Serial>(queue, aliasedCount, 0.F, std::plus{}, stepOscillator, all, all)
                == -aliasedCount);
        });
}

TEST_CASE("a pointer may lead into one of several disjoint accessors")
{
    // Two dimensions, so that every compiler gets restricted pointers.
    alpaka::Vec const row{1, aliasedCount};
    checkWriteThroughPointer(
        [&](auto const& queue, auto& a, auto& b)
        {
            auto const captures
                = [pointer = a.data()](auto const&, auto i, auto... ab) { addBetween(i.x(), ab..., pointer); };
            alpaka::forEach<Serial>(queue, row, captures, a, b);
        });
    checkWriteThroughPointer(
        [&](auto const& queue, auto& a, auto& b)
        {
            auto const looksUp
                = [](auto const&, auto i, auto table, auto... ab) { addBetween(i.x(), ab..., table[0]); };
            alpaka::forEach<Serial>(queue, row, looksUp, std::vector{a.data()}, a, b);
        });
    checkWriteThroughPointer(
        [&](auto const& queue, auto& a, auto& b)
        {
            auto const casts = [](auto const&, auto i, std::uintptr_t address, auto... ab)
            { addBetween(i.x(), ab..., std::bit_cast<int*>(address)); };
            alpaka::forEach<Serial>(queue, row, casts, std::bit_cast<std::uintptr_t>(a.data()), a, b);
        });
}

// A sanitizer would touch the shadow of all these bytes.
#    if !ALPAKA_ADDRESS_SANITIZER
TEST_CASE("the largest 32-bit index names an element of an array with 64-bit extents")
{
    auto const queue = alpaka::makeQueue<Serial>();
    auto table = alpaka::allocBuf<char>(alpaka::getDev(queue), std::size_t{1} << 32U);
    auto const notesLargest = [](auto const&, int, auto bytes, auto key)
    {
        char& byte = bytes[key];
        byte = key == std::numeric_limits<decltype(key)>::max() ? 'y' : 'n';
    };
    alpaka::forEach<Serial>(queue, 1, notesLargest, table, 0xFFFF'FFFFU);
    alpaka::forEach<Serial>(queue, 1, notesLargest, table, 0x7FFF'FFFF);
    CHECK(table.data()[0xFFFF'FFFFU] == 'y');
    CHECK(table.data()[0x7FFF'FFFF] == 'y');
}
#    endif
#endif
