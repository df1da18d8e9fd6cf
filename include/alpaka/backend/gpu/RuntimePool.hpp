#pragma once

#include "alpaka/backend/gpu/Device.hpp"
#include "alpaka/runtime/MemoryPool.hpp"

namespace alpaka::detail
{
    //! Holds the idle memory of one device's `mallocAsync` to `getPoolLimitBytes()`. The runtime's own threshold would
    //! count the memory in use too, and so return all idle memory once a program uses much.
    template<typename TApi>
    class RuntimePool final : public LimitFollower
    {
    public:
        //! Sets the pool up at the first call.
        static auto opened(DevGpu<TApi> const& dev) -> RuntimePool&
        {
            auto& pool = detail::perDevice<RuntimePool>(dev);
            if(auto const device = dev.getNativeHandle(); pool.m_device != device)
            {
                detail::check<TApi>(TApi::keepFreedMemory(device), "set up the device's memory pool");
                if(pool.m_device.exchange(device) != device)
                    MemoryPool::instance().addFollower(pool);
            }
            return pool;
        }

        void noteFree(std::size_t bytes) noexcept
        {
            m_mostIdleBytes += bytes;
        }

        //! Returns what is above the limit. Call it after a wait, since memory is idle only once its free has run.
        void limit() noexcept override
        {
            auto const most = m_mostIdleBytes.load();
            if(most == 0 || most <= alpaka::getPoolLimitBytes())
                return;
            auto idle = m_mostIdleBytes.exchange(0);
            detail::ignore<TApi>(TApi::trimPool(m_device, alpaka::getPoolLimitBytes(), &idle));
            m_mostIdleBytes += idle;
        }

    private:
        std::atomic<int> m_device{-1};
        //! An upper bound, which spares most waits the runtime's calls.
        std::atomic<std::size_t> m_mostIdleBytes{0};
    };
} // namespace alpaka::detail
