// g++ 12 lost the pointer of an argument that follows integers, and deleted the stores through it: see
// target/Compiler.hpp. test/differential tries many more layouts.

#include "Launching.hpp"

#if !ALPAKA_DEVICE_COMPILER
#    include <alpaka/simd.hpp>

#    include <span>

namespace integers_before_pointers
{
    struct Row
    {
        int length;
        int* first;

        [[nodiscard]] auto data() const -> int*
        {
            return first;
        }
    };

    template<typename TArray>
    struct Padded
    {
        long a, b, c;
        TArray array;
    };

    //! Writes the sum of the `taps` elements from the fifth on. Copies that a lambda refers to stay in memory long
    //! enough for the fault.
    struct Sum
    {
        int taps;

        void write(auto array, auto i) const
        {
            auto const sumOf = [&](int count)
            {
                auto const numbers = alpaka::access(std::span(array.data(), 8));
                alpaka::Pack<int, decltype(i)::size()> sum{};
                for(int j = 0; j < count; ++j)
                    sum += numbers[4 + j];
                alpaka::store(numbers, i, sum);
            };
            sumOf(0);
            sumOf(taps);
        }

        void forward(auto const& array, auto i) const
        {
            write(array, i);
        }

        void operator()(auto const&, auto i, long, long, auto const& array) const
        {
            forward(array, i);
        }

        void operator()(auto const&, auto i, auto const& padded) const
        {
            forward(padded.array, i);
        }
    };

    TEST_CASE("stores through a pointer that follows integers are kept")
    {
        auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
        auto buffer = alpaka::allocBuf<int>(alpaka::getDev(queue), 8);
        auto const sumAfter = [&](auto const&... args)
        {
            alpaka::fill(queue, buffer, 3);
            alpaka::forEachSimd<alpaka::TagCpuSerial, int>(queue, 4, Sum{2}, args...);
            return buffer[1];
        };
        Row const row{8, buffer.data()};
        auto const accessor = alpaka::access(buffer);
        CHECK(sumAfter(1L, 2L, row) == 6);
        CHECK(sumAfter(1L, 2L, accessor) == 6);
        CHECK(sumAfter(Padded<Row>{1, 2, 3, row}) == 6);
        CHECK(sumAfter(alpaka::bundle<Padded<Row>>(1L, 2L, 3L, row)) == 6);
    }
} // namespace integers_before_pointers
#endif
