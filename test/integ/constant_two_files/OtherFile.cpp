#include "Tables.hpp"

#include <boost/mp11/algorithm.hpp>

auto countInOtherFile(std::string const& tagName, int firstValue) -> int
{
    struct Here;
    int count = 0;
    boost::mp11::mp_for_each<alpaka::EnabledAccTags>(
        [&](auto tag) { count += tag.get_name() == tagName ? countOwnEntries<decltype(tag), Here>(firstValue) : 0; });
    return count;
}
