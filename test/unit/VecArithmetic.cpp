// Vec with scalars, and beside a program's own operators.

#include "Launching.hpp"

namespace ownOperators
{
    template<typename TDim, typename T>
    auto operator*(alpaka::Vec<TDim, T> const& /*vec*/, T /*factor*/) -> int
    {
        return 1;
    }

    template<typename TDim, typename T>
    auto operator/(alpaka::Vec<TDim, T> const& /*a*/, alpaka::Vec<TDim, T> const& /*b*/) -> int
    {
        return 2;
    }

    template<typename TDim, typename T>
    auto operator+=(alpaka::Vec<TDim, T>& /*a*/, alpaka::Vec<TDim, T> const& /*b*/) -> int
    {
        return 3;
    }

    template<typename TDim, typename T>
    auto operator-(alpaka::Vec<TDim, T> const& /*vec*/) -> int
    {
        return 4;
    }

    TEST_CASE("a program's own operators for Vec go before the library's")
    {
        alpaka::Vec vec{1, 2};
        CHECK(alpaka::test::Ints{vec * 2, vec / vec, vec += vec, -vec} == alpaka::test::Ints{1, 2, 3, 4});
    }
} // namespace ownOperators

namespace
{
    struct ComputeWithVecs
    {
        ALPAKA_FN_ACC void operator()(auto const& /*acc*/, int i, auto results) const
        {
            alpaka::Vec vec{6.0 + i, -8.0};
            vec += 2 * vec / 4;
            vec -= -alpaka::Vec{1.0, 2.0};
            vec *= 3;
            vec /= alpaka::Vec{2.0, 5.0};
            auto const whole = 60 / (alpaka::castVec<int>(vec) - 9) + 1;
            results[0] = whole[0];
            results[1] = whole[1];
            results[2] = (2 * alpaka::Vec{7} + 1 - 3 / alpaka::Vec{1})[0];
        }
    };

    static_assert(1 - alpaka::Vec{1, 2} * 3 == alpaka::Vec{-2, -5});
    static_assert((alpaka::Vec<alpaka::DimInt<1>, alpaka::Pack<int, 2>>{alpaka::Pack<int, 2>{{1, 2}}} * 3)[0][1] == 6);
} // namespace

BACKEND_TEST("a Vec computes with scalars, divides, negates and assigns by component")
{
    CHECK(alpaka::test::reportOfForEach<TestType>(3, 1, ComputeWithVecs{}) == alpaka::test::Ints{11, -3, 12});
}
