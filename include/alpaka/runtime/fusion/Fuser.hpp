#pragma once

// Finds the chains among recorded steps that a promise or their arrays allow to be fused.

#include "alpaka/model/Profiler.hpp"
#include "alpaka/runtime/fusion/ArrayUse.hpp"
#include "alpaka/runtime/fusion/FusedSteps.hpp"
#include "alpaka/runtime/fusion/TilingChoice.hpp"
#include "alpaka/target/NamedStorage.hpp"

namespace alpaka::detail
{
    //! `TStep` is a step of a graph: see TaskSteps.
    template<typename TStep>
    class Fuser
    {
    public:
        //! A step with what is known when it is recorded.
        struct Recorded : TStep
        {
            //! False for a pass of an algorithm, whose indices are not the user's.
            bool mayBeFused = false;
            //! The number of its Promise, or 0.
            std::size_t promise = 0;
            Reach reach{};
            //! As in Promise, if `hasElementIndices`.
            IndexBox elementIndices{};
            bool hasElementIndices = false;
            //! A faster form of its task, for the case that it is not fused.
            std::unique_ptr<Task> ifAlone{};
        };

        //! Takes the tasks out of `steps`.
        static auto fuse(std::vector<Recorded>& steps) -> std::vector<TStep>
        {
            Fuser fuser(steps);
            for(std::size_t at = 0; at != steps.size();)
            {
                auto const promised = fuser.promisedFrom(at);
                auto const proved = fuser.provedFrom(at);
                auto const count = larger<std::size_t>(larger(promised, proved), 1);
                if(count == 1 || !fuser.tryToFuse(at, count, proved < promised))
                    for(auto step = at; step != at + count; ++step)
                        fuser.keepWhole(step);
                at += count;
            }
            return std::move(fuser.m_result);
        }

    private:
        //! A type of this class, so that only programs with graphs compile its containers.
        struct Array : ArrayUse
        {
            using ArrayUse::ArrayUse;
        };

        struct Member : StepIndices
        {
            Workload const* work = nullptr;
            std::unique_ptr<Task> task{};
        };

        struct Facts final : StepReader
        {
            Workload const* work = nullptr;
            //! Its part of the list of all steps' arrays.
            std::vector<Array>* all = nullptr;
            std::size_t firstArray = 0;
            std::size_t lastArray = 0;

            void readArray(GivenArray const& array) const override
            {
                all->emplace_back(array);
            }

            [[nodiscard]] auto arrays() const -> std::span<Array const>
            {
                return {all->data() + firstArray, lastArray - firstArray};
            }
        };

        explicit Fuser(std::vector<Recorded>& steps) : m_steps(steps), m_facts(steps.size())
        {
            m_result.reserve(steps.size());
            m_arrays.reserve(4 * steps.size());
            for(std::size_t at = 0; at != steps.size(); ++at)
            {
                if(!steps[at].mayBeFused)
                    continue;
                auto& facts = m_facts[at];
                auto& task = m_steps[at].task->untimed();
                facts.work = task.workload;
                facts.all = &m_arrays;
                facts.firstArray = m_arrays.size();
                task.describe(facts);
                facts.lastArray = m_arrays.size();
            }
        }

        //! The indices that the promise is about.
        [[nodiscard]] auto promisedIndices(std::size_t at) const -> StepIndices
        {
            auto const& own = m_facts[at].indices;
            return {m_steps[at].hasElementIndices ? m_steps[at].elementIndices : own.box, own.lanes};
        }

        //! Those of an element-wise step, in one line if all its arrays are dense.
        [[nodiscard]] auto provedIndices(std::size_t at) const -> StepIndices
        {
            auto const& facts = m_facts[at];
            for(auto const& array : facts.arrays())
                if(!array.isDense || facts.indices.lanes != 1)
                    return facts.indices;
            return {IndexBox::line(facts.work->count)};
        }

        //! Sets `threads` to the step's work if that is the first which needs a scheduler. Returns whether it suits.
        auto joinThreads(std::size_t at, Workload const*& threads) const -> bool
        {
            auto const& work = *m_facts[at].work;
            if(work.suitsAnyScheduler)
                return true;
            threads = threads == nullptr ? &work : threads;
            return work.scheduler != nullptr && work.scheduler == threads->scheduler
                && work.workers == threads->workers;
        }

        //! How many steps from `first` on share their threads and satisfy `joins(at)`.
        [[nodiscard]] auto chainFrom(std::size_t first, auto const& joins) const -> std::size_t
        {
            Workload const* threads = nullptr;
            auto at = first;
            while(at != smaller(m_facts.size(), first + mostFusedSteps) && m_facts[at].indices.box.rank != 0
                  && joins(at) && joinThreads(at, threads))
                ++at;
            return at - first;
        }

        [[nodiscard]] auto promisedFrom(std::size_t first) const -> std::size_t
        {
            auto const& leader = m_steps[first];
            auto const rank = promisedIndices(first).box.rank;
            auto const joins = [&](std::size_t at)
            {
                auto const box = promisedIndices(at).box;
                return m_facts[at].kind == StepReader::Kind::launch && m_steps[at].promise == leader.promise
                    && box.rank == rank && leader.reach.covers(box);
            };
            return leader.promise == 0 ? 0 : chainFrom(first, joins);
        }

