#pragma once

#include "alpaka/target/ProcessWide.hpp"

#include <atomic>
#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    //! Tells a running kernel whether the atomics of a kernel on another stream may have changed its elements.
    class ALPAKA_PROCESS_WIDE ForeignAtomics
    {
    public:
        ForeignAtomics() = default;
        ForeignAtomics(ForeignAtomics const&) = delete;
        auto operator=(ForeignAtomics const&) -> ForeignAtomics& = delete;

        ~ForeignAtomics()
        {
            if(m_hasOwn)
                ++kernels().finished;
        }

        //! Before each atomic of this kernel that may be on global memory.
        void noteOwn()
        {
            if(!std::exchange(m_hasOwn, true))
                ++kernels().started;
        }

        //! Once true, it stays so.
        [[nodiscard]] auto arePossible() const -> bool
        {
            return kernels().started - m_finishedBefore > (m_hasOwn ? 1U : 0U);
        }

    private:
        //! Counts the kernels that make atomics.
        struct Kernels
        {
            std::atomic<std::uint64_t> started{0};
            std::atomic<std::uint64_t> finished{0};
        };

        static auto kernels() -> Kernels&
        {
            return detail::processWide<Kernels>();
        }

        std::uint64_t m_finishedBefore = kernels().finished;
        bool m_hasOwn = false;
    };
} // namespace alpaka::detail
