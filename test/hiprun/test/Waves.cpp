#include "Support.hpp"

#include <array>
#include <bit>

using namespace test;

namespace
{
    //! The last wave is partial.
    constexpr int waveThreads = 100;

    //! The threads in the wave of thread `i` for which `holds`.
    auto lanesWhere(int i, auto holds) -> U64
    {
        int const width = properties().warpSize;
        int const first = i / width * width;
        U64 mask = 0;
        for(int j = first; j < std::min(waveThreads, first + width); ++j)
            mask |= U64{holds(j)} << (j - first);
        return mask;
    }
} // namespace

TEST_CASE("lanes exchange values", "[waves]")
{
    auto* const out = managed<std::array<int, 8>>(128);
    inEachThread(
        1,
        128,
        [=] __device__(int i)
        {
            out[i]
                = {static_cast<int>(__lane_id()),
                   __shfl_xor(i, 17),
                   __shfl_up(i, 3, 16),
                   __builtin_amdgcn_readfirstlane(i),
                   __builtin_amdgcn_readlane(i, 5),
                   __builtin_amdgcn_ds_swizzle(i, 0x1F | 2 << 10), // The lane's number, xor 2.
                   __builtin_amdgcn_update_dpp(-1, i, 0x113, 0xF, 0xF, false), // row_shr:3
                   __builtin_amdgcn_update_dpp(-1, i, 0x140, 0x1, 0xF, false)}; // row_mirror, in the first row only
        });
    int const width = properties().warpSize;
    for(int i = 0; i != 128; ++i)
    {
        int const lane = i % width;
        bool const isEarly = i % 16 < 3;
        CHECK(
            out[i]
            == std::array{
                lane,
                i ^ 17,
                isEarly ? i : i - 3,
                i - lane,
                i - lane + 5,
                i ^ 2,
                isEarly ? -1 : i - 3,
                lane < 16 ? i ^ 15 : -1});
    }
}

TEST_CASE("a ballot sees the lanes of its branch, and all again behind it", "[waves]")
{
    auto* const out = managed<std::array<U64, 3>>(waveThreads);
    inEachThread(
        1,
        waveThreads,
        [=] __device__(int i)
        {
            out[i][0] = __ballot(i % 3 == 0);
            if(i % 2 != 0)
                out[i][1] = __ballot(i >= 7);
            out[i][2] = __ballot(i < 97);
        });
    for(int i = 0; i != waveThreads; ++i)
    {
        CHECK(out[i][0] == lanesWhere(i, [](int j) { return j % 3 == 0; }));
        CHECK(out[i][1] == (i % 2 != 0 ? lanesWhere(i, [](int j) { return j % 2 != 0 && j >= 7; }) : 0));
        CHECK(out[i][2] == lanesWhere(i, [](int j) { return j < 97; }));
    }
}

TEST_CASE("in each round of a loop, a ballot sees the lanes that are still there", "[waves]")
{
    auto* const out = managed<std::array<U64, 2>>(waveThreads);
    inEachThread(
        1,
        waveThreads,
        [=] __device__(int i)
        {
            for(int round = 0; round < i % 5; ++round)
                if((i + round) % 2 != 0)
                    out[i][0] += __popcll(__ballot(i > round));
            out[i][1] = __ballot(i != 1);
        });
    for(int i = 0; i != waveThreads; ++i)
    {
        U64 sum = 0;
        for(int round = 0; round < i % 5; ++round)
        {
            auto const votes = [=](int j) { return round < j % 5 && (j + round) % 2 != 0 && j > round; };
            sum += (i + round) % 2 != 0 ? std::popcount(lanesWhere(i, votes)) : 0;
        }
        CHECK(out[i] == std::array{sum, lanesWhere(i, [](int j) { return j != 1; })});
    }
}
