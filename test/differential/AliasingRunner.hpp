#pragma once

// Runs a kernel of AliasingWriter.hpp on three arrays, in every way that they may share memory, and prints a hash of
// all results.

#include <alpaka/algorithm.hpp>
#include <alpaka/collective.hpp>

#include <cstdint>
#include <cstdio>
#include <span>
#include <vector>

namespace differential
{
    using Tag = alpaka::TagCpuSerial;
    using Queue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;

    template<typename T, int Width>
    struct Record
    {
        T parts[Width];
    };

    //! What no compiler knows: the number of indices, and a position among an index's own numbers.
    struct Shape
    {
        int count;
        int offset;
    };

    inline constexpr int rowCount = 3;
    //! Leaves a remainder at every vector width.
    inline constexpr int staticCount = rowCount * 83;
    inline int volatile indexCount = staticCount;

    //! How the three arrays reach the kernel. A pointer stands for the last.
    enum class Passing
    {
        accessors,
        bundled,
        pointerInStruct,
        pointerInKernel
    };

    template<typename TKernel>
    struct Pointer
    {
        typename TKernel::Element* first[1];

        auto operator[](auto index) const -> auto&
        {
            return first[0][index * TKernel::step];
        }
    };

    template<typename TA, typename TB, typename TC>
    struct Three
    {
        TA a;
        TB b;
        TC c;
    };

    //! Calls the kernel's body with the arrays, however they were passed.
    template<typename TKernel>
    struct Body
    {
        using Idx = typename TKernel::Idx;
        Shape shape;
        Pointer<TKernel> held;

        ALPAKA_FN_INLINE auto operator()(Idx i, auto const& a, auto const& b, auto const& c) const
        {
            return TKernel::body(i, shape, a, b, c);
        }

        ALPAKA_FN_INLINE auto operator()(Idx i, auto const& a, auto const& b) const
        {
            return TKernel::body(i, shape, a, b, held);
        }

        ALPAKA_FN_INLINE auto operator()(Idx i, auto const& three) const
        {
            return TKernel::body(i, shape, three.a, three.b, three.c);
        }

        //! The body on copies of two elements. Gives the first one afterwards, and what the body returns.
        [[nodiscard]] ALPAKA_FN_INLINE auto onCopies(typename TKernel::Element a, typename TKernel::Element b) const
        {
            auto c = b;
            auto const result = TKernel::body(0, shape, &a, &b, &c);
            return std::pair(a, result);
        }
    };

    //! What reductions and bins add up.
    template<typename TKernel>
    using Sum = std::conditional_t<std::is_integral_v<typename TKernel::T>, std::uint64_t, typename TKernel::T>;

    //! What a launcher is given besides the arrays.
    template<typename TKernel>
    struct Setup
    {
        using Idx = typename TKernel::Idx;
        using WorkDiv = alpaka::WorkDivMembers<alpaka::DimInt<1>, Idx>;
        Queue queue;
        Idx count;
        Body<TKernel> body;
        std::vector<Sum<TKernel>>& sums;
    };

    //! The base of launchers that take only views.
    struct TakesViews
    {
    };

    struct ForEach
    {
        static void launch(auto const& setup, auto const&... arrays)
        {
            auto const kernel = [body = setup.body](auto const&, auto i, auto... args) { body(i, args...); };
            alpaka::forEach<Tag>(setup.queue, setup.count, kernel, arrays...);
        }
    };

    struct ForEach2D
    {
        template<typename TSetup>
        static void launch(TSetup const& setup, auto const&... arrays)
        {
            using Idx = typename TSetup::Idx;
            auto const length = static_cast<Idx>(setup.count / rowCount);
            auto const kernel = [body = setup.body, length](auto const&, auto index, auto... args)
            { body(static_cast<Idx>(index.y() * length + index.x()), args...); };
            alpaka::forEach<Tag>(setup.queue, alpaka::Vec{Idx{rowCount}, length}, kernel, arrays...);
        }
    };

    struct ExecUniform
    {
        template<typename TSetup>
        static void launch(TSetup const& setup, auto const&... arrays)
        {
            auto const kernel = [body = setup.body](auto const& acc, auto count, auto... args)
            {
                for(auto const i : alpaka::uniformElements(acc, count))
                    body(i, args...);
            };
            alpaka::exec<Tag>(setup.queue, typename TSetup::WorkDiv(2, 1, 70), kernel, setup.count, arrays...);
        }
    };

