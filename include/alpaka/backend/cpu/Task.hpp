#pragma once

// What waits in a TaskLine.

#include "alpaka/core/Config.hpp"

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

        return std::make_unique<Pushed>(std::forward<TWork>(work), std::move(keptAlive));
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
