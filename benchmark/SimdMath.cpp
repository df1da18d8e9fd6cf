// Kernels full of math, branches and random numbers, against AVX2 intrinsics with libmvec.

#if defined(__AVX2__) && defined(__FMA__)

#    include "Host.hpp"

#    include <alpaka/simd.hpp>

#    include <immintrin.h>

namespace
{
    using benchmark::OpenMp;
    namespace math = alpaka::math;
} // namespace

namespace libmvec
{
    [[gnu::const]] auto exp(__m256d x) noexcept -> __m256d __asm__("_ZGVdN4v_exp");
    [[gnu::const]] auto log(__m256d x) noexcept -> __m256d __asm__("_ZGVdN4v_log");
    [[gnu::const]] auto sin(__m256d x) noexcept -> __m256d __asm__("_ZGVdN4v_sin");
    [[gnu::const]] auto pow(__m256d x, __m256d y) noexcept -> __m256d __asm__("_ZGVdN4vv_pow");
    [[gnu::const]] auto log(__m256 x) noexcept -> __m256 __asm__("_ZGVdN8v_logf");
    [[gnu::const]] auto sin(__m256 x) noexcept -> __m256 __asm__("_ZGVdN8v_sinf");
    [[gnu::const]] auto cos(__m256 x) noexcept -> __m256 __asm__("_ZGVdN8v_cosf");
} // namespace libmvec

namespace
{
    constexpr int points = 1 << 16;

