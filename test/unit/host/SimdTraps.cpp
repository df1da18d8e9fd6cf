// Packs raise no floating-point exception that their numbers do not. `script/check simd aarch64` runs this optimised,
// and for the other instruction sets.

#include "Test.hpp"

#include <alpaka/simd.hpp>

#include <cfenv>
#include <iomanip>

namespace traps
{
    namespace math = alpaka::math;
    using alpaka::convert;
    using alpaka::Pack;
    constexpr math::MathStdLib context;
    constexpr int watched = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    constexpr std::size_t mostLanes = 16;

    template<typename T>
    using Row = std::array<T, mostLanes>;

    //! Takes a result, so that the compiler has to compute it within the call.
    template<typename T>
    void keep(T result)
    {
        asm volatile("" : : "r"(&result) : "memory");
    }

    //! Calls `TFunction` on the first `N` values as packs, or for 0 on the first as numbers.
    template<typename T, std::size_t N, typename TFunction>
    [[gnu::noinline]] void callOn(T const* x, T const* y)
    {
        if constexpr(N == 0)
            keep(TFunction{}(*x, *y));
        else
        {
            Pack<T, N> a, b;
            std::copy_n(x, N, a.values);
            std::copy_n(y, N, b.values);
            keep(TFunction{}(a, b));
        }
    }

    template<typename T>
    struct Operation
    {
        using Call = void (*)(T const*, T const*);

        char const* name;
        int arity;
        //! IEEE 754 lets `<` raise "invalid" for NaN. Whether it does so for numbers is up to the compiler.
        bool orders;
        Call onNumbers;
        std::vector<Call> onPacks;
        bool (*isDefinedFor)(T x) = [](T) { return true; };

        template<std::size_t... Ns, typename TFunction>
        static auto of(char const* name, int arity, bool orders, TFunction /*function*/) -> Operation
        {
            return {name, arity, orders, callOn<T, 0, TFunction>, {callOn<T, Ns, TFunction>...}};
        }

        template<typename TInteger, std::size_t... Ns>
        static auto toInteger(char const* name) -> Operation
        {
            using Limits = std::numeric_limits<TInteger>;
            auto result = of<Ns...>(name, 1, false, [](auto x, auto /*y*/) { return convert<TInteger>(x); });
            result.isDefinedFor = [](T x) { return x >= T(Limits::min()) && x < T(Limits::max()); };
            return result;
        }

        static auto raisedBy(Call call, T const* x, T const* y) -> int
        {
            if(std::fetestexcept(watched) != 0)
                std::feclearexcept(watched);
            call(x, y);
            return std::fetestexcept(watched);
        }

        //! What some width raises beyond the numbers, with `x` and `y` in all lanes or beside ordinary ones.
        [[nodiscard]] auto surplus(T x, T y) const -> int
        {
            if(!isDefinedFor(x))
                return 0;
            Row<T> a, b;
            a.fill(x);
            b.fill(y);
            int allowed = raisedBy(onNumbers, &x, &y) | (orders && std::isunordered(x, y) ? FE_INVALID : 0);
            int found = 0;
            for(auto const call : onPacks)
                found |= raisedBy(call, a.data(), b.data()) & ~allowed;
            a[0] = b[0] = T(0.75);
            allowed |= raisedBy(onNumbers, a.data(), b.data());
            for(auto const call : onPacks)
                found |= raisedBy(call, a.data(), b.data()) & ~allowed;
            return found;
        }
    };

    //! Special values, and at least `count` magnitudes from the whole range.
    template<typename T>
    auto samples(int count) -> std::vector<T>
    {
        using Limits = std::numeric_limits<T>;
        std::vector<T> values{0, 0.5, 1, 2, 2.5, 3, 87, 100, 708, 1000, 3e9, 1e19};
        values.insert(values.end(), {Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity()});
        values.insert(values.end(), {std::nextafter(T(1), T(0)), std::nextafter(T(1), T(2))});
        double const step = 2.0 * Limits::max_exponent / count;
        for(int i = 1; i != count; ++i)
            values.push_back(static_cast<T>(std::exp2(Limits::max_exponent - i * step)));
        for(std::size_t i = values.size(); i-- != 0;)
            values.push_back(-values[i]);
        values.push_back(Limits::quiet_NaN());
        return values;
    }

