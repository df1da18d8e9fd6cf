#pragma once

#include "machine/Word.hpp"
#include "runtime/Call.hpp"
#include "standin/Handles.hpp"

namespace ptxrun
{
    template<typename THandle, typename TObject>
    using Handles = HandleTable<THandle, TObject, cudaErrorInvalidResourceHandle>;
} // namespace ptxrun
