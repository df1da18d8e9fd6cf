#include "runtime/Call.hpp"

#include <utility>

using namespace hiprun;

auto hipGetLastError() -> hipError_t
{
    return std::exchange(lastError, hipSuccess);
}

auto hipPeekAtLastError() -> hipError_t
{
    return lastError;
}

auto hipGetErrorName(hipError_t hip_error) -> char const*
{
    static constexpr std::pair<hipError_t, char const*> names[] = {
#include "ErrorNames.inc"
    };
    for(auto const& [status, name] : names)
        if(status == hip_error)
            return name;
    return "hipErrorUnknown";
}

auto hipGetErrorString(hipError_t hipError) -> char const*
{
    return hipGetErrorName(hipError);
}
