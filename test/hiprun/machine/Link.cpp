// Gathers all that retargeted code may call.

#include "machine/Accesses.hpp"
#include "machine/Numerics.hpp"
#include "machine/Printing.hpp"
#include "machine/Waves.hpp"

namespace hiprun
{
    namespace
    {
        template<std::size_t Axis>
        void exportAxis(Exports& exports)
        {
            std::string const axis(1, "xyz"[Axis]);
            exports.addIntrinsic("workitem.id." + axis, [] { return now.lane->id[Axis]; });
            exports.addIntrinsic("workgroup.id." + axis, [] { return now.block[Axis]; });
        }

        struct AllExports : Exports
        {
            AllExports()
            {
                add("refuse", [](char const* what) { notImplemented(what + whereAmI()); });
                add("trap", [] { fault("a trap"); });
                add("unreachable", [] { fault("code that should be unreachable"); });
                addIntrinsic("dispatch.ptr", [] { return &now.dispatch; });
                addIntrinsic("implicitarg.ptr", [] { return +now.dispatch.globalOffsets; });
                addIntrinsic("s.sleep", [] {});
                exportAxis<0>(*this);
                exportAxis<1>(*this);
                exportAxis<2>(*this);
                exportAccesses(*this);
                exportNumerics(*this);
                exportPrinting(*this);
                exportWaves(*this);
            }
        };
    } // namespace

    void link(ModuleTables const& module)
    {
        auto const& functions = lasting<AllExports>().functions;
        for(auto const& wanted : module.imports)
            if(auto const found = functions.find(wanted.name); found != functions.end())
                *wanted.slot = found->second;
    }
} // namespace hiprun
