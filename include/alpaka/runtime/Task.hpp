#pragma once

// The type-erased tasks that a TaskLine queues.

#include "alpaka/runtime/Workload.hpp"

#include <memory>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    struct ALPAKA_PROCESS_WIDE Task
    {
        enum class State
        {
            ready,
            //! Its HeldWork has yet to decide.
            held,
            //! It counts as run, but does nothing.
            cancelled
        };

        virtual ~Task() = default;
        virtual void run() = 0;
        Task* next = nullptr;
        //! The next task of the same HeldWork.
        Task* nextOfStep = nullptr;
        //! Set if `run` does nothing but run this Workload, so that a graph can batch it with others.
        Workload const* workload = nullptr;
        //! False for the clean-up tasks of `TaskLine::destroyAfterPushed`.
        bool hasTicket = true;
        State state = State::ready;
    };

    template<typename TWork, typename TKeptAlive>
    auto makeTask(TWork&& work, TKeptAlive keptAlive) -> std::unique_ptr<Task>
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

            std::decay_t<TWork> work;
            TKeptAlive keptAlive;
        };

        // Not make_unique, which would be compiled again for each kernel.
        return std::unique_ptr<Task>(
            static_cast<Task*>(new CallableTask(std::forward<TWork>(work), std::move(keptAlive))));
    }

    //! A user's callable. It is destroyed at the end of its call, and so before the task counts as run.
    template<typename TFunction>
    struct HostTask
    {
        std::unique_ptr<TFunction> function;

        void operator()()
        {
            auto const running = std::move(function);
            (*running)();
        }
    };
} // namespace alpaka::detail
