#pragma once

// For tests of queues: holding one up, and waiting without the risk of a hang.

#include "Test.hpp"

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

namespace alpaka::test
{
    //! Polls `holds` for up to ten seconds.
    template<typename TCondition>
    [[nodiscard]] auto eventually(TCondition const& holds) -> bool
    {
        auto const limit = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        while(!holds())
        {
            if(std::chrono::steady_clock::now() > limit)
                return false;
            std::this_thread::sleep_for(std::chrono::microseconds(50));
        }
        return true;
    }

    //! Gives work that must not start the chance to start.
    inline void pause()
    {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }

    //! Stops a queue in a host task. On a real GPU that may also hold up other queues' host tasks, freeing memory and
    //! a kernel's first launch.
    class Gate
    {
        struct State
        {
            std::atomic<bool> reached{false};
            std::atomic<bool> opened{false};
            std::atomic<bool> passed{false};
        };

    public:
        struct Task
        {
            std::shared_ptr<State> state;

            void operator()() const
            {
                state->reached = true;
                static_cast<void>(eventually([this] { return state->opened.load(); }));
                state->passed = true;
            }
        };

        Gate() = default;

        template<typename TQueue>
        explicit Gate(TQueue const& queue)
        {
            enqueue(queue, task());
        }

        Gate(Gate const&) = delete;
        auto operator=(Gate const&) -> Gate& = delete;

        ~Gate()
        {
            m_state->opened = true;
        }

        [[nodiscard]] auto task() const -> Task
        {
            return {m_state};
        }

        [[nodiscard]] auto isReached() const -> bool
        {
            return eventually([this] { return m_state->reached.load(); });
        }

        //! Fails the test if the task has given up, which means that the caller was blocked behind it.
        void open()
        {
            CHECK_FALSE(m_state->passed.load());
            m_state->opened = true;
        }

    private:
        std::shared_ptr<State> m_state = std::make_shared<State>();
    };
} // namespace alpaka::test

//! A BACKEND_TEST whose body sees only a device, `TDev const& dev`, and so is compiled once for all CPU back-ends.
#define DEVICE_TEST(name) DEVICE_TEST_AT(name, __COUNTER__)
#define DEVICE_TEST_AT(name, id)                                                                 \
    template<typename TDev>                                                                      \
    static void BACKEND_TEST_JOIN(deviceTest, id)(TDev const& dev);                              \
    BACKEND_TEST_AT(name, id)                                                                    \
    {                                                                                            \
        BACKEND_TEST_JOIN(deviceTest, id)(alpaka::getDevByIdx(alpaka::Platform<TestType>{}, 0)); \
    }                                                                                            \
    template<typename TDev>                                                                      \
    static void BACKEND_TEST_JOIN(deviceTest, id)(TDev const& dev)
