# The package is headers and CMake code only: back-ends are chosen, and dependencies found, on the consumer's machine.

# GNUInstallDirs would leave its cache entries to a parent project, hence only under alpaka_INSTALL.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/alpaka")
set(example_dir "${CMAKE_INSTALL_DATADIR}/alpaka/example")
configure_package_config_file(
    cmake/alpakaConfig.cmake.in package/alpakaConfig.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR example_dir
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# Programs written for 1.x compile unchanged, so their version requests are accepted too.
write_basic_package_version_file(package/alpakaConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

# It cannot know the compiler, so it has the options of the oldest g++, which others ignore.
_alpaka_gcc_options(11 options)
list(JOIN options " " options)
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE libraries)
file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/alpaka.pc.in alpaka.pc @ONLY)

install(FILES "${PROJECT_BINARY_DIR}/alpaka.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
install(DIRECTORY include/alpaka "${_alpaka_FORWARDER_DIR}/alpaka" TYPE INCLUDE)
install(FILES example/common/OutputFile.hpp DESTINATION "${example_dir}")
install(DIRECTORY cmake/package/ "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME "alpaka-${PROJECT_VERSION}")
    set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/\\\\.deps/" "/build/")
    include(CPack)
endif()
