include(../../support/Established.cmake)
add_established_program()
