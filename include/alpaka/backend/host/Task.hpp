#pragma once

// What waits in a TaskLine.

#include "alpaka/backend/host/Workload.hpp"

#include <memory>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    struct ALPAKA_PROCESS_WIDE Task
    {
        virtual ~Task() = default;
        virtual void run() = 0;
        Task* next = nullptr;
        //! What `run` spreads over threads, if that is all that it does.
        Workload const* workload = nullptr;
        bool hasTicket = true;
    };

    template<typename TWork, typename TKeptAlive>
    auto makeTask(TWork&& work, TKeptAlive keptAlive) -> std::unique_ptr<Task>
    {
        struct Pushed final : Task
        {
            Pushed(TWork&& givenWork, TKeptAlive&& given)
                : work(std::forward<TWork>(givenWork))
                , keptAlive(std::move(given))
            {
                if constexpr(std::is_base_of_v<Workload, std::decay_t<TWork>>)
                    workload = &work;
            }

            // Declared, because hipcc 5.2 crashes when it works out the assignment of a std::pair member.
            auto operator=(Pushed const&) -> Pushed& = delete;

            void run() override
            {
                work();
            }

            std::decay_t<TWork> work;
            TKeptAlive keptAlive;
        };

        // Not make_unique, which would be compiled again for each kernel.
        return std::unique_ptr<Task>(static_cast<Task*>(new Pushed(std::forward<TWork>(work), std::move(keptAlive))));
    }

    //! A user's callable, which is destroyed as part of its run.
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