        //! Element-wise steps with the same indices have a reach of 0, if their arrays coincide or lie apart.
        [[nodiscard]] auto provedFrom(std::size_t first) -> std::size_t
        {
            m_distinct.clear();
            auto const joins = [&](std::size_t at)
            {
                if(!m_facts[at].isElementWise)
                    return false;
                auto const indices = provedIndices(at);
                auto const wanted = provedIndices(first);
                if(indices.box.rank == 0 || indices.box.last != wanted.box.last)
                    return false;
                for(auto const& array : m_facts[at].arrays())
                    if(!addIfIndependent(array))
                        return false;
                return true;
            };
            return chainFrom(first, joins);
        }

        auto addIfIndependent(Array const& array) -> bool
        {
            // A function could read such an array by its name, at any index.
            auto const [first, last] = array.bytes;
            if(array.isWritten && NamedStorage::ofThisThread().mayHold(first, last - first))
                return false;
            bool isKnown = false;
            for(auto const* const other : m_distinct)
                if(other->coincidesWith(array))
                    isKnown = isKnown || other->isWritten || !array.isWritten;
                else if((other->isWritten || array.isWritten) && other->overlaps(array))
                    return false;
            if(!isKnown)
                m_distinct.push_back(&array);
            return true;
        }

        //! Sets the chain's bytes for the steps from `first` on.
        void estimateBytes(Chain<Member>& chain, std::size_t first)
        {
            // For a kernel that is given only pointers.
            constexpr double unknownBytes = 16;
            auto const* largest = &chain.steps.front().box;
            for(auto const& step : chain.steps)
                largest = step.box.volume() > largest->volume() ? &step.box : largest;
            m_distinct.clear();
            double indices = 0;
            for(std::size_t at = 0; at != chain.steps.size(); ++at)
            {
                double bytes = 0;
                for(auto const& array : m_facts[first + at].arrays())
                {
                    bytes += array.bytesPerIndex(*largest);
                    bool isKnown = false;
                    for(auto const* const other : m_distinct)
                        isKnown = isKnown || other->bytes.first == array.bytes.first;
                    if(isKnown)
                        continue;
                    m_distinct.push_back(&array);
                    chain.bytesOfAll += array.bytesPerIndex(*largest);
                }
                indices += chain.steps[at].box.volume();
                chain.bytesOfStep += chain.steps[at].box.volume() * (bytes < 1 ? unknownBytes : bytes);
            }
            chain.bytesOfStep /= indices;
            chain.bytesOfAll = chain.bytesOfAll < 1 ? unknownBytes : chain.bytesOfAll;
        }

        auto tryToFuse(std::size_t first, std::size_t count, bool isPromised) -> bool
        {
            Workload const* threads = nullptr;
            std::vector<Member> members(count);
            for(std::size_t at = 0; at != count; ++at)
            {
                members[at]
                    = {isPromised ? promisedIndices(first + at) : provedIndices(first + at), m_facts[first + at].work};
                joinThreads(first + at, threads);
            }
            if(threads == nullptr)
                return false;
            Chain<Member> chain{members, isPromised ? m_steps[first].reach.along : Coordinates{}, 0, 0};
            estimateBytes(chain, first);
            auto const tiling = TilingChoice<Member>::best(chain, threads->workers, Caches::ofThisMachine());
            if(tiling.depth == 1)
                return false;

            bool waits = m_nextWaits;
            for(std::size_t at = 0; at != count; ++at)
            {
                auto& step = m_steps[first + at];
                auto const& facts = m_facts[first + at];
                if(facts.tile != nullptr)
                    untile(facts);
                waits = waits || step.waits;
                members[at].task = std::move(step.task);
            }
            auto group = std::make_unique<FusedSteps<Member>>(std::move(members), tiling, *threads);
            auto& step = m_result.emplace_back();
            step.waits = m_nextWaits = waits;
            auto* const profiler = detail::activeProfiler();
            step.phased = profiler == nullptr ? group.get() : nullptr;
            step.task = std::move(group);
            if(profiler != nullptr)
                profiler->time(step.task, {Activity::Kind::label, "fused steps"});
            return true;
        }

        static void untile(Facts const& facts)
        {
            auto const& [box, lanes] = facts.indices;
            for(std::size_t d = 0; d != box.rank; ++d)
                facts.tile[d] = static_cast<std::size_t>(box.extent(d) / (d + 1 == box.rank ? lanes : 1));
        }

        void keepWhole(std::size_t at)
        {
            auto& step = m_steps[at];
            step.waits = std::exchange(m_nextWaits, false) || step.waits;
            if(step.ifAlone)
                step.task = std::move(step.ifAlone);
            m_result.push_back(std::move(static_cast<TStep&>(step)));
        }

        std::vector<Recorded>& m_steps;
        std::vector<Facts> m_facts;
        std::vector<Array> m_arrays;
        //! Those of one chain, without repetitions.
        std::vector<Array const*> m_distinct;
        std::vector<TStep> m_result;
        //! A step that is independent of the last one of a group may still depend on its others.
        bool m_nextWaits = false;
    };
} // namespace alpaka::detail
