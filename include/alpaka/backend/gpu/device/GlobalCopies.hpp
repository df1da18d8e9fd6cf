#pragma once

// The GPUs' GlobalStorage.
//
// Without relocatable device code, each source file has its own copy of a device variable that a header declares. This
// makes them one. The first copy is the variable. A later one either has a pointer that leads its kernels there or, in
// constant memory, gets each value that the first gets.

#include "alpaka/backend/GlobalStorage.hpp"
#include "alpaka/backend/gpu/Device.hpp"
#include "alpaka/mem/copy/Copy.hpp"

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

    template<typename TTag, typename TSlot>
    struct GpuGlobalStorage : HostGlobalStorage<TTag, TSlot>
    {
        template<typename TQueue>
        static auto deviceFor(TQueue const& queue) -> Dev<TTag>
        {
            static_assert(std::is_same_v<Dev<TTag>, Dev<TQueue>>, "A GPU's global needs a queue of that back-end.");
            return alpaka::getDev(queue);
        }
    };

    template<typename TTag, typename TSlot, typename TSpace, typename TFile>
        requires(Dev<TTag>::Api::emulated)
    struct GlobalStorage<TTag, TSlot, TSpace, TFile> : GpuGlobalStorage<TTag, TSlot>
    {
        static auto address(Dev<TTag> const& dev) -> void*
        {
            dev.makeCurrent();
            return Dev<TTag>::Api::symbolAddress(GlobalStorage::slot());
        }
    };

#if ALPAKA_DEVICE_COMPILER
// hipcc needs the keyword as well.
#    if defined(__CUDACC_RDC__) || defined(__CLANG_RDC__)
#        define ALPAKA_DEVICE_LINKAGE inline
#    else
#        define ALPAKA_DEVICE_LINKAGE static
#    endif
    template<typename TSlot>
    ALPAKA_DEVICE_LINKAGE __device__ TSlot deviceGlobal;

    template<typename TSlot>
    ALPAKA_DEVICE_LINKAGE __constant__ TSlot deviceConstant;

    //! Another file's `deviceGlobal`, which kernels use in place of this file's. Null if there is none.
    template<typename TSlot>
    ALPAKA_DEVICE_LINKAGE __constant__ TSlot* deviceRedirection;
#    undef ALPAKA_DEVICE_LINKAGE

    template<typename TTag, typename TDeclaration, typename T>
    auto copiesOf(GlobalSlot<TTag, TDeclaration, T> const* /*type*/) -> GlobalCopies&
    {
        using Slot = GlobalSlot<GlobalKey<TTag, void, 0, sizeof(T)>, TDeclaration, GlobalCopies>;
        return static_cast<Slot*>(detail::commonSlot(static_cast<Slot*>(nullptr)))->value;
    }

    template<typename TTag, typename TSlot, typename TSpace, typename TFile>
        requires(!Dev<TTag>::Api::emulated)
    struct GlobalStorage<TTag, TSlot, TSpace, TFile> : GpuGlobalStorage<TTag, TSlot>
    {
        using Api = typename Dev<TTag>::Api;
        static constexpr bool isConstant = std::is_same_v<TSpace, space::Constant>;
        static constexpr bool registersHandle = ALPAKA_COMP_NVCC != 0 && !ALPAKA_DEVICE_PASS;

        static auto enrol() -> bool
        {
            static GlobalCopy copy{.bytes = sizeof(TSlot)};
            if constexpr(isConstant)
                copy.storage = &deviceConstant<TSlot>;
            else
            {
                copy.storage = &deviceGlobal<TSlot>;
                copy.redirection = static_cast<void const*>(&deviceRedirection<TSlot>);
            }
            LateGlobals<Api>::enrol(copies(), copy);
            return true;
        }

        static auto enrolOnce() -> bool
        {
            static bool const once = enrol();
            return once;
        }

        static inline bool const isEnrolled = enrolOnce();

        ALPAKA_FN_HOT static auto slot() -> TSlot&
        {
            if constexpr(isConstant)
                return deviceConstant<TSlot>;
            else
            {
                TSlot* const other = ALPAKA_DEVICE_PASS ? deviceRedirection<TSlot> : nullptr;
                return other != nullptr ? *other : deviceGlobal<TSlot>;
            }
        }

        static auto address(Dev<TTag> const& dev) -> void*
        {
            enrolOnce(); // This may run before the file's static variables are initialised.
            dev.makeCurrent();
            return copies().first.load()->template address<Api>();
        }

        //! Passes a constant's value on to the other files' copies.
        template<typename TQueue>
        static void afterCopyTo([[maybe_unused]] TQueue& queue)
        {
            if constexpr(isConstant)
            {
                copies().hasBeenWritten = true;
                auto const dev = alpaka::getDev(queue);
                auto const bytesOf = [&](GlobalCopy const& copy)
                {
                    dev.makeCurrent();
                    return alpaka::createView(dev, static_cast<std::byte*>(copy.address<Api>()), copy.bytes);
                };
                GlobalCopy const& first = *copies().first;
                for(GlobalCopy const* copy = first.next; copy != nullptr; copy = copy->next)
                    if(copy->storage != first.storage)
                        alpaka::memcpy(queue, bytesOf(*copy), bytesOf(first));
            }
        }

    private:
        static auto copies() -> GlobalCopies&
        {
            return detail::copiesOf(static_cast<TSlot*>(nullptr));
        }
    };
#else
    template<typename TTag, typename TSlot, typename TSpace, typename TFile>
        requires(!Dev<TTag>::Api::emulated)
    struct GlobalStorage<TTag, TSlot, TSpace, TFile> : GpuGlobalStorage<TTag, TSlot>
    {
        static auto slot() -> TSlot&
        {
            static_assert(alwaysFalse<TTag>, "Only files that nvcc or hipcc compiles can reach a GPU's globals.");
        }

        static auto address(Dev<TTag> const& /*dev*/) -> void*
        {
            return &slot();
        }
    };
#endif
} // namespace alpaka::detail
