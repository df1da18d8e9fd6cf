#pragma once

#include "alpaka/core/Error.hpp"
#include "alpaka/target/LoadedModules.hpp"

#include <pthread.h>

namespace alpaka::detail
{
    //! A `thread_local T` that destructors may use. It is destroyed after all of the thread's own `thread_local`s, and
    //! made again if it is needed even later. The thread that calls `exit` keeps it to the end.
    template<typename T>
    class ThreadKept
    {
    public:
        static auto get() -> T&
        {
            if(object() == nullptr)
                make();
            return *object();
        }

    private:
        static auto object() -> T*&
        {
            thread_local T* made = nullptr;
            return made;
        }

        [[gnu::cold]] ALPAKA_FN_OUTLINED static void make()
        {
            static pthread_key_t key;
            static int const failure = pthread_key_create(&key, &destroy);
            if(failure != 0)
                detail::fail("cannot keep memory for a thread: the process has used up its pthread keys");
            object() = new T();
            ::pthread_setspecific(key, object());
        }

        static void destroy(void* made)
        {
            object() = nullptr;
            delete static_cast<T*>(made);
        }
    };
} // namespace alpaka::detail
