#pragma once

using Plane = float[8][64];

extern Plane ofLibrary;
extern constinit thread_local Plane ofLibraryAndThread;
