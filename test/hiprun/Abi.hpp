#pragma once

// The tables that `retarget` writes into a module. Every field is 8 bytes wide.

#include <cstdint>

namespace hiprun
{
    template<typename TRow>
    struct Table
    {
        TRow const* rows;
        std::uint64_t count;

        [[nodiscard]] auto begin() const -> TRow const*
        {
            return rows;
        }

        [[nodiscard]] auto end() const -> TRow const*
        {
            return rows + count;
        }
    };

    struct Variable
    {
        char const* name;
        char* first;
        std::uint64_t bytes;
        std::uint64_t isWritable;
    };

    //! As the device lays it out, whatever the host thinks.
    struct Argument
    {
        std::uint64_t offset;
        std::uint64_t bytes;
    };

    struct Kernel
    {
        char const* name;
        void (*entry)(char const* arguments);
        Table<Argument> arguments;
        std::uint64_t argumentBytes;
        Table<Variable> shared;
        std::uint64_t sharedBytes;
        //! `sharedLimit` bytes, for what a kernel declares `extern __shared__`.
        char* dynamicShared;
        std::uint64_t maxThreads;
        //! Whether a lane may have to wait for others.
        std::uint64_t hasMeetings;
    };

    //! A function of the machine, which the module calls through `*slot`. Until that is filled, a call is refused.
    struct Import
    {
        char const* name;
        void (**slot)();
    };

    //! The only symbol that a module exports, under the name `moduleSymbol`.
    struct ModuleTables
    {
        Table<Kernel> kernels;
        Table<Variable> variables;
        Table<Import> imports;
    };

    inline constexpr char const* moduleSymbol = "hiprun_module";
    inline constexpr std::uint64_t sharedLimit = 65536;
    //! What stands in for a value that is undefined, in each byte of fresh memory too.
    inline constexpr std::uint32_t garbage = 0xCDCDCDCD;
} // namespace hiprun
