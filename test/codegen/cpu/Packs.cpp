// Whole packs only: packs.sh expects no scalar arithmetic and no use of the stack.

#include <alpaka/ext/simd/Math.hpp>
#include <alpaka/ext/simd/Memory.hpp>

using Line = alpaka::detail::BasicAccessorFor<float, alpaka::Extents<int, alpaka::dynamic>, alpaka::space::Host>;

namespace
{
    namespace math = alpaka::math;
    constexpr math::MathStdLib context;
    constexpr auto width = alpaka::detail::registerBytes / sizeof(float);

    //! Takes and returns copies, as users write it.
    template<typename T>
    auto improved(T root, T square) -> T
    {
        return 0.5F * (root + square / root);
    }
} // namespace

void iterate(Line const& out, Line const& in, int first)
{
    alpaka::Lanes<int, width> const i{first};
    auto const square = math::abs(context, load(in, i));
    auto root = square;
    auto open = square > 0 && (i.indices() & 1) == 0;
    while(any(open))
    {
        auto const next = improved(root, square);
        open = open && next != root;
        root = select(open, next, root);
    }
    store(out, i, math::min(context, root, math::rsqrt(context, square)));
}

void mixTypes(Line const& out, Line const& in, int first)
{
    alpaka::Lanes<int, width> const i{first};
    auto const wide = alpaka::convert<double>(load(in, i + 1)) * alpaka::convert<double>(i.indices());
    store(out, i, select(wide > 2, math::sqrt(context, wide), -wide));
}
