// The standard library's algorithms give in a kernel what they give on the host. Its headers come first on purpose.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <string_view>

// Only now the library.
#include "Test.hpp"

namespace standard
{
    constexpr int length = 24; // Above 16, where std::sort starts to partition.

    //! What each step has returned or left behind, with the step's line.
    struct Transcript
    {
        static constexpr std::size_t capacity = 64;
        std::size_t count = 0;
        int lines[capacity]{};
        std::uint64_t values[capacity]{};

        __attribute__((noinline)) ALPAKA_FN_HOST_ACC void note(int line, std::uint64_t value)
        {
            lines[count] = line;
            values[count++] = value;
        }
    };

    //! A step's arrays. It may change `a` and `out`. `sorted` has the numbers of `a`, and both end in 0.
    template<typename T>
    struct Arrays
    {
        std::array<T, length + 1> a{};
        std::array<T, length + 1> sorted{};
        std::array<T, length + 1> out{};

        //! Returns a hash of the arrays, and refills them.
        __attribute__((noinline)) ALPAKA_FN_HOST_ACC auto renew() -> std::uint64_t
        {
            std::uint64_t hash = 0;
            for(std::size_t i = 0; i != length; ++i)
            {
                hash
                    = (hash * 1'000'003 + static_cast<std::uint64_t>(a[i])) * 1009 + static_cast<std::uint64_t>(out[i]);
                a[i] = static_cast<T>(1 + (i * 7 + 3) % length / 2 * 20);
                sorted[i] = static_cast<T>(1 + i / 2 * 20);
                out[i] = 9;
            }
            return hash;
        }
    };

#define NOTE(...) transcript.note(__LINE__, static_cast<std::uint64_t>(__VA_ARGS__))
#define STEP(...) NOTE((static_cast<void>(__VA_ARGS__), arrays.renew()))

    struct Moves
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC static void run(Transcript& transcript, Arrays<T>& arrays, int n)
        {
            T* const a = arrays.a.data();
            T* const out = arrays.out.data();
            STEP(std::copy(a, a + n, out));
            STEP(std::copy(a + 1, a + n, a));
            STEP(std::copy_n(a + 4, n - 8, a));
            STEP(std::copy_backward(a, a + n - 4, a + n));
            STEP(std::move(a + 3, a + n, out + 1));
            STEP(std::move_backward(a, a + n - 1, a + n));
            STEP(std::fill(a + 1, a + n, T{5}));
            STEP(std::fill_n(a, n - 2, T{}));
            STEP(arrays.out.fill(a[2]));
            STEP(arrays.out.swap(arrays.a));
            STEP(std::rotate(a, a + 1, a + n));
            STEP(std::rotate(a, a + n - 1, a + n));
            STEP(std::rotate_copy(a, a + 5, a + n, out));
            STEP(std::shift_left(a, a + n, 3));
            STEP(std::shift_right(a, a + n, 3));
            STEP(std::remove(a, a + n, T{41}));
        }
    };

    struct Searches
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC static void run(Transcript& transcript, Arrays<T>& arrays, int n)
        {
            T const* const a = arrays.a.data();
            T const* const sorted = arrays.sorted.data();
            NOTE(std::find(a, a + n, T{201}) - a);
            NOTE(std::find(a, a + n, T{2}) - a);
            NOTE(std::search(a, a + n, a + 7, a + 10) - a);
            NOTE(std::lower_bound(sorted, sorted + n, T{61}) - sorted);
            NOTE(std::upper_bound(sorted, sorted + n, T{61}) - sorted);
            NOTE(std::equal_range(sorted, sorted + n, T{141}).second - sorted);
            NOTE(std::binary_search(sorted, sorted + n, T{141}));
            NOTE(*std::next(a, n - 3) + *std::prev(a + n));
            NOTE(std::equal(a, a + n, sorted));
            NOTE(std::equal(sorted + 2, sorted + 3, sorted + n - 21));
            NOTE(std::lexicographical_compare(a, a + n, sorted + n - 1, sorted + n));
            NOTE(std::lexicographical_compare(a, a + n, sorted, sorted + n));
            NOTE(std::is_gt(std::lexicographical_compare_three_way(a, a + n, sorted, sorted + n)));
            NOTE(arrays.a == arrays.sorted);
            NOTE(arrays.a != arrays.sorted);
            NOTE(arrays.sorted < arrays.a);
            NOTE(arrays.sorted > arrays.a);
        }
    };

    struct Sorts
    {
        ALPAKA_FN_HOST_ACC static void run(Transcript& transcript, Arrays<int>& arrays, int n)
        {
            int* const a = arrays.a.data();
            int const* const sorted = arrays.sorted.data();
            STEP(std::sort(a, a + n));
            STEP(std::nth_element(a, a + 9, a + n));
            STEP(std::partial_sort(a, a + 5, a + n));
            STEP(std::make_heap(a, a + n), std::pop_heap(a, a + n), std::push_heap(a, a + n));
            STEP(std::merge(sorted, sorted + 9, sorted + 3, sorted + n - 9, arrays.out.data()));
            STEP(std::set_union(sorted, sorted + 9, sorted + 3, sorted + n, arrays.out.data()));
            STEP(std::next_permutation(a, a + n));
        }
    };

    //! nvcc refuses the objects in `std::ranges` themselves, but takes copies.
    struct Ranges
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC static void run(Transcript& transcript, Arrays<T>& arrays, int n)
        {
            constexpr auto copy = std::ranges::copy;
            constexpr auto moveBackward = std::ranges::move_backward;
            constexpr auto fill = std::ranges::fill;
            constexpr auto equal = std::ranges::equal;
            constexpr auto find = std::ranges::find;
            constexpr auto lowerBound = std::ranges::lower_bound;
            constexpr auto isLess = std::ranges::lexicographical_compare;
            T* const a = arrays.a.data();
            STEP(copy(arrays.a, arrays.out.data()));
            STEP(moveBackward(a, a + n - 2, a + n));
            STEP(fill(a, a + n, T{3}));
            NOTE(equal(arrays.a, arrays.sorted));
            NOTE(find(a, a + n, T{201}) - a);
            NOTE(lowerBound(arrays.sorted.data(), arrays.sorted.data() + n, T{61}) - arrays.sorted.data());
            NOTE(isLess(arrays.sorted, arrays.a));
        }
    };

    struct Strings
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC static void run(Transcript& transcript, Arrays<T>& arrays, int n)
        {
            auto const count = static_cast<std::size_t>(n);
            T* const a = arrays.a.data();
            std::basic_string_view<T> const text(a);
            std::basic_string_view<T> const sorted(arrays.sorted.data(), count);
            NOTE(text.size());
            NOTE(text.find(static_cast<T>(201)));
            NOTE(text.find(T{2}));
            NOTE(text.find({a + 9, 3}));
            NOTE(text.find_last_of({a + 2, 2}));
            NOTE(text == sorted);
            NOTE(text.compare(sorted) > 0);
            NOTE(text.compare({sorted.data() + n - 1, 1}) < 0);
#if !(defined(__clang__) && ALPAKA_DEVICE_COMPILER) // It refuses the `new` that these have for constant expressions.
            STEP(std::char_traits<T>::move(a + 1, a, count - 1));
            STEP(std::char_traits<T>::copy(arrays.out.data(), a, count));
            STEP(std::char_traits<T>::assign(a, count - 3, T{7}));
#endif
        }
    };

    struct Numbers
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC static void runFor(Transcript& transcript, int n)
        {
            auto const bits = static_cast<T>(static_cast<T>(n) << (8 * sizeof(T) - 7));
            NOTE(std::countl_zero(bits));
            NOTE(std::countr_zero(bits));
            NOTE(std::countr_one(static_cast<T>(bits - 1)));
            NOTE(std::popcount(bits));
            NOTE(std::bit_width(bits));
            NOTE(std::bit_ceil(bits));
            NOTE(std::has_single_bit(bits));
            NOTE(std::rotl(bits, n));
            NOTE(std::gcd(bits, static_cast<T>(n + 12)));
            NOTE(std::lcm(static_cast<T>(n), T{10}));
        }

        ALPAKA_FN_HOST_ACC static void run(Transcript& transcript, Arrays<int>& arrays, int n)
        {
            runFor<unsigned char>(transcript, n);
            runFor<unsigned>(transcript, n);
            runFor<unsigned long>(transcript, n);
            runFor<unsigned long long>(transcript, n);
            int* const a = arrays.a.data();
            NOTE(std::lcm(-n, 10L));
            NOTE(std::lcm(n - length, 10));
            NOTE(std::midpoint(a[0], a[1]));
            NOTE(std::reduce(a, a + n));
            STEP(std::iota(a, a + n, 3));
            STEP(std::inclusive_scan(a, a + n, arrays.out.data()));
        }
    };

