#include "Arrays.hpp"

Plane ofLibrary;
constinit thread_local Plane ofLibraryAndThread;
