#include "MemoryChecks.hpp"

#include <cuda/std/mdspan>
#include <experimental/mdspan>

#if __has_include(<cuda/mdspan>)
#    include <cuda/mdspan>
#endif

using namespace alpaka;
using namespace alpaka::test;

namespace policy
{
    struct OfInts
    {
        using element_type = int;
        using reference = int&;
        using data_handle_type = int*;
    };

    struct EverySecond : OfInts
    {
        using offset_policy = EverySecond;

        static constexpr auto access(int* first, std::size_t i) -> int&
        {
            return first[2 * i];
        }
    };

    struct Padded : OfInts
    {
        using offset_policy = Padded;

        static constexpr auto access(int* first, std::size_t i) -> int&
        {
            return first[i + i / 4096];
        }
    };

    struct Stepped : OfInts
    {
        using offset_policy = Stepped;
        std::size_t step = 1;

        auto access(int* first, std::size_t i) const -> int&
        {
            return first[step * i];
        }
    };

    //! Its handle is a class, so only the trait can tell that it is plain.
    struct Wrapped : OfInts
    {
        using offset_policy = Wrapped;

        struct data_handle_type
        {
            int* first;

            explicit operator int*() const
            {
                return first;
            }
        };

        static auto access(data_handle_type handle, std::size_t i) -> int&
        {
            return handle.first[i];
        }
    };

    template<typename TPolicy>
    using Span
        = std::experimental::mdspan<int, std::experimental::dextents<int, 1>, std::experimental::layout_right, TPolicy>;
} // namespace policy

template<>
struct alpaka::trait::MdspanPolicy<policy::Wrapped>
{
    static constexpr bool isPlain = true;
    static constexpr std::size_t alignment = 16;
};

TEST_CASE("an mdspan's policy joins by a trait")
{
    alignas(16) std::array values{0, 1, 2, 3};
    policy::Span<policy::Wrapped> const span({values.data()}, 3);
    STATIC_REQUIRE(alignmentOf<AccessorOf<decltype(span)>> == 16);
    CHECK(visited(access(span)) == Ints{0, 1, 2});
}

TEST_CASE("an mdspan whose policy does not index as a pointer is never read as one")
{
    STATIC_REQUIRE(!concepts::View<policy::Span<policy::EverySecond>>);
    STATIC_REQUIRE(!concepts::View<policy::Span<policy::Padded>>);

    auto values = countingInts(6);
    using Span = policy::Span<policy::Stepped>;
    Span const plain(values.data(), 3);
    CHECK(visited(access(plain)) == Ints{0, 1, 2});
    CHECK_THROWS_AS(access(Span(values.data(), plain.mapping(), {{}, 2})), Error);
}

// Older versions of CCCL have neither policy.
#if __has_include(<cuda/std/__mdspan/aligned_accessor.h>) && __has_include(<cuda/__mdspan/restrict_mdspan.h>)
TEST_CASE("aligned_accessor gives its alignment, and a restricted mdspan is a View")
{
    using Shape = cuda::std::dextents<int, 2>;
    using Aligned = cuda::std::aligned_accessor<int, 32>;
    using Right = cuda::std::layout_right;
    alignas(32) std::array values{0, 1, 2, 3, 4, 5};
    cuda::std::mdspan<int, Shape, Right, Aligned> const aligned(values.data(), 2, 3);
    cuda::restrict_mdspan<int, Shape> const restricted(values.data(), 2, 3);
    STATIC_REQUIRE(alignmentOf<AccessorOf<decltype(aligned)>> == 32 && alignmentOf<decltype(restricted)> == 4);
    STATIC_REQUIRE(alignmentOf<cuda::restrict_mdspan<int, Shape, Right, Aligned>> == 32);

    auto const twice = [](auto const& /*acc*/, auto i, auto out) { out[i] *= 2; };
    forEach<TagCpuSerial>(makeQueue<TagCpuSerial>(), restricted, twice, restricted);
    CHECK(visited(slice(aligned, 1, whole)) == Ints{6, 8, 10});
}
#endif
