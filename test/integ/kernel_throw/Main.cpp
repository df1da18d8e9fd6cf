// ALPAKA_THROW_ACC, in a program of its own because a trap leaves a GPU unusable.

#include "Established.hpp"

namespace
{
    using Dim1 = alpaka::DimInt<1>;

    struct ThrowInBlock
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int block) const
        {
            if(alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0] == block && alpaka::oncePerBlock(acc))
                ALPAKA_THROW_ACC("100% wrong");
            alpaka::syncBlockThreads(acc);
        }
    };

    //! The text of what a launch of four blocks throws.
    template<typename TAcc, typename TKind>
    auto failureOf(alpaka::Dev<TAcc> const& dev, int block) -> std::optional<std::string>
    {
        alpaka::Queue<TAcc, TKind> queue(dev);
        alpaka::WorkDivMembers<Dim1, int> const workDiv{4, alpaka::isSingleThreadAcc<TAcc> ? 1 : 8, 1};
        try
        {
            alpaka::exec<TAcc>(queue, workDiv, ThrowInBlock{}, block);
            alpaka::wait(queue);
            return {};
        }
        catch(std::runtime_error const& error)
        {
            return error.what();
        }
    }
} // namespace

auto main() -> int
{
    return established::checkOnEveryBackend<Dim1, int>(
        []<typename TAcc>(TAcc*, auto const& dev)
        {
            if(failureOf<TAcc, alpaka::Blocking>(dev, 4))
                return false;
            auto const text = failureOf<TAcc, alpaka::NonBlocking>(dev, 2);
            if constexpr(std::is_same_v<alpaka::Dev<TAcc>, alpaka::DevCpu>)
                return text == "100% wrong" && failureOf<TAcc, alpaka::Blocking>(dev, 2) == text;
            else if constexpr(alpaka::accMatchesTags<TAcc, alpaka::TagGpuEmu>)
                return text.value_or("").find("100% wrong") != std::string::npos;
            else
                return text.has_value();
        });
}
