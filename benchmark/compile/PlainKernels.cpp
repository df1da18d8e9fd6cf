// LibraryKernels.cpp in plain OpenMP.

#include "Standard.hpp"

template<int K>
[[gnu::noinline]] void stream(int n, double* a, double const* b, double const* c, double factor)
{
#pragma omp parallel for simd
    for(int i = 0; i < n; ++i)
        a[i] = b[i] * K + factor * c[i];
}

template<int K>
[[gnu::noinline]] void stencil(long n, double* out, double const* in)
{
#pragma omp parallel for
    for(long y = 1; y < n - 1; ++y)
#pragma omp simd
        for(long i = y * n + 1; i < y * n + n - 1; ++i)
            out[i] = K * in[i] + in[i - n] + in[i + n] + in[i - 1] + in[i + 1];
}

template<int... Ks>
void run(int n, std::integer_sequence<int, Ks...> /*kernels*/)
{
    std::vector<double> a(n * n, 1), b = a, c = a;
    (stream<Ks + 2>(n * n, a.data(), b.data(), c.data(), 0.5 * n), ...);
    (stencil<Ks + 2>(n, a.data(), b.data()), ...);
    std::printf("%g\n", a[n + 1]);
}

auto main(int count, char** /*arguments*/) -> int
{
    run(100 * count, std::make_integer_sequence<int, 10>{});
}
