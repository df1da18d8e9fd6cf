// The corner cases of single instructions. The expected values follow from the PTX ISA.

#include "Support.hpp"

#include <climits>
#include <cmath>

// Defines `name(a, b, c)` as an instruction on 32-bit registers, for those that no intrinsic reaches.
#define DEFINE_INSTRUCTION(name, text)                                           \
    __device__ auto name(unsigned a, unsigned b = 0, unsigned c = 0) -> unsigned \
    {                                                                            \
        unsigned result = 0;                                                     \
        asm(text : "=r"(result) : "r"(a), "r"(b), "r"(c));                       \
        return result;                                                           \
    }

namespace test::arithmetic
{
    DEFINE_INSTRUCTION(addSaturating, "add.sat.s32 %0, %1, %2;")
    DEFINE_INSTRUCTION(subtractSaturating, "sub.sat.s32 %0, %1, %2;")
    DEFINE_INSTRUCTION(shiftLeft, "shl.b32 %0, %1, %2;")
    DEFINE_INSTRUCTION(shiftRightSigned, "shr.s32 %0, %1, %2;")
    DEFINE_INSTRUCTION(shiftRightUnsigned, "shr.u32 %0, %1, %2;")
    DEFINE_INSTRUCTION(extractSigned, "bfe.s32 %0, %1, %2, %3;")
    DEFINE_INSTRUCTION(extractUnsigned, "bfe.u32 %0, %1, %2, %3;")
    DEFINE_INSTRUCTION(insertByte, "bfi.b32 %0, %1, %2, %3, 8;")
    DEFINE_INSTRUCTION(findHighest, "bfind.s32 %0, %1;")
    DEFINE_INSTRUCTION(permute, "prmt.b32 %0, %1, %2, %3;")
    DEFINE_INSTRUCTION(majority, "lop3.b32 %0, %1, %2, %3, 0xE8;")
    DEFINE_INSTRUCTION(saturateToSignedByte, "cvt.sat.s8.s32 %0, %1;")
    DEFINE_INSTRUCTION(saturateToUnsigned, "cvt.sat.u32.s32 %0, %1;")
    DEFINE_INSTRUCTION(isLessAsMask, "set.lt.u32.s32 %0, %1, %2;")
    DEFINE_INSTRUCTION(mixedDotProduct, "dp2a.hi.s32.u32 %0, %1, %2, %3;")
    DEFINE_INSTRUCTION(carryOf, "{ .reg .u32 low; add.cc.u32 low, %1, %2; addc.u32 %0, 0, 0; }")
    DEFINE_INSTRUCTION(borrowOf, "{ .reg .u32 low; sub.cc.u32 low, %1, %2; subc.u32 %0, 0, 0; }")
    DEFINE_INSTRUCTION(
        highOfMultiplyAdd,
        "{ .reg .u32 low; mad.lo.cc.u32 low, %1, %2, %3; madc.hi.u32 %0, %1, %2, 0; }")

