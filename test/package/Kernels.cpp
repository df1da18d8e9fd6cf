#include <alpaka/alpaka.hpp>

#include <tuple>
#include <vector>

static_assert(std::tuple_size_v<alpaka::EnabledAccTags> == BACKEND_COUNT);

//! False only if a kernel ran and gave the wrong answer.
bool doubles()
{
    using Tag = std::tuple_element_t<BACKEND_COUNT - 1, alpaka::EnabledAccTags>;
    if(alpaka::getDevCount(alpaka::Platform<alpaka::TagToAcc<Tag, alpaka::DimInt<1>, int>>{}) == 0)
        return true;

    auto queue = alpaka::makeQueue<Tag>();
    std::vector<int> values{1, 2, 3};
    auto buffer = alpaka::makeBuf(queue, values);
    alpaka::forEach<Tag>(queue, values.size(), ALPAKA_LAMBDA(auto const&, auto i, auto x) { x[i] *= 2; }, buffer);
    alpaka::memcpy(queue, values, buffer);
    return values == std::vector{2, 4, 6};
}