    struct ExecGuarded
    {
        template<typename TSetup>
        static void launch(TSetup const& setup, auto const&... arrays)
        {
            auto const kernel = [body = setup.body](auto const& acc, auto count, auto... args)
            {
                if(auto const i = alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]; i < count)
                    body(i, args...);
            };
            alpaka::exec<Tag>(setup.queue, typename TSetup::WorkDiv(255, 1, 1), kernel, setup.count, arrays...);
        }
    };

    struct ExecOneElement
    {
        template<typename TSetup>
        static void launch(TSetup const& setup, auto const&... arrays)
        {
            using Idx = typename TSetup::Idx;
            auto const kernel = [body = setup.body](auto const& acc, auto extent, auto... args)
            {
                for(auto const at : alpaka::uniformElementsND(acc, extent))
                    body(static_cast<Idx>(at.y() * extent.x() + at.x()), args...);
            };
            alpaka::Vec const extent{Idx{rowCount}, static_cast<Idx>(setup.count / rowCount)};
            auto const ones = decltype(extent)::ones();
            // In turn, the grid has too few rows, as many as the extent, and too many.
            alpaka::Vec const blocks{static_cast<Idx>(rowCount + (setup.body.shape.offset + 1) % 3 - 1), extent.x()};
            alpaka::exec<Tag>(setup.queue, alpaka::WorkDivMembers(blocks, ones, ones), kernel, extent, arrays...);
        }
    };

    struct ForEachReduce
    {
        static void launch(auto const& setup, auto const&... arrays)
        {
            auto const kernel = [body = setup.body](auto const&, auto i, auto... args) { return body(i, args...); };
            auto& sum = setup.sums[0];
            sum = alpaka::forEachReduce<Tag>(setup.queue, setup.count, sum, std::plus{}, kernel, arrays...);
        }
    };

    struct ForEachBlock
    {
        template<typename TSetup>
        static void launch(TSetup const& setup, auto const&... arrays)
        {
            using Idx = typename TSetup::Idx;
            auto const length = static_cast<Idx>(setup.count / rowCount);
            auto const kernel = [body = setup.body, length](auto const& acc, int row, auto... args)
            { alpaka::block::forEach(acc, length, [&](Idx x) { body(static_cast<Idx>(row * length + x), args...); }); };
            alpaka::forEachBlock<Tag>(setup.queue, rowCount, kernel, arrays...);
        }
    };

    //! Runs the body on shared arrays, of which some are one array that has been declared twice.
    struct SharedArrays : TakesViews
    {
        template<std::size_t Id, typename TKernel>
        static auto declare(auto const& acc)
        {
            using Element = typename TKernel::Element;
            constexpr auto bytes = staticCount * TKernel::width * sizeof(typename TKernel::T);
            return alpaka::declareSharedArray<Element, Id, bytes / sizeof(Element)>(acc);
        }

        template<typename TKernel>
        [[gnu::noinline]] static auto declareElsewhere(auto const& acc)
        {
            return declare<0, TKernel>(acc);
        }

        template<typename TKernel>
        static void launch(Setup<TKernel> const& setup, auto const& first, auto const&... /*others*/)
        {
            auto const kernel = [body = setup.body, count = setup.count](auto const& acc, int block, auto given)
            {
                auto const a = declare<0, TKernel>(acc);
                auto const b = block == 1 ? declare<0, TKernel>(acc) : declare<1, TKernel>(acc);
                auto const c = block == 2 ? declareElsewhere<TKernel>(acc)
                    : block == 3          ? declare<1, TKernel>(acc)
                                          : declare<64, TKernel>(acc);
                alpaka::block::forEach(acc, given.size(), [&](auto i) { a[i] = b[i] = c[i] = given[i]; });
                alpaka::block::forEach(acc, count, [&](auto i) { body(i, a, b, c); });
                alpaka::block::forEach(acc, given.size(), [&](auto i) { given[i] = declare<0, TKernel>(acc)[i]; });
            };
            // The serial back-end runs the blocks in turn.
            alpaka::forEachBlock<Tag>(setup.queue, 4, kernel, first);
        }
    };

    //! Sums in a struct, which a CPU splits into lanes.
    struct ForEachReducePair
    {
        template<typename TKernel>
        static void launch(Setup<TKernel> const& setup, auto const&... arrays)
        {
            using Pair = std::pair<Sum<TKernel>, int>;
            auto const kernel
                = [body = setup.body](auto const&, auto i, auto... args) { return Pair(body(i, args...), i); };
            auto const add = [](Pair a, Pair b) { return Pair(a.first + b.first, a.second + b.second); };
            std::tie(setup.sums[0], setup.sums[1])
                = alpaka::forEachReduce<Tag>(setup.queue, setup.count, Pair(), add, kernel, arrays...);
        }
    };

    struct ForEachScatter
    {
        static void launch(auto const& setup, auto const&... arrays)
        {
            auto const kernel = [body = setup.body](auto const&, auto i, auto bins, auto... args)
            { bins[i / 3 % bins.size()] += body(i, args...); };
            alpaka::forEachScatter<Tag>(setup.queue, setup.sums, setup.count, kernel, arrays...);
        }
    };

    struct Transform : TakesViews
    {
        static void launch(auto const& setup, auto a, auto const& b, auto const& c)
        {
            auto const function = [body = setup.body](auto x, auto y) { return body.onCopies(x, y).first; };
            alpaka::transform<Tag>(setup.queue, a, function, b, c);
        }
    };

    struct TransformReduce : TakesViews
    {
        static void launch(auto const& setup, auto const& a, auto const& b, auto const& /*c*/)
        {
            auto const function = [body = setup.body](auto x, auto y) { return body.onCopies(x, y).second; };
            setup.sums[0] = alpaka::transformReduce<Tag>(setup.queue, setup.sums[0], std::plus{}, function, a, b);
        }
    };

    //! FNV-1a.
    [[gnu::noinline]] inline auto hashOf(std::span<std::byte const> bytes, std::uint64_t hash) -> std::uint64_t
    {
        for(auto const byte : bytes)
            hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100'0000'01B3U;
        return hash;
    }

    template<typename T>
    [[gnu::noinline]] auto smallNumbers(std::size_t count) -> std::vector<T>
    {
        std::vector<T> numbers(count);
        for(std::size_t i = 0; i != count; ++i)
            numbers[i] = static_cast<T>(i * i % 61);
        return numbers;
    }

    template<typename TKernel, typename TLauncher>
    class Run
    {
    public:
        explicit Run(char const* name)
        {
            std::uint64_t hash = 1;
            // With a step of 2, the places 0 and 1 interleave.
            for(auto const& places : {std::array{0, 2, 4}, {0, 0, 2}, {0, 2, 0}, {0, 2, 2}, {0, 0, 0}, {0, 1, 1}})
                for(int offset = 0; offset != TKernel::width; ++offset)
                    hash = runOnce(places, {indexCount, offset}, hash);
            std::printf("%s: %llx\n", name, static_cast<unsigned long long>(hash));
        }

    private:
        using T = typename TKernel::T;
        using Element = typename TKernel::Element;

        [[gnu::noinline]] static auto runOnce(std::array<int, 3> const& places, Shape shape, std::uint64_t hash)
            -> std::uint64_t
        {
            constexpr int step = TKernel::step;
            constexpr int numbersInElement = sizeof(Element) / sizeof(T);
            int const length = shape.count * TKernel::width / numbersInElement;
            auto numbers = smallNumbers<T>(6 * length * numbersInElement);
            auto const arrayAt = [&](int place)
            {
                auto* const first = reinterpret_cast<Element*>(numbers.data()) + place / step * step * length;
                auto const all = alpaka::access(std::span(first, length * step));
                if constexpr(step == 1)
                    return all;
                else
                    return alpaka::slice(all, alpaka::Range{place % step, length * step, step});
            };
            auto const a = arrayAt(places[0]);
            auto const b = arrayAt(places[1]);
            auto const c = arrayAt(places[2]);
            Pointer<TKernel> const pointer{{c.data()}};
            std::vector<Sum<TKernel>> sums(8);
            Setup<TKernel> const setup{
                alpaka::makeQueue<Tag>(),
                static_cast<typename TKernel::Idx>(shape.count),
                {shape, pointer},
                sums};

            if constexpr(TKernel::passing == Passing::accessors || std::is_base_of_v<TakesViews, TLauncher>)
                TLauncher::launch(setup, a, b, c);
            else if constexpr(TKernel::passing == Passing::bundled)
                TLauncher::launch(setup, alpaka::bundle<Three>(a, b, c));
            else if constexpr(TKernel::passing == Passing::pointerInStruct)
                TLauncher::launch(setup, a, b, pointer);
            else
                TLauncher::launch(setup, a, b);
            alpaka::wait(setup.queue);
            return hashOf(std::as_bytes(std::span(sums)), hashOf(std::as_bytes(std::span(numbers)), hash));
        }
    };
} // namespace differential
