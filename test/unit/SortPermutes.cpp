// A sort loses no item, whatever its comparison does.

#include "Launching.hpp"

#include <alpaka/algorithm.hpp>

#include <cmath>
#include <numeric>
#include <random>

namespace alpaka::test::permutes
{
    //! `<` on the keys, unless one of them is `poison`: then it answers by their bits, or throws on the host.
    struct Unreliable
    {
        float poison;
        bool throws;

        ALPAKA_FN_HOST_ACC auto operator()(float left, float right) const -> bool
        {
            if(left < poison || right < poison)
            {
                if(throws)
                    ALPAKA_THROW_ACC("no order");
                return (static_cast<int>(left) * 7 + static_cast<int>(right)) % 3 == 0;
            }
            return left < right;
        }
    };

    //! Sorts by `less`, with one array of values or two, and checks that each key is still beside its own values.
    template<typename TTag, typename TQueue>
    void checkPermutes(TQueue const& queue, std::vector<float> const& given, Unreliable less, bool hasTwo)
    {
        Ints numbers(given.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        auto keys = makeBuf(queue, given);
        auto ids = makeBuf(queue, numbers), twins = makeBuf(queue, numbers);
        auto const sort = [&]
        {
            hasTwo ? sortByKey<TTag>(queue, keys, std::tie(ids, twins), less) : sortByKey<TTag>(queue, keys, ids, less);
            wait(queue);
        };
        less.throws ? void(checkRefused(sort, {"no order"})) : sort();
        auto const sorted = hostMirror(queue, keys);
        auto const moved = hostMirror(queue, ids);
        REQUIRE(std::ranges::all_of(moved, [&](int id) { return std::exchange(numbers.at(id), -1) == id; }));
        auto const bitsOf = [](float key) { return std::bit_cast<unsigned>(key); };
        CHECK(std::ranges::equal(sorted, moved, {}, bitsOf, [&](int id) { return bitsOf(given[id]); }));
        CHECK((!hasTwo || std::ranges::equal(moved, hostMirror(queue, twins))));
    }
} // namespace alpaka::test::permutes

BACKEND_TEST("a sort permutes also with NaN, and with a comparison that contradicts itself or throws")
{
    using namespace alpaka;
    using test::permutes::checkPermutes;
    constexpr bool isCpu = std::is_same_v<Dev<TestType>, DevCpu>;
    auto const queue = makeQueue<TestType, NonBlocking>();
    std::mt19937 random(1);
    std::vector<float> keys(isCpu ? 40'001 : 301);
    for(bool const hasTwo : {false, true})
    {
        for(auto& key : keys)
            key = random() % 10 == 0 ? NAN : static_cast<float>(random() % 1000);
        checkPermutes<TestType>(queue, keys, {0, false}, hasTwo);
        for(auto& key : keys)
            key = static_cast<float>(random() % 1000);
        checkPermutes<TestType>(queue, keys, {500, false}, hasTwo);
        if constexpr(!alpaka::detail::RunsDeviceCode<TestType>)
            checkPermutes<TestType>(queue, keys, {20, true}, hasTwo);
    }
}
