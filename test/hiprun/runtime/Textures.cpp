// The device reports no image support. These exist so that a program links which asks for that before it uses them.

#include "runtime/Call.hpp"

using namespace hiprun;

auto hipMalloc3DArray(hipArray**, hipChannelFormatDesc const*, hipExtent, unsigned) -> hipError_t
{
    notImplemented("textures");
}

auto hipFreeArray(hipArray*) -> hipError_t
{
    notImplemented("textures");
}

auto hipCreateTextureObject(
    hipTextureObject_t*,
    hipResourceDesc const*,
    hipTextureDesc const*,
    hipResourceViewDesc const*) -> hipError_t
{
    notImplemented("textures");
}

auto hipDestroyTextureObject(hipTextureObject_t) -> hipError_t
{
    notImplemented("textures");
}
