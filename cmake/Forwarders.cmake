# Writes a header for each line of IncludePaths.txt into _alpaka_FORWARDER_DIR, for the build tree and the package.

set(_alpaka_FORWARDER_DIR "${PROJECT_BINARY_DIR}/forwarders")

function(_alpaka_write_forwarders list)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    file(STRINGS "${list}" lines REGEX "^alpaka/")
    foreach(line IN LISTS lines)
        if(line MATCHES "(.+) (alpaka/.+)")
            set(path ${CMAKE_MATCH_1})
            set(header ${CMAKE_MATCH_2})
            set(text [[
#include "alpaka/core/HideMacros.inc"
#include "@header@"
#include "alpaka/core/RestoreMacros.inc"
]])
        elseif(line MATCHES "(.+) (.+)")
            set(path ${CMAKE_MATCH_1})
            set(macro ${CMAKE_MATCH_2})
            set(text [[
#ifndef @macro@
#    define @macro@ 1
#endif

#include "alpaka/alpaka.hpp"

// In case alpaka.hpp was included before the macro was defined.
#include "alpaka/core/HideMacros.inc"
#include "alpaka/backend/Enabled.hpp"
#include "alpaka/core/RestoreMacros.inc"
]])
        else()
            set(path ${line})
            set(text "#include \"alpaka/alpaka.hpp\"\n")
        endif()
        file(CONFIGURE OUTPUT "${_alpaka_FORWARDER_DIR}/${path}" CONTENT "#pragma once\n\n${text}" @ONLY)
    endforeach()
endfunction()

_alpaka_write_forwarders("${CMAKE_CURRENT_LIST_DIR}/IncludePaths.txt")