#undef STEP
#undef NOTE

    template<typename TSteps, typename T>
    struct Transcribe
    {
        //! `n` is `length`, which the compiler must not know.
        template<typename TAcc>
        ALPAKA_FN_HOST_ACC void operator()(TAcc const& /*acc*/, int /*index*/, Transcript* transcript, int n) const
        {
            Arrays<T> arrays;
            arrays.renew();
            TSteps::run(*transcript, arrays, n);
        }
    };

    template<typename TTag, typename TSteps, typename... TElements>
    void checkAgainstHost()
    {
        auto const queue = alpaka::makeQueue<TTag>();
        auto const check = [&](auto const& kernel)
        {
            Transcript expected;
            kernel(0, 0, &expected, length);
            std::vector<Transcript> found(1);
            auto buffer = alpaka::makeBuf(queue, found);
            alpaka::forEach<TTag>(queue, 1, kernel, buffer.data(), length);
            alpaka::memcpy(queue, found, buffer);
            REQUIRE(expected.count != 0);
            REQUIRE(found[0].count == expected.count);
            for(std::size_t step = 0; step != expected.count; ++step)
            {
                INFO("line " << expected.lines[step] << " in " << alpaka::detail::typeName<decltype(kernel)>());
                CHECK(found[0].values[step] == expected.values[step]);
            }
        };
        (check(Transcribe<TSteps, TElements>{}), ...);
    }
} // namespace standard

BACKEND_TEST("the standard copies, fills and rotations work in a kernel")
{
    standard::checkAgainstHost<TestType, standard::Moves, int, unsigned char>();
}

BACKEND_TEST("the standard searches and comparisons work in a kernel")
{
    standard::checkAgainstHost<TestType, standard::Searches, int, unsigned char>();
}

BACKEND_TEST("the standard sorts, heaps and merges work in a kernel")
{
    standard::checkAgainstHost<TestType, standard::Sorts, int>();
}

BACKEND_TEST("the algorithms of std::ranges work in a kernel")
{
    standard::checkAgainstHost<TestType, standard::Ranges, int, unsigned char>();
}

BACKEND_TEST("string views and their traits work in a kernel")
{
    standard::checkAgainstHost<TestType, standard::Strings, char>();
#if !(defined(__clang__) && ALPAKA_DEVICE_COMPILER) // It refuses the C library's functions for wide strings.
    standard::checkAgainstHost<TestType, standard::Strings, wchar_t>();
#endif
}

BACKEND_TEST("<bit> and <numeric> work in a kernel")
{
    standard::checkAgainstHost<TestType, standard::Numbers, int>();
}
