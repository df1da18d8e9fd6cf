// Sorts, against Highway's on one thread and Boost's on all. Each run includes the copy of the unsorted keys.

#include "Host.hpp"

#include <alpaka/algorithm.hpp>

#include <boost/sort/block_indirect_sort/block_indirect_sort.hpp>
#include <hwy/contrib/sort/vqsort.h>

#include <random>

namespace
{
    using benchmark::Compare;
    using benchmark::OpenMp;

    //! Few keys would teach the branch predictor their order, so the runs take turns among several arrays.
    template<typename T>
    class Unsorted
    {
    public:
        Unsorted(std::size_t count, auto make) : keys(count), m_all(std::max<std::size_t>(count, 100'000))
        {
            std::ranges::generate(m_all, [&, engine = std::mt19937_64{}]() mutable { return make(engine()); });
        }

        auto next() -> std::vector<T>&
        {
            std::copy_n(m_all.begin() + static_cast<long>(m_first), keys.size(), keys.begin());
            m_first = (m_first + keys.size()) % m_all.size();
            return keys;
        }

        auto sameOrder(auto numberOf) -> benchmark::Check
        {
            auto const read = [this, numberOf]
            {
                std::vector<double> numbers(keys.size());
                std::ranges::transform(keys, numbers.begin(), numberOf);
                return numbers;
            };
            return benchmark::sameResult([this] { next(), m_first = 0; }, read);
        }

        std::vector<T> keys;

    private:
        std::vector<T> m_all;
        std::size_t m_first = 0;
    };

    template<typename T>
    void addNumbers(std::string const& type, std::size_t count, double target)
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            Unsorted<T> unsorted(
                count,
                [](std::uint64_t bits) { return static_cast<T>(static_cast<std::int64_t>(bits)); });
            hwy::Sorter const sorter;
            compare(
                {[&] { alpaka::sort<OpenMp>(queue, unsorted.next()); },
                 [&] { sorter(unsorted.next().data(), count, hwy::SortAscending{}); },
                 unsorted.sameOrder(std::identity{})});
        };
        benchmark::add("sort of " + std::to_string(count) + " " + type, target, setUp);
    }

    struct Hit
    {
        double time, x, y, z;
    };

    void addStructs(std::size_t count)
    {
        auto const setUp = [=](Compare const& compare)
        {
            auto const queue = alpaka::makeQueue<OpenMp>();
            Unsorted<Hit> unsorted(count, [](std::uint64_t bits) { return Hit{static_cast<double>(bits), 1, 2, 3}; });
            auto const isEarlier = [](Hit const& a, Hit const& b) { return a.time < b.time; };
            auto const byBoost = [&]
            {
                auto& hits = unsorted.next();
                boost::sort::block_indirect_sort(hits.begin(), hits.end(), isEarlier, omp_get_max_threads());
            };
            compare(
                {[&] { alpaka::sort<OpenMp>(queue, unsorted.next(), isEarlier); },
                 byBoost,
                 unsorted.sameOrder(&Hit::time)});
        };
        benchmark::add("sort of " + std::to_string(count) + " structs", 1, setUp);
    }

    void addCases()
    {
        for(auto const& [count, target] : {std::pair(1000U, 1.2), std::pair(10'000'000U, 0.7)})
        {
            addNumbers<std::uint32_t>("integers", count, target);
            addNumbers<double>("doubles", count, target);
        }
        addStructs(10'000);
        addStructs(2'000'000);
    }

    benchmark::Case const cases{addCases};
} // namespace
