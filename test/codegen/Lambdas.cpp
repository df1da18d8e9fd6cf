// What nvcc must refuse. check.sh compiles each case and matches its first error. It asks nvcc to refuse a
// captured `this`, as the manual advises.

#include <alpaka/alpaka.hpp>

struct Solver
{
    float factor = 2;

    //! Plain host code. Its warning must not become each case's first error.
    [[nodiscard]] auto twice() const -> float
    {
        return [=] { return 2 * factor; }();
    }

    void run(alpaka::QueueCudaRtBlocking const& gpu, alpaka::BufCudaRt<float, alpaka::DimInt<1>, int>& data) const
    {
        auto const copied = factor;
        auto const scale = ALPAKA_LAMBDA(auto const&, int i, auto x)
        {
            x[i] *= copied;
        };
        alpaka::forEach<alpaka::TagGpuCudaRt>(gpu, 1, scale, data);
        [[maybe_unused]] std::vector<float> host(1);
#if CASE == 1 // expect: write a functor
        alpaka::forEach<alpaka::TagCpuSerial>(alpaka::makeQueue<alpaka::TagCpuSerial>(), 1, scale, host);
#elif CASE == 2 // expect: cannot read host memory
        alpaka::forEach<alpaka::TagGpuCudaRt>(gpu, 1, scale, host);
#elif CASE == 3 // expect: capture of .this. in extended lambda
        alpaka::forEach<alpaka::TagGpuCudaRt>(
            gpu,
            1,
            ALPAKA_LAMBDA(auto const&, int i, auto x) { x[i] *= factor; },
            data);
#elif CASE == 4 // expect: cannot call a function through its address
        alpaka::transform<alpaka::TagGpuCudaRt>(gpu, data, +[](float x) { return 2 * x; }, data);
#endif
    }
};
