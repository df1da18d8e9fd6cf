// The calls that nvcc's generated code makes before `main`. A module is loaded when a device first needs it.

#include "parser/Parser.hpp"
#include "runtime/Call.hpp"
#include "runtime/Registry.hpp"

#include <fatbinary_section.h>

#include <cstring>
#include <deque>
#include <map>
#include <string_view>

namespace ptxrun
{
    namespace
    {
        struct TranslationUnit
        {
            std::string_view ptx;
            std::map<int, std::shared_ptr<Module const>> modules; //!< By device.
        };

        struct Symbol
        {
            TranslationUnit* unit = nullptr;
            std::string_view name;
        };

        struct Registry
        {
            std::deque<TranslationUnit> units;
            std::map<void const*, Symbol> stubs;
            std::multimap<void const*, Symbol> shadows;
            std::map<std::pair<int, void const*>, Kernel> kernels; //!< By device and stub.
        };

        struct FatBinaryHeader
        {
            std::uint32_t magic;
            std::uint16_t version;
            std::uint16_t headerBytes;
            std::uint64_t contentBytes;
        };

        //! The last PTX in a fat binary, or nothing if there is none in plain text.
        auto findPtx(void const* fatBinary) -> std::string_view
        {
            FatBinaryHeader header{};
            std::memcpy(&header, fatBinary, sizeof(header));
            std::string_view const content(
                static_cast<char const*>(fatBinary) + header.headerBytes,
                header.contentBytes);
            auto const first = content.rfind("\n.version ");
            if(first == std::string_view::npos)
                return {};
            return content.substr(first, content.find('\0', first) - first);
        }

        auto moduleOf(Symbol const& symbol) -> std::shared_ptr<Module const>
        {
            auto& unit = *symbol.unit;
            if(unit.ptx.empty())
                notImplemented("a program without plain PTX; compile with nvcc -arch=sm_90 --no-compress");
            auto& module = unit.modules[hostThread.device];
            if(module == nullptr)
                module = loadModule(unit.ptx, hostThread.device);
            return module;
        }

        void collectSharedVariables(
            Function const& function,
            std::set<Function const*>& seen,
            std::set<std::size_t>& used)
        {
            if(!seen.insert(&function).second)
                return;
            used.insert(function.sharedVariables.begin(), function.sharedVariables.end());
            for(auto const* const callee : function.callees)
                collectSharedVariables(*callee, seen, used);
        }

        auto staticSharedBytesOf(Module const& module, Function const& kernel) -> Word
        {
            std::set<Function const*> seen;
            std::set<std::size_t> used;
            collectSharedVariables(kernel, seen, used);
            bool const usesDynamic = used.erase(SharedVariable::dynamicIndex) != 0;
            Word bytes = 0;
            for(auto const index : used)
                bytes = roundUp(bytes, module.sharedVariables[index].alignment) + module.sharedVariables[index].bytes;
            return usesDynamic ? roundUp(bytes, module.dynamicSharedAlignment) : bytes;
        }
    } // namespace

    auto kernelOf(void const* stub) -> Kernel&
    {
        auto& registry = lasting<Registry>();
        auto const symbol = registry.stubs.find(stub);
        require(symbol != registry.stubs.end(), cudaErrorInvalidDeviceFunction);
        auto& kernel = registry.kernels[{hostThread.device, stub}];
        if(kernel.function == nullptr)
        {
            kernel.module = moduleOf(symbol->second);
            auto const function = kernel.module->functions.find(symbol->second.name);
            require(function != kernel.module->functions.end(), cudaErrorInvalidDeviceFunction);
            kernel.function = &function->second;
            kernel.staticSharedBytes = staticSharedBytesOf(*kernel.module, function->second);
        }
        return kernel;
    }

    auto variableOf(void const* shadow) -> Slot
    {
        auto const [first, end] = lasting<Registry>().shadows.equal_range(shadow);
        require(first != end, cudaErrorInvalidSymbol);
        auto const& symbol = first->second;
        for(auto other = std::next(first); other != end; ++other)
            if(other->second.unit != symbol.unit || other->second.name != symbol.name)
                undefinedBehaviour(std::string("two device variables are registered under one address: ")
                                       .append(symbol.name)
                                       .append(" and ")
                                       .append(other->second.name));
        auto const module = moduleOf(symbol);
        auto const variable = module->variables.find(symbol.name);
        require(variable != module->variables.end(), cudaErrorInvalidSymbol);
        return variable->second;
    }

    void unloadModules(int device)
    {
        auto& registry = lasting<Registry>();
        std::erase_if(registry.kernels, [=](auto const& entry) { return entry.first.first == device; });
        for(auto& unit : registry.units)
            unit.modules.erase(device);
    }
} // namespace ptxrun

using namespace ptxrun;

// The signatures are those in crt/host_runtime.h, which only nvcc's generated code can include.
// NOLINTBEGIN(clang-diagnostic-reserved-*)
extern "C" auto __cudaRegisterFatBinary(void* fatCubin) -> void**
{
    std::scoped_lock const lock(runtimeMutex);
    auto& unit = lasting<Registry>().units.emplace_back();
    unit.ptx = findPtx(static_cast<__fatBinC_Wrapper_t const*>(fatCubin)->data);
    return reinterpret_cast<void**>(&unit);
}

extern "C" void __cudaRegisterFatBinaryEnd(void** /*fatCubinHandle*/)
{
}

//! Keeps everything, because a program's static destructors may run later and still launch kernels.
extern "C" void __cudaUnregisterFatBinary(void** /*fatCubinHandle*/)
{
}

extern "C" auto __cudaInitModule(void** /*fatCubinHandle*/) -> char
{
    return 1;
}

//! Several translation units may register one instance of a kernel template. The first counts.
extern "C" void __cudaRegisterFunction(
    void** fatCubinHandle,
    char const* hostFun,
    char* /*deviceFun*/,
    char const* deviceName,
    int /*threadLimit*/,
    uint3* /*threadIndex*/,
    uint3* /*blockIndex*/,
    dim3* /*blockSize*/,
    dim3* /*gridSize*/,
    int* /*warpSize*/)
{
    std::scoped_lock const lock(runtimeMutex);
    lasting<Registry>().stubs.insert({hostFun, {reinterpret_cast<TranslationUnit*>(fatCubinHandle), deviceName}});
}

extern "C" void __cudaRegisterVar(
    void** fatCubinHandle,
    char* hostVar,
    char* /*deviceAddress*/,
    char const* deviceName,
    int /*isExtern*/,
    size_t /*size*/,
    int /*isConstant*/,
    int /*isGlobal*/)
{
    std::scoped_lock const lock(runtimeMutex);
    lasting<Registry>().shadows.insert({hostVar, {reinterpret_cast<TranslationUnit*>(fatCubinHandle), deviceName}});
}

extern "C" void __cudaRegisterManagedVar(
    void** /*fatCubinHandle*/,
    void** /*hostVarPtrAddress*/,
    char* /*deviceAddress*/,
    char const* deviceName,
    int /*isExtern*/,
    size_t /*size*/,
    int /*isConstant*/,
    int /*isGlobal*/)
{
    notImplemented(std::string("the __managed__ variable ") + deviceName);
}

// NOLINTEND(clang-diagnostic-reserved-*)

auto cudaGetSymbolAddress(void** devPtr, void const* symbol) -> cudaError_t
{
    return call([&] { output(devPtr) = pointerTo(variableOf(symbol).offset); });
}

auto cudaGetSymbolSize(size_t* size, void const* symbol) -> cudaError_t
{
    return call([&] { output(size) = variableOf(symbol).bytes; });
}