    //! Compares `library(queue, out, in)` with `byHand(out, in)`, for inputs from 0.5 to 2.5 in no order.
    void compareOnPoints(benchmark::Compare const& compare, auto const& library, void (*byHand)(double*, double const*))
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto out = benchmark::numbers<double>(points, 3), in = benchmark::numbers<double>(points, 389);
        for(double& value : in)
            value = 0.5 + value / 510;
        compare(
            {[&] { library(queue, out, in); },
             [&] { byHand(out.data(), in.data()); },
             benchmark::sameOutput(out.data(), points, 1e-13)});
    }

    [[gnu::noinline]] void ratesByHand(double* out, double const* in)
    {
#    pragma omp parallel for schedule(static)
        for(int i = 0; i < points; i += 4)
        {
            __m256d const t = _mm256_load_pd(in + i);
            __m256d const hot = _mm256_cmp_pd(t, _mm256_set1_pd(1.5), _CMP_GT_OQ);
            __m256d const rate = libmvec::pow(t, _mm256_set1_pd(0.7)) * libmvec::exp(-2.5 / t);
            _mm256_store_pd(out + i, rate * _mm256_blendv_pd(libmvec::sin(t), libmvec::log(t), hot));
        }
    }

    struct Rates
    {
        void operator()(auto const& acc, auto i, auto out, auto in) const
        {
            auto const t = load(in, i);
            auto const rate = math::pow(acc, t, 0.7) * math::exp(acc, -2.5 / t);
            store(out, i, rate * select(t > 1.5, math::log(acc, t), math::sin(acc, t)));
        }
    };

    //! Solves x exp(x) = a.
    [[gnu::noinline]] void newtonByHand(double* out, double const* in)
    {
#    pragma omp parallel for schedule(static)
        for(int i = 0; i < points; i += 4)
        {
            __m256d const a = _mm256_load_pd(in + i);
            __m256d x = a, open;
            do
            {
                __m256d const e = libmvec::exp(x);
                __m256d const change = (x * e - a) / (e * (1.0 + x));
                x -= change;
                open = _mm256_cmp_pd(_mm256_andnot_pd(_mm256_set1_pd(-0.0), change), _mm256_set1_pd(1e-12), _CMP_GT_OQ);
            } while(_mm256_movemask_pd(open) != 0);
            _mm256_store_pd(out + i, x);
        }
    }

    struct Newton
    {
        void operator()(auto const& acc, auto i, auto out, auto in) const
        {
            auto const a = load(in, i);
            auto x = a, change = a;
            do
            {
                auto const e = math::exp(acc, x);
                change = (x * e - a) / (e * (1 + x));
                x -= change;
            } while(any(math::abs(acc, change) > 1e-12));
            store(out, i, x);
        }
    };

    [[gnu::noinline]] void rootsByHand(double* out, double const* in)
    {
#    pragma omp parallel for schedule(static)
        for(int i = 0; i < points; i += 4)
        {
            __m256d const x = _mm256_load_pd(in + i);
            _mm256_store_pd(out + i, _mm256_sqrt_pd(_mm256_fmadd_pd(x, x, _mm256_set1_pd(1))));
        }
    }

    constexpr std::uint64_t pathSeed = 0x1234'5678'9ABC'DEF0;

    //! The upper and lower halves of the products of eight words.
    inline void multiplyWords(__m256i words, unsigned factor, __m256i& upper, __m256i& lower)
    {
        __m256i const factors = _mm256_set1_epi64x(factor);
        __m256i const even = _mm256_mul_epu32(words, factors);
        __m256i const odd = _mm256_mul_epu32(_mm256_srli_epi64(words, 32), factors);
        upper = _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xAA);
        lower = _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA);
    }

    //! The sum of both normal numbers that two random words give.
    inline auto normalPair(__m256i first, __m256i second) -> __m256
    {
        auto const fraction = [](__m256i word) { return _mm256_cvtepi32_ps(_mm256_srli_epi32(word, 8)) * 0x1p-24F; };
        __m256 const radius = _mm256_sqrt_ps(-2.F * libmvec::log(1.F - fraction(first)));
        __m256 const angle = 2 * std::numbers::pi_v<float> * fraction(second);
        return radius * libmvec::cos(angle) + radius * libmvec::sin(angle);
    }

    [[gnu::noinline]] void pathsByHand(float* ends)
    {
#    pragma omp parallel for schedule(static)
        for(int i = 0; i < points; i += 8)
        {
            __m256 end = _mm256_setzero_ps();
            for(unsigned block = 0; block != 4; ++block)
            {
                __m256i a = _mm256_setzero_si256(), d = a;
                __m256i b = _mm256_set1_epi32(static_cast<int>(0x8000'0000U + (block << 16U)));
                __m256i c = _mm256_add_epi32(_mm256_set1_epi32(i), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
                auto lowerKey = static_cast<unsigned>(pathSeed), upperKey = static_cast<unsigned>(pathSeed >> 32U);
#    pragma GCC unroll 10
                for(int round = 0; round != 10; ++round, lowerKey += 0x9E3779B9U, upperKey += 0xBB67AE85U)
                {
                    __m256i upperOfA, lowerOfA, upperOfC, lowerOfC;
                    multiplyWords(a, 0xD2511F53U, upperOfA, lowerOfA);
                    multiplyWords(c, 0xCD9E8D57U, upperOfC, lowerOfC);
                    a = upperOfC ^ b ^ _mm256_set1_epi32(static_cast<int>(lowerKey));
                    c = upperOfA ^ d ^ _mm256_set1_epi32(static_cast<int>(upperKey));
                    b = lowerOfC;
                    d = lowerOfA;
                }
                end += normalPair(a, b) + normalPair(c, d);
            }
            _mm256_store_ps(ends + i, end);
        }
    }

    void comparePaths(benchmark::Compare const& compare)
    {
        auto const queue = alpaka::makeQueue<OpenMp>();
        auto ends = benchmark::numbers<float>(points, 3);
        auto const walk = [](auto const&, auto i, auto out)
        {
            alpaka::Pack<float, i.size()> end{};
            for(auto const& step : alpaka::rand::normals<float, 16>(pathSeed, i, 0))
                end += step;
            store(out, i, end);
        };
        compare(
            {[&] { alpaka::forEachSimd<OpenMp, float>(queue, points, walk, ends); },
             [&] { pathsByHand(ends.data()); },
             benchmark::sameOutput(ends.data(), points, 1e-5)});
    }

    template<typename TKernel>
    constexpr auto launchInLanes = [](auto const& queue, auto& out, auto const& in)
    { alpaka::forEachSimd<OpenMp, double>(queue, points, TKernel{}, out, in); };

    constexpr auto plainRoots = [](auto const& queue, auto& out, auto const& in)
    {
        auto const root = [](auto const& acc, int i, auto y, auto x) { y[i] = math::sqrt(acc, 1 + x[i] * x[i]); };
        alpaka::forEach<OpenMp>(queue, points, root, out, in);
    };

    benchmark::Case const rates{
        "simd reaction rates",
        1.1,
        [](auto const& compare) { compareOnPoints(compare, launchInLanes<Rates>, ratesByHand); }};
    benchmark::Case const newton{
        "simd Newton's method",
        1.15,
        [](auto const& compare) { compareOnPoints(compare, launchInLanes<Newton>, newtonByHand); }};
    benchmark::Case const paths{"simd Brownian paths", 1.2, comparePaths};
    benchmark::Case const roots{
        "sqrt in a plain forEach",
        1.05,
        [](auto const& compare) { compareOnPoints(compare, plainRoots, rootsByHand); }};
} // namespace

#endif
