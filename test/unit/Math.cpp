// Math functions, Complex and bit intrinsics, against the standard library.

#include "Launching.hpp"

#include <bit>
#include <complex>
#include <iomanip>

namespace math = alpaka::math;
using alpaka::Complex;

namespace
{
    constexpr math::MathStdLib onHost;

    //! Zeros, infinities and NaN, both sides of the branch points, and magnitudes at which squares leave the range.
    template<typename T>
    auto samples() -> std::vector<T>
    {
        using Limits = std::numeric_limits<T>;
        std::vector<T> values{Limits::quiet_NaN()};
        for(double const x : {0.0, 1e-30, 1e-4, 0.3, 0.5, 1.0, 1.25, 2.5, 40.0, 1e25, double{Limits::infinity()}})
            values.insert(values.end(), {T(x), -T(x)});
        return values;
    }

    //! The same NaN, infinity or signed zero, or a number within `tolerance`.
    auto agree(double a, double b, double tolerance, bool signMatters = true) -> bool
    {
        if(std::isnan(a) || std::isnan(b))
            return std::isnan(a) && std::isnan(b);
        if(!signMatters)
            return agree(std::fabs(a), std::fabs(b), tolerance);
        if(a == b)
            return std::signbit(a) == std::signbit(b);
        return std::isfinite(b) && std::fabs(a - b) <= tolerance;
    }

    // clang-format off
#define OF_ONE(ROW) \
    ROW(abs) ROW(acos) ROW(acosh) ROW(asin) ROW(asinh) ROW(atan) ROW(atanh) ROW(cbrt) ROW(ceil) ROW(cos) ROW(cosh) \
    ROW(erf) ROW(exp) ROW(floor) ROW(isfinite) ROW(isinf) ROW(isnan) ROW(log) ROW(log10) ROW(log2) ROW(round) \
    ROW(sin) ROW(sinh) ROW(sqrt) ROW(tan) ROW(tanh) ROW(trunc) \
    ROW(erfc) ROW(exp2) ROW(expm1) ROW(lgamma) ROW(log1p) ROW(tgamma)
#define OF_TWO(ROW) \
    ROW(atan2) ROW(copysign) ROW(fmod) ROW(hypot) ROW(pow) ROW(remainder)
#define OF_COMPLEX(ROW) \
    ROW(acos) ROW(acosh) ROW(asin) ROW(asinh) ROW(atan) ROW(atanh) ROW(cos) ROW(cosh) ROW(exp) ROW(log) ROW(sin) \
    ROW(sinh) ROW(sqrt) ROW(tan) ROW(tanh)
    // clang-format on

    constexpr int resultCount = 49;

    //! Not inlined, so that all CPU back-ends share one copy.
    template<typename TContext, typename T>
    [[gnu::noinline]] ALPAKA_FN_ACC void computeAll(TContext const& context, T x, T y, double* out)
    {
#define ONE(name) *out++ = math::name(context, x);
#define TWO(name) *out++ = math::name(context, x, y);
        OF_ONE(ONE)
        OF_TWO(TWO)
        ONE(rsqrt)
        TWO(min)
        TWO(max)
#undef ONE
#undef TWO
        bool const small = math::abs(context, x) < 100;
        T sine;
        T cosine;
        math::sincos(context, x, sine, cosine);
        *out++ = sine;
        *out++ = cosine;
        *out++ = math::fma(context, x, y, x);
        *out++ = small ? math::lround(context, x) : 0;
        *out++ = small ? math::llround(context, x) : 0;
        *out++ = small ? math::arg(context, x) : 0;
        *out++ = math::conj(context, x).real();
    }

    template<typename T>
    auto expectAll(T x, T y) -> std::vector<double>
    {
        bool const small = std::abs(x) < 100;
#define ONE(name) double(std::name(x)),
#define TWO(name) double(std::name(x, y)),
        return {
            OF_ONE(ONE) OF_TWO(TWO) 1 / std::sqrt(x),
            std::fmin(x, y),
            std::fmax(x, y),
            std::sin(x),
            std::cos(x),
            std::fma(x, y, x),
            double(small ? std::lround(x) : 0),
            double(small ? std::llround(x) : 0),
            small ? std::arg(x) : 0,
            x};
#undef ONE
#undef TWO
    }

