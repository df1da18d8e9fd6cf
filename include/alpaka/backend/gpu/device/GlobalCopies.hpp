#pragma once

// Without relocatable device code, each source file has its own copy of a device variable that a header declares. This
// makes them one. The first copy is the variable. A later one either has a pointer that leads its kernels there or, in
// constant memory, gets each value that the first gets.

#include "alpaka/backend/gpu/Device.hpp"

#include <atomic>
#include <mutex>
#include <vector>

namespace alpaka::detail
{
    //! One file's copy. Its pointers are the host's names for device variables. It must have static storage.
    struct GlobalCopy
    {
        void const* storage = nullptr;
        std::size_t bytes = 0;
        void const* redirection = nullptr; //!< Null for constant memory.
        GlobalCopy const* first = nullptr;
        std::atomic<GlobalCopy*> next{nullptr};

        //! On the current device.
        template<typename TApi>
        [[nodiscard]] auto address() const -> void*
        {
            return TApi::symbolAddress(*static_cast<char const*>(storage));
        }
    };

    //! All the copies of one variable in the process.
    struct GlobalCopies
    {
        std::atomic<GlobalCopy*> first{nullptr};
        std::atomic<bool> hasBeenWritten{false};
    };

    //! The later copies that must be brought in line with their first before a kernel runs.
    template<typename TApi>
    class LateGlobals
    {
    public:
        static void enrol(GlobalCopies& copies, GlobalCopy& copy)
        {
            auto* link = &copies.first;
            for(GlobalCopy* other = nullptr; !link->compare_exchange_strong(other, &copy); other = nullptr)
                link = &other->next;
            copy.first = copies.first;
            if(copy.first == &copy || (copy.redirection == nullptr && !copies.hasBeenWritten))
                return;
            auto& self = instance();
            std::scoped_lock const lock(self.m_mutex);
            self.m_copies.push_back(&copy);
            s_join = [] { instance().joinOnCurrentDevice(); };
        }

        //! Costs one load in a program that has no such copies.
        static void beforeLaunch()
        {
            if(auto* const join = s_join.load(std::memory_order_acquire))
                join();
        }

    private:
        struct Progress
        {
            std::size_t joined = 0;
            unsigned resets = 0;
        };

        static auto instance() -> LateGlobals&
        {
            static auto* const self = new LateGlobals;
            return *self;
        }

        void joinOnCurrentDevice()
        {
            std::scoped_lock const lock(m_mutex);
            auto const device = static_cast<std::size_t>(detail::currentDevice<TApi>());
            m_progress.resize(larger(m_progress.size(), device + 1));
            auto& progress = m_progress[device];
            if(auto const resets = detail::processWideConstinit<DeviceResets>().count.load(); resets != progress.resets)
                progress = {0, resets};
            for(; progress.joined != m_copies.size(); ++progress.joined)
                join(*m_copies[progress.joined]);
        }

        //! In a stream of its own, since the launch's may be recording a graph.
        static void join(GlobalCopy const& copy)
        {
            void* const first = copy.first->address<TApi>();
            bool const redirects = copy.redirection != nullptr;
            void* const target
                = TApi::symbolAddress(*static_cast<char const*>(redirects ? copy.redirection : copy.storage));
            typename TApi::Stream stream{};
            detail::check<TApi>(TApi::streamCreate(&stream), "create a stream");
            auto status = redirects
                ? TApi::copy(target, static_cast<void const*>(&first), sizeof first, CopyKind::hostToDevice, stream)
                : TApi::copy(target, first, copy.bytes, CopyKind::deviceToDevice, stream);
            if(status == TApi::success)
                status = TApi::streamSynchronize(stream);
            detail::ignore<TApi>(TApi::streamDestroy(stream));
            detail::check<TApi>(status, "share a DevGlobal between source files");
        }

        static inline std::atomic<void (*)()> s_join{nullptr};
        std::mutex m_mutex;
        std::vector<GlobalCopy const*> m_copies;
        std::vector<Progress> m_progress; //!< By device.
    };
} // namespace alpaka::detail