    template<typename T>
    auto operations() -> std::vector<Operation<T>>
    {
        constexpr auto width = alpaka::detail::registerBytes / sizeof(T);
#define ROW(arity, orders, ...)                \
    Operation<T>::template of<2, 3, 4, width>( \
        #__VA_ARGS__,                          \
        arity,                                 \
        orders,                                \
        [](auto x, [[maybe_unused]] auto y) { return __VA_ARGS__; }),
#define WHOLE(arity, ...)             \
    Operation<T>::template of<width>( \
        #__VA_ARGS__,                 \
        arity,                        \
        false,                        \
        [](auto x, [[maybe_unused]] auto y) { return __VA_ARGS__; }),
#define ONE(name) WHOLE(1, math::name(context, x))
#define TWO(name) WHOLE(2, math::name(context, x, y))
#define TO(TInteger) Operation<T>::template toInteger<TInteger, 2, 3, width>(#TInteger),
#define ANY_WIDTH(name) ROW(1, false, math::name(context, x))
        // clang-format off
        return {
            ONE(acos) ONE(acosh) ONE(asin) ONE(asinh) ONE(atan) ONE(atanh) ONE(cbrt) ONE(cos) ONE(cosh) ONE(erf)
            ONE(erfc) ONE(exp) ONE(exp2) ONE(expm1) ONE(log10) ONE(log1p) ONE(log2) ONE(sin) ONE(sinh) ONE(tan)
            ONE(tanh) ONE(arg) ONE(lgamma) ONE(tgamma) ONE(lround) ONE(llround) ONE(round) ONE(ceil) ONE(trunc) ONE(abs)
            TWO(atan2) TWO(hypot) TWO(pow) TWO(fmod) TWO(remainder) TWO(copysign)
            ANY_WIDTH(log) ANY_WIDTH(floor) ANY_WIDTH(sqrt) ANY_WIDTH(rsqrt)
            ANY_WIDTH(isfinite) ANY_WIDTH(isinf) ANY_WIDTH(isnan)
            ROW(2, false, math::fma(context, x, y, x))
            ROW(2, true, math::min(context, x, y))
            ROW(2, true, math::max(context, x, y))
            ROW(2, false, x + y) ROW(2, false, x - y) ROW(2, false, x * y) ROW(2, false, x / y) ROW(2, false, -y / (1 / x))
            ROW(2, false, x == y) ROW(2, true, x < y) ROW(2, true, x >= 1e300) ROW(1, false, x * 1e-50)
            ROW(1, false, convert<float>(x)) ROW(1, false, convert<double>(x))
            TO(std::uint8_t) TO(int) TO(unsigned) TO(std::int64_t) TO(std::uint64_t)};
        // clang-format on
#undef ANY_WIDTH
#undef TO
#undef TWO
#undef ONE
#undef WHOLE
#undef ROW
    }

    TEMPLATE_TEST_CASE("operations on packs raise only what they raise on numbers", "", float, double)
    {
        auto const singles = samples<TestType>(500), pairs = samples<TestType>(16);
        std::vector<TestType> const unused{1};
        for(auto const& operation : operations<TestType>())
        {
            std::ostringstream surplus;
            for(auto const x : operation.arity == 1 ? singles : pairs)
                for(auto const y : operation.arity == 1 ? unused : pairs)
                    if(int const flags = operation.surplus(x, y); flags != 0 && surplus.tellp() < 200)
                        surplus << std::setprecision(9) << x << ", " << y << " raise " << flags << "; ";
            INFO(operation.name << ": " << surplus.str());
            CHECK(surplus.str().empty());
        }
    }

    struct DivideRow
    {
        void operator()(auto const& /*acc*/, auto at, auto out, auto a, auto b) const
        {
            auto const index = at.indices();
            auto const quotient = load(a, at) / gather(b, index);
            auto const noise = alpaka::rand::normals<float, 2>(1, at, 0)[1];
            store(out, at, quotient + 0 * noise + convert<float>((index + 1) / (index + 1) - 1));
        }
    };

    TEST_CASE("the end of a row raises nothing in lanes that it lacks")
    {
        using Tag = alpaka::TagCpuSerial;
        auto const queue = alpaka::makeQueue<Tag>();
        for(std::size_t n = 1; n != 2 * mostLanes; ++n)
        {
            std::vector<float> out(n), a(n, 3), b(n, 2);
            std::feclearexcept(watched);
            alpaka::forEachSimd<Tag, float>(queue, n, DivideRow{}, out, a, b);
            CHECK(std::fetestexcept(watched) == 0);
            CHECK(out == std::vector<float>(n, 1.5F));
        }
    }

    TEMPLATE_TEST_CASE("a sum of lanes adds no lane twice", "", float, double)
    {
        auto const add = [](auto x, auto /*y*/) { return alpaka::sum(x); };
        auto const sums = Operation<TestType>::template of<2, 4, mostLanes>("sum", 1, false, add);
        for(std::size_t lane = 0; lane != mostLanes; ++lane)
            for(auto const call : sums.onPacks)
            {
                Row<TestType> row{};
                row[lane] = std::numeric_limits<TestType>::max();
                CHECK(sums.raisedBy(call, row.data(), row.data()) == 0);
            }
    }
} // namespace traps
