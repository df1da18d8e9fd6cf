#pragma once

// Checks the promise of `fused`. For each element it keeps the lowest and the highest index, along each dimension, that
// have touched it, and those that have written it.

#include "alpaka/backend/emu/Accesses.hpp"
#include "alpaka/model/Addresses.hpp"
#include "alpaka/model/Promise.hpp"

#include <set>

namespace alpaka::detail
{
    //! One launch among fused steps.
    struct PromisedStep
    {
        KernelFacts kernel;
        //! Counted from 1 in its call of `fused`, with the steps that are not fused.
        std::size_t number;
        //! As in Promise, or of rank 0.
        IndexBox elementIndices;

        //! The first of the indices that an invocation stands for, and how many they are.
        [[nodiscard]] auto indexOf(std::uint64_t invocation, std::ptrdiff_t& lanes) const -> KernelFacts::Numbers
        {
            auto index = kernel.indexOf(invocation);
            lanes = kernel.lanes - (index.back() == kernel.firstIndex.back() ? kernel.skipped : 0);
            if(elementIndices.rank == 0)
                return index;
            index.resize(elementIndices.rank);
            for(auto d = index.size(); d-- != 0;)
            {
                auto const extent = static_cast<std::uint64_t>(elementIndices.extent(d));
                index[d] = elementIndices.first[d] + static_cast<std::ptrdiff_t>(invocation % extent);
                invocation /= extent;
            }
            return index;
        }
    };

    //! Watches neighbouring steps of one promise and one rank. Only one of their launches runs at a time.
    class ALPAKA_PROCESS_WIDE PromiseCheck
    {
    public:
        PromiseCheck(Reach const& reach, std::size_t rank) : m_reach(reach), m_rank(rank)
        {
        }

        [[nodiscard]] auto rank() const -> std::size_t
        {
            return m_rank;
        }

        //! Each launch has a `step` of its own. Elements within `scratch` are ignored.
        void beginLaunch(PromisedStep const& step, AddressRange scratch)
        {
            // A launch that has run before begins another run of its graph.
            if(m_launches.contains(&step))
                forget();
            m_launches.insert(&step);
            m_step = &step;
            m_scratch = scratch;
            m_pending.clear();
            m_before.clear();
        }

        //! The running invocation has indexed an element.
        void touch(IndexedElement const& element, bool isReadOnly)
        {
            if(element.shared || m_scratch.contains(addressOf(element.address)))
                return;
            auto const* const bytes = static_cast<unsigned char const*>(element.address);
            m_pending.push_back({bytes, element.bytes, isReadOnly});
            for(std::size_t b = 0; !isReadOnly && b != element.bytes; ++b)
                m_before.push_back(__atomic_load_n(bytes + b, __ATOMIC_RELAXED));
        }

        //! The elements that have changed count as written by that invocation, and the others as read.
        void endInvocation(std::uint64_t invocation)
        {
            if(m_pending.empty())
                return;
            if(m_numbers.bytes() + m_cells.size() * sizeof(Witness) + m_visits.size() * sizeof(Visit) > maxBytes)
                forget();
            auto& visit = m_visits.emplace_back(Visit{m_step});
            auto const index = m_step->indexOf(invocation, visit.lanes);
            std::copy(index.begin(), index.end(), visit.index.begin());
            auto const* before = m_before.data();
            for(auto const& [address, bytes, isReadOnly] : m_pending)
            {
                bool isWritten = false;
                for(std::size_t b = 0; !isReadOnly && b != bytes; ++b)
                    isWritten = *before++ != __atomic_load_n(address + b, __ATOMIC_RELAXED) || isWritten;
                for(std::size_t offset = 0; offset < bytes; offset += 4)
                    note(addressOf(address) + offset, isWritten);
            }
            m_pending.clear();
            m_before.clear();
        }

    private:
        static constexpr std::size_t maxBytes = std::size_t{256} << 20U;

        //! An invocation.
        struct Visit
        {
            PromisedStep const* step;
            Coordinates index{};
            std::ptrdiff_t lanes = 1;
        };

        struct Access
        {
            unsigned char const* address;
            std::size_t bytes;
            bool isReadOnly;
        };

        //! The number of a Visit, counted from 1; or 0.
        using Witness = std::uint32_t;

