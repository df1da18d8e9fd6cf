#include "runtime/Call.hpp"

using namespace ptxrun;

auto cudaGetLastError() -> cudaError_t
{
    return std::exchange(hostThread.lastError, cudaSuccess);
}

auto cudaPeekAtLastError() -> cudaError_t
{
    return hostThread.lastError;
}

auto cudaGetErrorName(cudaError_t error) -> char const*
{
    constexpr std::pair<cudaError_t, char const*> names[] = {
#include "ErrorNames.inc"
    };
    for(auto const& [code, name] : names)
        if(code == error)
            return name;
    return "unrecognized error code";
}

//! The name stands in for every description but that of the one error which programs expect to meet.
auto cudaGetErrorString(cudaError_t error) -> char const*
{
    return error == cudaErrorMemoryAllocation ? "out of memory" : cudaGetErrorName(error);
}
