# A user's project, built by `script/check package`. FROM says how it gets alpaka, LOCATION from where, COMPONENTS what
# else it asks the package for, and EXPECTED which back-ends alpaka::alpaka must then have. With CAVITY it also builds
# the copy of that example which the script puts beside this file.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

function(describe_settings result)
    get_directory_property(options COMPILE_OPTIONS)
    get_directory_property(definitions COMPILE_DEFINITIONS)
    get_directory_property(folders INCLUDE_DIRECTORIES)
    set(${result} ${options} ${definitions} ${folders} ${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS} ${CMAKE_BUILD_TYPE}
                  ${CMAKE_CXX_STANDARD} ${CMAKE_CXX_EXTENSIONS} ${CMAKE_MODULE_PATH} ${BUILD_TESTING} PARENT_SCOPE)
endfunction()

describe_settings(before)
if(FROM STREQUAL "package")
    set(alpaka_CXX_STANDARD 17)
    find_package(alpaka 1.0 REQUIRED)
    find_package(alpaka 2.1 REQUIRED COMPONENTS serial ${COMPONENTS}) # As a dependency would.
elseif(FROM STREQUAL "subdirectory")
    add_subdirectory("${LOCATION}" alpaka)
else()
    include(FetchContent)
    FetchContent_Declare(alpaka GIT_REPOSITORY "${LOCATION}" GIT_TAG main)
    FetchContent_MakeAvailable(alpaka)
endif()
describe_settings(after)

if(NOT "${before}" STREQUAL "${after}")
    message(FATAL_ERROR "alpaka changed our settings from '${before}' to '${after}'")
endif()
if(NOT alpaka_BACKENDS STREQUAL EXPECTED OR NOT alpaka_VERSION MATCHES "^2\\." OR NOT _alpaka_FOUND)
    message(FATAL_ERROR "Expected version 2 with '${EXPECTED}', got '${alpaka_VERSION}' with '${alpaka_BACKENDS}'")
endif()
get_directory_property(subdirectories SUBDIRECTORIES)
foreach(folder IN LISTS subdirectories)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    get_directory_property(nested DIRECTORY "${folder}" SUBDIRECTORIES)
    if(targets OR nested)
        message(FATAL_ERROR "alpaka added ${targets} ${nested} to our build")
    endif()
endforeach()

alpaka_add_library(kernels SHARED Kernels.cpp)
target_link_libraries(kernels PRIVATE alpaka::alpaka)
list(LENGTH EXPECTED count)
target_compile_definitions(kernels PRIVATE BACKEND_COUNT=${count})

alpaka_add_executable(program Main.cpp)
target_link_libraries(program kernels)
add_test(NAME program COMMAND program)

# Whatever alpaka::alpaka has, a target that links one back-end gets that one alone.
add_executable(serial_only SerialOnly.cpp)
target_link_libraries(serial_only PRIVATE alpaka::serial)
target_link_options(serial_only PRIVATE LINKER:--no-as-needed)
add_test(NAME serial_only COMMAND serial_only)
add_test(NAME serial_only_libraries COMMAND ldd $<TARGET_FILE:serial_only>)
set_tests_properties(serial_only_libraries PROPERTIES FAIL_REGULAR_EXPRESSION "libcuda|libgomp|libtbb|libboost")

if(CAVITY)
    add_subdirectory(example/cavity)
endif()
