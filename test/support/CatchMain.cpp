// For installations of Catch2 2.13 that come without a compiled main function.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
