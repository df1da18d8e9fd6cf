#pragma once

#include "alpaka/backend/gpu/Device.hpp"

namespace alpaka::detail
{
    //! Owns a short-lived native stream that belongs to no queue. Only the creating thread uses it.
    template<typename TApi>
    class OwnStream
    {
    public:
        explicit OwnStream(DevGpu<TApi> const& dev)
        {
            dev.makeCurrent();
            detail::check<TApi>(TApi::streamCreate(&m_native), "create a stream");
        }

        OwnStream(OwnStream const&) = delete;
        auto operator=(OwnStream const&) -> OwnStream& = delete;

        ~OwnStream()
        {
            detail::ignore<TApi>(TApi::streamDestroy(m_native));
        }

        [[nodiscard]] auto native() const -> typename TApi::Stream
        {
            return m_native;
        }

    private:
        typename TApi::Stream m_native{};
    };
} // namespace alpaka::detail
