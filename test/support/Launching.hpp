#pragma once

// For tests of kernels, which report in one array of ints so that all share the code around the launch.

#include "Test.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace alpaka::test
{
    using Ints = std::vector<int>;
    using Dim1 = DimInt<1>;
    using WorkDiv1 = WorkDivMembers<Dim1, int>;

    template<typename TTag>
    using Acc1 = TagToAcc<TTag, Dim1, int>;

    //! `wanted`, or 1 where blocks have one thread.
    template<typename TTag>
    constexpr auto threadsOf(int wanted) -> int
    {
        return isSingleThreadAcc<TTag> ? 1 : wanted;
    }

    //! A blocking queue and a zeroed buffer on its device.
    template<typename TDev>
    struct Report
    {
        Report(TDev const& dev, int size) : queue(dev), values(allocBuf<int, int>(dev, size))
        {
            alpaka::memset(queue, values, 0);
        }

        [[nodiscard]] auto read() const -> Ints
        {
            Ints host(values.size());
            alpaka::memcpy(queue, host, values);
            return host;
        }

        Queue<TDev, Blocking> queue;
        Buf<TDev, int, Dim1, int> values;
    };

    template<typename TTag>
    auto deviceOf(std::size_t index = 0) -> Dev<TTag>
    {
        return getDevByIdx(Platform<TTag>{}, index);
    }

    //! What `kernel(acc, report, args...)` leaves in `size` zeros.
    template<typename TTag, typename TWorkDiv, typename TKernel, typename... TArgs>
    auto reportOfExec(int size, TWorkDiv const& workDiv, TKernel const& kernel, TArgs&&... args) -> Ints
    {
        Report report(deviceOf<TTag>(), size);
        exec<TTag>(report.queue, workDiv, kernel, report.values, args...);
        return report.read();
    }

    //! What `kernel(acc, index, report, args...)` leaves in `size` zeros.
    template<typename TTag, typename TExtent, typename TKernel, typename... TArgs>
    auto reportOfForEach(int size, TExtent const& extent, TKernel const& kernel, TArgs&&... args) -> Ints
    {
        Report report(deviceOf<TTag>(), size);
        forEach<TTag>(report.queue, extent, kernel, report.values, args...);
        return report.read();
    }

    //! Leaves the line of the first check that fails in `report[0]`, and counts the threads in `report[1]`.
    template<typename TAcc, typename TReport>
    struct Checks
    {
        ALPAKA_FN_ACC Checks(TAcc const& givenAcc, TReport givenReport) : acc(givenAcc), report(givenReport)
        {
            atomicAdd(acc, &report[1], 1);
        }

        ALPAKA_FN_ACC void operator()(bool holds, int line = __builtin_LINE()) const
        {
            if(!holds)
                atomicCas(acc, &report[0], 0, line);
        }

        TAcc const& acc;
        TReport report;
    };

    template<typename TAcc, typename TReport>
    ALPAKA_FN_HOST_ACC Checks(TAcc const&, TReport) -> Checks<TAcc, TReport>;

    //! Runs three blocks of a kernel that uses `Checks`, on every device.
    template<typename TTag, typename TKernel, typename... TArgs>
    void checkInBlocksOf(int wantedThreads, TKernel const& kernel, TArgs const&... args)
    {
        int const threads = threadsOf<TTag>(wantedThreads);
        for(std::size_t device = 0; device != getDevCount(Platform<TTag>{}); ++device)
        {
            Report report(deviceOf<TTag>(device), 2);
            exec<TTag>(report.queue, WorkDiv1(3, threads, 1), kernel, report.values, args...);
            INFO("device " << device << ": the line that failed, and the threads that ran");
            CHECK(report.read() == Ints{0, 3 * threads});
        }
    }

    inline void checkAllAre(Ints const& values, int expected)
    {
        auto const other = std::find_if(values.begin(), values.end(), [=](int value) { return value != expected; });
        INFO("at " << other - values.begin() << " of " << values.size());
        CHECK((other == values.end() ? expected : *other) == expected);
    }

    //! Checks that the call throws an `alpaka::Error` whose message holds all the parts, and returns that message.
    template<typename TCall>
    auto checkRefused(TCall const& call, std::initializer_list<std::string> parts) -> std::string
    {
        std::string message = "nothing was thrown";
        try
        {
            call();
        }
        catch(Error const& error)
        {
            message = error.what();
        }
        INFO(message);
        for(auto const& part : parts)
        {
            INFO(part);
            CHECK(message.find(part) != std::string::npos);
        }
        return message;
    }
} // namespace alpaka::test
