// Library.cpp in plain OpenMP, with the standard headers that alpaka.hpp promises to include.

#include <omp.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <limits>
#include <numeric>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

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
