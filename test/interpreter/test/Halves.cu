// Conversions to and from half precision. NVIDIA's headers also have them for the host, which gives the expected
// values.

#include "Support.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <array>
#include <bit>
#include <climits>
#include <cmath>

namespace test::halves
{
    __host__ __device__ auto bitsOf(__half value) -> unsigned
    {
        return __half_raw(value).x;
    }

    __host__ __device__ auto bitsOf(__nv_bfloat16 value) -> unsigned
    {
        return __nv_bfloat16_raw(value).x;
    }

    //! What becomes of 16 bits when they are widened, and of the numbers around them when those are narrowed.
    struct Outcomes
    {
        static constexpr int neighbours = 4;
        float widened[2];
        unsigned narrowed[neighbours][10];

        __host__ __device__ void compute(unsigned short bits)
        {
            widened[0] = __half2float(__half_raw{bits});
            widened[1] = __bfloat162float(__nv_bfloat16_raw{bits});
            for(int step = 0; step != neighbours; ++step)
            {
                // Quarters of the distance to the next value, so the tie too.
                auto const half = advanced(widened[0], step << 11);
                auto const brain = advanced(widened[1], step << 14);
                unsigned const results[]
                    = {bitsOf(__float2half_rn(half)),
                       bitsOf(__float2half_rz(half)),
                       bitsOf(__float2half_rd(half)),
                       bitsOf(__float2half_ru(half)),
                       bitsOf(__float2half_rn(brain)),
                       bitsOf(__float2half_ru(brain)),
                       bitsOf(__float2bfloat16_rn(brain)),
                       bitsOf(__float2bfloat16_rz(brain)),
                       bitsOf(__float2bfloat16_rd(brain)),
                       bitsOf(__float2bfloat16_ru(brain))};
                memcpy(narrowed[step], results, sizeof(results));
            }
            for(auto& value : widened)
                value = value == value ? value : 42;
        }

    private:
        __host__ __device__ static auto advanced(float value, int units) -> float
        {
            if(value != value)
                return value;
            int bits = 0;
            memcpy(&bits, &value, sizeof(bits));
            bits += units;
            memcpy(&value, &bits, sizeof(bits));
            return value;
        }
    };

    __global__ void convertAll(Outcomes* outcomes)
    {
        auto const bits = blockIdx.x * blockDim.x + threadIdx.x;
        outcomes[bits].compute(static_cast<unsigned short>(bits));
    }

    __global__ void otherForms(Findings* findings)
    {
        auto const pair = __floats2half2_rn(opaque(1.0F), opaque(-2.0F));
        EXPECT(bitsOf(pair.x), 0x3C00);
        EXPECT(bitsOf(pair.y), 0xC000);
        EXPECT(__half22float2(pair).y, -2.0F);
        auto const brainPair = __floats2bfloat162_rn(opaque(1.0F), opaque(-2.0F));
        EXPECT(bitsOf(brainPair.x), 0x3F80);
        EXPECT(bitsOf(brainPair.y), 0xC000);
        EXPECT(__bfloat1622float2(brainPair).y, -2.0F);

        // By way of a float, these would round twice and go down.
        EXPECT(bitsOf(__double2half(opaque(1 + 0x1p-11 + 0x1p-40))), 0x3C01);
        EXPECT(bitsOf(__double2bfloat16(opaque(1 + 0x1p-8 + 0x1p-40))), 0x3F81);
        EXPECT(bitsOf(__ll2bfloat16_rn(opaque((1LL << 60) + (1LL << 52) + 1))), 0x5D81);

        EXPECT(bitsOf(__int2half_rn(opaque(2049))), 0x6800);
        EXPECT(bitsOf(__int2half_ru(opaque(2049))), 0x6801);
        EXPECT(bitsOf(__short2half_rd(opaque<short>(-2049))), 0xE801);
        EXPECT(bitsOf(__uint2half_rn(opaque(65520U))), 0x7C00);
        EXPECT(bitsOf(__ull2half_rz(opaque(ULLONG_MAX))), 0x7BFF);
        EXPECT(__half2int_rn(__float2half(opaque(2.5F))), 2);
        EXPECT(__half2short_rz(__float2half(opaque(60000.0F))), SHRT_MAX);
        EXPECT(__half2uint_rd(__float2half(opaque(-1.0F))), 0);
        EXPECT(__half2ll_rz(__float2half(opaque(NAN))), LLONG_MIN);
        EXPECT(__bfloat162int_rd(__float2bfloat16(opaque(-0.5F))), -1);
        EXPECT(bitsOf(hrint(__float2half(opaque(-0.5F)))), 0x8000);
        EXPECT(bitsOf(hceil(__float2bfloat16(opaque(1.5F)))), 0x4000);

#if __CUDA_ARCH__ >= 800
        unsigned limited = 0;
        asm("cvt.rn.relu.satfinite.f16x2.f32 %0, %1, %2;" : "=r"(limited) : "f"(INFINITY), "f"(-1.0F));
        EXPECT(limited, 0x7BFF'0000);
#endif
    }

    DEVICE_TEST("every half widens exactly, and its neighbours narrow as on the host", "[halves]")
    {
        constexpr unsigned count = 1U << 16;
        Managed<Outcomes> const outcomes(count);
        convertAll<<<count / 256, 256>>>(outcomes.data());
        auto const found = outcomes.values();
        std::vector<unsigned> differing;
        for(unsigned bits = 0; bits != count; ++bits)
        {
            using Words = std::array<unsigned, sizeof(Outcomes) / sizeof(unsigned)>;
            Outcomes expected{};
            expected.compute(static_cast<unsigned short>(bits));
            if(std::bit_cast<Words>(expected) != std::bit_cast<Words>(found[bits]) && differing.size() < 8)
                differing.push_back(bits);
        }
        CHECK(differing == std::vector<unsigned>{});
    }

    DEVICE_TEST("pairs, doubles and integers convert to halves with one rounding", "[halves]")
    {
        checkKernel(otherForms);
    }
} // namespace test::halves
