#include "Global.hpp"

#include <boost/mp11/algorithm.hpp>

auto sumInOtherFile(std::string const& tagName, int first, int second) -> int
{
    int sum = 0;
    boost::mp11::mp_for_each<alpaka::EnabledAccTags>(
        [&](auto tag) { sum += tag.get_name() == tagName ? sumOnDevice<decltype(tag), 2>(first, second) : 0; });
    return sum;
}
