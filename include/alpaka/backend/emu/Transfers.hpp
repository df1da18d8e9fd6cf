#pragma once

// The emulator's copies and fills, as strict about units and addresses as the vendors' runtimes.

#include "alpaka/backend/emu/Streams.hpp"

namespace alpaka::detail
{
    //! The size of a copy or fill.
    struct EmuVolume
    {
        std::size_t widthBytes;
        std::size_t rows = 1;
        std::size_t slices = 1;
        //! A 1-D call has no pitch to check.
        bool pitched = true;

        [[nodiscard]] auto empty() const -> bool
        {
            return widthBytes == 0 || rows == 0 || slices == 0;
        }

        //! Checks one side of a transfer, and returns its kind of memory, or nothing if it is pageable.
        [[nodiscard]] auto locate(PitchedMemory const& side) const -> std::optional<EmuMemory::Kind>
        {
            require(side.first != nullptr, "a null pointer");
            require(
                widthBytes <= side.rowPitch,
                "the width of ",
                widthBytes,
                " bytes exceeds the pitch of ",
                side.rowPitch);
            require(
                !pitched || side.rowPitch <= emuMaxPitch,
                "the pitch of ",
                side.rowPitch,
                " bytes exceeds ",
                emuMaxPitch);
            require(rows <= side.rowsPerSlice, rows, " rows exceed the slice of ", side.rowsPerSlice);
            auto const span = ((slices - 1) * side.rowsPerSlice + rows - 1) * side.rowPitch + widthBytes;
            auto const allocation = EmuMemory::instance().find(side.first, span);
            return allocation ? std::optional(allocation->kind) : std::nullopt;
        }

        void noteWrite(PitchedMemory const& to) const
        {
            if(auto const guarded = allocationOf(to))
                guarded->noteCopyInto(to.first, widthBytes, (slices - 1) * to.rowsPerSlice + rows, to.rowPitch);
        }

        static auto allocationOf(PitchedMemory const& side) -> std::shared_ptr<GuardedMemory>
        {
            auto const allocation = EmuMemory::instance().find(side.first, 1);
            return allocation ? allocation->memory : nullptr;
        }

        [[nodiscard]] auto plan(PitchedMemory const& to, PitchedMemory const& from) const -> CopyPlan
        {
            CopyPlan result{static_cast<std::byte*>(to.first), static_cast<std::byte const*>(from.first), widthBytes};
            result.add({rows, to.rowPitch, from.rowPitch});
            result.add({slices, to.rowPitch * to.rowsPerSlice, from.rowPitch * from.rowsPerSlice});
            return result;
        }
    };

    inline void requireOnDevice(std::optional<EmuMemory::Kind> kind, char const* side)
    {
        require(kind.has_value(), "the ", side, " is a foreign pointer: it is not memory of a device");
    }

    inline void requireOnHost(std::optional<EmuMemory::Kind> kind, char const* side)
    {
        require(kind != EmuMemory::Kind::device, "the ", side, " is device memory, but was given as the host's");
    }

    //! Reads pageable memory during the call, whatever the stream has yet to do, as CUDA and ROCm may.
    inline auto stagedUpload(PitchedMemory const& to, PitchedMemory const& from, EmuVolume const& volume) -> EmuStep
    {
        auto const staged = std::make_shared<std::vector<std::byte>>(volume.widthBytes * volume.rows * volume.slices);
        PitchedMemory const dense{staged->data(), volume.widthBytes, volume.rows};
        copyRuns(volume.plan(dense, from));
        return [plan = volume.plan(to, dense), staged](EmuRun const&) { copyRuns(plan); };
    }

    inline void emuCopy(
        PitchedMemory const& to,
        PitchedMemory const& from,
        EmuVolume const& volume,
        CopyKind kind,
        EmuStream* handle)
    {
        auto const stream = EmuHandles<EmuStream>::get(handle);
        if(volume.empty())
            return;
        auto const target = volume.locate(to);
        auto const source = volume.locate(from);
        if(kind != CopyKind::byAddress)
        {
            (kind == CopyKind::deviceToHost ? requireOnHost : requireOnDevice)(target, "target");
            (kind == CopyKind::hostToDevice ? requireOnHost : requireOnDevice)(source, "source");
        }
        volume.noteWrite(to);
        if(!source && target && !stream->isCapturing())
            return stream->submit(detail::stagedUpload(to, from, volume));
        stream->submit(
            [plan = volume.plan(to, from), kept = EmuVolume::allocationOf(to), read = EmuVolume::allocationOf(from)](
                EmuRun const&)
            {
                copyRuns(plan);
                if(read)
                    read->checkIfKernelsRan();
            });
    }

    inline void emuSet(void* first, int byte, std::size_t bytes, EmuStream* handle)
    {
        auto const stream = EmuHandles<EmuStream>::get(handle);
        if(bytes == 0)
            return;
        PitchedMemory const to{first, bytes, 1};
        EmuVolume const volume{bytes, 1, 1, false};
        requireOnDevice(volume.locate(to), "target");
        volume.noteWrite(to);
        stream->submit([=, kept = EmuVolume::allocationOf(to)](EmuRun const&) { std::memset(first, byte, bytes); });
    }
} // namespace alpaka::detail