    struct ComputeAll
    {
        template<typename TAcc, typename TIn>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int i, TIn in, double* out) const
        {
            alpaka::concepts::ImplementationBase<math::ConceptMathSin, TAcc> const context;
            double const x = in[i / in.size()];
            double const y = in[i % in.size()];
            out += i * (2 * resultCount + 4);
            computeAll(context, x, y, out);
            computeAll(context, float(x), float(y), out + resultCount);
            out += 2 * resultCount;
            auto const turn = math::exp(acc, Complex<double>(0, math::constants::pi))
                * math::sqrt(acc, Complex<float>(-4).real() + 8);
            auto const bits = static_cast<std::uint64_t>(i) << (i % 56);
            *out++ = math::abs(acc, turn / Complex<double>(0, 1) - Complex<double>(0, 2)) < 1e-12
                && math::cos(acc, math::constants::pi) < 0;
            *out++ = alpaka::popcount(acc, bits) + 100 * alpaka::popcount(acc, static_cast<std::uint32_t>(~bits));
            *out++ = alpaka::ffs(acc, static_cast<std::int64_t>(bits));
            *out++ = alpaka::ffs(acc, static_cast<std::int32_t>(bits));
        }
    };

    template<typename T>
    void checkResults(double const* results, T x, T y)
    {
        auto const expected = expectAll(x, y);
        for(std::size_t row = 0; row != expected.size(); ++row)
        {
            // GPUs promise a few units in the last place. fmin and fmax may give either of two zeros.
            // Near the zeros of lgamma, only its absolute error is small.
            auto const scale = std::fmax(std::fabs(expected[row]), row == 30 ? 1 : 0);
            auto const tolerance = 8 * std::numeric_limits<T>::epsilon() * scale + 1e-44;
            bool const anyZero = x == 0 && y == 0 && (row == 40 || row == 41);
            if(!agree(results[row], expected[row], tolerance, !anyZero))
                FAIL_CHECK(
                    "row " << row << " at " << x << ", " << y << ": " << results[row] << " for " << expected[row]);
        }
    }

    void checkAllResults(std::vector<double> const& results)
    {
        auto const in = samples<double>();
        auto const lowest = [](auto bits) { return bits == 0 ? 0 : std::countr_zero(bits) + 1; };
        for(std::size_t i = 0; i != in.size() * in.size(); ++i)
        {
            auto const* const own = &results[i * (2 * resultCount + 4)];
            checkResults(own, in[i / in.size()], in[i % in.size()]);
            checkResults<float>(own + resultCount, in[i / in.size()], in[i % in.size()]);
            std::uint64_t const bits = i << (i % 56);
            int const count = std::popcount(bits) + 100 * std::popcount(std::uint32_t(~bits));
            alpaka::test::Ints const rest(own + 2 * resultCount, own + 2 * resultCount + 4);
            REQUIRE(rest == alpaka::test::Ints{1, count, lowest(bits), lowest(std::uint32_t(bits))});
        }
    }

    template<typename T>
    void checkComplex(char const* what, std::complex<T> z, std::complex<T> got, std::complex<T> expected)
    {
        auto const part = [&](T a, T b, T other)
        {
            auto const size = std::isfinite(other) ? std::hypot(double{b}, double{other}) : std::fabs(b);
            // C leaves a sign open where an argument has NaN, or where it takes the sine of infinity.
            bool const signOpen = std::isnan(z.real()) || std::isnan(z.imag()) || std::isnan(other)
                || (std::isinf(z.real()) && std::isinf(z.imag()) && b == 0);
            return agree(a, b, 8 * std::numeric_limits<T>::epsilon() * size + 1e-44, !signOpen);
        };
        if(!part(got.real(), expected.real(), expected.imag()) || !part(got.imag(), expected.imag(), expected.real()))
            FAIL_CHECK(what << z << " gives " << got << " for " << expected);
    }

    struct ByTrait
    {
        int value;
    };

    struct ByLookup
    {
        friend auto sqrt(ByLookup) -> int
        {
            return 1;
        }

        friend auto min(ByLookup, int) -> int
        {
            return 2;
        }

        friend void sincos(ByLookup const&, ByLookup& sine, ByLookup&)
        {
            sine.touched = true;
        }

        bool touched = false;
    };
} // namespace

