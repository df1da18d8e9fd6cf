#include "Global.hpp"

#include <boost/mp11/algorithm.hpp>

void advanceInThirdFile(std::string const& tagName)
{
    boost::mp11::mp_for_each<alpaka::EnabledAccTags>(
        [&]<typename TTag>(TTag /*tag*/)
        {
            if(TTag::get_name() == tagName)
                alpaka::forEach<TTag>(alpaka::makeQueue<TTag>(), 1, Advance<3>{});
        });
}
