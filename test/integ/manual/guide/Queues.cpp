// The code of the manual's pages on queues, graphs, debugging and larger programs.

#include <alpaka/alpaka.hpp>
#include <alpaka/profile.hpp>

namespace
{
    using Tag = alpaka::DefaultTag;

    int failures = 0;

    void check(bool isRight, char const* what)
    {
        if(!isRight)
        {
            std::cerr << "wrong: " << what << '\n';
            ++failures;
        }
    }

    void orderTwoQueues()
    {
        auto first = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
        auto second = alpaka::makeQueue<Tag, alpaka::NonBlocking>();
        auto field = alpaka::allocBuf<int>(alpaka::getDev(first), 100);
        alpaka::Event<Tag> filled(alpaka::getDev(first));
        std::vector<int> host(100);

        alpaka::fill(first, field, 7);
        alpaka::enqueue(first, filled);
        alpaka::wait(second, filled); // The queue waits; the caller goes on.
        alpaka::memcpy(second, host, field);
        alpaka::enqueue(second, [&] { std::cout << host[0] << '\n'; });
        alpaka::wait(second); // The caller waits.

        check(host == std::vector<int>(100, 7), "the copy follows the fill");
    }

    struct Advance
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto x, float distance) const
        {
            x[i] += distance;
        }
    };

    void replay()
    {
        auto queue = alpaka::makeQueue<Tag>();
        int const n = 64;
        auto x = alpaka::makeBuf(queue, std::vector<float>(n)), y = alpaka::makeBuf(queue, std::vector<float>(n));

        auto const moveBoth = [&]
        {
            alpaka::forEach<Tag>(queue, n, alpaka::named("move x", Advance{}), x, 1.F);
            alpaka::forEach<Tag>(queue, n, alpaka::named("move y", Advance{}), y, 2.F);
        };
        auto const step = alpaka::record(queue, moveBoth);
        for(int i = 0; i != 100; ++i)
            alpaka::enqueue(queue, step);

        auto const sideBySide = alpaka::record(queue, [&] { alpaka::concurrently(queue, moveBoth); });
        {
            alpaka::ProfileRegion const region("last step");
            alpaka::enqueue(queue, sideBySide);
            alpaka::wait(queue);
        }
        check(alpaka::hostMirror(queue, x)[0] == 101 && alpaka::hostMirror(queue, y)[n - 1] == 202, "the graphs' runs");
    }

    struct Difference
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto out, auto in) const
        {
            out[i] = in[i + 1] - in[i];
        }
    };

    void findBadIndex()
    {
        auto queue = alpaka::makeQueue<Tag>();
        auto in = alpaka::makeBuf(queue, std::vector<int>(8)), out = alpaka::makeBuf(queue, std::vector<int>(8));
        std::string message;
        try
        {
            alpaka::forEach<Tag, true>(queue, 8, Difference{}, out, in);
        }
        catch(alpaka::Error const& error)
        {
            message = error.what();
        }
        std::cout << message << '\n';
        check(message.find("is outside the extents") != std::string::npos, "the checked launch throws");
    }

    struct Totals
    {
        alpaka::Queue<Tag, alpaka::Blocking> queue = alpaka::makeQueue<Tag>();
        alpaka::Buf<Tag, int, alpaka::DimInt<1>, std::size_t> counts = alpaka::makeBuf(queue, std::vector{42});

        ~Totals()
        {
            std::cout << alpaka::hostMirror(queue, counts)[0] << '\n';
        }
    } totals;
} // namespace

auto main() -> int
{
    orderTwoQueues();
    replay();
    findBadIndex();
    check(alpaka::hostMirror(totals.queue, totals.counts)[0] == 42, "the global's buffer");
    return failures == 0 ? 0 : 1;
}
