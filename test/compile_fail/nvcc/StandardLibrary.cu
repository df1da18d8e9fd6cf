// What nvcc would drop from a kernel. CMakeLists.txt has the message that each case must give.

#include <alpaka/alpaka.hpp>

#include <memory>

struct Kernel
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& /*acc*/, int n, double* data) const
    {
#if CASE == 1
        std::uninitialized_fill(data, data + n, 1.0);
#elif CASE == 2
        data[0] = std::isnormal(data[n]) ? 1 : 0;
#else
        std::stable_sort(data, data + n);
#endif
    }
};

void launch(double* data)
{
    using Tag = std::conditional_t<CASE == 0, alpaka::TagCpuSerial, alpaka::TagGpuCudaRt>;
    alpaka::forEach<Tag>(alpaka::makeQueue<Tag>(), 9, Kernel{}, data);
}