template<typename TContext, typename TExponent>
struct alpaka::math::trait::Pow<TContext, ByTrait, TExponent, std::enable_if_t<std::is_integral_v<TExponent>>>
{
    auto operator()(TContext const& context, ByTrait const& base, TExponent exponent)
    {
        return math::pow(context, base.value, exponent);
    }
};

BACKEND_TEST("math functions and bit intrinsics give what the standard library gives")
{
    auto const queue = alpaka::makeQueue<TestType>();
    auto const in = alpaka::makeBuf(queue, samples<double>());
    std::vector<double> results(in.size() * in.size() * (2 * resultCount + 4));
    auto out = alpaka::makeBuf(queue, results);
    alpaka::forEach<TestType>(queue, int(in.size() * in.size()), ComputeAll{}, in, out.data());
    alpaka::memcpy(queue, results, out);
    checkAllResults(results);
}

TEST_CASE("math functions have the result types of <cmath>")
{
#define KEEPS_TYPE(name)                                                                        \
    static_assert(std::is_same_v<decltype(math::name(onHost, 1.F)), decltype(std::name(1.F))>); \
    static_assert(std::is_same_v<decltype(math::name(onHost, 1)), decltype(std::name(1))>);
    OF_ONE(KEEPS_TYPE)
    static_assert(std::is_same_v<decltype(math::rsqrt(onHost, 1.F) + math::min(onHost, 1.F, 2.F)), float>);
    static_assert(std::is_same_v<decltype(math::max(onHost, 1, 2L)), long>);
    static_assert(math::constants::pi_v<float> == float(math::constants::pi));
    CHECK(math::max(onHost, 1, 2.5F) == 2.5);
    CHECK(math::min(onHost, -1, 3L) == -1);
    CHECK(math::abs(onHost, 3'000'000'000U) == 3'000'000'000U);
    CHECK(math::abs(onHost, std::int64_t{-5}) == 5);
    CHECK(math::pow(onHost, 2.F, 3) == 8);
}

TEST_CASE("other types reach math functions through a trait or by lookup")
{
    using Context
        = alpaka::interface::ImplementationBase<math::ConceptMathAbs, alpaka::test::Acc1<alpaka::TagCpuSerial>>;
    CHECK(math::trait::Abs<Context, float>{}(math::MathStdLib{}, -2.F) == 2);
    CHECK(math::floor(math::MathUniformCudaHipBuiltIn{}, 2.5) == 2);
    CHECK(math::pow(onHost, ByTrait{3}, 2) == 9);
    CHECK(math::sqrt(onHost, ByLookup{}) == 1);
    CHECK(math::min(onHost, ByLookup{}, 0) == 2);
    CHECK(math::abs(onHost, std::complex<double>(3, 4)) == 5);
    ByLookup sine;
    math::sincos(onHost, sine, sine, sine);
    CHECK(sine.touched);
}

// hipcc swaps std::complex's functions for textbook formulas, which are no reference at NaN and infinity.
#if !defined(__HIP__)
TEMPLATE_TEST_CASE("Complex functions agree with std::complex, in the host's form and in the GPU's", "", float, double)
{
    using Std = std::complex<TestType>;
    using Own = Complex<TestType>;

    struct Row
    {
        char const* name;
        Std (*expected)(Std const&);
        Own (*onHost)(Own const&);
        Own (*onGpu)(Own const&);
    };

#    define COMPLEX_ROW(name) \
        {#name, [](Std const& z) { return std::name(z); }, alpaka::name, alpaka::detail::formula::name},
    Row const rows[] = {OF_COMPLEX(COMPLEX_ROW)};
    for(auto const x : samples<TestType>())
        for(auto const y : samples<TestType>())
        {
            Std const z(x, y);
            Own const own = z;
            for(auto const& row : rows)
            {
                checkComplex<TestType>(row.name, z, row.onHost(own), row.expected(z));
                checkComplex<TestType>(row.name, z, row.onGpu(own), row.expected(z));
            }
            checkComplex<TestType>("abs, arg", z, {math::abs(onHost, own), math::arg(onHost, own)}, {abs(z), arg(z)});
            checkComplex<TestType>("conj", z, math::conj(onHost, own), conj(z));
            checkComplex<TestType>("proj", z, proj(own), proj(z));
            checkComplex<TestType>("log10", z, log10(own), log10(z));
        }
}
#endif

TEST_CASE("Complex arithmetic agrees with std::complex, but a product is the plain formula")
{
    using Std = std::complex<double>;
    constexpr double inf = std::numeric_limits<double>::infinity();
    double const parts[] = {0.0, -0.0, 1.5, -4.0, inf, -inf, std::nan("")};
    for(int i = 0; i != 7 * 7 * 7 * 7; ++i)
    {
        Std const a(parts[i % 7], parts[i / 7 % 7]);
        Std const b(parts[i / 49 % 7], parts[i / 343]);
        Complex const own = a;
        double const x = b.real();
        CAPTURE(b);
#define CHECK_OPERATOR(op)                                   \
    checkComplex<double>(#op, a, own op Complex(b), a op b); \
    checkComplex<double>(#op " real", a, own op x, a op x);  \
    checkComplex<double>("real " #op, a, x op own, x op a);  \
    checkComplex<double>(#op "=", a, Complex(own) op## = b, a op b)
        CHECK_OPERATOR(+);
        CHECK_OPERATOR(-);
        Std const product(a.real() * x - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * x);
        checkComplex<double>("*", a, own * Complex(b), product);
        checkComplex<double>("*=", a, Complex(own) *= b, product);
        checkComplex<double>("* real", a, own * x, a * x);
        checkComplex<double>("real *", a, x * own, x * a);
        CHECK_OPERATOR(/);
        REQUIRE((own == b) == (a == b));
    }

    Std const z(1.5, -0.75);
    Complex const own = z;
    checkComplex<double>("pow", z, math::pow(onHost, own, own), pow(z, z));
    checkComplex<double>("pow of real", z, pow(2.0, own), pow(2.0, z));
    checkComplex<double>("pow to real", z, pow(Complex<float>(own), 0.5), pow(z, 0.5));
    checkComplex<double>("pow to int", z, pow(own, -3), pow(z, -3));
    checkComplex<double>("pow of 0", z, pow(Complex(0.0), own), pow(Std(0), z));
    checkComplex<double>("rsqrt", z, math::rsqrt(onHost, own), 1.0 / sqrt(z));
    checkComplex<double>("polar", z, alpaka::polar(2.0, 0.5), std::polar(2.0, 0.5));
    checkComplex<double>("large quotient", z, own * 1e200 / (own * 2e200), {0.5, 0});
    static_assert(Complex<float>(1, 2) * Complex<float>(3, 4) / Complex<float>(0, 1) == Complex<float>(10, 5));
    static_assert(
        norm(Complex(3.0, 4.0)) == 25 && sizeof(own) == sizeof(z) && std::is_trivially_copyable_v<Complex<float>>);
}

TEST_CASE("Complex is written and read like std::complex")
{
    std::stringstream text;
    text << std::setw(9) << Complex(1.5, -2.0) << " (3) 4 (5,6";
    CHECK(text.str() == " (1.5,-2) (3) 4 (5,6");
    Complex<double> read[4];
    CHECK(text >> read[0] >> read[1] >> read[2]);
    CHECK(!(text >> read[3]));
    CHECK(std::vector(read, read + 4) == std::vector<Complex<double>>{{1.5, -2}, 3, 4, 0});
    CHECK(std::istringstream("7") >> read[0]);
}
