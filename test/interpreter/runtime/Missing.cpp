// Every call in the runtime's header has a weak definition that refuses it by name. The linker drops those that
// another file implements. The header must not be included here, since the signatures differ.

#include "machine/Failure.hpp"

namespace
{
    [[noreturn, gnu::noinline]] void refuseCall(char const* name)
    {
        ptxrun::notImplemented(name);
    }
} // namespace

#define PTXRUN_CALL(name)                \
    extern "C" [[gnu::weak]] void name() \
    {                                    \
        refuseCall(#name);               \
    }
#include "CallNames.inc"
