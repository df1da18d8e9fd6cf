// Library.cpp in plain OpenMP.

#include "Standard.hpp"

auto main(int count, char** /*arguments*/) -> int
{
    std::vector<float> const a(1000 * static_cast<std::size_t>(count), 1.f);
    std::vector<float> const b(a.size(), 1.f);
    std::vector<float> c(a.size());
#pragma omp parallel for simd
    for(std::size_t i = 0; i < c.size(); ++i)
        c[i] = a[i] + b[i];
    std::cout << c.back() << '\n';
}
