# One test per file; check.sh describes the format.

set(definitions "$<TARGET_PROPERTY:alpaka::alpaka,INTERFACE_COMPILE_DEFINITIONS>")
set(folders "$<TARGET_PROPERTY:alpaka::alpaka,INTERFACE_INCLUDE_DIRECTORIES>")
list(JOIN CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES "|" implicit)
string(REPLACE "+" "[+]" implicit "${implicit}")
set(flags -std=c++20 "-D$<JOIN:${definitions},$<SEMICOLON>-D>"
          "-I$<JOIN:$<FILTER:${folders},EXCLUDE,^(${implicit})$>,$<SEMICOLON>-I>")
if("openmp" IN_LIST alpaka_BACKENDS OR "omp-threads" IN_LIST alpaka_BACKENDS)
    list(APPEND flags -fopenmp)
endif()

# Both g++ and clang take Prelude.hpp.gch in place of the Prelude.hpp beside it.
set(prelude "${CMAKE_CURRENT_BINARY_DIR}/Prelude.hpp")
file(CONFIGURE OUTPUT "${prelude}" CONTENT "#include <alpaka/alpaka.hpp>\n")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(once -fpch-instantiate-templates) # Or every case instantiates what the library uses itself.
endif()
add_custom_command(
    OUTPUT "${prelude}.gch"
    COMMAND "${CMAKE_CXX_COMPILER}" "${flags}" ${once} -x c++-header "${prelude}" -o "${prelude}.gch"
            -MD -MF "${prelude}.d"
    DEPFILE "${prelude}.d"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(compile_fail_prelude ALL DEPENDS "${prelude}.gch")

file(GLOB files CONFIGURE_DEPENDS *.cpp)
foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    add_test(
        NAME compile_fail.${stem}
        COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" "${file}" "${CMAKE_CXX_COMPILER}" "${flags}"
                -include "${prelude}"
        COMMAND_EXPAND_LISTS)
    set_tests_properties(compile_fail.${stem} PROPERTIES LABELS "host;compile_fail" COST 10) # Slow, so first.
endforeach()
set_tests_properties(compile_fail.Commonest PROPERTIES ENVIRONMENT MOST_LINES=29)
