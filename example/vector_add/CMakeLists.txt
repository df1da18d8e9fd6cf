alpaka_add_executable(vector_add Main.cpp)
target_link_libraries(vector_add PRIVATE alpaka::alpaka)

if("cuda" IN_LIST alpaka_BACKENDS OR "hip" IN_LIST alpaka_BACKENDS)
    # DefaultTag is then the GPU. Without one, the library's error ends the program, so a shell has to run it.
    add_test(NAME example.vector_add COMMAND sh -c "\"$0\"; exit $?" $<TARGET_FILE:vector_add>)
    set_tests_properties(example.vector_add PROPERTIES LABELS "example;host" SKIP_REGULAR_EXPRESSION "no .*device")
else()
    add_test(NAME example.vector_add COMMAND vector_add)
    add_test(NAME example.vector_add.without_cmake WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
             COMMAND sh -c "\"$0\" -std=c++20 -Iinclude example/vector_add/Main.cpp -o \"$1\" && \"$1\""
                     "${CMAKE_CXX_COMPILER}" "${CMAKE_CURRENT_BINARY_DIR}/without_cmake")
    set_tests_properties(example.vector_add example.vector_add.without_cmake PROPERTIES LABELS "example;host")
endif()
