// Loads the device code that hiprun-cc has embedded in each object, and knows its kernels and variables.

#include "machine/Machine.hpp"
#include "machine/Memory.hpp"
#include "runtime/Call.hpp"
#include "runtime/Kernels.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>

namespace hiprun
{
    namespace
    {
        //! What clang's generated code passes.
        struct FatBinary
        {
            std::uint32_t magic;
            std::uint32_t version;
            char const* content;
        };

        //! A copy for each device, so that each has variables of its own.
        using Module = std::vector<ModuleTables const*>;

        struct Symbol
        {
            Module const* module;
            std::string name;
        };

        //! By the address that stands for them on the host. Where several modules register one, the first counts.
        struct Symbols
        {
            std::map<void const*, Symbol> kernels;
            std::map<void const*, Symbol> variables;
        };

        auto takeLine(char const*& text) -> std::string
        {
            std::string line(text, std::strcspn(text, "\n"));
            text += line.size() + 1;
            return line;
        }

        //! The shared object for the architecture that runs.
        auto imageIn(char const* content) -> std::string_view
        {
            if(takeLine(content) != "hiprun")
                refuse("a file with device code was not compiled by hiprun-cc");
            std::string const wanted(settings().architecture);
            for(auto line = takeLine(content); line != "end"; line = takeLine(content))
            {
                auto const space = line.find(' ');
                std::string_view const image(content, std::stoul(line.substr(space)));
                if(line.substr(0, space) == wanted)
                    return image;
                content += image.size();
            }
            refuse("a file was not compiled for " + wanted);
        }

        auto load(std::string_view image, int device) -> ModuleTables const*
        {
            // It stays open: the loader would take a later file with the same number for this one.
            int const file = memfd_create("hiprun", MFD_CLOEXEC);
            if(file < 0 || write(file, image.data(), image.size()) != std::ssize(image))
                refuse("cannot copy device code to a file in memory: see the limits of ulimit -f and -n");
            void* const library = dlopen(formatted("/proc/self/fd/%d", file).c_str(), RTLD_NOW | RTLD_LOCAL);
            if(library == nullptr)
                refuse(formatted("cannot load device code: %s", dlerror()));
            auto const* const tables = static_cast<ModuleTables const*>(dlsym(library, moduleSymbol));
            link(*tables);
            for(auto const& variable : tables->variables)
                memoryMap().add({variable.first, variable.bytes, Space::variable, device, variable.isWritable != 0});
            return tables;
        }

        //! Null if the device code lacks it.
        template<typename TRow>
        auto rowOf(Symbol const& symbol, int device, Table<TRow> ModuleTables::* table) -> TRow const*
        {
            auto const& rows = symbol.module->at(static_cast<std::size_t>(device))->*table;
            auto const* const found
                = std::ranges::find_if(rows, [&](TRow const& row) { return symbol.name == row.name; });
            return found == rows.end() ? nullptr : found;
        }
    } // namespace

    auto kernelOf(void const* stub, int device) -> Kernel const&
    {
        auto const& kernels = lasting<Symbols>().kernels;
        auto const found = kernels.find(stub);
        require(found != kernels.end(), hipErrorInvalidDeviceFunction);
        auto const* const kernel = rowOf(found->second, device, &ModuleTables::kernels);
        if(kernel == nullptr)
            undefinedBehaviour("the device code lacks the kernel " + found->second.name);
        return *kernel;
    }
} // namespace hiprun

using namespace hiprun;

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): clang's generated code calls these.
extern "C"
{
    auto __hipRegisterFatBinary(void const* binary) -> void*
    {
        auto const image = imageIn(static_cast<FatBinary const*>(binary)->content);
        auto* const module = new Module;
        for(int device = 0; device != settings().devices; ++device)
            module->push_back(load(image, device));
        return module;
    }

    //! Modules stay, because static destructors may still launch their kernels.
    void __hipUnregisterFatBinary(void* /*module*/)
    {
    }

    void __hipRegisterFunction(void* module, void const* stub, char* /*hostName*/, char const* name)
    {
        std::scoped_lock const lock(runtimeMutex);
        lasting<Symbols>().kernels.emplace(stub, Symbol{static_cast<Module*>(module), name});
    }

    void __hipRegisterVar(void* module, void const* shadow, char* /*hostName*/, char const* name)
    {
        std::scoped_lock const lock(runtimeMutex);
        lasting<Symbols>().variables.emplace(shadow, Symbol{static_cast<Module*>(module), name});
    }
}

// NOLINTEND(clang-diagnostic-reserved-identifier)

auto hipGetSymbolAddress(void** devPtr, void const* symbol) -> hipError_t
{
    return call(
        [&]
        {
            auto const& variables = lasting<Symbols>().variables;
            auto const found = variables.find(symbol);
            require(found != variables.end(), hipErrorInvalidSymbol);
            auto const* const variable = rowOf(found->second, currentDevice, &ModuleTables::variables);
            require(variable != nullptr, hipErrorInvalidSymbol);
            output(devPtr) = variable->first;
        });
}
