#pragma once

// Queued work without its type.

#include "alpaka/runtime/Workload.hpp"

#include <list>
#include <memory>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    struct ALPAKA_PROCESS_WIDE Task
    {
        virtual ~Task() = default;
        virtual void run() = 0;

        //! Tells nothing unless the task's Workload could be fused with others.
        virtual void describe(StepReader& /*reader*/)
        {
        }

        [[nodiscard]] auto untimed() -> Task&
        {
            return timed != nullptr ? *timed : *this;
        }

        //! Set if `run` does nothing but run this Workload, so that a graph can batch it with others.
        Workload const* workload = nullptr;
        //! The task that this one runs, if this one is the profiler's.
        Task* timed = nullptr;
    };

    //! What work keeps alive. Make the list before the work is queued: handing it over then needs no memory.
    using OwnerList = std::list<std::shared_ptr<void const>>;

    template<typename TWork, typename TKeptAlive = int>
    auto makeTask(TWork&& work, TKeptAlive keptAlive = {}) -> std::unique_ptr<Task>
    {
        struct CallableTask final : Task
        {
            CallableTask(TWork&& givenWork, TKeptAlive&& given)
                : work(std::forward<TWork>(givenWork))
                , keptAlive(std::move(given))
            {
                if constexpr(std::is_base_of_v<Workload, std::decay_t<TWork>>)
                    workload = &work;
            }

            // Declared, because hipcc 5.2 crashes when it works out the assignment of a std::pair member.
            auto operator=(CallableTask const&) -> CallableTask& = delete;

            void run() override
            {
                work();
            }

            void describe([[maybe_unused]] StepReader& reader) override
            {
                if constexpr(std::is_base_of_v<Workload, std::decay_t<TWork>>)
                    work.describe(reader);
            }

            std::decay_t<TWork> work;
            TKeptAlive keptAlive;
        };

        // Not make_unique, which would be compiled again for each kernel.
        return std::unique_ptr<Task>(
            static_cast<Task*>(new CallableTask(std::forward<TWork>(work), std::move(keptAlive))));
    }

    //! A user's callable as a task. It is destroyed at the end of its call, and so before the task counts as run.
    template<typename TFunction>
    auto makeHostTask(TFunction function) -> std::unique_ptr<Task>
    {
        return detail::makeTask([kept = std::make_unique<TFunction>(std::move(function))]() mutable
                                { (*std::exchange(kept, nullptr))(); });
    }
} // namespace alpaka::detail
