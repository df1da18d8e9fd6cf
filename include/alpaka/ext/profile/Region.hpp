#pragma once

#include "alpaka/backend/gpu/ProfilerRange.hpp"
#include "alpaka/model/Profiler.hpp"

namespace alpaka
{
    //! Times its scope on the calling thread, as a row of the profile that has its label. It does nothing while the
    //! profiler is off. It waits for no queue. With `ALPAKA_NVTX` it is an NVTX range too.
    //!
    //! A label may hold any text. Reports escape control characters, and replace bytes that are not UTF-8 by U+FFFD.
    class [[nodiscard]] ProfileRegion
    {
    public:
        [[nodiscard]] explicit ProfileRegion(std::string_view label)
            : m_profiler(detail::activeProfiler())
            , m_range(label)
        {
            if(m_profiler == nullptr)
                return;
            m_row = &m_profiler->rowOf({detail::Activity::Kind::region, label});
            m_start = m_profiler->now();
        }

        ProfileRegion(ProfileRegion const&) = delete;
        auto operator=(ProfileRegion const&) -> ProfileRegion& = delete;

        ~ProfileRegion()
        {
            if(m_profiler != nullptr)
                m_profiler->noteTime(*m_row, 0, m_start, m_profiler->now() - m_start, nullptr);
        }

    private:
        detail::Profiler* m_profiler;
        detail::ProfileRow* m_row = nullptr;
        std::int64_t m_start = 0;
        detail::NvtxRange m_range;
    };
} // namespace alpaka