        //! Checks and records an access of the latest Visit.
        void note(std::uintptr_t address, bool isWritten)
        {
            auto& number = m_numbers[address];
            if(number == 0)
            {
                m_cells.resize(m_cells.size() + 4 * m_rank);
                number = static_cast<std::uint32_t>(m_cells.size() / (4 * m_rank));
            }
            auto* const cell = &m_cells[(number - 1) * 4 * m_rank];
            for(std::size_t d = 0; d != m_rank; ++d)
                if(m_reach.along[d] != anyReach)
                {
                    auto* const touchers = cell + 4 * d;
                    auto* const writers = touchers + 2;
                    for(auto const end : {0, 1})
                    {
                        requireNear(writers[end], d, "written", isWritten);
                        if(isWritten)
                            requireNear(touchers[end], d, "read", true);
                    }
                    widen(touchers, d);
                    if(isWritten)
                        widen(writers, d);
                }
        }

        [[nodiscard]] auto lastOf(Visit const& visit, std::size_t d) const -> std::ptrdiff_t
        {
            return visit.index[d] + (d + 1 == m_rank ? visit.lanes - 1 : 0);
        }

        void widen(Witness* ends, std::size_t d) const
        {
            auto const& now = m_visits.back();
            if(ends[0] == 0 || lastOf(now, d) < lastOf(m_visits[ends[0] - 1], d))
                ends[0] = static_cast<Witness>(m_visits.size());
            if(ends[1] == 0 || now.index[d] > m_visits[ends[1] - 1].index[d])
                ends[1] = static_cast<Witness>(m_visits.size());
        }

        void requireNear(Witness witness, std::size_t d, char const* was, bool isWritten) const
        {
            if(witness == 0)
                return;
            auto const& earlier = m_visits[witness - 1];
            auto const& now = m_visits.back();
            auto const distance = larger(now.index[d] - lastOf(earlier, d), earlier.index[d] - lastOf(now, d));
            if(distance > m_reach.along[d] && earlier.step->number != now.step->number)
                fail(
                    "the promise of fused is broken: an element is ",
                    was,
                    describe(earlier),
                    " and ",
                    isWritten ? "written" : "read",
                    describe(now),
                    ", which lie ",
                    distance,
                    " apart along dimension ",
                    d,
                    " where the reach is ",
                    m_reach.along[d],
                    ": launch each step over a Box at its place in the arrays, or promise more, or anyReach");
        }

        [[nodiscard]] auto describe(Visit const& visit) const -> std::string
        {
            return message(
                " at index ",
                KernelFacts::text({visit.index.data(), visit.index.data() + m_rank}),
                " of step ",
                visit.step->number,
                " (",
                visit.step->kernel.name,
                ")");
        }

        void forget()
        {
            m_launches.clear();
            m_numbers = {};
            m_cells.clear();
            m_visits.clear();
        }

        Reach m_reach;
        std::size_t m_rank;
        //! Those that have run since the records were dropped.
        std::set<PromisedStep const*> m_launches;
        PromisedStep const* m_step = nullptr;
        AddressRange m_scratch;
        //! Of the running invocation, with the earlier bytes of those elements that it may write.
        std::vector<Access> m_pending;
        std::vector<unsigned char> m_before;
        //! For each word, the number of its cell, counted from 1. A cell has four witnesses for each dimension.
        Shadow<std::uint32_t> m_numbers;
        std::vector<Witness> m_cells;
        std::vector<Visit> m_visits;
    };

    //! What an emulated launch needs to take part in a PromiseCheck. Empty for any other launch.
    struct PromisedLaunch
    {
        std::shared_ptr<PromiseCheck> check;
        std::shared_ptr<PromisedStep const> step;
        AddressRange scratch;

        //! For a `forEach` that is being recorded as the step at `position`.
        static auto join(Promise& promise, std::size_t position, KernelFacts const& kernel) -> PromisedLaunch
        {
            struct Latest
            {
                std::shared_ptr<PromiseCheck> check;
                std::size_t position;
            };

            auto const rank = promise.elementIndices ? promise.elementIndices->rank : kernel.extents.size();
            if(rank > mostFusedRank || !promise.reach.covers({rank}))
                return {};
            auto const* const latest = static_cast<Latest const*>(promise.check.get());
            // Any other step in between runs whole on a CPU, so nothing depends on the promise across it.
            bool const continues
                = latest != nullptr && latest->position + 1 >= position && latest->check->rank() == rank;
            auto const check = continues ? latest->check : std::make_shared<PromiseCheck>(promise.reach, rank);
            promise.check = std::make_shared<Latest>(Latest{check, position});
            PromisedStep step{kernel, position - promise.start, {}};
            if(promise.elementIndices != nullptr)
                step.elementIndices = *promise.elementIndices;
            return {check, std::make_shared<PromisedStep>(std::move(step)), {}};
        }
    };
} // namespace alpaka::detail
