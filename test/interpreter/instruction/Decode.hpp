#pragma once

#include "instruction/Statement.hpp"

namespace ptxrun
{
    //! Chooses the code that runs `statement.instruction`, and arranges the operands for it. Throws `Unsupported`.
    void decode(Statement& statement);
} // namespace ptxrun
