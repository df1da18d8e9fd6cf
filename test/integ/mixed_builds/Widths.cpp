// Compiled twice, for SSE2 and with WIDE for AVX2, without optimisation. Both launch the same kernels, and each must
// get the code of its own instruction set.

#include <alpaka/collective.hpp>
#include <alpaka/simd.hpp>

using Tag = alpaka::TagCpuSerial;

struct NoteLanes
{
    void operator()(auto const& /*acc*/, auto lanes, std::size_t* widest) const
    {
        *widest = std::max(*widest, lanes.size());
    }
};

struct NoteWidth
{
    template<typename TAcc>
    void operator()(TAcc const& /*acc*/, int /*index*/, std::size_t* width) const
    {
        *width = alpaka::simdWidth<TAcc, float>;
    }
};

struct Names
{
    void const* width;
    void (*sine)();
    void (*sum)();
};

namespace
{
    auto launchesWith(std::size_t lanes) -> bool
    {
        auto const queue = alpaka::makeQueue<Tag>();
        std::size_t ofSimd = 0, ofIndex = 0, ofBlock = 0;
        alpaka::forEachSimd<Tag, float>(queue, 100, NoteLanes{}, &ofSimd);
        alpaka::forEach<Tag>(queue, 1, NoteWidth{}, &ofIndex);
        alpaka::forEachBlock<Tag>(queue, 1, NoteWidth{}, &ofBlock);
        std::printf("%zu lanes expected; the launches have %zu, %zu and %zu\n", lanes, ofSimd, ofIndex, ofBlock);
        return ofSimd == lanes && ofIndex == lanes && ofBlock == lanes;
    }

    auto names() -> Names
    {
        using Floats = alpaka::Pack<float, 4>;
        Floats (*const sine)(alpaka::math::MathStdLib const&, Floats) = alpaka::math::sin;
        float (*const sum)(Floats const&) = alpaka::sum;
        return {&alpaka::simdWidth<Tag, float>, reinterpret_cast<void (*)()>(sine), reinterpret_cast<void (*)()>(sum)};
    }
} // namespace

//! Its Pack shows that the type is the same in both files.
auto wideAgrees(alpaka::Pack<float, 8> counting, Names const& others) -> bool;

#if defined(WIDE)
auto wideAgrees(alpaka::Pack<float, 8> counting, Names const& others) -> bool
{
    auto const own = names();
    return launchesWith(8) && sum(counting) == 36 && own.width != others.width && own.sine != others.sine
        && own.sum != others.sum;
}
#else
auto main() -> int
{
    if(!__builtin_cpu_supports("avx2"))
        return 77;
    return launchesWith(4) && wideAgrees({1, 2, 3, 4, 5, 6, 7, 8}, names()) ? 0 : 1;
}
#endif
