// A kernel may also reach one of its arguments by the name of a variable, and then sees its own writes.

#include "Launching.hpp"

#if !ALPAKA_DEVICE_COMPILER
#    include <alpaka/algorithm.hpp>

#    include <thread>

namespace named_arrays
{
    using Tag = alpaka::TagCpuSerial;
    using Plane = float[8][64];

    Plane global;
    thread_local Plane ofThread;
    std::vector<float> onHeap(sizeof(Plane) / sizeof(float));
    Plane* pointer = nullptr;

    auto ofFunction() -> Plane&
    {
        static Plane plane;
        return plane;
    }

    //! `name()` gives the array that each launch also has as an argument.
    void checkSeesOwnWrites(auto name)
    {
        auto const queue = alpaka::makeQueue<Tag>();
        alpaka::Vec const extent{8, 64};
        auto field = alpaka::createView(alpaka::DevCpu{}, &name()[0][0], extent);
        auto changes = alpaka::allocBuf<float>(alpaka::DevCpu{}, extent);
        auto const raise = [name](auto const&, auto i, auto cells, auto seen)
        {
            float const before = name()[i.y()][i.x()];
            cells[i] += 1;
            return seen[i] = name()[i.y()][i.x()] - before;
        };
        alpaka::fill(queue, field, 0.F);
        alpaka::forEach<Tag>(queue, extent, raise, field, changes);
        CHECK(std::ranges::count(alpaka::access(changes), 1.F) == 512);
        CHECK(alpaka::forEachReduce<Tag>(queue, extent, 0.F, std::plus{}, raise, field, changes) == 512);

        std::vector<float> total(1);
        auto const scatter
            = [raise](auto const& acc, auto i, auto bins, auto... args) { bins[0] += raise(acc, i, args...); };
        alpaka::forEachScatter<Tag>(queue, total, extent, scatter, field, changes);
        CHECK(total[0] == 512);
    }

    TEST_CASE("a kernel may name the static array that is its argument")
    {
        checkSeesOwnWrites([]() -> Plane& { return global; });
        checkSeesOwnWrites([]() -> Plane& { return ofFunction(); });
    }

    TEST_CASE("a kernel may name the thread-local array that is its argument")
    {
        auto const check = []
        {
            checkSeesOwnWrites([]() -> Plane& { return ofThread; });
        };
        check();
        std::thread(check).join();
    }

    TEST_CASE("a kernel may name a vector, a pointer or a reference that leads to its argument")
    {
        Plane local;
        pointer = &local;
        checkSeesOwnWrites([] { return reinterpret_cast<float(*)[64]>(onHeap.data()); });
        checkSeesOwnWrites([]() -> Plane& { return *pointer; });
        checkSeesOwnWrites([&]() -> Plane& { return local; });
        pointer = nullptr;
    }

    TEST_CASE("arrays on the heap and the stack still get restricted pointers")
    {
        auto const mayBeNamed = [](void const* first, std::size_t bytes)
        { return alpaka::detail::NamedStorage::ofThisThread().mayHold(alpaka::detail::addressOf(first), bytes); };
        Plane const local{};
        CHECK(mayBeNamed(&global[7][63], sizeof(float)));
        CHECK(mayBeNamed(&ofThread[7][63], sizeof(float)));
        CHECK_FALSE(mayBeNamed(onHeap.data(), sizeof(float)));
        CHECK_FALSE(mayBeNamed(&local, sizeof local));
    }
} // namespace named_arrays
#endif
