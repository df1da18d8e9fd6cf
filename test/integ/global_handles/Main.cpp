// Buffers, queues and events that are destroyed after the runtime, with work still queued when main returns.

#include <alpaka/alpaka.hpp>

#include <atomic>
#include <cstdlib>
#include <optional>

namespace
{
    //! Constructed first, so destroyed last.
    struct Ledger
    {
        std::atomic<int> pending{0};

        ~Ledger()
        {
            if(pending != 0)
                std::_Exit(EXIT_FAILURE);
        }
    } ledger;

    template<typename TTag>
    struct Handles
    {
        alpaka::Queue<TTag, alpaka::NonBlocking> queue = alpaka::makeQueue<TTag, alpaka::NonBlocking>();
        alpaka::Event<TTag> event{alpaka::getDev(queue)};
        alpaka::Buf<TTag, int, alpaka::DimInt<1>, int> plain = alpaka::allocBuf<int>(alpaka::getDev(queue), 1000);
        alpaka::Buf<TTag, int, alpaka::DimInt<1>, int> ordered = alpaka::allocAsyncBuf<int>(queue, 1000);
    };

    //! Empty at first, so that each exists before the runtime and the library's own statics do.
    template<typename... TTags>
    auto slotsFor(std::tuple<TTags...>) -> std::tuple<std::optional<Handles<TTags>>...>;
    decltype(slotsFor(alpaka::EnabledAccTags{})) globals;

    struct Fill
    {
        template<typename TAcc, typename TOut>
        ALPAKA_FN_ACC void operator()(TAcc const&, int i, TOut out) const
        {
            out[i] = i;
        }
    };

    template<typename TTag>
    auto start(std::optional<Handles<TTag>>& global) -> bool
    {
        if(alpaka::getDevCount(alpaka::Platform<TTag>{}) == 0)
            return false;
        auto& [queue, event, plain, ordered] = global.emplace();
        alpaka::forEach<TTag>(queue, 1000, Fill{}, plain);
        alpaka::wait(queue);
        // A vendor's runtime may drop its work when it shuts down; the host's queues must finish theirs.
        if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
        {
            ++ledger.pending;
            alpaka::enqueue(queue, [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
            alpaka::enqueue(queue, [] { --ledger.pending; });
        }
        alpaka::memcpy(queue, ordered, plain);
        alpaka::enqueue(queue, event);
        return true;
    }
} // namespace

auto main() -> int
{
    return std::apply([](auto&... global) { return (start(global) && ...); }, globals) ? EXIT_SUCCESS : 77;
}
