// The kernels behind a GPU's fills, transposing copies and transforms, at every alignment.

#include "Launching.hpp"

#include <numeric>

namespace
{
    template<typename TTag>
    constexpr bool hasElementKernels = !std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>;

    //! A dense block on the device, and its twin on the host. Both count from 0.
    template<typename TTag, typename T>
    struct Twins
    {
        explicit Twins(int count) : expected(static_cast<std::size_t>(count))
        {
            std::iota(expected.begin(), expected.end(), T{});
            memory = alpaka::makeBuf(queue, expected);
        }

        //! Rows of `width` elements from `first` on, `pitch` elements apart.
        [[nodiscard]] auto rows(int first, int height, int width, int pitch)
        {
            auto const pitches = alpaka::Vec{pitch * sizeof(T), sizeof(T)};
            return alpaka::createView(getDev(queue), memory.data() + first, alpaka::Vec{height, width}, pitches);
        }

        [[nodiscard]] auto agree() const -> bool
        {
            auto found = expected;
            alpaka::memcpy(queue, found, memory);
            return found == expected;
        }

        alpaka::Queue<TTag, alpaka::Blocking> queue = alpaka::makeQueue<TTag>();
        std::vector<T> expected;
        alpaka::Buf<TTag, T, alpaka::DimInt<1>, std::size_t> memory;
    };

    template<typename TTag, typename T>
    void checkFills()
    {
        for(int first = 0; first != 9; ++first)
            for(int const width : {1, 7, 32, 33, 47})
            {
                int const pitch = width + first % 3;
                CAPTURE(sizeof(T), first, width, pitch);
                Twins<TTag, T> twins(first + 3 * pitch + 9);
                for(int y = 0; y != 3; ++y)
                    std::fill_n(&twins.expected[first + y * pitch], width, T{-7});
                alpaka::fill(twins.queue, alpaka::transpose(twins.rows(first, 3, width, pitch)), T{-7});
                CHECK(twins.agree());
            }
    }

    struct AddTwice
    {
        ALPAKA_FN_HOST_ACC auto operator()(float sum, std::int16_t step) const -> float
        {
            return sum + 2.F * step;
        }
    };
} // namespace

BACKEND_TEST("a GPU fills exactly its rows, wherever they start and end")
{
    if constexpr(hasElementKernels<TestType>)
    {
        checkFills<TestType, std::int16_t>();
        checkFills<TestType, double>();
    }
}

BACKEND_TEST("a GPU transposes whole and partial tiles, along any two of three dimensions")
{
    using alpaka::Vec;
    if constexpr(hasElementKernels<TestType>)
        for(auto const& size : {Vec{32, 1, 32}, Vec{16, 3, 33}, Vec{70, 2, 17}, Vec{15, 17, 40}})
        {
            CAPTURE(size);
            Twins<TestType, int> from(size.prod()), to(size.prod() + 1);
            auto const source = alpaka::reshape(from.memory, Vec{size.x(), size.y(), size.z()});
            auto target = alpaka::createView(getDev(to.queue), to.memory.data(), size);
            alpaka::memcpy(to.queue, target, alpaka::transpose(source));
            for(int i = 0; i != size.prod(); ++i)
            {
                auto const [z, y, x] = alpaka::mapIdx<3>(Vec{i}, size);
                to.expected[i] = (x * size.y() + y) * size.z() + z;
            }
            CHECK(to.agree());
        }
}

BACKEND_TEST("a GPU transforms each element once, in rows of any alignment and in place")
{
    if constexpr(hasElementKernels<TestType>)
        for(int const first : {0, 1, 4})
            for(auto const& [width, pitch] :
                std::vector<std::pair<int, int>>{{1, 4}, {8, 8}, {9, 12}, {11, 13}, {303, 303}})
            {
                CAPTURE(first, width, pitch);
                Twins<TestType, float> sums(first + 3 * pitch + 5);
                Twins<TestType, std::int16_t> steps(3 * pitch);
                auto rows = sums.rows(first, 3, width, pitch);
                alpaka::transform<TestType>(sums.queue, rows, AddTwice{}, rows, steps.rows(0, 3, width, pitch));
                for(int y = 0; y != 3; ++y)
                    for(int x = y * pitch; x != y * pitch + width; ++x)
                        sums.expected[first + x] += 2.F * static_cast<float>(x);
                CHECK(sums.agree());
            }
}
