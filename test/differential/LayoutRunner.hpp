#pragma once

// What the kernels of LayoutWriter.hpp are made of: the forms of an array, and one way to read and write them all.

#include <alpaka/algorithm.hpp>
#include <alpaka/collective.hpp>
#include <alpaka/records.hpp>
#include <alpaka/simd.hpp>

#include <cstdio>
#include <span>
#include <vector>

// How a kernel takes nested structs of its own. A copy is its own variable, which before g++ 14 needs an option of the
// CMake targets: see target/Compiler.hpp.
#if defined(WITHOUT_OPTIONS)
#    define NESTED_OWN auto const&
#else
#    define NESTED_OWN auto
#endif

namespace differential
{
    template<typename T>
    struct Sample
    {
        int channel;
        T level;
    };
} // namespace differential

template<typename T>
struct alpaka::trait::RecordMembers<differential::Sample<T>>
    : Members<&differential::Sample<T>::channel, &differential::Sample<T>::level>
{
};

namespace differential
{
    using Tag = alpaka::TagCpuSerial;
    using Queue = alpaka::Queue<alpaka::DevCpu, alpaka::Blocking>;

    template<typename TIdx>
    using WorkDiv = alpaka::WorkDivMembers<alpaka::DimInt<1>, TIdx>;

    //! The length of each array.
    inline constexpr int capacity = 40;

    //! A user's view, with an integer before its pointer.
    template<typename T, typename TIdx>
    struct Own
    {
        TIdx length;
        T* first;
    };

    template<typename TFirst, typename TSecond, typename TInner>
    struct Nested
    {
        TFirst first;
        TSecond second;
        TInner inner;
    };

    template<typename TFirst, typename TSecond, typename TInner>
    auto nested(TFirst first, TSecond second, TInner const& inner) -> Nested<TFirst, TSecond, TInner>
    {
        return {first, second, inner};
    }

    template<typename TIdx, typename T>
    auto asAccessor(T* first)
    {
        return alpaka::access(alpaka::createView(alpaka::DevCpu{}, first, TIdx{capacity}));
    }

    template<typename TIdx, typename T>
    auto asRows(T* first)
    {
        auto all = alpaka::createView(alpaka::DevCpu{}, first, alpaka::Vec{TIdx{1}, TIdx{capacity}});
        return alpaka::slice(alpaka::access(all), alpaka::Range{0, 1}, alpaka::Range{0, capacity});
    }

    template<typename TIdx, typename T>
    auto asShifted(T* first)
    {
        return alpaka::withOrigin(asAccessor<TIdx>(first), 0);
    }

    template<typename TIdx, typename T>
    auto asSpan(T* first) -> std::span<T>
    {
        return {first, capacity};
    }

    template<typename TIdx, typename T>
    auto asOwn(T* first) -> Own<T, TIdx>
    {
        return {capacity, first};
    }

    template<typename T>
    auto setSmall(T* first) -> T*
    {
        for(int i = 0; i != capacity; ++i)
            first[i] = static_cast<T>(i * i % 61);
        return first;
    }

    template<typename T, typename TLayout>
    [[gnu::noinline]] auto someRecords(Queue const& queue)
    {
        auto records = alpaka::allocRecords<Sample<T>, TLayout>(alpaka::getDev(queue), capacity);
        for(int i = 0; i != capacity; ++i)
            records[i] = Sample<T>{i, static_cast<T>(i * i % 61)};
        return records;
    }

    //! The numbers of any of these forms, as a 1-D accessor or view.
    template<typename TArray>
    auto numbersOf(TArray const& array) -> decltype(auto)
    {
        if constexpr(requires { array.length; })
            return alpaka::access(std::span(array.first, capacity));
        else if constexpr(requires { array.subspan(0); } || std::is_array_v<TArray>)
            return alpaka::access(array);
        else if constexpr(std::is_class_v<alpaka::Elem<TArray>>)
            return alpaka::member<&alpaka::Elem<TArray>::level>(array);
        else if constexpr(alpaka::Dim<TArray>::value == 2)
            return alpaka::slice(array, 0, alpaka::whole);
        else
            return (array);
    }

    auto valueOf(auto const& array, auto at)
    {
        if constexpr(std::is_integral_v<decltype(at)>)
            return numbersOf(array)[at];
        else
            return alpaka::load(numbersOf(array), at);
    }

    void assign(auto const& array, auto at, auto value)
    {
        if constexpr(std::is_integral_v<decltype(at)>)
            numbersOf(array)[at] = value;
        else
            alpaka::store(numbersOf(array), at, value);
    }

    //! Exact, since all numbers are small integers.
    auto checksum(auto const& array) -> double
    {
        double sum = 0;
        for(int i = 0; i != capacity; ++i)
            sum += (i + 1.0) * valueOf(array, i);
        return sum;
    }

    template<typename TKernel>
    struct Print
    {
        [[gnu::noinline]] explicit Print(char const* name)
        {
            int const volatile count = capacity - 3;
            int const volatile two = 2;
            auto const result = TKernel::run(alpaka::makeQueue<Tag>(), static_cast<typename TKernel::Idx>(count), two);
            std::printf("%s: %.0f\n", name, result);
        }
    };
} // namespace differential
