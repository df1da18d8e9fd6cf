#pragma once

#include "alpaka/core/Error.hpp"
#include "alpaka/core/Integers.hpp"
#include "alpaka/target/ProcessWide.hpp"

#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

namespace alpaka::detail
{
    //! An allocation whose surroundings and row padding hold a pattern that no kernel may change.
    class GuardedMemory
    {
    public:
        static constexpr std::size_t guardBytes = 256;
        static constexpr unsigned char pattern = 0xfb;

        //! Links the list of `EmuMemory::keepForEver`, which must not allocate.
        std::shared_ptr<GuardedMemory> nextKept;

        //! Throws `std::bad_alloc`.
        explicit GuardedMemory(std::size_t bytes)
            : m_first(static_cast<unsigned char*>(::operator new(bytes + 2 * guardBytes, alignment)) + guardBytes)
            , m_bytes(bytes)
        {
            std::memset(m_first - guardBytes, pattern, guardBytes);
            std::memset(m_first + bytes, pattern, guardBytes);
        }

        GuardedMemory(GuardedMemory const&) = delete;
        auto operator=(GuardedMemory const&) -> GuardedMemory& = delete;

        ~GuardedMemory()
        {
            ::operator delete(m_first - guardBytes, alignment);
        }

        [[nodiscard]] auto first() const -> void*
        {
            return m_first;
        }

        [[nodiscard]] auto bytes() const -> std::size_t
        {
            return m_bytes;
        }

        //! Fills the padding between rows with the pattern. Call it before the memory is in use.
        void guardPadding(void* firstRow, std::size_t rows, std::size_t rowBytes, std::size_t pitch)
        {
            std::lock_guard const lock(m_mutex);
            m_rows = {static_cast<unsigned char*>(firstRow), rows, rowBytes, pitch};
            for(std::size_t row = 0; row != rows; ++row)
                std::memset(m_rows.padding(row), pattern, pitch - rowBytes);
        }

        //! A program that copies into the padding treats it as its own, so it is guarded no longer.
        void noteCopyInto(void const* target, std::size_t widthBytes, std::size_t rows, std::size_t pitch)
        {
            std::lock_guard const lock(m_mutex);
            if(m_rows.count == 0)
                return;
            auto const column = (addressOf(target) - addressOf(m_rows.first)) % m_rows.pitch;
            auto const span = pitch % m_rows.pitch == 0 ? widthBytes : (rows - 1) * pitch + widthBytes;
            if(column + span > m_rows.bytes)
                m_rows.count = 0;
        }

        //! Appends the guard bytes that stray writes hit most often: few enough to check at every switch of threads.
        void addTripwires(std::vector<unsigned char const*>& wires)
        {
            std::lock_guard const lock(m_mutex);
            wires.insert(wires.end(), {m_first - 1, m_first + m_bytes});
            if(m_rows.count != 0)
                wires.push_back(m_rows.padding(0));
        }

        //! Describes the first stray write, if any, and restores the pattern so that it is reported once.
        auto takeDamage() -> std::string
        {
            std::lock_guard const lock(m_mutex);
            std::string damage;
            if(auto const at = restorePattern(m_first + m_bytes, guardBytes); at != intact)
                damage
                    = message("a write at byte ", m_bytes + at, " is past the end of a buffer of ", m_bytes, " bytes");
            if(auto const at = restorePattern(m_first - guardBytes, guardBytes); at != intact)
                damage = message("a write at byte -", guardBytes - at, " is before a buffer of ", m_bytes, " bytes");
            for(auto row = m_rows.count; row-- != 0;)
                if(auto const at = restorePattern(m_rows.padding(row), m_rows.pitch - m_rows.bytes); at != intact)
                    damage = message(
                        "a write at byte ",
                        m_rows.bytes + at,
                        " of row ",
                        row,
                        " is in the padding of a buffer whose rows have ",
                        m_rows.bytes,
                        " bytes and a pitch of ",
                        m_rows.pitch);
            return damage;
        }

        //! Throws if the guards are damaged. Copies call it, to catch what kernels have written through pointers that
        //! were not among their arguments.
        void checkIfKernelsRan()
        {
            if(auto const now = finishedKernels().load(); m_checkedAfter.exchange(now) != now)
                if(auto const damage = takeDamage(); !damage.empty())
                    fail(damage, ", in a kernel that ran before this copy");
        }

        //! Counts the kernels that have ended, so that a series of copies checks the guards only once.
        static auto finishedKernels() -> std::atomic<std::size_t>&
        {
            return detail::processWide<FinishedKernels>().count;
        }

    private:
        static constexpr std::align_val_t alignment{guardBytes};
        static constexpr std::size_t intact = ~std::size_t{0};

        struct FinishedKernels
        {
            std::atomic<std::size_t> count{0};
        };

        struct Rows
        {
            unsigned char* first = nullptr;
            std::size_t count = 0;
            std::size_t bytes = 0;
            std::size_t pitch = 0;

            [[nodiscard]] auto padding(std::size_t row) const -> unsigned char*
            {
                return first + row * pitch + bytes;
            }
        };

        //! Returns the offset of the first byte that had lost the pattern, or `intact`.
        static auto restorePattern(unsigned char* zone, std::size_t bytes) -> std::size_t
        {
            if(zone[0] == pattern && std::memcmp(zone, zone + 1, bytes - 1) == 0)
                return intact;
            std::size_t offset = 0;
            while(zone[offset] == pattern)
                ++offset;
            std::memset(zone, pattern, bytes);
            return offset;
        }

        unsigned char* m_first;
        std::size_t m_bytes;
        std::mutex m_mutex;
        Rows m_rows;
        std::atomic<std::size_t> m_checkedAfter{0};
    };

    using EmuBuffers = std::vector<std::shared_ptr<GuardedMemory>>;
} // namespace alpaka::detail
