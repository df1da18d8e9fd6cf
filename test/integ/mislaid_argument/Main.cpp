// A class that nvcc lays out differently on the GPU reaches a kernel in the way that the argument names. The kernel
// must stop before it writes, or else write the right value. That ends the device's context, so each way is a process.

#include <alpaka/alpaka.hpp>

struct Policy
{
};

struct EndsEmpty
{
    int value;
    [[no_unique_address]] Policy policy;
};

struct Store
{
    ALPAKA_FN_ACC void operator()(auto const&, int, int* out, EndsEmpty, int value) const
    {
        *out = value;
    }

    ALPAKA_FN_ACC void operator()(auto const&, int, int* out, auto elements) const
    {
        *out = elements[1].value;
    }
};

struct StoreMember
{
    EndsEmpty first;
    int value;

    ALPAKA_FN_ACC void operator()(auto const&, int, int* out) const
    {
        *out = value;
    }
};

auto main(int /*count*/, char** arguments) -> int
{
    using Tag = alpaka::TagGpuCudaRt;
    if(alpaka::getDevCount(alpaka::Platform<Tag>{}) == 0)
        return 77;
    auto const queue = alpaka::makeQueue<Tag>();
    auto out = alpaka::allocMappedBuf<int>(alpaka::DevCpu{}, alpaka::Platform<Tag>{}, 1);
    out[0] = 0;
    try
    {
        if(std::string const way = arguments[1]; way == "argument")
            alpaka::forEach<Tag>(queue, 1, Store{}, out.data(), EndsEmpty{}, 7);
        else if(way == "kernel")
            alpaka::forEach<Tag>(queue, 1, StoreMember{{}, 7}, out.data());
        else
            alpaka::forEach<Tag>(
                queue,
                1,
                Store{},
                out.data(),
                makeBuf(queue, std::vector<EndsEmpty>{{1, {}}, {7, {}}}));
        std::puts(out[0] == 7 ? "the value is right" : "WRONG");
    }
    catch(alpaka::Error const&)
    {
        std::puts(out[0] == 0 ? "stopped" : "WRONG");
    }
}
