// Results that -ffast-math and -fno-rtti could spoil. `script/check headers` builds this with both, and runs it.

#include <alpaka/alpaka.hpp>

namespace
{
    int failures = 0;

    void expect(bool holds, char const* promise)
    {
        if(!holds)
            std::printf("failed: %s\n", promise);
        failures += holds ? 0 : 1;
    }

    //! Whether each quarter of the range gets its share, and nothing lies outside.
    template<typename T>
    auto isUniform(T from, T to) -> bool
    {
        T const volatile low = from;
        T const volatile high = to;
        alpaka::rand::Philox4x32x10 engine(1);
        alpaka::rand::UniformReal<T> const uniform(low, high);
        std::array<int, 4> counts{};
        for(int i = 0; i != 4000; ++i)
        {
            long double const volatile value = uniform(engine);
            if(value < low || value >= high)
                return false;
            long double const volatile width = static_cast<long double>(high) - low;
            ++counts.at(static_cast<std::size_t>(4 * (value - low) / width));
        }
        return std::ranges::all_of(counts, [](int count) { return count > 900 && count < 1100; });
    }

    struct ReadsPastTheEnd
    {
        void operator()(auto const& /*acc*/, int i, auto values) const
        {
            values[i + 1] = 0;
        }
    };

    auto errorOfKernel() -> std::string
    {
        std::vector<int> values(1);
        try
        {
            auto const queue = alpaka::makeQueue<alpaka::TagCpuSerial>();
            alpaka::forEach<alpaka::TagCpuSerial>(queue, 1, ReadsPastTheEnd{}, values);
        }
        catch(std::exception const& error)
        {
            return error.what();
        }
        return "";
    }
} // namespace

auto main() -> int
{
    expect(isUniform(-3e38F, 3e38F), "floats are uniform on a range wider than the largest");
    expect(isUniform(1e38F, 3e38F), "floats are uniform near the largest");
    expect(isUniform(-2.F, 5.F), "floats are uniform on a small range");
    expect(isUniform(-8e307, 8e307), "doubles are uniform on a wide range");

    float const volatile large = 1e30F;
    auto const quotient = alpaka::Complex<float>(large, 2 * large) / alpaka::Complex<float>(3 * large, 4 * large);
    expect(abs(quotient - alpaka::Complex<float>(0.44F, 0.08F)) < 1e-6F, "a complex quotient squares nothing");

    expect(errorOfKernel().find("::ReadsPastTheEnd, at ") != std::string::npos, "an error names its kernel");
    using Acc = alpaka::AccCpuSerial<alpaka::DimInt<2>, unsigned long>;
    expect(alpaka::getAccName<Acc>() == "AccCpuSerial<2,unsigned long>", "an accelerator's name is as with RTTI");
    return failures;
}