    __global__ void integers(Findings* findings)
    {
        EXPECT(opaque(-7) / opaque(2), -3);
        EXPECT(opaque(-7) % opaque(2), -1);
        EXPECT(opaque(7) / opaque(-1), -7);
        EXPECT(opaque(UINT_MAX) / opaque(UINT_MAX), 1);
        EXPECT(opaque(LLONG_MIN) / opaque(3LL), -3'074'457'345'618'258'602);
        EXPECT(__mulhi(opaque(-2), opaque(3)), -1);
        EXPECT(__umulhi(opaque(UINT_MAX), opaque(UINT_MAX)), 0xFFFF'FFFE);
        EXPECT(__mul64hi(opaque(LLONG_MIN), opaque(LLONG_MIN)), 1LL << 62);
        EXPECT(__umul64hi(opaque(ULLONG_MAX), opaque(2ULL)), 1);
        EXPECT(static_cast<long long>(opaque(INT_MIN)) * opaque(2), -(1LL << 32));
        EXPECT(min(opaque(-1), opaque(1)), -1);
        EXPECT(min(opaque(UINT_MAX), opaque(1U)), 1);
        EXPECT(abs(opaque(-5)), 5);
        EXPECT(opaque(UINT_MAX) + opaque(2U) < opaque(2U), true);
        EXPECT(addSaturating(INT_MAX, 1), 0x7FFF'FFFF);
        EXPECT(subtractSaturating(0x8000'0000, 1), 0x8000'0000);
        EXPECT(isLessAsMask(UINT_MAX, 0), UINT_MAX);
        EXPECT(carryOf(UINT_MAX, 1), 1);
        EXPECT(carryOf(UINT_MAX, 0), 0);
        EXPECT(borrowOf(0, 1), UINT_MAX);
        EXPECT(borrowOf(1, 1), 0);
        EXPECT(highOfMultiplyAdd(UINT_MAX, UINT_MAX, UINT_MAX), UINT_MAX);
    }

    __global__ void dotProducts(Findings* findings)
    {
        EXPECT(__dp2a_lo(opaque(0xFFFF'0002U), 0x0102'FF03U, 10U), 2 * 3 + 0xFFFF * 0xFF + 10);
        EXPECT(__dp2a_hi(opaque(0xFFFF'0002U), 0x0102'FF03U, 10U), 2 * 2 + 0xFFFF * 1 + 10);
        EXPECT(__dp2a_lo(opaque(-0x1'0000 + 2), 0x0102'FE03, -10), 2 * 3 + 1 * 2 - 10);
        EXPECT(__dp4a(opaque(0xFF01'0203U), 0xFF02'0304U, 1U), 0xFF * 0xFF + 2 + 6 + 12 + 1);
        EXPECT(__dp4a(opaque(0x01FF'0203), 0x0502'FD04, 1), 5 - 2 - 6 + 12 + 1);
        EXPECT(mixedDotProduct(0xFFFF'0000, 0xFF00'0000, 0), -255U);
    }

    __global__ void bitPatterns(Findings* findings)
    {
        EXPECT(shiftLeft(1, 32), 0);
        EXPECT(shiftRightSigned(0x8000'0000, 100), UINT_MAX);
        EXPECT(shiftRightUnsigned(0x8000'0000, 32), 0);
        EXPECT(__funnelshift_l(opaque(0x8000'0000U), 1, opaque(33U)), 3);
        EXPECT(__funnelshift_rc(opaque(5U), 7, opaque(33U)), 7);
        EXPECT(extractSigned(0x0F00, 8, 4), UINT_MAX);
        EXPECT(extractSigned(0x8000'0000, 28, 8), 0xFFFF'FFF8);
        EXPECT(extractSigned(UINT_MAX, 3, 0), 0);
        EXPECT(extractUnsigned(0x8000'0000, 28, 8), 8);
        EXPECT(insertByte(0xAB, 0x1111'1111, 28), 0xB111'1111);
        EXPECT(findHighest(0xFFFF'FFF0), 3);
        EXPECT(findHighest(UINT_MAX), UINT_MAX);
        EXPECT(permute(0x3322'1180, 0x7766'5544, 0x7418), 0x7744'11FF);
        EXPECT(majority(0b1100, 0b1010, 0b0110), 0b1110);
        EXPECT(__clz(opaque(0)), 32);
        EXPECT(__clzll(opaque(1LL)), 63);
        EXPECT(__ffs(opaque(0x100)), 9);
        EXPECT(__popcll(opaque(ULLONG_MAX)), 64);
        EXPECT(__brev(opaque(3U)), 0xC000'0000);
        EXPECT(__hiloint2double(opaque(0x3FF0'0000), opaque(1)), 1 + 0x1p-52);
        EXPECT(__double2hiint(opaque(2.0)), 0x4000'0000);
    }

    __global__ void floatingPoint(Findings* findings)
    {
        EXPECT(__fadd_rn(opaque(1.0F), 0x1p-24F), 1.0F);
        EXPECT(__fadd_ru(opaque(1.0F), 0x1p-30F), 1 + 0x1p-23F);
        EXPECT(__fadd_rz(opaque(1.0F), -0x1p-30F), 1 - 0x1p-24F);
        EXPECT(__dadd_rd(opaque(-1.0), -0x1p-60), -1 - 0x1p-52);
        EXPECT(__fdiv_rd(opaque(1.0F), 3.0F), 0x1.555554p-2F);
        EXPECT(__fdiv_ru(opaque(1.0F), 3.0F), 0x1.555556p-2F);
        EXPECT(__dsqrt_rd(opaque(2.0)), 0x1.6A09E667F3BCCp0);
        EXPECT(fmaf(opaque(1 + 0x1p-12F), 1 + 0x1p-12F, -1 - 0x1p-11F), 0x1p-24F);
        EXPECT(__fmul_rn(opaque(0x1p-126F), 0.5F), 0x1p-127F);
        EXPECT(fminf(opaque(NAN), opaque(2.0F)), 2.0F);
        EXPECT(fmax(opaque(2.0), opaque<double>(NAN)), 2.0);
        EXPECT(fminf(opaque(0.0F), opaque(-0.0F)), -0.0F);
        EXPECT(copysign(opaque(3.0), opaque(-0.0)), -3.0);
        EXPECT(__saturatef(opaque(NAN)), 0.0F);
        EXPECT(__saturatef(opaque(1.5F)), 1.0F);
        EXPECT(opaque(NAN) != opaque(NAN), true);
        EXPECT(opaque(NAN) >= opaque(0.0F), false);

        float flushed = 1;
        asm("mul.ftz.f32 %0, %1, %2;" : "=f"(flushed) : "f"(-0x1p-126F), "f"(0.5F));
        EXPECT(flushed, -0.0F);
    }

    __global__ void conversions(Findings* findings)
    {
        EXPECT(__float2int_rn(opaque(2.5F)), 2);
        EXPECT(__float2int_rn(opaque(3.5F)), 4);
        EXPECT(__float2int_rd(opaque(-0.5F)), -1);
        EXPECT(__float2int_ru(opaque(0.25F)), 1);
        EXPECT(__float2int_rz(opaque(3e9F)), INT_MAX);
        EXPECT(__float2int_rz(opaque(-INFINITY)), INT_MIN);
        EXPECT(__float2int_rz(opaque(NAN)), 0);
        EXPECT(__float2uint_rz(opaque(-1.0F)), 0);
        EXPECT(__double2ll_rz(opaque(0x1p63)), LLONG_MAX);
        EXPECT(__double2ll_rz(opaque<double>(NAN)), LLONG_MIN);
        EXPECT(__double2ull_rz(opaque(0x1.8p63)), 3ULL << 62);
        EXPECT(__int2float_rn(opaque(16'777'217)), 0x1p24F);
        EXPECT(__int2float_ru(opaque(16'777'217)), 0x1p24F + 2);
        EXPECT(__ull2float_rz(opaque(ULLONG_MAX)), 0x1.FFFFFEp63F);
        // By way of a double, this would round twice and go down.
        EXPECT(__ll2float_rn(opaque((1LL << 60) + (1LL << 36) + 1)), 0x1.000002p60F);
        EXPECT(__double2float_rz(opaque(1e300)), 0x1.FFFFFEp127F);
        EXPECT(rintf(opaque(-0.5F)), -0.0F);
        EXPECT(floor(opaque(-1.5)), -2.0);
        EXPECT(saturateToSignedByte(300), 127);
        EXPECT(saturateToUnsigned(UINT_MAX), 0);
        EXPECT(static_cast<long long>(opaque<signed char>(-3)), -3);
        EXPECT(static_cast<unsigned>(opaque<unsigned short>(0xFFFF)), 0xFFFF);
    }

    __device__ __noinline__ auto fibonacci(int n) -> int
    {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    __device__ __noinline__ auto twice(int n) -> int
    {
        return 2 * n;
    }

    __device__ int (*functions[])(int) = {fibonacci, twice};

    __global__ void calls(Findings* findings)
    {
        EXPECT(functions[opaque(0)](10), 55);
        EXPECT(functions[opaque(1)](10), 20);
    }

    DEVICE_TEST("integer arithmetic wraps, saturates and carries", "[arithmetic]")
    {
        checkKernel(integers);
    }

    DEVICE_TEST("dot products extend each part by its own type", "[arithmetic]")
    {
        checkKernel(dotProducts);
    }

    DEVICE_TEST("shifts and bit fields hold at the ends of a word", "[arithmetic]")
    {
        checkKernel(bitPatterns);
    }

    DEVICE_TEST("floating-point arithmetic follows its rounding mode", "[arithmetic]")
    {
        checkKernel(floatingPoint);
    }

    DEVICE_TEST("conversions round once and saturate", "[arithmetic]")
    {
        checkKernel(conversions);
    }

    DEVICE_TEST("functions recurse and are called through pointers", "[arithmetic]")
    {
        checkKernel(calls);
    }
} // namespace test::arithmetic
